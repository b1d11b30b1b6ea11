//! A sprite as one strip of equal cells, and its entry of `imageMap.json`.

use super::KIND;
use crate::bake::{emit_json, sprite};
use crate::config::Config;
use crate::read::palette;
use serde_json::{Value, json};
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, ManifestEntry};
use vaultbake_keys::stem;
use vaultbake_pixels::Canvas;
use vaultbake_schemas::frm::{Frame, Frm};

/// Each cell is as large as the largest frame, so a small file can ask for a huge strip.
const MOST_PIXELS: u64 = 256 << 20;

pub fn bake(config: &Config, key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let Some(sprite) = sprite::find(config, source, context)? else { return Ok(()) };
    let (files, first) = (sprite.files(), sprite.header());
    let point = |frm: &Frm, slot: usize| json!({ "x": frm.shift_x[slot], "y": frm.shift_y[slot] });
    let (directions, shifts, fps): (Vec<&[Frame]>, Vec<Value>, u16) = if source.ends_with(".fr0") {
        (
            files.iter().map(|file| file.direction(0)).collect(),
            (0..6).map(|direction| files.get(direction).map_or(json!([]), |file| point(file, 0))).collect(),
            files.iter().map(|file| file.fps).find(|&fps| fps != 0).unwrap_or(first.effective_fps()),
        )
    } else {
        let count = 1 + first.offsets[1..].iter().filter(|&&offset| offset != 0).count();
        ((0..count).map(|way| first.direction(way)).collect(), (0..6).map(|way| point(first, way)).collect(), first.fps)
    };
    let frames = || directions.iter().copied().flatten();
    let largest = |side: fn(&Frame) -> u16| u32::from(frames().map(side).max().unwrap_or(0));
    let (width, height, count) = (largest(|frame| frame.width), largest(|frame| frame.height), frames().count());
    if u64::from(width) * u64::from(height.max(1)) * count as u64 > MOST_PIXELS {
        let message =
            format!("DarkFO's strip of {count} cells of {width} x {height} is past the limit of {MOST_PIXELS} pixels");
        return Err(Diagnostic::new(Code::Limit, message).at(Location::file(source)));
    }
    let mut strip = Canvas::new(width * count as u32, height);
    let mut next_x = 0;
    let mut place = |frames: &&[Frame]| {
        let mut moved = [0; 2];
        let cell = |frame: &Frame| {
            let sx = next_x;
            strip.draw_frame([sx, 0], frame);
            next_x += width;
            moved = [moved[0] + i64::from(frame.step_x), moved[1] + i64::from(frame.step_y)];
            let (x, y, w, h) = (frame.step_x, frame.step_y, frame.width, frame.height);
            json!({ "x": x, "y": y, "w": w, "h": h, "sx": sx, "ox": moved[0], "oy": moved[1] })
        };
        frames.iter().map(cell).collect::<Vec<_>>()
    };
    let info = json!({
        "numFrames": first.frames_per_direction,
        "numDirections": directions.len(),
        "totalFrames": count,
        "fps": fps,
        "frameWidth": width,
        "frameHeight": height,
        "directionOffsets": shifts,
        "frameOffsets": directions.iter().map(&mut place).collect::<Vec<_>>(),
    });
    let png = strip.indexed_png(config.png_style(), &palette::game_colors(config, context)?, false);
    let entry = ManifestEntry {
        assets: vec![emit_json(stem(key), &info, context)],
        ..ManifestEntry::new(KIND, context.emit(stem(key), "png", png))
    };
    context.publish(key, entry);
    Ok(())
}
