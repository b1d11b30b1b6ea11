//! Finds values of the inputs that turn one test the other way, and keep some others as they are.
//!
//! It changes one input at a time, to the value that brings the tests nearest to holding. The values to try come from
//! working each comparison backwards.

use crate::formula::{FormulaNode, Formulas, Term, integer_binary, integer_unary, is_comparison};
use crate::inputs::{InputId, Inputs, PLAYER, SPEAKER, Settings};
use crate::random::{LAST_SEED, drawn};
use vaultbake_ssl::ast::{Binary, Unary};

/// A test, and how it should come out.
pub type Requirement = (Term, bool);

const MOST_CHANGES: usize = 16;
/// Working backwards stops after this many steps, since terms share their parts.
const MOST_BACKWARD_STEPS: usize = 2000;
/// Every value of a range this small is tried.
const SMALL_RANGE: i64 = 12;
/// Trying every seed stops when it has worked out this many nodes.
const SEED_EFFORT: usize = 40_000;

#[derive(Clone, Copy, Default)]
struct Outcome {
    value: i32,
    /// How far the node is from being false, and from being true.
    distance: [f32; 2],
}

struct Problem<'a> {
    inputs: &'a Inputs<'a>,
    /// The operands of these nodes are positions in this list.
    nodes: Vec<FormulaNode>,
    requirements: Vec<(usize, bool)>,
    values: Vec<(InputId, i32)>,
    outcomes: Vec<Outcome>,
}

/// `frozen` inputs keep their values. With `is_strict`, a variable gets only values that some script writes out.
pub fn solve(
    formulas: &Formulas,
    inputs: &Inputs,
    (goal, kept): (Requirement, &[Requirement]),
    settings: &Settings,
    frozen: &Settings,
    is_strict: bool,
) -> Option<Settings> {
    if goal.0 == Term::FIXED {
        return None;
    }
    let mut problem = Problem::new(formulas, inputs, goal, kept, settings);
    let mut distance = problem.evaluate();
    for _ in 0..MOST_CHANGES {
        if distance == 0.0 {
            let mut solution = settings.clone();
            problem.values.iter().for_each(|&(input, value)| inputs.set(&mut solution, input, value));
            return Some(solution);
        }
        let (before, mut best) = (problem.values.clone(), None);
        let mut changes = problem.changes(is_strict);
        changes.retain(|&(input, _)| frozen.get(input).is_none());
        for (input, value) in changes {
            problem.change(input, value);
            let cost: u32 = problem.values.iter().map(|&(input, value)| inputs[input].cost_of(value)).sum();
            let is_borrowed = inputs[input].identity.is_some_and(|own| own != value);
            let rank = (problem.evaluate(), cost, is_borrowed, value < 0, value.abs_diff(inputs[input].typical));
            if rank.0 < distance && best.as_ref().is_none_or(|(known, _)| rank < *known) {
                best = Some((rank, problem.values.clone()));
            }
            problem.values.copy_from_slice(&before);
        }
        let mut best = best.map(|(rank, values)| (rank.0, values));
        if frozen.get(Inputs::SEED).is_none() && best.as_ref().is_none_or(|(nearest, _)| *nearest > 0.0) {
            best = problem.best_seed(best.as_ref().map_or(distance, |(nearest, _)| *nearest)).or(best);
        }
        problem.values = best?.1;
        distance = problem.evaluate();
    }
    None
}

/// Maps a gap of any size to between 1 and 2, so that a test that holds counts for more than any approach.
fn gap(size: i64) -> f32 {
    if size <= 0 { 0.0 } else { 1.0 + (size as f32).ln_1p() / 24.0 }
}

impl<'a> Problem<'a> {
    fn new(
        formulas: &Formulas,
        inputs: &'a Inputs<'a>,
        goal: Requirement,
        kept: &[Requirement],
        settings: &Settings,
    ) -> Self {
        // Only the tests that share inputs with the goal, however indirectly, can be upset.
        let (mut mask, mut before) = (formulas.mask(goal.0), 0);
        while std::mem::replace(&mut before, mask) != mask {
            for other in kept.iter().map(|(term, _)| formulas.mask(*term)) {
                mask |= if other & mask != 0 { other } else { 0 };
            }
        }
        let related = kept.iter().copied().filter(|(term, _)| formulas.mask(*term) & mask != 0);
        let requirements = Vec::from_iter([goal].into_iter().chain(related));
        let terms = formulas.below(requirements.iter().map(|(term, _)| *term));
        let at = |term: Term| Term(terms.partition_point(|known| *known < term) as u32);
        let mut values: Vec<(InputId, i32)> = Vec::new();
        let nodes = Vec::from_iter(terms.iter().map(|&term| match formulas.node(term) {
            // From here on, an input's number is its position among the values.
            FormulaNode::Input(input) => {
                let known = values.iter().position(|(known, _)| *known == input);
                values.extend(known.is_none().then(|| (input, inputs.value(input, settings))));
                FormulaNode::Input(InputId(known.unwrap_or(values.len() - 1) as u32))
            }
            FormulaNode::Draw { seed, index, low, count } => FormulaNode::Draw { seed: at(seed), index, low, count },
            FormulaNode::Unary(operator, a) => FormulaNode::Unary(operator, at(a)),
            FormulaNode::Binary(operator, a, b) => FormulaNode::Binary(operator, at(a), at(b)),
            FormulaNode::Logical { is_or, short, pair } => FormulaNode::Logical { is_or, short, pair: pair.map(at) },
            FormulaNode::Missing(list, a) => FormulaNode::Missing(list, at(a)),
            constant => constant,
        }));
        let requirements = requirements.into_iter().map(|(term, holds)| (at(term).0 as usize, holds)).collect();
        Problem { inputs, outcomes: vec![Outcome::default(); nodes.len()], nodes, requirements, values }
    }

    /// An answer about an object needs that object to be there.
    fn change(&mut self, input: InputId, value: i32) {
        self.values.iter_mut().filter(|(known, _)| *known == input).for_each(|(_, old)| *old = value);
        if let Some(owner) = self.inputs[input].owner
            && self.values.contains(&(owner, 0))
        {
            self.change(owner, self.inputs[owner].identity.unwrap_or(0));
        }
    }

    /// How far the requirements are from holding. The goal weighs most, so that it is met first and the rest mended.
    fn evaluate(&mut self) -> f32 {
        for at in 0..self.nodes.len() {
            self.outcomes[at] = self.outcome_of(self.nodes[at]);
        }
        let distance = |&(at, holds): &(usize, bool)| self.outcomes[at].distance[usize::from(holds)];
        distance(&self.requirements[0]) * 2.5 + self.requirements[1..].iter().map(distance).sum::<f32>()
    }

    fn outcome_of(&self, node: FormulaNode) -> Outcome {
        let of = |term: Term| self.outcomes[term.0 as usize];
        let plain = |value: i32| Outcome { value, distance: [gap(i64::from(value).abs()), gap(i64::from(value == 0))] };
        match node {
            FormulaNode::Constant(value) => plain(value),
            FormulaNode::Input(at) => plain(self.values[at.0 as usize].1),
            FormulaNode::Draw { seed, index, low, count } => {
                plain(low.wrapping_add((drawn(of(seed).value, index) % count) as i32))
            }
            FormulaNode::Unary(Unary::Not, a) => {
                Outcome { value: i32::from(of(a).value == 0), distance: [of(a).distance[1], of(a).distance[0]] }
            }
            FormulaNode::Unary(operator, a) => plain(integer_unary(operator, of(a).value)),
            FormulaNode::Missing(list, a) => plain(i32::from(self.inputs.lacks_message(list, of(a).value))),
            FormulaNode::Logical { is_or, short, pair } => {
                let ([a, b], settling) = (pair.map(of), usize::from(is_or));
                let picked = if (a.value != 0) == is_or { a.value } else { b.value };
                let mut distance = [0.0; 2];
                distance[settling] = a.distance[settling].min(b.distance[settling]);
                distance[1 - settling] = a.distance[1 - settling] + b.distance[1 - settling];
                Outcome { value: if short { picked } else { i32::from(picked != 0) }, distance }
            }
            FormulaNode::Binary(operator, a, b) => {
                let (left, right) = (of(a), of(b));
                let value = integer_binary(operator, left.value, right.value).unwrap_or(0);
                let above = i64::from(left.value) - i64::from(right.value);
                let is_truth = self.is_truth(a) && (0..=1).contains(&right.value);
                // `(a and b) == false` is as far from holding as its left side is.
                let equality = match is_truth {
                    true => [left.distance[1 - right.value as usize], left.distance[right.value as usize]],
                    false => [gap(i64::from(above == 0)), gap(above.abs())],
                };
                let distance = match operator {
                    Binary::Equal => equality,
                    Binary::NotEqual => [equality[1], equality[0]],
                    Binary::Less => [gap(-above), gap(above + 1)],
                    Binary::LessEqual => [gap(1 - above), gap(above)],
                    Binary::Greater => [gap(above), gap(1 - above)],
                    Binary::GreaterEqual => [gap(above + 1), gap(-above)],
                    _ => return plain(value),
                };
                Outcome { value, distance }
            }
        }
    }

    fn is_truth(&self, term: Term) -> bool {
        match self.nodes[term.0 as usize] {
            FormulaNode::Binary(operator, ..) => is_comparison(operator),
            node => matches!(node, FormulaNode::Logical { short: false, .. } | FormulaNode::Unary(Unary::Not, _)),
        }
    }

    /// The changes that are worth trying from the present values.
    fn changes(&self, is_strict: bool) -> Vec<(InputId, i32)> {
        let mut wishes = Vec::new();
        let truth = |term: Term| [0, 1].map(|value| (term, value));
        for node in &self.nodes {
            match *node {
                FormulaNode::Binary(operator, a, b) if is_comparison(operator) => {
                    for (side, other) in [(a, b), (b, a)] {
                        let value = self.outcomes[other.0 as usize].value;
                        wishes.extend([-1, 0, 1].map(|step| (side, value.saturating_add(step))));
                    }
                }
                FormulaNode::Logical { pair, .. } => wishes.extend(pair.into_iter().flat_map(truth)),
                FormulaNode::Unary(Unary::Not, a) => wishes.extend(truth(a)),
                _ => {}
            }
        }
        wishes.extend(self.requirements.iter().flat_map(|&(at, _)| truth(Term(at as u32))));
        let mut changes = self.work_backwards(wishes);
        for &(id, _) in self.values.iter().filter(|(id, _)| *id != Inputs::SEED) {
            let input = &self.inputs[id];
            let (low, high) = (*input.range.start(), *input.range.end());
            let listed = input.stored.iter().flat_map(|stored| stored.constants.iter().copied());
            changes.extend(listed.chain([input.typical]).map(|value| (id, value)));
            if i64::from(high) - i64::from(low) < SMALL_RANGE {
                changes.extend((low..=high).map(|value| (id, value)));
            }
            if let Some(own) = input.identity {
                changes.retain(|(other, _)| *other != id);
                let objects = [0, own, PLAYER, SPEAKER].into_iter().filter(|object| input.range.contains(object));
                changes.extend(objects.map(|object| (id, object)));
            }
        }
        changes.sort_unstable();
        changes.dedup();
        let is_named = |&(id, value): &(InputId, i32)| match &self.inputs[id].stored {
            Some(stored) => stored.names(value),
            None => self.inputs[id].range.clone().nth(SMALL_RANGE as usize).is_none(),
        };
        changes.retain(|change| {
            change.0 != Inputs::SEED && !self.values.contains(change) && (!is_strict || is_named(change))
        });
        changes
    }

    /// Turns wishes for the values of nodes into wishes for those of inputs.
    fn work_backwards(&self, wishes: Vec<(Term, i32)>) -> Vec<(InputId, i32)> {
        let (mut changes, mut wishes) = (Vec::new(), std::collections::VecDeque::from(wishes));
        let value_of = |term: Term| self.outcomes[term.0 as usize].value;
        for _ in 0..MOST_BACKWARD_STEPS {
            let Some((term, wanted)) = wishes.pop_front() else { break };
            match self.nodes[term.0 as usize] {
                FormulaNode::Input(at) => {
                    let id = self.values[at.0 as usize].0;
                    changes.push((id, wanted.clamp(*self.inputs[id].range.start(), *self.inputs[id].range.end())));
                }
                FormulaNode::Unary(operator, a) if operator != Unary::Not => {
                    wishes.push_back((a, integer_unary(operator, wanted)));
                }
                FormulaNode::Binary(operator, a, b) => {
                    for (side, other, is_left) in [(a, b, true), (b, a, false)] {
                        if !matches!(self.nodes[side.0 as usize], FormulaNode::Constant(_)) {
                            let values = operands_for(operator, wanted, value_of(side), value_of(other), is_left);
                            wishes.extend(values.into_iter().flatten().map(|value| (side, value)));
                        }
                    }
                }
                _ => {}
            }
        }
        changes
    }

    fn best_seed(&mut self, mut nearest: f32) -> Option<(f32, Vec<(InputId, i32)>)> {
        let at = self.values.iter().position(|(input, _)| *input == Inputs::SEED)?;
        let mut best = None;
        for seed in 1..=LAST_SEED.min((SEED_EFFORT / self.nodes.len()).max(100) as i32) {
            self.values[at].1 = seed;
            let distance = self.evaluate();
            if distance < nearest {
                nearest = distance;
                best = Some((distance, self.values.clone()));
            }
            if nearest == 0.0 {
                break;
            }
        }
        best
    }
}

/// Values for one operand, which is now `own`, with which the operator gives `wanted` or comes close.
fn operands_for(operator: Binary, wanted: i32, own: i32, other: i32, is_left: bool) -> [Option<i32>; 2] {
    let one = |value| [value, None];
    match operator {
        Binary::Add => one(wanted.checked_sub(other)),
        Binary::Subtract if is_left => one(wanted.checked_add(other)),
        Binary::Subtract => one(other.checked_sub(wanted)),
        Binary::Multiply if other == 0 => one(Some(wanted)),
        Binary::Multiply => [wanted.checked_div(other), wanted.checked_div(other).map(|less| less.saturating_add(1))],
        Binary::Divide | Binary::UnsignedDivide if is_left => one(wanted.checked_mul(other)),
        Binary::Divide | Binary::UnsignedDivide => one(other.checked_div(wanted)),
        Binary::Modulo if is_left => one(own.checked_rem(other).and_then(|rest| (own - rest).checked_add(wanted))),
        Binary::BitAnd if wanted & other != 0 || wanted == 0 => one(Some(own & !other | wanted & other)),
        Binary::BitAnd => [Some(own | other), Some(own | other & other.wrapping_neg())],
        Binary::BitOr => one(Some(wanted & !other)),
        Binary::BitXor => one(Some(wanted ^ other)),
        _ => [None, None],
    }
}
