//! Gathers what `web/dialects/run.js` needs to run one file: that file, and the others that it may refer to.

use super::project::read_all;
use crate::config::Config;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use std::path::Path;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_dialects::{Form, Language, blocks, form_of, reactions, sock_monkey};
use vaultbake_keys::{file_stem, stem};
use vaultbake_source::{Tree, join_case_blind, read_file, resolve_folder};

pub struct Prepared {
    /// Holds the script as JSON, unless the file has errors.
    pub program: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct DialectProgram {
    kind: &'static str,
    main: Box<RawValue>,
    others: Vec<Box<RawValue>>,
}

fn raw(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("scripts are plain data")
}

/// A file in the layers sees all of their scripts; any other sees those beside it.
fn read_others<T: Send>(
    path: &Path,
    language: Language,
    place: Option<(&Tree, &str)>,
    read: impl Fn(&str, Form, &[u8]) -> Result<T, Diagnostic> + Sync,
) -> Vec<(String, T)> {
    if let Some((tree, key)) = place {
        let others = read_all(tree, language, read).into_iter().filter(|(chosen, _)| stem(&chosen.key) != stem(key));
        return others.map(|(chosen, script)| (chosen.source.to_string(), script)).collect();
    }
    let folder = resolve_folder(path).parent().and_then(|folder| folder.read_dir().ok());
    let describe = |entry: std::fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let form = Form::of_source(&name).filter(|form| form.language() == language)?;
        Some((stem(&name).to_owned(), form, name, entry.path()))
    };
    let mut siblings: Vec<_> = folder.into_iter().flatten().flatten().filter_map(describe).collect();
    siblings.retain(|(other, ..)| *other != file_stem(&path.to_string_lossy()).to_lowercase());
    siblings.sort();
    siblings.dedup_by(|later, first| later.0 == first.0);
    let read_one = |(_, form, name, path): (_, _, String, std::path::PathBuf)| {
        let script = read(&name, form, &read_file(&path).ok()?).ok()?;
        Some((name, script))
    };
    siblings.into_iter().filter_map(read_one).collect()
}

/// `tree` is the layers, if the file lies in one.
pub fn prepare(path: &Path, bytes: &[u8], config: &Config, tree: Option<&Tree>) -> Result<Prepared, Diagnostic> {
    let name = &*path.to_string_lossy();
    let form = form_of(name)?;
    let real_path = resolve_folder(path);
    let key = config.dialect_place(path).key;
    let (language, place) = (form.language(), tree.map(|tree| (tree, key.as_str())));

    let (main, others, diagnostics) = match language {
        Language::Reactions => {
            let settings = &config.reactions;
            let main = reactions::read(name, &key, form, bytes, settings)?;
            let read = |name: &str, form, bytes: &[u8]| reactions::read(name, name, form, bytes, settings);
            let others = read_others(path, language, place, read);
            let undefined =
                main.warn_of_undefined(name, |hash| others.iter().any(|(_, other)| other.document.defines(hash)));
            let json = |compiled: &reactions::Compiled| raw(reactions::json::ReactionsJson::new(&compiled.document));
            (json(&main), others.iter().map(|(_, other)| json(other)).collect(), [main.diagnostics, undefined].concat())
        }
        Language::SockMonkey => {
            let main = sock_monkey::read(name, form, bytes)?;
            let json = |key: &str, parsed: &sock_monkey::ParsedSockMonkey| {
                let dialogue = match place {
                    Some((tree, _)) => tree.read(&sock_monkey::dialogue_key(key)).ok().flatten(),
                    None => {
                        read_file(&join_case_blind(&real_path.with_file_name(".."), &sock_monkey::dialogue_key(key)))
                            .ok()
                    }
                };
                let code_page = config.encodings.of(&sock_monkey::dialogue_key(key));
                raw(sock_monkey::json::SockMonkeyJson::published(key, &parsed.script, dialogue.as_deref(), code_page))
            };
            let others = read_others(path, language, place, sock_monkey::read);
            let whole = others.iter().filter(|(_, other)| other.diagnostics.is_empty());
            (json(&key, &main), whole.map(|(key, other)| json(key, other)).collect(), main.diagnostics)
        }
        Language::Blocks => {
            let read = |name: &str, form, bytes: &[u8]| blocks::read(name, form, bytes, &config.blocks);
            let json = |parsed: &blocks::ParsedBlocks| raw(blocks::json::BlocksJson::new(&parsed.blocks));
            let (main, others) = (read(name, form, bytes)?, read_others(path, language, place, read));
            (json(&main), others.iter().map(|(_, other)| json(other)).collect(), main.diagnostics)
        }
    };
    let program = raw(DialectProgram { kind: language.kind(), main, others }).get().to_owned();
    Ok(Prepared { program: Some(program).filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics })
}
