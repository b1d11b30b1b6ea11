//! Plans and bakes the script languages of other engines.

mod reactions;
mod sock_monkey;

pub use reactions::{REACTION_FILES, digest};

use super::baker::{Baker, published};
use super::plan::{PlannedSource, job};
use super::{Kind, emit_json};
use crate::config::Config;
use crate::dialects::choose_sources;
use serde::Serialize;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_dialects::{Chosen, Form, Language, blocks, published as shapes};
use vaultbake_engine::{Context, Digest, Job, ManifestEntry};
use vaultbake_keys::stem;
use vaultbake_schemas::BinaryError;
use vaultbake_schemas::dialects::cblk;
use vaultbake_source::Tree;

pub const REACTIONS_BAKER: Baker = Baker {
    shape: Some(published::<shapes::ReactionsJson>),
    ..Baker::new(Language::Reactions.kind(), reactions::bake)
};

pub const SOCK_MONKEY_BAKER: Baker = Baker {
    shape: Some(published::<shapes::SockMonkeyJson>),
    ..Baker::new(Language::SockMonkey.kind(), sock_monkey::bake)
};

pub const LISTS_BAKER: Baker = Baker {
    shape: Some(published::<shapes::SockMonkeyLists>),
    ..Baker::new(sock_monkey::LISTS, sock_monkey::bake_lists)
};

pub const BLOCKS_BAKER: Baker =
    Baker { shape: Some(published::<shapes::BlocksJson>), ..Baker::new(Language::Blocks.kind(), bake_blocks) };

pub fn is_source(key: &str) -> bool {
    Form::of_source(key).is_some()
}

/// `sources` are in the order of their keys.
pub fn jobs(config: &Config, sources: Vec<PlannedSource>, tree: &Tree) -> Vec<Job> {
    let chosen = if sources.is_empty() { Vec::new() } else { choose_sources(tree) };
    let reactions_settings = reactions::settings(config);
    let script_job = |Chosen { key, source, form, hidden }| {
        let settings = match form.language() {
            Language::Reactions => reactions_settings,
            Language::SockMonkey => sock_monkey::settings(config, &source),
            Language::Blocks => Digest::of(&config.blocks.commands),
        };
        let source = sources[sources.binary_search_by(|other| other.key.cmp(&source)).ok()?];
        Some(Job { hidden, ..job(Kind::of_language(form.language()), key, &[source], settings) })
    };
    let has_scripts = chosen.iter().any(|chosen| chosen.form.language() == Language::SockMonkey);
    chosen.into_iter().filter_map(script_job).chain(sock_monkey::lists_job(config, has_scripts, tree)).collect()
}

fn form_of(job: &Job) -> Form {
    Form::of(&job.sources[0]).expect("only scripts are planned here")
}

fn bake_blocks(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let (source, form) = (&job.sources[0], form_of(job));
    let parsed = blocks::read(source, form, &context.read(source)?, &config.blocks)?;
    if report(parsed.diagnostics, context) {
        let json = blocks::json::BlocksJson::new(&parsed.blocks);
        let entry = emit(job, &json, Form::Cblk, cblk::to_bytes(&parsed.blocks), context)?;
        context.publish(job.name(), entry);
    }
    Ok(())
}

/// Returns true if none of the diagnostics was an error.
fn report(diagnostics: Vec<Diagnostic>, context: &mut Context) -> bool {
    let is_whole = !diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.into_iter().for_each(|diagnostic| context.report(diagnostic));
    is_whole
}

/// Emits a script's JSON together with the baked form that a game loads.
fn emit(
    job: &Job,
    json: &impl Serialize,
    form: Form,
    baked: Result<Vec<u8>, BinaryError>,
    context: &mut Context,
) -> Result<ManifestEntry, Diagnostic> {
    let baked = baked.map_err(|error| Diagnostic::malformed(&job.sources[0], &error))?;
    let assets = vec![context.emit(stem(job.name()), form.extension(), baked)];
    Ok(ManifestEntry { assets, ..ManifestEntry::new(job.kind, emit_json(stem(job.name()), json, context)) })
}
