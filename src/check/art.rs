//! Art that a layer adds and the game never shows.

use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::parent;
use vaultbake_source::Tree;

/// For falls and deaths, `ba` to `bp` but for `bn`, the engine tries `.fr0` to `.fr5` in all layers before any `.frm`.
fn may_be_split(stem: &str) -> bool {
    parent(stem).ends_with("/critters") && matches!(stem.as_bytes(), [.., b'b', b'a'..=b'm' | b'o' | b'p'])
}

pub fn hidden(tree: &Tree) -> Vec<Diagnostic> {
    let report = |key: &str| {
        let stem = key.strip_suffix(".frm").filter(|stem| may_be_split(stem))?;
        let layer = tree.winner(key).filter(|file| !file.excluded)?.layer;
        let mut parts = (0..6).map(|direction| format!("{stem}.fr{direction}"));
        let (part, file) = parts.find_map(|part| tree.winner(&part).map(|file| (part, file)))?;
        let message =
            format!("the game shows the split set {part} of a lower layer in place of this; save this as .fr0 to .fr5");
        let diagnostic = Diagnostic::new(Code::HiddenArt, message).at(Location::file(key));
        (file.layer < layer).then(|| diagnostic.note("the split set", Some(Location::file(&part))))
    };
    tree.keys_from("art/").filter_map(|(key, _)| report(key)).collect()
}
