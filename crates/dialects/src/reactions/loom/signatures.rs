//! The types that every game has, and that the runtime implements, with the names of their positional arguments.

const CORE: &[(&[&str], &[&str])] = &[
    (&["Add", "Sub", "Mul", "Div", "AND", "OR", "XOR", "Dot", "Cross"], &["InputA", "InputB"]),
    (&["Neg", "NOT", "Normal", "Length", "Saturate"], &["Input"]),
    (&["ConstantBool", "ConstantInt", "ConstantFloat", "ConstantString"], &["Value"]),
    (&["ConstantVector"], &["ValueX", "ValueY", "ValueZ"]),
    (&["RandomBool"], &["Probability"]),
    (&["RandomInt", "RandomFloat"], &["ValueA", "ValueB"]),
    (&["Conditional"], &["Op", "InputA", "InputB"]),
    (&["QueryActionStack", "Lookup"], &["Key"]),
    (&["GetVariable"], &["EntityPE", "VariableName"]),
    (&["GetConfigVar"], &["VarContext", "VarName"]),
    (&["SendEvent"], &["EventName", "Recipient"]),
    (&["SetVariable"], &["EntityPE", "VariableName", "ValuePE"]),
    (&["SetConfigVar"], &["VarContext", "VarName", "ValuePE"]),
    (&["SetState", "IsState"], &["EntityPE", "State"]),
    (&["Log"], &["Text"]),
    (&["Destroy"], &["DestroyPE"]),
    (&["Self", "Selector", "Composite"], &[]),
];

/// The arguments of `SendEvent` that are not parameters of the event.
pub const SEND_EVENT_KEYS: [&str; 10] = [
    "EventName",
    "Recipient",
    "LogEvent",
    "DispatchDelay",
    "DispatchDelayPE",
    "DispatchTicks",
    "QueueEvent",
    "EventOwner",
    "RecipientLabel",
    "VariableMapTag",
];

pub const OPERATORS: [&str; 12] = [
    "E",
    "NE",
    "LT",
    "LTE",
    "GT",
    "GTE",
    "Equals",
    "NotEquals",
    "LessThan",
    "LessThanOrEqual",
    "GreaterThan",
    "GreaterThanOrEqual",
];

pub fn core_signature(name: &str) -> Option<&'static [&'static str]> {
    CORE.iter().find(|(names, _)| names.contains(&name)).map(|(_, arguments)| *arguments)
}

pub fn core_types<'a>() -> impl Iterator<Item = &'a str> {
    CORE.iter().flat_map(|(names, _)| *names).copied()
}

pub fn core_arguments() -> impl Iterator<Item = &'static str> {
    CORE.iter().flat_map(|(_, arguments)| *arguments).copied()
}
