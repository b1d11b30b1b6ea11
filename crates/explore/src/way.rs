//! A way, in the terms of `vaultbake run`.

use crate::inputs::{Argument, InputId, Inputs, PERK_SMOOTH_TALKER, PLAYER, SPEAKER, STAT_INTELLIGENCE, Subject};
use crate::machine::{Attempt, Move, Trace};
use crate::program::{BranchKind, Cell, Program};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WayValue {
    Any,
    Int(i32),
    Text(String),
    Player,
    Speaker,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WayVariable {
    pub cell: Cell,
    /// One of the script's own, imported or exported variables has a name.
    pub name: Option<String>,
    pub is_shared: bool,
    pub value: i32,
    /// No script stores this value.
    pub is_invented: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WayAnswer {
    pub function: String,
    pub arguments: Vec<WayValue>,
    pub value: WayValue,
    /// An average player at the start of the game gets this answer.
    pub is_typical: bool,
    /// `run` would answer otherwise if it were not told.
    pub must_be_told: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Way {
    pub calls: Vec<String>,
    /// The options count from 1.
    pub choices: Vec<u32>,
    pub seed: i32,
    pub variables: Vec<WayVariable>,
    /// These are all the answers on which the way depends.
    pub answers: Vec<WayAnswer>,
    /// The way tells the player from the speaker, which are both 0 to `run` unless it is told.
    pub names_objects: bool,
}

impl Way {
    /// `run` is not told the `needless` answers.
    pub(crate) fn new(
        program: &Program,
        inputs: &Inputs,
        attempt: &Attempt,
        trace: &Trace,
        needless: &[InputId],
    ) -> Way {
        let value_of = |id| inputs.value(id, &attempt.settings);
        let mut decisive = trace.decisive_inputs();
        decisive.sort_by_key(|id| trace.asked.iter().position(|asked| asked == id));
        let variables = decisive.iter().filter_map(|&id| {
            let (Subject::Cell(cell), value) = (inputs[id].subject, value_of(id)) else { return None };
            let own = if let Cell::Variable(index) = cell { Some(&program.variables[index as usize]) } else { None };
            let (name, is_shared) = (own.and_then(|own| own.name.clone()), own.is_some_and(|own| own.is_shared));
            let is_invented = inputs[id].is_invented(value);
            (inputs[id].untold != Some(value)).then_some(WayVariable { cell, name, is_shared, value, is_invented })
        });
        let variables = variables.collect();
        let mut answers = Vec::from_iter(decisive.iter().filter_map(|&id| {
            let answer = answer(id, program, inputs, attempt)?;
            Some(WayAnswer { must_be_told: answer.must_be_told && !needless.contains(&id), ..answer })
        }));
        leave_out_average_intelligence(&mut answers, program, inputs, trace);
        // A world that really rolled would use up random numbers, so even a roll that decides nothing is listed.
        let is_idle_roll = |id: &&InputId| !decisive.contains(id) && inputs[**id].is_roll();
        let idle_rolls = trace.asked.iter().filter(is_idle_roll).filter_map(|&id| answer(id, program, inputs, attempt));
        answers.extend(idle_rolls.map(|roll| WayAnswer { must_be_told: false, ..roll }));
        answers.extend(trace.worked_out.iter().map(|&(function, argument, value)| WayAnswer {
            function: function.into(),
            arguments: vec![WayValue::Int(argument)],
            value: WayValue::Int(value),
            is_typical: true,
            must_be_told: true,
        }));
        let is_object = |value: &WayValue| matches!(value, WayValue::Player | WayValue::Speaker);
        let names_objects = answers
            .iter()
            .any(|one| is_object(&one.value) || one.must_be_told && answers.iter().any(|other| one.would_cover(other)));
        let call =
            |made: &Move| if let Move::Call(at) = made { Some(&program.procedures[*at as usize].name) } else { None };
        Way {
            calls: trace.moves.iter().filter_map(call).cloned().collect(),
            choices: trace.turns.iter().filter_map(|turn| Some(turn.chosen? as u32 + 1)).collect(),
            seed: if decisive.contains(&Inputs::SEED) { value_of(Inputs::SEED) } else { 1 },
            variables,
            answers,
            names_objects,
        }
    }

    pub fn has_invented_values(&self) -> bool {
        self.variables.iter().any(|variable| variable.is_invented)
    }

    /// The values of `--set`. Bytecode does not have the names that a script is shown with, so there they go `by_number`.
    pub fn assignments(&self, by_number: bool) -> impl Iterator<Item = String> {
        self.variables.iter().map(move |WayVariable { cell, name, is_shared, value, .. }| match (cell, name) {
            (Cell::Global(number), _) => format!("global.{number}={value}"),
            (Cell::Map(number), _) => format!("map.{number}={value}"),
            (Cell::Local(number), _) => format!("local.{number}={value}"),
            (Cell::Variable(number), _) if by_number && !is_shared => format!("variable.{number}={value}"),
            (_, name) => format!("{}={value}", name.as_deref().unwrap_or_default()),
        })
    }

    /// The values of `--stub`.
    pub fn stubs(&self) -> impl Iterator<Item = String> {
        let spell = |value: &WayValue| match value {
            WayValue::Int(number) => number.to_string(),
            WayValue::Text(text) => format!("\"{text}\""),
            WayValue::Player if self.names_objects => PLAYER.to_string(),
            WayValue::Speaker if self.names_objects => SPEAKER.to_string(),
            _ => "_".into(),
        };
        let objects = [format!("dude_obj={PLAYER}"), format!("self_obj={SPEAKER}")];
        let is_told = |one: &&WayAnswer| one.must_be_told && !matches!(&*one.function, "dude_obj" | "self_obj");
        let answers =
            self.answers.iter().filter(is_told).map(move |WayAnswer { function, arguments, value, .. }| {
                let arguments = Vec::from_iter(arguments.iter().map(spell));
                match arguments.iter().all(|argument| argument == "_") {
                    true => format!("{function}={}", spell(value)),
                    false => format!("{function}({})={}", arguments.join(","), spell(value)),
                }
            });
        let mut seen = rustc_hash::FxHashSet::default();
        objects.into_iter().filter(|_| self.names_objects).chain(answers).filter(move |stub| seen.insert(stub.clone()))
    }

    /// The arguments with which `vaultbake run SOURCE` goes this way.
    pub fn arguments(&self, by_number: bool) -> Vec<String> {
        let choices = Vec::from_iter(self.choices.iter().map(u32::to_string)).join(",");
        let flags = (self.calls.iter().map(|name| ("--call", name.clone())))
            .chain(self.assignments(by_number).map(|assignment| ("--set", assignment)))
            .chain(self.stubs().map(|stub| ("--stub", stub)))
            .chain((self.seed != 1).then(|| ("--seed", self.seed.to_string())))
            .chain((!choices.is_empty()).then_some(("--choose", choices)));
        flags.flat_map(|(flag, value)| [flag.to_owned(), value]).collect()
    }
}

impl WayAnswer {
    /// Whether this answer, with `_` for the player and the speaker, would be given in place of another.
    fn would_cover(&self, other: &WayAnswer) -> bool {
        let covers =
            |(own, other): (&WayValue, &WayValue)| own == other || !matches!(own, WayValue::Int(_) | WayValue::Text(_));
        self.function == other.function
            && self.value != other.value
            && self.arguments.iter().zip(&other.arguments).all(covers)
    }
}

fn object(number: i32) -> WayValue {
    match number {
        PLAYER => WayValue::Player,
        SPEAKER => WayValue::Speaker,
        other => WayValue::Int(other),
    }
}

fn answer(id: InputId, program: &Program, inputs: &Inputs, attempt: &Attempt) -> Option<WayAnswer> {
    let input = &inputs[id];
    let Subject::Answer(function, arguments) = input.subject else { return None };
    let absent = input.owner.filter(|&owner| inputs.value(owner, &attempt.settings) == 0);
    let value = if absent.is_some() { 0 } else { inputs.value(id, &attempt.settings) };
    let arguments = arguments.into_iter().map_while(|argument| match argument {
        Argument::Absent => None,
        Argument::Any => Some(WayValue::Any),
        Argument::Int(number) => Some(WayValue::Int(number)),
        Argument::Text(index) => Some(WayValue::Text(program.strings[index as usize].clone())),
        Argument::Object(number) if absent.is_some_and(|owner| inputs[owner].identity == Some(number)) => {
            Some(WayValue::Int(0))
        }
        Argument::Object(number) => Some(object(number)),
    });
    Some(WayAnswer {
        function: function.into(),
        arguments: arguments.collect(),
        value: if input.identity.is_some() { object(value) } else { WayValue::Int(value) },
        is_typical: value == input.typical || absent.is_some(),
        must_be_told: input.untold != Some(value),
    })
}

/// `giq_option` takes the player for average by itself, so a way need not say so unless the script asks too.
fn leave_out_average_intelligence(answers: &mut [WayAnswer], program: &Program, inputs: &Inputs, trace: &Trace) {
    let is_intelligence = |one: &WayAnswer| {
        one.function == "get_critter_stat" && one.arguments == [WayValue::Player, WayValue::Int(STAT_INTELLIGENCE)]
    };
    let has_perk = |one: &WayAnswer| {
        one.function == "has_trait"
            && one.arguments.last() == Some(&WayValue::Int(PERK_SMOOTH_TALKER))
            && one.must_be_told
    };
    let is_scripts_own = |branch: u32| !matches!(program.branches[branch as usize].kind, BranchKind::Intelligence(_));
    let own_tests = trace.decisions.iter().filter(|decision| is_scripts_own(decision.edge.branch));
    let terms = own_tests.map(|decision| decision.test).chain(trace.pinned.iter().copied());
    let is_asked = trace.formulas.inputs_below(terms).any(|id| {
        matches!(inputs[id].subject, Subject::Answer("get_critter_stat", [_, Argument::Int(STAT_INTELLIGENCE), ..]))
    });
    if !is_asked && !answers.iter().any(has_perk) {
        answers
            .iter_mut()
            .filter(|one| is_intelligence(one) && one.is_typical)
            .for_each(|one| one.must_be_told = false);
    }
}
