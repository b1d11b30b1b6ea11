//! Works out a config for a tree: a mod's repository, or an install.

mod compile_lines;
mod flags;
mod headers;
mod layout;
mod missing_headers;
mod render;
mod scripts;
mod sources;
mod text;

#[cfg(fuzzing)]
pub use compile_lines::flags_of;

use crate::read::translated;
use flags::ChosenFlags;
use globset::{Glob, GlobSet};
use layout::ProjectLayout;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_editable::Format;
use vaultbake_keys::file_name;
use vaultbake_source::{Install, Roots, Tree, join_case_blind, resolve_folder};

const MOST_LINKS_SHOWN: usize = 10;

/// The paths in a proposal start at the config's folder, and are spelled as on disk.
#[derive(Default)]
pub struct Proposal {
    layout: ProjectLayout,
    palette: Option<String>,
    language: Option<String>,
    exclude: Vec<String>,
    includes: Vec<String>,
    flags: ChosenFlags,
    listed_only: bool,
    utf8_languages: Vec<String>,
    has_translations: bool,
    /// The choices that the tree did not settle, each with what to do if it is wrong.
    pub guesses: Vec<String>,
    /// What the user must add before a build can succeed, and where to get it.
    pub needs: Vec<String>,
    /// These tell the user things that do not stand in the way of a build.
    pub remarks: Vec<String>,
}

/// `base` is absolute and free of links.
pub fn propose(base: &Path) -> Result<Proposal, Diagnostic> {
    let whole = Tree::scan(Roots { layers: vec![base.to_path_buf()], out: base.join("out"), ..Roots::default() });
    let mut proposal = Proposal::default();
    proposal.layout = ProjectLayout::find(&whole, &mut proposal.guesses);
    proposal.remarks.extend(scripts::in_other_languages(&whole));
    if proposal.layout.install.is_none() && proposal.layout.layers.is_empty() {
        let message = format!("{} holds no game, archive, game data or SSL script", base.display());
        let advice = proposal.remarks.pop().unwrap_or("run `init` in a mod's folder or a game's".into());
        return Err(Diagnostic::new(Code::Config, message).note(advice, None));
    }
    proposal.exclude = proposal.layout.foreign.clone();
    let mut tree = Tree::scan(proposal.layout.roots(base, &proposal.exclude));
    if tree.keys_from("savegame/").next().is_some() {
        proposal.exclude.push("savegame".into());
    }
    proposal.remarks.extend(tree.problems().map(|problem| {
        let file = problem.location.map(|location| format!("{}: ", location.file)).unwrap_or_default();
        file + &problem.message
    }));
    scripts::settle(&whole, &mut tree, &mut proposal);
    proposal.remarks.extend(unexplained_links(&whole, &proposal.needs));
    proposal.language = text::language(&tree);
    proposal.has_translations = translated::sources(&tree).any(|(_, file, _)| !tree.is_archive(file.layer));
    proposal.utf8_languages = text::utf8_languages(&tree);
    find_palette(&whole, &tree, &mut proposal);
    Ok(proposal)
}

/// Whatever a dangling link should supply is missing, though no script may show it.
fn unexplained_links(whole: &Tree, needs: &[String]) -> Vec<String> {
    let describe = |link: PathBuf| {
        let name = link.strip_prefix(&whole.roots.layers[0]).ok()?.display();
        let start = format!("the link {name} leads to {}, which does not exist", link.read_link().ok()?.display());
        (!needs.iter().any(|need| need.starts_with(&start))).then_some(start)
    };
    whole.dangling_links().filter_map(describe).take(MOST_LINKS_SHOWN).collect()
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
    if let Some(palette) = &proposal.palette {
        proposal.guesses.push(format!("no layer has color.pal, so {palette} is taken for the game's palette"));
    } else {
        proposal.needs.push(
            "the game's palette: put color.pal beside config.toml. It is in the game's master.dat, which \
             `vaultbake unpack` opens. Or set `install` in the config to the game's folder"
                .into(),
        );
    }
}

impl ProjectLayout {
    fn roots(&self, base: &Path, exclude: &[String]) -> Roots {
        let globs = exclude.iter().flat_map(|pattern| [format!("{pattern}/**"), pattern.clone()]);
        let real = |path: &String| resolve_folder(&join_case_blind(base, path));
        let install = self.install.as_ref().map(|folder| Install::read(&real(folder)));
        let below = install.iter().flat_map(|install| install.layers.clone());
        Roots {
            layers: below.chain(self.layers.iter().map(real)).collect(),
            install,
            exclude: GlobSet::new(globs.flat_map(|glob| Glob::new(&glob))).unwrap_or_default(),
            project: base.to_path_buf(),
            palette_base: base.to_path_buf(),
            out: base.join("out"),
            ..Roots::default()
        }
    }
}
