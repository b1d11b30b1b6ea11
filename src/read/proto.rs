//! Reads prototypes, from the game's files or from their JSON sources.

use super::aspect;
use super::authored::{self, GameFile};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::{self as editable, Format, names};
use vaultbake_engine::Context;
use vaultbake_schemas::pro::{Pro, Subtype};

/// Holds a prototype's own pid and its subtype. A broken file has neither. A pid that is given by name has only
/// its type here, since what is shared between jobs must follow from the one file.
pub type Identity = Option<(i32, Option<Subtype>)>;

/// `file` is a PRO, or the JSON source of one.
pub fn consult_identity(file: &str, context: &mut Context) -> Option<Identity> {
    let parse = |bytes: Vec<u8>| -> Identity {
        let numbered = file.ends_with(".json").then(|| names::without_looking_up(&names::text_of(&bytes)));
        let bytes = numbered.map_or(Ok(bytes), |json| editable::encode(Format::Pro, file, json.as_bytes())).ok()?;
        Pro::from_bytes(&bytes).ok().map(|pro| (pro.pid, pro.subtype()))
    };
    context.consult(file, aspect::SUBTYPE, parse).ok()?.map(|identity| *identity)
}

pub fn read(key: &str, context: &mut Context) -> Result<(Pro, GameFile), Diagnostic> {
    let input = authored::read_record(Format::Pro, key, context)?;
    Ok((Pro::from_bytes(&input.bytes).map_err(|error| Diagnostic::malformed(key, &error))?, input))
}
