//! FRM and FR0-FR5 to indexed PNG pages with TexturePacker sheets.

mod layout;
mod model;
mod page;
mod sheet;

pub use sheet::Sheet;

use super::{emit_json, file_name, palette, stem};
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::engine::{Context, Entry, Job};
use crate::source::parent;
use model::Sprite;
use page::Paint;

pub fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    if let [key] = &job.keys[..] {
        let (sprite, paint) = load(config, Sprite::read(key, &job.sources, context)?, context)?;
        publish(config, stem(key), &[sprite], &paint, context);
        return Ok(());
    }
    let mut stills = Vec::new();
    let mut shared_paint = None;
    for key in &job.keys {
        match Sprite::read(key, std::slice::from_ref(key), context).and_then(|sprite| load(config, sprite, context)) {
            Ok((sprite, paint)) if sprite.is_still() && !paint.opaque => {
                stills.push(sprite);
                shared_paint = Some(paint);
            }
            Ok((sprite, paint)) => publish(config, stem(key), &[sprite], &paint, context),
            Err(diagnostic) => context.report(diagnostic),
        }
    }
    if let Some(paint) = shared_paint {
        // Tallest first fills the shelves best.
        stills.sort_by_key(|sprite| std::cmp::Reverse(sprite.frames(0)[0].height));
        let stem = format!("{}/shared", parent(job.name()));
        publish(config, stem.trim_start_matches('/'), &stills, &paint, context);
    }
    Ok(())
}

/// Checks that a sprite fits a page, and finds its colours.
fn load(config: &Config, mut sprite: Sprite, context: &mut Context) -> Result<(Sprite, Paint), Diagnostic> {
    let limit = config.max_page_size;
    if let Some(frame) = sprite.all_frames().find(|frame| u32::from(frame.width.max(frame.height)) > limit) {
        let message =
            format!("a {} x {} frame does not fit a page; `atlas.max_size` is {limit}", frame.width, frame.height);
        return Err(Diagnostic::new(Code::Limit, message).at(Location::file(&sprite.key)));
    }
    let own = format!("{}.pal", stem(&sprite.key));
    let paint = match palette::consult(&own, context)? {
        Some(colors) if file_name(&own) != file_name(&config.palette.to_lowercase()) => Paint { colors, opaque: true },
        _ => {
            sprite.find_cycles();
            Paint { colors: palette::game_colors(config, context)?, opaque: false }
        }
    };
    Ok((sprite, paint))
}

fn publish(config: &Config, stem: &str, sprites: &[Sprite], paint: &Paint, context: &mut Context) {
    let pages = layout::arrange(sprites, config.max_page_size);
    let images: Vec<String> =
        pages.iter().map(|page| context.emit(stem, "png", page::encode(page, sprites, paint))).collect();
    let sheet_of = |index: usize| sheet::Sheet::new(sprites, &pages[index], file_name(&images[index]), paint.opaque);
    match sprites {
        [sprite] => {
            let further: Vec<String> =
                (1..pages.len()).map(|index| emit_json(stem, &sheet_of(index), context)).collect();
            let mut first = sheet_of(0);
            if !further.is_empty() {
                first.link(further.iter().map(|path| file_name(path)).collect(), (0..pages.len()).map(sheet_of));
            }
            let file = emit_json(stem, &first, context);
            context.publish(&sprite.key, Entry { assets: [images, further].concat(), ..Entry::new("sprite", file) });
        }
        // Each still lies on one page, and needs no other.
        _ => {
            for (index, page) in pages.iter().enumerate() {
                let entry = Entry {
                    assets: vec![images[index].clone()],
                    ..Entry::new("sprite", emit_json(stem, &sheet_of(index), context))
                };
                page.frames.iter().for_each(|placed| context.publish(&sprites[placed.sprite].key, entry.clone()));
            }
        }
    }
}
