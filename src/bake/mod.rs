//! One module for each kind of asset: plain functions from inputs to named bytes.

pub mod authored;
mod canvas;
mod code_page;
mod deflate;
mod dialects;
mod export;
mod fallout_1;
mod font;
mod layers;
mod list;
mod list_pitfalls;
mod map;
mod palette;
mod picture;
mod plan;
mod playable;
mod proto;
pub mod references;
mod script;
mod shapes;
mod sound;
mod sprite;
pub mod text;
mod vars;

pub use layers::Layers;
pub use palette::{CYCLES, CYCLING, Paint, parse as parse_palette};
pub use playable::check_packed;
pub use script::TreeHeaders;
pub use shapes::json_schemas;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::{Aspect, Catalogue, Context, Digest, Entry, Job, Published, Recipes};
use crate::mirror::Mirror;
use crate::source::{Change, Tree, extension, stem};
use canvas::Canvas;
use export::{darkfo, tiled};
use serde::Serialize;
use std::sync::Arc;

pub fn kinds() -> Vec<&'static str> {
    let data = ["sprite", "map", "proto", "text", "list", "palette", "vars", "sound", "font", "image", "mask", "file"];
    [&data[..], &["script"], dialects::KINDS, &[tiled::KIND, darkfo::KIND]].concat()
}

/// The ways in which jobs share a parsed file.
pub mod aspect {
    use super::Aspect;
    pub const LIST: Aspect = Aspect(0);
    pub const MESSAGES: Aspect = Aspect(1);
    pub const SUBTYPE: Aspect = Aspect(2);
    pub const PALETTE: Aspect = Aspect(3);
    pub const HEADER: Aspect = Aspect(4);
    pub const NAMES: Aspect = Aspect(5);
    pub const HEADER_CONSTANTS: Aspect = Aspect(6);
    pub const GAM_NAMES: Aspect = Aspect(7);
    pub const AUTHORED: Aspect = Aspect(18);
    pub const REACTION_FILES: Aspect = Aspect(19);
    pub const REACTIONS: Aspect = Aspect(20);
}

pub struct Bakers {
    config: Config,
    playable: playable::Playable,
    darkfo: Option<Mirror>,
}

impl Bakers {
    pub fn new(config: &Config) -> Box<Self> {
        Box::new(Bakers {
            config: config.clone(),
            playable: playable::Playable::new(config),
            darkfo: config.export.darkfo.clone().map(Mirror::new),
        })
    }
}

impl Recipes for Bakers {
    fn plan(&self, tree: &Tree, context: &mut Context) -> Vec<Job> {
        plan::plan(&self.config, tree, context)
    }

    fn catalogues(&self) -> &[Catalogue] {
        &[authored::AUTHORED, dialects::REACTION_FILES]
    }

    fn is_source(&self, key: &str) -> bool {
        plan::is_source(&self.config, key)
    }

    fn plan_depends_on(&self, change: &Change) -> bool {
        plan::depends_on(change)
    }

    fn bake(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
        let (config, key) = (&self.config, job.name());
        match job.kind {
            "sprite" => sprite::bake(config, job, context),
            "map" => map::bake(config, key, context),
            "proto" => proto::bake(config, key, context),
            "text" => text::bake(config, key, context),
            "list" => list::bake(config, key, context),
            "palette" => palette::bake(key, context),
            "vars" => vars::bake(config, key, context),
            "sound" => sound::bake(key, context),
            "font" => font::bake(config, key, context),
            "image" => picture::bake_image(config, key, context),
            "mask" => picture::bake_mask(config, key, context),
            "file" => pass_through(key, context),
            tiled::KIND => tiled::bake(config, key, context),
            darkfo::KIND => darkfo::bake(config, job, context),
            "script" => script::bake(config, key, &job.sources[0], context),
            _ => dialects::bake(config, job, context),
        }
    }

    fn follow(&self, published: &Published) -> Vec<Diagnostic> {
        let exported = self.darkfo.iter().flat_map(|mirror| darkfo::folder::update(mirror, published));
        self.playable.update(&self.config, published).into_iter().chain(exported).collect()
    }

    fn mirrors(&self) -> Vec<&Mirror> {
        self.playable.mirrors().chain(&self.darkfo).collect()
    }

    fn digest(&self, name: &str, aspect: Aspect, parts: &[u32], context: &mut Context) -> Option<Digest> {
        match aspect {
            aspect::LIST => Some(list::consult(&self.config, name, context)?.digest(parts)),
            aspect::MESSAGES => Some(text::consult(&self.config, name, context)?.digest(parts)),
            aspect::SUBTYPE => Some(Digest::of(proto::consult_identity(name, context)?)),
            aspect::PALETTE => Some(Digest::of(palette::consult(name, context).ok()??)),
            aspect::REACTIONS => dialects::digest(&self.config, name, parts, context),
            _ => None,
        }
    }

    fn joint_digest(&self, names: &[&str], parts: &[u32], context: &mut Context) -> Option<Digest> {
        script::headers_digest(names, parts, context)
    }
}

/// One slip, copied all over a file, should not hide the other files' warnings.
fn first_few(mut warnings: impl Iterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    const MOST: usize = 20;
    let mut shown = Vec::from_iter(warnings.by_ref().take(MOST));
    if let more @ 1.. = warnings.count() {
        let last = shown.pop().map(|last| last.note(format!("{more} more in this file are not shown"), None));
        shown.extend(last);
    }
    shown
}

fn emit_json(stem: &str, value: &impl Serialize, context: &mut Context) -> String {
    let mut bytes = Vec::with_capacity(4096);
    serde_json::to_writer(&mut bytes, value).expect("outputs are plain data");
    context.emit(stem, "json", bytes)
}

/// Publishes an asset that is one JSON file.
fn publish_json(kind: &str, key: &Arc<str>, value: &impl Serialize, imports: Vec<String>, context: &mut Context) {
    let file = emit_json(stem(key), value, context);
    context.publish(key, Entry { imports, ..Entry::new(kind, file) });
}

fn publish_file(kind: &str, key: &Arc<str>, file: String, context: &mut Context) {
    context.publish(key, Entry::new(kind, file));
}

fn pass_through(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let bytes = context.read(key)?;
    // An output's hash comes before an extension, so it needs one.
    let (stem, extension) = if extension(key).is_empty() { (&**key, "bin") } else { (stem(key), extension(key)) };
    publish_file("file", key, context.emit(stem, extension, bytes), context);
    Ok(())
}
