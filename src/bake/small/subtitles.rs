//! Publishes an SVE file as JSON.

use super::{oddity, publish_broken};
use crate::bake::baker::{Baker, in_its_code_page, published};
use crate::bake::publish_json;
use crate::config::Config;
use crate::read::messages::stored_length;
use crate::read::translated::TextFile;
use schemars::JsonSchema;
use serde::Serialize;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Job};
use vaultbake_keys::extension;
use vaultbake_schemas::sve::{self, LONGEST_LINE, SubtitleLine};

/// An SVE file: the subtitles of a movie.
#[derive(Serialize, JsonSchema)]
pub struct Subtitles<'a> {
    /// Each is shown until the next one. An empty one clears the screen.
    subtitles: Vec<Subtitle<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Subtitle<'a> {
    /// The frame of the movie at which it appears.
    frame: i32,
    text: &'a str,
}

pub const BAKER: Baker = Baker {
    claims: |key| extension(key) == "sve",
    code_page: in_its_code_page,
    shape: Some(published::<Subtitles>),
    ..Baker::new("subtitles", bake)
};

fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let (key, file) = (job.name(), TextFile::read(config, job, context)?);
    let text = file.code_page.decode(&file.bytes).0;
    let place = |offset| Location::in_text(key, &text, offset);
    let lines = match sve::lines(&text) {
        Ok(lines) => lines,
        Err(error) => {
            let error = file.relocate(Diagnostic::new(Code::Malformed, error.problem).at(place(error.offset)), context);
            publish_broken(key, file.bytes.clone(), error, context);
            return Ok(());
        }
    };
    let problem = |line: &SubtitleLine| match line.cue {
        // A Ctrl-Z ends a file that DOS wrote.
        None if line.whole.trim_matches([' ', '\t', '\r', '\x1A']).is_empty() => None,
        None => Some("this line does not start with a frame and a colon, so the game skips it".into()),
        Some(_) => (stored_length(line.whole, file.code_page) > LONGEST_LINE)
            .then(|| format!("this line has more than {LONGEST_LINE} bytes, and the game shows only those")),
    };
    let problems = Vec::from_iter(lines.iter().filter_map(|line| Some((line.offset, problem(line)?))));
    file.report(super::first_at(problems, |offset, message| oddity(place(offset), message)), context);
    let subtitles = lines.iter().filter_map(|line| line.cue).map(|(frame, text)| Subtitle { frame, text }).collect();
    publish_json(BAKER.name, key, &Subtitles { subtitles }, Vec::new(), context);
    Ok(())
}
