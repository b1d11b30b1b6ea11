//! How a value of one play depends on the inputs.

use crate::inputs::InputId;
use vaultbake_ssl::ast::{Binary, Unary};

/// A position among a play's nodes. A node's operands come before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term(pub u32);

impl Term {
    /// A value with this term is the same whatever the inputs are.
    pub const FIXED: Term = Term(0);
}

#[derive(Clone, Copy)]
pub enum FormulaNode {
    Constant(i32),
    Input(InputId),
    /// The random number with this position among the play's, from `low` on. The operand is the seed.
    Draw {
        seed: Term,
        index: u32,
        low: i32,
        count: u32,
    },
    Unary(Unary, Term),
    Binary(Binary, Term, Term),
    /// If `short`, the result is one of the operands.
    Logical {
        is_or: bool,
        short: bool,
        pair: [Term; 2],
    },
    /// Whether this list lacks the message.
    Missing(i32, Term),
}

impl FormulaNode {
    pub fn operands(self) -> impl Iterator<Item = Term> {
        let operands = match self {
            FormulaNode::Constant(_) | FormulaNode::Input(_) => [None, None],
            FormulaNode::Draw { seed: a, .. } | FormulaNode::Unary(_, a) | FormulaNode::Missing(_, a) => {
                [Some(a), None]
            }
            FormulaNode::Binary(_, a, b) | FormulaNode::Logical { pair: [a, b], .. } => [Some(a), Some(b)],
        };
        operands.into_iter().flatten()
    }
}

pub struct Formulas {
    pub nodes: Vec<FormulaNode>,
    /// Has for each node a bit of each input below it. Inputs may share a bit.
    masks: Vec<u64>,
}

impl Formulas {
    pub fn new() -> Formulas {
        let mut formulas = Formulas { nodes: Vec::with_capacity(512), masks: Vec::with_capacity(512) };
        formulas.add(FormulaNode::Constant(0));
        formulas
    }

    pub fn add(&mut self, node: FormulaNode) -> Term {
        let own = if let FormulaNode::Input(input) = node { 1 << (input.0 % 64) } else { 0 };
        self.masks.push(node.operands().fold(own, |mask, operand| mask | self.mask(operand)));
        self.nodes.push(node);
        Term(self.nodes.len() as u32 - 1)
    }

    pub fn node(&self, term: Term) -> FormulaNode {
        self.nodes[term.0 as usize]
    }

    pub fn mask(&self, term: Term) -> u64 {
        self.masks[term.0 as usize]
    }

    /// All the terms that these are made of, in order.
    pub fn below(&self, roots: impl Iterator<Item = Term>) -> Vec<Term> {
        let mut is_seen = vec![false; self.nodes.len()];
        let (mut pending, mut found) = (Vec::from_iter(roots), Vec::new());
        while let Some(term) = pending.pop() {
            if !std::mem::replace(&mut is_seen[term.0 as usize], true) {
                found.push(term);
                pending.extend(self.node(term).operands());
            }
        }
        found.sort_unstable();
        found
    }

    pub fn inputs_below(&self, roots: impl Iterator<Item = Term>) -> impl Iterator<Item = InputId> {
        let input = |term| if let FormulaNode::Input(input) = self.node(term) { Some(input) } else { None };
        self.below(roots).into_iter().filter_map(input)
    }
}

pub fn integer_unary(operator: Unary, value: i32) -> i32 {
    match operator {
        Unary::Negate => value.wrapping_neg(),
        Unary::Not => i32::from(value == 0),
        Unary::BitNot => !value,
        Unary::Floor => value,
    }
}

/// There is no result for a division by zero, nor for a sum that the engine turns into a float.
pub fn integer_binary(operator: Binary, a: i32, b: i32) -> Option<i32> {
    Some(match operator {
        Binary::Add => a.checked_add(b).filter(|&sum| b <= 0 || sum < i32::MAX)?,
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::Divide | Binary::Modulo if b == 0 => return None,
        Binary::Divide => a.wrapping_div(b),
        Binary::Modulo => a.wrapping_rem(b),
        Binary::UnsignedDivide => (a as u32).checked_div(b as u32).unwrap_or(0) as i32,
        Binary::Power => (a as f32).powi(b) as i32,
        Binary::BitAnd => a & b,
        Binary::BitOr => a | b,
        Binary::BitXor => a ^ b,
        comparison => i32::from(comparison.compare(&a, &b)?),
    })
}

pub fn is_comparison(operator: Binary) -> bool {
    operator.compare(&0, &0).is_some()
}
