//! What a call of an engine function names, going by the kinds of its parameters.

use super::ScriptRecorder;
use super::reach::Spot;
use super::values::{integer, integers, unsealed};
use crate::ast::{Binary, Constant, Expr, call_identity};
use crate::builtins::{Builtin, SelectingArgument, Signature, ValueKind};
use vaultbake_facts::{FactDetail, FactRole, Thing, ThingFamily};
use vaultbake_keys::normalize;

/// The one rule of `metarule3` that the base runtime has.
const METARULE3_REMOVE_TIMERS: i32 = 100;
/// A wider range of numbers, as from `random`, counts as computed.
const MOST_LISTED: usize = 32;
/// A fid has its type in these bits, and these are the types of talking heads and their backgrounds.
const HEADS: i32 = 8 << 24;
const BACKGROUNDS: i32 = 9 << 24;
const FID_LINES: std::ops::Range<i32> = 0..0x1000;

/// `message_str_game` numbers these from 0, and those of prototypes from 0x1000.
#[rustfmt::skip]
const GAME_FILES: [&[&str]; 2] = [
    &[
        "combat", "combatai", "scrname", "misc", "custom", "inventry", "item", "lsgame", "map", "options", "perk",
        "pipboy", "quests", "proto", "script", "skill", "skilldex", "stat", "trait", "worldmap", "editor",
    ],
    &["pro_item", "pro_crit", "pro_scen", "pro_wall", "pro_tile", "pro_misc"],
];

fn game_file(number: i32) -> Option<String> {
    let number = usize::try_from(number).ok()?;
    Some(format!("game/{}", GAME_FILES.get(number >> 12)?.get(number & 0xFFF)?))
}

/// Gives the thing that a number names, unless it means "none".
type NumberMeaning = fn(i32) -> Option<Thing<'static>>;

/// Gives the family of a kind that is a number, and what each number names.
fn numbered(kind: ValueKind) -> Option<(ThingFamily, NumberMeaning)> {
    Some(match kind {
        ValueKind::GlobalVariable => (ThingFamily::Globals, |number| Some(Thing::Global(number))),
        ValueKind::MapVariable => (ThingFamily::MapVariables, |number| Some(Thing::MapVariable(number))),
        ValueKind::LocalVariable => (ThingFamily::LocalVariables, |number| Some(Thing::LocalVariable(number))),
        ValueKind::Pid => (ThingFamily::Pids, |pid| (pid > 0).then_some(Thing::Pid(pid))),
        ValueKind::Fid => (ThingFamily::Fids, |fid| (fid > 0).then_some(Thing::Fid(fid))),
        ValueKind::Head => (ThingFamily::Fids, |line| FID_LINES.contains(&line).then_some(Thing::Fid(HEADS | line))),
        ValueKind::Background => {
            (ThingFamily::Fids, |line| FID_LINES.contains(&line).then_some(Thing::Fid(BACKGROUNDS | line)))
        }
        // The top bit tells `set_script` not to run `map_enter_p_proc`.
        ValueKind::Script => (ThingFamily::Scripts, |n| (n != -1 && n != 0).then_some(Thing::Script(n & i32::MAX))),
        ValueKind::Map => (ThingFamily::Maps, |number| (number >= 0).then_some(Thing::Map(number))),
        ValueKind::Area => (ThingFamily::Areas, |number| (number >= 0).then_some(Thing::Area(number))),
        ValueKind::AiPacket => (ThingFamily::AiPackets, |number| Some(Thing::AiPacket(number))),
        _ => return None,
    })
}

/// The thing that a number of some kind stands for, if it stands for any.
pub fn thing_of(kind: ValueKind, number: i32) -> Option<Thing<'static>> {
    numbered(kind)?.1(number)
}

/// Splits `x + 1` or `1 + x` into the other operand and the constant.
fn with_constant<'a, 't>([left, right]: &'a [Expr<'t>; 2]) -> Option<(&'a Expr<'t>, i32)> {
    let is_subject = |expr: &Expr| matches!(expr, Expr::Builtin(..) | Expr::Var(_));
    let split = |subject: &'a Expr<'t>, other| is_subject(subject).then(|| Some((subject, integer(other)?)))?;
    split(unsealed(left), right).or_else(|| split(unsealed(right), left))
}

impl<'a, 't> ScriptRecorder<'a, 't> {
    fn text(&self, expr: &Expr) -> Option<&'a str> {
        let Expr::Constant(Constant::String(index)) = expr else { return None };
        str::from_utf8(self.program.strings[*index as usize]).ok()
    }

    fn signature(&self, builtin: &'static Builtin, arguments: &[Expr]) -> &'static Signature {
        builtin.signature(|position| {
            let argument = arguments.get(position)?;
            self.text(argument)
                .map(SelectingArgument::Name)
                .or_else(|| integer(argument).map(SelectingArgument::Number))
        })
    }

    fn at_call(&self, arguments: &[Expr], spot: Spot) -> Spot {
        Spot { pos: self.call_places.get(&call_identity(arguments)).copied().unwrap_or(spot.pos), ..spot }
    }

    pub(super) fn comparison(&mut self, operator: Binary, pair: &'a [Expr<'t>; 2], spot: Spot) {
        use Binary::*;
        let test = match operator {
            Equal | NotEqual | Less | Greater | LessEqual | GreaterEqual => FactDetail::ComparedWith,
            BitAnd => FactDetail::TestsBits,
            _ => return,
        };
        let Some((subject, constant)) = with_constant(pair) else { return };
        self.tested = Some((subject, test(constant)));
        // `obj_pid(item) == 41` names a prototype as surely as creating one does.
        if let (Equal | NotEqual, Expr::Builtin(builtin, arguments)) = (operator, subject)
            && let Some((_, name)) = numbered(self.signature(builtin, arguments).result_kind())
            && let Some(thing) = name(constant)
        {
            self.add(FactRole::Use, thing, FactDetail::Asks, self.at_call(arguments, spot));
        }
    }

    pub(super) fn call(&mut self, call: &Expr, builtin: &'static Builtin, arguments: &'a [Expr<'t>], spot: Spot) {
        if spot.is_live {
            self.note_function(builtin, arguments);
        }
        if self.rewritten.is_some_and(|read| std::ptr::addr_eq(read, call)) {
            return;
        }
        let signature = self.signature(builtin, arguments);
        for (position, argument) in arguments.iter().enumerate() {
            match (signature.parameter_kind(position), &arguments[position + 1..]) {
                (ValueKind::GlobalVariable | ValueKind::MapVariable | ValueKind::LocalVariable, rest) => {
                    let (role, detail) = match rest {
                        [value, ..] => (FactRole::Write, self.change(builtin, argument, value)),
                        [] => (FactRole::Read, self.test_of(call)),
                    };
                    self.number(
                        signature.parameter_kind(position),
                        argument,
                        role,
                        detail,
                        self.at_call(arguments, spot),
                    );
                }
                (ValueKind::MessageList, [message, ..]) => {
                    self.dialogue(argument, message, self.at_call(arguments, spot))
                }
                (ValueKind::GameMessageList, [message, ..]) => {
                    self.game_message(argument, message, self.at_call(arguments, spot))
                }
                (ValueKind::Sound, _) => self.sound("sound/sfx", argument, self.at_call(arguments, spot)),
                (ValueKind::Music, _) => self.sound("sound/music", argument, self.at_call(arguments, spot)),
                (ValueKind::Map, _) if let Some(name) = self.text(argument) => {
                    let key = normalize("maps", name);
                    self.add(FactRole::Use, Thing::File(&key), FactDetail::None, self.at_call(arguments, spot));
                }
                (kind, _) if numbered(kind).is_some() => {
                    let detail = match kind {
                        ValueKind::Script => FactDetail::Starts,
                        _ if builtin.name == "art_exists" => FactDetail::Asks,
                        _ => FactDetail::None,
                    };
                    self.number(kind, argument, FactRole::Use, detail, self.at_call(arguments, spot));
                }
                _ => {}
            }
        }
    }

    fn note_function(&mut self, builtin: &'static Builtin, arguments: &[Expr]) {
        match arguments.first() {
            Some(rule) if builtin.name == "metarule3" && integer(rule) == Some(METARULE3_REMOVE_TIMERS) => return,
            Some(rule) if builtin.name.starts_with("sfall_func") => self.functions.extend(self.text(rule)),
            _ => {}
        }
        self.functions.insert(builtin.name);
    }

    /// Says what a write does, if that is to store a constant or to change the variable by one.
    fn change(&mut self, setter: &Builtin, variable: &Expr, value: &'a Expr<'t>) -> FactDetail<'static> {
        if let Some(constant) = integer(value) {
            return FactDetail::Stores(constant);
        }
        let Expr::Binary(operator, pair) = value else { return FactDetail::None };
        let Some((read @ Expr::Builtin(getter, [number]), constant)) = with_constant(pair) else {
            return FactDetail::None;
        };
        let is_same = setter.name.strip_prefix("set_") == Some(getter.name)
            && integer(number).is_some_and(|number| integer(variable) == Some(number));
        let detail = match operator {
            _ if !is_same => return FactDetail::None,
            Binary::Add => FactDetail::Adds(constant),
            Binary::Subtract if integer(&pair[1]).is_some() => FactDetail::Adds(constant.wrapping_neg()),
            Binary::BitOr => FactDetail::SetsBits(constant),
            Binary::BitAnd => FactDetail::ClearsBits(!constant),
            _ => return FactDetail::None,
        };
        self.rewritten = Some(read);
        detail
    }

    fn number(&mut self, kind: ValueKind, argument: &Expr, role: FactRole, detail: FactDetail, spot: Spot) {
        let Some((family, name)) = numbered(kind) else { return };
        let is_known = integers(argument, &mut |range| {
            let is_narrow = range.clone().nth(MOST_LISTED).is_none();
            range.filter_map(name).take_while(|_| is_narrow).for_each(|thing| self.add(role, thing, detail, spot));
            is_narrow
        });
        if !is_known {
            self.add(role, Thing::Computed(family), FactDetail::None, spot);
        }
    }

    /// Whether an argument that may be a message's number or its text is plainly the text.
    fn is_text(expr: &Expr) -> bool {
        match expr {
            Expr::Constant(constant) => matches!(constant, Constant::String(_)),
            Expr::Builtin(builtin, _) => builtin.result_kind() == ValueKind::Text,
            Expr::Binary(Binary::Add, pair) => Self::is_text(&pair[1]) || Self::is_text(&pair[0]),
            Expr::Conditional(parts) => parts[1..].iter().all(Self::is_text),
            _ => false,
        }
    }

    fn dialogue(&mut self, list: &Expr, message: &Expr, spot: Spot) {
        let mut add = |thing| self.add(FactRole::Use, thing, FactDetail::None, spot);
        match integer(list) {
            _ if Self::is_text(message) => {}
            None => add(Thing::Computed(ThingFamily::Dialogue)),
            Some(..=0) => {}
            Some(script) => {
                let is_known = integers(message, &mut |range| {
                    add(Thing::Dialogue { script, first: *range.start(), last: *range.end() });
                    true
                });
                if !is_known {
                    add(Thing::ComputedDialogue(script));
                }
            }
        }
    }

    fn game_message(&mut self, list: &Expr, message: &Expr, spot: Spot) {
        let mut add = |thing: Thing| self.add(FactRole::Use, thing, FactDetail::None, spot);
        let is_known = integer(list).and_then(game_file).is_some_and(|file| {
            integers(message, &mut |range| {
                add(Thing::Message { file: &file, first: *range.start(), last: *range.end() });
                true
            })
        });
        if !is_known {
            add(Thing::Computed(ThingFamily::GameMessages));
        }
    }

    fn sound(&mut self, folder: &str, name: &Expr, spot: Spot) {
        let key = self.text(name).map(|name| normalize(folder, &format!("{name}.acm")));
        let thing = key.as_deref().map_or(Thing::Computed(ThingFamily::Sounds), Thing::File);
        self.add(FactRole::Use, thing, FactDetail::None, spot);
    }
}
