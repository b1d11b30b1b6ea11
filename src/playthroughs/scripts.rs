//! The scripts that playthroughs run, each compiled once, and the way from their modules back to their lines.

use super::{ModuleLine, ShownLine};
use crate::bake::Kind;
use crate::conversations::{OpenedScript, PlayedProject, SourceScript};
use crate::index::{ModIndex, PlaceFinder};
use oxc_sourcemap::SourceMap;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use vaultbake_diagnostics::Location;
use vaultbake_explore::TextPart;
use vaultbake_runner::Program;

struct CountedLine {
    /// The source's name and its line, as a source map has them.
    written_at: (String, u32),
    location: Location,
    procedure: String,
    /// The number of its message, if that is all that it shows.
    number: Option<i32>,
}

struct BuiltScript {
    program: Program,
    /// The lines of the module at which a mapping starts, and where each was written.
    mappings: Vec<(u32, (String, u32))>,
    lines: Vec<CountedLine>,
    has_source: bool,
}

pub struct ScriptCoverage {
    pub key: Arc<str>,
    pub lines: usize,
    /// The place and the procedure of each line that no playthrough showed.
    pub missed: Vec<(Location, String)>,
}

pub struct BuiltScripts {
    pub project: PlayedProject,
    sources: BTreeMap<Arc<str>, Arc<str>>,
    built: Mutex<BTreeMap<String, Arc<BuiltScript>>>,
}

fn counted_lines(script: &SourceScript) -> Vec<CountedLine> {
    let own = script.program.lines.iter().zip(script.program.own_lines()).filter(|(_, is_own)| *is_own);
    let counted = own.map(|(line, _)| {
        let (file, number) = script.line_of(line.place);
        CountedLine {
            written_at: (file.to_string(), number),
            location: script.location(line.place),
            procedure: script.program.procedures[line.procedure as usize].name.clone(),
            number: match line.parts[..] {
                [TextPart::Message { first, last, .. }] if first == last => Some(first),
                _ => None,
            },
        }
    });
    counted.collect()
}

impl BuiltScript {
    fn new(opened: OpenedScript) -> Self {
        let script = match opened {
            OpenedScript::Source(script) => script,
            OpenedScript::Opaque(program) => {
                return BuiltScript { program, mappings: Vec::new(), lines: Vec::new(), has_source: false };
            }
        };
        let module = script.module();
        let map = SourceMap::from_json_string(&module.source_map).expect("the compiler writes a valid source map");
        let mappings = map.get_tokens().filter_map(|token| {
            let source = map.get_source(token.get_source_id()?)?.to_string();
            Some((token.get_dst_line() + 1, (source, token.get_src_line() + 1)))
        });
        let (mappings, lines, has_source) = (mappings.collect(), counted_lines(&script), script.bytecode.is_none());
        BuiltScript { program: Program::Module(module.code), mappings, lines, has_source }
    }

    fn written_at(&self, module_line: u32) -> Option<&(String, u32)> {
        Some(&self.mappings[self.mappings.partition_point(|(line, _)| *line <= module_line).checked_sub(1)?].1)
    }
}

impl BuiltScripts {
    pub fn new(index: &ModIndex, project: PlayedProject) -> Self {
        let sources = index.of_kind(Kind::Script).map(|script| (script.key.clone(), script.source().clone())).collect();
        BuiltScripts { project, sources, built: Mutex::default() }
    }

    fn known(&self, key: &str) -> Option<Arc<BuiltScript>> {
        self.built.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    pub fn program(&self, key: &str) -> Result<Option<Program>, String> {
        let Some(source) = self.sources.get(key) else { return Ok(None) };
        if self.known(key).is_none() {
            let built = self.project.open(source, BuiltScript::new);
            let built = built.map_err(|error| format!("{source} cannot be built: {}", error.message))?;
            self.built.lock().unwrap_or_else(PoisonError::into_inner).insert(key.into(), Arc::new(built));
        }
        Ok(self.known(key).map(|built| built.program.clone()))
    }

    pub(super) fn location(&self, index: &ModIndex, at: &ModuleLine) -> Option<Location> {
        let (script, source) = (self.known(&at.key)?, self.sources.get(&*at.key)?);
        Some(match script.written_at(at.line) {
            Some((file, line)) if script.has_source => PlaceFinder::new(index).in_file(file, *line, 0),
            None if source.ends_with(".js") => PlaceFinder::new(index).in_file(source, at.line, 0),
            _ => Location::file(source),
        })
    }

    pub(super) fn coverage<'a>(
        &self,
        shown: impl Iterator<Item = &'a ShownLine>,
        is_whole_mod: bool,
    ) -> Vec<ScriptCoverage> {
        let mut by_script: BTreeMap<&str, BTreeSet<(u32, Option<i32>)>> = BTreeMap::new();
        shown.for_each(|ShownLine { at, number }| _ = by_script.entry(&at.key).or_default().insert((at.line, *number)));
        let cover = |(key, source): (&Arc<str>, &Arc<str>)| {
            let (built, shown) = (self.known(key), by_script.get(&**key));
            let unplayed = |opened: OpenedScript| match opened {
                OpenedScript::Source(script) => counted_lines(&script),
                OpenedScript::Opaque(_) => Vec::new(),
            };
            let fresh =
                (built.is_none() && is_whole_mod).then(|| self.project.open(source, unplayed).unwrap_or_default());
            let lines = built
                .as_ref()
                .map(|built| &built.lines)
                .or(fresh.as_ref())
                .filter(|_| is_whole_mod || shown.is_some())?;
            let mut is_shown = vec![false; lines.len()];
            for (module_line, number) in shown.into_iter().flatten() {
                let written_at = built.as_ref().and_then(|built| built.written_at(*module_line));
                // A macro puts several lines on one line of the source, and their messages tell them apart.
                let here = (0..lines.len()).filter(|&at| Some(&lines[at].written_at) == written_at);
                let fit = |&at: &usize| (lines[at].number != *number, lines[at].number.is_some(), is_shown[at]);
                here.min_by_key(fit).into_iter().for_each(|at| is_shown[at] = true);
            }
            let missed = lines.iter().zip(is_shown).filter(|(_, is_shown)| !is_shown);
            let missed = missed.map(|(line, _)| (line.location.clone(), line.procedure.clone())).collect();
            (!lines.is_empty()).then(|| ScriptCoverage { key: key.clone(), lines: lines.len(), missed })
        };
        self.sources.par_iter().filter_map(cover).collect()
    }
}
