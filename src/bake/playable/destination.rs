//! How the game treats the place to which a mod is written.

use super::contents::ModFile;
use crate::bake::fallout_1;
use crate::config::Config;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::{extension, parent};
use vaultbake_source::{ArchiveFormat, Install};

/// A mod lies at most this deep in a game's folder, as `mods/mine` does. Anything deeper is a project that happens to
/// lie there.
const DEEPEST_IN_A_GAME: usize = 2;
const MUSIC: &str = "sound/music";

pub struct Destination {
    path: PathBuf,
    /// The game in whose folder the path lies.
    home: Option<Install>,
    is_for_fallout_1: bool,
}

/// Warnings about an archive of these keys. `path` is absolute and free of links.
pub fn check_packed<'a>(
    config: Option<&Config>,
    path: &Path,
    format: ArchiveFormat,
    keys: impl Iterator<Item = &'a str>,
) -> Vec<Diagnostic> {
    let destination = Destination::for_install(config.and_then(|config| config.roots.install.as_ref()), path);
    destination.unreadable_archive(format).into_iter().chain(destination.misplaced_music(keys)).collect()
}

impl Destination {
    pub fn new(config: &Config, path: &Path) -> Self {
        Self::for_install(config.roots.install.as_ref(), path)
    }

    fn for_install(install: Option<&Install>, path: &Path) -> Self {
        let configured = install.filter(|install| path.starts_with(&install.folder)).cloned();
        let mut above = path.ancestors().skip(1).take(DEEPEST_IN_A_GAME);
        let home = configured.or_else(|| above.find(|folder| Install::is_at(folder)).map(Install::read));
        let is_for_fallout_1 = home.as_ref().or(install).is_some_and(|game| game.is_fallout_1);
        Destination { path: path.to_path_buf(), home, is_for_fallout_1 }
    }

    /// Fallout 2 keeps the party's prototypes in its `data`, and at each start deletes those that are not read-only
    /// (`loadsave.cc`).
    pub fn protect_prototypes(&self, files: &mut [ModFile]) {
        if self.home.as_ref().is_some_and(|home| !home.is_fallout_1 && home.is_data_folder(&self.path)) {
            for file in files {
                file.read_only =
                    matches!(parent(&file.path), "proto/critters" | "proto/items") && extension(&file.path) == "pro";
            }
        }
    }

    pub fn check_folder(&self, files: &[ModFile]) -> Option<Diagnostic> {
        // A folder that is neither in a game nor among its mods may yet be copied to a game's `data`, where music
        // works.
        let is_deaf =
            self.home.as_ref().map_or(self.is_among_mods(), |home| !home.plays_music_from(&self.path.join(MUSIC)));
        is_deaf.then(|| self.music_to_exclude(files))?
    }

    /// The kind of archive that the game reads.
    pub fn usual_format(&self) -> ArchiveFormat {
        if self.is_for_fallout_1 { ArchiveFormat::Dat1 } else { ArchiveFormat::Dat2 }
    }

    pub fn check_archive(&self, format: ArchiveFormat, files: &[ModFile]) -> Vec<Diagnostic> {
        self.unreadable_archive(format).into_iter().chain(self.music_to_exclude(files)).collect()
    }

    /// The engine reads an archive's directory once, and then trusts its offsets (`dfile.cc`).
    pub fn rewritten_archive(&self) -> Option<Diagnostic> {
        let home = self.home.as_ref()?;
        let may_be_loaded =
            self.is_among_mods() || self.path.parent() == Some(&home.folder) || home.layers.contains(&self.path);
        let message = format!(
            "{} was rewritten, so a game that is running will read the wrong bytes from it; \
             restart the game, or use `folder`",
            self.path.display()
        );
        may_be_loaded.then(|| Diagnostic::new(Code::LiveArchive, message))
    }

    fn is_among_mods(&self) -> bool {
        self.path.parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case("mods"))
    }

    fn unreadable_archive(&self, format: ArchiveFormat) -> Option<Diagnostic> {
        let what = format_args!(
            "cannot read {}, a DAT2; write a DAT1, or put the files in its `data` folder",
            self.path.display()
        );
        (self.is_for_fallout_1 && format == ArchiveFormat::Dat2).then_some(fallout_1::warning(what))
    }

    fn music_to_exclude(&self, files: &[ModFile]) -> Option<Diagnostic> {
        let warning = self.misplaced_music(files.iter().map(|file| &*file.path))?;
        Some(warning.note(format!("then add \"{MUSIC}\" to its `exclude`"), None))
    }

    /// The engine opens music by its path on disk, and not through the layers (`game_sound.cc`).
    fn misplaced_music<'a>(&self, keys: impl Iterator<Item = &'a str>) -> Option<Diagnostic> {
        let music = Vec::from_iter(keys.filter(|key| parent(key) == MUSIC && extension(key) == "acm"));
        let first = music.iter().min()?;
        let others = match music.len() - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let message = format!(
            "the game will not find {first}{others} in {}: it plays music only from the folders that `music_path1` and \
             `music_path2` name in its .cfg; copy the music there",
            self.path.display()
        );
        Some(Diagnostic::new(Code::MisplacedMusic, message).at(Location::file(first)))
    }
}
