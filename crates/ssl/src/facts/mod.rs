//! What a script defines and uses, seen after its macros are expanded.

mod bytecode;
mod calls;
mod definitions;
mod macros;
mod reach;
pub(crate) mod values;

pub use bytecode::record_bytecode;
pub use calls::thing_of;
pub use definitions::macro_definitions;
pub(crate) use macros::record_macros;

use crate::ast::{Expr, Procedure, ScriptTree, Stmt, StmtKind, Var};
use crate::builtins::{self, Builtin};
use crate::lex::{Pos, Symbol};
use crate::{Kept, Origins, Unit};
use reach::{CodeVisitor, Spot};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::sync::Arc;
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, FactWriter, ScriptSynopsis, Synopsis, Thing};

/// Owns what a [`ScriptSynopsis`] borrows.
#[derive(Default)]
pub struct ScriptProfile {
    functions: String,
    needs_sfall: bool,
    awkward_first: Option<(Cow<'static, str>, FactSite<'static>)>,
    is_analysed: bool,
    source: Option<Arc<Unit>>,
}

impl ScriptProfile {
    /// Describes a script of which nothing is known but the functions that it calls.
    pub fn of_functions<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names = Vec::from_iter(names);
        names.sort_unstable();
        names.dedup();
        let needs_sfall = names.iter().any(|name| builtins::find(name).is_none_or(Builtin::is_modern));
        ScriptProfile { functions: names.join("\n"), needs_sfall, ..ScriptProfile::default() }
    }

    pub fn synopsis(&self) -> Synopsis<'_> {
        Synopsis::Script(ScriptSynopsis {
            functions: &self.functions,
            needs_sfall: self.needs_sfall,
            awkward_first: self.awkward_first.as_ref().map(|(name, site)| (&**name, *site)),
            is_analysed: self.is_analysed,
            macros: self.source.iter().flat_map(|unit| macro_definitions(unit)).collect(),
        })
    }
}

/// Turns the compiler's places into those of facts.
pub(crate) struct SourceFiles<'a> {
    origins: &'a Origins,
    /// The writer's number for each of the origins' sources.
    numbers: Vec<u32>,
}

impl<'a> SourceFiles<'a> {
    pub fn add(origins: &'a Origins, writer: &mut FactWriter) -> Self {
        SourceFiles { origins, numbers: origins.sources.iter().map(|source| writer.add_file(&source.name)).collect() }
    }

    fn site(&self, pos: Pos) -> FactSite<'static> {
        let (source, offset) = self.origins.written_at(pos);
        let (line, column) = self.origins.sources[source].unit.text.line_and_column(offset);
        FactSite::Text { file: self.numbers[source], line: line + 1, column }
    }

    fn is_in_header(&self, pos: Pos) -> bool {
        self.origins.written_at(pos).0 != 0
    }
}

/// Records the facts of a script that was decompiled. They point at its procedures, since it has no lines.
pub fn record_decompiled(program: &ScriptTree, writer: &mut FactWriter) -> ScriptProfile {
    // Without the source, nothing tells an author's mistake from what a macro makes of its arguments.
    record(program, None, 0, false, writer)
}

/// Records what the statements that parsed use, in a script that has errors.
pub(crate) fn record_broken(program: &ScriptTree, files: &SourceFiles, writer: &mut FactWriter) {
    reach::visit(program, &mut ScriptRecorder::new(program, Some(files), writer));
}

pub(crate) fn record(
    program: &ScriptTree,
    files: Option<&SourceFiles>,
    optimize: u8,
    lints: bool,
    writer: &mut FactWriter,
) -> ScriptProfile {
    let mut recorder = ScriptRecorder::new(program, files, writer);
    recorder.definitions();
    let can_run = reach::visit(program, &mut recorder);
    if let Some(files) = files.filter(|_| lints) {
        recorder.writer.findings.extend(crate::lint::lint(program, files.origins, &can_run));
    }

    // Like the lints, this leads to nothing but a warning in the script itself.
    let awkward_first = (lints || files.is_none()).then(|| awkward_first(program, optimize)).flatten();
    let site = |pos| files.map_or(FactSite::WholeFile, |files| files.site(pos));
    ScriptProfile {
        awkward_first: awkward_first.map(|first| (first.name.spelling(), site(first.pos))),
        is_analysed: true,
        source: files.map(|files| files.origins.sources[0].unit.clone()),
        ..ScriptProfile::of_functions(recorder.functions)
    }
}

/// Finds the first procedure of the bytecode's table, if it takes arguments.
fn awkward_first<'a, 't>(program: &'a ScriptTree<'t>, optimize: u8) -> Option<&'a Procedure<'t>> {
    // A handler is always kept, so most scripts need no search for what else is.
    let mut procedures = program.procedures.iter();
    let decisive = procedures.find(|procedure| procedure.parameters > 0 || procedure.is_handler())?;
    if decisive.parameters == 0 {
        return None;
    }
    let kept = if optimize == 0 { Kept::everything(program) } else { Kept::reachable(program) };
    let first = program.procedures.iter().zip(kept.procedures).find_map(|(procedure, kept)| kept.then_some(procedure));
    first.filter(|first| first.parameters > 0)
}

struct ScriptRecorder<'a, 't> {
    program: &'a ScriptTree<'t>,
    files: Option<&'a SourceFiles<'a>>,
    writer: &'a mut FactWriter,
    call_places: FxHashMap<usize, Pos>,
    functions: FxHashSet<&'a str>,
    /// The operand of the last comparison or mask, and what was asked of it. The walk comes to it next.
    tested: Option<(&'a Expr<'t>, FactDetail<'static>)>,
    /// In `set_global_var(X, global_var(X) + 1)`, the read is part of the write.
    rewritten: Option<&'a Expr<'t>>,
}

fn export_name(name: Symbol) -> String {
    name.spelling().to_ascii_lowercase()
}

impl<'a, 't> ScriptRecorder<'a, 't> {
    fn new(program: &'a ScriptTree<'t>, files: Option<&'a SourceFiles<'a>>, writer: &'a mut FactWriter) -> Self {
        let call_places = program.call_places.iter().copied().collect();
        ScriptRecorder {
            program,
            files,
            writer,
            call_places,
            functions: FxHashSet::default(),
            tested: None,
            rewritten: None,
        }
    }

    fn add(&mut self, role: FactRole, thing: Thing, detail: FactDetail, spot: Spot) {
        let site = match self.files {
            Some(files) => files.site(spot.pos),
            None => FactSite::Procedure(str::from_utf8(spot.procedure.text).unwrap_or_default()),
        };
        self.writer.add(Fact { thing, role, site, detail, is_live: spot.is_live, is_map_bound: spot.is_map_bound });
    }

    fn definitions(&mut self) {
        let mut define = |thing: Thing, pos| {
            let site = self.files.map_or(FactSite::WholeFile, |files| files.site(pos));
            self.writer.add(Fact::new(FactRole::Define, thing, site));
        };
        for variable in self.program.externals.iter().filter(|known| known.exported).map(|known| &known.variable) {
            variable.name.into_iter().for_each(|name| define(Thing::Export(&export_name(name)), variable.pos));
        }
        for procedure in self.program.procedures.iter().filter(|procedure| !procedure.traits.imported) {
            match procedure.traits.exported {
                true => define(Thing::Export(&export_name(procedure.name)), procedure.pos),
                false => define(Thing::Procedure(&procedure.name.spelling()), procedure.pos),
            }
        }
    }

    fn variable(&mut self, variable: Var, role: FactRole, detail: FactDetail, spot: Spot) {
        if let Var::External(index) = variable
            && let Some(name) = self.program.externals[index as usize].variable.name
        {
            self.add(role, Thing::Export(&export_name(name)), detail, spot);
        }
    }

    fn test_of(&self, expr: &Expr) -> FactDetail<'static> {
        self.tested.filter(|(operand, _)| std::ptr::addr_eq(*operand, expr)).map_or(FactDetail::None, |(_, test)| test)
    }
}

impl<'a, 't> CodeVisitor<'a, 't> for ScriptRecorder<'a, 't> {
    /// Every script has its headers' procedures, and those that it never calls say nothing about it.
    fn wants_dead_code(&self, pos: Pos) -> bool {
        self.files.is_none_or(|files| !files.is_in_header(pos))
    }

    fn statement(&mut self, statement: &'a Stmt<'t>, spot: Spot) {
        if let StmtKind::Assign(target @ Var::External(_), value) = &statement.kind {
            let detail = values::integer(value).map_or(FactDetail::None, FactDetail::Stores);
            self.variable(*target, FactRole::Write, detail, spot);
        }
    }

    fn expression(&mut self, expr: &'a Expr<'t>, spot: Spot) {
        match expr {
            Expr::Var(variable) => self.variable(*variable, FactRole::Read, self.test_of(expr), spot),
            Expr::Procedure(index) | Expr::ProcedureName(index) => {
                let procedure = &self.program.procedures[*index as usize];
                match procedure.traits.imported || procedure.traits.exported {
                    true => {
                        self.add(FactRole::Use, Thing::Export(&export_name(procedure.name)), FactDetail::None, spot)
                    }
                    false => {
                        self.add(FactRole::Use, Thing::Procedure(&procedure.name.spelling()), FactDetail::None, spot)
                    }
                }
            }
            Expr::Binary(operator, pair) => self.comparison(*operator, pair, spot),
            Expr::Builtin(builtin, arguments) => self.call(expr, builtin, arguments, spot),
            _ => {}
        }
    }
}
