//! Finds the values of the bands from which the decoder's filters make given samples.
//!
//! One stage of the decoder takes a column's even and odd values through the matrix `[[1 + z, 2z], [2, -1 - z]]`, where
//! `z` is a delay of one pair. That matrix times itself is `1 + 6z + z²`. So a stage is undone by running it once more,
//! and then solving `x[k - 1] + 6 x[k] + x[k + 1] = u[k + 1]` for the evens and for the odds.

/// This is `3 - 2√2`, on which the pivots of that system settle within a few steps.
const SETTLED_PIVOT: f32 = 0.171_572_88;

/// Turns rows of `2^level` bands into rows of twice as many, in place. Samples are rows of one band. The values fill
/// whole rows, and the last few rows must be silent, since a value depends on the samples that follow it.
pub fn split_further(values: &mut [f32], level: u32) {
    let pivots: [f32; 8] = std::array::from_fn(|row| (0..=row).fold(0.0, |pivot, _| 1.0 / (6.0 - pivot)));
    let pivot = |row: usize| pivots.get(row).copied().unwrap_or(SETTLED_PIVOT);
    let (columns, width) = (1 << level, 2 << level);
    let pairs = values.len() / width;
    // The sweep down reads one pair ahead of the one that it writes.
    for pair in 0..pairs {
        for even in pair * width..pair * width + columns {
            let ahead = |at: usize| values.get(at + width).copied().unwrap_or(0.0);
            let odd = even + columns;
            let filtered =
                [ahead(even) + 2.0 * values[odd] + values[even], 2.0 * ahead(even) - values[odd] - ahead(odd)];
            for (at, filtered) in [even, odd].into_iter().zip(filtered) {
                let behind = if pair == 0 { 0.0 } else { values[at - width] };
                // The decoder ends by halving once for each stage.
                values[at] = flushed((2.0 * filtered - behind) * pivot(pair));
            }
        }
    }
    for at in (0..values.len().saturating_sub(width)).rev() {
        values[at] = flushed(values[at] - pivot(at / width) * values[at + width]);
    }
}

/// In silence the values decay until they are subnormal, and those are slow to work with.
fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-6 { 0.0 } else { value }
}
