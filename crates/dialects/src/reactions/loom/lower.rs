//! Lowers each reaction, rule, action, expression and tree node to a section of its own.

use super::parse::{Argument, Node};
use super::signatures::{SEND_EVENT_KEYS, core_signature, core_types};
use crate::is_identifier;
use crate::report::DialectReport;
use crate::settings::Reactions as Settings;
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, did_you_mean};

/// This stands in for a value that had an error, so that one mistake is reported once.
const NO_VALUE: &str = "\"\"";

/// Lines of INI, each with the offset that it was lowered from.
pub struct LoweredSection {
    /// The section that the directive stands in has no name here.
    pub name: Option<String>,
    pub origin: usize,
    pub keys: Vec<(usize, String)>,
    pub list: Vec<(usize, String)>,
}

impl LoweredSection {
    pub fn new(name: Option<String>, origin: usize) -> Self {
        LoweredSection { name, origin, keys: Vec::new(), list: Vec::new() }
    }

    pub fn key(&mut self, origin: usize, name: &str, value: &str) {
        self.keys.push((origin, [name, " = ", value].concat()));
    }

    /// Adds to the section's one list. Each field is a suffix and a value.
    pub fn item<'f>(
        &mut self,
        [count, prefix]: [&str; 2],
        origin: usize,
        fields: impl IntoIterator<Item = (&'f str, String)>,
    ) {
        if self.list.is_empty() {
            self.list.extend([(origin, format!("{count} = &")), (origin, format!("@ {prefix}"))]);
        }
        for (index, (suffix, value)) in fields.into_iter().enumerate() {
            self.list.push((origin, [if index == 0 { "@@&" } else { "@@^" }, suffix, " = ", &value].concat()));
        }
    }
}

/// Writes an object's keys into the section of this index.
pub type Fill<'s> = fn(&mut Lowering<'s>, usize, &Node);

pub struct Lowering<'s> {
    tag: &'s str,
    pub settings: &'s Settings,
    /// The file has used this many numbers so far.
    pub count: usize,
    /// These are the present directive's sections, parents first. The first is the one that it stands in.
    pub sections: Vec<LoweredSection>,
    problems: Vec<(Code, usize, String)>,
    types_warned_of: FxHashSet<String>,
}

pub fn quoted(text: &str) -> String {
    ["\"", text, "\""].concat()
}

impl<'s> Lowering<'s> {
    pub fn new(tag: &'s str, settings: &'s Settings) -> Self {
        let sections = vec![LoweredSection::new(None, 0)];
        Lowering { tag, settings, count: 0, sections, problems: Vec::new(), types_warned_of: FxHashSet::default() }
    }

    /// Ends a directive.
    pub fn take(&mut self, report: &mut DialectReport) -> Vec<LoweredSection> {
        self.problems.drain(..).for_each(|(code, offset, message)| report.add(code, offset, message));
        std::mem::replace(&mut self.sections, vec![LoweredSection::new(None, 0)])
    }

    pub fn problem(&mut self, code: Code, offset: usize, message: impl Into<String>) {
        self.problems.push((code, offset, message.into()));
    }

    pub fn refuse(&mut self, code: Code, offset: usize, message: impl Into<String>) -> String {
        self.problem(code, offset, message);
        NO_VALUE.into()
    }

    /// Makes a section for a node unless it is a string, and returns the value that refers to it.
    pub fn object(&mut self, kind: &str, node: &Node, fill: Fill<'s>) -> String {
        if node.is_string() {
            return self.literal(node);
        }
        if !is_identifier(node.word) {
            return self.refuse(
                Code::Syntax,
                node.offset,
                "expected the name of a type, or a section's name in quotes",
            );
        }
        let name = format!("lmAuto_{}_{kind}_{}", self.tag, self.count);
        let value = quoted(&name);
        self.count += 1;
        self.sections.push(LoweredSection::new(Some(name), node.offset));
        fill(self, self.sections.len() - 1, node);
        value
    }

    pub fn reaction(&mut self, node: &Node) -> String {
        self.object("Reaction", node, Self::fill_reaction)
    }

    pub fn action(&mut self, node: &Node) -> String {
        self.object("Action", node, Self::fill_action)
    }

    pub fn fill_reaction(&mut self, section: usize, node: &Node) {
        match node.arguments() {
            [Argument { name: None | Some("Rule"), value: rule, .. }] if rule.is_string() || rule.word == "Rule" => {
                let value = self.object("Rule", rule, Self::fill_rule);
                self.sections[section].key(rule.offset, "Rule", &value);
            }
            [_, extra, ..] => self.problem(
                Code::ArgumentCount,
                extra.offset,
                "a reaction takes only its rule; conditions go inside `Rule( )`",
            ),
            _ => {
                self.problem(Code::InvalidUse, node.offset, "a reaction needs a rule: `Reaction( Rule( \"Event\" ) )`")
            }
        }
        for action in node.body() {
            let value = self.action(action);
            self.sections[section].item(["NumActions", "Action"], action.offset, [("", value)]);
        }
    }

    fn fill_rule(&mut self, section: usize, node: &Node) {
        let is_event =
            |(index, argument): &(usize, &Argument)| argument.name.map_or(*index == 0, |name| name == "Event");
        let event = node.arguments().iter().enumerate().find(is_event);
        if event.is_none_or(|(_, event)| !event.value.is_string() || event.value.word == NO_VALUE) {
            return self.problem(Code::InvalidUse, node.offset, "a rule starts with its event's name, in quotes");
        }
        let mut seen = FxHashSet::default();
        for (index, argument) in node.arguments().iter().enumerate() {
            match argument.name.or(is_event(&(index, argument)).then_some("Event")) {
                Some(name) if self.is_new_name(name, argument, &mut seen) => {
                    let value = self.argument(name, &argument.value);
                    self.sections[section].key(argument.offset, name, &value);
                }
                Some(_) => {}
                None => {
                    let value = self.expression("a condition", &argument.value);
                    self.sections[section].item(["NumConditions", "Condition"], argument.offset, [("", value)]);
                }
            }
        }
    }

    pub fn fill_action(&mut self, section: usize, node: &Node) {
        self.fill_typed(section, node, "ActionType");
    }

    pub fn fill_expression(&mut self, section: usize, node: &Node) {
        if node.word == "Rule" { self.fill_rule(section, node) } else { self.fill_typed(section, node, "PEType") }
    }

    pub fn fill_tree_node(&mut self, section: usize, node: &Node) {
        self.fill_typed(section, node, "NodeType");
        for child in node.body() {
            let value = self.object(child.word, child, Self::fill_tree_node);
            if node.body().len() == 1 {
                self.sections[section].key(child.offset, "Child", &value);
            }
            self.sections[section].item(["NumChildren", "Child"], child.offset, [("", value)]);
        }
    }

    fn fill_typed(&mut self, section: usize, node: &Node, type_key: &str) {
        if let Some(first) = node.body().first().filter(|_| type_key != "NodeType") {
            self.problem(
                Code::InvalidUse,
                first.offset,
                format!("`{}` takes no body; only reactions and tree nodes do", node.word),
            );
        }
        self.sections[section].key(node.offset, type_key, &quoted(node.word));
        let sends_event = type_key == "ActionType" && node.word == "SendEvent";
        let (signature, mut seen) = (self.signature(node), FxHashSet::default());
        for (index, argument) in node.arguments().iter().enumerate() {
            let Some(name) = argument.name.or(signature.as_ref().and_then(|names| names.get(index).copied())) else {
                let message = match &signature {
                    Some(names) => {
                        format!("`{}` takes only ({}) by position; name this argument", node.word, names.join(", "))
                    }
                    None => format!(
                        "`{}` has no signature; name this argument, or add one under [reactions.signatures]",
                        node.word
                    ),
                };
                self.problem(Code::ArgumentCount, argument.offset, message);
                continue;
            };
            if !self.is_new_name(name, argument, &mut seen) {
                continue;
            }
            self.check_core_argument(node.word, name, &argument.value);
            if sends_event && !SEND_EVENT_KEYS.contains(&name) {
                let fields =
                    [("Name", quoted(name)), ("Value", self.expression("an event's parameter", &argument.value))];
                self.sections[section].item(["NumParameters", "Parameter"], argument.offset, fields);
            } else {
                let value = self.argument(name, &argument.value);
                self.sections[section].key(argument.offset, name, &value);
            }
        }
    }

    fn signature(&mut self, node: &Node) -> Option<Vec<&'s str>> {
        let configured = &self.settings.signatures;
        let signature = match configured.get(node.word) {
            Some(names) => Some(names.iter().map(String::as_str).collect()),
            None => core_signature(node.word).map(<[_]>::to_vec),
        };
        let is_all_named = || node.arguments().iter().all(|argument| argument.name.is_some());
        if signature.is_none() && is_all_named() && self.types_warned_of.insert(node.word.into()) {
            let suggestion = did_you_mean(node.word, core_types().chain(configured.keys().map(String::as_str)));
            self.problem(
                Code::NoSignature,
                node.offset,
                format!("the type `{}` has no signature{suggestion}", node.word),
            );
        }
        signature
    }
}
