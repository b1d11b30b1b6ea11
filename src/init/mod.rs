//! Works out a config for a tree: a mod's repository, or an install.

mod flags;
mod headers;
mod layout;
mod render;
mod scripts;
mod text;

#[cfg(fuzzing)]
pub use flags::flags_of;

use flags::Flags;
use layout::ProjectLayout;
use std::path::Path;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_editable::Format;
use vaultbake_keys::file_name;
use vaultbake_source::{Install, Roots, Tree, join_case_blind, resolve_folder};

/// The paths in a proposal start at the config's folder, and are spelled as on disk.
#[derive(Default)]
pub struct Proposal {
    layout: ProjectLayout,
    palette: Option<String>,
    language: Option<String>,
    exclude: Vec<String>,
    includes: Vec<String>,
    flags: Option<Flags>,
    listed_only: bool,
    utf8_languages: Vec<String>,
    /// What the user must add before a build can succeed, and where to get it.
    pub needs: Vec<String>,
    /// These tell the user things that do not stand in the way of a build.
    pub remarks: Vec<String>,
}

/// `base` is absolute and free of links.
pub fn propose(base: &Path) -> Result<Proposal, Diagnostic> {
    let whole = Tree::scan(Roots { layers: vec![base.to_path_buf()], out: base.join("out"), ..Roots::default() });
    let mut proposal = Proposal { layout: ProjectLayout::find(&whole), ..Proposal::default() };
    if proposal.layout.install.is_none() && proposal.layout.layers.is_empty() {
        let message = format!("{} holds no game, archive, game data or script", base.display());
        return Err(Diagnostic::new(Code::Config, message).note("run `init` in a mod's folder or a game's", None));
    }
    proposal.exclude = proposal.layout.nested.clone();
    let mut tree = Tree::scan(proposal.layout.roots(base));
    if let Some(install) = tree.roots.install.as_ref().filter(|install| !install.master.exists()) {
        let master = install.master.display();
        proposal.remarks.push(format!("the base game, {master}, is not there, so only what lies over it is built"));
    }
    if tree.keys_from("savegame/").next().is_some() {
        proposal.exclude.push("savegame".into());
    }
    proposal.remarks.extend(tree.problems().map(|problem| {
        let file = problem.location.map(|location| format!("{}: ", location.file)).unwrap_or_default();
        file + &problem.message
    }));
    scripts::settle(&whole, &mut tree, &mut proposal);
    proposal.language = text::language(&tree);
    proposal.utf8_languages = text::utf8_languages(&tree);
    find_palette(&whole, &tree, &mut proposal);
    Ok(proposal)
}

/// The folder with this key, spelled as on disk.
fn spelled(whole: &Tree, folder: &str) -> String {
    match whole.keys_from(&format!("{folder}/")).next() {
        Some((key, _)) => Vec::from_iter(whole.display_name(key).split('/').take(depth(folder))).join("/"),
        None => ".".into(),
    }
}

fn depth(folder: &str) -> usize {
    folder.split_terminator('/').count()
}

fn is_inside(key: &str, folder: &str) -> bool {
    folder.is_empty() || key.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn is_art(key: &str) -> bool {
    Format::of(key) == Some(Format::Frm)
}

fn find_palette(whole: &Tree, tree: &Tree, proposal: &mut Proposal) {
    let is_found = tree.palette_names("color.pal").iter().any(|name| tree.stamp(name).is_some());
    if is_found || !tree.keys().any(|(key, _)| is_art(key)) {
        return;
    }
    let others = whole.keys().map(|(key, _)| key).filter(|key| file_name(key) == "color.pal");
    proposal.palette = others.min_by_key(|key| depth(key)).map(|key| whole.display_name(key));
    if proposal.palette.is_none() {
        proposal.needs.push(
            "the game's palette: put color.pal beside config.toml. It is in the game's master.dat, which \
             `vaultbake unpack` opens. Or set `install` in the config to the game's folder"
                .into(),
        );
    }
}

impl ProjectLayout {
    fn roots(&self, base: &Path) -> Roots {
        let real = |path: &String| resolve_folder(&join_case_blind(base, path));
        let install = self.install.as_ref().map(|folder| Install::read(&real(folder)));
        let below = install.iter().flat_map(|install| install.layers.clone());
        Roots {
            layers: below.chain(self.layers.iter().map(real)).collect(),
            install,
            project: base.to_path_buf(),
            palette_base: base.to_path_buf(),
            out: base.join("out"),
            ..Roots::default()
        }
    }
}
