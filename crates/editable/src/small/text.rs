//! An SVE or a BIO file as JSON.

use super::{SmallFormat, stored_text};
use crate::VERSION;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::Wrong;
use vaultbake_schemas::BinaryError;

/// Real files have a few kilobytes.
const MOST_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableText<Line> {
    format: SmallFormat,
    version: u32,
    encoding: String,
    line_end: String,
    /// Whether the last line has a line end too.
    last_line_ends: bool,
    lines: Vec<Line>,
}

/// A line that does not start with a plain number and a colon has no `frame`, and is all `text`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct SubtitleJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<i32>,
    text: String,
}

impl From<&str> for SubtitleJson {
    fn from(line: &str) -> Self {
        let plain =
            |(digits, text): (&str, _)| Some((digits.parse().ok().filter(|it: &i32| it.to_string() == digits)?, text));
        let cue: Option<(i32, &str)> = line.split_once(':').and_then(plain);
        SubtitleJson { frame: cue.map(|(frame, _)| frame), text: cue.map_or(line, |(_, text)| text).into() }
    }
}

impl From<SubtitleJson> for String {
    fn from(SubtitleJson { frame, text }: SubtitleJson) -> String {
        frame.map(|frame| format!("{frame}:")).unwrap_or_default() + &text
    }
}

impl<Line: for<'a> From<&'a str> + Into<String>> EditableText<Line> {
    pub fn new(format: SmallFormat, bytes: &[u8], code_page: &'static Encoding) -> Result<Self, BinaryError> {
        if bytes.len() > MOST_BYTES {
            let problem = format!("this passes the limit of {MOST_BYTES} bytes for an editable text");
            return Err(BinaryError { field: String::new(), offset: MOST_BYTES as u64, problem });
        }
        let (text, encoding) = stored_text::decode(bytes, code_page);
        let line_end = if text.matches('\n').count() > text.matches("\r\n").count() { "\n" } else { "\r\n" };
        let ended = text.strip_suffix(line_end);
        let lines = ended.unwrap_or(&text).split(line_end).map(Line::from).collect();
        let (line_end, last_line_ends) = (line_end.into(), ended.is_some());
        Ok(EditableText { format, version: VERSION, encoding, line_end, last_line_ends, lines })
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Wrong> {
        if !matches!(&*self.line_end, "\n" | "\r\n") {
            return Err(Wrong::new("line_end", r#"it must be "\r\n" or "\n""#));
        }
        let mut lines = Vec::new();
        for (index, line) in self.lines.into_iter().enumerate() {
            lines.push(stored_text::encode(&format!("lines[{index}]"), &line.into(), &self.encoding)?);
        }
        lines.extend(self.last_line_ends.then(Vec::new));
        Ok(lines.join(self.line_end.as_bytes()))
    }
}
