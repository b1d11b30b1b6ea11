//! A sprite as an animated PNG.

use crate::geometry::Rectangle;
use crate::picture::{MOST_PIXELS, Picture, UNSHADED};
use crate::sprite::Sprite;
use vaultbake_editable::colors::{CYCLES, CYCLING, Paint};

/// A still picture whose colours cycle gets this many frames, at the rate below.
const CYCLING_FRAMES: usize = 30;
const CYCLING_FPS: u16 = 10;

/// Shows one direction, or all side by side. Each frame is where the game would draw it, so a walker moves.
pub fn animated_png(sprite: &Sprite, direction: Option<usize>) -> Result<Vec<u8>, String> {
    let shown = direction
        .map_or(&sprite.directions[..], |one| std::slice::from_ref(&sprite.directions[one % sprite.directions.len()]));
    let cell = shown.iter().flatten().map(|frame| frame.bounds).reduce(Rectangle::union).expect("a sprite has a frame");
    let area = Rectangle { width: cell.width.saturating_mul(shown.len() as i32), ..cell };
    let cycles = !sprite.paint.opaque
        && shown.iter().flatten().flat_map(|frame| &frame.indices).any(|index| CYCLING.contains(index));
    let (count, fps) = match shown.iter().map(Vec::len).max() {
        Some(1) if cycles => (CYCLING_FRAMES, CYCLING_FPS),
        count => (count.unwrap_or(1), sprite.fps),
    };
    let first = Picture::new(area)?;
    if first.pixels.len() as i64 * count as i64 > 16 * MOST_PIXELS {
        return Err(format!(
            "{count} frames of {} x {} are over the limit of {} pixels",
            area.width,
            area.height,
            16 * MOST_PIXELS
        ));
    }
    let mut bytes = Vec::new();
    let mut encoder = first.encoder(&mut bytes);
    let failed = |error: png::EncodingError| error.to_string();
    if count > 1 {
        encoder.set_animated(count as u32, 0).and_then(|()| encoder.set_frame_delay(1, fps)).map_err(failed)?;
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    for index in 0..count {
        let (mut picture, mut paint) = (Picture::new(area)?, Paint { ..sprite.paint });
        let time_ms = index as u32 * 1000 / u32::from(fps);
        CYCLES.iter().filter(|_| cycles).for_each(|cycle| cycle.show(time_ms, &mut paint.colors));
        for (column, frames) in (0..).zip(shown) {
            let frame = &frames[index % frames.len()];
            picture.draw(
                frame,
                Rectangle { x: frame.bounds.x + column * cell.width, ..frame.bounds },
                &paint,
                &UNSHADED,
                0,
            );
        }
        writer.write_image_data(picture.pixels.as_flattened()).map_err(failed)?;
    }
    writer.finish().map_err(failed)?;
    Ok(bytes)
}
