//! What a way can choose: the first value of each variable, each answer of the engine, and the seed.

use crate::program::{Cell, Literal, MarkKind, Program, Written};
use crate::random::LAST_SEED;
use crate::{MessageTexts, Surroundings};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use vaultbake_ssl::builtins::{self, SelectingArgument, ValueKind};

pub const STAT_INTELLIGENCE: i32 = 4;
pub const PERK_SMOOTH_TALKER: i32 = 49;
/// The numbers that stand for the player and for the script's own object. Other objects get theirs from the third on.
pub const PLAYER: i32 = 1;
pub const SPEAKER: i32 = 2;
const FIRST_OTHER_OBJECT: i32 = 100;
/// No function that is asked about has more arguments that matter.
pub const MOST_ARGUMENTS: usize = 5;

/// What each thing adds to the cost of a way. The cheapest way counts as the simplest.
pub mod cost {
    pub const CHOICE: u32 = 1;
    pub const CALL: u32 = 2;
    pub const SETTING: u32 = 4;
    /// A second talk is a more natural way to a script's own state than setting it.
    pub const OWN_SETTING: u32 = 8;
    pub const INVENTED_VALUE: u32 = 40;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InputId(pub u32);

/// The values that a variable may hold in play.
#[derive(Debug, Clone, Default, Hash)]
pub struct StoredValues {
    pub initial: i32,
    pub constants: Vec<i32>,
    /// Some script sets these bits one by one.
    pub bits: i32,
    /// Something stores a computed value, or not all that store are known.
    pub is_open: bool,
}

impl StoredValues {
    pub fn allows(&self, value: i32) -> bool {
        self.is_open || self.is_known_to_hold(value)
    }

    fn is_known_to_hold(&self, value: i32) -> bool {
        let all_bits = self.constants.iter().fold(self.bits | self.initial, |bits, constant| bits | constant);
        self.names(value) || self.bits != 0 && value & !all_bits == 0
    }

    /// Whether the value is the first one, or is written out in some script.
    pub fn names(&self, value: i32) -> bool {
        value == self.initial || self.constants.contains(&value)
    }

    fn add(&mut self, written: Written) {
        match written {
            Written::Constant(value) if !self.constants.contains(&value) => self.constants.push(value),
            Written::SetsBits(bits) => self.bits |= bits,
            Written::Computed => self.is_open = true,
            _ => {}
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Argument {
    Absent,
    /// Any value will do.
    Any,
    Int(i32),
    /// This is a position in the program's strings.
    Text(u32),
    /// The object with this number.
    Object(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Seed,
    Cell(Cell),
    Answer(&'static str, [Argument; MOST_ARGUMENTS]),
}

pub struct Input {
    pub subject: Subject,
    /// A way that does not choose has this value.
    pub typical: i32,
    /// `run` has this value unless it is told another. There is none where that depends on the state.
    pub untold: Option<i32>,
    pub range: RangeInclusive<i32>,
    /// An answer that is an object has this number when it is not 0.
    pub identity: Option<i32>,
    /// The question is about the object that this other input gives.
    pub owner: Option<InputId>,
    pub stored: Option<StoredValues>,
    setting_cost: u32,
}

impl Input {
    pub fn cost_of(&self, value: i32) -> u32 {
        match &self.stored {
            _ if value == self.typical => 0,
            Some(stored) if !stored.allows(value) => cost::INVENTED_VALUE,
            Some(stored) if !stored.names(value) => self.setting_cost + 1,
            _ => self.setting_cost,
        }
    }

    pub fn is_invented(&self, value: i32) -> bool {
        self.stored.as_ref().is_some_and(|stored| !stored.allows(value))
    }

    /// Whether the value is a variable's, and no script writes it out, though one may compute it.
    pub fn is_guessed(&self, value: i32) -> bool {
        self.stored.as_ref().is_some_and(|stored| !stored.is_known_to_hold(value))
    }

    /// Whether this is an answer that others constrain, as the places of objects do their distance.
    #[rustfmt::skip]
    pub fn is_bound_to_others(&self) -> bool {
        let Subject::Answer(name, _) = self.subject else { return false };
        let is_free = matches!(
            name,
            "get_critter_stat" | "get_pc_stat" | "has_skill" | "has_trait" | "item_caps_total" | "obj_is_carrying_obj_pid"
                | "game_time_hour" | "get_day" | "get_month"
        );
        !is_free && !self.is_roll()
    }

    pub fn is_roll(&self) -> bool {
        matches!(self.subject, Subject::Answer("roll_vs_skill" | "do_check", _))
    }
}

/// The inputs that differ from their typical values, in order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Settings(pub Vec<(InputId, i32)>);

impl Settings {
    pub fn get(&self, input: InputId) -> Option<i32> {
        self.0.iter().find(|(known, _)| *known == input).map(|(_, value)| *value)
    }
}

/// Numbers the inputs as plays come upon them, and keeps what was learnt from the surroundings.
pub struct Inputs<'a> {
    program: &'a Program,
    surroundings: &'a dyn Surroundings,
    all: Vec<Input>,
    ids: FxHashMap<Subject, InputId>,
    messages: FxHashMap<i32, Option<Arc<MessageTexts>>>,
}

impl std::ops::Index<InputId> for Inputs<'_> {
    type Output = Input;

    fn index(&self, id: InputId) -> &Input {
        &self.all[id.0 as usize]
    }
}

impl<'a> Inputs<'a> {
    pub const SEED: InputId = InputId(0);

    pub fn new(program: &'a Program, surroundings: &'a dyn Surroundings) -> Self {
        let (ids, messages) = Default::default();
        let mut inputs = Inputs { program, surroundings, all: Vec::new(), ids, messages };
        inputs.id_of(Subject::Seed, None);
        inputs
    }

    pub fn value(&self, id: InputId, settings: &Settings) -> i32 {
        settings.get(id).unwrap_or(self[id].typical)
    }

    pub fn set(&self, settings: &mut Settings, id: InputId, value: i32) {
        settings.0.retain(|(known, _)| *known != id);
        if value != self[id].typical {
            settings.0.insert(settings.0.partition_point(|(known, _)| *known < id), (id, value));
        }
    }

    pub fn cost_of(&self, settings: &Settings) -> u32 {
        settings.0.iter().map(|&(id, value)| self[id].cost_of(value)).sum()
    }

    pub fn load_messages(&mut self, list: i32) -> Option<&MessageTexts> {
        self.messages.entry(list).or_insert_with(|| self.surroundings.messages(list)).as_deref()
    }

    /// Knows only the lists that have been loaded.
    pub fn messages(&self, list: i32) -> Option<&MessageTexts> {
        self.messages.get(&list)?.as_deref()
    }

    /// A file that no layer has may be in the base game, so it lacks nothing.
    pub fn lacks_message(&self, list: i32, number: i32) -> bool {
        self.messages(list).is_some_and(|texts| !texts.contains_key(&number))
    }

    pub fn find(&self, subject: Subject) -> Option<InputId> {
        self.ids.get(&subject).copied()
    }

    pub fn id_of(&mut self, subject: Subject, owner: Option<InputId>) -> InputId {
        if let Some(id) = self.find(subject) {
            return id;
        }
        let id = InputId(self.all.len() as u32);
        let plain = Input {
            subject,
            typical: 0,
            untold: Some(0),
            range: i32::MIN..=i32::MAX,
            identity: None,
            owner,
            stored: None,
            setting_cost: cost::SETTING,
        };
        self.all.push(match subject {
            Subject::Seed => Input { typical: 1, untold: Some(1), range: 1..=LAST_SEED, setting_cost: 2, ..plain },
            Subject::Cell(cell) => self.variable(cell, plain),
            Subject::Answer(name, arguments) => answer(name, &arguments, id, plain),
        });
        self.ids.insert(subject, id);
        id
    }

    fn variable(&self, cell: Cell, plain: Input) -> Input {
        let (mut stored, is_own) = match cell {
            Cell::Global(_) | Cell::Map(_) => (self.surroundings.stored(cell), false),
            Cell::Variable(index) => {
                let variable = &self.program.variables[index as usize];
                let initial = if let Literal::Int(value) = variable.initial { value } else { 0 };
                (StoredValues { initial, is_open: variable.is_shared, ..StoredValues::default() }, !variable.is_shared)
            }
            _ => (StoredValues::default(), true),
        };
        for mark in &self.program.marks {
            match mark.kind {
                MarkKind::Write(written, value) if written == cell => stored.add(value),
                _ => {}
            }
        }
        Input {
            typical: stored.initial,
            // `run` loads no map.
            untold: Some(if matches!(cell, Cell::Map(_)) { 0 } else { stored.initial }),
            setting_cost: if is_own { cost::OWN_SETTING } else { cost::SETTING },
            stored: Some(stored),
            ..plain
        }
    }
}

/// Describes what the engine may answer. A typical answer is that for an average player at the start of the game.
fn answer(name: &'static str, arguments: &[Argument], id: InputId, plain: Input) -> Input {
    use Argument::Int;
    let signature = builtins::find(name).map(|function| {
        function.signature(
            |at| if let Int(number) = arguments[at] { Some(SelectingArgument::Number(number)) } else { None },
        )
    });
    let is_object = signature.map_or(name.ends_with("_obj") || name.ends_with("_obj2"), |signature| {
        signature.result_kind() == ValueKind::Object
    });
    let stated = signature.and_then(|signature| signature.result_range());
    let with = |typical, range, plain| Input { typical, range, ..plain };
    let object = |number, range, plain| Input { identity: Some(number), ..with(number, range, plain) };
    // The runtime works these out itself, so a way has to fix them.
    let fixed = |typical, range, plain| Input { untold: None, ..with(typical, range, plain) };
    match (name, arguments) {
        ("dude_obj", _) => object(PLAYER, PLAYER..=PLAYER, plain),
        ("self_obj", _) => object(SPEAKER, SPEAKER..=SPEAKER, plain),
        ("source_obj", _) => object(PLAYER, 0..=SPEAKER, plain),
        _ if is_object => Input { identity: Some(FIRST_OTHER_OBJECT + id.0 as i32), ..plain },
        ("get_critter_stat", [_, Int(0..=6), ..]) => with(5, 1..=10, plain),
        ("get_critter_stat", [_, Int(7 | 35), ..]) => with(30, 1..=999, plain),
        ("get_critter_stat", [_, Int(33), ..]) => with(25, 16..=101, plain),
        ("get_critter_stat", [_, Int(34), ..]) => with(0, 0..=1, plain),
        ("get_critter_stat", _) => with(0, 0..=2000, plain),
        ("get_pc_stat", [Int(1), ..]) => with(1, 1..=99, plain),
        ("has_skill", _) => with(0, 0..=300, plain),
        ("has_trait", [Int(0), _, Int(PERK_SMOOTH_TALKER), ..]) => {
            Input { setting_cost: cost::OWN_SETTING, ..with(0, 0..=3, plain) }
        }
        ("has_trait", [Int(0), ..]) => with(0, 0..=3, plain),
        ("has_trait", [Int(1), _, Int(666), ..]) => with(1, 0..=1, plain),
        ("metarule", [Int(16), ..]) => with(1, 1..=20, plain),
        ("roll_vs_skill", _) => with(1, 0..=3, plain),
        ("do_check", _) => with(1, 1..=2, plain),
        ("item_caps_total" | "get_poison" | "get_pc_stat", _) => with(0, 0..=i32::MAX, plain),
        // A list of the engine's, such as that of the party, is missing until a way gives it a length.
        ("len_array", _) => Input { untold: Some(-1), ..with(-1, -1..=3, plain) },
        ("script_action", _) => Input { untold: Some(1), ..with(1, 0..=27, plain) },
        ("game_time", _) => fixed(302_400, 0..=i32::MAX, plain),
        ("game_time_in_seconds", _) => fixed(30_240, 0..=i32::MAX, plain),
        ("game_time_hour", _) => fixed(824, 0..=2359, plain),
        ("get_day", _) => fixed(25, 1..=31, plain),
        ("get_month", _) => fixed(7, 1..=12, plain),
        ("get_year", _) => fixed(2241, 0..=9999, plain),
        _ if crate::machine::is_answered_by_runtime(name) => Input { untold: None, ..plain },
        _ => Input { range: stated.filter(|range| range.contains(&0)).unwrap_or(plain.range.clone()), ..plain },
    }
}
