//! Bakes Loom and the INI dialect to `.ccf` and JSON.

use super::{emit, form_of, report};
use crate::config::Config;
use crate::dialects::choose_sources;
use crate::read::aspect;
use rustc_hash::FxHashSet;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_dialects::reactions::{self, Compiled, json::ReactionsJson};
use vaultbake_dialects::{Form, Language};
use vaultbake_engine::{Catalogue, Context, Digest, Job, SourcesByKey};
use vaultbake_keys::stem;
use vaultbake_source::Tree;

type Read = Result<Compiled, Diagnostic>;

/// A file looks through all of these for the sections that it lacks.
pub const REACTION_FILES: Catalogue = Catalogue { aspect: aspect::REACTION_FILES, list };

fn list(tree: &Tree, _: &mut Context) -> SourcesByKey {
    let chosen = choose_sources(tree).into_iter().filter(|chosen| chosen.form.language() == Language::Reactions);
    chosen.map(|chosen| (chosen.key, vec![chosen.source])).collect()
}

pub fn settings(config: &Config) -> Digest {
    let settings = &config.reactions;
    Digest::of((settings.game, settings.literal_for_expression, &settings.signatures, &settings.tags))
}

/// Each file is compiled once, for its own job and for those that refer to it.
fn consult(config: &Config, source: &str, context: &mut Context) -> Result<Option<Arc<Read>>, Diagnostic> {
    let form = Form::of(source).unwrap_or(Form::Ini);
    context.consult(source, aspect::REACTIONS, |bytes| reactions::read(source, source, form, &bytes, &config.reactions))
}

fn defined_among(read: &Read, wanted: &[u32]) -> Vec<u32> {
    let defines = |hash: &u32| read.as_ref().is_ok_and(|compiled| compiled.document.defines(*hash));
    wanted.iter().copied().filter(defines).collect()
}

/// Digests which of these sections the file defines, so that a job reruns only when that set changes.
pub fn digest(config: &Config, name: &str, parts: &[u32], context: &mut Context) -> Option<Digest> {
    Some(Digest::of(defined_among(&*consult(config, name, context).ok()??, parts)))
}

/// The keys of the files that define wanted sections, and the hashes that were found.
fn resolve(config: &Config, job: &Job, wanted: Vec<u32>, context: &mut Context) -> (Vec<String>, FxHashSet<u32>) {
    let (mut imports, mut found) = (Vec::new(), FxHashSet::default());
    if wanted.is_empty() {
        return (imports, found);
    }
    let files = context.whole_catalogue(REACTION_FILES);
    // Each job starts after its own file, so that they do not all wait for one compile after another.
    let (earlier, later): (Vec<_>, Vec<_>) = files.iter().partition(|(key, _)| *key <= job.name());
    for (key, sources) in later.into_iter().chain(earlier).filter(|(key, _)| *key != job.name()) {
        let Ok(Some(read)) = consult(config, &sources[0], context) else { continue };
        let defined = defined_among(&read, &wanted);
        context.use_parts(&sources[0], aspect::REACTIONS, wanted.clone(), Digest::of(&defined));
        imports.extend((!defined.is_empty()).then(|| key.to_string()));
        found.extend(defined);
    }
    imports.sort();
    (imports, found)
}

pub fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let (source, form) = (&job.sources[0], form_of(job));
    let gone = || Diagnostic::new(Code::Unreadable, "this file is gone").at(Location::file(source));
    let read = consult(config, source, context)?.ok_or_else(gone)?;
    let compiled = (*read).as_ref().map_err(Diagnostic::clone)?;
    if !report(compiled.diagnostics.clone(), context) {
        return Ok(());
    }
    let (imports, found) = resolve(config, job, compiled.wanted(), context);
    report(compiled.warn_of_undefined(source, |hash| found.contains(&hash)), context);

    let document = &compiled.document;
    let mut entry = emit(job, &ReactionsJson::new(document), Form::Ccf, document.to_ccf().to_bytes(), context)?;
    if form == Form::Loom {
        entry.assets.push(context.emit(stem(job.name()), Form::Ini.extension(), compiled.ini().to_vec()));
    }
    entry.imports = imports;
    context.publish(job.name(), entry);
    Ok(())
}
