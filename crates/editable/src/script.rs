//! A compiled script as JSON: the lines of its listing, which assembles to the same bytes.

use super::{Format, VERSION};
use crate::json;
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::JsonDocument;
use vaultbake_ssl::decompile::{CompiledScript, Naming, assemble, listing};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct EditableListing {
    format: Format,
    version: u32,
    listing: Vec<String>,
}

pub fn print(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let script = CompiledScript::read(name, bytes.to_vec())?;
    let listing = listing(&script, &Naming::of(&script)).lines().map(str::to_owned).collect();
    Ok(json::print(&EditableListing { format: Format::Int, version: VERSION, listing }))
}

pub fn encode(document: &JsonDocument) -> Result<Vec<u8>, Diagnostic> {
    let text = document.parse::<EditableListing>()?.listing.join("\n");
    assemble(&format!("the listing in {}", document.name), text.as_bytes())
}
