//! The light on each hex (`_obj_adjust_light` in `object.cc`), and across each floor square (`tileRenderFloor` in
//! `tile.cc`). The client library reads the same tables.

use crate::geometry::{SQUARE_SIZE, SQUARES_A_ROW, walk};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::sync::LazyLock;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::{GRID_WIDTH, HEXES, Object};

pub const FULL_LIGHT: i32 = 0x1_0000;
/// A hex that no lamp reaches has this much.
const DARKNESS: i32 = 655;
const MOST_RADIUS: i32 = 8;
/// A sixth of a lamp's surroundings has this many hexes.
const SECTOR: usize = 36;
/// The first hexes of a sector lie in a straight line from the lamp.
const STRAIGHT: usize = 8;

pub const HIDDEN: u32 = 0x1;
pub const FLAT: u32 = 0x8;
const LIGHTING: u32 = 0x20;
const LIGHT_THROUGH: u32 = 0x2000_0000;

#[derive(Deserialize)]
struct LightTables {
    /// A hex of a sector is in shadow if all hexes of any one of its sets stop the light. Numbers from [`SECTOR`] up
    /// are hexes of the next sector.
    shadows: Vec<Vec<Vec<usize>>>,
    corners: [Corner; 10],
    pointing_up: Triangles,
    pointing_down: Triangles,
}

/// The light of a floor square runs smoothly between ten hexes.
#[derive(Deserialize)]
struct Corner {
    x: i32,
    y: i32,
    /// This is added to the number of the hex at the square's left tip.
    hex: i32,
}

#[derive(Deserialize)]
struct Triangles {
    /// Each has the corners at its tip, its left and its right.
    triangles: Vec<[usize; 3]>,
    widths: Vec<i32>,
}

static TABLES: LazyLock<LightTables> =
    LazyLock::new(|| serde_json::from_str(include_str!("light.json")).expect("the table is ours"));

/// Whether the side of a wall that the player sees faces a lamp. `direction` is the sector in which the wall stands.
fn wall_is_lit(extended_flags: u32, direction: usize, index: usize) -> bool {
    let is_far_south_west = direction == 3 && index > 15;
    if extended_flags & 0x4800_0000 != 0 {
        direction >= 4 || direction == 0 && index < STRAIGHT || is_far_south_west
    } else if extended_flags & 0x1000_0000 != 0 {
        matches!(direction, 0 | 5)
    } else if extended_flags & 0x2000_0000 != 0 {
        matches!(direction, 0 | 1 | 4 | 5) || is_far_south_west
    } else {
        direction <= 1 || direction == 5 && index >= STRAIGHT
    }
}

/// The light that the lamps of one elevation give each hex. `wall_flags` gives the extended flags of a wall's pid.
pub fn hex_light(objects: &[Object], wall_flags: &mut dyn FnMut(i32) -> u32) -> Vec<i32> {
    let shown =
        Vec::from_iter(objects.iter().filter(|object| object.flags & HIDDEN == 0 && (0..HEXES).contains(&object.tile)));
    let mut stacks: FxHashMap<i32, Vec<&Object>> = FxHashMap::default();
    shown.iter().for_each(|object| stacks.entry(object.tile).or_default().push(object));
    stacks.values_mut().for_each(|stack| stack.sort_by_key(|object| object.flags & FLAT == 0));
    let mut light = vec![DARKNESS; HEXES as usize];
    let mut add = |hex: i32, more: i32| light[hex as usize] = (light[hex as usize] + more).min(FULL_LIGHT);
    for lamp in shown.into_iter().filter(|object| object.flags & LIGHTING != 0 && object.light_intensity > 0) {
        let (intensity, radius) = (lamp.light_intensity.min(FULL_LIGHT), lamp.light_radius.clamp(0, MOST_RADIUS));
        let fade = (intensity - DARKNESS) / (radius + 1);
        add(lamp.tile, intensity);
        let mut is_stopped = [[false; SECTOR]; 6];
        let places = (0..MOST_RADIUS).flat_map(|aside| (1..=MOST_RADIUS - aside).map(move |ahead| (aside, ahead)));
        for (index, (aside, ahead)) in places.enumerate().filter(|(_, (aside, ahead))| aside + ahead <= radius) {
            for direction in 0..6 {
                let stops = |at: &usize| is_stopped[(direction + at / SECTOR) % 6][at % SECTOR];
                let is_shadowed = TABLES.shadows[index].iter().any(|set| set.iter().all(stops));
                let hex = walk(walk(lamp.tile, (direction + 1) % 6, aside), direction, ahead);
                is_stopped[direction][index] = is_shadowed;
                if is_shadowed || !(0..HEXES).contains(&hex) {
                    continue;
                }
                let mut is_lit = true;
                for object in stacks.get(&hex).into_iter().flatten() {
                    let is_solid = object.flags & LIGHT_THROUGH == 0;
                    is_lit &= match Fid(object.fid).folder() {
                        Some("walls") => {
                            object.flags & FLAT != 0 || wall_is_lit(wall_flags(object.pid), direction, index)
                        }
                        _ => !is_solid || !(1..=3).contains(&direction),
                    };
                    if is_solid {
                        is_stopped[direction][index] = true;
                        break;
                    }
                }
                if is_lit {
                    add(hex, intensity - fade * (aside + ahead));
                }
            }
        }
    }
    light
}

/// The engine has 128 steps of brightness.
pub fn level_of(light: i32) -> u8 {
    (light.clamp(0, FULL_LIGHT) >> 9) as u8
}

/// The brightness of a frame's pixels.
pub enum Shading {
    Even(u8),
    /// It has a level for each pixel of a floor square.
    Smooth(Vec<u8>),
}

impl Shading {
    pub fn of_square(square: usize, light: &[i32], ambient: i32) -> Shading {
        let (column, row) = (square as i32 % SQUARES_A_ROW, square as i32 / SQUARES_A_ROW);
        let left_tip = (2 * row - 1) * GRID_WIDTH + 2 * column + 2;
        let light_on =
            |corner: &Corner| light.get((left_tip + corner.hex) as usize).map_or(ambient, |&own| own.max(ambient));
        let lights = TABLES.corners.each_ref().map(light_on);
        if lights.iter().all(|&one| one == lights[0]) {
            return Shading::Even(level_of(lights[0]));
        }
        let [width, height] = SQUARE_SIZE;
        // The triangles miss the last row, which is at the bottom corner.
        let mut levels = vec![level_of(lights[8]); (width * height) as usize];
        for (points_up, shape) in [(true, &TABLES.pointing_up), (false, &TABLES.pointing_down)] {
            for &[tip, left, right] in &shape.triangles {
                let (top, bottom) = if points_up { (tip, left) } else { (left, tip) };
                let (across, down) = ((lights[right] - lights[left]) / 32, (lights[bottom] - lights[top]) / 13);
                for (row, &length) in (0..).zip(&shape.widths) {
                    // The corners are measured from two rows above the art.
                    let start = (TABLES.corners[top].y + row - 2) * width + TABLES.corners[tip].x - length / 2;
                    for step in 0..length {
                        if let Some(level) = levels.get_mut((start + step) as usize) {
                            *level = level_of(lights[top] + row * down + step * across);
                        }
                    }
                }
            }
        }
        Shading::Smooth(levels)
    }

    pub fn at(&self, x: i32, y: i32) -> u8 {
        match self {
            Shading::Even(level) => *level,
            Shading::Smooth(levels) => levels[((y * SQUARE_SIZE[0] + x) as usize).min(levels.len() - 1)],
        }
    }
}
