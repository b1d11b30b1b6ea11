//! The files that a merge left in conflict. Git keeps their three versions until they are added, so nothing is stored here.

use super::{git, kind_of, merge};
use crate::bake::Layers;
use crate::read::authored;
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_keys::normalize;
use vaultbake_merge::{MergeConflict, MergeSide, Merged, MergedKind, Three};

/// The keys of the assets whose sources git has as unmerged. Without git, there are none.
pub fn unmerged_keys(layers: &Layers) -> BTreeSet<String> {
    let folders = layers.config.roots.layers.iter().filter(|layer| layer.is_dir());
    let listings = folders.filter_map(|layer| git::run(layer, ["ls-files", "--unmerged", "-z"]).ok());
    let text = String::from_iter(listings.map(|listing| String::from_utf8_lossy(&listing).into_owned()));
    let sources = text.split('\0').filter_map(|entry| Some(normalize("", entry.split_once('\t')?.1)));
    let sources = sources.filter(|source| kind_of(source, layers).is_ok());
    sources.map(|source| authored::target_of(&source).unwrap_or(&source).to_owned()).collect()
}

pub struct Unmerged<'a> {
    layers: &'a Layers,
    kind: MergedKind,
    pub path: PathBuf,
    pub versions: Three<Vec<u8>>,
    current: Vec<u8>,
}

#[derive(Serialize)]
pub struct OpenConflict {
    #[serde(flatten)]
    conflict: MergeConflict,
    /// This is the side that the file now agrees with. It is null after an edit to something else.
    chosen: Option<MergeSide>,
}

impl<'a> Unmerged<'a> {
    /// `source` is the key of the file itself.
    pub fn open(layers: &'a Layers, source: &str) -> Result<Self, Diagnostic> {
        let not_in_conflict =
            || Diagnostic::new(Code::InvalidUse, format!("git has no two versions of {source} to merge"));
        let (path, _) = layers.tree().locate(source).ok_or_else(not_in_conflict)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or_else(not_in_conflict)?;
        // The filters give each version the line ends and the code page of the working file.
        let stage = |number| {
            git::run(folder, ["cat-file", "--filters", &format!(":{number}:./{}", name.to_string_lossy())]).ok()
        };
        let (ours, theirs) = stage(2).zip(stage(3)).ok_or_else(not_in_conflict)?;
        let versions = [stage(1).unwrap_or_default(), ours, theirs];
        Ok(Unmerged { layers, kind: kind_of(source, layers)?, current: layers.tree().require(source)?, path, versions })
    }

    fn merged(&self, versions: Three<&[u8]>, choose: &dyn Fn(&str) -> MergeSide) -> Result<Merged, Diagnostic> {
        merge(self.kind, versions, self.layers, choose)
    }

    pub fn conflicts(&self) -> Result<Vec<OpenConflict>, Diagnostic> {
        let [base, ours, theirs] = self.versions.each_ref().map(Vec::as_slice);
        let between = |one, other| self.merged([base, one, other], &|_| MergeSide::Ours).map(|merged| merged.conflicts);
        // The file has a side's version of a thing if it has no quarrel with that side over it.
        let quarrels =
            [(MergeSide::Ours, between(&self.current, ours)?), (MergeSide::Theirs, between(&self.current, theirs)?)];
        let open = |conflict: MergeConflict| {
            let agreed = quarrels.iter().find(|(_, quarrels)| quarrels.iter().all(|quarrel| quarrel.id != conflict.id));
            OpenConflict { chosen: agreed.map(|(side, _)| *side), conflict }
        };
        Ok(between(ours, theirs)?.into_iter().map(open).collect())
    }

    /// The file as it is now, with one conflict settled for `side`. Other choices and later edits stay.
    pub fn with_choice(&self, id: &str, side: MergeSide) -> Result<Vec<u8>, Diagnostic> {
        let versions = self.versions.each_ref().map(Vec::as_slice);
        let settled = |side| self.merged(versions, &|own| if own == id { side } else { MergeSide::Ours });
        let (from, to) = (settled(side.other())?, settled(side)?);
        if to.conflicts.iter().all(|conflict| conflict.id != id) {
            return Err(Diagnostic::new(Code::InvalidUse, format!("this merge has no conflict `{id}`")));
        }
        Ok(self.merged([&from.bytes, &self.current, &to.bytes], &|_| MergeSide::Theirs)?.bytes)
    }
}
