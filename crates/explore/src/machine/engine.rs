//! The engine's functions. The machine works out a few, and takes the answer of any other for an input.

use super::values::TextPiece;
use super::{Datum, Incident, Machine, Played, Reward, Value};
use crate::formula::{FormulaNode, Term};
use crate::inputs::{Argument, InputId, Inputs, MOST_ARGUMENTS, PERK_SMOOTH_TALKER, PLAYER, Subject};
use crate::program::{EngineCall, Role};
use crate::random::Dice;
use vaultbake_ssl::ast::Binary;
use vaultbake_ssl::builtins::{self, Builtin, ValueKind};

/// `script_action` is the position here. The names are those of the handlers, less `_p_proc`.
#[rustfmt::skip]
const EVENTS: [&str; 28] = [
    "", "start", "spatial", "description", "pickup", "drop", "use", "use_obj_on", "use_skill_on", "", "", "talk",
    "critter", "combat", "damage", "map_enter", "map_exit", "create", "destroy", "", "", "look_at", "timed_event",
    "map_update", "push", "is_dropping", "combat_is_starting", "combat_is_over",
];
/// A numbered variable gives this for a string.
const PLACE_OF_A_STRING: i32 = 6;
const PERK_GAIN_INTELLIGENCE: i32 = 88;

/// The runtime has these functions, and the machine does not work them out.
#[rustfmt::skip]
pub fn is_answered_by_runtime(name: &str) -> bool {
    matches!(
        name,
        "metarule_exist" | "opcode_exists" | "atoi" | "charcode" | "string_compare" | "string_find" | "scan_array"
            | "add_extra_msg_file"
    )
}

/// Whether a call does something that lasts, or that other scripts can notice.
#[rustfmt::skip]
pub fn changes_the_game(function: &Builtin) -> bool {
    let is_only_shown = matches!(
        function.name,
        "display_msg" | "debug_msg" | "float_msg" | "play_sfx" | "gfade_in" | "gfade_out" | "script_overrides"
            | "start_gdialog" | "end_dialogue" | "dialogue_reaction" | "gsay_start" | "gsay_end" | "anim"
            | "gdialog_set_barter_mod" | "game_ui_disable" | "game_ui_enable" | "reg_anim_func" | "reg_anim_animate"
    );
    let only_answers = matches!(
        function.name,
        "create_object_sid" | "roll_vs_skill" | "do_check" | "using_skill" | "metarule" | "metarule3" | "arrayexpr"
    ) || function.name.ends_with("_array") || function.name.starts_with("sfall_func") || !function.is_statement;
    !(function.query || is_only_shown || only_answers) || function.name.ends_with("_mult_objs") || function.name == "rm_mult_objs_from_inven"
}

/// Whether a call may change what `giq_option` tests. `third` is its third argument, if that is a constant.
pub fn changes_the_player(name: &str, third: Option<i32>) -> bool {
    match name {
        "critter_add_trait" | "critter_rm_trait" => {
            third.is_none_or(|which| [PERK_SMOOTH_TALKER, PERK_GAIN_INTELLIGENCE].contains(&which))
        }
        _ => name.starts_with("set_") && name.ends_with("_stat") || name == "use_obj_on_obj",
    }
}

impl Machine<'_, '_> {
    pub(super) fn engine_call(&mut self, call: &EngineCall) -> Played<Value> {
        let (mut few, many);
        let arguments: &[Value] = if call.arguments.len() <= MOST_ARGUMENTS {
            few = [Value::int(0); MOST_ARGUMENTS];
            for (slot, argument) in few.iter_mut().zip(&call.arguments) {
                *slot = self.evaluate(argument)?;
            }
            &few[..call.arguments.len()]
        } else {
            many = self.all(&call.arguments)?;
            &many
        };
        match call.role {
            Role::Get(cell) => {
                let number = self.pinned_integer(arguments[0]);
                return Ok(if number < 0 { Value::int(0) } else { self.read(cell(number)) });
            }
            Role::Set(cell) => {
                let number = self.pinned_integer(arguments[0]);
                let stored = match arguments[1].datum {
                    Datum::Int(_) => arguments[1],
                    Datum::Float(value) => Value::int(value.to_bits() as i32),
                    Datum::Text(_) => Value::int(PLACE_OF_A_STRING),
                };
                self.write(cell(number), stored);
            }
            Role::Reply(line) => self.reply(call, line, arguments)?,
            Role::Message(line) => self.message(call, line, arguments)?,
            Role::Option(line, None) => self.option(call, line, arguments)?,
            Role::Option(line, Some(branch)) => {
                let test = self.passes_limit(arguments[0])?;
                self.decide(
                    branch,
                    test,
                    |this, holds| if holds { this.option(call, line, &arguments[1..]) } else { Ok(()) },
                )?;
            }
            Role::Other => return self.other_call(call, arguments),
        }
        Ok(Value::int(0))
    }

    fn other_call(&mut self, call: &EngineCall, arguments: &[Value]) -> Played<Value> {
        let (function, nothing) = (call.function, Value::int(0));
        match (function.name, arguments) {
            ("dude_obj" | "self_obj", _) => return Ok(self.ask(function.name, &[])),
            ("message_str", &[list, number]) => return self.message_text(call, list, number),
            ("gsay_start", _) => self.start_talk(),
            ("gsay_end", _) => self.end_talk()?,
            ("dialogue_system_enter", _) => self.talk.is_requested = true,
            ("random", &[low, high]) => return Ok(self.random(low, high)),
            ("game_ticks", &[seconds]) if seconds.integer().is_some_and(|seconds| seconds >= 0) => {
                return self.binary(Binary::Multiply, seconds, Value::int(10));
            }
            ("is_success", &[roll]) => return self.judge_roll(function.name, roll, [2, 3]),
            ("is_critical", &[roll]) => return self.judge_roll(function.name, roll, [0, 3]),
            ("script_action", _) if let Some(action) = self.action() => return Ok(Value::int(action)),
            ("set_sfall_global", &[name, value]) => {
                let name = self.argument(name).0;
                self.sfall_globals.insert(name, value);
            }
            ("get_sfall_global_int", &[name])
                if let name = self.argument(name).0
                    && let Some(value) = self.sfall_globals.get(&name) =>
            {
                return Ok(*value);
            }
            (name, [metarule, rest @ ..]) if name.starts_with("sfall_func") => {
                let name = self.pinned_text(*metarule);
                let known = builtins::metarules().iter().find(|known| **known == name);
                return known.map_or(Ok(nothing), |name| self.answer(name, rest));
            }
            (name, _) => {
                if changes_the_game(function) {
                    let incident = self.reward(name, arguments).map_or(Incident::Change, Incident::Reward);
                    self.note(call.place, incident, None);
                }
                if function.result_kind() == ValueKind::Text && name != "sprintf" {
                    return Ok(self.text(TextPiece::Unknown));
                } else if function.gives_value {
                    return self.answer(name, arguments);
                }
                self.array_function(name, arguments);
            }
        }
        Ok(nothing)
    }

    fn answer(&mut self, name: &'static str, arguments: &[Value]) -> Played<Value> {
        Ok(match (name, arguments) {
            ("abs", &[value]) if value.float().is_some_and(|value| value < 0.0) => {
                self.pin(value);
                self.binary(Binary::Subtract, Value::int(0), value)?
            }
            ("abs", &[value]) => value,
            ("ceil" | "floor2" | "round", &[value]) => match (value.datum, name) {
                (Datum::Float(value), "ceil") => Value::int(value.ceil() as i32),
                (Datum::Float(value), "floor2") => Value::int(value.floor() as i32),
                (Datum::Float(value), _) => Value::int(value.round() as i32),
                _ => value,
            },
            ("typeof", [Value { datum, .. }]) => Value::int(
                1 + i32::from(matches!(datum, Datum::Float(_))) + 2 * i32::from(matches!(datum, Datum::Text(_))),
            ),
            ("strlen", &[text]) => Value::int(self.pinned_text(text).chars().count() as i32),
            ("sprintf" | "string_format" | "substr" | "string_to_case", &[text, ..]) => {
                let first =
                    if let Datum::Text(text) = text.datum { self.trace.pieces(text).first().copied() } else { None };
                match first {
                    Some(TextPiece::Message(list, number)) => self.text(TextPiece::Reworked(list, number)),
                    _ => self.text(TextPiece::Unknown),
                }
            }
            ("message_str_game" | "get_ini_string" | "tokenize", _) => self.text(TextPiece::Unknown),
            _ if name.contains("array")
                && let Some(result) = self.array_function(name, arguments) =>
            {
                result
            }
            _ => self.ask(name, arguments),
        })
    }

    /// Gives nothing in `start`, which stands in for any handler that the script lacks.
    fn action(&self) -> Option<i32> {
        let name = self.program.procedures[self.handler as usize].name.to_ascii_lowercase();
        let event = name.strip_suffix("_p_proc").unwrap_or("");
        (name != "start").then(|| EVENTS.iter().position(|known| *known == event).unwrap_or(0) as i32)
    }

    fn random(&mut self, low: Value, high: Value) -> Value {
        let (low, high, seed) = (self.pinned_integer(low), self.pinned_integer(high), self.input(Inputs::SEED));
        let drawn = self.dice.get_or_insert_with(|| Dice::new(seed.integer().unwrap_or(1))).roll();
        // The engine answers a backwards range with its first number.
        let count = if low <= high { low.abs_diff(high).saturating_add(1) } else { 1 };
        let node = FormulaNode::Draw { seed: seed.term, index: self.draws, low, count };
        self.draws += 1;
        self.derived(low.wrapping_add((drawn % count) as i32), node)
    }

    fn judge_roll(&mut self, name: &'static str, roll: Value, passing: [i32; 2]) -> Played<Value> {
        let first = self.binary(Binary::Equal, roll, Value::int(passing[0]))?;
        let second = self.binary(Binary::Equal, roll, Value::int(passing[1]))?;
        let verdict = self.logical(true, false, first, second);
        let fact = (name, roll.integer().unwrap_or(0), 1);
        if verdict.is_true() && !self.trace.worked_out.contains(&fact) {
            self.trace.worked_out.push(fact);
        }
        Ok(verdict)
    }

    /// The input that gave a value, if the value is an object.
    fn object_input(&self, value: Value) -> Option<InputId> {
        let input = match self.trace.formulas.node(value.term) {
            FormulaNode::Input(input) => input,
            FormulaNode::Binary(Binary::Multiply, _, answer) => {
                return self.object_input(Value { term: answer, ..value });
            }
            _ => return None,
        };
        self.inputs[input].identity.map(|_| input)
    }

    /// Also gives the input that says whether the object is there at all, if the argument is such an object.
    fn argument(&mut self, value: Value) -> (Argument, Option<InputId>) {
        match (value.datum, self.object_input(value)) {
            (Datum::Int(number), Some(input)) => {
                let is_optional = self.inputs[input].typical == 0;
                let identity = self.inputs[input].identity.filter(|_| number == 0).unwrap_or(number);
                (Argument::Object(identity), is_optional.then_some(input))
            }
            (Datum::Int(_), None) => (Argument::Int(self.pinned_integer(value)), None),
            (Datum::Text(text), _)
                if let TextPiece::Literal(index) = self.trace.texts[text as usize]
                    && !self.program.strings[index as usize].contains('"') =>
            {
                (Argument::Text(index), None)
            }
            _ => (Argument::Any, None),
        }
    }

    pub(super) fn ask(&mut self, name: &'static str, values: &[Value]) -> Value {
        let (mut arguments, mut owner) = ([Argument::Absent; MOST_ARGUMENTS], None);
        for (slot, &value) in arguments.iter_mut().zip(values) {
            let (argument, optional) = self.argument(value);
            *slot = argument;
            owner = owner.or(optional.map(|input| (input, value)));
        }
        let id = self.inputs.id_of(Subject::Answer(name, arguments), owner.map(|(input, _)| input));
        let answer = self.input(id);
        let Some((_, object)) = owner else { return answer };
        // Nothing is known of an object that is not there.
        let zero = self.term_of(Value::int(0));
        let is_there = self.trace.formulas.add(FormulaNode::Binary(Binary::NotEqual, object.term, zero));
        let value = answer.integer().filter(|_| object.is_true()).unwrap_or(0);
        self.derived(value, FormulaNode::Binary(Binary::Multiply, is_there, answer.term))
    }

    fn reward(&mut self, name: &str, arguments: &[Value]) -> Option<Reward> {
        let is_player = |who: &Value| who.integer() == Some(PLAYER) && who.term != Term::FIXED;
        match (name, arguments) {
            ("give_exp_points", [points]) => points.integer().filter(|&points| points > 0).map(Reward::Experience),
            ("item_caps_adjust", [who, sum]) if is_player(who) => {
                sum.integer().filter(|&sum| sum > 0).map(Reward::Money)
            }
            ("add_obj_to_inven" | "add_mult_objs_to_inven", [who, item, ..]) if is_player(who) => {
                match self.inputs[self.object_input(*item)?].subject {
                    Subject::Answer("create_object_sid", [Argument::Int(pid), ..]) => Some(Reward::Item(pid)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
