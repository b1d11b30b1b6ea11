//! Loom and the INI dialect to `.ccf` and JSON.

use super::{emit, report};
use crate::bake::aspect;
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::dialect::reactions::{self, Compiled, json::Reactions};
use crate::dialect::{self, Chosen, Form, Language};
use crate::engine::{Context, Digest, Job};
use crate::source::stem;
use rustc_hash::FxHashSet;
use std::sync::Arc;

type Read = Result<Compiled, Diagnostic>;

fn is_reactions(chosen: &Chosen) -> bool {
    chosen.form.language() == Language::Reactions
}

/// A file looks through all the others for the sections that it lacks, so their names count.
pub fn settings(config: &Config, chosen: &[Chosen]) -> Digest {
    let sources: Vec<_> = chosen.iter().filter(|chosen| is_reactions(chosen)).map(|chosen| &chosen.source).collect();
    let settings = &config.reactions;
    Digest::of((settings.game, settings.literal_for_expression, &settings.signatures, &settings.tags, sources))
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

/// Of which of the sections with these hashes a file defines.
pub fn digest(config: &Config, name: &str, parts: &[u32], context: &mut Context) -> Option<Digest> {
    Some(Digest::of(defined_among(&*consult(config, name, context).ok()??, parts)))
}

/// The keys of the files that define wanted sections, and the hashes that were found.
fn resolve(config: &Config, job: &Job, wanted: Vec<u32>, context: &mut Context) -> (Vec<String>, FxHashSet<u32>) {
    let (mut imports, mut found) = (Vec::new(), FxHashSet::default());
    if wanted.is_empty() {
        return (imports, found);
    }
    let files: Vec<_> = dialect::choose_sources(context.tree()).into_iter().filter(is_reactions).collect();
    // Each job starts after its own file, so that they do not all wait for one compile after another.
    let (earlier, later) = files.split_at(files.partition_point(|file| file.key <= *job.name()));
    for other in later.iter().chain(earlier).filter(|other| other.key != *job.name()) {
        let Ok(Some(read)) = consult(config, &other.source, context) else { continue };
        let defined = defined_among(&read, &wanted);
        context.use_parts(&other.source, aspect::REACTIONS, wanted.clone(), Digest::of(&defined));
        imports.extend((!defined.is_empty()).then(|| other.key.to_string()));
        found.extend(defined);
    }
    imports.sort();
    (imports, found)
}

pub fn bake(config: &Config, job: &Job, form: Form, context: &mut Context) -> Result<(), Diagnostic> {
    let source = &job.sources[0];
    let gone = || Diagnostic::new(Code::Unreadable, "this file is gone").at(Location::file(source));
    let read = consult(config, source, context)?.ok_or_else(gone)?;
    let compiled = (*read).as_ref().map_err(Diagnostic::clone)?;
    if !report(compiled.diagnostics.clone(), context) {
        return Ok(());
    }
    let (imports, found) = resolve(config, job, compiled.wanted(), context);
    report(compiled.warn_of_undefined(source, |hash| found.contains(&hash)), context);

    let document = &compiled.document;
    let mut entry = emit(job, &Reactions::new(document), Form::Ccf, document.to_ccf().to_bytes(), context)?;
    if form == Form::Loom {
        entry.assets.push(context.emit(stem(job.name()), Form::Ini.extension(), compiled.ini().to_vec()));
    }
    entry.imports = imports;
    context.publish(job.name(), entry);
    Ok(())
}
