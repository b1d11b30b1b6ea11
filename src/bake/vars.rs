//! Publishes a GAM file as JSON.

use super::baker::{Baker, in_its_code_page, published};
use super::publish_json;
use crate::config::Config;
use crate::read::lines::LineCounter;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::Context;
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, FactWriter, Synopsis, Thing};
use vaultbake_schemas::gam::{self, GAME_HEADING, MAP_HEADING};

/// A GAM file.
#[derive(Serialize, JsonSchema)]
pub struct Vars<'a> {
    /// A variable's number is its position here.
    variables: Vec<VariableJson<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Variable")]
struct VariableJson<'a> {
    /// The name is empty for a line that the game counts though it names nothing.
    name: &'a str,
    value: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<&'a str>,
}

/// The engine's own files have one heading each. Any other may have either.
fn headings(key: &str) -> &'static [&'static str] {
    match key {
        gam::GAME_KEY => &[GAME_HEADING],
        _ if key.starts_with("maps/") => &[MAP_HEADING],
        _ => &[GAME_HEADING, MAP_HEADING],
    }
}

pub const BAKER: Baker = Baker {
    extensions: &["gam"],
    code_page: in_its_code_page,
    shape: Some(published::<Vars>),
    ..Baker::new("vars", |config, job, context| bake(config, job.name(), context))
};

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let bytes = context.read(key)?;
    let (text, ..) = config.encodings.of(key).decode(&bytes);
    let problem =
        |code, message: String, offset| Diagnostic::new(code, message).at(Location::in_text(key, &text, offset));
    let found = headings(key).iter().find_map(|heading| gam::variables(&text, heading).transpose()).transpose();
    let found = found.map_err(|error| problem(Code::Malformed, error.problem, error.offset))?;
    if let (None, Some(offset)) = (&found, text.find(":=")) {
        let message = format!("no line starts with `{}`, so the game reads no variable here", headings(key)[0]);
        context.report(problem(Code::OddVars, message, offset));
    }
    let found = found.unwrap_or_default();
    // After the last real variable, a stray line moves nothing.
    let last_named = found.iter().rposition(|variable| !variable.name.is_empty()).unwrap_or(0);
    if let Some(index) = found[..last_named].iter().position(|variable| variable.name.is_empty()) {
        let message = format!(
            "the game counts this as variable {index}, which moves all later ones; \
             a line is skipped only if it is empty, or starts with `//` and has at most 257 characters"
        );
        context.report(problem(Code::OddVars, message, found[index].offset));
    }
    context.record_facts(facts(key, &text, &found));
    let variables = found.iter().map(|variable| VariableJson {
        name: variable.name,
        value: variable.value,
        comment: Some(variable.comment).filter(|comment| !comment.is_empty()),
    });
    publish_json(BAKER.name, key, &Vars { variables: variables.collect() }, Vec::new(), context);
    Ok(())
}

fn facts(key: &str, text: &str, variables: &[gam::Variable]) -> Vec<u8> {
    let thing = match key {
        gam::GAME_KEY => Thing::Global,
        _ if key.starts_with("maps/") => Thing::MapVariable,
        // The game reads no other.
        _ => return Vec::new(),
    };
    let (mut facts, mut lines) = (FactWriter::new(key), LineCounter::new(text));
    for (number, variable) in (0..).zip(variables) {
        let site = FactSite::line(lines.line_at(variable.offset));
        facts.add(Fact::new(FactRole::Define, thing(number), site).with(FactDetail::Named(variable.name)));
    }
    facts.finish(Synopsis::Variables(variables.iter().map(|variable| variable.value).collect()))
}
