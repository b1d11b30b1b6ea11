//! Expressions as JavaScript. A value's type is known only at run time, so operators are calls.

use super::Emitter;
use super::blocking::call_may_block;
use crate::ast::{Binary, Constant, Expr, Logical, Unary, Var};
use std::borrow::Borrow;

fn binary_helper(operator: Binary) -> &'static str {
    match operator {
        Binary::Add => "$add",
        Binary::Subtract => "$sub",
        Binary::Multiply => "$mul",
        Binary::Divide => "$div",
        Binary::Modulo => "$mod",
        Binary::Power => "$pow",
        Binary::UnsignedDivide => "$udiv",
        Binary::BitAnd => "$bwand",
        Binary::BitOr => "$bwor",
        Binary::BitXor => "$bwxor",
        Binary::Equal => "$eq",
        Binary::NotEqual => "$ne",
        Binary::Less => "$lt",
        Binary::Greater => "$gt",
        Binary::LessEqual => "$le",
        Binary::GreaterEqual => "$ge",
    }
}

/// The operands of a left-leaning chain such as `a + b + c`. One flat call reads better than
/// nested ones, and does not strain a JavaScript parser.
fn chain<'a, 't>(mut expr: &'a Expr<'t>, continues: impl Fn(&Expr) -> bool) -> Vec<&'a Expr<'t>> {
    let mut operands = Vec::with_capacity(4);
    while let (true, [left, right]) = (continues(expr), expr.operands()) {
        operands.push(right);
        expr = left;
    }
    operands.push(expr);
    operands.reverse();
    operands
}

impl Emitter<'_, '_> {
    /// Opens a call of one of the runtime's helpers, and notes that the module has to import it.
    pub(super) fn helper(&mut self, name: &'static str) {
        self.helpers.insert(name);
        self.text(name);
        self.text("(");
    }

    pub(super) fn helper_on_this(&mut self, name: &'static str) {
        self.helper(name);
        self.text("this, ");
    }

    fn helper_call<'t>(&mut self, name: &'static str, operands: &[impl Borrow<Expr<'t>>]) {
        self.helper(name);
        self.operands(operands);
        self.text(")");
    }

    pub(super) fn operands<'t>(&mut self, operands: &[impl Borrow<Expr<'t>>]) {
        for (index, operand) in operands.iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " });
            self.value(operand.borrow());
        }
    }

    pub(super) fn constant(&mut self, constant: Constant) {
        match constant {
            Constant::Int(value) => self.text(itoa::Buffer::new().format(value)),
            Constant::Float(value) => {
                self.helper("$float");
                self.text(&format!("{value:?})").replace("inf", "Infinity"));
            }
            Constant::String(index) => self.code.extend_from_slice(self.strings[index as usize].as_bytes()),
        }
    }

    pub(super) fn variable(&mut self, var: Var) {
        let variable = match var {
            Var::Local(index) => return self.code.extend_from_slice(self.locals[index as usize].as_bytes()),
            Var::Global(index) => &self.program.globals[index as usize],
            Var::External(index) => &self.program.externals[index as usize].variable,
        };
        self.text("this.");
        variable.name.into_iter().for_each(|name| self.name(name));
    }

    fn short_circuits(&self, logical: Logical) -> bool {
        logical.always_short || self.program.short_circuit
    }

    /// Whether its value is always 0 or 1, which JavaScript judges as the engine does.
    fn is_boolean(&self, expr: &Expr) -> bool {
        use Binary::*;
        match expr {
            Expr::Binary(Equal | NotEqual | Less | Greater | LessEqual | GreaterEqual, _)
            | Expr::Unary(Unary::Not, _) => true,
            Expr::Logical(logical, pair) => {
                !self.short_circuits(*logical) || self.is_boolean(&pair[1]) && self.is_boolean(&pair[0])
            }
            _ => false,
        }
    }

    /// Writes something that JavaScript finds true exactly when the engine finds `expr` true.
    pub(super) fn test(&mut self, expr: &Expr) {
        match expr {
            Expr::Logical(logical, _) if self.short_circuits(*logical) => {
                let same = |expr: &Expr| matches!(expr, Expr::Logical(other, _) if other.is_or == logical.is_or && self.short_circuits(*other));
                for (index, operand) in chain(expr, same).into_iter().enumerate() {
                    if index > 0 {
                        self.text(if logical.is_or { " || " } else { " && " });
                    }
                    let is_mixed = matches!(operand, Expr::Logical(other, _) if self.short_circuits(*other));
                    self.text(if is_mixed { "(" } else { "" });
                    self.test(operand);
                    self.text(if is_mixed { ")" } else { "" });
                }
            }
            _ if self.is_boolean(expr) => self.value(expr),
            _ => self.helper_call("$true", std::slice::from_ref(expr)),
        }
    }

    /// Writes the value of `expr` in a form that may stand as an argument or on the right of `=`.
    pub(super) fn value(&mut self, expr: &Expr) {
        match expr {
            Expr::Constant(constant) => self.constant(*constant),
            Expr::Var(var) => self.variable(*var),
            Expr::Procedure(index) => {
                self.text("\"");
                self.name(self.program.procedures[*index as usize].name);
                self.text("\"");
            }
            Expr::ProcedureName(index) => self.program.procedures[*index as usize]
                .name_string
                .into_iter()
                .for_each(|name| self.constant(Constant::String(name))),
            Expr::Call { .. } | Expr::Builtin(..) => self.call(expr),
            Expr::Unary(operator, operand) => match (operator, &**operand) {
                (Unary::Negate, Expr::Constant(Constant::Int(value))) => {
                    self.constant(Constant::Int(value.wrapping_neg()))
                }
                (Unary::Negate, _) => self.helper_call("$neg", expr.operands()),
                (Unary::Not, _) => self.helper_call("$not", expr.operands()),
                (Unary::BitNot, _) => self.helper_call("$bwnot", expr.operands()),
                (Unary::Floor, _) => self.helper_call("$floor", expr.operands()),
            },
            Expr::Binary(Binary::Add, _) => {
                self.helper_call("$add", &chain(expr, |expr| matches!(expr, Expr::Binary(Binary::Add, _))))
            }
            Expr::Binary(operator, pair) => self.helper_call(binary_helper(*operator), &pair[..]),
            Expr::Logical(logical, pair) => self.logical(expr, *logical, pair),
            Expr::Conditional(parts) => {
                self.test(&parts[0]);
                self.text(" ? ");
                self.value(&parts[1]);
                self.text(" : ");
                self.value(&parts[2]);
            }
            Expr::Sum(terms) if terms.len() == 1 => self.value(&terms[0]),
            Expr::Sum(terms) => self.helper_call("$add", terms),
            Expr::Sealed(operand) => self.value(operand),
        }
    }

    fn logical(&mut self, expr: &Expr, logical: Logical, [left, right]: &[Expr; 2]) {
        if !self.short_circuits(logical) {
            let operands = chain(expr, |expr| matches!(expr, Expr::Logical(other, _) if *other == logical));
            return self.helper_call(if logical.is_or { "$or" } else { "$and" }, &operands);
        }
        if self.is_boolean(expr) {
            return self.test(expr);
        }
        // The result is one operand or the other, not 0 or 1.
        self.uses_scratch = true;
        self.helper(if logical.is_or { "$not" } else { "$true" });
        self.text("$v = ");
        self.value(left);
        self.text(") ? ");
        self.value(right);
        self.text(" : $v");
    }

    fn call(&mut self, expr: &Expr) {
        if self.can_yield && call_may_block(expr, self.program, &self.may_block) {
            self.text("yield ");
        }
        let arguments = match (expr, expr.operands().split_last()) {
            (Expr::Builtin(builtin, arguments), _) => {
                self.text("this.");
                self.text(builtin.name);
                arguments
            }
            (_, Some((Expr::Procedure(index), arguments))) => {
                self.text("this.");
                self.name(self.program.procedures[*index as usize].name);
                arguments
            }
            (_, Some((callee, arguments))) => {
                self.helper_on_this("$call");
                self.text("[");
                self.operands(arguments);
                self.text("], ");
                self.value(callee);
                return self.text(")");
            }
            (_, None) => unreachable!("a call has a callee"),
        };
        self.text("(");
        self.operands(arguments);
        self.text(")");
    }
}
