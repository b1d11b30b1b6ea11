//! A sprite's first frame, as a picture in Markdown.

use crate::index::ModIndex;
use crate::read::{art, palette};
use base64::prelude::{BASE64_STANDARD, Engine};
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_facts::Thing;
use vaultbake_pixels::Canvas;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::frm::Frm;

/// Editors cut a longer hover short, which would break the picture.
const MOST_BYTES: usize = 60_000;
const FACING_THE_PLAYER: usize = 2;

pub fn of_fid(index: &ModIndex, fid: i32) -> Option<String> {
    let key = index.key_of(Thing::Fid(Fid(fid).standing().0))?;
    let shared = SharedFiles::default();
    let mut context = Context::new(index.tree, &shared);
    let sprite = Frm::from_bytes(&art::read(index.config, &key, &mut context).ok()?.bytes).ok()?;
    let frame = sprite.direction(FACING_THE_PLAYER).first().filter(|frame| !frame.pixels.is_empty())?;
    let paint = palette::paint(index.config, &key, &mut context).ok()?;
    let png =
        Canvas::of_pixels(frame.width.into(), &frame.pixels).png(index.config.png_style(), &paint.colors, paint.opaque);
    (png.len() <= MOST_BYTES).then(|| format!("![](data:image/png;base64,{})", BASE64_STANDARD.encode(png)))
}
