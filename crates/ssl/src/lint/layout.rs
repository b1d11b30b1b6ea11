//! Finds code that reads as one thing and parses as another.

use super::Linter;
use super::arguments::noun;
use super::values::KnownValue;
use crate::ast::{Binary, Constant, Expr, Stmt, StmtKind, WritingSlip};
use crate::lex::Pos;
use crate::preprocess::Unit;
use vaultbake_diagnostics::Code;

/// No more of a condition than this is read.
const CONDITION_TOKENS: usize = 400;

impl Linter<'_, '_> {
    /// Checks whether `next` looks like a part of the `if` before it.
    #[inline]
    pub(super) fn check_layout(&mut self, branching: &Stmt, next: &Stmt) {
        if self.origins.macro_at(next.pos).is_some() {
            self.check_split_macro(branching, next);
        } else if matches!(next.kind, StmtKind::Block(_)) {
            self.check_missing_else(next);
        }
    }

    /// In `if x then MACRO`, only the macro's first statement depends on the test.
    fn check_split_macro(&mut self, branching: &Stmt, next: &Stmt) {
        let call = self.origins.written_at(next.pos);
        let mut last = branching;
        while self.origins.written_at(last.pos) != call {
            let StmtKind::If { then, otherwise, .. } = &last.kind else { return };
            let Some(inner) = otherwise.as_ref().unwrap_or(then).last() else { return };
            last = inner;
        }
        if !std::ptr::eq(last, branching) && !matches!(next.kind, StmtKind::Ignored(_)) {
            let message = "only the first statement of this macro belongs to the branch, and the rest always runs; \
                           put `begin` and `end` round it";
            self.report_at(next, Code::UnguardedStatement, message);
        }
    }

    /// The file in which `pos` was written, and the index of its token there. The text itself must not be read, since
    /// a script is not rebuilt when only a header's comments change.
    fn written_token(&self, pos: Pos) -> (&Unit, usize) {
        let (source, offset) = self.origins.written_at(pos);
        let unit = &*self.origins.sources[source].unit;
        (unit, unit.tokens.partition_point(|token| token.offset < offset))
    }

    /// Checks a block that opens with `end begin` on one line.
    fn check_missing_else(&mut self, block: &Stmt) {
        let (unit, index) = self.written_token(block.pos);
        if let Some([before, first]) = index.checked_sub(1).and_then(|before| unit.tokens.get(before..=index))
            && before.text().eq_ignore_ascii_case(b"end")
            && first.text().eq_ignore_ascii_case(b"begin")
            && unit.text.line_and_column(before.offset).0 == unit.text.line_and_column(first.offset).0
        {
            self.report_at(block, Code::UnguardedStatement, "this block always runs; is an `else` missing before it?");
        }
    }

    /// Checks `x * (3 / 2)` and `x / y * 100`, in which the division drops its remainder before the product is taken.
    #[inline]
    pub(super) fn check_fraction(&mut self, product: &Expr, factors: [&KnownValue; 2]) {
        for (factor, value) in product.operands().iter().zip(factors) {
            let factor = if let Expr::Sealed(inner) = factor { inner } else { factor };
            if let Expr::Binary(Binary::Divide, [Expr::Constant(Constant::Int(a)), Expr::Constant(Constant::Int(b))]) =
                factor
                && let Some(quotient @ 0..=2) = value.constant()
                && a.checked_rem(*b) != Some(0)
            {
                let message = format!("`{a} / {b}` is {quotient}, since integers divide whole; multiply first");
                self.report(Code::Precedence, message);
            } else if let Expr::Binary(Binary::Divide, sides) = factor
                && sides.iter().all(|side| side.any(&|part| matches!(part, Expr::Builtin(..) | Expr::Var(_))))
                && value.is_integer()
                && factors.iter().any(|factor| factor.constant() == Some(100))
            {
                let message = "integers divide whole, so this percentage is a multiple of 100; multiply first";
                self.report(Code::Precedence, message.into());
            }
        }
    }

    /// Whether the author's own text of the condition in hand has two equal operands. Two macros may well stand for
    /// the same test.
    #[cold]
    pub(super) fn has_operand_written_twice(&self) -> bool {
        let (unit, index) = self.written_token(self.pos);
        let mut operands = vec![Vec::new()];
        for token in unit.tokens[index..].iter().take(CONDITION_TOKENS) {
            match &token.text().to_ascii_lowercase()[..] {
                b"then" | b"do" | b";" => break,
                b"(" | b")" => {}
                b"if" | b"while" | b"and" | b"or" | b"andalso" | b"orelse" => operands.push(Vec::new()),
                text => operands.last_mut().into_iter().for_each(|operand| operand.extend_from_slice(text)),
            }
        }
        (1..operands.len()).any(|index| operands[..index].contains(&operands[index]) && !operands[index].is_empty())
    }

    pub(super) fn report_slips(&mut self, slips: &[(Pos, WritingSlip)]) {
        for &(pos, slip) in slips {
            self.pos = pos;
            let (code, message) = match slip {
                WritingSlip::AndAfterOr => (
                    Code::AndAfterOr,
                    "`and` binds no tighter than `or`, so `a or b and c` means `(a or b) and c`; add parentheses",
                ),
                WritingSlip::AndOnBothSidesOfOr => (
                    Code::Precedence,
                    "`and` binds no tighter than `or`, so `a and b or c and d` means `(a and b or c) and d`; \
                     add parentheses",
                ),
                WritingSlip::MisnamedArgument { function, position, wanted, name, named } => {
                    let (wanted, name, named) = (noun(wanted), name.spelling(), noun(named));
                    let message =
                        format!("argument {} of `{function}` must be {wanted}, but `{name}` is {named}", position + 1);
                    self.report(Code::MisnamedArgument, message);
                    continue;
                }
                WritingSlip::CharacterAddedToText => {
                    (Code::WrongKind, "a character in single quotes is a number, so its digits are added to the text")
                }
            };
            self.report(code, message.into());
        }
    }
}
