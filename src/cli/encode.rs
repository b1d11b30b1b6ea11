//! `vaultbake encode`

use super::headers::read;
use super::print::Format;
use super::{Outcome, SUCCESS, usage_error};
use crate::diagnostic::{Code, Diagnostic};
use crate::editable;
use crate::engine::write_atomically;
use crate::source::join_case_blind;
use std::path::Path;

/// Turn JSON, PNG or a listing back into the game's format
#[derive(clap::Args)]
pub struct Arguments {
    /// What `inspect --format json` printed
    file: String,
    /// The file to write; its extension says what it is
    #[arg(long, short, value_name = "FILE")]
    output: String,
}

pub fn run(arguments: &Arguments) -> u8 {
    super::finish(Format::Human, |_| encode(arguments))
}

fn encode(arguments: &Arguments) -> Outcome {
    let [input, output] = [&arguments.file, &arguments.output].map(|typed| join_case_blind(Path::new(""), typed));
    let format = editable::Format::of(&arguments.output).ok_or_else(|| {
        usage_error(format!("cannot tell what {} should be; `encode` writes MAP, PRO, FRM and PAL", arguments.output))
    })?;
    let bytes = editable::encode(format, &input.to_string_lossy(), &read(&input)?)?;
    write_atomically(&output, &bytes)
        .map_err(|error| Diagnostic::new(Code::Unwritable, format!("cannot write {}: {error}", output.display())))?;
    Ok(SUCCESS)
}
