//! Makes an FRM from a sheet with its pages, from a folder of frames, or from one picture.

mod folder;
mod old_pictures;
mod picture;
mod sheet;

pub use folder::is_part as is_part_of_folder;

use super::{Format, split_direction};
use crate::colors::Paint;
use picture::Importer;
use serde::de::IgnoredAny;
use vaultbake_diagnostics::json::JsonDocument;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::has_extension;
use vaultbake_schemas::frm::{Frame, Frm};

/// This limits all of a sprite's frames together. Frames may overlap on a page, so the page's size is no bound.
const MOST_PIXELS: usize = 256 << 20;

/// The files around a source: on disk, or in the layers.
pub trait Surroundings {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic>;

    /// The name of the file that `path` leads to from the file `name`, if there is one.
    fn beside(&mut self, name: &str, path: &str) -> Option<String>;

    /// The colours that the game will show the sprite in.
    fn paint(&mut self) -> Result<Paint, Diagnostic>;

    fn warn(&mut self, warning: Diagnostic);
}

pub enum ArtSource<'a> {
    /// The file is a picture, a sheet, or an FRM's editable form.
    File(&'a str),
    /// A folder, and the files in it that [`is_part_of_folder`] admits, each named by the folder, `/` and its path.
    Folder(&'a str, Vec<String>),
}

/// A sprite on its way to a file.
struct Art {
    fps: u16,
    action_frame: u16,
    /// There is one shift for all directions, or one for each.
    shifts: Vec<[i16; 2]>,
    /// There is one direction, or there are six.
    directions: Vec<Vec<Frame>>,
}

/// Whether a file is a BMP or a GIF.
pub fn is_old_picture(name: &str) -> bool {
    has_extension(name, "bmp") || has_extension(name, "gif")
}

fn refusal(name: &str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Malformed, message).at(Location::file(name))
}

/// The bytes of the file `output`. A split file, `.fr0` to `.fr5`, gets that one direction.
pub fn encode(source: ArtSource, output: &str, around: &mut dyn Surroundings) -> Result<Vec<u8>, Diagnostic> {
    let (name, art) = match source {
        ArtSource::Folder(name, files) => (name, folder::read(name, &files, &mut Importer::new(around))?),
        ArtSource::File(name) if has_extension(name, "png") => {
            let frame = Importer::new(around).read_frame(name)?;
            (name, Art { fps: 10, action_frame: 0, shifts: vec![[0; 2]], directions: vec![vec![frame]] })
        }
        ArtSource::File(name) if is_old_picture(name) => {
            let mut importer = Importer::new(around);
            let (frames, fps) = importer.read_old(name, usize::from(u16::MAX) + 1)?;
            frames.iter().try_for_each(|frame| importer.spend(name, frame.pixels.len()))?;
            (name, Art { fps: fps.unwrap_or(10), action_frame: 0, shifts: vec![[0; 2]], directions: vec![frames] })
        }
        ArtSource::File(name) => {
            #[derive(serde::Deserialize)]
            #[serde(expecting = "an object")]
            struct ArtHeading {
                meta: Option<IgnoredAny>,
            }
            let bytes = around.read(name)?;
            let document = JsonDocument::new(name, &bytes);
            if document.parse::<ArtHeading>()?.meta.is_none() {
                return super::encode(Format::Frm, name, &bytes);
            }
            (name, sheet::read(&document, output, &mut Importer::new(around))?)
        }
    };
    let frm = art.into_frm(split_direction(output)).map_err(|problem| refusal(name, problem))?;
    frm.to_bytes().map_err(|error| Diagnostic::malformed(name, &error))
}

/// Turns numbered frames into one list for each direction.
fn into_directions(frames: impl IntoIterator<Item = (usize, Frame)>) -> Result<Vec<Vec<Frame>>, String> {
    let mut directions = vec![Vec::new(); 6];
    frames.into_iter().for_each(|(direction, frame)| directions[direction].push(frame));
    if directions[1..].iter().all(Vec::is_empty) {
        directions.truncate(1);
    }
    match directions.iter().position(Vec::is_empty) {
        Some(direction) => {
            Err(format!("direction {direction} has no frames; a sprite has direction 0 alone, or all six"))
        }
        None => Ok(directions),
    }
}

impl Art {
    fn into_frm(mut self, only: Option<usize>) -> Result<Frm, String> {
        if !matches!(self.shifts.len(), 1 | 6) {
            return Err(format!("field `shifts`: there are {}, and must be 1 or 6", self.shifts.len()));
        }
        if let Some(direction) = only {
            self.directions = vec![self.directions.swap_remove(direction % self.directions.len())];
        }
        let length = self.directions[0].len();
        if let Some(other) = self.directions.iter().position(|frames| frames.len() != length) {
            return Err(format!(
                "direction {other} has {} frames, but direction 0 has {length}",
                self.directions[other].len()
            ));
        } else if length > usize::from(u16::MAX) {
            return Err(format!("{length} frames are more than an FRM holds"));
        }
        // The file can say that all directions are alike, but some tools cannot read that only a few are.
        if self.directions.iter().all(|frames| *frames == self.directions[0]) {
            self.directions.truncate(1);
        }
        let shift = |axis: usize| std::array::from_fn(|direction| self.shifts[direction % self.shifts.len()][axis]);
        let (shift_x, shift_y) = (shift(0), shift(1));
        Ok(Frm { action_frame: self.action_frame, shift_x, shift_y, ..Frm::new(self.fps, self.directions) })
    }
}
