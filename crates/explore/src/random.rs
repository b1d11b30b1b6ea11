//! The numbers that each seed gives, as `web/runtime/random.js` makes them.

use std::sync::LazyLock;

/// The search tries the seeds from 1 to this.
pub const LAST_SEED: i32 = 2000;

const MODULUS: u64 = 0x7fff_ffff;
const MULTIPLIER: u64 = 16807;
const TABLE_SIZE: usize = 32;
const WARM_UP: usize = 8;
const DRAWS_KEPT: usize = 64;

pub struct Dice {
    state: u64,
    table: [u32; TABLE_SIZE],
    last: u32,
}

impl Dice {
    pub fn new(seed: i32) -> Dice {
        let mut dice = Dice { state: seed as u64, table: [0; TABLE_SIZE], last: 0 };
        for at in 0..WARM_UP + TABLE_SIZE {
            dice.last = dice.step();
            dice.table[at.saturating_sub(WARM_UP)] = dice.last;
        }
        dice
    }

    fn step(&mut self) -> u32 {
        self.state = self.state * MULTIPLIER % MODULUS;
        self.state as u32
    }

    pub fn roll(&mut self) -> u32 {
        let (slot, fresh) = (self.last as usize % TABLE_SIZE, self.step());
        self.last = std::mem::replace(&mut self.table[slot], fresh);
        self.last
    }
}

/// The number that a seed gives after so many others.
pub fn drawn(seed: i32, index: u32) -> u32 {
    static FIRST: LazyLock<Vec<[u32; DRAWS_KEPT]>> = LazyLock::new(|| {
        let first_of = |mut dice: Dice| std::array::from_fn(|_| dice.roll());
        (1..=LAST_SEED).map(|seed| first_of(Dice::new(seed))).collect()
    });
    FIRST[seed as usize - 1].get(index as usize).copied().unwrap_or_else(|| {
        let mut dice = Dice::new(seed);
        (0..=index).fold(0, |_, _| dice.roll())
    })
}
