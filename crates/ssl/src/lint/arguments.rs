//! Holds the values that a script passes and compares against the kinds that the engine's functions take and give.

use super::facts::Claim;
use super::values::{KnownValue, RangeSource};
use super::{Linter, effects};
use crate::ast::{Binary, Expr};
use crate::builtins::{Builtin, ValueKind};
use std::ops::RangeInclusive;
use vaultbake_diagnostics::Code;

/// `do_check` rolls only against the stats up to Luck.
const LAST_PRIMARY_STAT: i32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum KindFamily {
    Anything,
    Object,
    Text,
    /// A number that stands for nothing in particular.
    Plain,
    /// A number that stands for one sort of thing.
    Numbered,
}

#[inline]
fn family(kind: ValueKind) -> KindFamily {
    match kind {
        ValueKind::Any | ValueKind::Procedure => KindFamily::Anything,
        ValueKind::Object => KindFamily::Object,
        ValueKind::Text | ValueKind::Sound | ValueKind::Music => KindFamily::Text,
        ValueKind::Integer | ValueKind::Number | ValueKind::Seconds | ValueKind::Ticks => KindFamily::Plain,
        _ => KindFamily::Numbered,
    }
}

/// The numbers that a kind has in every game. -1 stands for none.
#[inline]
fn numbers_of(kind: ValueKind) -> RangeInclusive<i32> {
    match kind {
        ValueKind::Object | ValueKind::Text | ValueKind::Sound | ValueKind::Music => 0..=0,
        ValueKind::Hex => -1..=39_999,
        ValueKind::Elevation => -1..=2,
        ValueKind::Rotation => -1..=5,
        ValueKind::Pid => -1..=0x05FF_FFFF,
        ValueKind::Stat => 0..=37,
        ValueKind::Skill => 0..=17,
        ValueKind::Trait => 0..=15,
        ValueKind::Roll => 0..=3,
        _ => i32::MIN..=i32::MAX,
    }
}

/// Whether `value` may be right for a parameter of the kind `wanted`.
#[inline(always)]
pub fn fits(wanted: ValueKind, value: &KnownValue) -> bool {
    match value.source {
        RangeSource::Constant | RangeSource::Stored | RangeSource::Random => {
            let numbers = numbers_of(wanted);
            numbers.contains(&value.least) && numbers.contains(&value.most)
        }
        _ => value.kind == wanted || value.kind == ValueKind::Any || may_stand_for(wanted, value),
    }
}

fn may_stand_for(wanted: ValueKind, value: &KnownValue) -> bool {
    use KindFamily::{Anything, Numbered, Object, Plain, Text};
    use ValueKind::{Animation, Elevation, Map, Message, MessageList, Pid, Roll, Rotation, Seconds, Ticks};
    match (family(wanted), family(value.kind)) {
        (Anything, _) | (_, Anything) | (Text, Text) => true,
        (_, Text) => matches!(wanted, Message | Map | Pid),
        (Object | Text, _) | (_, Object) => false,
        (Plain, _) => !matches!((wanted, value.kind), (Seconds, Ticks) | (Ticks, Seconds)),
        (_, Numbered) => (wanted, value.kind) == (MessageList, ValueKind::Script),
        _ if wanted == Roll => value.function == 0 && !value.is_truth(),
        // A comparison within the brackets was meant to stand outside them.
        _ => !value.is_truth() || matches!(wanted, Elevation | Rotation | Animation),
    }
}

/// Whether comparing the two can make sense.
#[inline]
pub fn are_comparable(operator: Binary, left: &KnownValue, right: &KnownValue) -> bool {
    use KindFamily::{Anything, Numbered, Object};
    // Scripts mark the lack of an object with 0 or -1, and test for one with `> 0`.
    let is_no_object = |other: &KnownValue| {
        matches!(other.source, RangeSource::Constant | RangeSource::Stored)
            && (matches!(other.least, 0 | -1)
                || other.least == 1 && matches!(operator, Binary::Less | Binary::GreaterEqual))
    };
    match (family(left.kind), family(right.kind)) {
        (Anything, _) | (_, Anything) | (Object, Object) => true,
        (Object, _) => is_no_object(right),
        (_, Object) => is_no_object(left),
        (Numbered, Numbered) => left.kind == right.kind,
        _ => true,
    }
}

pub fn noun(kind: ValueKind) -> &'static str {
    match kind {
        ValueKind::Any => "a value",
        ValueKind::Integer | ValueKind::Number => "a number",
        ValueKind::Text => "a text",
        ValueKind::Procedure => "a procedure",
        ValueKind::Object => "an object",
        ValueKind::Hex => "a hex",
        ValueKind::Elevation => "an elevation",
        ValueKind::Rotation => "a rotation",
        ValueKind::Pid => "a pid",
        ValueKind::Fid => "a fid",
        ValueKind::Script | ValueKind::MessageList => "a script's number",
        ValueKind::Message | ValueKind::GameMessage => "a message's number",
        ValueKind::GameMessageList => "a message file's number",
        ValueKind::Map => "a map's number",
        ValueKind::Area => "an area's number",
        ValueKind::AiPacket => "an AI packet",
        ValueKind::Sound => "a sound's name",
        ValueKind::Music => "the name of a piece of music",
        ValueKind::Head => "a head",
        ValueKind::Background => "a background",
        ValueKind::GlobalVariable => "a global variable's number",
        ValueKind::MapVariable => "a map variable's number",
        ValueKind::LocalVariable => "a local variable's number",
        ValueKind::Stat => "a stat",
        ValueKind::Skill => "a skill",
        ValueKind::Perk => "a perk",
        ValueKind::Trait => "a trait",
        ValueKind::Animation => "an animation",
        ValueKind::Roll => "a roll",
        ValueKind::Seconds => "a time in seconds",
        ValueKind::Ticks => "a time in ticks",
    }
}

impl Linter<'_, '_> {
    /// Says what an expression is, as in "`dude_obj` is an object".
    fn what_it_is(&self, expr: &Expr, value: &KnownValue) -> String {
        let shown = self.describe(expr);
        match value.source {
            RangeSource::Constant => format!("{} is a number", value.least),
            RangeSource::Stored => format!("`{shown}` is the number {}", value.least),
            RangeSource::Random => format!("`{shown}` is a number from {} to {}", value.least, value.most),
            _ if value.is_truth() => format!("`{shown}` is true or false"),
            _ => format!("`{shown}` is {}", noun(value.kind)),
        }
    }

    #[cold]
    pub(super) fn report_argument(
        &mut self,
        function: &'static Builtin,
        arguments: &[Expr],
        position: usize,
        value: &KnownValue,
    ) {
        let signature = self.signature_of(function, arguments);
        let wanted = signature.parameter_kind(position);
        let mut message = format!("argument {} of `{}` must be {}", position + 1, function.name, noun(wanted));
        let code = if value.is_listed_number() && family(wanted) == KindFamily::Numbered {
            message += &format!(", from 0 to {}", numbers_of(wanted).end());
            Code::ArgumentRange
        } else {
            Code::WrongKind
        };
        message += &match value.constant() {
            Some(number) => format!(", but is the number {number}"),
            None => format!(", but {}", self.what_it_is(&arguments[position], value)),
        };
        let gives_wanted = |other: &Expr| matches!(other, Expr::Builtin(giver, _) if giver.result_kind() == wanted);
        let is_swapped = |&other: &usize| {
            let other_wanted = signature.parameter_kind(other);
            other_wanted != wanted && gives_wanted(&arguments[other]) && fits(other_wanted, value)
        };
        if let Some(other) = (0..arguments.len()).find(is_swapped) {
            message += &format!("; is it swapped with argument {}?", other + 1);
        }
        self.report(code, message);
    }

    /// Checks a variable that is passed as an object, where a test has shown that it holds none.
    #[inline]
    pub(super) fn check_for_null(&mut self, function: &Builtin, argument: &Expr, value: &KnownValue) {
        if let Some((false, by)) = self.facts.decide(Claim::not_zero(value.identity)) {
            let message =
                format!("`{}` is always 0 here, so `{}` is given no object", self.describe(argument), function.name);
            self.report_with_cause(Code::WrongKind, message, by);
        }
    }

    #[cold]
    pub(super) fn report_backward_random(&mut self, first: i32, second: i32) {
        let message = format!("`random({first}, {second})` always gives {first}; the lower number must come first");
        self.report(Code::ArgumentRange, message);
    }

    #[inline]
    pub(super) fn check_rolled_stat(&mut self, stat: i32) {
        if stat > LAST_PRIMARY_STAT {
            let message = format!("`do_check` takes only the stats from 0 to {LAST_PRIMARY_STAT}, and fails on {stat}");
            self.report(Code::ArgumentRange, message);
        }
    }

    #[cold]
    pub(super) fn report_comparison(&mut self, operands: &[Expr; 2], values: [&KnownValue; 2]) {
        let [left, right] = [0, 1].map(|side| self.what_it_is(&operands[side], values[side]));
        self.report(Code::WrongKind, format!("this compares different things: {left}, and {right}"));
    }

    #[cold]
    pub(super) fn report_roll_as_truth(&mut self, expr: &Expr, value: &KnownValue) {
        let (code, when) = match value.function {
            effects::DO_CHECK => (Code::ImpossibleResult, "is always true"),
            _ => (Code::WrongKind, "is true even for a failure"),
        };
        self.report(code, format!("`{}` is a roll, which {when}; test it with `is_success`", self.describe(expr)));
    }
}
