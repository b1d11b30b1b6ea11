//! The files that DarkFO's client reads, under the names that it asks for.
//!
//! Each is first an asset like any other, keyed `darkfo/<path>`, so it is cached and follows its
//! sources. After a build, [`folder`] copies those and some others to their unhashed names.

mod art;
pub mod folder;
mod map;
mod proto;

use crate::bake::Kind;
use crate::bake::baker::Baker;
use crate::config::Config;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest, Job};
use vaultbake_keys::stem;

pub const BAKER: Baker = Baker::new(KIND, bake);

const KIND: &str = "darkfo";
const PREFIX: &str = "darkfo/";
const PROTOS: &str = "darkfo/proto/pro.json";
const ART_FOLDERS: [&str; 8] = ["inven", "tiles", "critters", "items", "scenery", "walls", "misc", "intrface"];

/// Returns the jobs that export what `jobs` make.
pub fn jobs(jobs: &[Job]) -> Vec<Job> {
    let mut exports = BTreeMap::new();
    let mut protos = Vec::new();
    for (job, key) in jobs.iter().flat_map(|job| job.keys.iter().map(move |key| (job, key))) {
        let extension = match (Kind::of(job), &key.split('/').collect::<Vec<_>>()[..]) {
            (Kind::Sprite, ["art", folder, _]) if ART_FOLDERS.contains(folder) => "png",
            (Kind::Map, ["maps", _]) => "json",
            (Kind::Proto, _) => {
                protos.extend(proto::place(key).map(|_| (key.clone(), &job.sources)));
                continue;
            }
            _ => continue,
        };
        let name: Arc<str> = format!("{PREFIX}{}.{extension}", stem(key)).into();
        // A sprite and a split set of one stem get one name, and DarkFO's converter keeps the sprite.
        if key.ends_with(".frm") || !exports.contains_key(&name) {
            let own_sources = if job.keys.len() == 1 { &job.sources[..] } else { &[] };
            let settings = Digest::of((job.settings, own_sources));
            exports.insert(
                name.clone(),
                Job { kind: KIND, keys: vec![name], sources: vec![key.clone()], settings, ..Job::default() },
            );
        }
    }
    protos.sort();
    let (settings, sources) = (Digest::of(&protos), protos.into_iter().map(|(key, _)| key).collect());
    let protos = Job { kind: KIND, keys: vec![PROTOS.into()], sources, settings, ..Job::default() };
    exports.into_values().chain([protos]).collect()
}

pub fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    match job.name() {
        key if **key == *PROTOS => proto::bake(key, &job.sources, context),
        key if key.ends_with(".png") => art::bake(config, key, &job.sources[0], context),
        key => map::bake(config, key, &job.sources[0], context),
    }
}
