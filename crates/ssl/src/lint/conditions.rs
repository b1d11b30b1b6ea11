//! Finds conditions that are always true or always false.

use super::effects::{self, StateSet};
use super::facts::{Claim, ENDLESS, can_all_hold};
use super::values::{KnownValue, RangeSource, is_comparison, mix, seed};
use super::{Linter, arguments};
use crate::ast::{Binary, Constant, Expr, Unary};
use crate::builtins::ValueKind;
use vaultbake_diagnostics::Code;

/// Strings are compared as if they were numbers from here on, which no integer reaches.
const FIRST_STRING: i64 = 1 << 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// It could go either way, or it has been reported.
    Open,
    Constant(bool),
    /// Earlier tests decide it. The oldest fact that is needed is in the slot `by`.
    Implied {
        holds: bool,
        by: usize,
    },
}

impl Verdict {
    #[inline]
    pub fn holds(self) -> Option<bool> {
        match self {
            Verdict::Open => None,
            Verdict::Constant(holds) | Verdict::Implied { holds, .. } => Some(holds),
        }
    }

    #[inline]
    fn opposite(self) -> Verdict {
        match self {
            Verdict::Open => Verdict::Open,
            Verdict::Constant(holds) => Verdict::Constant(!holds),
            Verdict::Implied { holds, by } => Verdict::Implied { holds: !holds, by },
        }
    }
}

/// A condition whose facts lie on top of the stack.
pub struct TestedCondition {
    pub identity: u64,
    pub reads: StateSet,
    /// The facts from this slot on are all true exactly when the condition comes out as `holds`.
    pub start: usize,
    pub holds: bool,
    pub verdict: Verdict,
}

impl Linter<'_, '_> {
    /// Checks a condition and pushes its facts, which the caller must take off again.
    pub(super) fn condition(&mut self, expr: &Expr) -> TestedCondition {
        match expr {
            Expr::Logical(logical, operands) => self.logical(expr, logical.is_or, operands),
            Expr::Binary(operator, operands) if is_comparison(*operator) => self.comparison(expr, *operator, operands),
            Expr::Unary(Unary::Not, operand) => {
                let inner = self.condition(operand);
                let identity = mix(seed::LOGICAL + 2, inner.identity);
                TestedCondition { identity, holds: !inner.holds, verdict: inner.verdict.opposite(), ..inner }
            }
            _ => {
                let value = self.value(expr);
                match value.constant() {
                    Some(constant) => self.settled(value.identity, Verdict::Constant(constant != 0)),
                    None if value.kind == ValueKind::Roll => {
                        self.report_roll_as_truth(expr, &value);
                        self.settled(value.identity, Verdict::Open)
                    }
                    None => self.test(expr, expr, &value, Binary::NotEqual, 0),
                }
            }
        }
    }

    /// Makes the facts of `condition` those of its coming out as `holds`. That can be changed only once.
    #[inline]
    pub(super) fn assume(&mut self, condition: &mut TestedCondition, holds: bool) {
        if std::mem::replace(&mut condition.holds, holds) != holds && self.facts.deny(condition.start) {
            self.assume_whole(condition);
        }
    }

    /// Adds one fact about the whole of a compound condition, by which a repeat of it is recognised.
    fn assume_whole(&mut self, condition: &mut TestedCondition) {
        let is_true = Claim::not_zero(condition.identity);
        if let (Verdict::Open, Some((holds, by))) = (condition.verdict, self.facts.decide(is_true)) {
            condition.verdict = Verdict::Implied { holds, by };
        }
        self.facts.push(if condition.holds { is_true } else { is_true.opposite() }, condition.reads, self.pos);
    }

    /// A condition from which nothing is learnt.
    #[inline]
    fn settled(&mut self, identity: u64, verdict: Verdict) -> TestedCondition {
        let start = self.facts.len;
        self.facts.push_unknown();
        TestedCondition { identity, reads: 0, start, holds: true, verdict }
    }

    fn logical(&mut self, whole: &Expr, is_or: bool, operands: &[Expr; 2]) -> TestedCondition {
        // The right side matters only if the left has not decided the whole, so it is checked under that assumption.
        let mut left = self.condition(&operands[0]);
        if left.verdict == Verdict::Constant(is_or) {
            self.forget_effects_of(&operands[1]);
            return left;
        }
        self.assume(&mut left, !is_or);
        let mut right = self.condition(&operands[1]);
        self.assume(&mut right, !is_or);
        if matches!(right.verdict, Verdict::Implied { by, .. } if by >= left.start && self.facts.last_matches(right.start, by, false))
        {
            self.report_repeat(&operands[1]);
        }
        let identity = mix(mix(seed::LOGICAL + u64::from(is_or), left.identity), right.identity);
        let decides = |verdict: Verdict| verdict.holds() == Some(is_or);
        let verdict = match (left.verdict, right.verdict) {
            (Verdict::Open, Verdict::Open) => Verdict::Open,
            (Verdict::Open | Verdict::Implied { .. }, Verdict::Constant(true)) if is_or => {
                self.check_bare_constant(whole, operands);
                right.verdict
            }
            (_, Verdict::Constant(_)) if decides(right.verdict) => right.verdict,
            (left, _) if decides(left) => left,
            (_, Verdict::Implied { holds, by }) if holds == is_or && by >= left.start => {
                self.report_contradiction(whole, is_or, self.facts.last_matches(right.start, by, true));
                self.facts.truncate(left.start);
                return self.settled(identity, Verdict::Open);
            }
            (_, right) if decides(right) => right,
            (Verdict::Implied { holds, by }, Verdict::Implied { by: other, .. }) => {
                Verdict::Implied { holds, by: by.min(other) }
            }
            (Verdict::Constant(_), other) | (other, Verdict::Constant(_)) => other,
            _ => Verdict::Open,
        };
        TestedCondition { identity, reads: left.reads | right.reads, start: left.start, holds: !is_or, verdict }
    }

    /// Takes account of an operand that is not checked, since it still runs if there is no short circuit.
    fn forget_effects_of(&mut self, skipped: &Expr) {
        if skipped.has_effects(&|_| false) {
            self.forget(effects::SHARED);
        }
    }

    fn comparison(&mut self, whole: &Expr, operator: Binary, operands: &[Expr; 2]) -> TestedCondition {
        let (left, right) = (self.value(&operands[0]), self.value(&operands[1]));
        if !arguments::are_comparable(operator, &left, &right) {
            self.report_comparison(operands, [&left, &right]);
            return self.settled(mix(left.identity, right.identity), Verdict::Open);
        }
        let is_equality = matches!(operator, Binary::Equal | Binary::NotEqual);
        let constant = |expr: &Expr, value: &KnownValue| match expr {
            Expr::Constant(Constant::String(index)) if is_equality => Some(FIRST_STRING + i64::from(*index)),
            _ => value.constant().map(i64::from),
        };
        match (constant(&operands[0], &left), constant(&operands[1], &right)) {
            (Some(a), Some(b)) => {
                let holds = can_all_hold([claim(0, Binary::Equal, a), claim(0, operator, b)].into_iter());
                self.settled(KnownValue::integer(holds.into()).identity, Verdict::Constant(holds))
            }
            (None, Some(constant)) => self.test(whole, &operands[0], &left, operator, constant),
            (Some(constant), None) => self.test(whole, &operands[1], &right, mirrored(operator), constant),
            (None, None) => {
                self.check_operands(whole, operands, [&left, &right]);
                // The subject is the difference of the two, taken in one order whichever way it is written.
                let (first, second, operator) = match left.identity < right.identity {
                    true => (&left, &right, operator),
                    false => (&right, &left, mirrored(operator)),
                };
                let identity = mix(mix(seed::LOGICAL + 3, first.identity), second.identity);
                let difference = KnownValue { identity, reads: left.reads | right.reads, ..KnownValue::UNKNOWN };
                self.test(whole, whole, &difference, operator, 0)
            }
        }
    }

    /// Checks the comparison of `subject` with a constant.
    fn test(
        &mut self,
        whole: &Expr,
        subject: &Expr,
        value: &KnownValue,
        operator: Binary,
        constant: i64,
    ) -> TestedCondition {
        let identity = mix(mix(value.identity, operator as u64), constant as u64);
        // A script's own variable may hold a float, but hardly one of the game's.
        let is_integer = value.is_integer() || effects::reads_numbered_variable(value.function);
        if value.has_telling_range()
            && let Ok(constant) = i32::try_from(constant)
            && let Some(holds) = outcome(value, operator, constant)
        {
            if !self.is_deliberate(value, operator, constant, holds) {
                self.report_range(whole, subject, value, holds);
            }
            return self.settled(identity, Verdict::Open);
        }
        self.note_tested(subject);
        let claim = Claim { is_integer, ..claim(value.identity, operator, constant) };
        let verdict = self.facts.decide(claim).map_or(Verdict::Open, |(holds, by)| Verdict::Implied { holds, by });
        let start = self.facts.len;
        self.facts.push(claim, value.reads, self.pos);
        TestedCondition { identity, reads: value.reads, start, holds: true, verdict }
    }

    /// Checks a comparison in which neither side is a constant.
    #[inline]
    fn check_operands(&mut self, whole: &Expr, operands: &[Expr; 2], [left, right]: [&KnownValue; 2]) {
        // A macro that treats the player apart, and is given `dude_obj`, compares that with itself.
        if left.identity == right.identity && left.kind != ValueKind::Object && !self.is_in_macro() {
            self.report(Code::ConstantCondition, format!("`{}` compares a value with itself", self.describe(whole)));
        } else if matches!(operands[0], Expr::Unary(Unary::Not, _)) && (right.least < -1 || right.most > 1) {
            self.report(Code::Precedence, format!("{NOT_BINDS}, so this is `{}`", self.describe(whole)));
        } else if is_list_of_constants(&operands[1]) {
            let message = format!("`{}` compares with one value, not with each of the numbers", self.describe(whole));
            self.report(Code::Precedence, message);
        }
    }

    /// Checks `x == 1 or 2`. A bare 1 is left alone, since it is how a macro or an author turns a test off.
    #[cold]
    fn check_bare_constant(&mut self, whole: &Expr, [left, right]: &[Expr; 2]) {
        let last = if let Expr::Logical(_, [_, last]) = left { last } else { left };
        if matches!(last, Expr::Binary(Binary::Equal | Binary::NotEqual, _))
            && let Expr::Constant(Constant::Int(number @ 2..)) = right
        {
            let message = format!("`{}` is always true: {number} is compared with nothing", self.describe(whole));
            self.report(Code::ConstantCondition, message);
        }
    }

    #[cold]
    fn report_repeat(&mut self, test: &Expr) {
        if !self.is_in_macro() && self.has_operand_written_twice() {
            self.report(
                Code::RepeatedTest,
                format!("this tests `{}` twice; was another test meant?", self.describe(test)),
            );
        }
    }

    #[cold]
    fn report_contradiction(&mut self, whole: &Expr, is_or: bool, are_opposites: bool) {
        // A macro's arguments may make one of its ranges empty, as when it allows for hours on both sides of midnight.
        if self.is_in_macro() && whole.any(&|part| matches!(part, Expr::Binary(operator, _) if is_ordering(*operator)))
        {
            return;
        }
        let (outcome, other) = if is_or { ("true", "and") } else { ("false", "or") };
        let hint = if are_opposites { String::new() } else { format!("; was `{other}` meant?") };
        let message = format!("`{}` is always {outcome}{hint}", self.describe(whole));
        self.report(Code::ConstantCondition, message);
    }

    /// Whether an author may well write this comparison, though the range of `value` decides it.
    fn is_deliberate(&self, value: &KnownValue, operator: Binary, constant: i32, holds: bool) -> bool {
        // It does no harm to test that a value is within its range, or is not the -1 that often stands for none.
        let is_precaution = if is_ordering(operator) { holds } else { constant == -1 };
        match value.source {
            RangeSource::Truth => false,
            RangeSource::Bits => is_precaution,
            RangeSource::Function => is_precaution || is_ordering(operator) && self.is_in_macro(),
            _ => is_precaution || self.is_in_macro(),
        }
    }

    #[cold]
    fn report_range(&mut self, whole: &Expr, subject: &Expr, value: &KnownValue, holds: bool) {
        let is_bare = std::ptr::addr_eq(whole, subject);
        let shown = if is_bare { "it".into() } else { format!("`{}`", self.describe(subject)) };
        let range = match (value.least, value.most) {
            (least, most) if least == most => format!("is always {least}"),
            _ if value.source == RangeSource::Bits && value.certain_bits != 0 => {
                format!("always has the bits {:#x}", value.certain_bits)
            }
            _ if value.source == RangeSource::Bits => format!("can have only the bits {:#x}", value.possible_bits),
            (least, i32::MAX) => format!("is never below {least}"),
            (least, most) if least + 1 == most => format!("is {least} or {most}"),
            (least, most) => format!("is from {least} to {most}"),
        };
        let mut message = format!("`{}` is always {holds}, since {shown} {range}", self.describe(whole));
        let first = if let Expr::Binary(Binary::BitAnd, [first, _]) = subject { first } else { subject };
        let code = match value.source {
            _ if matches!(first, Expr::Unary(Unary::Not, _)) => {
                message = format!("{message}; {NOT_BINDS}");
                Code::Precedence
            }
            RangeSource::Function | RangeSource::Random => Code::ImpossibleResult,
            _ => Code::ConstantCondition,
        };
        self.report(code, message);
    }

    #[cold]
    pub(super) fn report_dead_branch(&mut self, test: &Expr, holds: bool, by: usize) {
        // A macro tests what its caller may have tested already, and its constants may make two of its tests alike.
        if self.is_in_macro() {
            return;
        }
        let branch = if holds { "the `else`" } else { "this branch" };
        let message = format!("{branch} never runs: `{}` is always {holds} here", self.describe(test));
        self.report_with_cause(Code::DeadBranch, message, by);
    }
}

const NOT_BINDS: &str = "`not` applies only to the operand straight after it";

fn is_ordering(operator: Binary) -> bool {
    matches!(operator, Binary::Less | Binary::LessEqual | Binary::Greater | Binary::GreaterEqual)
}

fn is_list_of_constants(expr: &Expr) -> bool {
    let is_item = |item: &Expr| matches!(item, Expr::Constant(_)) || is_list_of_constants(item);
    matches!(expr, Expr::Logical(_, items) if items.iter().all(is_item))
        && expr.any(&|item| matches!(item, Expr::Constant(Constant::Int(2..))))
}

/// The operator that gives the same answer with its operands exchanged.
fn mirrored(operator: Binary) -> Binary {
    match operator {
        Binary::Less => Binary::Greater,
        Binary::Greater => Binary::Less,
        Binary::LessEqual => Binary::GreaterEqual,
        Binary::GreaterEqual => Binary::LessEqual,
        other => other,
    }
}

#[inline]
fn claim(subject: u64, operator: Binary, constant: i64) -> Claim {
    let point = 2 * constant;
    let (least, most) = match operator {
        Binary::Less => (-ENDLESS, point - 1),
        Binary::LessEqual => (-ENDLESS, point),
        Binary::Greater => (point + 1, ENDLESS),
        Binary::GreaterEqual => (point, ENDLESS),
        _ => (point, point),
    };
    Claim { subject, least, most, is_outside: operator == Binary::NotEqual, is_integer: false }
}

/// How the comparison comes out, if that is the same for all that `value` can be.
#[inline]
fn outcome(value: &KnownValue, operator: Binary, constant: i32) -> Option<bool> {
    let (least, most) = (value.least, value.most);
    let fits_bits = constant & !value.possible_bits == 0 && !constant & value.certain_bits == 0;
    let (always, never) = match operator {
        Binary::Less => (most < constant, least >= constant),
        Binary::LessEqual => (most <= constant, least > constant),
        Binary::Greater => (least > constant, most <= constant),
        Binary::GreaterEqual => (least >= constant, most < constant),
        _ => (least == constant && most == constant, constant < least || constant > most || !fits_bits),
    };
    (always || never).then_some(always != (operator == Binary::NotEqual))
}
