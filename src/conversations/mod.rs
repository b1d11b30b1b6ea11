//! Explores the conversations of a mod's scripts. The search itself is in `crates/explore`.

mod cache;
mod graph;
mod opened;
mod project;
mod stored;

pub use graph::graph_json;
pub use opened::{OpenedScript, SourceScript};
pub use project::PlayedProject;

use crate::bake::Kind;
use crate::index::{IndexedAsset, ModIndex};
use cache::AskedSurroundings;
use std::sync::Arc;
use stored::ModValues;
use vaultbake_diagnostics::{Code, Diagnostic, Location, did_you_mean};
use vaultbake_explore::{Exploration, LineKind, LineState, Replayed, SearchLimits, TextPart, Way, explore};
use vaultbake_keys::{file_stem, normalize};
use vaultbake_runner::{self as runner, Program, Request};

/// The search for one line plays at most this many times, unless the user says otherwise.
pub const DEFAULT_BUDGET: u32 = 400;
/// This is what `run` allows by default.
pub const RUN_STEPS: u64 = 1_000_000;

pub struct ExploredLine {
    pub kind: LineKind,
    pub location: Location,
    pub procedure: String,
    /// The file and the number of the first message that it shows.
    pub message: Option<(String, i32)>,
    pub state: LineState,
}

pub struct ExploredScript {
    pub key: Arc<str>,
    pub source: Arc<str>,
    pub lines: Vec<ExploredLine>,
    pub ways: Vec<Way>,
    /// Each finding has the position of its way, if there can be one.
    pub findings: Vec<(Diagnostic, Option<usize>)>,
    pub is_bytecode: bool,
    pub was_cached: bool,
}

pub struct ModExplorer<'i> {
    index: &'i ModIndex<'i>,
    project: PlayedProject,
    values: ModValues,
    limits: SearchLimits,
}

/// A user may type a script's key, its source's path, or its name with or without an extension.
pub fn find_script<'i>(index: &'i ModIndex<'i>, typed: &str) -> Result<&'i IndexedAsset<'i>, Diagnostic> {
    let stem = file_stem(&normalize("", typed)).to_owned();
    index.asset(&format!("scripts/{stem}.int")).filter(|asset| asset.kind == Kind::Script).ok_or_else(|| {
        let suggestion = did_you_mean(&stem, index.of_kind(Kind::Script).map(|script| file_stem(script.key)));
        Diagnostic::new(Code::Config, format!("there is no script `{typed}`{suggestion}"))
    })
}

/// The dialogue file of the script with this number, such as `dialog/keeper`.
pub fn dialogue_file(index: &ModIndex, list: i32) -> Option<String> {
    Some(format!("dialog/{}", index.script_list.as_ref()?.name(list)?))
}

impl<'i> ModExplorer<'i> {
    pub fn new(index: &'i ModIndex<'i>, plays_a_line: u32) -> Self {
        let limits = SearchLimits { plays_a_line, seeks_dim_dead_ends: index.config.policy.shows(Code::LowIqDeadEnd) };
        ModExplorer { index, project: PlayedProject::new(index.config), values: ModValues::new(index), limits }
    }

    /// Gives nothing for a script that is JavaScript, or bytecode that has no source form.
    pub fn explore(&self, asset: &IndexedAsset) -> Result<Option<ExploredScript>, Diagnostic> {
        self.project.open(asset.source(), |opened| {
            let OpenedScript::Source(script) = opened else { return Ok(None) };
            let (exploration, was_cached) = self.exploration(asset, &script)?;
            Ok(Some(self.describe(asset, &script, exploration, was_cached)))
        })?
    }

    fn exploration(&self, asset: &IndexedAsset, script: &SourceScript) -> Result<(Exploration, bool), Diagnostic> {
        if script.program.lines.is_empty() {
            return Ok((Exploration::default(), false));
        }
        let (config, module) = (self.index.config, script.module().code);
        let surroundings = AskedSurroundings::new(self, asset, &module, script);
        if let Some(exploration) = surroundings.cached() {
            return Ok((exploration, true));
        }
        let program = script.bytecode.clone().map_or(Program::Module(module), Program::Bytecode);
        let explored = runner::replay(program, config.script_encoding, self.project.assets(), |replay| {
            explore(&script.program, &surroundings, self.limits, &mut |way| self.replay(way, script, replay))
        });
        let exploration = explored.map_err(|problem| {
            Diagnostic::new(Code::Malformed, format!("the script cannot be run: {problem}"))
                .at(Location::file(asset.source()))
        })?;
        surroundings.keep(&exploration);
        Ok((exploration, false))
    }

    /// The way goes through the very words that a user would type.
    fn replay(
        &self,
        way: &Way,
        script: &SourceScript,
        replay: &mut dyn FnMut(&Request) -> runner::Transcript,
    ) -> Replayed {
        let assignments: Result<Vec<_>, _> =
            way.assignments(script.bytecode.is_some()).map(|text| text.parse()).collect();
        let stubs: Result<Vec<_>, _> = way.stubs().map(|text| text.parse()).collect();
        let (Ok(assignments), Ok(stubs)) = (assignments, stubs) else { return Replayed::default() };
        let (game, ddraw) = self.index.config.runtime_options();
        let runner::Transcript { turns, problem } = replay(&Request {
            calls: &way.calls,
            trace: false,
            step_limit: RUN_STEPS,
            choices: &way.choices,
            assignments: &assignments,
            stubs: &stubs,
            seed: way.seed,
            wait: 0,
            show_variables: false,
            language: &self.index.config.language,
            game,
            ddraw,
        });
        Replayed { turns, problem }
    }

    fn describe(
        &self,
        asset: &IndexedAsset,
        script: &SourceScript,
        exploration: Exploration,
        was_cached: bool,
    ) -> ExploredScript {
        let Exploration { lines: states, ways, findings } = exploration;
        let own = script.program.lines.iter().zip(states).zip(script.program.own_lines());
        let lines = own.filter(|(_, is_own)| *is_own).map(|((line, state), _)| {
            let parts = if let LineState::Reached { shown, .. } = &state { shown } else { &line.parts };
            let first = parts.iter().find(|part| matches!(part, TextPart::Message { .. }));
            let message = match first {
                Some(&TextPart::Message { list, first, last }) if first == last => {
                    dialogue_file(self.index, list).zip(Some(first))
                }
                _ => None,
            };
            let procedure = script.program.procedures[line.procedure as usize].name.clone();
            ExploredLine { kind: line.kind, location: script.location(line.place), procedure, message, state }
        });
        let findings = findings
            .into_iter()
            .map(|finding| (script.diagnostic(finding.code, finding.place, finding.message), finding.way));
        ExploredScript {
            key: asset.key.clone(),
            source: asset.source().clone(),
            lines: lines.collect(),
            ways,
            findings: findings.collect(),
            is_bytecode: script.bytecode.is_some(),
            was_cached,
        }
    }
}
