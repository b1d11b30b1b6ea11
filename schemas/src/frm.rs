//! FRM and FR0-FR5: frames of palette indices, in up to six directions.

use crate::{BinaryError, binary};
use binrw::binrw;

const FRAME_HEADER_SIZE: usize = 12;
const TRUE_COLOR_VERSION: u32 = 5;

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frm {
    #[br(assert(version != TRUE_COLOR_VERSION, "version 5 holds 32-bit colour, which is not supported; save it with a palette"))]
    #[br(assert(version <= TRUE_COLOR_VERSION, "version {} is not an FRM version", version))]
    pub version: u32,
    /// The engine takes a stored 0 to mean 10.
    pub fps: u16,
    /// Real files may put this past their last frame.
    pub action_frame: u16,
    #[br(assert(frames_per_direction > 0, "the file has no frames"))]
    pub frames_per_direction: u16,
    pub shift_x: [i16; 6],
    pub shift_y: [i16; 6],
    /// Only equality matters: a direction with the offset of the one before reuses its frames.
    pub offsets: [u32; 6],
    /// Real files often have this wrong, so reading never uses it.
    pub data_size: u32,
    /// The frames of each stored direction lie back to back.
    #[br(parse_with = binary::counted(
        (stored_index(&offsets, 5) + 1) * usize::from(frames_per_direction),
        FRAME_HEADER_SIZE,
    ))]
    pub frames: Vec<Frame>,
    #[br(parse_with = binary::rest)]
    pub trailing: Vec<u8>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    pub width: u16,
    pub height: u16,
    #[br(temp, assert(
        size == u32::from(width) * u32::from(height),
        "a {} x {} frame cannot have {} bytes", width, height, size,
    ))]
    #[bw(calc = pixels.len() as u32)]
    size: u32,
    /// The object moves by this many pixels from the previous frame.
    pub step_x: i16,
    pub step_y: i16,
    /// Palette indices, by rows from the top.
    #[br(parse_with = binary::raw_bytes, args(size as usize))]
    pub pixels: Vec<u8>,
}

fn stored_index(offsets: &[u32; 6], direction: usize) -> usize {
    offsets[..=direction].windows(2).filter(|pair| pair[0] != pair[1]).count()
}

impl Frm {
    /// Makes a file from the frames of one direction or of six, which must all have the same number of frames.
    pub fn new(fps: u16, directions: Vec<Vec<Frame>>) -> Self {
        let mut directions = directions.into_iter();
        Frm { fps, ..Frm::with_directions(std::array::from_fn(|_| directions.next())) }
    }

    /// A direction that is `None` reuses the frames of the one before.
    pub fn with_directions(directions: [Option<Vec<Frame>>; 6]) -> Self {
        let mut offsets = [0; 6];
        let mut data_size = 0;
        for (direction, frames) in directions.iter().enumerate() {
            let Some(frames) = frames else { continue };
            offsets[direction..].fill(data_size);
            data_size += frames.iter().map(|frame| (FRAME_HEADER_SIZE + frame.pixels.len()) as u32).sum::<u32>();
        }
        Frm {
            version: 4,
            fps: 0,
            action_frame: 0,
            frames_per_direction: directions[0].as_ref().map_or(0, Vec::len) as u16,
            shift_x: [0; 6],
            shift_y: [0; 6],
            offsets,
            data_size,
            frames: directions.into_iter().flatten().flatten().collect(),
            trailing: Vec::new(),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }

    /// The frames shown when facing `direction`, 0 to 5.
    pub fn direction(&self, direction: usize) -> &[Frame] {
        let length = usize::from(self.frames_per_direction);
        &self.frames[stored_index(&self.offsets, direction) * length..][..length]
    }

    /// Whether a direction shows the frames of the one before.
    pub fn reuses_frames(&self, direction: usize) -> bool {
        direction > 0 && self.offsets[direction] == self.offsets[direction - 1]
    }

    pub fn effective_fps(&self) -> u16 {
        if self.fps == 0 { 10 } else { self.fps }
    }
}
