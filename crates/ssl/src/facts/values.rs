//! Works out the numbers that a script hands to the engine.

use crate::ast::{Binary, Constant, Expr, Unary};
use std::ops::RangeInclusive;

pub fn unsealed<'a, 't>(expr: &'a Expr<'t>) -> &'a Expr<'t> {
    if let Expr::Sealed(operand) = expr { unsealed(operand) } else { expr }
}

/// Returns a test's value if it is the same on every run.
pub fn truth(expr: &Expr) -> Option<bool> {
    match expr {
        Expr::Unary(Unary::Not, operand) => truth(operand).map(|holds| !holds),
        Expr::Logical(logical, pair) => match (truth(&pair[0]), truth(&pair[1])) {
            (left, right) if [left, right].contains(&Some(logical.is_or)) => Some(logical.is_or),
            (left, right) => left.and(right),
        },
        _ => integer(expr).map(|value| value != 0),
    }
}

pub fn integer(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::Constant(Constant::Int(value)) => Some(*value),
        Expr::Sealed(operand) => integer(operand),
        Expr::Unary(Unary::Negate, operand) => integer(operand)?.checked_neg(),
        Expr::Unary(Unary::BitNot, operand) => Some(!integer(operand)?),
        Expr::Conditional(parts) => integer(&parts[if truth(&parts[0])? { 1 } else { 2 }]),
        Expr::Binary(operator, pair) => {
            // The right first: a long chain leans left, and this ends the search at its top.
            let (b, a) = (integer(&pair[1])?, integer(&pair[0])?);
            match operator {
                Binary::Equal => Some((a == b).into()),
                Binary::NotEqual => Some((a != b).into()),
                Binary::Less => Some((a < b).into()),
                Binary::Greater => Some((a > b).into()),
                Binary::LessEqual => Some((a <= b).into()),
                Binary::GreaterEqual => Some((a >= b).into()),
                _ => operator.work_out(a, b),
            }
        }
        _ => None,
    }
}

/// Hands over the values that an expression is known to take: `100 + random(0, 3)` takes four. Returns whether it
/// takes no others, and `accept` took them all.
pub fn integers(expr: &Expr, accept: &mut dyn FnMut(RangeInclusive<i32>) -> bool) -> bool {
    if let Some(value) = integer(expr) {
        return accept(value..=value);
    }
    match (expr, expr.operands()) {
        (Expr::Builtin(builtin, _), [low, high]) if builtin.name == "random" => {
            // The engine answers a backwards range with its first number.
            integer(low).zip(integer(high)).is_some_and(|(low, high)| accept(low..=high.max(low)))
        }
        (Expr::Binary(Binary::Add, _), [left, right]) => {
            let shifted = integer(right).map(|by| (left, by)).or_else(|| Some((right, integer(left)?)));
            shifted.is_some_and(|(operand, by)| {
                integers(operand, &mut |range| {
                    let ends = range.start().checked_add(by).zip(range.end().checked_add(by));
                    ends.is_some_and(|(first, last)| accept(first..=last))
                })
            })
        }
        (Expr::Conditional(_), [test, then, otherwise]) => {
            let holds = truth(test);
            (holds == Some(false) || integers(then, accept)) & (holds == Some(true) || integers(otherwise, accept))
        }
        _ => false,
    }
}
