//! Works out what is known of an expression's value: its kind, its range and its bits.

use super::effects::{self, CallEffect, StateSet};
use super::{Linter, Verdict};
use crate::ast::{Binary, Constant, Expr, Unary, Var};
use crate::builtins::{Builtin, SelectingArgument, Signature, ValueKind};
use vaultbake_diagnostics::Code;

/// What the range of a value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RangeSource {
    Unknown,
    /// The value is an integer that is written out, or worked out from such.
    Constant,
    /// A variable was given a constant, which macros do on purpose too.
    Stored,
    /// It is the result of an engine function.
    Function,
    /// It is `random` between constants, so both ends of the range do occur.
    Random,
    /// It is the 0 or 1 of a comparison, `not`, `and` or `or`.
    Truth,
    /// It is the same, on constants.
    ConstantTruth,
    Bits,
    Arithmetic,
}

#[derive(Clone, Copy)]
pub struct KnownValue {
    /// Two expressions with one identity have one value, for as long as what they read stays the same.
    pub identity: u64,
    pub reads: StateSet,
    pub least: i32,
    pub most: i32,
    /// The bits that may be set, and those that are sure to be.
    pub possible_bits: i32,
    pub certain_bits: i32,
    /// The opcode of the function that gave it, or 0.
    pub function: u16,
    pub kind: ValueKind,
    pub source: RangeSource,
}

#[inline]
pub fn mix(identity: u64, more: u64) -> u64 {
    (identity.rotate_left(29) ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Identities begin with one of these, so that two sorts of expression never share one.
pub mod seed {
    pub const INTEGER: u64 = 0x243F_6A88_85A3_08D3;
    pub const FLOAT: u64 = 0x1319_8A2E_0370_7344;
    pub const STRING: u64 = 0xA409_3822_299F_31D0;
    pub const VARIABLE: u64 = 0x082E_FA98_EC4E_6C89;
    pub const FUNCTION: u64 = 0x4528_21E6_38D0_1377;
    pub const UNARY: u64 = 0xBE54_66CF_34E9_0C6C;
    pub const BINARY: u64 = 0xC0AC_29B7_C97C_50DD;
    pub const LOGICAL: u64 = 0x3F84_D5B5_B547_0917;
    pub const UNREPEATABLE: u64 = 0x9216_D5D9_8979_FB1B;
}

#[inline]
fn identity_of(var: Var) -> u64 {
    let (sort, index) = match var {
        Var::Local(index) => (0, index),
        Var::Global(index) => (1, index),
        Var::External(index) => (2, index),
    };
    mix(seed::VARIABLE + sort, index.into())
}

impl KnownValue {
    pub const UNKNOWN: KnownValue = KnownValue {
        identity: 0,
        reads: 0,
        least: i32::MIN,
        most: i32::MAX,
        possible_bits: -1,
        certain_bits: 0,
        function: 0,
        kind: ValueKind::Any,
        source: RangeSource::Unknown,
    };

    #[inline]
    pub fn integer(value: i32) -> KnownValue {
        let identity = mix(seed::INTEGER, value as u64);
        KnownValue { identity, kind: ValueKind::Integer, ..Self::UNKNOWN }.within(value, value, RangeSource::Constant)
    }

    #[inline]
    pub fn within(self, least: i32, most: i32, source: RangeSource) -> KnownValue {
        KnownValue { least, most, source, ..self }
    }

    #[inline]
    pub fn constant(&self) -> Option<i32> {
        (self.source == RangeSource::Constant).then_some(self.least)
    }

    /// Whether the range says something that the author cannot have arranged with a macro.
    #[inline]
    pub fn has_telling_range(&self) -> bool {
        !matches!(
            self.source,
            RangeSource::Unknown | RangeSource::Constant | RangeSource::Stored | RangeSource::ConstantTruth
        )
    }

    /// Whether it is a number for which both ends of the range are known to occur.
    #[inline]
    pub fn is_listed_number(&self) -> bool {
        matches!(self.source, RangeSource::Constant | RangeSource::Stored | RangeSource::Random)
    }

    #[inline]
    pub fn is_truth(&self) -> bool {
        matches!(self.source, RangeSource::Truth | RangeSource::ConstantTruth)
    }

    /// Whether it is known to be no float, text or object.
    #[inline]
    pub fn is_integer(&self) -> bool {
        use ValueKind::{Any, Music, Number, Object, Sound, Text};
        !matches!(self.kind, Any | Number | Text | Sound | Music | Object)
    }

    /// The value as it is read back from `var`.
    #[inline]
    pub fn held_in(self, var: Var) -> KnownValue {
        let source = if self.source == RangeSource::Constant { RangeSource::Stored } else { self.source };
        KnownValue { identity: identity_of(var), reads: effects::variable(var), source, ..self }
    }

    /// The bits that may be set and those that are sure to be, as far as a finding may rest on them.
    fn bits(&self) -> (i32, i32) {
        match self.source {
            RangeSource::Constant => (self.least, self.least),
            RangeSource::Bits => (self.possible_bits, self.certain_bits),
            _ if self.has_telling_range() && self.least >= 0 => {
                (u32::MAX.checked_shr(self.most.leading_zeros()).unwrap_or(0) as i32, 0)
            }
            _ => (-1, 0),
        }
    }
}

impl Linter<'_, '_> {
    /// Checks an expression whose value is not needed.
    #[inline]
    pub(super) fn evaluate(&mut self, expr: &Expr) {
        if !matches!(expr, Expr::Constant(_) | Expr::Var(_) | Expr::Procedure(_)) {
            self.compound_value(expr);
        }
    }

    /// Checks an expression, and says what is known of it.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) -> KnownValue {
        match expr {
            Expr::Constant(Constant::Int(value)) => KnownValue::integer(*value),
            Expr::Builtin(function, arguments) => self.call_value(function, arguments),
            _ => self.compound_value(expr),
        }
    }

    fn compound_value(&mut self, expr: &Expr) -> KnownValue {
        let of_kind = |kind, identity| KnownValue { kind, identity, ..KnownValue::UNKNOWN };
        match expr {
            Expr::Constant(Constant::Int(value)) => KnownValue::integer(*value),
            Expr::Constant(Constant::Float(value)) => {
                of_kind(ValueKind::Number, mix(seed::FLOAT, value.to_bits().into()))
            }
            Expr::Constant(Constant::String(index)) => of_kind(ValueKind::Text, mix(seed::STRING, (*index).into())),
            Expr::Var(var) => {
                let (unknown, bit) = (KnownValue::UNKNOWN.held_in(*var), effects::variable(*var));
                let assigned = self.assigned[bit.trailing_zeros() as usize % 64];
                if self.known & bit != 0 && assigned.identity == unknown.identity { assigned } else { unknown }
            }
            Expr::Builtin(function, arguments) => self.call_value(function, arguments),
            Expr::Sealed(inner) => self.compound_value(inner),
            Expr::Logical(..) | Expr::Unary(Unary::Not, _) => self.truth_value(expr),
            Expr::Binary(operator, _) if is_comparison(*operator) => self.truth_value(expr),
            Expr::Binary(operator, operands) => self.operation(expr, *operator, operands),
            Expr::Unary(operator, operand) => {
                let operand = self.value(operand);
                match (operator, operand.constant()) {
                    (Unary::Negate, Some(value)) => KnownValue::integer(value.wrapping_neg()),
                    (Unary::BitNot, Some(value)) => KnownValue::integer(!value),
                    _ => {
                        let identity = mix(seed::UNARY + *operator as u64, operand.identity);
                        let kind = if operand.is_integer() { ValueKind::Integer } else { ValueKind::Any };
                        KnownValue { identity, reads: operand.reads, kind, ..KnownValue::UNKNOWN }
                    }
                }
            }
            Expr::Conditional([test, first, second]) => {
                let condition = self.condition(test);
                self.facts.truncate(condition.start);
                match condition.verdict {
                    Verdict::Constant(holds) => self.value(if holds { first } else { second }),
                    _ => self.unknown_value(&expr.operands()[1..]),
                }
            }
            Expr::Call { operands, .. } => {
                let value = self.unknown_value(operands);
                self.forget(effects::SHARED);
                value
            }
            Expr::Procedure(_) | Expr::ProcedureName(_) | Expr::Sum(_) => self.unknown_value(expr.operands()),
        }
    }

    fn unknown_value(&mut self, operands: &[Expr]) -> KnownValue {
        operands.iter().for_each(|operand| self.evaluate(operand));
        KnownValue { identity: self.new_identity(), ..KnownValue::UNKNOWN }
    }

    #[inline]
    fn new_identity(&mut self) -> u64 {
        self.unrepeatable += 1;
        mix(seed::UNREPEATABLE, self.unrepeatable)
    }

    fn truth_value(&mut self, expr: &Expr) -> KnownValue {
        let condition = self.condition(expr);
        self.facts.truncate(condition.start);
        let (identity, reads) = (condition.identity, condition.reads);
        let value = KnownValue { identity, reads, kind: ValueKind::Integer, ..KnownValue::UNKNOWN };
        match (condition.verdict, expr) {
            // A short circuit leaves the operand that decided it, which may be any value.
            (_, Expr::Logical(logical, _)) if (logical.always_short || self.tree.short_circuit) && !is_truth(expr) => {
                KnownValue { kind: ValueKind::Any, ..value }
            }
            (Verdict::Constant(_), _) => value.within(0, 1, RangeSource::ConstantTruth),
            _ => value.within(0, 1, RangeSource::Truth),
        }
    }

    #[inline]
    pub(super) fn signature_of(&self, function: &'static Builtin, arguments: &[Expr]) -> &'static Signature {
        function.signature(|position| match arguments.get(position)? {
            Expr::Constant(Constant::Int(value)) => Some(SelectingArgument::Number(*value)),
            Expr::Unary(Unary::Negate, Expr::Constant(Constant::Int(value))) => {
                Some(SelectingArgument::Number(value.wrapping_neg()))
            }
            Expr::Constant(Constant::String(index)) => {
                str::from_utf8(self.tree.strings[*index as usize]).ok().map(SelectingArgument::Name)
            }
            _ => None,
        })
    }

    fn call_value(&mut self, function: &'static Builtin, arguments: &[Expr]) -> KnownValue {
        let signature = self.signature_of(function, arguments);
        let (mut identity, mut reads) = (mix(seed::FUNCTION, function.opcode.into()), 0);
        let (mut is_reported, mut first_function) = (false, 0);
        let mut constants = [None; 2];
        for (position, argument) in arguments.iter().enumerate() {
            let wanted = signature.parameter_kind(position);
            let value = self.value(argument);
            (identity, reads) = (mix(identity, value.identity), reads | value.reads);
            // A test of a variable may have ruled out the numbers that do not fit.
            let may_fit = super::arguments::fits(wanted, &value)
                || value.is_listed_number() && self.facts.has_tested(value.identity);
            if !may_fit && !is_reported {
                is_reported = true;
                self.report_argument(function, arguments, position, &value);
            }
            if wanted == ValueKind::Object && matches!(argument, Expr::Var(_)) {
                self.check_for_null(function, argument, &value);
            }
            if position < 2 {
                constants[position] = value.constant();
                first_function = value.function;
            }
        }
        match effects::of_call(function, signature) {
            CallEffect::Reads(state) => reads |= state,
            CallEffect::Changes(state) => {
                self.forget(state);
                identity = self.new_identity();
            }
        }
        let kind = signature.result_kind();
        let value = KnownValue { identity, reads, function: function.opcode, kind, ..KnownValue::UNKNOWN };
        match (function.opcode, constants) {
            (effects::RANDOM, [Some(least), Some(most)]) if least < most => {
                return value.within(least, most, RangeSource::Random);
            }
            (effects::RANDOM, [Some(first), Some(second)]) if first > second => {
                self.report_backward_random(first, second)
            }
            (effects::IS_CRITICAL, _) if first_function == effects::DO_CHECK => self.report_critical_check(),
            (effects::SET_LOCAL_VAR, _) => self.local_variables.note_set(arguments),
            (effects::DO_CHECK, [_, Some(stat)]) if !is_reported => self.check_rolled_stat(stat),
            _ => {}
        }
        match signature.result_range() {
            Some(range) => value.within(*range.start(), *range.end(), RangeSource::Function),
            None => value,
        }
    }

    #[cold]
    fn report_critical_check(&mut self) {
        let message = "`do_check` never gives a critical result, so this `is_critical` is always false";
        self.report(Code::ImpossibleResult, message.into());
    }

    fn operation(&mut self, whole: &Expr, operator: Binary, operands: &[Expr; 2]) -> KnownValue {
        let (left, right) = (self.value(&operands[0]), self.value(&operands[1]));
        if let (Some(a), Some(b)) = (left.constant(), right.constant())
            && let Some(result) = operator.work_out(a, b)
        {
            return KnownValue::integer(result);
        }
        let identity = mix(mix(seed::BINARY + operator as u64, left.identity), right.identity);
        let kind = match operator {
            Binary::Add if left.kind == ValueKind::Text || right.kind == ValueKind::Text => ValueKind::Text,
            _ if left.is_integer() && right.is_integer() && operator != Binary::Power => ValueKind::Integer,
            _ => ValueKind::Any,
        };
        let value = KnownValue { identity, reads: left.reads | right.reads, kind, ..KnownValue::UNKNOWN };
        match operator {
            Binary::BitAnd | Binary::BitOr => {
                let ((may_a, must_a), (may_b, must_b)) = (left.bits(), right.bits());
                let (possible_bits, certain_bits) = match operator {
                    Binary::BitAnd => (may_a & may_b, must_a & must_b),
                    _ => (may_a | may_b, must_a | must_b),
                };
                let value = KnownValue { possible_bits, certain_bits, ..value };
                match possible_bits {
                    // A macro is given a mask of 0 to test nothing.
                    _ if left.constant() == Some(0) || right.constant() == Some(0) => value,
                    0.. => value.within(certain_bits, possible_bits, RangeSource::Bits),
                    _ => KnownValue { source: RangeSource::Bits, ..value },
                }
            }
            Binary::Modulo => match right.constant() {
                Some(divisor @ 2..) => {
                    let least = if left.has_telling_range() && left.least >= 0 { 0 } else { 1 - divisor };
                    value.within(least, divisor - 1, RangeSource::Arithmetic)
                }
                _ => value,
            },
            Binary::Add if right.source == RangeSource::Random && is_any_rotation(&left) => {
                value.within(right.least, right.most.saturating_add(left.most), RangeSource::Random)
            }
            Binary::Add | Binary::Subtract => shifted(value, operator, &left, &right).unwrap_or(value),
            Binary::Multiply => {
                self.check_fraction(whole, [&left, &right]);
                value
            }
            _ => value,
        }
    }
}

#[inline]
pub fn is_comparison(operator: Binary) -> bool {
    use Binary::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
    matches!(operator, Equal | NotEqual | Less | Greater | LessEqual | GreaterEqual)
}

/// Whether the expression gives 0 or 1, with a short circuit or without.
pub fn is_truth(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(operator, _) => is_comparison(*operator),
        Expr::Logical(_, operands) => operands.iter().all(is_truth),
        _ => matches!(expr, Expr::Unary(Unary::Not, _)),
    }
}

/// Whether it is the way that something faces, perhaps turned with `% 6`.
fn is_any_rotation(value: &KnownValue) -> bool {
    (value.least, value.most) == (0, 5)
        && (value.kind == ValueKind::Rotation || value.source == RangeSource::Arithmetic)
}

/// Gives `value` the range of `left` with the constant `right` added or taken away.
fn shifted(value: KnownValue, operator: Binary, left: &KnownValue, right: &KnownValue) -> Option<KnownValue> {
    let by = right.constant().filter(|_| left.has_telling_range())?;
    let source = if left.source == RangeSource::Random { left.source } else { RangeSource::Arithmetic };
    Some(value.within(operator.work_out(left.least, by)?, operator.work_out(left.most, by)?, source))
}
