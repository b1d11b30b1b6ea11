//! The dialogue loop, as `web/runtime/dialogue.js` and `run.js` have it.

use super::values::TextPiece;
use super::{Datum, Ending, Incident, Machine, Move, Offer, Played, Said, Turn, Value};
use crate::formula::{FormulaNode, Term};
use crate::inputs::{PERK_SMOOTH_TALKER, STAT_INTELLIGENCE};
use crate::program::EngineCall;
use vaultbake_ssl::ast::{Binary, Unary};

const MOST_OPTIONS: usize = 30;
/// Turns that need no choice could follow one another without end.
const MOST_TURNS: usize = 400;

#[derive(Default)]
pub struct Talk {
    reply: Option<Said>,
    /// The reply has not been shown yet.
    is_fresh: bool,
    /// The reply was a `gsay_message`, and has been shown.
    is_spent: bool,
    offers: Vec<Offer>,
    depth: u32,
    /// The script has called `dialogue_system_enter`.
    pub is_requested: bool,
}

impl Machine<'_, '_> {
    /// Notes a message that its file lacks, and whether other inputs could lead to one.
    fn look_up(&mut self, call: &EngineCall, list: Value, message: Value) -> Played<i32> {
        let list = self.pinned_integer(list);
        self.pin(message);
        let Some(number) = message.integer().filter(|_| list > 0) else { return Ok(list) };
        self.inputs.load_messages(list);
        let is_missing = self.inputs.lacks_message(list, number);
        if let Some(branch) = call.missing.filter(|_| message.term != Term::FIXED) {
            let test = self.derived(i32::from(is_missing), FormulaNode::Missing(list, message.term));
            self.decide(branch, test, |_, _| Ok(()))?;
        }
        if is_missing {
            self.note(call.place, Incident::MissingMessage(list, number), call.missing.map(|_| message.term));
        }
        Ok(list)
    }

    pub(super) fn message_text(&mut self, call: &EngineCall, list: Value, message: Value) -> Played<Value> {
        let list = self.look_up(call, list, message)?;
        Ok(self.text(message.integer().map_or(TextPiece::Unknown, |number| TextPiece::Message(list, number))))
    }

    fn prepare(&mut self, call: &EngineCall, line: u32, list: Value, message: Value) -> Played<Said> {
        let said = Said { line, list: self.look_up(call, list, message)?, message: message.datum, under: self.under };
        self.trace.prepared.push(said);
        if self.watched.line == Some(line) {
            self.trace.signature |= 1;
        }
        Ok(said)
    }

    pub(super) fn start_talk(&mut self) {
        self.talk = Talk { depth: self.talk.depth, is_requested: self.talk.is_requested, ..Talk::default() };
    }

    pub(super) fn reply(&mut self, call: &EngineCall, line: u32, arguments: &[Value]) -> Played<()> {
        let said = self.prepare(call, line, arguments[0], arguments[1])?;
        self.start_talk();
        (self.talk.reply, self.talk.is_fresh) = (Some(said), true);
        Ok(())
    }

    pub(super) fn message(&mut self, call: &EngineCall, line: u32, arguments: &[Value]) -> Played<()> {
        self.reply(call, line, arguments)?;
        self.talk.offers.push(Offer { said: None, target: Value::int(0) });
        self.converse()?;
        self.talk.is_spent = true;
        Ok(())
    }

    /// `arguments` are the list, the message and the procedure.
    pub(super) fn option(&mut self, call: &EngineCall, line: u32, arguments: &[Value]) -> Played<()> {
        let said = Some(self.prepare(call, line, arguments[0], arguments[1])?);
        self.pin(arguments[2]);
        if self.talk.offers.len() < MOST_OPTIONS {
            self.talk.offers.push(Offer { said, target: arguments[2] });
        }
        Ok(())
    }

    /// Whether the player passes the limit of a `giq_option`.
    pub(super) fn passes_limit(&mut self, limit: Value) -> Played<Value> {
        let player = self.ask("dude_obj", &[]);
        let stat = self.ask("get_critter_stat", &[player, Value::int(STAT_INTELLIGENCE)]);
        let perk = self.ask("has_trait", &[Value::int(0), player, Value::int(PERK_SMOOTH_TALKER)]);
        let intelligence = self.binary(Binary::Add, stat, perk)?;
        if self.pinned_integer(limit) >= 0 {
            return self.binary(Binary::GreaterEqual, intelligence, limit);
        }
        let most = self.unary(Unary::Negate, limit)?;
        self.binary(Binary::LessEqual, intelligence, most)
    }

    pub(super) fn end_talk(&mut self) -> Played<()> {
        if self.talk.is_spent {
            return Ok(());
        } else if self.talk.reply.is_some() && self.talk.offers.is_empty() {
            self.talk.offers.push(Offer { said: None, target: Value::int(0) });
        }
        self.converse()
    }

    fn converse(&mut self) -> Played<()> {
        self.talk.depth += 1;
        while !self.talk.offers.is_empty() {
            let (reply, offers) = (self.talk.reply, std::mem::take(&mut self.talk.offers));
            self.talk.is_fresh = false;
            let target = self.choose(Turn { reply, offers, moves: self.trace.moves.len(), chosen: None })?;
            // The engine follows options only in the outermost loop.
            if self.talk.depth == 1 && matches!(target.datum, Datum::Text(_)) {
                let Some(procedure) = self.procedure_of(target) else {
                    return self.fail(target, "an option leads to a procedure that is not there");
                };
                self.call(procedure, Vec::new())?;
            }
        }
        if let Some(Said { line, .. }) = self.talk.reply.filter(|_| self.talk.is_fresh) {
            self.note(self.program.lines[line as usize].place, Incident::DeadEnd(line), None);
        }
        self.talk.depth -= 1;
        Ok(())
    }

    /// Takes the first of the talk's remaining moves that this turn offers, and returns that option's target.
    fn choose(&mut self, mut turn: Turn) -> Played<Value> {
        let needs_choice = turn.offers.len() > 1 || turn.offers[0].target.is_true();
        let remaining = self.attempt.moves[self.next_move..].iter().take_while(|next| matches!(next, Move::Choose(..)));
        let mut offered = remaining.enumerate().filter_map(|(skipped, next)| {
            turn.choices().find(|(_, choice)| choice == next).map(|(at, choice)| (skipped, at, choice))
        });
        let found = offered.next().filter(|_| needs_choice);
        turn.chosen = found.map(|(_, at, _)| at);
        let chosen = turn.offers[turn.chosen.unwrap_or(0)];
        self.trace.turns.push(turn);
        match found {
            _ if self.trace.turns.len() > MOST_TURNS => return Err(Ending::GaveUp),
            Some((skipped, _, choice)) => {
                self.next_move += skipped + 1;
                self.note_move(choice);
            }
            None if needs_choice => return Err(Ending::Waiting),
            None => {}
        }
        self.place = chosen.said.map_or(self.place, |said| self.program.lines[said.line as usize].place);
        Ok(chosen.target)
    }
}
