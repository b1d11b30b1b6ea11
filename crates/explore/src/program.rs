//! A script in the form that is played: its code, and a table each of its branches, its lines and what it does.

use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;
use std::ops::Range;
use vaultbake_ssl::Pos;
use vaultbake_ssl::ast::{Binary, Unary};
use vaultbake_ssl::builtins::Builtin;

/// Anything that holds a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Global(i32),
    Map(i32),
    Local(i32),
    /// One of the script's own, imported or exported variables, by its position in the program's.
    Variable(u32),
    /// A procedure's variable, by the positions of the procedure and of the variable.
    Temporary(u32, u32),
}

impl Cell {
    /// The cell's bit in a set that may hold more cells than were put in.
    pub(crate) fn bit(self) -> u128 {
        1 << (rustc_hash::FxBuildHasher.hash_one(self) % 127)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Literal {
    Int(i32),
    Float(f32),
    /// This is a position in the program's strings.
    Text(u32),
}

pub(crate) enum Formed {
    Literal(Literal),
    Temporary(u32),
    Variable(u32),
    Call(u32, Vec<Formed>),
    /// The last operand names the procedure.
    CallNamed(Vec<Formed>),
    Engine(Box<EngineCall>),
    Unary(Unary, Box<Formed>),
    Binary(Binary, Box<[Formed; 2]>),
    /// A division by something other than a constant has a branch, whose true side is the division by zero.
    Division(Binary, Box<[Formed; 2]>, u32),
    /// Both operands are worked out. The result is one of them if `short`, and else 0 or 1.
    Logical {
        is_or: bool,
        short: bool,
        pair: Box<[Formed; 2]>,
    },
    /// The right operand has effects, so it is worked out only if the branch's test, the left one, leaves that open.
    ShortCircuit {
        is_or: bool,
        branch: u32,
        pair: Box<[Formed; 2]>,
    },
    Conditional(u32, Box<[Formed; 3]>),
}

pub(crate) struct EngineCall {
    pub function: &'static Builtin,
    pub role: Role,
    pub arguments: Vec<Formed>,
    pub place: u32,
    /// A call with a computed message has a branch, whose true side is a message that the file lacks.
    pub missing: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Get(fn(i32) -> Cell),
    Set(fn(i32) -> Cell),
    Reply(u32),
    Message(u32),
    /// The second number is the branch that tests Intelligence, if the option has one.
    Option(u32, Option<u32>),
    Other,
}

pub(crate) enum Action {
    SetTemporary(u32, Formed),
    SetVariable(u32, Formed),
    Evaluate(Formed),
    If { branch: u32, test: Formed, sides: [Vec<Statement>; 2] },
    While { branch: u32, test: Formed, body: Vec<Statement>, step: Vec<Statement> },
    Return(Formed),
    Break,
    Continue,
    Exit,
}

pub(crate) struct Statement {
    pub place: u32,
    pub action: Action,
}

/// One side of a branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub branch: u32,
    pub holds: bool,
}

impl Edge {
    pub fn index(self) -> usize {
        self.branch as usize * 2 + usize::from(self.holds)
    }

    pub fn opposite(self) -> Edge {
        Edge { holds: !self.holds, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BranchKind {
    If,
    Loop,
    Expression,
    /// `giq_option` with this limit, if that is a constant.
    Intelligence(Option<i32>),
    /// Its true side is a mistake.
    Hazard,
}

pub(crate) struct Branch {
    pub kind: BranchKind,
    pub procedure: u32,
    pub place: u32,
    pub guard: Option<Edge>,
    /// The marks on the false side, and those on the true side.
    pub sides: [Range<usize>; 2],
    /// One side leaves early, so the branch also decides about the code after it.
    pub may_leave: bool,
    /// These are the cells that its test names, and the procedures that it calls.
    pub reads: Vec<Cell>,
    pub calls: Vec<u32>,
    /// Each global that the test holds against a constant, with the operator and the constant.
    pub tested_globals: Vec<(i32, Binary, i32)>,
}

/// A thing that the code does, in the order of the code.
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub procedure: u32,
    pub place: u32,
    pub guard: Option<Edge>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MarkKind {
    Line(u32),
    Call(u32),
    /// An option leads to this procedure.
    Offer(u32),
    /// A string could name this procedure.
    Mention(u32),
    Write(Cell, Written),
    /// The game's state changes in some way other than a variable.
    Effect,
    /// `gsay_end` shows what has been set up, or a call by name may.
    Show,
    /// The script asks the game to start a talk.
    StartsTalk,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Written {
    Constant(i32),
    SetsBits(i32),
    ClearsBits,
    Computed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Reply,
    Option,
    /// A reply that the player can only acknowledge.
    Message,
}

pub struct Line {
    pub kind: LineKind,
    pub place: u32,
    pub procedure: u32,
    /// What the code says that it shows.
    pub parts: Vec<crate::TextPart>,
    pub(crate) mark: usize,
    pub(crate) target: Option<u32>,
}

pub struct Routine {
    pub name: String,
    pub place: u32,
    pub is_in_header: bool,
    pub(crate) parameters: usize,
    pub(crate) temporaries: Vec<Literal>,
    /// An imported procedure has none.
    pub(crate) body: Option<Vec<Statement>>,
    pub(crate) marks: Range<usize>,
    /// The engine or another script may start it.
    pub(crate) is_entry: bool,
    pub(crate) reads: Vec<Cell>,
}

pub(crate) struct ScriptVariable {
    /// `--set` knows it by this name.
    pub name: Option<String>,
    pub initial: Literal,
    pub is_shared: bool,
}

#[derive(Default)]
pub struct Program {
    pub lines: Vec<Line>,
    pub procedures: Vec<Routine>,
    pub places: Vec<Pos>,
    pub(crate) branches: Vec<Branch>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) variables: Vec<ScriptVariable>,
    pub(crate) strings: Vec<String>,
    /// The script may change the player's Intelligence.
    pub(crate) changes_player: bool,
}

impl Program {
    pub(crate) fn procedure_named(&self, name: &str) -> Option<u32> {
        self.procedures.iter().position(|procedure| procedure.name.eq_ignore_ascii_case(name)).map(|at| at as u32)
    }

    pub(crate) fn marks_of(&self, procedure: u32) -> &[Mark] {
        &self.marks[self.procedures[procedure as usize].marks.clone()]
    }

    pub(crate) fn marks_on(&self, edge: Edge) -> &[Mark] {
        &self.marks[self.branches[edge.branch as usize].sides[usize::from(edge.holds)].clone()]
    }

    /// The edges that lead to something within its procedure, the innermost first.
    pub(crate) fn guards(&self, innermost: Option<Edge>) -> impl Iterator<Item = Edge> {
        std::iter::successors(innermost, |edge| self.branches[edge.branch as usize].guard)
    }

    /// Whether each line counts. Every script has its headers' procedures, and those that it never uses are not its own.
    pub fn own_lines(&self) -> Vec<bool> {
        let is_linked = crate::reach::linked_procedures(self);
        let is_own = |at: usize| is_linked[at] || !self.procedures[at].is_in_header;
        self.lines.iter().map(|line| is_own(line.procedure as usize)).collect()
    }
}

impl MarkKind {
    pub fn linked(self) -> Option<u32> {
        if let MarkKind::Call(to) | MarkKind::Offer(to) | MarkKind::Mention(to) = self { Some(to) } else { None }
    }
}

impl Formed {
    pub fn integer(&self) -> Option<i32> {
        if let Formed::Literal(Literal::Int(value)) = self { Some(*value) } else { None }
    }

    pub fn operands(&self) -> &[Formed] {
        match self {
            Formed::Literal(_) | Formed::Temporary(_) | Formed::Variable(_) => &[],
            Formed::Call(_, operands) | Formed::CallNamed(operands) => operands,
            Formed::Engine(call) => &call.arguments,
            Formed::Unary(_, operand) => std::slice::from_ref(operand),
            Formed::Binary(_, pair)
            | Formed::Division(_, pair, _)
            | Formed::Logical { pair, .. }
            | Formed::ShortCircuit { pair, .. } => &pair[..],
            Formed::Conditional(_, parts) => &parts[..],
        }
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Formed)) {
        visitor(self);
        self.operands().iter().for_each(|operand| operand.visit(visitor));
    }

    /// The cell that it reads, if it is nothing more than that.
    pub fn cell(&self, procedure: u32) -> Option<Cell> {
        match self {
            Formed::Temporary(index) => Some(Cell::Temporary(procedure, *index)),
            Formed::Variable(index) => Some(Cell::Variable(*index)),
            Formed::Engine(call) if let Role::Get(cell) = call.role => call.arguments[0].integer().map(cell),
            _ => None,
        }
    }

    /// Whether leaving it out changes nothing, not even the random numbers that follow.
    pub fn is_inert(&self) -> bool {
        let is_inert = match self {
            Formed::Call(..) | Formed::CallNamed(_) => false,
            Formed::Engine(call) => call.function.query && call.function.name != "random",
            _ => true,
        };
        is_inert && self.operands().iter().all(Formed::is_inert)
    }
}
