//! What the tests on the way to a statement have shown, and what follows from that.

use super::effects::StateSet;
use crate::lex::Pos;

/// A bit of `PathFacts::alive` stands for each. The last is never alive, and stands for all that found no room.
const SLOTS: usize = 64;
/// It lies beyond every value, and stays so when a step is added.
pub const ENDLESS: i64 = 1 << 60;

/// Says that an expression lies within, or outside, an interval. The bounds are doubled, so that the odd numbers can
/// stand for the floats between two integers.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Claim {
    /// The identity of the expression.
    pub subject: u64,
    pub least: i64,
    pub most: i64,
    pub is_outside: bool,
    pub is_integer: bool,
}

impl Claim {
    pub fn opposite(self) -> Claim {
        Claim { is_outside: !self.is_outside, ..self }
    }

    pub fn not_zero(subject: u64) -> Claim {
        Claim { subject, least: 0, most: 0, is_outside: true, is_integer: false }
    }
}

/// Whether some value meets all of `claims`.
pub fn can_all_hold(claims: impl Iterator<Item = Claim> + Clone) -> bool {
    let (mut least, mut most, mut is_integer) = (-ENDLESS, ENDLESS, false);
    for claim in claims.clone() {
        is_integer |= claim.is_integer;
        if !claim.is_outside {
            (least, most) = (least.max(claim.least), most.min(claim.most));
        }
    }
    loop {
        least += least & i64::from(is_integer);
        match claims.clone().find(|claim| claim.is_outside && (claim.least..=claim.most).contains(&least)) {
            Some(gap) if gap.most < most => least = gap.most + 1,
            gap => return gap.is_none() && least <= most,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct PathFact {
    claim: Claim,
    reads: StateSet,
    /// If this is not 0, all that is known is that the claims in these slots, this among them, do not all hold.
    group: u64,
    pos: Pos,
}

/// A stack of facts, with those of the innermost test last.
pub struct PathFacts {
    slots: [PathFact; SLOTS],
    pub len: usize,
    /// The slots whose facts still hold.
    pub alive: u64,
    /// It includes all that the living facts read, and spares most statements a look at them.
    reads: StateSet,
}

impl Default for PathFacts {
    fn default() -> Self {
        PathFacts { slots: [PathFact::default(); SLOTS], len: 0, alive: 0, reads: 0 }
    }
}

/// The slots in a set, from the lowest.
#[derive(Clone)]
struct SlotsIn(u64);

impl Iterator for SlotsIn {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let slot = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % SLOTS)?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

#[inline]
fn below(slot: usize) -> u64 {
    if slot < SLOTS { (1 << slot) - 1 } else { u64::MAX }
}

impl PathFacts {
    #[inline]
    pub fn push(&mut self, claim: Claim, reads: StateSet, pos: Pos) {
        if self.len < SLOTS - 1 {
            self.slots[self.len] = PathFact { claim, reads, group: 0, pos };
            self.alive |= 1 << self.len;
            self.reads |= reads;
        }
        self.push_unknown();
    }

    /// Holds the place of a test from which nothing is learnt.
    #[inline]
    pub fn push_unknown(&mut self) {
        self.len = SLOTS.min(self.len + 1);
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.alive &= below(len);
        if len == 0 {
            self.reads = 0;
        }
    }

    #[inline]
    pub fn forget(&mut self, changed: StateSet) {
        if self.reads & changed != 0 {
            for slot in SlotsIn(self.alive) {
                self.alive &= !(u64::from(self.slots[slot].reads & changed != 0) << slot);
            }
        }
    }

    /// Whether the last fact is in `slot`, and says just what the one in `earlier` says, or just the opposite.
    pub fn last_matches(&self, slot: usize, earlier: usize, is_opposite: bool) -> bool {
        let PathFact { claim, group, .. } = self.slots[earlier];
        let expected = if is_opposite { claim.opposite() } else { claim };
        self.len == slot + 1 && slot < SLOTS - 1 && group == 0 && self.slots[slot].claim == expected
    }

    /// Whether any test on the way was about this expression.
    pub fn has_tested(&self, subject: u64) -> bool {
        self.about(subject, self.alive) != 0
    }

    pub fn place_of(&self, slot: usize) -> Pos {
        self.slots[slot].pos
    }

    /// Turns the facts from `start` on into the fact that they do not all hold. Returns whether they were several.
    #[inline]
    pub fn deny(&mut self, start: usize) -> bool {
        if self.len <= start + 1 {
            self.slots[start.min(SLOTS - 1)].claim.is_outside ^= true;
            return false;
        }
        let all = below(self.len) & !below(start);
        if self.alive & all != all {
            self.truncate(start);
            return true;
        }
        // A group within these is followed by one claim about the whole of it, which takes its place.
        let mut end = start;
        for slot in SlotsIn(all) {
            if self.slots[slot].group == 0 {
                self.slots[end] = self.slots[slot];
                end += 1;
            }
        }
        self.truncate(end);
        self.slots[start..end].iter_mut().for_each(|fact| fact.group = below(end) & !below(start));
        true
    }

    /// Says whether `claim` must hold or cannot, if the facts settle that. With the answer comes the oldest slot that
    /// it needs.
    #[inline]
    pub fn decide(&self, claim: Claim) -> Option<(bool, usize)> {
        match self.about(claim.subject, self.alive) {
            0 => None,
            _ => self.decide_closely(claim),
        }
    }

    fn decide_closely(&self, claim: Claim) -> Option<(bool, usize)> {
        let holds = if self.refutes(claim, self.alive) {
            false
        } else if self.refutes(claim.opposite(), self.alive) {
            true
        } else {
            return None;
        };
        let refuted = if holds { claim.opposite() } else { claim };
        let is_enough = |&oldest: &usize| self.refutes(refuted, self.alive & !below(oldest));
        Some((holds, (0..self.len).rev().find(is_enough)?))
    }

    #[inline]
    fn about(&self, subject: u64, among: u64) -> u64 {
        SlotsIn(among).fold(0, |found, slot| found | u64::from(self.slots[slot].claim.subject == subject) << slot)
    }

    /// The claims in `slots` that are known to hold.
    fn certain(&self, slots: u64) -> impl Iterator<Item = Claim> + Clone {
        SlotsIn(slots).map(|slot| &self.slots[slot]).filter(|fact| fact.group == 0).map(|fact| fact.claim)
    }

    fn refutes(&self, claim: Claim, among: u64) -> bool {
        let related = self.about(claim.subject, among);
        let follows = |member: usize| {
            let member = self.slots[member].claim;
            let assumed = [claim].into_iter().filter(|claim| claim.subject == member.subject);
            let known = self.certain(self.about(member.subject, among));
            !can_all_hold(assumed.chain(known).chain([member.opposite()]))
        };
        let completes = |group: u64| group != 0 && group & !among == 0 && SlotsIn(group).all(follows);
        !can_all_hold([claim].into_iter().chain(self.certain(related)))
            || SlotsIn(related).any(|slot| completes(self.slots[slot].group))
    }
}
