//! Values, and the engine's arithmetic on them, as `web/runtime/ssl.js` has it.

use super::{Machine, Played};
use crate::formula::{FormulaNode, Term, integer_binary, integer_unary, is_comparison};
use crate::program::Literal;
use vaultbake_ssl::ast::{Binary, Unary};

#[derive(Clone, Copy, PartialEq)]
pub enum Datum {
    Int(i32),
    Float(f32),
    /// This is a position in the trace's texts.
    Text(u32),
}

/// Only an integer has a formula.
#[derive(Clone, Copy)]
pub struct Value {
    pub datum: Datum,
    pub term: Term,
}

/// A text is kept as what it was made from, since few are ever looked at.
#[derive(Clone, Copy)]
pub enum TextPiece {
    Literal(u32),
    Message(i32, i32),
    /// Something that was made from a message, as by `sprintf`.
    Reworked(i32, i32),
    Number(Value),
    Joined(u32, u32),
    Unknown,
}

impl Value {
    pub fn int(value: i32) -> Value {
        Value::fixed(Datum::Int(value))
    }

    pub fn fixed(datum: Datum) -> Value {
        Value { datum, term: Term::FIXED }
    }

    pub fn integer(self) -> Option<i32> {
        if let Datum::Int(value) = self.datum { Some(value) } else { None }
    }

    pub fn is_true(self) -> bool {
        self.float() != Some(0.0)
    }

    pub fn float(self) -> Option<f32> {
        match self.datum {
            Datum::Int(value) => Some(value as f32),
            Datum::Float(value) => Some(value),
            Datum::Text(_) => None,
        }
    }
}

impl Machine<'_, '_> {
    pub(super) fn literal(&mut self, literal: Literal) -> Value {
        match literal {
            Literal::Int(value) => Value::int(value),
            Literal::Float(value) => Value::fixed(Datum::Float(value)),
            Literal::Text(index) => self.text(TextPiece::Literal(index)),
        }
    }

    pub(super) fn text(&mut self, piece: TextPiece) -> Value {
        self.trace.texts.push(piece);
        Value::fixed(Datum::Text(self.trace.texts.len() as u32 - 1))
    }

    fn as_text(&mut self, value: Value) -> u32 {
        if let Datum::Text(text) = value.datum {
            return text;
        }
        self.trace.texts.push(TextPiece::Number(value));
        self.trace.texts.len() as u32 - 1
    }

    pub(super) fn join(&mut self, first: Value, second: Value) -> Value {
        let joined = TextPiece::Joined(self.as_text(first), self.as_text(second));
        self.text(joined)
    }

    /// Spells a value out, for a use on which the play depends.
    pub(super) fn pinned_text(&mut self, value: Value) -> String {
        let (text, mut spelled) = (self.as_text(value), String::new());
        for piece in self.trace.pieces(text) {
            match piece {
                TextPiece::Literal(index) => spelled += &self.program.strings[index as usize],
                TextPiece::Message(list, number) => {
                    spelled +=
                        self.inputs.messages(list).and_then(|texts| texts.get(&number)).map_or("Error", |text| text);
                }
                TextPiece::Number(Value { datum: Datum::Float(value), .. }) => spelled += &format!("{value:.5}"),
                TextPiece::Number(number) => spelled += &self.pinned_integer(number).to_string(),
                // The runtime's stubs give 0 for a name.
                _ => spelled += "0",
            }
        }
        spelled
    }

    pub(super) fn pinned_integer(&mut self, value: Value) -> i32 {
        self.pin(value);
        value.integer().unwrap_or_else(|| value.float().unwrap_or(0.0) as i32)
    }

    pub(super) fn term_of(&mut self, value: Value) -> Term {
        let constant = value.integer().unwrap_or(i32::from(value.is_true()));
        if value.term == Term::FIXED { self.trace.formulas.add(FormulaNode::Constant(constant)) } else { value.term }
    }

    pub(super) fn derived(&mut self, value: i32, node: FormulaNode) -> Value {
        Value { datum: Datum::Int(value), term: self.trace.formulas.add(node) }
    }

    pub(super) fn unary(&mut self, operator: Unary, operand: Value) -> Played<Value> {
        Ok(match (operator, operand.datum) {
            (_, Datum::Int(value)) if operand.term == Term::FIXED => Value::int(integer_unary(operator, value)),
            (_, Datum::Int(value)) => {
                self.derived(integer_unary(operator, value), FormulaNode::Unary(operator, operand.term))
            }
            (Unary::Not, _) => Value::int(i32::from(!operand.is_true())),
            (Unary::Negate, Datum::Float(value)) => Value::fixed(Datum::Float(-value)),
            (Unary::Floor, Datum::Float(value)) => Value::int(value as i32),
            _ => return self.fail(operand, "an operator gets a value that it cannot take"),
        })
    }

    pub(super) fn binary(&mut self, operator: Binary, left: Value, right: Value) -> Played<Value> {
        if let (Datum::Int(a), Datum::Int(b)) = (left.datum, right.datum)
            && let Some(result) = integer_binary(operator, a, b)
        {
            if left.term == Term::FIXED && right.term == Term::FIXED {
                return Ok(Value::int(result));
            }
            let node = FormulaNode::Binary(operator, self.term_of(left), self.term_of(right));
            return Ok(self.derived(result, node));
        }
        let Some((a, b)) = left.float().zip(right.float()) else {
            return if operator == Binary::Add {
                Ok(self.join(left, right))
            } else if is_comparison(operator) {
                let holds = operator.compare(&self.pinned_text(left), &self.pinned_text(right));
                Ok(Value::int(i32::from(holds == Some(true))))
            } else {
                self.fail(if left.float().is_some() { right } else { left }, "arithmetic is done on a string")
            };
        };
        self.pin(left);
        self.pin(right);
        Ok(Value::fixed(match operator {
            Binary::Divide | Binary::Modulo if b == 0.0 => return self.fail(right, "it divides by zero"),
            Binary::Modulo => return self.fail(right, "`%` gets a float"),
            Binary::Add => Datum::Float(a + b),
            Binary::Subtract => Datum::Float(a - b),
            Binary::Multiply => Datum::Float(a * b),
            Binary::Divide | Binary::UnsignedDivide => Datum::Float(if b == 0.0 { 0.0 } else { a / b }),
            Binary::Power => Datum::Float(a.powf(b)),
            _ if let Some(holds) = operator.compare(&a, &b) => Datum::Int(i32::from(holds)),
            bitwise => Datum::Int(integer_binary(bitwise, a as i32, b as i32).unwrap_or(0)),
        }))
    }

    pub(super) fn logical(&mut self, is_or: bool, short: bool, left: Value, right: Value) -> Value {
        let picked = if left.is_true() == is_or { left } else { right };
        let result = if short { picked } else { Value::int(i32::from(picked.is_true())) };
        match result.integer() {
            Some(value) if left.term != Term::FIXED || right.term != Term::FIXED => {
                let pair = [self.term_of(left), self.term_of(right)];
                self.derived(value, FormulaNode::Logical { is_or, short, pair })
            }
            _ => {
                self.pin(left);
                result
            }
        }
    }
}
