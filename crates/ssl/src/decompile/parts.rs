//! A script's source in parts, so that two files can be compared whatever the order of their procedures.

use super::declarations::Declaration;
use super::print::{MarkedText, SourcePrinter, Style};
use super::program::LiftedProgram;
use super::{CompiledScript, Naming, file};
use encoding_rs::Encoding;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_diagnostics::Diagnostic;

/// Returns the source of each procedure, and that of the declarations, under a title in lower case.
pub fn parts(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<BTreeMap<String, String>, Diagnostic> {
    let script = CompiledScript::read(name, bytes.to_vec())?;
    let naming = Naming::of(&script);
    // Without the pragma, a procedure's own text shows whether it short-circuits.
    let program = LiftedProgram { short_circuit: false, ..LiftedProgram::lift(&script, &naming, encoding)? };
    let mut printer = SourcePrinter::new(&program, Style { level: None, sugar: true }, false);
    let decode = |text: MarkedText| encoding.decode_without_bom_handling(&text.bytes).0.into_owned();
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
