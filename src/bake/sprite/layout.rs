//! Places frames on pages, in shelves.

use super::model::Sprite;
use vaultbake_schemas::frm::Frame;

/// Frames are this many clear pixels apart, so that filtering does not bleed one into the next.
const GAP: u32 = 1;
/// A repeat is looked for only this many frames back, so that a long animation takes linear time.
const REPEAT_WINDOW: usize = 256;

#[derive(Clone, Copy)]
pub struct Placed {
    pub sprite: usize,
    pub direction: usize,
    pub index: usize,
    pub x: u32,
    pub y: u32,
    /// This frame shows the pixels of an earlier frame on the page.
    pub repeat: bool,
}

impl Placed {
    pub fn frame<'a>(&self, sprites: &'a [Sprite]) -> &'a Frame {
        &sprites[self.sprite].frames(self.direction)[self.index]
    }
}

#[derive(Default)]
pub struct Page {
    pub width: u32,
    pub height: u32,
    pub frames: Vec<Placed>,
}

#[derive(Clone, Copy, Default)]
struct Shelf {
    next_x: u32,
    top: u32,
    bottom: u32,
}

struct Packer<'a> {
    sprites: &'a [Sprite],
    width: u32,
    height: u32,
    shelf: Shelf,
    placed: Vec<(Placed, &'a Frame)>,
    pages: Vec<Page>,
}

/// No frame may be larger than `max_size`. An animation stays on one page whenever it can.
pub fn arrange(sprites: &[Sprite], max_size: u32) -> Vec<Page> {
    let frames = || sprites.iter().flat_map(Sprite::all_frames);
    let area: u64 =
        frames().map(|frame| u64::from(u32::from(frame.width) + GAP) * u64::from(u32::from(frame.height) + GAP)).sum();
    let widest = frames().map(|frame| u32::from(frame.width)).max().unwrap_or(1);
    let mut width = (area.isqrt().max(area / u64::from(max_size)).min(max_size.into()) as u32).max(widest);
    loop {
        let mut packer =
            Packer { sprites, width, height: max_size, shelf: Shelf::default(), placed: Vec::new(), pages: Vec::new() };
        for (index, sprite) in sprites.iter().enumerate() {
            (0..sprite.direction_count()).for_each(|direction| packer.add_animation(index, direction));
        }
        packer.close_page();
        if packer.pages.len() == 1 || width == max_size {
            return packer.pages;
        }
        width = (width + width / 2 + 1).min(max_size);
    }
}

impl Packer<'_> {
    fn add_animation(&mut self, sprite: usize, direction: usize) {
        let length = self.sprites[sprite].frames(direction).len();
        let before = self.placed.len();
        if (0..length).all(|index| self.add_frame(sprite, direction, index)) {
            return;
        }
        self.placed.truncate(before);
        self.close_page();
        for index in 0..length {
            if !self.add_frame(sprite, direction, index) {
                self.close_page();
                self.add_frame(sprite, direction, index);
            }
        }
    }

    /// Returns false if the page is full.
    fn add_frame(&mut self, sprite: usize, direction: usize, index: usize) -> bool {
        let frame = &self.sprites[sprite].frames(direction)[index];
        let mut placed = Placed { sprite, direction, index, x: 0, y: 0, repeat: false };
        let mut recent = self.placed.iter().rev().take(REPEAT_WINDOW);
        if let Some((twin, _)) = recent.find(|(_, other)| {
            (other.width, other.height) == (frame.width, frame.height) && other.pixels == frame.pixels
        }) {
            (placed.x, placed.y, placed.repeat) = (twin.x, twin.y, true);
        } else {
            let (width, height) = (u32::from(frame.width), u32::from(frame.height));
            let mut shelf = self.shelf;
            if shelf.next_x + width > self.width {
                shelf = Shelf { next_x: 0, top: shelf.bottom + GAP, bottom: shelf.bottom };
            }
            if shelf.top + height > self.height {
                return false;
            }
            (placed.x, placed.y) = (shelf.next_x, shelf.top);
            self.shelf = Shelf {
                next_x: shelf.next_x + width + GAP,
                top: shelf.top,
                bottom: shelf.bottom.max(shelf.top + height),
            };
        }
        self.placed.push((placed, frame));
        true
    }

    fn close_page(&mut self) {
        self.shelf = Shelf::default();
        if self.placed.is_empty() {
            return;
        }
        // PNG has no empty image.
        let mut page = Page { width: 1, height: 1, frames: Vec::with_capacity(self.placed.len()) };
        for (placed, frame) in self.placed.drain(..) {
            page.width = page.width.max(placed.x + u32::from(frame.width));
            page.height = page.height.max(placed.y + u32::from(frame.height));
            page.frames.push(placed);
        }
        self.pages.push(page);
    }
}
