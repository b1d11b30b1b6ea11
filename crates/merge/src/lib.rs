//! Three-way merges by meaning. Every result is a file that loads: in a conflict, one side's version is kept.

mod judge;
mod map;
mod messages;
pub mod pairing;
mod proto;
mod values;

pub use judge::{ConflictPlace, MergeConflict, MergeSide};

use encoding_rs::Encoding;
use judge::{Judge, Subject};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::{self as editable, Format, names};

/// These are the common ancestor, our version and theirs, in that order.
pub type Three<T> = [T; 3];

const SIDE_NAMES: Three<&str> = ["the common ancestor", "our version", "their version"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MergedKind {
    /// A map or a prototype, as the game has it.
    Binary(Format),
    /// The JSON source of one.
    Json(Format),
    Messages(&'static Encoding),
}

impl MergedKind {
    /// Tells the kind from a file's name. `encoding` is the code page that a message file of that name has.
    pub fn of(name: &str, encoding: &'static Encoding) -> Option<MergedKind> {
        let name = name.to_lowercase();
        let format = |name| Format::of(name).filter(|format| matches!(format, Format::Map | Format::Pro));
        match name.strip_suffix(".json") {
            Some(game_name) => format(game_name).map(MergedKind::Json),
            None if name.ends_with(".msg") => Some(MergedKind::Messages(encoding)),
            None => format(&name).map(MergedKind::Binary),
        }
    }
}

pub struct Merger<'a> {
    pub kind: MergedKind,
    /// Says which side wins the conflict that has this id.
    pub choose: &'a dyn Fn(&str) -> MergeSide,
    /// Gives the game's name for a pid.
    pub name_of: &'a dyn Fn(i32) -> Option<String>,
}

pub struct Merged {
    pub bytes: Vec<u8>,
    pub conflicts: Vec<MergeConflict>,
    /// These tell what merged cleanly and yet deserves a look.
    pub notes: Vec<String>,
}

impl Merger<'_> {
    /// An empty ancestor stands for a file that both sides added. The error says which version cannot be read.
    pub fn merge(&self, versions: Three<&[u8]>) -> Result<Merged, Diagnostic> {
        let mut judge = Judge::new(self);
        let bytes = match (values::uncontested(versions), self.kind) {
            (Some(bytes), _) => bytes.to_vec(),
            (None, MergedKind::Messages(encoding)) => messages::merge(&mut judge, versions, encoding)?,
            (None, _) if versions[0].is_empty() => {
                let accounts = ["added it", "added another under the same name"].map(String::from);
                judge.settle(&Subject::whole("the whole file"), accounts).of(versions).to_vec()
            }
            (None, MergedKind::Json(format)) => {
                let texts = versions.map(names::text_of);
                let merged = merge_json(&mut judge, format, texts.each_ref().map(String::as_str))?;
                let has_crlf = values::ours_unless_unchanged(texts.each_ref().map(|text| text.contains("\r\n")));
                merged.replace("\r\n", "\n").replace('\n', if has_crlf { "\r\n" } else { "\n" }).into_bytes()
            }
            (None, MergedKind::Binary(format)) => {
                let texts = each(versions, |name, bytes| editable::decode(format, name, bytes))?;
                let merged = merge_json(&mut judge, format, texts.each_ref().map(String::as_str))?;
                let bytes = editable::encode(format, "the result", merged.as_bytes())?;
                editable::decode(format, "the result", &bytes).map(|_| bytes)?
            }
        };
        Ok(Merged { bytes, conflicts: judge.conflicts, notes: judge.notes })
    }
}

/// Reads each version, under the name that an error is to call it by.
fn each<T, U>(versions: Three<T>, read: impl Fn(&str, T) -> Result<U, Diagnostic>) -> Result<Three<U>, Diagnostic> {
    let [base, ours, theirs] = versions;
    Ok([read(SIDE_NAMES[0], base)?, read(SIDE_NAMES[1], ours)?, read(SIDE_NAMES[2], theirs)?])
}

/// Names are compared as they are written, since the lists that explain them may be in the middle of a merge too.
fn merge_json(judge: &mut Judge, format: Format, texts: Three<&str>) -> Result<String, Diagnostic> {
    let has_names = !matches!(judge.merger.kind, MergedKind::Binary(_));
    let values = each(texts, |name, text| match has_names {
        true => {
            names::check_shape(format, name, text)?;
            Ok(serde_json::from_str(&names::flags_to_numbers(format, text)).unwrap_or_default())
        }
        false => Ok(serde_json::from_str(text).unwrap_or_default()),
    })?;
    let merged = if format == Format::Map { map::merge(judge, values) } else { proto::merge(judge, values, texts) };
    if !has_names {
        return Ok(merged);
    }
    names::check_shape(format, "the result", &merged)?;
    Ok(names::flags_like(format, &merged, &texts[1..]))
}
