//! Reads a sound's file, which may first have to be made from a WAV.

use super::authored::{self, AUTHORED, GameFile};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::sound;
use vaultbake_engine::Context;

pub fn read(key: &str, context: &mut Context) -> Result<GameFile, Diagnostic> {
    let Some(source) = context.sources_of(AUTHORED, key).into_iter().next() else {
        return GameFile::ready_made(key, context);
    };
    match context.read(&source).and_then(|wav| sound::encode(&source, &wav, key)) {
        Ok((bytes, warning)) => {
            warning.into_iter().for_each(|warning| context.report(warning));
            Ok(GameFile { bytes, source: Some(source) })
        }
        Err(error) => authored::fall_back(key, error, context),
    }
}
