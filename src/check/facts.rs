//! What one script asks of the engine and of other files.

use super::Survey;
use super::reach::{self, integer, integers};
use crate::names;
use crate::read::headers::TreeHeaders;
use encoding_rs::Encoding;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_engine::Job;
use vaultbake_keys::file_stem;
use vaultbake_runner as runner;
use vaultbake_ssl::ast::{Constant, Expr, ScriptTree, StmtKind, Var};
use vaultbake_ssl::decompile::{CompiledScript, Naming, decompile, message_argument};
use vaultbake_ssl::{Arena, Compilation, Kept, Origins, SourceFile, Unit, builtins};

/// The one rule of `metarule3` that the base runtime has.
const METARULE3_REMOVE_TIMERS: i32 = 100;

#[derive(Default)]
pub struct Facts {
    pub key: Arc<str>,
    pub source: Arc<str>,
    /// These errors explain why the other fields are empty or incomplete.
    pub errors: Vec<Diagnostic>,
    pub headers: Vec<Arc<str>>,
    /// Holds the engine functions and sfall metarules that the script calls.
    pub functions: BTreeSet<String>,
    /// The numbers in `scripts.lst` of scripts that this one gives to objects.
    pub started_scripts: BTreeSet<i32>,
    pub messages: Vec<MessageUse>,
    /// Holds the highest number that the script passes to `local_var`.
    pub highest_local: Option<(i32, Location)>,
    pub imports: BTreeMap<String, Location>,
    pub exports: BTreeSet<String>,
    /// The first procedure of the bytecode's table, if it takes arguments.
    pub awkward_first: Option<(String, Location)>,
}

pub struct MessageUse {
    /// This is a script's number in `scripts.lst`.
    pub list: i32,
    pub numbers: Vec<RangeInclusive<i32>>,
    pub location: Location,
}

impl Facts {
    pub fn of(survey: &Survey, job: &Job) -> Facts {
        let mut facts = Facts { key: job.name().clone(), source: job.sources[0].clone(), ..Facts::default() };
        let outcome = match &job.refusal {
            Some(refusal) => Err((**refusal).clone()),
            None => facts.read(survey, &job.sources[0]),
        };
        facts.errors.extend(outcome.err());
        facts
    }

    pub fn stem(&self) -> &str {
        file_stem(&self.key)
    }

    pub fn needs_sfall(&self) -> bool {
        self.functions.iter().any(|name| builtins::find(name).is_none_or(builtins::Builtin::is_modern))
    }

    fn read(&mut self, survey: &Survey, source: &Arc<str>) -> Result<(), Diagnostic> {
        let mut context = survey.context();
        let bytes = context.read(source)?;
        if source.ends_with(".js") {
            runner::check_module(source, &bytes)?;
            self.read_javascript(&String::from_utf8_lossy(&bytes));
            return Ok(());
        }
        if names::is_compiled_script(source) {
            return self.read_bytecode(&CompiledScript::read(source, bytes)?, survey.config.script_encoding);
        }
        let options = &survey.config.script_options;
        let script = SourceFile { name: source.clone(), unit: Arc::new(Unit::new(&bytes)) };
        let mut compilation = Compilation::preprocess(script, &mut TreeHeaders(&mut context), options);
        if let Some(checked) = compilation.check(&Arena::default()) {
            self.read_program(
                &checked.0,
                FactPlaces { file: source, origins: Some(compilation.origins()) },
                options.optimize,
            );
        }
        self.headers = compilation.origins().sources.iter().map(|source| source.name.clone()).collect();
        self.errors.extend(compilation.diagnostics.into_iter().filter(Diagnostic::is_error));
        Ok(())
    }

    fn read_bytecode(&mut self, script: &CompiledScript, encoding: &'static Encoding) -> Result<(), Diagnostic> {
        if let Some(program) = decompile(script, &Naming::of(script), encoding)?.program(&Arena::default()) {
            self.read_program(&program, FactPlaces { file: &script.name, origins: None }, 0);
        } else {
            self.functions.extend(script.engine_functions().map(|builtin| builtin.name.to_owned()));
            self.exports.extend(script.exported_names());
        }
        Ok(())
    }

    /// There is no tree to walk, so any method call that has an engine function's name counts.
    fn read_javascript(&mut self, code: &str) {
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\.\s*(?:sfall_func\d\(\s*["'](\w+)|(\w+)\s*\()"#).expect("the pattern is valid")
        });
        let names = CALL.captures_iter(code).map(|call| call.extract::<1>().1[0]);
        let known = names.filter(|name| builtins::find(name).is_some() || builtins::metarules().contains(name));
        self.functions.extend(known.map(str::to_owned));
    }

    fn read_program(&mut self, program: &ScriptTree, places: FactPlaces, optimize: u8) {
        let lower = |text: &[u8]| String::from_utf8_lossy(text).to_lowercase();
        let imported = |var: Var| match var {
            Var::External(index) => Some(&program.externals[index as usize]).filter(|external| !external.exported),
            _ => None,
        };
        let (mut variables, mut procedures) = (Vec::new(), Vec::new());
        reach::visit(program, &mut |expr, statement| {
            if let Some(&StmtKind::Assign(target, _)) = statement.map(|statement| &statement.kind) {
                variables.extend(imported(target));
            }
            match expr {
                Expr::Var(var) => variables.extend(imported(*var)),
                Expr::Procedure(index) => procedures.push(&program.procedures[*index as usize]),
                Expr::Builtin(builtin, arguments) => {
                    let place = || places.at(|origins| Some(origins.location(statement?.pos)));
                    self.note_call(program, builtin.name, arguments, place);
                }
                _ => {}
            }
        });
        let variables = variables.iter().filter_map(|external| Some((external.variable.name?, external.variable.pos)));
        let procedures = procedures.iter().filter(|procedure| procedure.traits.imported);
        for (name, pos) in variables.chain(procedures.map(|procedure| (procedure.name, procedure.pos))) {
            self.imports.entry(lower(name.text)).or_insert_with(|| places.at(|origins| Some(origins.location(pos))));
        }

        let variables = program.externals.iter().filter(|external| external.exported);
        let procedures = program.procedures.iter().filter(|procedure| procedure.traits.exported);
        let names = variables.filter_map(|external| external.variable.name).chain(procedures.map(|known| known.name));
        self.exports = names.map(|name| lower(name.text)).collect();

        let kept = if optimize == 0 { Kept::everything(program) } else { Kept::reachable(program) };
        let first =
            program.procedures.iter().zip(kept.procedures).find_map(|(procedure, kept)| kept.then_some(procedure));
        self.awkward_first = first
            .filter(|first| first.parameters > 0)
            .map(|first| (first.name.spelling().into(), places.at(|origins| Some(origins.location(first.pos)))));
    }

    fn note_call(&mut self, program: &ScriptTree, name: &str, arguments: &[Expr], place: impl Fn() -> Location) {
        if let Some([list, message, ..]) = message_argument(name).and_then(|first| arguments.get(first..)) {
            let numbers = integers(message);
            if let Some(list) = integer(list).filter(|list| *list > 0 && !numbers.is_empty()) {
                self.messages.push(MessageUse { list, numbers, location: place() });
            }
        }
        match (name, arguments) {
            ("local_var" | "set_local_var", [number, ..]) => {
                let highest = integers(number).iter().map(|range| *range.end()).max();
                if highest > self.highest_local.as_ref().map(|(known, _)| *known) {
                    self.highest_local = highest.map(|number| (number, place()));
                }
            }
            ("create_object_sid", [.., script]) | ("set_script", [_, script]) => {
                // The top bit tells `set_script` not to run `map_enter_p_proc`.
                self.started_scripts.extend(integer(script).filter(|number| *number != -1).map(|n| n & i32::MAX));
            }
            ("create_spatial", [script, ..]) => self.started_scripts.extend(integer(script)),
            ("metarule3", [rule, ..]) if integer(rule) == Some(METARULE3_REMOVE_TIMERS) => return,
            (_, [Expr::Constant(Constant::String(rule)), ..]) if name.starts_with("sfall_func") => {
                self.functions.insert(String::from_utf8_lossy(program.strings[*rule as usize]).into());
            }
            _ => {}
        }
        if !self.functions.contains(name) {
            self.functions.insert(name.into());
        }
    }
}

/// Bytecode has no lines to point at.
#[derive(Clone, Copy)]
struct FactPlaces<'a> {
    file: &'a str,
    origins: Option<&'a Origins>,
}

impl FactPlaces<'_> {
    fn at(self, find: impl FnOnce(&Origins) -> Option<Location>) -> Location {
        self.origins.and_then(find).unwrap_or_else(|| Location::file(self.file))
    }
}
