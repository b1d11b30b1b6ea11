//! The definitions of macros.
//!
//! A script's facts hold only its own. It is not rebuilt when a macro that it never names moves in a header, so the
//! headers are read here, once for all scripts.

use super::{IndexedAsset, ModIndex};
use crate::bake::Kind;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use vaultbake_facts::{AssetFacts, FactWriter, MacroDefinition, MacroHash, ScriptSynopsis, Synopsis};
use vaultbake_keys::extension;
use vaultbake_ssl::facts::macro_definitions;
use vaultbake_ssl::{DEFINES_SOURCE, Unit};

pub struct LexedHeader {
    name: String,
    is_included: bool,
    /// These hold its macros. A lexed file would keep the compiler from freeing its spellings.
    facts: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct DefinedMacro<'i> {
    pub file: &'i str,
    /// The script whose own source has it. There is none for a header.
    pub script: Option<&'i IndexedAsset<'i>>,
    /// This is false in a header that no script includes.
    pub is_included: bool,
    pub definition: MacroDefinition<'i>,
}

impl<'a> ModIndex<'a> {
    fn lex_headers(&self) -> Vec<LexedHeader> {
        let included = self.of_kind(Kind::Script).flat_map(|script| script.facts.files.iter().skip(1).copied());
        let included: FxHashSet<&str> = included.filter(|name| *name != DEFINES_SOURCE).collect();
        let in_layers = self.tree.keys().filter(|(key, files)| extension(key) == "h" && !files[0].excluded);
        let mut names = Vec::from_iter(in_layers.map(|(key, _)| &**key).chain(included.iter().copied()));
        names.sort_unstable();
        names.dedup();
        let lex = |name: &str| {
            let unit = Unit::new(&self.tree.read(name).ok()??);
            let synopsis = ScriptSynopsis { macros: macro_definitions(&unit).collect(), ..ScriptSynopsis::default() };
            let facts = FactWriter::new(name).finish(Synopsis::Script(synopsis));
            Some(LexedHeader { name: name.into(), is_included: included.contains(name), facts })
        };
        names.into_par_iter().filter_map(lex).collect()
    }

    /// The scripts that expand or test a macro of this name.
    pub fn users_of_name(&self, name: MacroHash) -> impl Iterator<Item = &IndexedAsset<'a>> {
        self.of_kind(Kind::Script).filter(move |script| script.facts.macros().any(|used| used == name))
    }

    /// The scripts that have the file of this definition, and expand or test a macro of its name.
    pub fn users_of_macro<'i>(&'i self, defined: DefinedMacro<'i>) -> impl Iterator<Item = &'i IndexedAsset<'a>> {
        let hash = MacroHash::of(defined.definition.name.as_bytes());
        self.of_kind(Kind::Script).filter(move |script| {
            script.facts.files.contains(&defined.file) && script.facts.macros().any(|used| used == hash)
        })
    }

    /// The first call must not come from a parallel loop, whose workers could wait for one another here.
    pub fn macros(&self) -> impl Iterator<Item = DefinedMacro<'_>> {
        let in_headers = self.headers.get_or_init(|| self.lex_headers()).iter().flat_map(|header| {
            let (file, is_included) = (header.name.as_str(), header.is_included);
            let macros = match AssetFacts::read(&header.facts).synopsis {
                Synopsis::Script(synopsis) => synopsis.macros,
                _ => Vec::new(),
            };
            macros.into_iter().map(move |definition| DefinedMacro { file, script: None, is_included, definition })
        });
        let in_scripts = self.of_kind(Kind::Script).flat_map(|script| {
            let own = script.as_script().into_iter().flat_map(|synopsis| &synopsis.macros);
            own.map(move |&definition| DefinedMacro {
                file: script.source(),
                script: Some(script),
                is_included: true,
                definition,
            })
        });
        in_headers.chain(in_scripts)
    }
}
