//! A palette as the screen shows it, and the colours that the engine animates.

use schemars::JsonSchema;
use serde::Serialize;
use std::ops::RangeInclusive;

pub type Colors = [[u8; 3]; 256];

/// The colours that a sprite is shown in.
pub struct Paint {
    pub colors: Colors,
    /// A picture with its own palette shows index 0 like any other.
    pub opaque: bool,
}

pub const CYCLING: RangeInclusive<u8> = 229..=254;

/// At step `t`, index `first + i` shows `colors[(i - t) mod colors.len()]`.
#[derive(Serialize, JsonSchema)]
pub struct Cycle {
    pub name: &'static str,
    pub first: u8,
    pub count: u8,
    step_ms: u32,
    colors: &'static [[u8; 3]],
}

impl Cycle {
    /// Returns the colours that the cycle's entries show at step 0.
    pub fn first_colors(&self) -> &'static [[u8; 3]] {
        &self.colors[..self.count.into()]
    }

    /// Sets the cycle's entries to what they show after so many milliseconds.
    pub fn show(&self, time_ms: u32, palette: &mut Colors) {
        let (length, step) = (self.colors.len(), (time_ms / self.step_ms) as usize);
        for index in 0..usize::from(self.count) {
            palette[usize::from(self.first) + index] = self.colors[(index + length - step % length) % length];
        }
    }
}

/// Red falls from 240 to 0 and rises again, by 16 a step.
const ALARM: [[u8; 3]; 30] = {
    let mut colors = [[0; 3]; 30];
    let mut step = 0;
    while step < colors.len() {
        colors[step][0] = step.abs_diff(15) as u8 * 16;
        step += 1;
    }
    colors
};

/// These are the colours on screen, which are the engine's eight-bit tables without their two low bits.
#[rustfmt::skip]
pub const CYCLES: [Cycle; 6] = [
    Cycle { name: "slime", first: 229, count: 4, step_ms: 200,
        colors: &[[0, 108, 0], [8, 112, 4], [24, 120, 12], [40, 128, 24]] },
    Cycle { name: "monitors", first: 233, count: 5, step_ms: 100,
        colors: &[[104, 104, 108], [96, 100, 124], [84, 104, 140], [0, 144, 160], [104, 184, 252]] },
    Cycle { name: "slow_fire", first: 238, count: 5, step_ms: 200,
        colors: &[[252, 0, 0], [212, 0, 0], [144, 40, 8], [252, 116, 0], [252, 56, 0]] },
    Cycle { name: "fast_fire", first: 243, count: 5, step_ms: 142,
        colors: &[[68, 0, 0], [120, 0, 0], [176, 0, 0], [120, 0, 0], [68, 0, 0]] },
    Cycle { name: "shore", first: 248, count: 6, step_ms: 200,
        colors: &[[80, 60, 40], [72, 56, 40], [64, 52, 36], [60, 48, 36], [52, 44, 32], [48, 40, 32]] },
    Cycle { name: "alarm", first: 254, count: 1, step_ms: 33, colors: &ALARM },
];
