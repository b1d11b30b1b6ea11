//! Deflate's canonical prefix codes.

use std::collections::VecDeque;

#[derive(Clone, Copy, Default)]
pub struct Codeword {
    /// The bits are in the order in which they are written.
    pub bits: u32,
    pub length: u32,
}

impl Codeword {
    pub fn then(self, next: Codeword) -> Codeword {
        Codeword { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

/// A complete code for the symbols that occur, with no word longer than `longest`.
pub fn codes<const N: usize>(mut counts: [u32; N], longest: u8) -> [Codeword; N] {
    // Some decoders refuse a code with one word.
    counts[..2].iter_mut().for_each(|count| *count = (*count).max(1));
    let mut lengths = optimal_lengths(&counts);
    // Flatter counts give a shallower tree; this is rare, and costs little.
    while lengths.iter().any(|&length| length > longest) {
        counts = counts.map(|count| count.div_ceil(2));
        lengths = optimal_lengths(&counts);
    }
    let mut next_word = [0_u32; 17];
    lengths.iter().filter(|&&length| length > 0).for_each(|&length| next_word[usize::from(length) + 1] += 1);
    (2..next_word.len()).for_each(|length| next_word[length] = (next_word[length] + next_word[length - 1]) << 1);
    lengths.map(|length| {
        let word = &mut next_word[usize::from(length)];
        *word += 1;
        Codeword {
            bits: (*word - 1).reverse_bits().checked_shr(32 - u32::from(length)).unwrap_or(0),
            length: length.into(),
        }
    })
}

/// This is Huffman's algorithm, in which the nodes below `N` are the symbols.
fn optimal_lengths<const N: usize>(counts: &[u32; N]) -> [u8; N] {
    let mut leaves: Vec<_> = (0..N).filter(|&node| counts[node] > 0).map(|node| (counts[node], node)).collect();
    leaves.sort_unstable();
    // Parents are made in order of their counts, so the least root is at the front of one of two queues.
    let (mut leaves, mut parents) = (VecDeque::from(leaves), VecDeque::with_capacity(N));
    let mut children = Vec::with_capacity(N);
    while leaves.len() + parents.len() > 1 {
        let mut least = || {
            let is_parent = leaves.front().is_none_or(|leaf| parents.front().is_some_and(|parent| parent < leaf));
            if is_parent { parents.pop_front() } else { leaves.pop_front() }.expect("two roots are left")
        };
        let (left, right) = (least(), least());
        parents.push_back((left.0 + right.0, N + children.len()));
        children.push([left.1, right.1]);
    }
    let mut depths = vec![0; N + children.len()];
    for (parent, pair) in children.iter().enumerate().rev() {
        pair.iter().for_each(|&child| depths[child] = depths[N + parent] + 1);
    }
    std::array::from_fn(|symbol| depths[symbol])
}
