//! Reads BMP and GIF, which the old art tools save.

use crate::colors::{CYCLING, Paint};
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};
use std::io::Cursor;

/// A BMP has no transparency, so this stands for it. No palette of the game has it, since those end at 252.
const CLEAR_BLUE: [u8; 4] = [0, 0, 255, 255];
/// Tools spread six bits over eight in several ways, which differ by at most this.
const SCALING_ERROR: u8 = 3;

#[derive(Clone)]
pub enum OldPixels {
    /// The picture has the game's palette.
    Indices(Vec<u8>),
    Colors(Vec<[u8; 4]>),
}

pub struct OldPicture {
    /// Only a GIF can have several.
    pub frames: Vec<OldPixels>,
    pub fps: Option<u16>,
}

fn is_games_palette(colors: &[[u8; 3]], paint: &Paint) -> bool {
    let compared = if paint.opaque { 0..256 } else { 1..usize::from(*CYCLING.start()) };
    let ours = paint.colors[compared.clone()].as_flattened();
    let is_near =
        |theirs: &[[u8; 3]]| theirs.as_flattened().iter().zip(ours).all(|(a, b)| a.abs_diff(*b) <= SCALING_ERROR);
    colors.get(compared).is_some_and(is_near)
}

pub fn bmp_size(bytes: &[u8]) -> Result<(u32, u32), String> {
    BmpDecoder::new(Cursor::new(bytes)).map(|decoder| decoder.dimensions()).map_err(|error| error.to_string())
}

pub fn read_bmp(bytes: &[u8], paint: &Paint) -> Result<OldPicture, String> {
    let pixels = BmpDecoder::new(Cursor::new(bytes)).and_then(|mut decoder| {
        if decoder.get_palette().is_some_and(|colors| is_games_palette(colors, paint)) && has_plain_bytes(bytes) {
            decoder.set_indexed_color(true);
            let mut indices = vec![0; decoder.total_bytes() as usize];
            return decoder.read_image(&mut indices).map(|()| OldPixels::Indices(indices));
        }
        let palette = decoder.get_palette().filter(|colors| is_games_palette(colors, paint));
        let clear = palette.map(|colors| [colors[0][0], colors[0][1], colors[0][2], 255]);
        let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
        let is_clear = |pixel: [u8; 4]| !paint.opaque && (pixel == CLEAR_BLUE || Some(pixel) == clear);
        Ok(OldPixels::Colors(
            image.as_chunks().0.iter().map(|&pixel| if is_clear(pixel) { [0; 4] } else { pixel }).collect(),
        ))
    });
    Ok(OldPicture { frames: vec![pixels.map_err(|error| error.to_string())?], fps: None })
}

/// Whether each pixel is one byte, with no compression. The decoder gives the indices of no other kind.
fn has_plain_bytes(bmp: &[u8]) -> bool {
    const OS2_HEADER_SIZE: u8 = 12;
    match bmp.get(14..34) {
        Some([OS2_HEADER_SIZE, 0, 0, 0, _, _, _, _, _, _, depth, ..]) => *depth == 8,
        Some([.., 8, 0, 0, 0, 0, 0]) => true,
        _ => false,
    }
}

pub fn gif_size(bytes: &[u8]) -> Result<(u32, u32), String> {
    let decoder = gif::Decoder::new(bytes).map_err(|error| error.to_string())?;
    Ok((decoder.width().into(), decoder.height().into()))
}

/// Each frame is drawn over what the one before has left. It stops after `most_frames`.
pub fn read_gif(bytes: &[u8], paint: &Paint, most_frames: usize) -> Result<OldPicture, String> {
    let mut decoder = gif::Decoder::new(bytes).map_err(|error| error.to_string())?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let shared_palette = decoder.global_palette().unwrap_or_default().to_vec();
    // Both forms are kept, since any frame may come with a palette that is not the game's.
    let (mut canvas, mut has_game_indices) = (vec![(0, [0; 4]); width * height], true);
    let mut picture = OldPicture { frames: Vec::new(), fps: None };
    while picture.frames.len() < most_frames
        && let Some(frame) = decoder.read_next_frame().map_err(|error| error.to_string())?
    {
        let colors = frame.palette.as_deref().unwrap_or(&shared_palette).as_chunks::<3>().0;
        let is_games = is_games_palette(colors, paint);
        has_game_indices &= is_games;
        let before = (frame.dispose == gif::DisposalMethod::Previous).then(|| canvas.clone());
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        let placed = frame.buffer.iter().enumerate().filter_map(|(at, &index)| {
            let (x, y) = (left + at % across, top + at / across);
            (x < width && y < height).then_some((y * width + x, index))
        });
        for (at, index) in placed.clone().filter(|(_, index)| Some(*index) != frame.transparent) {
            let [red, green, blue] = colors.get(usize::from(index)).copied().unwrap_or_default();
            canvas[at] = (index, [red, green, blue, if is_games && index == 0 && !paint.opaque { 0 } else { 255 }]);
        }
        picture.frames.push(match has_game_indices {
            true => OldPixels::Indices(canvas.iter().map(|(index, _)| *index).collect()),
            false => OldPixels::Colors(canvas.iter().map(|(_, color)| *color).collect()),
        });
        // A delay counts hundredths of a second.
        picture.fps = picture.fps.or((100 + frame.delay / 2).checked_div(frame.delay).map(|fps| fps.max(1)));
        if frame.dispose == gif::DisposalMethod::Background {
            placed.for_each(|(at, _)| canvas[at] = (0, [0; 4]));
        }
        canvas = before.unwrap_or(canvas);
    }
    if picture.frames.is_empty() { Err("it has no picture".into()) } else { Ok(picture) }
}
