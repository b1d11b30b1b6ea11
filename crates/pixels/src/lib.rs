//! The work that touches every pixel. It is a crate so that it can be optimised harder than its callers.

mod canvas;
mod deflate;

pub use canvas::{Canvas, PngStyle};
pub use deflate::Effort;

use std::ops::RangeInclusive;

/// Sets `used` for each palette index in `wanted` that a pixel has. It may set it for others that occur too.
pub fn mark_used(pixels: &[u8], wanted: RangeInclusive<u8>, used: &mut [bool; 256]) {
    let (first, span) = (*wanted.start(), wanted.end() - wanted.start());
    for chunk in pixels.chunks(512) {
        // With no early exit this compiles to vector code, and few chunks need the closer look.
        if chunk.iter().fold(false, |any, index| any | (index.wrapping_sub(first) <= span)) {
            chunk.iter().for_each(|&index| used[usize::from(index)] = true);
        }
    }
}
