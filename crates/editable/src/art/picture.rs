//! Reads a picture as palette indices.

use super::old_pictures::{self, OldPixels};
use super::{MOST_PIXELS, Paint, Surroundings, refusal};
use crate::colors::{CYCLES, CYCLING};
use rustc_hash::FxHashMap;
use std::io::Cursor;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::{extension, has_extension};
use vaultbake_schemas::frm::Frame;

/// A picture may be as large as the largest page that a build makes.
const LARGEST_SIDE: u32 = 16_384;

/// Reads the pictures of one sprite.
pub struct Importer<'a> {
    pub around: &'a mut dyn Surroundings,
    /// The sprite was made with a palette of its own.
    pub opaque: bool,
    paint: Option<Result<Paint, Diagnostic>>,
    pixels_left: usize,
}

impl<'a> Importer<'a> {
    pub fn new(around: &'a mut dyn Surroundings) -> Self {
        Importer { around, opaque: false, paint: None, pixels_left: MOST_PIXELS }
    }

    /// Counts a frame against the limit.
    pub fn spend(&mut self, name: &str, pixels: usize) -> Result<(), Diagnostic> {
        self.pixels_left = self.pixels_left.checked_sub(pixels).ok_or_else(|| {
            let message = format!("this sprite's frames have more than the limit of {MOST_PIXELS} pixels");
            Diagnostic::new(Code::Limit, message).at(Location::file(name))
        })?;
        Ok(())
    }

    pub fn read_frame(&mut self, name: &str) -> Result<Frame, Diagnostic> {
        let frame = self.read(name)?;
        self.spend(name, frame.pixels.len())?;
        Ok(frame)
    }

    /// Returns at most `most_frames` frames of a BMP or a GIF, and their rate if the file has one.
    pub fn read_old(&mut self, name: &str, most_frames: usize) -> Result<(Vec<Frame>, Option<u16>), Diagnostic> {
        let (bytes, is_gif) = (self.around.read(name)?, has_extension(name, "gif"));
        let unreadable =
            |why| refusal(name, format!("this is not a readable {}: {why}", extension(name).to_uppercase()));
        let size = if is_gif { old_pictures::gif_size(&bytes) } else { old_pictures::bmp_size(&bytes) };
        let (width, height) = size.map_err(unreadable)?;
        check_size(name, width, height)?;
        let paint = self.paint.get_or_insert_with(|| self.around.paint()).as_ref().map_err(Clone::clone)?;
        // One frame too many is read, so that passing the limit is noticed.
        let most_frames = most_frames.min(self.pixels_left / (width * height).max(1) as usize + 1);
        let picture = if is_gif {
            old_pictures::read_gif(&bytes, paint, most_frames)
        } else {
            old_pictures::read_bmp(&bytes, paint)
        };
        let (picture, mut frames, mut first_warning) = (picture.map_err(unreadable)?, Vec::new(), None);
        for pixels in picture.frames {
            let (pixels, warning) = match pixels {
                OldPixels::Indices(indices) => (indices, None),
                OldPixels::Colors(colors) => match_picture(name, &colors, width, paint),
            };
            first_warning = first_warning.or(warning);
            frames.push(Frame { width: width as u16, height: height as u16, step_x: 0, step_y: 0, pixels });
        }
        first_warning.into_iter().for_each(|warning| self.around.warn(warning));
        Ok((frames, picture.fps))
    }

    pub fn read(&mut self, name: &str) -> Result<Frame, Diagnostic> {
        if super::is_old_picture(name) {
            return Ok(self.read_old(name, 1)?.0.swap_remove(0));
        }
        let bytes = self.around.read(name)?;
        let unreadable = |error: &dyn std::error::Error| refusal(name, format!("this is not a readable PNG: {error}"));
        let mut reader = png::Decoder::new(Cursor::new(&bytes)).read_info().map_err(|error| unreadable(&error))?;
        let (width, height) = reader.info().size();
        check_size(name, width, height)?;
        let picture = |pixels| Frame { width: width as u16, height: height as u16, step_x: 0, step_y: 0, pixels };
        let paint = self.paint.get_or_insert_with(|| self.around.paint());
        if has_game_indices(reader.info(), paint.as_ref().ok(), self.opaque) {
            let mut pixels = vec![0; (width * height) as usize];
            reader.next_frame(&mut pixels).map_err(|error| unreadable(&error))?;
            return Ok(picture(pixels));
        }
        let paint = paint.as_ref().map_err(Clone::clone)?;
        let image = image::load_from_memory_with_format(&bytes, image::ImageFormat::Png);
        let image = image.map_err(|error| unreadable(&error))?.into_rgba8();
        let (pixels, warning) = match_picture(name, image.as_chunks().0, width, paint);
        warning.into_iter().for_each(|warning| self.around.warn(warning));
        Ok(picture(pixels))
    }
}

fn check_size(name: &str, width: u32, height: u32) -> Result<(), Diagnostic> {
    if width.max(height) > LARGEST_SIDE {
        let message = format!("a {width} x {height} picture is past the limit of {LARGEST_SIDE} a side");
        return Err(Diagnostic::new(Code::Limit, message).at(Location::file(name)));
    }
    Ok(())
}

/// Returns each pixel's index, and a warning if some have no exact match.
fn match_picture(name: &str, colors: &[[u8; 4]], width: u32, paint: &Paint) -> (Vec<u8>, Option<Diagnostic>) {
    let (pixels, inexact) = match_colors(colors, paint);
    let warning = inexact.map(|(first, count)| {
        let [x, y] = [first % width as usize, first / width as usize];
        let color = u32::from_be_bytes(colors[first]);
        let message = format!(
            "{count} of this picture's pixels are not in the palette and get the nearest colour; \
             the first is #{color:08x} at {x}, {y}"
        );
        Diagnostic::new(Code::InexactColor, message).at(Location::file(name))
    });
    (pixels, warning)
}

/// Whether a PNG's indices are the game's own. Those say more than colours do: the palette has
/// some colours twice, and tools show the cycling entries in colours of their choice.
fn has_game_indices(png: &png::Info, paint: Option<&Paint>, opaque: bool) -> bool {
    let is_indexed = (png.color_type, png.bit_depth) == (png::ColorType::Indexed, png::BitDepth::Eight);
    let Some(palette) = png.palette.as_deref().filter(|_| is_indexed) else { return false };
    let colors = palette.as_chunks::<3>().0;
    if colors.len() != 256 || png.trns.as_deref().unwrap_or_default().iter().skip(1).any(|&alpha| alpha != 255) {
        return false;
    }
    let fixed = 1..usize::from(*CYCLING.start());
    match paint {
        Some(paint) if paint.opaque => colors == paint.colors,
        _ if opaque => true,
        Some(paint) => colors[fixed.clone()] == paint.colors[fixed],
        // With no palette at hand, one of our own pages is known by its cycling entries.
        None => CYCLES.iter().all(|cycle| colors[cycle.first.into()..].starts_with(cycle.first_colors())),
    }
}

/// Returns each pixel's index. If some have no exact match, it also returns the position of the first and their number.
fn match_colors(pixels: &[[u8; 4]], paint: &Paint) -> (Vec<u8>, Option<(usize, usize)>) {
    let mut known = FxHashMap::default();
    let mut inexact = None;
    let index_of = |(position, &pixel): (usize, &[u8; 4])| {
        let (index, is_exact) = *known.entry(pixel).or_insert_with(|| nearest(pixel, paint));
        if !is_exact {
            inexact.get_or_insert((position, 0)).1 += 1;
        }
        index
    };
    (pixels.iter().enumerate().map(index_of).collect(), inexact)
}

fn nearest([red, green, blue, alpha]: [u8; 4], paint: &Paint) -> (u8, bool) {
    if alpha < 128 && !paint.opaque {
        return (0, alpha == 0);
    }
    let distance = |index: &u8| {
        let channels = paint.colors[usize::from(*index)].into_iter().zip([red, green, blue]);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let steady = (0..=u8::MAX).filter(|index| paint.opaque || *index != 0 && !CYCLING.contains(index));
    let best = steady.min_by_key(distance).expect("most entries do not cycle");
    let exact = [best].into_iter().chain(CYCLING).find(|index| distance(index) == 0);
    (exact.unwrap_or(best), exact.is_some() && alpha == 255)
}
