//! The cabin: wall pieces a hex long, its door, and its roof.

use crate::materials::Surface::Lit;
use crate::materials::*;
use crate::math::{Vector, v};
use crate::palette::Ramp;
use crate::render::SQUARE;
use crate::solid::{Model, ball, beam, block, wedge};

/// This is near the 96 pixels at which the engine draws roofs.
pub const HEIGHT: f64 = 104.0;
const DOOR_HEIGHT: f64 = 72.0;
const HALF_FRONT: f64 = SQUARE.x / 4.0;
const HALF_SIDE: f64 = SQUARE.y / 4.0;
/// Hexes of odd columns lie this much further back than their neighbours.
const STAGGER: Vector = v(0.0, 16.0, 0.0);

/// A piece that runs along `x` and faces `y`. It overlaps its neighbours a little, to leave no seam.
fn panel(half: f64) -> Model {
    let half = half + 0.3;
    vec![
        block(v(-half, -4.0, 0.0), v(half, 4.0, HEIGHT - 1.0), WHITEWASH),
        block(v(-half, -5.5, 0.0), v(half, 5.5, 21.0), MASONRY),
        block(v(-half, -5.0, 21.0), v(half, 5.0, 25.0), TIMBER),
        block(v(-half, -5.0, HEIGHT - 6.0), v(half, 5.0, HEIGHT), TIMBER),
    ]
}

fn framed(half: f64) -> Model {
    [panel(half), vec![block(v(-2.2, -5.0, 25.0), v(2.2, 5.0, HEIGHT - 6.0), TIMBER)]].concat()
}

fn glazed(half: f64) -> Model {
    let mut model = panel(half);
    model.extend([
        block(v(-12.0, -4.6, 40.0), v(12.0, 4.6, 72.0), TIMBER),
        block(v(-9.5, -4.8, 43.0), v(9.5, 4.8, 69.0), LAMPLIGHT),
        block(v(-0.8, -5.0, 43.0), v(0.8, 5.0, 69.0), TIMBER),
        block(v(-9.5, -5.0, 56.0), v(9.5, 5.0, 57.6), TIMBER),
        block(v(-10.0, 4.0, 33.0), v(12.0, 9.0, 39.0), PALE_WOOD),
    ]);
    for x in [-7.0, -1.5, 4.0, 9.5] {
        model.push(ball(v(x, 7.0, 40.5), 3.2, LEAVES));
        model.push(ball(v(x + 1.0, 9.0, 42.5), 1.6, |_, _| Lit(Ramp::Rose, 0.85)));
    }
    model
}

fn sideways(model: Model) -> Model {
    model.into_iter().map(|solid| solid.turned(-0.25)).collect()
}

pub fn front() -> Model {
    panel(HALF_FRONT)
}

/// This post is for the odd columns.
pub fn front_post() -> Model {
    framed(HALF_FRONT).into_iter().map(|solid| solid.moved(STAGGER)).collect()
}

pub fn front_window() -> Model {
    glazed(HALF_FRONT)
}

pub fn side() -> Model {
    sideways(framed(HALF_SIDE))
}

pub fn side_window() -> Model {
    sideways(glazed(HALF_SIDE))
}

/// A post, with walls that reach the next piece towards `x` and `y`, each 1 or -1.
pub fn corner(x: f64, y: f64) -> Model {
    let front = panel(HALF_FRONT / 2.0).into_iter().map(|solid| solid.moved(v(x * HALF_FRONT / 2.0, 0.0, 0.0)));
    let side = sideways(panel(HALF_SIDE / 2.0)).into_iter().map(|solid| solid.moved(v(0.0, y * HALF_SIDE / 2.0, 0.0)));
    front.chain(side).chain([block(v(-6.0, -6.0, 0.0), v(6.0, 6.0, HEIGHT + 0.5), TIMBER)]).collect()
}

pub fn doorway() -> Model {
    let half = HALF_FRONT + 0.3;
    vec![
        block(v(-half, -4.0, DOOR_HEIGHT), v(half, 4.0, HEIGHT - 1.0), WHITEWASH),
        block(v(-half, -5.0, HEIGHT - 6.0), v(half, 5.0, HEIGHT), TIMBER),
        block(v(-half, -5.0, DOOR_HEIGHT), v(half, 5.0, DOOR_HEIGHT + 5.0), TIMBER),
    ]
}

/// `open` runs from 0 to 1.
pub fn door(open: f64) -> Model {
    let width = HALF_FRONT * 2.0;
    let leaf = [
        block(v(0.0, -1.2, 0.0), v(width, 1.2, DOOR_HEIGHT), |point, _| {
            Lit(Ramp::Water, 0.6 * courses(500.0, point.x + point.y, [4000.0, 6.5]))
        }),
        block(v(0.0, -1.6, 14.0), v(width - 8.0, 1.6, 17.0), IRON),
        block(v(0.0, -1.6, 55.0), v(width - 8.0, 1.6, 58.0), IRON),
        ball(v(width - 6.5, 2.5, 35.0), 2.0, BRASS),
    ];
    leaf.map(|solid| solid.turned(open * 0.27).moved(v(-HALF_FRONT, 4.0, 0.0))).into()
}

/// The roof over walls whose corners are `low` and `high`.
pub fn roof(low: Vector, high: Vector) -> Model {
    const RISE: f64 = 70.0;
    const EAVES: f64 = 15.0;
    let middle = (low + high) * 0.5;
    let (half_length, half_span) = (middle.x - low.x + EAVES, middle.y - low.y + EAVES);
    let ridge = v(middle.x, middle.y, HEIGHT + RISE + 4.0);
    let (gable, chimney) = (high.x + 4.0, v(low.x + 50.0, middle.y + 22.0, 0.0));
    let mut model = vec![
        wedge(v(low.x, low.y - 6.0, HEIGHT), v(gable, high.y + 6.0, HEIGHT + RISE), BOARDS),
        block(v(gable, middle.y - 10.0, HEIGHT + 12.0), v(gable + 0.5, middle.y + 10.0, HEIGHT + 32.0), TIMBER),
        block(v(gable, middle.y - 7.0, HEIGHT + 15.0), v(gable + 1.0, middle.y + 7.0, HEIGHT + 29.0), LAMPLIGHT),
        beam(ridge - v(half_length, 0.0, -2.0), ridge + v(half_length, 0.0, 2.0), [4.0, 2.5], |_, _| {
            Lit(Ramp::Clay, 0.75)
        }),
        block(chimney + v(-11.0, -10.0, HEIGHT), chimney + v(11.0, 10.0, ridge.z + 22.0), MASONRY),
        block(chimney + v(-13.0, -12.0, ridge.z + 22.0), chimney + v(13.0, 12.0, ridge.z + 26.0), ROCK),
        block(chimney + v(-7.0, -6.0, ridge.z), chimney + v(7.0, 6.0, ridge.z + 26.3), |_, _| Lit(Ramp::Iron, 0.15)),
    ];
    for side in [-1.0, 1.0] {
        let (foot, verge) = (v(middle.x, middle.y + side * half_span, HEIGHT - 2.0), v(half_length, 0.0, 0.0));
        model.push(beam(foot, ridge, [half_length, 2.0], ROOF_TILES));
        model.push(beam(foot + verge, ridge + verge, [1.5, 3.5], PALE_WOOD));
    }
    model
}
