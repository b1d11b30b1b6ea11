//! sfall's array syntax.

use super::SourcePrinter;
use crate::ast::{Binary, ENTER_NESTED, LEAVE_NESTED};
use crate::decompile::tree::LiftedExpr;

/// Whether `array[key]` can be written for it.
pub(super) fn is_indexable(array: &LiftedExpr) -> bool {
    array.variable().is_some() || array.arguments_of("get_array").is_some_and(|inner| is_indexable(&inner[0]))
}

impl SourcePrinter<'_> {
    pub(super) fn element(&mut self, arguments: &[LiftedExpr]) {
        self.expression(&arguments[0]);
        self.out.put("[");
        self.expression(&arguments[1]);
        self.out.put("]");
    }

    /// Writes `[a, b]` or `{key: value}` if this sum is the code of one.
    pub(super) fn array_literal(&mut self, mut sum: &LiftedExpr) -> bool {
        let is_nested = self.literals > 0;
        let flags_of = |call: &LiftedExpr| {
            let arguments = call.arguments_of("temp_array")?;
            arguments[0].integer().zip(arguments[1].integer())
        };
        if is_nested {
            match sum.operands() {
                [rest, last] if flags_of(last) == Some((0, LEAVE_NESTED)) => sum = rest,
                _ => return false,
            }
        }
        let mut pairs = Vec::new();
        while let LiftedExpr::Binary(Binary::Add, terms) = sum
            && let Some(pair) = terms[1].arguments_of("arrayexpr")
        {
            pairs.push(pair);
            sum = &terms[0];
        }
        pairs.reverse();
        let is_counted = (0..).zip(&pairs).all(|(index, pair)| pair[0].integer() == Some(index));
        let is_map = match flags_of(sum) {
            Some((size @ (0 | -1), flags))
                if flags == ENTER_NESTED * i32::from(is_nested) && (size < 0 || is_counted) =>
            {
                size < 0
            }
            _ => return false,
        };
        self.literals += 1;
        self.out.put(if is_map { "{" } else { "[" });
        for (index, pair) in pairs.into_iter().enumerate() {
            self.out.put(if index == 0 { "" } else { ", " });
            if is_map {
                self.expression(&pair[0]);
                self.out.put(": ");
            }
            self.expression(&pair[1]);
        }
        self.out.put(if is_map { "}" } else { "]" });
        self.literals -= 1;
        true
    }
}
