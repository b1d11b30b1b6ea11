//! Bakes FRM and FR0-FR5 files to indexed PNG pages with TexturePacker sheets.

mod layout;
mod model;
mod sheet;

pub use model::Sprite;
pub use sheet::Sheet;

use super::baker::{Baker, published};
use super::emit_json;
use crate::config::Config;
use crate::read::{authored, palette};
use layout::Page;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_editable::colors::Paint;
use vaultbake_engine::{Context, Digest, Job, ManifestEntry};
use vaultbake_keys::{file_name, parent, stem};
use vaultbake_pixels::Canvas;

pub const BAKER: Baker = Baker {
    extensions: &["frm"],
    settings: |config| Digest::of((&config.palette, config.max_page_size, config.png_style())),
    shape: Some(published::<Sheet>),
    ..Baker::new("sprite", bake)
};

fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    if let [key] = &job.keys[..] {
        let (sprite, paint) = prepare(config, Sprite::read(config, key, &job.sources, context)?, context)?;
        publish(config, stem(key), &[sprite], &paint, context);
        return Ok(());
    }
    let mut stills = Vec::new();
    let mut shared_paint = None;
    for key in &job.keys {
        match Sprite::read(config, key, std::slice::from_ref(key), context)
            .and_then(|sprite| prepare(config, sprite, context))
        {
            Ok((sprite, paint)) if sprite.is_still() && !paint.opaque => {
                stills.push(sprite);
                shared_paint = Some(paint);
            }
            Ok((sprite, paint)) => publish(config, stem(key), &[sprite], &paint, context),
            Err(diagnostic) => context.report(diagnostic),
        }
    }
    if let Some(paint) = shared_paint {
        // Placing the tallest first fills the shelves best.
        stills.sort_by_key(|sprite| std::cmp::Reverse(sprite.frames(0)[0].height));
        let stem = format!("{}/shared", parent(job.name()));
        publish(config, stem.trim_start_matches('/'), &stills, &paint, context);
    }
    Ok(())
}

/// Finds the sprite that another asset refers to. Returns `None` if no layer has it.
pub fn find(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<Option<Sprite>, Diagnostic> {
    let mut sources = match key.strip_suffix(".fr0") {
        Some(stem) => (0..6).map(|direction| format!("{stem}.fr{direction}").into()).collect(),
        None => vec![key.clone()],
    };
    sources.retain(|source| authored::exists(source, context));
    (!sources.is_empty()).then(|| Sprite::read(config, key, &sources, context)).transpose()
}

/// Checks that a sprite fits a page, and finds its colours.
fn prepare(config: &Config, mut sprite: Sprite, context: &mut Context) -> Result<(Sprite, Paint), Diagnostic> {
    let limit = config.max_page_size;
    if let Some(frame) = sprite.all_frames().find(|frame| u32::from(frame.width.max(frame.height)) > limit) {
        let message =
            format!("a {} x {} frame does not fit a page; `atlas.max_size` is {limit}", frame.width, frame.height);
        return Err(Diagnostic::new(Code::Limit, message).at(Location::file(&sprite.key)));
    }
    let paint = palette::paint(config, &sprite.key, context)?;
    if !paint.opaque {
        sprite.find_cycles();
    }
    Ok((sprite, paint))
}

/// Returns the page's picture. If that is RGBA, it returns an indexed one too.
fn emit_page(
    config: &Config,
    stem: &str,
    page: &Page,
    sprites: &[Sprite],
    paint: &Paint,
    context: &mut Context,
) -> Vec<String> {
    let mut canvas = Canvas::new(page.width, page.height);
    for placed in page.frames.iter().filter(|placed| !placed.repeat) {
        canvas.draw_frame([placed.x, placed.y], placed.frame(sprites));
    }
    let indexed = config.export.rgba.then(|| canvas.indexed_png(config.png_style(), &paint.colors, paint.opaque));
    let pngs = [canvas.png(config.png_style(), &paint.colors, paint.opaque)].into_iter().chain(indexed);
    pngs.map(|png| context.emit(stem, "png", png)).collect()
}

fn publish(config: &Config, stem: &str, sprites: &[Sprite], paint: &Paint, context: &mut Context) {
    let pages = layout::arrange(sprites, config.max_page_size);
    let images: Vec<_> = pages.iter().map(|page| emit_page(config, stem, page, sprites, paint, context)).collect();
    let sheet_of = |index: usize| sheet::Sheet::new(sprites, &pages[index], &images[index], paint.opaque);
    match sprites {
        [sprite] => {
            let further: Vec<String> =
                (1..pages.len()).map(|index| emit_json(stem, &sheet_of(index), context)).collect();
            let mut first = sheet_of(0);
            if !further.is_empty() {
                first.link(further.iter().map(|path| file_name(path)).collect(), (0..pages.len()).map(sheet_of));
            }
            let file = emit_json(stem, &first, context);
            let encoded = sprite.encoded.iter().map(|bytes| context.emit(stem, "frm", bytes.clone())).collect();
            context.publish(
                &sprite.key,
                ManifestEntry {
                    assets: [images.concat(), further, encoded].concat(),
                    ..ManifestEntry::new(BAKER.name, file)
                },
            );
        }
        // Each still lies on one page, and needs no other.
        _ => {
            for (index, page) in pages.iter().enumerate() {
                let entry = ManifestEntry {
                    assets: images[index].clone(),
                    ..ManifestEntry::new(BAKER.name, emit_json(stem, &sheet_of(index), context))
                };
                page.frames.iter().for_each(|placed| context.publish(&sprites[placed.sprite].key, entry.clone()));
            }
        }
    }
}
