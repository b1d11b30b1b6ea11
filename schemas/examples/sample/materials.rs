//! What surfaces look like.

use crate::math::{Vector, ease, noise, random};
use crate::palette::FIRE_CYCLE;
use crate::palette::Ramp::{self, *};
use crate::render::{TO_CAMERA, to_screen};

pub enum Surface {
    /// The number says how far up the ramp the surface is in plain daylight.
    Lit(Ramp, f64),
    /// The surface shows this palette index whatever the light.
    Glowing(u8),
}
use Surface::{Glowing, Lit};

/// A material gives the surface at a point, from the point and its normal.
pub type Material = fn(Vector, Vector) -> Surface;

/// Noise with features about `size` pixels across, whichever way the surface faces.
fn mottle(point: Vector, size: f64) -> f64 {
    let [x, y] = to_screen(point);
    noise(x / size, y / size)
}

/// The tone of blocks laid in staggered rows, with dark joints.
pub fn courses(along: f64, up: f64, [length, height]: [f64; 2]) -> f64 {
    let row = (up / height).floor();
    let along = along + length * 0.5 * row;
    let is_joint = up.rem_euclid(height) < 1.3 || along.rem_euclid(length) < 1.1;
    if is_joint { 0.62 } else { 0.88 + 0.24 * random(along / length, row, 3.0) }
}

pub const TIMBER: Material = |point, _| Lit(Wood, 0.48 + 0.1 * mottle(point, 2.5));
pub const PALE_WOOD: Material = |point, _| Lit(Wood, 0.76 + 0.12 * mottle(point, 2.5));
pub const BOARDS: Material = |point, _| Lit(Wood, 0.68 * courses(500.0, point.x + point.y, [4000.0, 6.5]));
pub const BARK: Material = |point, _| Lit(Wood, 0.48 + 0.3 * noise((point.x - point.y) / 1.6, point.z / 9.0));
pub const ROCK: Material = |point, _| Lit(Stone, 0.64 + 0.14 * mottle(point, 4.0) + 0.08 * mottle(point, 1.5));
pub const MASONRY: Material = |point, _| Lit(Stone, 0.72 * courses(point.x + point.y, point.z, [13.9, 7.0]));
pub const IRON: Material = |_, _| Lit(Iron, 0.62);
pub const BRASS: Material = |_, _| Lit(Amber, 0.95);
pub const LINEN: Material = |_, _| Lit(Plaster, 0.88);
pub const SKIN: Material = |_, _| Lit(Skin, 0.84);
pub const LEATHER: Material = |_, _| Lit(Wood, 0.4);
pub const BLUE_CLOTH: Material = |_, _| Lit(Indigo, 0.68);
pub const RED_CLOTH: Material = |_, _| Lit(Rose, 0.64);
pub const STRAW: Material = |point, _| Lit(Sand, 0.86 + 0.15 * mottle(point, 1.5));
pub const LEAVES: Material = |point, _| Lit(Leaf, 0.74 + 0.34 * mottle(point, 2.2));
pub const NEEDLES: Material = |point, _| Lit(Leaf, 0.54 + 0.3 * mottle(point, 1.6));
pub const AUTUMN_LEAVES: Material = |point, _| Lit(Amber, 0.74 + 0.3 * mottle(point, 2.2));
pub const LAMPLIGHT: Material = |point, _| Glowing(Flame.index(0.68 + 0.3 * mottle(point, 7.0), [0, 0]));

/// The wall is darker at the top, where the eaves shade it.
pub const WHITEWASH: Material =
    |point, _| Lit(Plaster, 0.92 + 0.06 * mottle(point, 5.0) - 0.3 * ease(point.z, 74.0, 96.0));

/// A log lies along `y`, and is pale where the saw went through it.
pub const LOG: Material = |point, normal| {
    if normal.y > 0.95 { Lit(Sand, 0.92) } else { Lit(Wood, 0.52 + 0.25 * noise(point.y / 9.0, point.z / 1.4)) }
};

pub const ROOF_TILES: Material = |point, _| {
    let roll = (point.z.rem_euclid(7.0) / 7.0 - 0.5) * -0.16;
    Lit(Clay, (0.64 + roll + 0.1 * mottle(point, 30.0)) * courses(point.x, point.z, [12.0, 7.0]))
};

/// A yellow heart, in bands of the cycling colours that the engine sends upwards.
pub const FLAME: Material = |point, normal| {
    let heat = normal.dot(TO_CAMERA) - point.z / 75.0 + 0.3 * mottle(point, 3.0);
    if heat > 0.46 {
        return Glowing(Flame.index((heat - 0.3) * 1.7, [0, 0]));
    }
    Glowing(FIRE_CYCLE + (point.z / 2.0 + 4.0 * mottle(point, 3.0)).rem_euclid(5.0) as u8)
};
