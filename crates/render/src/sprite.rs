//! Art as it is drawn.

use crate::geometry::Rectangle;
use vaultbake_editable::colors::Paint;

pub struct PlacedFrame {
    /// This is measured from the centre of the hex, and includes `travel`.
    pub bounds: Rectangle,
    /// This is the sum of the steps up to and including this frame's.
    pub travel: [i32; 2],
    pub indices: Vec<u8>,
}

pub struct Sprite {
    pub fps: u16,
    pub paint: Paint,
    /// There is one direction or there are six, and none is without frames.
    pub directions: Vec<Vec<PlacedFrame>>,
}

impl Sprite {
    /// An index past the end wraps round.
    pub fn frame(&self, direction: i32, index: i32) -> &PlacedFrame {
        let frames = self.directions.get(direction as usize).unwrap_or(&self.directions[0]);
        &frames[index.max(0) as usize % frames.len()]
    }

    /// The smallest rectangle that holds every frame.
    pub fn bounds(&self) -> Rectangle {
        let all = self.directions.iter().flatten().map(|frame| frame.bounds);
        all.reduce(Rectangle::union).expect("a sprite has a frame")
    }
}
