//! Lowers an argument's name and value, and checks that they suit their place.

use super::lower::Lowering;
use super::parse::{Argument, Node};
use super::signatures::OPERATORS;
use crate::is_identifier;
use crate::reactions::references::takes_expression;
use crate::reactions::value::{self, WrittenValue};
use crate::settings::LiteralForExpression;
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::Code;
use vaultbake_schemas::dialects::ccf::Value;

impl Lowering<'_> {
    pub fn is_new_name<'n>(&mut self, name: &'n str, argument: &Argument, seen: &mut FxHashSet<&'n str>) -> bool {
        if !name.is_empty() && !is_identifier(name) {
            self.problem(Code::Syntax, argument.offset, "an argument's name is letters, digits and `_`");
        } else if !seen.insert(name) {
            let what = if name.is_empty() { "the unnamed argument".into() } else { format!("`{name}`") };
            self.problem(Code::Redefinition, argument.offset, format!("{what} is given twice"));
        } else {
            return true;
        }
        false
    }

    /// The value of the key `name`.
    pub fn argument(&mut self, name: &str, node: &Node) -> String {
        match node.arguments {
            Some(_) => self.object("PE", node, Self::fill_expression),
            None if takes_expression(name) => self.expression(&format!("`{name}`"), node),
            None => self.literal(node),
        }
    }

    /// Lowers a value in a place where the game evaluates an expression. `role` names that place.
    pub fn expression(&mut self, role: &str, node: &Node) -> String {
        if node.arguments.is_some() {
            return self.object("PE", node, Self::fill_expression);
        }
        let constant = match self.constant(node) {
            Some(Value::Bool(_)) => "ConstantBool",
            Some(Value::Int(_)) => "ConstantInt",
            Some(Value::Float(_)) => "ConstantFloat",
            _ => return self.literal(node),
        };
        let message =
            format!("{role} must be an expression, or the game ignores it; write `{constant}( {} )`", node.word);
        match self.settings.literal_for_expression {
            LiteralForExpression::Warning => self.problem(Code::LiteralForExpression, node.offset, message),
            LiteralForExpression::Error => {
                let advice = "or set literal_for_expression = \"warning\" under [reactions]";
                self.problem(Code::InvalidValue, node.offset, format!("{message}, {advice}"));
            }
        }
        node.word.into()
    }

    /// Returns the value as it was written, provided that the INI dialect reads all of it as one value.
    pub fn literal(&mut self, node: &Node) -> String {
        if node.arguments.is_some() || node.body.is_some() {
            return self.refuse(Code::InvalidValue, node.offset, "this must be a plain value");
        }
        match value::scan(node.word.as_bytes(), self.settings.game) {
            Ok(scanned)
                if scanned.length == node.word.len() && !matches!(scanned.written, WrittenValue::ListLength) =>
            {
                node.word.into()
            }
            Ok(_) => self.refuse(Code::InvalidValue, node.offset, format!("`{}` is not a value", node.word)),
            Err(problem) => self.refuse(Code::InvalidValue, node.offset, problem),
        }
    }

    fn constant(&self, node: &Node) -> Option<Value> {
        match value::scan(node.word.as_bytes(), self.settings.game).ok()?.written {
            WrittenValue::Plain(value) if node.arguments.is_none() => Some(value),
            _ => None,
        }
    }

    pub fn check_core_argument(&mut self, type_name: &str, name: &str, node: &Node) {
        let (wanted, fits): (&str, fn(&Value) -> bool) = match (type_name, name) {
            ("ConstantBool", "Value") => ("true or false", |value| matches!(value, Value::Bool(_))),
            ("ConstantInt", "Value") => ("a whole number", |value| matches!(value, Value::Int(_))),
            ("ConstantFloat", "Value") | ("ConstantVector", "ValueX" | "ValueY" | "ValueZ") => {
                ("a number", |value| matches!(value, Value::Int(_) | Value::Float(_)))
            }
            ("ConstantString", "Value") => ("a string", |value| matches!(value, Value::Text(_))),
            ("Conditional", "Op") => ("\"E\", \"NE\", \"LT\", \"LTE\", \"GT\" or \"GTE\"", |value| {
                OPERATORS.iter().any(|operator| value.as_bytes() == Some(operator.as_bytes()))
            }),
            _ => return,
        };
        // A word that is no value at all gets its error from `literal`.
        if self.constant(node).map_or(node.arguments.is_some(), |value| !fits(&value)) {
            self.problem(Code::InvalidValue, node.offset, format!("the `{name}` of `{type_name}` must be {wanted}"));
        }
    }
}
