//! The shapes that models are made of, and where a ray meets them.

use crate::materials::Material;
use crate::math::{Vector, v};

/// Each shape fills the cube from -1 to 1 of its own axes.
#[derive(Clone, Copy)]
enum SolidShape {
    Ball,
    Block,
    /// A wedge is a gable, with its ridge along `x`.
    Wedge,
    /// A cone is round about `z`, and has this radius at the top.
    Cone(f64),
}

#[derive(Clone, Copy)]
pub struct Solid {
    shape: SolidShape,
    center: Vector,
    /// The axes are at right angles, and each is half as long as the solid.
    axes: [Vector; 3],
    /// A sphere of this radius holds the whole solid.
    reach: f64,
    pub material: Material,
}

pub type Model = Vec<Solid>;

fn upright(shape: SolidShape, center: Vector, half: Vector, material: Material) -> Solid {
    let axes = [v(half.x, 0.0, 0.0), v(0.0, half.y, 0.0), v(0.0, 0.0, half.z)];
    Solid { shape, center, axes, reach: half.length(), material }
}

pub fn egg(center: Vector, radii: Vector, material: Material) -> Solid {
    Solid { reach: radii.x.max(radii.y).max(radii.z), ..upright(SolidShape::Ball, center, radii, material) }
}

pub fn ball(center: Vector, radius: f64, material: Material) -> Solid {
    egg(center, v(radius, radius, radius), material)
}

pub fn block(low: Vector, high: Vector, material: Material) -> Solid {
    upright(SolidShape::Block, (low + high) * 0.5, (high - low) * 0.5, material)
}

pub fn wedge(low: Vector, high: Vector, material: Material) -> Solid {
    Solid { shape: SolidShape::Wedge, ..block(low, high, material) }
}

fn along(shape: SolidShape, from: Vector, to: Vector, [width, depth]: [f64; 2], material: Material) -> Solid {
    let half = (to - from) * 0.5;
    let side = if half.x == 0.0 && half.y == 0.0 { v(1.0, 0.0, 0.0) } else { half.cross(v(0.0, 0.0, 1.0)).unit() };
    let axes = [side * width, half.cross(side).unit() * depth, half];
    Solid { shape, center: from + half, axes, reach: v(width, depth, half.length()).length(), material }
}

/// A round rod that narrows from the first radius to the second.
pub fn rod(from: Vector, to: Vector, [wide, narrow]: [f64; 2], material: Material) -> Solid {
    along(SolidShape::Cone(narrow / wide), from, to, [wide, wide], material)
}

/// A square beam, by its half width (which is level) and half thickness.
pub fn beam(from: Vector, to: Vector, half: [f64; 2], material: Material) -> Solid {
    along(SolidShape::Block, from, to, half, material)
}

impl Solid {
    pub fn moved(self, by: Vector) -> Solid {
        Solid { center: self.center + by, ..self }
    }

    pub fn turned(self, turns: f64) -> Solid {
        Solid { center: self.center.turned(turns), axes: self.axes.map(|axis| axis.turned(turns)), ..self }
    }

    /// The corners of the box that holds it.
    pub fn corners(&self) -> impl Iterator<Item = Vector> {
        let [x, y, z] = self.axes;
        let sign = |corner: u8, bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
        (0..8).map(move |corner| self.center + x * sign(corner, 1) + y * sign(corner, 2) + z * sign(corner, 4))
    }

    /// The distance at which a ray of unit length enters, and the normal there.
    #[inline]
    pub fn hit(&self, origin: Vector, direction: Vector) -> Option<(f64, Vector)> {
        let offset = origin - self.center;
        let ahead = offset.dot(direction);
        if offset.dot(offset) - ahead * ahead > self.reach * self.reach {
            return None;
        }
        let [x, y, z] = self.axes.map(|axis| axis * (1.0 / axis.dot(axis)));
        let local = |vector: Vector| v(vector.dot(x), vector.dot(y), vector.dot(z));
        let (distance, normal) = self.shape.hit(local(offset), local(direction))?;
        (distance > 0.0).then(|| (distance, (x * normal.x + y * normal.y + z * normal.z).unit()))
    }
}

/// Each face is the plane where `normal . point = 1`.
const BLOCK_FACES: [Vector; 6] =
    [v(1.0, 0.0, 0.0), v(-1.0, 0.0, 0.0), v(0.0, 1.0, 0.0), v(0.0, -1.0, 0.0), v(0.0, 0.0, 1.0), v(0.0, 0.0, -1.0)];
const WEDGE_FACES: [Vector; 5] =
    [v(1.0, 0.0, 0.0), v(-1.0, 0.0, 0.0), v(0.0, 2.0, 1.0), v(0.0, -2.0, 1.0), v(0.0, 0.0, -1.0)];

impl SolidShape {
    fn hit(self, origin: Vector, direction: Vector) -> Option<(f64, Vector)> {
        let at = |distance: f64| origin + direction * distance;
        match self {
            SolidShape::Block => enter_faces(&BLOCK_FACES, origin, direction),
            SolidShape::Wedge => enter_faces(&WEDGE_FACES, origin, direction),
            SolidShape::Ball => {
                let distance =
                    entering_root(direction.dot(direction), origin.dot(direction), origin.dot(origin) - 1.0)?;
                Some((distance, at(distance)))
            }
            SolidShape::Cone(top) => {
                let slope = (top - 1.0) / 2.0;
                let radius = |point: Vector| 1.0 + slope * (point.z + 1.0);
                let level = |a: Vector, b: Vector| a.x * b.x + a.y * b.y;
                let facing = -direction.z.signum();
                let to_cap = (facing - origin.z) / direction.z;
                let cap = at(to_cap);
                if level(cap, cap) <= radius(cap) * radius(cap) {
                    return Some((to_cap, v(0.0, 0.0, facing)));
                }
                let (start, growth) = (radius(origin), slope * direction.z);
                let distance = entering_root(
                    level(direction, direction) - growth * growth,
                    level(origin, direction) - start * growth,
                    level(origin, origin) - start * start,
                )?;
                let point = at(distance);
                (point.z.abs() <= 1.0).then(|| (distance, v(point.x, point.y, -slope * radius(point))))
            }
        }
    }
}

/// Returns the `t` at which `a t² + 2 b t + c` falls through zero.
fn entering_root(a: f64, b: f64, c: f64) -> Option<f64> {
    let discriminant = b * b - a * c;
    (discriminant >= 0.0).then(|| (-b - discriminant.sqrt()) / a)
}

fn enter_faces(faces: &[Vector], origin: Vector, direction: Vector) -> Option<(f64, Vector)> {
    let (mut enter, mut leave) = ((f64::MIN, faces[0]), f64::MAX);
    for &face in faces {
        let speed = face.dot(direction);
        let distance = (1.0 - face.dot(origin)) / speed;
        if speed.is_sign_positive() {
            leave = leave.min(distance);
        } else if distance > enter.0 {
            enter = (distance, face);
        }
    }
    (enter.0 <= leave).then_some(enter)
}
