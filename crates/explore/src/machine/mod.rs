//! Plays a program once, as `vaultbake run` would, and notes how each test depends on the inputs.

mod arrays;
mod dialogue;
mod engine;
mod trace;
mod values;

pub use engine::{changes_the_game, changes_the_player, is_answered_by_runtime};
pub use trace::*;
pub use values::{Datum, Value};

use crate::formula::{FormulaNode, Term};
use crate::inputs::{InputId, Inputs, Settings, Subject};
use crate::program::*;
use crate::random::Dice;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use values::TextPiece;

/// A play is given up after this many statements, or when its calls and operands lie this deep.
const MOST_STATEMENTS: u32 = 20_000;
const MOST_NESTING: u32 = 1500;
/// A loop that goes round this often waits for an answer of the engine to change, which it never does here.
const MOST_ROUNDS: u32 = 1000;
/// Of the times that one branch is passed between two choices, only so many are noted.
const MOST_NOTED_PASSES: u8 = 6;

/// One thing that the player or the engine does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    Call(u32),
    /// The option of this line. The second number tells apart those that one line has added to one turn.
    Choose(u32, u32),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Attempt {
    pub settings: Settings,
    pub moves: Vec<Move>,
}

/// What makes one state of a play count as another than the next, for some search.
#[derive(Default)]
pub struct Watched {
    pub cells: Vec<Cell>,
    pub line: Option<u32>,
}

enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

type Played<T> = Result<T, Ending>;

struct Machine<'a, 'i> {
    program: &'a Program,
    inputs: &'a mut Inputs<'i>,
    attempt: &'a Attempt,
    watched: &'a Watched,
    trace: Trace,
    /// The moves before this one have been made or skipped.
    next_move: usize,
    cells: FxHashMap<Cell, Value>,
    answers: FxHashMap<InputId, Value>,
    temporaries: Vec<Value>,
    /// The running procedure, and where its temporaries start.
    frame: (u32, usize),
    place: u32,
    /// The innermost noted decision that the running code lies under.
    under: Option<u32>,
    passes: Vec<u8>,
    statements: u32,
    nesting: u32,
    dice: Option<Dice>,
    draws: u32,
    talk: dialogue::Talk,
    arrays: arrays::ScriptArrays,
    sfall_globals: FxHashMap<crate::inputs::Argument, Value>,
    handler: u32,
}

pub fn play(program: &Program, inputs: &mut Inputs, attempt: &Attempt, watched: &Watched) -> Trace {
    let mut machine = Machine {
        program,
        inputs,
        attempt,
        watched,
        trace: Trace::new(),
        next_move: 0,
        cells: FxHashMap::with_capacity_and_hasher(64, FxBuildHasher),
        answers: FxHashMap::with_capacity_and_hasher(32, FxBuildHasher),
        temporaries: Vec::new(),
        frame: (0, 0),
        place: 0,
        under: None,
        passes: vec![0; program.branches.len()],
        statements: 0,
        nesting: 0,
        dice: None,
        draws: 0,
        talk: dialogue::Talk::default(),
        arrays: arrays::ScriptArrays::default(),
        sfall_globals: FxHashMap::default(),
        handler: 0,
    };
    machine.trace.ending = machine.make_calls().err().unwrap_or(Ending::Finished);
    machine.trace
}

fn hash_of(cell: Cell, datum: Datum) -> u64 {
    let value = match datum {
        Datum::Int(value) => value,
        Datum::Float(value) => value.to_bits() as i32,
        Datum::Text(_) => i32::MIN,
    };
    let hash = FxBuildHasher.hash_one((cell, value));
    (hash ^ hash >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Machine<'_, '_> {
    fn make_calls(&mut self) -> Played<()> {
        while let Some(&next) = self.attempt.moves.get(self.next_move) {
            self.next_move += 1;
            let Move::Call(handler) = next else { continue };
            self.note_move(next);
            self.handle(handler)?;
            self.arrays.free_temporary();
            if std::mem::take(&mut self.talk.is_requested) {
                let talk = self.program.procedure_named("talk_p_proc").or(self.program.procedure_named("start"));
                talk.map_or(Ok(()), |talk| self.handle(talk))?;
            }
        }
        Ok(())
    }

    fn handle(&mut self, handler: u32) -> Played<()> {
        self.handler = handler;
        self.call(handler, Vec::new()).map(drop)
    }

    fn note_move(&mut self, made: Move) {
        self.trace.moves.push(made);
        self.passes.fill(0);
    }

    fn fail<T>(&mut self, culprit: Value, problem: impl Into<String>) -> Played<T> {
        self.note(self.place, Incident::Error(problem.into()), Some(culprit.term));
        Err(Ending::Failed)
    }

    fn note(&mut self, place: u32, incident: Incident, culprit: Option<Term>) {
        self.trace.incidents.push(Happening { place, incident, culprit, moves: self.trace.moves.len() });
    }

    fn call(&mut self, procedure: u32, arguments: Vec<Value>) -> Played<Value> {
        let routine = &self.program.procedures[procedure as usize];
        let Some(body) = &routine.body else { return Ok(Value::int(0)) };
        let (outer, place) = (std::mem::replace(&mut self.frame, (procedure, self.temporaries.len())), self.place);
        for (at, &initial) in routine.temporaries.iter().enumerate() {
            let value = arguments.get(at).copied().unwrap_or_else(|| self.literal(initial));
            self.temporaries.push(value);
        }
        let flow = self.block(body)?;
        self.temporaries.truncate(self.frame.1);
        (self.frame, self.place) = (outer, place);
        Ok(if let Flow::Return(value) = flow { value } else { Value::int(0) })
    }

    fn procedure_of(&mut self, name: Value) -> Option<u32> {
        let Datum::Text(text) = name.datum else { return None };
        let first_name = self.program.strings.len() - self.program.procedures.len();
        match self.trace.texts[text as usize] {
            TextPiece::Literal(index) if index as usize >= first_name => Some(index - first_name as u32),
            _ => self.program.procedure_named(&self.pinned_text(name)),
        }
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Played<T>) -> Played<T> {
        self.nesting += 1;
        let result = if self.nesting > MOST_NESTING { Err(Ending::GaveUp) } else { work(self) };
        self.nesting -= 1;
        result
    }

    fn block(&mut self, body: &[Statement]) -> Played<Flow> {
        self.deeper(|this| {
            for statement in body {
                this.statements += 1;
                this.place = statement.place;
                match this.statement(&statement.action)? {
                    _ if this.statements > MOST_STATEMENTS => return Err(Ending::GaveUp),
                    Flow::Next => {}
                    flow => return Ok(flow),
                }
            }
            Ok(Flow::Next)
        })
    }

    fn statement(&mut self, action: &Action) -> Played<Flow> {
        match action {
            Action::SetTemporary(index, value) => {
                let value = self.evaluate(value)?;
                let old = std::mem::replace(&mut self.temporaries[self.frame.1 + *index as usize], value);
                let cell = Cell::Temporary(self.frame.0, *index);
                if self.watched.cells.contains(&cell) {
                    self.trace.signature ^= hash_of(cell, old.datum) ^ hash_of(cell, value.datum);
                }
            }
            Action::SetVariable(index, value) => {
                let value = self.evaluate(value)?;
                self.write(Cell::Variable(*index), value);
            }
            Action::Evaluate(call) => drop(self.evaluate(call)?),
            Action::If { branch, test, sides } => {
                let test = self.evaluate(test)?;
                return self.decide(*branch, test, |this, holds| this.block(&sides[usize::from(holds)]));
            }
            Action::While { branch, test, body, step } => return self.repeat(*branch, test, body, step),
            Action::Return(value) => return Ok(Flow::Return(self.evaluate(value)?)),
            Action::Break => return Ok(Flow::Break),
            Action::Continue => return Ok(Flow::Continue),
            Action::Exit => return Err(Ending::GaveUp),
        }
        Ok(Flow::Next)
    }

    fn repeat(&mut self, branch: u32, test: &Formed, body: &[Statement], step: &[Statement]) -> Played<Flow> {
        for _ in 0..MOST_ROUNDS {
            let test = self.evaluate(test)?;
            match self.decide(branch, test, |this, holds| if holds { this.block(body) } else { Ok(Flow::Break) })? {
                Flow::Break => return Ok(Flow::Next),
                Flow::Return(value) => return Ok(Flow::Return(value)),
                Flow::Next | Flow::Continue => _ = self.block(step)?,
            }
        }
        Err(Ending::GaveUp)
    }

    /// Notes which way a test went, and does the work that lies under it.
    fn decide<T>(&mut self, branch: u32, test: Value, work: impl FnOnce(&mut Self, bool) -> Played<T>) -> Played<T> {
        let (outer, holds) = (self.under, test.is_true());
        let passes = &mut self.passes[branch as usize];
        if *passes < MOST_NOTED_PASSES {
            *passes += 1;
            self.under = Some(self.trace.decisions.len() as u32);
            let (moves, signature) = (self.trace.moves.len(), self.trace.signature);
            self.trace.decisions.push(Decision {
                edge: Edge { branch, holds },
                test: test.term,
                under: outer,
                moves,
                signature,
            });
        } else {
            self.pin(test);
        }
        let result = work(self, holds);
        self.under = outer;
        result
    }

    /// Notes that the play depends on this value in a way that no formula follows.
    fn pin(&mut self, value: Value) {
        self.trace.pinned.extend((value.term != Term::FIXED).then_some(value.term));
    }

    fn input(&mut self, id: InputId) -> Value {
        if let Some(known) = self.answers.get(&id) {
            return *known;
        }
        let datum = Datum::Int(self.inputs.value(id, &self.attempt.settings));
        let value = Value { datum, term: self.trace.formulas.add(FormulaNode::Input(id)) };
        self.answers.insert(id, value);
        self.trace.asked.push(id);
        value
    }

    fn read(&mut self, cell: Cell) -> Value {
        if let Some(value) = self.cells.get(&cell) {
            return *value;
        }
        if let Cell::Variable(index) = cell
            && let variable = &self.program.variables[index as usize]
            && (variable.name.is_none() || !matches!(variable.initial, Literal::Int(_)))
        {
            return self.literal(variable.initial);
        }
        let id = self.inputs.id_of(Subject::Cell(cell), None);
        self.input(id)
    }

    fn write(&mut self, cell: Cell, value: Value) {
        let old = self.cells.insert(cell, value).map_or(0, |old| hash_of(cell, old.datum));
        let change = old ^ hash_of(cell, value.datum);
        self.trace.state ^= change;
        self.trace.signature ^= if self.watched.cells.contains(&cell) { change } else { 0 };
        self.trace.writes.push((cell, value, self.trace.moves.len()));
    }

    fn all(&mut self, operands: &[Formed]) -> Played<Vec<Value>> {
        operands.iter().map(|operand| self.evaluate(operand)).collect()
    }

    fn evaluate(&mut self, expr: &Formed) -> Played<Value> {
        match expr {
            Formed::Literal(literal) => Ok(self.literal(*literal)),
            Formed::Temporary(index) => Ok(self.temporaries[self.frame.1 + *index as usize]),
            Formed::Variable(index) => Ok(self.read(Cell::Variable(*index))),
            _ => self.deeper(|this| this.operation(expr)),
        }
    }

    fn operation(&mut self, expr: &Formed) -> Played<Value> {
        match expr {
            Formed::Call(procedure, arguments) => {
                let arguments = self.all(arguments)?;
                self.call(*procedure, arguments)
            }
            Formed::CallNamed(operands) => {
                let mut arguments = self.all(operands)?;
                let name = arguments.pop().expect("a call has a callee");
                self.pin(name);
                match self.procedure_of(name) {
                    Some(callee) if self.program.procedures[callee as usize].parameters == arguments.len() => {
                        self.call(callee, arguments)
                    }
                    _ => self.fail(name, "it calls a procedure that is not there"),
                }
            }
            Formed::Engine(call) => self.engine_call(call),
            Formed::Unary(operator, operand) => {
                let operand = self.evaluate(operand)?;
                self.unary(*operator, operand)
            }
            Formed::Binary(operator, pair) | Formed::Division(operator, pair, _) => {
                let (left, right) = (self.evaluate(&pair[0])?, self.evaluate(&pair[1])?);
                if let (Formed::Division(.., branch), Datum::Int(_)) = (expr, right.datum) {
                    let is_zero = self.unary(vaultbake_ssl::ast::Unary::Not, right)?;
                    self.decide(*branch, is_zero, |_, _| Ok(()))?;
                }
                self.binary(*operator, left, right)
            }
            Formed::Logical { is_or, short, pair } => {
                let (left, right) = (self.evaluate(&pair[0])?, self.evaluate(&pair[1])?);
                Ok(self.logical(*is_or, *short, left, right))
            }
            Formed::ShortCircuit { is_or, branch, pair } => {
                let left = self.evaluate(&pair[0])?;
                self.decide(*branch, left, |this, holds| {
                    let right = if holds == *is_or { Value::int(i32::from(!*is_or)) } else { this.evaluate(&pair[1])? };
                    Ok(this.logical(*is_or, true, left, right))
                })
            }
            Formed::Conditional(branch, parts) => {
                let test = self.evaluate(&parts[0])?;
                self.decide(*branch, test, |this, holds| this.evaluate(&parts[if holds { 1 } else { 2 }]))
            }
            Formed::Literal(_) | Formed::Temporary(_) | Formed::Variable(_) => self.evaluate(expr),
        }
    }
}
