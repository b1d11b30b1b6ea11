//! Bakes Sock Monkey scripts to `.scr` and JSON, and publishes the lists of names for their editor.

use super::{emit, form_of, report};
use crate::bake::emit_json;
use crate::config::Config;
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_dialects::Form;
use vaultbake_dialects::sock_monkey::{self, json::SockMonkeyJson, lists};
use vaultbake_engine::{Context, Digest, Job, ManifestEntry};
use vaultbake_source::Tree;

/// The kind of the lists' asset, and its key.
pub const LISTS: &str = "sock-monkey-lists";

pub fn settings(config: &Config, source: &str) -> Digest {
    Digest::of(config.encodings.of(&sock_monkey::dialogue_key(source)).name())
}

pub fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let (source, form) = (&job.sources[0], form_of(job));
    let parsed = sock_monkey::read(source, form, &context.read(source)?)?;
    if report(parsed.diagnostics, context) {
        let dialogue_key = sock_monkey::dialogue_key(source);
        let dialogue = context.exists(&dialogue_key).then(|| context.read(&dialogue_key)).transpose()?;
        let json =
            SockMonkeyJson::published(source, &parsed.script, dialogue.as_deref(), config.encodings.of(&dialogue_key));
        let entry = emit(job, &json, Form::Scr, parsed.script.to_bytes(), context)?;
        context.publish(job.name(), entry);
    }
    Ok(())
}

/// Layers with neither such scripts nor their lists, as the command line may name, need no job.
pub fn lists_job(config: &Config, has_scripts: bool, tree: &Tree) -> Option<Job> {
    let lists = &config.sock_monkey.lists;
    let encodings: Vec<_> = lists.values().map(|path| config.encodings.of(&path.to_lowercase()).name()).collect();
    let settings = Digest::of((lists, encodings));
    let is_there = |path: &String| tree.configured_names(path).iter().any(|name| tree.stamp(name).is_some());
    lists.values().any(|path| has_scripts || is_there(path)).then(|| Job {
        kind: LISTS,
        keys: vec![LISTS.into()],
        settings,
        ..Job::default()
    })
}

pub fn bake_lists(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let mut all = BTreeMap::new();
    for (list, path) in &config.sock_monkey.lists {
        let found = context.configured_names(path).into_iter().find(|name| context.exists(name));
        let missing = || format!("there is no file {path}, which [sock_monkey.lists] names for `{list}`");
        let name = found.ok_or_else(|| Diagnostic::new(Code::Unreadable, missing()))?;
        let key = path.to_lowercase();
        all.insert(list.clone(), lists::read(&key, &context.read(&name)?, config.encodings.of(&key)));
    }
    let file = emit_json(LISTS, &lists::SockMonkeyLists::new(all), context);
    context.publish(job.name(), ManifestEntry::new(LISTS, file));
    Ok(())
}
