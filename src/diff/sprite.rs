//! Compares two sprites as they would be shown.

use super::fields;
use serde_json::json;
use vaultbake_schemas::frm::{Frame, Frm};

/// A split file has only the direction `split`.
pub fn changes(old: &Frm, new: &Frm, split: Option<usize>) -> Vec<String> {
    let [before, after] = [old, new].map(|frm| {
        json!({
            "fps": frm.effective_fps(),
            "action frame": frm.action_frame,
            "number of frames": frm.frames_per_direction,
        })
    });
    let mut lines = fields::changes("", &before, &after);
    let directions = split.map_or(0..6, |direction| direction..direction + 1);
    let by_direction: Vec<_> = directions.map(|direction| (direction, in_direction(old, new, direction))).collect();
    if by_direction.iter().all(|(_, changes)| *changes == by_direction[0].1) {
        lines.extend(by_direction[0].1.clone());
    } else {
        for (direction, changes) in by_direction {
            lines.extend(changes.into_iter().map(|change| format!("direction {direction}: {change}")));
        }
    }
    lines
}

fn pair_change(what: &str, old: (i16, i16), new: (i16, i16)) -> Option<String> {
    (old != new).then(|| format!("{what} changed from {old:?} to {new:?}"))
}

fn in_direction(old: &Frm, new: &Frm, direction: usize) -> Vec<String> {
    let shift = |frm: &Frm| (frm.shift_x[direction], frm.shift_y[direction]);
    let mut lines = Vec::from_iter(pair_change("shift", shift(old), shift(new)));
    for (index, (old, new)) in old.direction(direction).iter().zip(new.direction(direction)).enumerate() {
        let step = pair_change("step", (old.step_x, old.step_y), (new.step_x, new.step_y));
        lines.extend(picture_change(old, new).into_iter().chain(step).map(|change| format!("frame {index}: {change}")));
    }
    lines
}

fn picture_change(old: &Frame, new: &Frame) -> Option<String> {
    if (old.width, old.height) != (new.width, new.height) {
        return Some(format!("size changed from {} x {} to {} x {}", old.width, old.height, new.width, new.height));
    }
    let width = usize::from(old.width);
    let changed: Vec<usize> = (0..old.pixels.len()).filter(|&at| old.pixels[at] != new.pixels[at]).collect();
    let columns = || changed.iter().map(|at| at % width);
    let (first, last) = ((columns().min()?, changed.first()? / width), (columns().max()?, changed.last()? / width));
    Some(match changed.len() {
        1 => format!("1 pixel changed, at {first:?}"),
        count => format!("{count} pixels changed, between {first:?} and {last:?}"),
    })
}
