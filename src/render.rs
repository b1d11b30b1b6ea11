//! Reads from the layers what a picture of a map or a sprite needs.

use crate::bake::{self, Layers};
use crate::read::references::References;
use crate::read::{authored, palette, proto};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::Context;
use vaultbake_keys::stem;
use vaultbake_render::{MapArt, PlacedFrame, Rectangle, Sprite};
use vaultbake_schemas::frm::Frm;
use vaultbake_schemas::map::Map;
use vaultbake_schemas::pro::Body;

/// A frame's place is held within this, so that no sum of places overflows.
const MOST_TRAVEL: i64 = 1 << 24;

pub struct LayerArt<'a> {
    layers: &'a Layers,
    context: Context<'a>,
    sprites: FxHashMap<i32, Option<Rc<Sprite>>>,
    walls: FxHashMap<i32, u32>,
    /// These say why art that a layer has could not be drawn.
    pub problems: Vec<Diagnostic>,
}

pub fn over_limit(problem: String) -> Diagnostic {
    Diagnostic::new(Code::Limit, problem)
}

impl<'a> LayerArt<'a> {
    pub fn new(layers: &'a Layers) -> Self {
        let (sprites, walls, problems) = Default::default();
        LayerArt { layers, context: layers.context(), sprites, walls, problems }
    }

    fn references(&mut self) -> References<'_, 'a> {
        References::new(&self.layers.config, &mut self.context)
    }

    pub fn map(&mut self, name: &str, bytes: &[u8]) -> Result<Map, Diagnostic> {
        let mut references = self.references();
        let read = Map::from_bytes(bytes, &mut |pid| references.subtype(pid));
        read.map(|(map, _)| map).map_err(|error| Diagnostic::malformed(name, &error))
    }

    /// The files of a split set that the layers have.
    fn split_files(&mut self, key: &str) -> Vec<Arc<str>> {
        let files = (0..6).map(|direction| Arc::from(format!("{}.fr{direction}", stem(key))));
        files.filter(|file: &Arc<str>| key.ends_with(".fr0") && self.context.exists(file)).collect()
    }

    pub fn has(&mut self, key: &str) -> bool {
        authored::exists(key, &mut self.context) || !self.split_files(key).is_empty()
    }

    pub fn sprite_by_key(&mut self, key: &str) -> Result<Sprite, Diagnostic> {
        let split_files = self.split_files(key);
        let sprite = bake::Sprite::read(&self.layers.config, &key.into(), &split_files, &mut self.context)?;
        self.placed(&sprite)
    }

    /// `key` says where the file would lie, which decides its palette.
    pub fn sprite_of_file(&mut self, name: &str, key: &str, bytes: &[u8]) -> Result<Sprite, Diagnostic> {
        let frm = Frm::from_bytes(bytes).map_err(|error| Diagnostic::malformed(name, &error))?;
        let mut sprite = self.placed(&bake::Sprite::of_files(&key.into(), vec![frm], vec![0; 6]))?;
        if let Some(direction) = vaultbake_editable::split_direction(key) {
            sprite.directions = vec![sprite.directions.swap_remove(direction % sprite.directions.len())];
        }
        Ok(sprite)
    }

    fn placed(&mut self, sprite: &bake::Sprite) -> Result<Sprite, Diagnostic> {
        let near = |point: [i64; 2]| point.map(|length| length.clamp(-MOST_TRAVEL, MOST_TRAVEL) as i32);
        let frames_of = |direction| {
            let mut travel = [0i64; 2];
            let frames = sprite.frames(direction).iter().zip(sprite.corners(direction));
            Vec::from_iter(frames.map(|(frame, corner)| {
                travel = [travel[0] + i64::from(frame.step_x), travel[1] + i64::from(frame.step_y)];
                let bounds = Rectangle::new(near(corner), [frame.width.into(), frame.height.into()]);
                PlacedFrame { bounds, travel: near(travel), indices: frame.pixels.clone() }
            }))
        };
        Ok(Sprite {
            fps: sprite.header().effective_fps(),
            paint: palette::paint(&self.layers.config, &sprite.key, &mut self.context)?,
            directions: (0..sprite.direction_count()).map(frames_of).collect(),
        })
    }
}

impl MapArt for LayerArt<'_> {
    fn sprite(&mut self, fid: i32) -> Option<Rc<Sprite>> {
        if let Some(known) = self.sprites.get(&fid) {
            return known.clone();
        }
        let key = self.references().art(fid).filter(|key| self.has(key));
        let sprite = key.and_then(|key| self.sprite_by_key(&key).map_err(|problem| self.problems.push(problem)).ok());
        self.sprites.entry(fid).or_insert(sprite.map(Rc::new)).clone()
    }

    fn wall_flags(&mut self, pid: i32) -> u32 {
        if let Some(&known) = self.walls.get(&pid) {
            return known;
        }
        let key = self.references().prototype(pid).key;
        let body = key.and_then(|key| proto::read(&key, &mut self.context).ok()).map(|(pro, _)| pro.body);
        *self.walls.entry(pid).or_insert(if let Some(Body::Wall(wall)) = body { wall.common.extended_flags } else { 0 })
    }
}
