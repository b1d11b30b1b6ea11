//! The scripts of a whole tree: which files count, the checks between them, and what they ask of a client.

use crate::config::Config;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_dialects::{Chosen, Form, Language, blocks, reactions, sock_monkey};
use vaultbake_keys::stem;
use vaultbake_source::Tree;

/// Returns the sources in the order of their keys. The higher layer wins, and within a layer the form nearest to the
/// author.
pub fn choose_sources(tree: &Tree) -> Vec<Chosen> {
    let mut rivals: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for (source, files) in tree.keys().filter(|(_, files)| !files[0].excluded) {
        let Some(form) = Form::of_source(source) else { continue };
        let key = format!("{}.{}", stem(source), form.language().key_form().extension());
        rivals.entry(key).or_default().push((Reverse(files[0].layer), form, source));
    }
    let choose = |(key, mut rivals): (String, Vec<(_, Form, &Arc<str>)>)| {
        rivals.sort();
        let hidden = rivals[1..].iter().map(|(.., source)| Arc::clone(source)).collect();
        Chosen { key: key.into(), source: rivals[0].2.clone(), form: rivals[0].1, hidden }
    };
    rivals.into_iter().map(choose).collect()
}

/// Files that cannot be read at all are left out: `build` reports them.
pub(super) fn read_all<T: Send>(
    tree: &Tree,
    language: Language,
    read: impl Fn(&str, Form, &[u8]) -> Result<T, Diagnostic> + Sync,
) -> Vec<(Chosen, T)> {
    let sources = choose_sources(tree).into_par_iter().filter(|chosen| chosen.form.language() == language);
    let read_one = |chosen: Chosen| {
        let script = read(&chosen.source, chosen.form, &tree.read(&chosen.source).ok()??).ok()?;
        Some((chosen, script))
    };
    sources.filter_map(read_one).collect()
}

struct DialectScripts {
    reactions: Vec<(Chosen, reactions::Compiled)>,
    sock_monkey: Vec<(Chosen, sock_monkey::ParsedSockMonkey)>,
    blocks: Vec<(Chosen, blocks::ParsedBlocks)>,
}

impl DialectScripts {
    fn read(config: &Config, tree: &Tree) -> Self {
        DialectScripts {
            reactions: read_all(tree, Language::Reactions, |name, form, bytes| {
                reactions::read(name, name, form, bytes, &config.reactions)
            }),
            sock_monkey: read_all(tree, Language::SockMonkey, sock_monkey::read),
            blocks: read_all(tree, Language::Blocks, |name, form, bytes| {
                blocks::read(name, form, bytes, &config.blocks)
            }),
        }
    }
}

/// Finds the mistakes that `build` cannot see, because it looks at one file at a time.
pub fn check(config: &Config, tree: &Tree) -> Vec<Diagnostic> {
    let scripts = DialectScripts::read(config, tree);
    [reactions::check(&scripts.reactions), sock_monkey::check(&scripts.sock_monkey), blocks::check(&scripts.blocks)]
        .concat()
}

/// Returns, for each script's key, the functions that it calls and that its runtime leaves to the client.
pub fn needs(config: &Config, tree: &Tree) -> BTreeMap<Arc<str>, BTreeSet<String>> {
    let scripts = DialectScripts::read(config, tree);
    let of_reactions = scripts.reactions.iter().map(|(chosen, script)| (chosen, reactions::needs(script)));
    let of_sock_monkey = scripts.sock_monkey.iter().map(|(chosen, script)| (chosen, sock_monkey::needs(script)));
    let of_blocks = scripts.blocks.iter().map(|(chosen, script)| (chosen, blocks::needs(script)));
    let all = of_reactions.chain(of_sock_monkey).chain(of_blocks);
    all.map(|(chosen, functions)| (chosen.key.clone(), functions)).collect()
}
