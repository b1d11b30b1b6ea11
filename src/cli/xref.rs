//! `vaultbake names xref` for a whole mod, whose sources, maps and tables only the index knows.

use super::print::Printer;
use super::refs::describe_answer;
use crate::bake::Kind;
use crate::config::Config;
use crate::index::{self, IndexedAsset, ModIndex};
use crate::names::{OtherMention, OtherMentions, Workspace, is_compiled_script};
use crate::refs;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_facts::{FactDetail, FactRole};
use vaultbake_keys::file_stem;
use vaultbake_ssl::decompile::{ItemKind, ScriptItem};

pub fn of_whole_mod(
    typed: &str,
    workspace: &Workspace,
    config: &Config,
    printer: &Printer,
) -> Result<Vec<String>, Diagnostic> {
    let run = index::gather(config);
    let index = ModIndex::new(config, run.results());
    workspace.cross_references(typed, |item| other_mentions(&index, item, printer)).or_else(|unknown| {
        let answer = refs::find(&index, typed).map_err(|_| unknown)?;
        Ok(describe_answer(&answer, index.tree, printer).lines().map(str::to_owned).collect())
    })
}

fn other_mentions<'i>(index: &'i ModIndex<'i>, item: ScriptItem, printer: &Printer) -> OtherMentions {
    let form = match item.kind {
        _ if item.value.is_some() => return OtherMentions::default(),
        ItemKind::GlobalVar => "gvar",
        ItemKind::Prototype => "pid",
        ItemKind::Script => "script",
        _ => return OtherMentions::default(),
    };
    let is_studied = |asset: &IndexedAsset| is_compiled_script(asset.source());
    let references = refs::find(index, &format!("{form}:{}", item.number as i32)).map(|answer| answer.references);
    let others = (references.into_iter().flatten())
        .filter(|reference| reference.role != FactRole::Define && !reference.asset.is_some_and(is_studied));
    let mentions = others.map(|reference| OtherMention {
        role: reference.role,
        place: printer.place(&reference.location, Some(index.tree)).to_string(),
        stored: if let FactDetail::Stores(value) = reference.detail { Some(value) } else { None },
    });
    let with_sources = index.of_kind(Kind::Script).filter(|script| !is_studied(script) && !script.has_failed());
    OtherMentions {
        mentions: mentions.collect(),
        with_sources: with_sources.map(|script| file_stem(script.key).to_owned()).collect(),
    }
}
