//! An `.int` file in brief, and how two differ.

use super::declarations::Declaration;
use super::print::{Printer, Program, Style, Text};
use super::{Kind, Naming, Script, decompile};
use crate::diagnostic::Diagnostic;
use crate::ssl::limits::STACK_BYTES;
use encoding_rs::Encoding;
use similar::TextDiff;
use std::collections::{BTreeMap, BTreeSet};

const CONTEXT_LINES: usize = 2;

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.expect("a thread can be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Lines for people.
pub fn summary(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<Vec<String>, Diagnostic> {
    on_large_stack(|| {
        let script = Script::read(name, bytes.to_vec())?;
        let naming = Naming::of(&script);
        let decompiled = decompile(&script, &naming, encoding)?;
        let strings = script.file.strings.map_or(0, |table| script.file.rows(table).count());
        let procedures = script.extents().count();
        let mut lines =
            vec![format!("compiled script: {} bytes; procedures: {procedures}; strings: {strings}", bytes.len())];
        for (item, extent) in script.extents() {
            lines.push(format!("  {item}  {:>6} bytes  {}", extent.len(), naming.name(item)));
        }
        let kinds = [Kind::Variable, Kind::External, Kind::GlobalVar, Kind::MapVar, Kind::LocalVar, Kind::Prototype];
        for items in script.items.chunk_by(|a, b| a.kind == b.kind).filter(|items| kinds.contains(&items[0].kind)) {
            let names = items
                .iter()
                .map(|&item| if item.is_constant() { item.number.to_string().into() } else { naming.name(item) });
            lines.push(format!("{}: {}", items[0].noun(), Vec::from_iter(names).join(", ")));
        }
        lines.extend(decompiled.warnings.into_iter().map(|warning| warning.message));
        Ok(lines)
    })
}

/// The source of each procedure, and of the rest, by a title in lower case.
fn parts(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<BTreeMap<String, String>, Diagnostic> {
    let script = Script::read(name, bytes.to_vec())?;
    let naming = Naming::of(&script);
    // Without the pragma, a procedure's own text shows whether it short-circuits.
    let program = Program { short_circuit: false, ..Program::lift(&script, &naming, encoding)? };
    let mut printer = Printer::new(&program, Style { level: None, sugar: true }, false);
    let decode = |text: Text| encoding.decode_without_bom_handling(&text.bytes).0.into_owned();
    let mut parts = BTreeMap::new();
    for definition in printer.definitions() {
        let title = format!("procedure {}", naming.name(definition.item).to_lowercase());
        parts.insert(title, decode(definition.head) + &decode(definition.body) + "end\n");
    }
    let matters = |declaration: &&Declaration| match declaration {
        Declaration::Procedure(index) => {
            script.file.procedures[*index].has(super::file::IMPORTED | super::file::EXPORTED)
        }
        other => !matches!(other, Declaration::Unused(_)),
    };
    let declarations = script.declarations.list.iter().filter(matters);
    let lines: BTreeSet<String> =
        declarations.map(|declaration| decode(printer.declaration_text(declaration))).collect();
    parts.insert("declarations".into(), lines.into_iter().collect());
    Ok(parts)
}

/// Lines that tell how the sources differ, procedure by procedure. Neither the order of the
/// procedures nor their addresses matter.
pub fn compare(files: [(&str, &[u8]); 2], encoding: &'static Encoding) -> Result<Vec<String>, Diagnostic> {
    let [old, new] = on_large_stack(|| files.map(|(name, bytes)| parts(name, bytes, encoding)));
    let (old, new) = (old?, new?);
    let mut lines = Vec::new();
    for title in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let verb = match (old.get(title), new.get(title)) {
            (before, after) if before == after => continue,
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        lines.push(format!("{title}: {verb}"));
        let [before, after] = [&old, &new].map(|parts| parts.get(title).map_or("", String::as_str));
        let hunks = TextDiff::from_lines(before, after).unified_diff().context_radius(CONTEXT_LINES).to_string();
        lines.extend(hunks.lines().map(|line| format!("  {line}")));
    }
    Ok(lines)
}
