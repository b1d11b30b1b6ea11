//! One module for each kind of asset: plain functions from inputs to named bytes.

mod baker;
mod dialects;
mod export;
mod fallout_1;
mod file;
mod font;
mod game_files;
mod kind;
mod layers;
mod list;
mod list_pitfalls;
mod map;
mod on_demand;
mod palette;
mod picture;
mod plan;
pub mod playable;
mod proto;
mod proto_facts;
mod schema;
mod script;
mod shapes;
mod small;
mod sound;
mod sprite;
mod text;
mod vars;
mod world;
mod world_facts;

pub use game_files::GameFiles;
pub use kind::Kind;
pub use layers::Layers;
pub use map::analyse as analyse_map;
pub use on_demand::OnDemand;
pub use script::named_sources;
pub use shapes::json_schemas;
pub use sprite::Sprite;

use crate::config::{Config, Translations};
use crate::read::authored::{self, GameFile};
use crate::read::{self, aspect, translated};
use export::darkfo;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::mirror::Mirror;
use vaultbake_engine::{Aspect, Catalogue, Context, Digest, Job, ManifestEntry, Published, Recipes};
use vaultbake_keys::{extension, stem};
use vaultbake_source::{Change, Tree};

/// `build.rs` makes this from all the code that an output can depend on.
pub const BUILD: &str = env!("VAULTBAKE_BUILD");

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
    fn identity(&self) -> &str {
        BUILD
    }

    fn plan(&self, tree: &Tree, context: &mut Context) -> Vec<Job> {
        plan::plan(&self.config, tree, context)
    }

    fn catalogues(&self) -> &[Catalogue] {
        &[
            authored::AUTHORED,
            read::dictionary::HEADERS,
            dialects::REACTION_FILES,
            translated::IF_ABSENT,
            translated::FIRST,
        ]
    }

    fn is_source(&self, key: &str) -> bool {
        plan::is_source(key)
    }

    fn plan_depends_on(&self, change: &Change) -> bool {
        plan::depends_on(change)
    }

    fn bake(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
        forgiving(&self.config, job, (Kind::of(job).baker().bake)(&self.config, job, context))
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
            aspect::LIST => Some(read::list::consult(&self.config, name, context)?.digest(parts)),
            aspect::MESSAGES => Some(read::messages::consult(&self.config, name, context)?.digest(parts)),
            aspect::SUBTYPE => Some(Digest::of(read::proto::consult_identity(name, context)?)),
            aspect::PALETTE => Some(Digest::of(read::palette::consult(name, context).ok()??)),
            _ if aspect::TRANSLATIONS.contains(&aspect) => {
                Some(translated::consult(name, context).ok()??.digest(parts))
            }
            aspect::REACTIONS => dialects::digest(&self.config, name, parts, context),
            _ => None,
        }
    }

    fn joint_digest(&self, names: &[&str], parts: &[u32], context: &mut Context) -> Option<Digest> {
        read::headers::digest(names, parts, context)
    }
}

/// Makes a job's failure a warning if its sources are of a kind that earlier releases ignored, and that the config does
/// not ask for.
fn forgiving(config: &Config, job: &Job, outcome: Result<(), Diagnostic>) -> Result<(), Diagnostic> {
    let is_forgiven = || match job.sources.first() {
        Some(source) if vaultbake_translations::language_of(source).is_some() && job.kind != file::BAKER.name => {
            config.translations != Translations::Po
        }
        _ => {
            (Kind::of(job).baker().claims)(job.name())
                || job.kind != file::BAKER.name && authored::is_forgiven(&job.sources)
        }
    };
    outcome.map_err(|error| if is_forgiven() { authored::forgive(error) } else { error })
}

/// One slip, copied all over a file, should not hide the other files' warnings.
const MOST_SHOWN: usize = 20;

fn first_few(mut warnings: impl Iterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let mut shown = Vec::from_iter(warnings.by_ref().take(MOST_SHOWN));
    if let more @ 1.. = warnings.count() {
        let last = shown.pop().map(|last| last.note(format!("{more} more in this file are not shown"), None));
        shown.extend(last);
    }
    shown
}

fn emit_json(stem: &str, value: &impl Serialize, context: &mut Context) -> String {
    if !context.wants_outputs() {
        return String::new();
    }
    // JSON comes a few bytes at a time. A `BufWriter` takes those inline, and a `Vec` only with link-time optimisation.
    let mut writer = std::io::BufWriter::new(Vec::new());
    serde_json::to_writer(&mut writer, value).expect("outputs are plain data");
    context.emit(stem, "json", writer.into_inner().expect("a vector takes any bytes"))
}

/// An entry's `assets` hold the game's own file when that was made from a source, since no layer has it then.
fn emit_encoded(input: GameFile, key: &str, context: &mut Context) -> Vec<String> {
    input.source.map(|_| context.emit(stem(key), extension(key), input.bytes)).into_iter().collect()
}

/// Publishes an asset that is one JSON file.
fn publish_json(kind: &str, key: &Arc<str>, value: &impl Serialize, imports: Vec<String>, context: &mut Context) {
    let file = emit_json(stem(key), value, context);
    context.publish(key, ManifestEntry { imports, ..ManifestEntry::new(kind, file) });
}

fn publish_file(kind: &str, key: &Arc<str>, file: String, context: &mut Context) {
    context.publish(key, ManifestEntry::new(kind, file));
}
