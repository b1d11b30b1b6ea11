//! The floor as one painting: a slab of meadow with a path, a pond and the shadows of what stays put.

use crate::camp::{self, CABIN, DOOR, FIRE, POND, SIZE};
use crate::catalog::{CATALOG, ThingKind};
use crate::materials::courses;
use crate::math::{Vector, ease, noise, random, v};
use crate::models::cabin;
use crate::palette::{GLINT_CYCLE, Ramp};
use crate::render::{SQUARE, TO_CAMERA, TO_SUN, is_shaded, to_ground};
use crate::solid::{Model, Solid, ball, block};

const SLAB: Vector = v(SIZE[0] as f64 * SQUARE.x, SIZE[1] as f64 * SQUARE.y, 30.0);

/// A ramp, and the brightness in full sun.
pub type GroundPaint = (Ramp, f64);

fn speckle([x, y]: [i32; 2], [width, height]: [f64; 2]) -> f64 {
    noise(f64::from(x) / width, f64::from(y) / height)
}

pub fn grass(pixel: [i32; 2]) -> GroundPaint {
    let blades = speckle(pixel, [1.3, 3.0]);
    (Ramp::Grass, 0.62 + 0.08 * speckle(pixel, [9.0, 4.0]) + 0.6 * blades * blades.abs())
}

pub fn path(pixel: [i32; 2]) -> GroundPaint {
    let pebble = |down: i32| speckle([pixel[0], pixel[1] + down], [2.6, 1.7]) > 0.43;
    let relief = 0.12 * (f64::from(pebble(0)) - f64::from(pebble(-1)));
    (Ramp::Sand, 0.68 + 0.08 * speckle(pixel, [8.0, 3.0]) + relief)
}

pub fn planks(pixel: [i32; 2]) -> GroundPaint {
    let point = to_ground(pixel);
    (Ramp::Wood, 0.62 * courses(point.x, point.y, [SQUARE.x, 16.0]) + 0.06 * noise(point.x / 12.0, point.y / 2.0))
}

pub fn water(pixel: [i32; 2]) -> GroundPaint {
    (Ramp::Water, 0.56 + if speckle(pixel, [11.0, 1.6]) > 0.33 { 0.12 } else { 0.0 })
}

fn distance_to_line(point: Vector, from: Vector, to: Vector) -> f64 {
    let along = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
    (point - from - (to - from) * along).length()
}

/// Returns how far outside the trodden ground a point is.
fn beyond_path(point: Vector) -> f64 {
    let [door, bend, fork, gate, fire] = [DOOR, [8, 11], [9, 14], [8, 21], FIRE].map(camp::center);
    let lines = [(door, bend), (bend, fork), (fork, gate), (fork, fire)];
    let paths = lines.map(|(from, to)| distance_to_line(point, from, to) - 24.0);
    paths.into_iter().fold((point - fire).length() - 78.0, f64::min)
}

fn outdoors(point: Vector, pixel: [i32; 2]) -> GroundPaint {
    let wobble = 26.0 * noise(point.x / 55.0, point.y / 55.0);
    let ragged = wobble + 9.0 * speckle(pixel, [2.0, 2.5]);
    let from_pond = distance_to_line(point, camp::center(POND), camp::center([POND[0], POND[1] + 1])) - 66.0;
    let from_path = beyond_path(point) + ragged;
    let shade = |(ramp, tone): GroundPaint, by: f64| (ramp, tone + by);
    if from_pond + wobble < 0.0 {
        let depth = -from_pond - wobble;
        shade(water(pixel), if depth < 2.5 { 0.32 } else { 0.14 - 0.26 * ease(depth, 0.0, 45.0) })
    } else if from_pond + ragged < 11.0 {
        shade(path(pixel), -0.2 * ease(from_pond + wobble, 7.0, 0.0))
    } else if from_path < 0.0 {
        let glow = ease((point - camp::center(FIRE)).length(), 85.0, 10.0);
        shade(path(pixel), 0.2 * glow - 0.12 * ease(from_path, -9.0, 0.0))
    } else if distance_to_line(point, camp::center([3, 16]), camp::center([3, 17])) + ragged / 2.0 < 58.0 {
        (Ramp::Wood, 0.34 + 0.012 * point.y.rem_euclid(14.0) + 0.14 * speckle(pixel, [2.0, 1.5]))
    } else {
        let patches = noise(point.x / 90.0 + 5.0, point.y / 90.0);
        match random(f64::from(pixel[0]) / 2.0, f64::from(pixel[1]) / 2.0, 1.0) / ease(patches, 0.0, 0.4) {
            ..0.012 => (Ramp::Plaster, 0.98),
            ..0.022 => (Ramp::Amber, 0.98),
            _ => shade(grass(pixel), 0.16 * patches + 0.08 * ease(from_path, 25.0, 0.0)),
        }
    }
}

/// The cut side of the slab, if the pixel shows it.
fn cliff(point: Vector, pixel: [i32; 2]) -> Option<GroundPaint> {
    let [past_x, past_y] = [(point.x - SLAB.x) / TO_CAMERA.x, (point.y - SLAB.y) / TO_CAMERA.y];
    let face = point - TO_CAMERA * past_x.max(past_y);
    let (along, depth, light) = (face.x - face.y, -face.z, if past_x > past_y { 0.72 } else { 1.0 });
    if face.x < 0.0 || face.y < 0.0 || !(0.0..SLAB.z).contains(&depth) {
        return None;
    }
    let (ramp, tone) = match depth + 5.0 * noise(along / 3.0, 0.0) {
        ..5.0 => (Ramp::Grass, 0.44),
        ..8.0 => (Ramp::Wood, 0.24),
        _ if speckle(pixel, [5.0, 3.5]) > 0.36 => (Ramp::Stone, 0.5),
        _ => (Ramp::Sand, 0.48 - depth / 160.0 + 0.16 * noise(along / 30.0, depth / 3.0)),
    };
    Some((ramp, tone * light))
}

pub struct Ground {
    /// These models throw shadows. Each has a ball round it, so that most rays can miss it quickly.
    casters: Vec<(Solid, Model)>,
}

impl Ground {
    pub fn new() -> Self {
        let [low, high] = CABIN.map(camp::center);
        let mut house = cabin::roof(low, high);
        house.push(block(low, high + v(0.0, 0.0, cabin::HEIGHT), house[0].material));
        let fixtures = camp::objects().into_iter().filter_map(|(name, hex)| {
            let Some((_, ThingKind::Fixture(model))) = CATALOG.iter().find(|entry| entry.0 == name) else {
                return None;
            };
            Some(model().into_iter().map(|solid| solid.moved(camp::center(hex))).collect())
        });
        let with_bounds = |model: Model| {
            let corners: Vec<Vector> = model.iter().flat_map(Solid::corners).collect();
            let middle =
                corners.iter().fold(v(0.0, 0.0, 0.0), |sum, &corner| sum + corner) * (1.0 / corners.len() as f64);
            let radius = corners.iter().map(|&corner| (corner - middle).length()).fold(0.0, f64::max);
            (ball(middle, radius, model[0].material), model)
        };
        Ground { casters: fixtures.chain([house]).map(with_bounds).collect() }
    }

    fn is_shaded(&self, point: Vector) -> bool {
        let below = point - TO_SUN * 1000.0;
        self.casters
            .iter()
            .any(|(bounds, model)| bounds.hit(below, TO_SUN).is_some() && is_shaded(model, below, TO_SUN))
    }

    pub fn color(&self, pixel: [i32; 2]) -> u8 {
        let point = to_ground(pixel);
        let within =
            |low: Vector, high: Vector| (low.x..high.x).contains(&point.x) && (low.y..high.y).contains(&point.y);
        let paint = if within(camp::center(CABIN[0]), camp::center(CABIN[1])) {
            Some(planks(pixel))
        } else if within(v(0.0, 0.0, 0.0), SLAB) {
            let (ramp, tone) = outdoors(point, pixel);
            let chance = random(f64::from(pixel[0]) / 3.0, f64::from(pixel[1]), 2.0);
            if ramp == Ramp::Water && chance < 0.012 {
                return GLINT_CYCLE + (chance * 5.0 / 0.012) as u8;
            }
            Some((ramp, if self.is_shaded(point) { tone * 0.64 } else { tone }))
        } else {
            cliff(point, pixel)
        };
        paint.map_or(0, |(ramp, tone)| ramp.index(tone, pixel))
    }
}
