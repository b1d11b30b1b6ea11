//! The things in a script that can be named, and their identities, which never change.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ItemKind {
    /// A procedure with code, numbered by its address.
    Procedure,
    /// A procedure without code here, numbered by its place in the table.
    Declared,
    Parameter,
    Local,
    Label,
    /// A variable that the script declares outside its procedures.
    Variable,
    /// An imported or exported variable, numbered by its name's offset.
    External,
    GlobalVar,
    MapVar,
    LocalVar,
    Prototype,
    Script,
    Stat,
    Skill,
}

/// The start of each kind's placeholders, whether their numbers are hexadecimal, and what users call it.
const SPELLINGS: [(ItemKind, &str, bool, &str); 14] = [
    (ItemKind::Procedure, "sub_", true, "procedure"),
    (ItemKind::Declared, "proc_", false, "procedure"),
    (ItemKind::Parameter, "arg_", false, "parameter"),
    (ItemKind::Local, "local_", false, "local"),
    (ItemKind::Label, "L", true, "label"),
    (ItemKind::Variable, "var_", false, "variable"),
    (ItemKind::External, "extern_", true, "external"),
    (ItemKind::GlobalVar, "gvar_", false, "global_var"),
    (ItemKind::MapVar, "mvar_", false, "map_var"),
    (ItemKind::LocalVar, "lvar_", false, "local_var"),
    (ItemKind::Prototype, "pid_", false, "prototype"),
    (ItemKind::Script, "script_", false, "script"),
    (ItemKind::Stat, "stat_", false, "stat"),
    (ItemKind::Skill, "skill_", false, "skill"),
];

impl ItemKind {
    pub fn is_procedure(self) -> bool {
        self <= ItemKind::Declared
    }

    pub fn is_local(self) -> bool {
        matches!(self, ItemKind::Parameter | ItemKind::Local)
    }

    pub fn is_variable(self) -> bool {
        self.is_local() || (ItemKind::Variable..=ItemKind::LocalVar).contains(&self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScriptItem {
    pub kind: ItemKind,
    /// The address of the procedure that a local belongs to; otherwise 0.
    owner: u32,
    pub number: u32,
    /// If this is set, the item is one value or one bit of the variable.
    pub value: Option<u32>,
}

impl ScriptItem {
    pub fn new(kind: ItemKind, number: u32) -> ScriptItem {
        ScriptItem { kind, owner: 0, number, value: None }
    }

    pub fn within(self, procedure: ScriptItem) -> ScriptItem {
        ScriptItem { owner: procedure.number, ..self }
    }

    pub fn with_value(self, value: u32) -> ScriptItem {
        ScriptItem { value: Some(value), ..self }
    }

    pub fn without_value(self) -> ScriptItem {
        ScriptItem { value: None, ..self }
    }

    /// The procedure inside which alone its name is known.
    pub fn scope(self) -> Option<ScriptItem> {
        (self.kind.is_local() && self.value.is_none()).then(|| ScriptItem::new(ItemKind::Procedure, self.owner))
    }

    /// Whether it means the same in every script of a mod.
    pub fn is_shared(self) -> bool {
        self.kind == ItemKind::GlobalVar || self.kind >= ItemKind::Prototype
    }

    /// Whether the code holds it as a plain number, so that its name is a macro.
    pub fn is_constant(self) -> bool {
        self.kind >= ItemKind::GlobalVar || self.value.is_some()
    }

    pub fn constant(self) -> u32 {
        self.value.unwrap_or(self.number)
    }

    /// Whether a placeholder stands for it until it is named. The others stay numbers.
    pub fn wants_name(self) -> bool {
        self.kind < ItemKind::Script && self.value.is_none()
    }

    pub fn noun(self) -> &'static str {
        if self.value.is_some() { "value" } else { SPELLINGS[self.kind as usize].3 }
    }

    pub fn placeholder(self) -> String {
        match SPELLINGS[self.kind as usize] {
            (_, prefix, true, _) => format!("{prefix}{:04X}", self.number),
            (_, prefix, false, _) => format!("{prefix}{}", self.number),
        }
    }

    /// Finds the item that has this placeholder, in any letter case. A local's placeholder does not name its procedure.
    pub fn of_placeholder(word: &str) -> Option<ScriptItem> {
        SPELLINGS.iter().find_map(|&(kind, prefix, is_hex, _)| {
            let digits = word.get(prefix.len()..)?;
            let item = ScriptItem::new(kind, u32::from_str_radix(digits, if is_hex { 16 } else { 10 }).ok()?);
            item.placeholder().eq_ignore_ascii_case(word).then_some(item)
        })
    }

    /// Reads what `Display` writes. `find` is given it without any `=value`.
    pub fn parse_with(text: &str, find: impl Fn(&str) -> Option<ScriptItem>) -> Option<ScriptItem> {
        let Some((variable, value)) = text.split_once('=') else { return find(text) };
        let value = value.strip_prefix("0x").map_or(value.parse(), |digits| u32::from_str_radix(digits, 16)).ok()?;
        let variable = find(variable).filter(|item| item.kind.is_variable() && item.value.is_none())?;
        Some(variable.with_value(value))
    }

    pub fn parse(text: &str) -> Option<ScriptItem> {
        ScriptItem::parse_with(text, |text| match text.split_once('.') {
            None => ScriptItem::of_placeholder(text).filter(|item| !item.kind.is_local()),
            Some((procedure, local)) => {
                let procedure =
                    ScriptItem::of_placeholder(procedure).filter(|item| item.kind == ItemKind::Procedure)?;
                Some(ScriptItem::of_placeholder(local).filter(|item| item.kind.is_local())?.within(procedure))
            }
        })
    }
}

/// Writes the item's identity, such as `sub_01A4`, `sub_01A4.local_2` or `gvar_212=4`.
impl fmt::Display for ScriptItem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(procedure) = self.without_value().scope() {
            write!(out, "{procedure}.")?;
        }
        out.write_str(&self.placeholder())?;
        self.value.map_or(Ok(()), |value| write!(out, "={value}"))
    }
}

/// What a mention does with an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ItemAccess {
    Declare,
    Define,
    Read,
    Write,
    Use,
    Jump,
    Call,
    /// The mention hands a procedure to the engine, as for a line of dialogue.
    Callback,
    Timer,
    /// The mention is a string that spells the procedure's name.
    ByName,
    FallThrough,
}

impl ItemAccess {
    pub fn word(self) -> &'static str {
        match self {
            ItemAccess::Declare => "declaration",
            ItemAccess::Define => "definition",
            ItemAccess::Read => "read",
            ItemAccess::Write => "write",
            ItemAccess::Use => "use",
            ItemAccess::Jump => "jump",
            ItemAccess::Call => "call",
            ItemAccess::Callback => "callback",
            ItemAccess::Timer => "timer",
            ItemAccess::ByName => "by name",
            ItemAccess::FallThrough => "fall-through",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identity_reads_back() {
        for (index, (kind, ..)) in SPELLINGS.into_iter().enumerate() {
            assert_eq!(kind as usize, index);
            let item = ScriptItem::new(kind, 420);
            let item = if kind.is_local() { item.within(ScriptItem::new(ItemKind::Procedure, 0x1A4)) } else { item };
            assert_eq!(ScriptItem::parse(&item.to_string()), Some(item));
            assert_eq!(ScriptItem::parse(&format!("{item}=0x10")), kind.is_variable().then(|| item.with_value(16)));
        }
        assert_eq!(["Lead", "local_1", "var_01", "var_+1"].map(ScriptItem::parse), [None; 4]);
    }
}
