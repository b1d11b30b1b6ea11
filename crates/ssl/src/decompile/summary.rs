//! An `.int` file in brief.

use super::{CompiledScript, ItemKind, Naming, decompile};
use encoding_rs::Encoding;
use vaultbake_diagnostics::Diagnostic;

/// Returns a few lines that describe the file to a person.
pub fn summary(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<Vec<String>, Diagnostic> {
    let script = CompiledScript::read(name, bytes.to_vec())?;
    let naming = Naming::of(&script);
    let decompiled = decompile(&script, &naming, encoding)?;
    let strings = script.file.strings.map_or(0, |table| script.file.rows(table).count());
    let procedures = script.extents().count();
    let mut lines =
        vec![format!("compiled script: {} bytes; procedures: {procedures}; strings: {strings}", bytes.len())];
    for (item, extent) in script.extents() {
        lines.push(format!("  {item}  {:>6} bytes  {}", extent.len(), naming.name(item)));
    }
    let kinds = [
        ItemKind::Variable,
        ItemKind::External,
        ItemKind::GlobalVar,
        ItemKind::MapVar,
        ItemKind::LocalVar,
        ItemKind::Prototype,
    ];
    for items in script.items.chunk_by(|a, b| a.kind == b.kind).filter(|items| kinds.contains(&items[0].kind)) {
        let names = items
            .iter()
            .map(|&item| if item.is_constant() { item.number.to_string().into() } else { naming.name(item) });
        lines.push(format!("{}: {}", items[0].noun(), Vec::from_iter(names).join(", ")));
    }
    lines.extend(decompiled.warnings.into_iter().map(|warning| warning.message));
    Ok(lines)
}
