//! The file of warnings that a mod already had, so that only new ones are shown.

use super::Fingerprint;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;
use vaultbake_diagnostics::{Code, Diagnostic, Location, Policy};
use vaultbake_source::{Tree, UserFile, cannot_write};

const VERSION: u32 = 1;
const HEADING: &str = "# The warnings that this mod already had. vaultbake shows only those that are not here.
# `vaultbake build --write-baseline` and `vaultbake check --write-baseline` each write their own section.
";

/// `build`, `check` and `explore` look for different things, so each has a section of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Build,
    Check,
    Explore,
}

impl Pass {
    const ALL: [Pass; 3] = [Pass::Build, Pass::Check, Pass::Explore];

    fn name(self) -> &'static str {
        match self {
            Pass::Build => "build",
            Pass::Check => "check",
            Pass::Explore => "explore",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BaselineDocument {
    version: u32,
    #[serde(default)]
    build: BaselineSection,
    #[serde(default)]
    check: BaselineSection,
    #[serde(default)]
    explore: BaselineSection,
}

type BaselineSection = BTreeMap<String, Vec<BaselineRow>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BaselineRow {
    code: Spanned<String>,
    #[serde(default)]
    text: String,
    message: String,
}

#[derive(Default)]
pub struct Baseline {
    text: String,
    /// Each pass's entries, with the offset of each in `text`. A warning that occurs twice has two.
    sections: [Vec<(Fingerprint, usize)>; 3],
}

impl Baseline {
    /// Returns whether the file has changed. An error leaves the entries as they were.
    pub fn reload(&mut self, path: &Path) -> Result<bool, Diagnostic> {
        let bytes = std::fs::read(path).map_err(|error| {
            let message = format!("cannot read the baseline {}: {error}", path.display());
            Diagnostic::new(Code::Config, message).note("`vaultbake build --write-baseline` writes one", None)
        })?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        let is_changed = text != self.text;
        if is_changed {
            *self = Baseline::parse(path, text)?;
        }
        Ok(is_changed)
    }

    fn parse(path: &Path, text: String) -> Result<Baseline, Diagnostic> {
        if text.trim().is_empty() {
            return Ok(Baseline { text, ..Baseline::default() });
        }
        let refusal = |offset: usize, why: &str| {
            let place = Location::in_text(&path.display().to_string(), &text, offset);
            Diagnostic::new(Code::Config, format!("this is not a baseline that can be read: {why}")).at(place)
        };
        let parsed = toml::from_str::<BaselineDocument>(&text);
        // A later version may have any shape, so its number is what to tell of.
        let version = match &parsed {
            Ok(document) => Some(i64::from(document.version)),
            Err(_) => text.parse::<toml::Table>().ok().and_then(|table| table.get("version")?.as_integer()),
        };
        if let Some(version) = version.filter(|&version| version != i64::from(VERSION)) {
            let why = format!("it has version {version}, and this vaultbake knows only version {VERSION}");
            return Err(refusal(text.find("version").unwrap_or(0), &why));
        }
        let document = parsed.map_err(|error| refusal(error.span().map_or(0, |span| span.start), error.message()))?;
        let sections = [document.build, document.check, document.explore].map(|section| {
            let rows =
                section.into_iter().flat_map(|(file, rows)| rows.into_iter().map(move |row| (file.clone(), row)));
            let entry = |(file, BaselineRow { code, text, message }): (String, BaselineRow)| {
                let (file, offset) = (file.replace('\\', "/").to_lowercase(), code.span().start);
                (Fingerprint { file, code: code.into_inner(), text, message }, offset)
            };
            rows.map(entry).collect()
        });
        Ok(Baseline { text, sections })
    }

    fn entries(&self, pass: Pass) -> impl Iterator<Item = &Fingerprint> {
        self.sections[pass as usize].iter().map(|(entry, _)| entry)
    }

    /// Replaces one section. If the run `is_partial`, the old entries that it did not find stay.
    pub fn write(
        &mut self,
        path: &Path,
        pass: Pass,
        found: Vec<Fingerprint>,
        is_partial: bool,
    ) -> Result<(), Diagnostic> {
        let mut own = counted(found.iter());
        if is_partial {
            raise_counts(&mut own, counted(self.entries(pass)));
        }
        let mut text = format!("{HEADING}version = {VERSION}\n");
        for section in Pass::ALL {
            let counts = if section == pass { own.clone() } else { counted(self.entries(section)) };
            // Earlier releases refuse a file with this section, so it is left out while it is empty.
            if section != Pass::Explore || !counts.is_empty() {
                text += &render(section, counts);
            }
        }
        if text != self.text {
            let written = UserFile::find(path).and_then(|file| file.write(text.as_bytes()));
            written.map_err(|error| cannot_write(path, error))?;
            *self = Baseline::parse(path, text)?;
        }
        Ok(())
    }

    pub fn tally(&self) -> BaselineTally<'_> {
        let mut accepted = counted(self.entries(Pass::Build));
        raise_counts(&mut accepted, counted(self.entries(Pass::Check)));
        raise_counts(&mut accepted, counted(self.entries(Pass::Explore)));
        BaselineTally { baseline: self, accepted, found: FxHashMap::default() }
    }
}

type Counts<'a> = FxHashMap<&'a Fingerprint, usize>;

fn counted<'a>(entries: impl Iterator<Item = &'a Fingerprint>) -> Counts<'a> {
    let mut counts = Counts::default();
    entries.for_each(|entry| *counts.entry(entry).or_default() += 1);
    counts
}

fn raise_counts<'a>(counts: &mut Counts<'a>, least: Counts<'a>) {
    for (entry, least) in least {
        let count = counts.entry(entry).or_default();
        *count = least.max(*count);
    }
}

/// One warning is one line, and nothing is counted or numbered, so that two people's changes merge.
fn render(pass: Pass, counts: Counts) -> String {
    // A JSON string is a TOML string too, but for this one character.
    let quoted = |text: &str| serde_json::Value::from(text).to_string().replace('\x7F', "\\u007F");
    let mut entries = Vec::from_iter(counts);
    entries.sort();
    let mut text = format!("\n[{}]\n", pass.name());
    for of_file in entries.chunk_by(|(one, _), (next, _)| one.file == next.file) {
        text += &format!("{} = [\n", quoted(&of_file[0].0.file));
        for (entry, count) in of_file {
            let source =
                if entry.text.is_empty() { String::new() } else { format!("text = {}, ", quoted(&entry.text)) };
            let row =
                format!("  {{ code = {}, {source}message = {} }},\n", quoted(&entry.code), quoted(&entry.message));
            text += &row.repeat(*count);
        }
        text += "]\n";
    }
    text
}

/// Holds one run's warnings against the entries.
pub struct BaselineTally<'a> {
    baseline: &'a Baseline,
    /// A warning that either pass accepted is accepted in both.
    accepted: Counts<'a>,
    found: Counts<'a>,
}

impl BaselineTally<'_> {
    /// An entry hides one warning, so a further one that is just like it is new.
    pub fn hides(&mut self, warning: &Fingerprint) -> bool {
        let Some((entry, accepted)) = self.accepted.get_key_value(warning) else { return false };
        let found = self.found.entry(entry).or_default();
        *found += 1;
        *found <= *accepted
    }

    /// A warning for each entry of `pass` that nothing matched, though the run looked for its code.
    pub fn stale(&self, pass: Pass, path: &Path, tree: &Tree, policy: &Policy) -> Vec<Diagnostic> {
        let text = &self.baseline.text;
        let name = match path.strip_prefix(&tree.roots.project) {
            Ok(inside) => format!("/project/{}", inside.to_string_lossy().replace('\\', "/")),
            Err(_) => format!("/absolute/{}", path.display()),
        };
        let line_ends = Vec::from_iter(memchr::memchr_iter(b'\n', text.as_bytes()));
        let (mut unmatched, mut stale) = (self.found.clone(), Vec::new());
        for (entry, offset) in &self.baseline.sections[pass as usize] {
            if let Some(left @ 1..) = unmatched.get_mut(entry) {
                *left -= 1;
            } else if Code::of_warning(&entry.code).ok().is_none_or(|code| policy.shows(code)) {
                let line = line_ends.partition_point(|end| end < offset);
                let start = line.checked_sub(1).map_or(0, |above| line_ends[above] + 1);
                let (before, rest) = text[start..*line_ends.get(line).unwrap_or(&text.len())].split_at(offset - start);
                let (marked, after) = rest.split_at(rest.find([',', ' ']).unwrap_or(rest.len()));
                let message = format!(
                    "{} no longer has this `{}`; delete the line, or run `vaultbake {} --write-baseline`",
                    if entry.file.is_empty() { "the mod" } else { &entry.file },
                    entry.code,
                    pass.name()
                );
                let place = Location::in_line(&name, line as u32 + 1, [before, marked, after]);
                stale.push(Diagnostic::new(Code::StaleBaseline, message).at(place));
            }
        }
        stale
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(16), ..Default::default() })]

        #[test]
        fn any_text_comes_back_as_it_was_written(
            rows in prop::collection::vec(prop::array::uniform3("[a\"'\\\\\n\r\t\x00\x7F\u{9B}é#=\\]}]{0,4}"), 0..6),
        ) {
            let entry = |[file, text, message]: [String; 3]| {
                Fingerprint { file: file.replace('\\', "/"), code: "empty-if".into(), text, message }
            };
            let entries = Vec::from_iter(rows.into_iter().map(entry));
            let text = format!("version = 1\n{}", render(Pass::Check, counted(entries.iter())));
            let read = Baseline::parse(Path::new("baseline.toml"), text).unwrap();
            prop_assert_eq!(counted(read.entries(Pass::Check)), counted(entries.iter()));
        }
    }
}
