//! How two `.int` files differ.

use super::declarations::Declaration;
use super::print::{Printer, Style, Text};
use super::program::Program;
use super::{Naming, Script, file};
use crate::diagnostic::Diagnostic;
use encoding_rs::Encoding;
use similar::TextDiff;
use std::collections::{BTreeMap, BTreeSet};

const CONTEXT_LINES: usize = 2;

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
        Declaration::Procedure(index) => script.file.procedures[*index].has(file::IMPORTED | file::EXPORTED),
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
    let [old, new] = files.map(|(name, bytes)| parts(name, bytes, encoding));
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
