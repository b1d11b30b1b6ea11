//! Works out which object of one version of a map is which of another.
//!
//! Nothing names an object for sure: ids repeat, and editors renumber them. So pairs are made in rounds, the best
//! evidence first.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub struct Evidence {
    /// This is its pid, or its script's line.
    pub identity: String,
    /// This is what an object that takes its place would share with it, such as its type.
    pub class: String,
    pub id: Option<i64>,
    /// The elevation and the hex. A thing in an inventory has no place.
    pub place: Option<(u64, i64)>,
    /// This is all else that has a meaning.
    pub contents: String,
}

/// Says what must be equal for two things to be paired.
#[derive(Clone, Copy)]
pub struct Round(u8);

const IDENTITY: u8 = 1;
const ID: u8 = 2;
const PLACE: u8 = 4;
const CONTENTS: u8 = 8;
/// With this, a pair is made only if neither side has a second candidate.
const ALONE: u8 = 16;

/// For telling people what changed, where a wrong guess costs little.
pub const TO_DESCRIBE: &[Round] = &[
    Round(IDENTITY | ID | PLACE | CONTENTS),
    Round(IDENTITY | PLACE | CONTENTS),
    Round(IDENTITY | ID | PLACE),
    Round(IDENTITY | ID | CONTENTS),
    Round(IDENTITY | PLACE),
    Round(IDENTITY | ID),
    Round(IDENTITY | CONTENTS),
];

/// For a merge, where a wrong guess would carry one object's change over to another.
pub const TO_MERGE: &[Round] = &[
    Round(IDENTITY | ID | PLACE | CONTENTS),
    Round(IDENTITY | PLACE | CONTENTS),
    Round(IDENTITY | ID | PLACE),
    Round(IDENTITY | ID | CONTENTS | ALONE),
    Round(IDENTITY | PLACE),
    Round(IDENTITY | ID | ALONE),
    Round(IDENTITY | CONTENTS | ALONE),
    Round(ID | PLACE | ALONE),
];

/// For the things that two sides added.
pub const TWINS: &[Round] = &[Round(IDENTITY | PLACE | CONTENTS), Round(IDENTITY | PLACE)];

impl Round {
    fn asks(self, part: u8) -> bool {
        self.0 & part != 0
    }

    fn key(self, thing: &Evidence) -> impl std::hash::Hash + Eq {
        (
            if self.asks(IDENTITY) { &thing.identity } else { &thing.class },
            self.asks(ID).then_some(thing.id),
            self.asks(PLACE).then_some(thing.place),
            self.asks(CONTENTS).then_some(&thing.contents),
        )
    }
}

/// Returns, for each old thing, the index of the new one that it became.
pub fn pair<'a>(
    old: impl IntoIterator<Item = &'a Evidence>,
    new: impl IntoIterator<Item = &'a Evidence>,
    rounds: &[Round],
) -> Vec<Option<usize>> {
    let (old, new) = (Vec::from_iter(old), Vec::from_iter(new));
    let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for round in rounds {
        let mut groups: FxHashMap<_, [VecDeque<usize>; 2]> = FxHashMap::default();
        for index in (0..old.len()).filter(|&index| partners[index].is_none()) {
            groups.entry(round.key(old[index])).or_default()[0].push_back(index);
        }
        for index in (0..new.len()).filter(|&index| !is_taken[index]) {
            groups.entry(round.key(new[index])).or_default()[1].push_back(index);
        }
        for [olds, news] in groups.into_values() {
            if !round.asks(ALONE) || olds.len() + news.len() == 2 {
                olds.into_iter().zip(news).for_each(|(old, new)| (partners[old], is_taken[new]) = (Some(new), true));
            }
        }
    }
    partners
}
