//! Places hexes and squares in one plane of pixels.

use vaultbake_schemas::map::GRID_WIDTH;

pub const ROOF_HEIGHT: i32 = 96;
pub const SQUARES_A_ROW: i32 = GRID_WIDTH / 2;
pub const SQUARE_SIZE: [i32; 2] = [80, 36];

/// A step in each direction changes the number of a hex by this much, in an even column and in an odd one.
const STEPS: [[i32; 6]; 2] = [[-1, 199, 200, 201, 1, -200], [-201, -1, 200, 1, -199, -200]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rectangle {
    pub fn new([x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Rectangle { x, y, width, height }
    }

    pub fn around([x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Rectangle { x: x - width / 2, y: y - height / 2, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn union(self, other: Rectangle) -> Rectangle {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rectangle::new([x, y], [self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y])
    }

    pub fn overlap(self, other: Rectangle) -> Option<Rectangle> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let size = [self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y];
        size.iter().all(|&length| length > 0).then(|| Rectangle::new([x, y], size))
    }

    pub fn grown(self, [across, down]: [i32; 2]) -> Rectangle {
        Rectangle::new([self.x - across, self.y - down], [self.width + 2 * across, self.height + 2 * down])
    }
}

/// The point at which an object on this hex stands.
pub fn hex_center(hex: i32) -> [i32; 2] {
    let across = GRID_WIDTH - 1 - hex % GRID_WIDTH;
    let band = hex / GRID_WIDTH - across / 2;
    [32 * across + 16 * band + 32, 12 * band + 1198]
}

/// As in the engine's tables of light, a walk over the side of the map comes back at the other side.
pub fn walk(hex: i32, direction: usize, steps: i32) -> i32 {
    (0..steps).fold(hex, |hex, _| hex + STEPS[(hex & 1) as usize][direction])
}

/// The top-left corner of a square's floor art.
pub fn square_corner(square: usize) -> [i32; 2] {
    let (column, row) = (square as i32 % SQUARES_A_ROW, square as i32 / SQUARES_A_ROW);
    [4752 - 48 * column + 32 * row, 12 * column + 24 * row]
}

/// Whether a point, measured from a square's corner, lies in that square.
pub fn is_in_square(x: i32, y: i32) -> bool {
    (0..192).contains(&(3 * x - 4 * (y - 12))) && (0..128).contains(&(x + 4 * (y - 12)))
}
