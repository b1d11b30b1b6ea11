//! Writes an expression out for a message. The author's line may hide it behind macros.

use super::Linter;
use crate::ast::{Binary, Constant, Expr, Unary, Var};

/// Once a text has this many bytes, the rest is left out.
const SHOWN_BYTES: usize = 120;
/// Operands that lie deeper than this are left out.
const SHOWN_DEPTH: usize = 6;

impl Linter<'_, '_> {
    #[cold]
    pub(super) fn describe(&self, expr: &Expr) -> String {
        let mut text = String::new();
        self.write(expr, 0, &mut text);
        if text.len() > SHOWN_BYTES {
            text.truncate(text.floor_char_boundary(SHOWN_BYTES));
            text += "...";
        }
        text
    }

    fn write(&self, expr: &Expr, depth: usize, text: &mut String) {
        match expr {
            _ if text.len() > SHOWN_BYTES => {}
            _ if depth > SHOWN_DEPTH => *text += "...",
            Expr::Constant(Constant::Int(value)) => *text += &value.to_string(),
            Expr::Constant(Constant::Float(value)) => *text += &format!("{value:?}"),
            Expr::Constant(Constant::String(index)) => {
                *text += &format!("{:?}", String::from_utf8_lossy(self.tree.strings[*index as usize]));
            }
            Expr::Var(var) => {
                let variable = match *var {
                    Var::Local(index) => self.procedure.and_then(|procedure| procedure.locals.get(index as usize)),
                    Var::Global(index) => self.tree.globals.get(index as usize),
                    Var::External(index) => self.tree.externals.get(index as usize).map(|external| &external.variable),
                };
                *text += &variable.and_then(|variable| variable.name).map_or("...".into(), |name| name.spelling());
            }
            Expr::Procedure(index) | Expr::ProcedureName(index) => {
                *text += &self.tree.procedures[*index as usize].name.spelling();
            }
            Expr::Builtin(function, arguments) => {
                *text += function.name;
                self.write_arguments(arguments, depth, text);
            }
            Expr::Call { operands: [arguments @ .., callee], .. } => {
                self.write(callee, depth, text);
                self.write_arguments(arguments, depth, text);
            }
            Expr::Sealed(inner) => self.write(inner, depth, text),
            Expr::Unary(operator, operand) => {
                *text += match operator {
                    Unary::Negate => "-",
                    Unary::Not => "not ",
                    Unary::BitNot => "bwnot ",
                    Unary::Floor => "floor ",
                };
                self.write_operand(operand, matches!(operand, Expr::Binary(..) | Expr::Logical(..)), depth, text);
            }
            Expr::Binary(operator, [left, right]) => {
                let is_compound =
                    |side: &Expr| matches!(side, Expr::Binary(..) | Expr::Logical(..) | Expr::Unary(Unary::Not, _));
                self.write_operand(left, is_compound(left), depth, text);
                *text += &format!(" {} ", spelling(*operator));
                self.write_operand(right, is_compound(right), depth, text);
            }
            Expr::Logical(logical, [left, right]) => {
                let is_mixed = |side: &Expr| matches!(side, Expr::Logical(inner, _) if inner.is_or != logical.is_or);
                self.write_operand(left, is_mixed(left), depth, text);
                *text += if logical.is_or { " or " } else { " and " };
                self.write_operand(right, is_mixed(right), depth, text);
            }
            Expr::Call { .. } | Expr::Conditional(_) | Expr::Sum(_) => *text += "...",
        }
    }

    fn write_operand(&self, operand: &Expr, is_bracketed: bool, depth: usize, text: &mut String) {
        text.extend(is_bracketed.then_some('('));
        self.write(operand, depth + 1, text);
        text.extend(is_bracketed.then_some(')'));
    }

    fn write_arguments(&self, arguments: &[Expr], depth: usize, text: &mut String) {
        for (position, argument) in arguments.iter().enumerate() {
            *text += if position == 0 { "(" } else { ", " };
            self.write(argument, depth + 1, text);
        }
        text.extend((!arguments.is_empty()).then_some(')'));
    }
}

fn spelling(operator: Binary) -> &'static str {
    match operator {
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Modulo => "%",
        Binary::Power => "^",
        Binary::UnsignedDivide => "div",
        Binary::BitAnd => "bwand",
        Binary::BitOr => "bwor",
        Binary::BitXor => "bwxor",
        Binary::Equal => "==",
        Binary::NotEqual => "!=",
        Binary::Less => "<",
        Binary::Greater => ">",
        Binary::LessEqual => "<=",
        Binary::GreaterEqual => ">=",
    }
}
