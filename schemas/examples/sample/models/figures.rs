//! People. They face along `y`.

use crate::materials::Surface::Lit;
use crate::materials::*;
use crate::math::{Vector, sine, v};
use crate::palette::Ramp;
use crate::solid::{Model, ball, block, egg, rod};

#[derive(Clone, Copy)]
pub struct Pose {
    /// Runs from 0 to 1 over two paces.
    pub phase: f64,
    /// This is 0 for standing and 1 for walking.
    pub stride: f64,
}

impl Pose {
    /// The hips dip while the legs are apart.
    fn hips(self) -> Vector {
        v(0.0, 0.0, 30.0 - 2.0 * self.stride * sine(self.phase).abs())
    }
}

fn body(pose: Pose, coat: Material, trousers: Material) -> Model {
    let hips = pose.hips();
    let mut model = vec![
        egg(hips + v(0.0, 0.0, 12.0), v(8.0, 5.6, 12.0), coat),
        egg(hips + v(0.0, 0.0, 18.5), v(9.5, 4.8, 4.5), coat),
        ball(hips + v(0.0, 0.8, 29.0), 6.2, SKIN),
    ];
    for side in [-1.0, 1.0] {
        let swing = side * pose.stride * sine(pose.phase);
        let lift = (side * pose.stride * sine(pose.phase + 0.25)).max(0.0);
        let ankle = v(side * 3.8, 13.0 * swing, 3.0 + 5.0 * lift);
        let hip = hips + v(side * 3.6, 0.0, 0.0);
        let knee = (hip + ankle) * 0.5 + v(0.0, 1.0 + 5.0 * lift, 0.0);
        let shoulder = hips + v(side * 8.4, 0.0, 18.5);
        let elbow = shoulder + v(side * 1.8, -5.0 * swing - 1.0, -9.5);
        let hand = elbow + v(0.0, 3.0 - 5.0 * swing, -8.5);
        model.extend([
            rod(hip, knee, [3.9, 3.0], trousers),
            ball(knee, 3.0, trousers),
            rod(knee, ankle, [3.0, 2.4], LEATHER),
            egg(ankle + v(0.0, 1.8, -0.8), v(2.8, 5.0, 2.4), LEATHER),
            rod(shoulder, elbow, [3.0, 2.6], coat),
            ball(elbow, 2.6, coat),
            rod(elbow, hand, [2.5, 2.0], coat),
            ball(hand, 2.3, SKIN),
            ball(hips + v(side * 2.3, 6.0, 28.8), 0.95, |_, _| Lit(Ramp::Iron, 0.2)),
        ]);
    }
    model
}

pub fn traveller(pose: Pose) -> Model {
    let outfit = [
        rod(v(0.0, 0.0, -5.0), v(0.0, 0.0, 8.0), [8.4, 6.0], BLUE_CLOTH),
        egg(v(0.0, 0.5, 22.5), v(6.2, 6.0, 2.6), RED_CLOTH),
        egg(v(0.0, -1.0, 29.5), v(6.4, 5.8, 5.6), LEATHER),
        egg(v(0.0, -0.5, 34.0), v(10.0, 9.0, 1.4), STRAW),
        rod(v(0.0, -0.5, 34.0), v(0.0, -0.5, 39.0), [5.4, 4.0], STRAW),
        block(v(-5.5, -11.0, 6.0), v(5.5, -4.0, 19.0), PALE_WOOD),
        rod(v(-7.5, -8.5, 21.5), v(7.5, -8.5, 21.5), [3.0, 3.0], LINEN),
    ];
    let mut model = body(pose, BLUE_CLOTH, |_, _| Lit(Ramp::Stone, 0.5));
    model.extend(outfit.map(|solid| solid.moved(pose.hips())));
    model
}

pub fn keeper(pose: Pose) -> Model {
    let hair: Material = |_, _| Lit(Ramp::Stone, 0.92);
    let outfit = [
        rod(v(0.0, 0.0, -21.0), v(0.0, 0.0, 6.0), [11.5, 5.8], RED_CLOTH),
        egg(v(0.0, 5.6, -5.0), v(6.2, 3.8, 13.0), LINEN),
        egg(v(0.0, -1.0, 30.6), v(6.7, 6.2, 5.8), hair),
        ball(v(0.0, -5.0, 36.0), 3.4, hair),
        egg(v(0.0, -0.4, 20.5), v(9.6, 6.0, 3.4), LINEN),
    ];
    let mut model = body(pose, RED_CLOTH, RED_CLOTH);
    model.extend(outfit.map(|solid| solid.moved(pose.hips())));
    model
}
