//! A ray caster in the engine's projection: parallel rays, at the angle that makes its hexes regular.

use crate::materials::Surface;
use crate::math::{Vector, v};
use crate::palette::Ramp;
use crate::picture::Picture;
use crate::solid::Solid;

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;
/// The sine and cosine of the angle at which the camera looks down.
const TILT: [f64; 2] = [HALF_ROOT_3 / 2.0, 0.901_387_818_865_997_3];
pub const TO_CAMERA: Vector = v(0.5 * TILT[1], HALF_ROOT_3 * TILT[1], TILT[0]);
pub const TO_SUN: Vector = v(-0.36, 0.48, 0.8);
/// The sides of a floor square. It holds two columns and two rows of hexes.
pub const SQUARE: Vector = v(64.0 * HALF_ROOT_3, 64.0, 0.0);

pub fn to_screen(point: Vector) -> [f64; 2] {
    [0.5 * point.y - HALF_ROOT_3 * point.x, TILT[0] * (0.5 * point.x + HALF_ROOT_3 * point.y) - TILT[1] * point.z]
}

/// The point on the ground that a pixel shows.
pub fn to_ground([x, y]: [i32; 2]) -> Vector {
    let (across, down) = (f64::from(x) + 0.5, (f64::from(y) + 0.5) / TILT[0]);
    v(0.5 * down - HALF_ROOT_3 * across, 0.5 * across + HALF_ROOT_3 * down, 0.0)
}

pub fn is_shaded(model: &[Solid], point: Vector, to_light: Vector) -> bool {
    model.iter().any(|solid| solid.hit(point, to_light).is_some())
}

fn color(model: &[Solid], pixel: [i32; 2]) -> Option<u8> {
    let (eye, ray) = (to_ground(pixel) + TO_CAMERA * 2000.0, TO_CAMERA * -1.0);
    let hits = model.iter().filter_map(|solid| Some((solid.hit(eye, ray)?, solid)));
    let ((distance, normal), solid) = hits.min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
    let point = eye + ray * distance;
    Some(match (solid.material)(point, normal) {
        Surface::Glowing(index) => index,
        Surface::Lit(ramp, tone) => {
            let shaded = is_shaded(model, point + normal * 0.3, TO_SUN);
            let sun = normal.dot(TO_SUN).max(0.0) * if shaded { 0.25 } else { 1.0 };
            ramp.index(tone * (0.5 + 0.06 * normal.z + 0.14 * normal.dot(TO_CAMERA) + 0.5 * sun), pixel)
        }
    })
}

/// Draws a model, over a stippled round shadow of the given radius.
pub fn render(model: &[Solid], shadow: f64) -> Picture {
    let (mut low, mut high) = ([-shadow as i32 - 4; 2], [shadow as i32 + 4; 2]);
    for [x, y] in model.iter().flat_map(Solid::corners).map(to_screen) {
        low = [low[0].min(x as i32 - 1), low[1].min(y as i32 - 1)];
        high = [high[0].max(x as i32 + 2), high[1].max(y as i32 + 2)];
    }
    Picture::paint(low, high, |pixel| {
        let stippled = (pixel[0] + pixel[1]) % 2 == 0 && (to_ground(pixel) - v(2.0, -1.0, 0.0)).length() < shadow;
        color(model, pixel).unwrap_or(if stippled { Ramp::Iron.index(0.3, pixel) } else { 0 })
    })
}
