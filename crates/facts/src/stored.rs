//! The facts of one asset, to bytes and back.

use crate::{Expectation, Expected, Fact, FactSite, MacroHash, MacroLog, Synopsis, Thing, macros};
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::Diagnostic;

#[derive(Default, Serialize, Deserialize)]
struct StoredFacts<'a> {
    #[serde(borrow)]
    files: Vec<&'a str>,
    synopsis: Synopsis<'a>,
    findings: Vec<Diagnostic>,
    count: usize,
    #[serde(with = "serde_bytes")]
    facts: &'a [u8],
    #[serde(with = "serde_bytes")]
    procedures: &'a [u8],
    #[serde(with = "serde_bytes")]
    expectations: &'a [u8],
    #[serde(with = "serde_bytes")]
    macro_names: &'a [u8],
    #[serde(with = "serde_bytes")]
    macro_steps: &'a [u8],
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("facts are plain data");
}

pub(crate) fn each<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let value;
        (value, bytes) = postcard::take_from_bytes(bytes).ok()?;
        Some(value)
    })
}

pub struct FactWriter {
    files: Vec<String>,
    count: usize,
    facts: Vec<u8>,
    procedures: Vec<u8>,
    expectations: Vec<u8>,
    /// These are the asset's own mistakes that only `check` shows.
    pub findings: Vec<Diagnostic>,
    pub macros: MacroLog,
}

impl FactWriter {
    /// The asset's `source` is its file 0.
    pub fn new(source: &str) -> Self {
        let (facts, procedures, expectations, findings, macros) = Default::default();
        FactWriter { files: vec![source.into()], count: 0, facts, procedures, expectations, findings, macros }
    }

    /// Returns the number by which a site names this file.
    pub fn add_file(&mut self, name: &str) -> u32 {
        self.files.iter().position(|known| known == name).unwrap_or_else(|| {
            self.files.push(name.into());
            self.files.len() - 1
        }) as u32
    }

    pub fn add(&mut self, fact: Fact) {
        if matches!(fact.thing, Thing::Procedure(_)) {
            append(&mut self.procedures, &fact);
        } else {
            append(&mut self.facts, &fact);
            self.count += 1;
        }
    }

    pub fn expect(&mut self, site: FactSite, that: Expected) {
        append(&mut self.expectations, &Expectation { site, that });
    }

    pub fn finish(self, synopsis: Synopsis) -> Vec<u8> {
        let stored = StoredFacts {
            files: self.files.iter().map(String::as_str).collect(),
            synopsis,
            findings: self.findings,
            count: self.count,
            facts: &self.facts,
            procedures: &self.procedures,
            expectations: &self.expectations,
            macro_names: &self.macros.names,
            macro_steps: &self.macros.steps,
        };
        postcard::to_stdvec(&stored).expect("facts are plain data")
    }
}

pub struct AssetFacts<'a> {
    /// The asset's source comes first, and then the headers that it includes.
    pub files: Vec<&'a str>,
    pub synopsis: Synopsis<'a>,
    pub findings: Vec<Diagnostic>,
    /// Procedures and macros are not among these. Few questions are about them, so they are read on demand.
    pub facts: Vec<Fact<'a>>,
    procedures: &'a [u8],
    expectations: &'a [u8],
    macro_names: &'a [u8],
    macro_steps: &'a [u8],
}

impl<'a> AssetFacts<'a> {
    /// An asset that recorded nothing has no bytes.
    pub fn read(bytes: &'a [u8]) -> Self {
        let StoredFacts {
            files,
            synopsis,
            findings,
            count,
            facts: stored,
            procedures,
            expectations,
            macro_names,
            macro_steps,
        } = postcard::from_bytes(bytes).unwrap_or_default();
        let mut facts = Vec::with_capacity(count);
        facts.extend(each::<Fact>(stored));
        AssetFacts { files, synopsis, findings, facts, procedures, expectations, macro_names, macro_steps }
    }

    pub fn procedures(&self) -> impl Iterator<Item = Fact<'a>> + use<'a> {
        each(self.procedures)
    }

    pub fn expectations(&self) -> impl Iterator<Item = Expectation<'a>> + use<'a> {
        each(self.expectations)
    }

    /// Every macro that is expanded or tested, even through another.
    pub fn macros(&self) -> impl Iterator<Item = MacroHash> + use<'a> {
        macros::hashes(self.macro_names)
    }

    /// The places in the author's text that lead to a macro, in order.
    pub fn macro_sites(&self, name: MacroHash) -> Vec<FactSite<'a>> {
        macros::sites(self.macro_names, self.macro_steps, name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FactDetail, FactRole};

    #[test]
    fn random_facts_and_macro_uses_come_back_as_they_were_written() {
        let names = ["", "a", "ünï", "Node001"];
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut writer, mut written, mut used) = (FactWriter::new("a.ssl"), Vec::new(), Vec::new());
            let numbers = names.map(|name| writer.macros.add_name(name.as_bytes()));
            for line in 0..random.u32(..30) {
                let (number, name, column) = (random.i32(..), random.usize(..names.len()), random.u32(..));
                let things =
                    [Thing::Global(number), Thing::message(names[name], number), Thing::Procedure(names[name])];
                let site = FactSite::Text { file: 0, line, column };
                let fact = Fact::new(FactRole::Use, things[random.usize(..3)], site).with(FactDetail::Adds(number));
                writer.add(fact);
                written.push(fact);
                writer.macros.move_to(0, line, column);
                writer.macros.add_use(numbers[name]);
                used.extend((name == 1).then_some(site));
            }
            let bytes = writer.finish(Synopsis::None);
            let read = AssetFacts::read(&bytes);
            let (procedures, others): (Vec<_>, Vec<_>) =
                written.into_iter().partition(|fact| matches!(fact.thing, Thing::Procedure(_)));
            assert_eq!((read.procedures().collect::<Vec<_>>(), &read.facts), (procedures, &others), "seed {seed}");
            assert_eq!(read.macro_sites(MacroHash::of(b"a")), used, "seed {seed}");
        }
    }
}
