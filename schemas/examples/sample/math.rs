//! Vectors and noise. Only arithmetic that IEEE 754 defines exactly is used, so that every
//! platform generates the same bytes: no `sin` or `powf` from the system's library.

use std::ops::{Add, Mul, Sub};

/// `x` runs along the map's columns (left and down on screen), `y` along its rows (right and
/// down), and `z` up. The unit is one pixel across the screen.
#[derive(Clone, Copy)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

pub const fn v(x: f64, y: f64, z: f64) -> Vector {
    Vector { x, y, z }
}

impl Add for Vector {
    type Output = Vector;
    #[inline]
    fn add(self, other: Vector) -> Vector {
        v(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Vector;
    #[inline]
    fn sub(self, other: Vector) -> Vector {
        v(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;
    #[inline]
    fn mul(self, factor: f64) -> Vector {
        v(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Vector {
    #[inline]
    pub fn dot(self, other: Vector) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Vector) -> Vector {
        v(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z, self.x * other.y - self.y * other.x)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Vector {
        self * (1.0 / self.length())
    }

    /// Turns the vector about the vertical axis, from `x` towards `y`.
    pub fn turned(self, turns: f64) -> Vector {
        let (sin, cos) = (sine(turns), sine(turns + 0.25));
        v(self.x * cos - self.y * sin, self.x * sin + self.y * cos, self.z)
    }
}

/// Takes the angle in whole turns, and uses Bhaskara's approximation.
pub fn sine(turns: f64) -> f64 {
    let halves = (turns - turns.floor()) * 2.0;
    let (part, sign) = if halves < 1.0 { (halves, 1.0) } else { (halves - 1.0, -1.0) };
    let arch = part * (1.0 - part);
    sign * 16.0 * arch / (5.0 - 4.0 * arch)
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn ease(value: f64, from: f64, to: f64) -> f64 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// A number from 0 to 1 that is the same throughout each unit cube.
pub fn random(x: f64, y: f64, z: f64) -> f64 {
    let mix = |hash: u32, value: f64| {
        let hash = (hash ^ value.floor() as i32 as u32).wrapping_mul(0x9E37_79B1);
        (hash ^ (hash >> 15)).wrapping_mul(0x85EB_CA6B).rotate_left(13)
    };
    f64::from(mix(mix(mix(0x5EED, x), y), z)) / 4_294_967_296.0
}

/// Smooth noise from -0.5 to 0.5, with features about a unit apart.
pub fn noise(x: f64, y: f64) -> f64 {
    let between = |low: f64, high: f64, at: f64| low + (high - low) * ease(at - at.floor(), 0.0, 1.0);
    let along = |y: f64| between(random(x, y, 0.0), random(x + 1.0, y, 0.0), x);
    between(along(y), along(y + 1.0), y) - 0.5
}
