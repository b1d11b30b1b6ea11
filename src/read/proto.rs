//! Reads prototypes, from the game's files or from their JSON sources.

use super::aspect;
use super::authored::{self, GameFile};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::{self as editable, Format};
use vaultbake_engine::Context;
use vaultbake_schemas::pro::{Pro, Subtype};

/// Holds a prototype's own pid and its subtype. A broken file has neither.
pub type Identity = Option<(i32, Option<Subtype>)>;

/// `file` is a PRO, or the JSON source of one.
pub fn consult_identity(file: &str, context: &mut Context) -> Option<Identity> {
    let parse = |bytes: Vec<u8>| -> Identity {
        let bytes = if file.ends_with(".json") { editable::encode(Format::Pro, file, &bytes).ok()? } else { bytes };
        Pro::from_bytes(&bytes).ok().map(|pro| (pro.pid, pro.subtype()))
    };
    context.consult(file, aspect::SUBTYPE, parse).ok()?.map(|identity| *identity)
}

pub fn read(key: &str, context: &mut Context) -> Result<(Pro, GameFile), Diagnostic> {
    let input = authored::read_record(Format::Pro, key, context)?;
    Ok((Pro::from_bytes(&input.bytes).map_err(|error| Diagnostic::malformed(key, &error))?, input))
}
