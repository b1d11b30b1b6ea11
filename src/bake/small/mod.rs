//! Publishes the formats that earlier releases ignored. A problem in one is therefore a warning.

pub mod character;
pub mod edges;
pub mod lips;
pub mod subtitles;
pub mod translation;

use super::{MOST_SHOWN, file, first_few};
use crate::read::authored::forgive;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::Context;
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, FactWriter, Synopsis, Thing};
use vaultbake_schemas::BinaryError;

/// Reads a binary file. One that is broken is published as it is, with a warning, and gives `None`.
fn parsed<T>(
    key: &Arc<str>,
    parse: fn(&[u8]) -> Result<T, BinaryError>,
    context: &mut Context,
) -> Result<Option<T>, Diagnostic> {
    let bytes = context.read(key)?;
    let parsed = parse(&bytes).map_err(|error| publish_broken(key, bytes, Diagnostic::malformed(key, &error), context));
    Ok(parsed.ok())
}

fn publish_broken(key: &Arc<str>, bytes: Vec<u8>, error: Diagnostic, context: &mut Context) {
    context.report(forgive(error));
    file::publish(key, bytes, context);
}

fn oddity(place: Location, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::OddFile, message).at(place)
}

/// Records the files that an asset goes with. Any of them may be in the base game.
fn record_companions(key: &str, companions: &[String], context: &mut Context) {
    let mut facts = FactWriter::new(key);
    for companion in companions {
        facts.add(Fact::new(FactRole::Use, Thing::File(companion), FactSite::WholeFile).with(FactDetail::Asks));
    }
    context.record_facts(facts.finish(Synopsis::None));
}

/// Describes the first few of a text's problems. Finding a line takes a pass over the text, so the rest are only counted.
fn first_at(problems: Vec<(usize, String)>, describe: impl Fn(usize, String) -> Diagnostic) -> Vec<Diagnostic> {
    let mut last = None;
    first_few(problems.into_iter().enumerate().filter_map(|(index, (offset, message))| {
        if index < MOST_SHOWN {
            last = Some(describe(offset, message));
        }
        last.clone()
    }))
}
