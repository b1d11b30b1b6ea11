//! Finds a reply that a player can reach with an Intelligence for which it has no option. The game then ends the
//! conversation without showing the reply.
//!
//! Most of a mod's state is out of reach of a player with an Intelligence below 4, in ways that one script does not
//! show. So such a player is followed only where nothing but Intelligence is tested, or through an option made for them.

use super::Linter;
use super::effects::{
    DUDE_OBJ, GET_CRITTER_STAT, GIQ_OPTION, GSAY_MESSAGE, GSAY_OPTION, GSAY_REPLY, reads_numbered_variable,
};
use super::values::is_comparison;
use crate::ast::{Binary, Constant, Expr, Stmt, StmtKind, Unary, visit_statements};
use crate::lex::Pos;
use vaultbake_diagnostics::Code;

/// A bit for each Intelligence from 1 to 10. The upper half repeats those who have passed no test of a variable since
/// their last option. Only they are reported, since a variable may be set only on a way that needs more Intelligence.
type Players = u32;

const BOTH_HALVES: Players = 0x1_0001;
const LOWER_HALF: Players = 0xFFFF;
const ALL: Players = 0b111_1111_1110 * BOTH_HALVES;
const ORDINARY: Players = 0b111_1111_0000 * BOTH_HALVES;
const STAT_IQ: i32 = 4;

fn those(holds: impl Fn(i32) -> bool) -> Players {
    (1..=10).fold(0, |players, iq| players | Players::from(holds(iq)) << iq) * BOTH_HALVES
}

fn after_option(players: Players) -> Players {
    (players & LOWER_HALF) * BOTH_HALVES
}

fn integer(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::Constant(Constant::Int(value)) => Some(*value),
        Expr::Unary(Unary::Negate, operand) => integer(operand)?.checked_neg(),
        _ => None,
    }
}

/// Those to whom `giq_option` shows an option. A negative limit is the most Intelligence, and any other the least.
fn shown_to(limit: i32) -> Players {
    those(|iq| if limit < 0 { -iq >= limit } else { iq >= limit })
}

fn is_players_iq(expr: &Expr) -> bool {
    matches!(expr, Expr::Builtin(function, [Expr::Builtin(who, _), stat])
        if function.opcode == GET_CRITTER_STAT && who.opcode == DUDE_OBJ && integer(stat) == Some(STAT_IQ))
}

fn is_stored(expr: &Expr) -> bool {
    match expr {
        Expr::Builtin(function, _) => reads_numbered_variable(function.opcode),
        _ => matches!(expr, Expr::Var(_) | Expr::Call { .. }),
    }
}

/// The players who are taken to pass a test, and those who are taken to fail it.
fn split(test: &Expr) -> (Players, Players) {
    let exactly = |passing: Players| (passing, ALL & !passing);
    match test {
        Expr::Constant(Constant::Int(value)) => exactly(if *value == 0 { 0 } else { ALL }),
        Expr::Unary(Unary::Not, operand) => {
            let (passing, failing) = split(operand);
            (failing, passing)
        }
        Expr::Logical(logical, [left, right]) => {
            let (left, right) = (split(left), split(right));
            if logical.is_or { (left.0 | right.0, left.1 & right.1) } else { (left.0 & right.0, left.1 | right.1) }
        }
        Expr::Binary(operator, [left, Expr::Constant(Constant::Int(limit))])
            if is_comparison(*operator) && is_players_iq(left) =>
        {
            exactly(those(|iq| match operator {
                Binary::Equal => iq == *limit,
                Binary::NotEqual => iq != *limit,
                Binary::Less => iq < *limit,
                Binary::LessEqual => iq <= *limit,
                Binary::Greater => iq > *limit,
                _ => iq >= *limit,
            }))
        }
        _ if test.any(&is_players_iq) => (0, 0),
        _ if test.any(&is_stored) => (ORDINARY & LOWER_HALF, ORDINARY & LOWER_HALF),
        _ => (ORDINARY, ORDINARY),
    }
}

/// What a procedure's own statements offer, whatever the tests round them.
#[derive(Clone, Default)]
struct Offers {
    served: Players,
    callees: Vec<usize>,
}

struct ConversationWalk {
    offers: Vec<Offers>,
    /// Who can come to each procedure with no option on offer yet.
    visitors: Vec<Players>,
    pending: Vec<usize>,
    /// Each procedure's last reply that leaves someone without an option, and whom.
    stranded: Vec<Option<(Pos, Players)>>,
}

impl ConversationWalk {
    fn admit(&mut self, target: &Expr, players: Players) {
        if let Expr::Procedure(index) = *target
            && players & !self.visitors[index as usize] != 0
        {
            self.visitors[index as usize] |= players;
            self.pending.push(index as usize);
        }
    }

    fn note_offers(&mut self, procedure: usize, statement: &Stmt) {
        let (StmtKind::Evaluate(call) | StmtKind::Inlined { call, .. }) = &statement.kind else { return };
        let offers = &mut self.offers[procedure];
        match &**call {
            Expr::Builtin(function, [limit, _, _, target, _]) if function.opcode == GIQ_OPTION => {
                offers.served |= integer(limit).map_or(ALL, shown_to);
                if let Some(limit @ -3..0) = integer(limit) {
                    self.admit(target, shown_to(limit));
                }
            }
            Expr::Builtin(function, _) if matches!(function.opcode, GSAY_OPTION | GSAY_MESSAGE) => offers.served = ALL,
            Expr::Call { operands: [.., Expr::Procedure(callee)], .. } => offers.callees.push(*callee as usize),
            Expr::Call { .. } => offers.served = ALL,
            _ => {}
        }
    }

    /// Those who may get an option from a procedure, or from what it calls.
    fn served_from(&self, procedure: usize) -> Players {
        let (mut served, mut pending, mut is_seen) = (0, vec![procedure], vec![false; self.offers.len()]);
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_seen[index], true) {
                served |= self.offers[index].served;
                pending.extend(&self.offers[index].callees);
            }
        }
        served
    }

    /// Follows `players` through `body`, and returns whether it holds a `return`, past which nobody is followed.
    fn follow(&mut self, procedure: usize, body: &[Stmt], players: Players) -> bool {
        body.iter().any(|statement| match &statement.kind {
            StmtKind::Evaluate(call) | StmtKind::Inlined { call, .. } => {
                self.follow_call(procedure, call, statement.pos, players);
                false
            }
            StmtKind::If { test, then, otherwise } => {
                let (passing, failing) = split(test);
                self.follow(procedure, then, players & passing)
                    | self.follow(procedure, otherwise.as_deref().unwrap_or_default(), players & failing)
            }
            StmtKind::Block(inner) => self.follow(procedure, inner, players),
            StmtKind::While { body, .. } => self.follow(procedure, body, 0),
            kind => matches!(kind, StmtKind::Return(_)),
        })
    }

    fn follow_call(&mut self, procedure: usize, call: &Expr, pos: Pos, players: Players) {
        let served = self.offers[procedure].served;
        match call {
            Expr::Builtin(function, [limit, _, _, target, _]) if function.opcode == GIQ_OPTION => {
                self.admit(target, after_option(players) & integer(limit).map_or(0, shown_to));
            }
            Expr::Builtin(function, [_, _, target, _]) if function.opcode == GSAY_OPTION => {
                self.admit(target, after_option(players))
            }
            // A reply with no option at all beside it gets them from its caller.
            Expr::Builtin(function, _) if function.opcode == GSAY_REPLY && served != 0 && players & !served != 0 => {
                let left = (players & !self.served_from(procedure)) >> 16;
                if left != 0 {
                    self.stranded[procedure] = Some((pos, left));
                }
            }
            Expr::Call { operands: [.., callee], .. } => self.admit(callee, players & !served),
            _ => {}
        }
    }
}

impl Linter<'_, '_> {
    pub(super) fn check_options(&mut self, can_run: &[bool]) {
        let (tree, count) = (self.tree, can_run.len());
        let Some(talk) = self.procedure_named(b"talk_p_proc") else { return };
        let mut walk = ConversationWalk {
            offers: vec![Offers::default(); count],
            visitors: vec![0; count],
            pending: Vec::new(),
            stranded: vec![None; count],
        };
        let body_of = |index: usize| tree.procedures[index].body.as_deref().unwrap_or_default();
        for index in (0..count).filter(|&index| can_run[index]) {
            visit_statements(body_of(index), &mut |statement| walk.note_offers(index, statement));
        }
        walk.admit(&Expr::Procedure(talk as u32), ALL);
        while let Some(index) = walk.pending.pop() {
            walk.follow(index, body_of(index), walk.visitors[index]);
        }
        for (pos, players) in walk.stranded.into_iter().flatten() {
            let numbers = Vec::from_iter((1..=10).filter(|iq| players >> iq & 1 != 0).map(|iq| iq.to_string()));
            let message = format!(
                "a player can come here with Intelligence {} and gets no option, so the conversation ends without this reply",
                numbers.join(", ")
            );
            self.pos = pos;
            self.report(Code::NoOption, message);
        }
    }
}
