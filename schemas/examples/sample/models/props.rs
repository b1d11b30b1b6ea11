//! Furniture, the fire, and what can be carried.

use crate::materials::Surface::{Glowing, Lit};
use crate::materials::*;
use crate::math::{random, v};
use crate::palette::{FIRE_CYCLE, Ramp};
use crate::render::SQUARE;
use crate::solid::{Model, ball, beam, block, egg, rod};

pub fn campfire() -> Model {
    let mut model = vec![egg(v(0.0, 0.0, 0.0), v(17.0, 17.0, 1.5), |_, _| Lit(Ramp::Iron, 0.3))];
    for index in (0..11).map(f64::from) {
        let size = 4.4 + 1.6 * random(index, 0.0, 0.0);
        model.push(egg(v(19.0, 0.0, 2.0), v(size, size * 1.15, size * 0.85), ROCK).turned(index / 11.0));
    }
    for index in (0..5).map(f64::from) {
        let (turns, height) = (index / 5.0, 24.0 + 12.0 * random(index, 1.0, 0.0));
        let spark = v(4.0 + index, 0.0, 40.0 + 4.0 * index).turned(index * 0.37);
        model.extend([
            rod(v(15.0, 0.0, 2.0), v(3.0, 0.0, 10.0), [2.6, 2.2], BARK).turned(turns),
            rod(v(5.0, 0.0, 10.0), v(8.0, 2.0, height), [5.0, 0.3], FLAME).turned(turns + 0.1),
            ball(spark, 0.9, |point, _| Glowing(FIRE_CYCLE + point.z as u8 % 5)),
        ]);
    }
    model.push(egg(v(0.0, 0.0, 12.0), v(10.0, 10.0, 10.0), FLAME));
    model.push(rod(v(0.0, 0.0, 14.0), v(-1.0, 1.0, 46.0), [9.0, 0.3], FLAME));
    model
}

pub fn barrel() -> Model {
    let at = |z| v(0.0, 0.0, z);
    vec![
        rod(at(15.0), at(0.0), [12.0, 10.0], BOARDS),
        rod(at(15.0), at(30.0), [12.0, 10.0], BOARDS),
        rod(at(6.0), at(8.5), [11.6, 11.6], IRON),
        rod(at(21.5), at(24.0), [11.6, 11.6], IRON),
        rod(at(29.0), at(30.3), [8.4, 8.4], TIMBER),
    ]
}

pub fn bench() -> Model {
    vec![rod(v(0.0, -24.0, 7.0), v(0.0, 24.0, 7.0), [8.0, 8.0], LOG)]
}

pub fn woodpile() -> Model {
    let log = |row: u8, place: u8| {
        let (x, z) = (f64::from(place) * 9.0 + f64::from(row) * 4.5 - 13.5, 4.5 + f64::from(row) * 7.8);
        rod(v(x, -12.0, z), v(x, 10.0 + 4.0 * random(x, z, 0.0), z), [4.5, 4.5], LOG)
    };
    (0..3).flat_map(|row| (0..4 - row).map(move |place| log(row, place))).collect()
}

pub fn boulder() -> Model {
    vec![
        egg(v(0.0, 0.0, 5.0), v(15.0, 12.0, 12.0), ROCK),
        egg(v(-4.0, -2.0, 11.0), v(10.0, 9.0, 9.0), ROCK),
        egg(v(-10.0, 11.0, 2.0), v(7.0, 6.0, 6.0), ROCK),
        egg(v(14.0, 8.0, 1.0), v(4.0, 4.0, 3.5), ROCK),
    ]
}

pub fn lantern() -> Model {
    vec![
        block(v(-2.0, -2.0, 0.0), v(2.0, 2.0, 74.0), TIMBER),
        block(v(-4.0, -1.5, 68.0), v(18.0, 1.5, 71.0), TIMBER),
        beam(v(0.0, 0.0, 58.0), v(9.0, 0.0, 69.0), [1.0, 1.0], TIMBER),
        rod(v(15.0, 0.0, 61.0), v(15.0, 0.0, 68.0), [6.0, 0.6], IRON),
        rod(v(15.0, 0.0, 61.0), v(15.0, 0.0, 51.0), [4.4, 3.4], LAMPLIGHT),
        rod(v(15.0, 0.0, 49.5), v(15.0, 0.0, 51.0), [4.0, 4.0], IRON),
    ]
}

/// A square's length of fence.
pub fn fence() -> Model {
    let half = SQUARE.x / 2.0;
    let rails = [9.0, 21.0].map(|z| block(v(-half, -2.5, z), v(half, -1.0, z + 3.0), TIMBER));
    let picket = |index| {
        let x = (f64::from(index) - 2.0) * SQUARE.x / 5.0;
        block(v(x - 2.6, -1.0, 0.0), v(x + 2.6, 0.6, 27.0 + 3.0 * random(x, 0.0, 0.0)), LINEN)
    };
    (0..5).map(picket).chain(rails).collect()
}

pub fn table() -> Model {
    vec![
        rod(v(0.0, 0.0, 25.0), v(0.0, 0.0, 28.0), [20.0, 20.0], PALE_WOOD),
        rod(v(0.0, 0.0, 0.0), v(0.0, 0.0, 25.0), [3.5, 3.0], TIMBER),
        rod(v(0.0, 0.0, 0.0), v(0.0, 0.0, 4.0), [11.0, 4.0], TIMBER),
        rod(v(5.0, 0.0, 28.0), v(5.0, 0.0, 37.0), [1.5, 1.5], LINEN),
        egg(v(5.0, 0.0, 39.5), v(1.6, 1.6, 2.8), LAMPLIGHT),
        egg(v(-7.0, 3.0, 31.0), v(4.0, 4.0, 4.5), BLUE_CLOTH),
    ]
}

pub fn bed() -> Model {
    vec![
        block(v(-16.0, -32.0, 0.0), v(16.0, -29.0, 30.0), TIMBER),
        block(v(-16.0, 29.0, 0.0), v(16.0, 32.0, 20.0), TIMBER),
        block(v(-15.0, -29.0, 6.0), v(15.0, 29.0, 15.0), LINEN),
        block(v(-16.0, -12.0, 7.0), v(16.0, 29.0, 17.0), BLUE_CLOTH),
        egg(v(0.0, -21.0, 17.0), v(11.0, 6.5, 4.0), LINEN),
    ]
}

pub fn chest() -> Model {
    let mut model = vec![
        block(v(-14.0, -9.0, 0.0), v(14.0, 9.0, 14.0), BOARDS),
        rod(v(-14.1, 0.0, 14.0), v(14.1, 0.0, 14.0), [9.0, 9.0], PALE_WOOD),
        block(v(-2.0, 9.0, 9.0), v(2.0, 10.2, 15.0), BRASS),
    ];
    for x in [-11.0, 8.0] {
        model.push(block(v(x, -9.5, 0.0), v(x + 3.0, 9.5, 14.0), IRON));
        model.push(rod(v(x, 0.0, 14.0), v(x + 3.0, 0.0, 14.0), [9.6, 9.6], IRON));
    }
    model
}

pub fn key() -> Model {
    let bow =
        (0..10).map(|index| ball(v(3.5, 0.0, 1.0).turned(f64::from(index) / 10.0) + v(8.0, 0.0, 0.0), 1.3, BRASS));
    let shank = rod(v(5.0, 0.0, 1.0), v(-9.0, 0.0, 1.0), [1.1, 1.1], BRASS);
    bow.chain([shank, block(v(-9.0, 0.0, 0.0), v(-5.0, 5.0, 2.0), BRASS)]).collect()
}

pub fn firewood() -> Model {
    [(-3.0, 3.0), (3.0, 3.0), (0.0, 8.0)].map(|(x, z)| rod(v(x, -10.0, z), v(x, 10.0, z), [3.0, 3.0], LOG)).into()
}

pub fn apple() -> Model {
    vec![ball(v(0.0, 0.0, 4.0), 4.2, RED_CLOTH), egg(v(1.5, 0.0, 9.0), v(2.4, 1.2, 1.2), LEAVES)]
}
