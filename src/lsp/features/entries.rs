//! What a line of a message file, a list, a `.gam` or a table is about.

use crate::lsp::workspace::Workspace;
use vaultbake_facts::{FactRole, FactSite, Thing};
use vaultbake_keys::has_extension;
use vaultbake_schemas::msg;
use vaultbake_ssl::editor::TextPosition;

/// What the line defines comes before what it only names.
pub fn at<'a>(workspace: &'a Workspace, file: &str, position: TextPosition) -> Vec<(FactRole, Thing<'a>)> {
    if has_extension(file, "msg") {
        return Vec::from_iter(message_at(workspace, file, position).map(|thing| (FactRole::Define, thing)));
    }
    let Some(asset) = workspace.asset_from(file) else { return Vec::new() };
    let has_text = workspace.text_of(file).is_some_and(|text| !text.line(position.line).is_empty());
    let listed = workspace.index().thing_on_line(file, position.line as usize + 1).filter(|_| has_text);
    let on_line =
        asset.facts.facts.iter().filter(|fact| fact.site.shares_line(FactSite::line(position.line.saturating_add(1))));
    let mut found = Vec::from_iter(listed.map(|thing| (FactRole::Define, thing)));
    found.extend(on_line.map(|fact| (fact.role, fact.thing)));
    found.sort_by_key(|(role, _)| *role != FactRole::Define);
    found.dedup();
    found
}

/// An entry may run over several lines, and a line may have several.
fn message_at<'a>(workspace: &'a Workspace, file: &str, position: TextPosition) -> Option<Thing<'a>> {
    let ((_, name), text) = (workspace.asset_from(file)?.text_name()?, workspace.text_of(file)?);
    let (whole, offset) = (text.as_str(), text.offset_of(position));
    let fields = Vec::from_iter(msg::field_ranges(whole.as_bytes()));
    let [number, _, last] = fields.as_chunks::<3>().0.iter().rfind(|[number, ..]| number.start <= offset + 1)?;
    let number =
        whole[number.clone()].trim().parse().ok().filter(|_| position.line <= text.position_of(last.end).line)?;
    Some(Thing::message(name, number))
}
