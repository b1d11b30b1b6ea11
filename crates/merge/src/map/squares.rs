//! Merges floors and roofs square by square.

use super::thing::{Fields, into_fields, into_items};
use crate::Three;
use crate::judge::{ConflictPlace, Judge, Subject};
use crate::values::{shown, uncontested};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vaultbake_schemas::map::{BLANK_TILE, GRID_WIDTH, SQUARES};

const HALVES: [&str; 2] = ["floor", "roof"];
const ROW: usize = GRID_WIDTH as usize / 2;

/// A tile, by number or by name, and its flags if it has any.
type Square = (Value, Option<Value>);

/// The floor and the roof of one elevation. Those of an absent one are blank.
#[derive(Clone, PartialEq)]
pub struct Level {
    pub is_present: bool,
    halves: [Vec<Square>; 2],
}

impl Level {
    pub fn read(elevation: &mut Fields) -> Level {
        let is_present = HALVES.iter().any(|half| elevation.get(*half).is_some_and(Value::is_array));
        let halves = HALVES.map(|half| {
            let mut flags = into_fields(elevation.remove(&format!("{half}_flags")).unwrap_or_default());
            let mut tiles = into_items(elevation.remove(half));
            tiles.resize(SQUARES, BLANK_TILE.into());
            let mut flags_of = |at: usize| if flags.is_empty() { None } else { flags.remove(&at.to_string()) };
            tiles.into_iter().enumerate().map(|(at, tile)| (tile, flags_of(at))).collect()
        });
        Level { is_present, halves }
    }

    pub fn write(self) -> Fields {
        let mut fields = Fields::new();
        for (half, squares) in HALVES.into_iter().zip(self.halves) {
            let flags =
                squares.iter().enumerate().filter_map(|(at, (_, flags))| Some((at.to_string(), flags.clone()?)));
            let flags = Some(Fields::from_iter(flags)).filter(|flags| !flags.is_empty());
            fields.extend(flags.map(|flags| (format!("{half}_flags"), flags.into())));
            let tiles = self.is_present.then(|| Vec::from_iter(squares.into_iter().map(|(tile, _)| tile)));
            fields.insert(half.into(), json!(tiles));
        }
        fields
    }

    pub fn merge(judge: &mut Judge, elevation: usize, levels: Three<&Level>) -> Level {
        Level {
            is_present: uncontested(levels.map(|level| level.is_present)).expect("a change of two states is the same"),
            halves: [0, 1]
                .map(|half| merge_half(judge, elevation, HALVES[half], levels.map(|level| &*level.halves[half]))),
        }
    }
}

/// Takes the first square out of `squares`, with all that touch it.
fn take_patch(squares: &mut BTreeSet<usize>) -> Option<Vec<usize>> {
    let (mut patch, mut next) = (vec![squares.pop_first()?], 0);
    while let Some(&square) = patch.get(next) {
        let around = [square + 1, square + ROW, square.wrapping_sub(1), square.wrapping_sub(ROW)];
        patch.extend(around.into_iter().filter(|neighbor| squares.remove(neighbor)));
        next += 1;
    }
    Some(patch)
}

fn merge_half(judge: &mut Judge, elevation: usize, half: &str, versions: Three<&[Square]>) -> Vec<Square> {
    let outcomes = Vec::from_iter((0..SQUARES).map(|at| uncontested(versions.map(|squares| &squares[at]))));
    let mut disputed = BTreeSet::from_iter((0..SQUARES).filter(|&at| outcomes[at].is_none()));
    let mut merged = Vec::from_iter(outcomes.into_iter().map(|square| square.cloned().unwrap_or_default()));
    while let Some(patch) = take_patch(&mut disputed) {
        let (first, others) = (patch[0], patch.len() - 1);
        let more = if others > 0 { format!(" and {others} beside it") } else { String::new() };
        let place = ConflictPlace { elevation, tile: (first / ROW * 4 * ROW + first % ROW * 2) as i64 };
        let subject = Subject {
            id: format!("{half} {elevation} {first}"),
            words: format!("{half} square {first} of elevation {elevation}{more}"),
            places: Some([place; 2]),
        };
        let account = |side: usize| {
            let tiles = BTreeSet::from_iter(patch.iter().map(|&at| shown(&versions[side][at].0)));
            let more = if tiles.len() > 1 { " and others" } else { "" };
            format!("laid tile {}{more}", shown(&versions[side][first].0))
        };
        let winner = judge.settle(&subject, [1, 2].map(account)).of(versions);
        patch.into_iter().for_each(|at| merged[at] = winner[at].clone());
    }
    merged
}
