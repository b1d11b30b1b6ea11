//! Pictures of a map or a sprite before and after, with the changes marked.

use crate::geometry::{ROOF_HEIGHT, Rectangle, SQUARE_SIZE, hex_center, square_corner};
use crate::lettering::{self, LETTER_WIDTH, LINE_HEIGHT};
use crate::light::FULL_LIGHT;
use crate::picture::{Color, Picture, UNSHADED};
use crate::scene::{MapArt, MapView, Scene};
use crate::sprite::{PlacedFrame, Sprite};
use std::collections::BTreeSet;
use vaultbake_schemas::map::{HEXES, Map};

const BACKGROUND: Color = [20, 23, 27];
const VOID: Color = [8, 9, 11];
const TEXT: Color = [221, 225, 230];
const GAP: i32 = 8;
/// A panel shows this much around a change, across and down.
const SURROUNDINGS: [i32; 2] = [200, 130];
/// A wider panel is shrunk.
const WIDEST_PANEL: i32 = 1400;
/// If an elevation's changes lie in more places than this, they share one panel.
const MOST_PANELS: usize = 4;
/// Only so many changed frames of a sprite are shown.
const MOST_FRAMES: usize = 24;
const HEX_CORNERS: [[i32; 2]; 6] = [[-16, 4], [-16, -4], [0, -8], [16, -4], [16, 4], [0, 8]];
const SQUARE_CORNERS: [[i32; 2]; 4] = [[0, 12], [48, 0], [80, 24], [32, 36]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Removed,
    Added,
    Changed,
}

impl Change {
    fn color(self) -> Color {
        [[255, 80, 72], [80, 230, 110], [255, 200, 60]][self as usize]
    }
}

#[derive(Clone, Copy)]
pub enum Spot {
    /// A hex, and the fid of the object there if it is one.
    Hex(i32, Option<i32>),
    Floor(usize),
    Roof(usize),
}

#[derive(Clone, Copy)]
pub struct Mark {
    /// This is 0 for the old map and 1 for the new.
    pub side: usize,
    pub elevation: usize,
    pub spot: Spot,
    pub change: Change,
}

impl Mark {
    fn bounds(&self, scenes: &[Scene; 2]) -> Rectangle {
        match self.spot {
            Spot::Hex(hex, fid) => {
                let own = Rectangle::around(hex_center(hex), [32, 16]);
                fid.and_then(|fid| scenes[self.side].bounds_of(hex, fid)).map_or(own, |drawn| drawn.union(own))
            }
            Spot::Floor(square) => Rectangle::new(square_corner(square), SQUARE_SIZE),
            Spot::Roof(square) => {
                let [x, y] = square_corner(square);
                Rectangle::new([x, y - ROOF_HEIGHT], SQUARE_SIZE)
            }
        }
    }

    fn draw(&self, bounds: Rectangle, picture: &mut Picture) {
        let color = self.change.color();
        let Spot::Hex(hex, fid) = self.spot else {
            return picture.outline([bounds.x, bounds.y], &SQUARE_CORNERS, color);
        };
        picture.outline(hex_center(hex), &HEX_CORNERS, color);
        fid.into_iter().for_each(|_| picture.frame_around(bounds, color));
    }
}

/// A caption, and the pictures before and after.
type Panel = (String, [Picture; 2]);

/// Joins the rectangles that overlap.
fn clusters(rectangles: impl Iterator<Item = Rectangle>) -> Vec<Rectangle> {
    let mut found: Vec<Rectangle> = Vec::new();
    for mut new in rectangles {
        while let Some(at) = found.iter().position(|old| old.overlap(new).is_some()) {
            new = new.union(found.remove(at));
        }
        found.push(new);
    }
    if found.len() > MOST_PANELS { Vec::from_iter(found.into_iter().reduce(Rectangle::union)) } else { found }
}

pub fn compare_maps(maps: [&Map; 2], marks: &[Mark], art: &mut dyn MapArt) -> Result<Picture, String> {
    let marks =
        Vec::from_iter(marks.iter().filter(|mark| {
            mark.elevation < 3 && !matches!(mark.spot, Spot::Hex(hex, _) if !(0..HEXES).contains(&hex))
        }));
    let view_of = |mark: &Mark| (mark.elevation, matches!(mark.spot, Spot::Roof(_)));
    let mut panels = Vec::new();
    for (elevation, roofs) in BTreeSet::from_iter(marks.iter().map(|mark| view_of(mark))) {
        let scenes = maps.map(|map| Scene::new(map, MapView { elevation, roofs, ambient: FULL_LIGHT }, art));
        let own = marks.iter().filter(|mark| view_of(mark) == (elevation, roofs));
        let own = Vec::from_iter(own.map(|mark| (mark, mark.bounds(&scenes))));
        for area in clusters(own.iter().map(|(_, bounds)| bounds.grown(SURROUNDINGS))) {
            let paint = |side: usize| {
                let mut picture = scenes[side].paint(area)?;
                own.iter()
                    .filter(|(mark, _)| mark.side == side)
                    .for_each(|(mark, bounds)| mark.draw(*bounds, &mut picture));
                while picture.area.width > WIDEST_PANEL {
                    picture = picture.halved();
                }
                Ok::<_, String>(picture)
            };
            panels
                .push((format!("elevation {elevation}{}", if roofs { ", roofs" } else { "" }), [paint(0)?, paint(1)?]));
        }
    }
    sheet(&panels)
}

pub fn compare_sprites(sprites: [&Sprite; 2]) -> Result<Picture, String> {
    let area = sprites[0].bounds().union(sprites[1].bounds()).grown([GAP, GAP]);
    let mut panels = Vec::new();
    for direction in 0..sprites[0].directions.len().max(sprites[1].directions.len()) {
        let frames = sprites.map(|sprite| &sprite.directions[direction % sprite.directions.len()]);
        for index in
            (0..frames[0].len().max(frames[1].len())).filter(|&index| !is_same(frames.map(|frames| frames.get(index))))
        {
            if panels.len() == MOST_FRAMES {
                return sheet(&panels);
            }
            let mut pictures = [Picture::new(area)?, Picture::new(area)?];
            for (side, frame) in [0, 1].into_iter().filter_map(|side| Some((side, frames[side].get(index)?))) {
                pictures[side].draw(frame, frame.bounds, &sprites[side].paint, &UNSHADED, 0);
            }
            let differing =
                (0..).zip(pictures[0].pixels.iter().zip(&pictures[1].pixels)).filter(|(_, (old, new))| old != new);
            let dots =
                differing.map(|(at, _)| Rectangle::new([area.x + at % area.width, area.y + at / area.width], [1, 1]));
            if let Some(changed) = dots.reduce(Rectangle::union) {
                pictures.iter_mut().for_each(|picture| picture.frame_around(changed, Change::Changed.color()));
            }
            panels.push((format!("direction {direction}, frame {index}"), pictures));
        }
    }
    sheet(&panels)
}

fn is_same(frames: [Option<&PlacedFrame>; 2]) -> bool {
    let [old, new] = frames.map(|frame| frame.map(|frame| (frame.bounds, &frame.indices)));
    old == new
}

/// Lays the panels out one below another, under a key to the colours.
fn sheet(panels: &[Panel]) -> Result<Picture, String> {
    let widest = panels.iter().map(|(_, [old, _])| old.area.width).max().unwrap_or(0).max(30 * LETTER_WIDTH);
    let height = panels
        .iter()
        .fold(GAP + LINE_HEIGHT, |sum, (_, [old, _])| sum.saturating_add(LINE_HEIGHT + old.area.height + GAP));
    let mut sheet = Picture::new(Rectangle::new([0, 0], [2 * widest + 3 * GAP, height]))?;
    sheet.fill(sheet.area, BACKGROUND);
    if panels.is_empty() {
        lettering::write(&mut sheet, [GAP, GAP], "no change to be seen", TEXT);
        return Ok(sheet);
    }
    for (at, (word, change)) in
        (0..).zip([("removed", Change::Removed), ("added", Change::Added), ("changed", Change::Changed)])
    {
        lettering::write(&mut sheet, [GAP + at * 9 * LETTER_WIDTH, GAP], word, change.color());
    }
    let mut top = GAP + LINE_HEIGHT;
    for (caption, pictures) in panels {
        for ((left, word), picture) in [(GAP, "before"), (2 * GAP + widest, "after")].into_iter().zip(pictures) {
            lettering::write(&mut sheet, [left, top + 2], &format!("{word}, {caption}"), TEXT);
            sheet.fill(Rectangle { x: left, y: top + LINE_HEIGHT, ..picture.area }, VOID);
            sheet.paste(picture, [left, top + LINE_HEIGHT]);
        }
        top += LINE_HEIGHT + pictures[0].area.height + GAP;
    }
    Ok(sheet)
}
