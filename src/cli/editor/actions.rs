//! The viewer's requests other than opening and saving a file.

use super::{EditorProject, companions};
use crate::bake::{self, Kind};
use crate::check;
use crate::config::Config;
use crate::daemon::Editor;
use crate::event::Event;
use crate::findings::{Found, Sieve};
use crate::index::{self, ModIndex};
use crate::merge::{self, Unmerged};
use crate::new::{self, NewRequest};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use vaultbake_diagnostics::json::JsonDocument;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_editable::Format;
use vaultbake_engine::DryRun;
use vaultbake_merge::MergeSide;
use vaultbake_source::{UserFile, cannot_write};

pub type Answer = Result<Value, Diagnostic>;

pub fn act(project: &EditorProject, action: &str, key: &str, body: &[u8]) -> Option<Answer> {
    Some(match action {
        "place" => place(project, key),
        "check" => check_map(project, key, body),
        "new" => add(project, body),
        "variable" => companions::set_variable(project, key, body),
        "texts" => companions::set_texts(project, key, body),
        "message" => companions::set_message(project, key, body),
        "edges" => companions::set_edges(project, key, body),
        "unmerged" => Ok(json!(merge::unmerged_keys(&project.0))),
        "conflicts" => conflicts(project, key),
        "choose" => choose(project, key, body),
        _ => return None,
    })
}

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Diagnostic> {
    JsonDocument::new("the request", body).parse()
}

/// A script may be compiled here, and only the workers' stacks are large enough for that.
fn gather(config: &Config) -> DryRun {
    rayon::scope(|_| index::gather(config))
}

fn place(project: &EditorProject, key: &str) -> Answer {
    let (config, tree, source) = (&project.0.config, project.tree(), project.source_of(key));
    let path =
        tree.place_to_write(&source, project.home_layer()).map_err(|why| Diagnostic::new(Code::Unwritable, why))?;
    let hidden = tree.locate(&source).map(|(old, _)| old).filter(|old| *old != path);
    Ok(json!({ "path": config.shown_path(&path), "hides": hidden.map(|old| config.shown_path(&old)) }))
}

/// Gives what `check` would say of a map if the editor's version were saved.
fn check_map(project: &EditorProject, key: &str, json: &[u8]) -> Answer {
    let (config, source) = (&project.0.config, project.source_of(key));
    let bytes = project.0.encode(Format::Map, key, json)?;
    let (facts, warnings) = bake::analyse_map(config, [key, &source], &bytes, &mut project.0.context())?;
    let run = gather(config);
    let mut results = run.results();
    for result in results.jobs.iter_mut().filter(|result| **result.job.name() == *key) {
        (result.facts, result.diagnostics) = (&facts, &warnings);
    }
    let index = ModIndex::new(config, results);
    let all = check::check(&index, |kind| kind == Kind::Map).diagnostics;
    let is_own = |finding: &Diagnostic| finding.location.as_ref().is_some_and(|location| *location.file == *source);
    let own = config.policy.apply(warnings.iter().chain(&all).filter(|finding| is_own(finding)));
    let mut found = Sieve::open(config)?.sift(Found::by_check(index.tree, own, &[Kind::Map.name().into()])).diagnostics;
    found.retain(is_own);
    found.sort_by_key(|finding| finding.code.rank());
    Ok(found.iter().map(|finding| json!(Event::diagnostic(finding, Some(index.tree)))).collect())
}

fn add(project: &EditorProject, body: &[u8]) -> Answer {
    let (request, config) = (parse::<NewRequest>(body)?, &project.0.config);
    let run = gather(config);
    let addition = new::plan(&request, &ModIndex::new(config, run.results()), None, &|_| None)?;
    addition.changes.write()?;
    Ok(json!(addition.events()))
}

fn conflicts(project: &EditorProject, key: &str) -> Answer {
    let unmerged = Unmerged::open(&project.0, &project.source_of(key))?;
    // A side of a JSON source cannot be drawn if its names are not in the lists as they now are.
    let editable = |bytes: &Vec<u8>| serde_json::from_str::<Value>(&project.decode(key, bytes).ok()?).ok();
    let maps =
        (Format::of(key) == Some(Format::Map)).then(|| Vec::from_iter(unmerged.versions[1..].iter().map(editable)));
    Ok(json!({ "conflicts": unmerged.conflicts()?, "maps": maps, "path": project.0.config.shown_path(&unmerged.path) }))
}

fn choose(project: &EditorProject, key: &str, body: &[u8]) -> Answer {
    #[derive(Deserialize)]
    struct Choice {
        id: String,
        side: MergeSide,
    }
    let (Choice { id, side }, unmerged) = (parse(body)?, Unmerged::open(&project.0, &project.source_of(key))?);
    let bytes = unmerged.with_choice(&id, side)?;
    let written = UserFile::find(&unmerged.path).and_then(|file| file.write_durably(&bytes));
    written.map(|()| json!({})).map_err(|error| cannot_write(&unmerged.path, error))
}
