//! A sprite as the engine would show it, from one FRM or from a split set.

use crate::config::Config;
use crate::read::art;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_editable::colors::{CYCLES, CYCLING};
use vaultbake_engine::Context;
use vaultbake_pixels::mark_used;
use vaultbake_schemas::frm::{Frame, Frm};

pub struct Sprite {
    pub key: Arc<str>,
    files: Vec<Frm>,
    /// For each of one or six directions, holds the index of the file that it comes from.
    directions: Vec<usize>,
    /// Tile art ignores shifts and steps, and hangs from its top-left corner.
    is_tile: bool,
    /// The names of the colour cycles that it uses.
    pub cycles: Vec<&'static str>,
    /// Holds the FRM's bytes if it was made from other sources.
    pub encoded: Option<Vec<u8>>,
}

impl Sprite {
    /// `split_files` count only for the key of a split set.
    pub fn read(
        config: &Config,
        key: &Arc<str>,
        split_files: &[Arc<str>],
        context: &mut Context,
    ) -> Result<Sprite, Diagnostic> {
        let sources = if key.ends_with(".fr0") { split_files } else { std::slice::from_ref(key) };
        let (mut files, mut failures, mut encoded) = (Vec::new(), Vec::new(), None);
        for source in sources {
            let file = art::read(config, source, context).and_then(|input| {
                let file = Frm::from_bytes(&input.bytes).map_err(|error| Diagnostic::malformed(source, &error));
                encoded = input.source.map(|_| input.bytes);
                file
            });
            file.map_or_else(|failure| failures.push(failure), |file| files.push(file));
        }
        if let Some(last) = failures.pop() {
            failures.into_iter().for_each(|failure| context.report(failure));
            return Err(last);
        }
        if sources[0] != *key {
            let message = format!("this split set has no .fr0; {} stands in for the missing directions", sources[0]);
            context.report(Diagnostic::new(Code::IncompleteSplit, message).at(Location::file(&sources[0])));
        }
        // The engine falls back on `.fr0` for a direction that has no file.
        let file_of = |direction: u8| {
            sources.iter().position(|source| source.ends_with(char::from(b'0' + direction))).unwrap_or(0)
        };
        Ok(Sprite { encoded, ..Sprite::of_files(key, files, (0..6).map(file_of).collect()) })
    }

    /// `directions` has the index of the file for each of the six.
    pub fn of_files(key: &Arc<str>, files: Vec<Frm>, directions: Vec<usize>) -> Sprite {
        let is_tile = matches!(key.split('/').collect::<Vec<_>>()[..], ["art", "tiles", ..] | ["art", _, "tiles", _]);
        let mut sprite = Sprite { key: key.clone(), files, directions, is_tile, cycles: Vec::new(), encoded: None };
        let same_frames = |a: &[Frame], b: &[Frame]| std::ptr::eq(a, b) || a == b;
        if is_tile
            || (1..6).all(|other| {
                sprite.shift(other) == sprite.shift(0) && same_frames(sprite.frames(other), sprite.frames(0))
            })
        {
            sprite.directions.truncate(1);
        }
        sprite
    }

    /// There is one file, unless the sprite is a split set.
    pub fn files(&self) -> &[Frm] {
        &self.files
    }

    pub fn header(&self) -> &Frm {
        &self.files[0]
    }

    pub fn direction_count(&self) -> usize {
        self.directions.len()
    }

    pub fn frames(&self, direction: usize) -> &[Frame] {
        self.files[self.directions[direction]].direction(direction)
    }

    pub fn all_frames(&self) -> impl Iterator<Item = &Frame> {
        (0..self.direction_count()).flat_map(|direction| self.frames(direction))
    }

    pub fn shift(&self, direction: usize) -> [i64; 2] {
        let file = &self.files[self.directions[direction]];
        [file.shift_x[direction].into(), file.shift_y[direction].into()]
    }

    pub fn is_still(&self) -> bool {
        self.all_frames().count() == 1
    }

    /// Each frame's top-left corner from the centre of the hex, with the steps so far added.
    pub fn corners(&self, direction: usize) -> impl Iterator<Item = [i64; 2]> {
        self.frames(direction).iter().scan(self.shift(direction), |[x, y], frame| {
            *x += i64::from(frame.step_x);
            *y += i64::from(frame.step_y);
            Some(if self.is_tile {
                [0, 0]
            } else {
                [*x - i64::from(frame.width / 2), *y - i64::from(frame.height) + 1]
            })
        })
    }

    pub fn find_cycles(&mut self) {
        let mut used = [false; 256];
        self.all_frames().for_each(|frame| mark_used(&frame.pixels, CYCLING, &mut used));
        let in_use = CYCLES.iter().filter(|cycle| used[cycle.first.into()..][..cycle.count.into()].contains(&true));
        self.cycles = in_use.map(|cycle| cycle.name).collect();
    }
}
