//! Scripts against `scripts.lst`.

use super::AssetReport;
use crate::bake::Kind;
use crate::index::{IndexedAsset, IndexedScriptList, ModIndex, PlaceFinder};
use crate::read::list::SCRIPTS;
use std::cmp::Reverse;
use vaultbake_diagnostics::{Code, Diagnostic, Note};
use vaultbake_facts::Thing;
use vaultbake_keys::file_stem;
use vaultbake_schemas::lst;

pub fn missing(index: &ModIndex) -> Vec<Diagnostic> {
    let (Some(list), mut places) = (&index.script_list, PlaceFinder::new(index)) else { return Vec::new() };
    let absent = list.numbered().filter(|&(number, name)| !list.may_be_unseen(name) && index.script(number).is_none());
    let report =
        |(number, name)| {
            Diagnostic::new(Code::MissingScript, format!("{name}.int is listed, but is in no layer"))
                .at(places.in_file(SCRIPTS, number as u32, 0))
        };
    absent.map(report).collect()
}

pub struct ScriptRules<'i> {
    list: Option<&'i IndexedScriptList<'i>>,
    /// sfall runs `start` in place of a missing handler, wherever it is in the table.
    mod_needs_sfall: bool,
}

impl<'i> ScriptRules<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let list = index.script_list.as_ref();
        let is_listed =
            |script: &IndexedAsset| list.is_some_and(|list| !list.numbers_of(file_stem(script.key)).is_empty());
        let needs_sfall = |script: &IndexedAsset| script.as_script().is_some_and(|script| script.needs_sfall);
        let mod_needs_sfall = index.of_kind(Kind::Script).any(|script| needs_sfall(script) && is_listed(script));
        ScriptRules { list, mod_needs_sfall }
    }

    pub fn check(&self, report: &mut AssetReport) {
        if report.asset.kind == Kind::Script {
            self.local_vars(report);
            self.first_procedure(report);
        }
    }

    /// The engine checks no bounds: such a variable is the next script's.
    fn local_vars(&self, report: &mut AssetReport) -> Option<()> {
        let (list, stem) = (self.list?, file_stem(report.asset.key));
        let uses = report.asset.live_uses();
        let locals = uses.filter_map(|fact| {
            if let Thing::LocalVariable(number) = fact.thing { Some((number, fact.site)) } else { None }
        });
        let (highest, site) = locals.min_by_key(|(number, _)| Reverse(*number))?;
        // Of several lines for one script, some may be leftovers that nothing uses.
        let (count, number) = list.numbers_of(stem).iter().map(|&number| (list.local_vars(number), number)).max()?;
        let needed = Some(i64::from(highest) + 1).filter(|needed| *needed > count.into())?;
        let message = format!(
            "{stem}.int uses local variable {highest}, which needs local_vars={needed}, but scripts.lst gives it {count}"
        );
        let line =
            Note { message: "its line".into(), location: Some(report.places.in_file(SCRIPTS, number as u32, 0)) };
        report.add(Code::LocalVars, site, message).notes.insert(0, line);
        Some(())
    }

    fn first_procedure(&self, report: &mut AssetReport) {
        // sfall runs its global and hook scripts itself, and only by name.
        if let Some(script) = report.asset.as_script()
            && let Some((name, site)) = script.awkward_first
            && !(self.mod_needs_sfall || script.needs_sfall || lst::runs_unlisted(file_stem(report.asset.key)))
        {
            let message = format!(
                "without sfall the engine runs the first procedure when a handler is missing, and `{name}` takes \
                 arguments; declare `procedure start;` before it"
            );
            report.add(Code::FirstProcedure, site, message);
        }
    }
}
