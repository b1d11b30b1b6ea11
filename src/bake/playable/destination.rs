//! How the game treats the place to which the playable mod is written.

use super::contents::Origin;
use crate::bake::fallout_1;
use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::mirror::Wanted;
use crate::source::{Install, extension, parent};
use std::path::{Path, PathBuf};

/// As in `mods/mine`. A folder deeper in a game's is a project that happens to lie there.
const DEEPEST_IN_A_GAME: usize = 2;
const MUSIC: &str = "sound/music";

pub struct Destination {
    path: PathBuf,
    /// The game in whose folder the path lies.
    home: Option<Install>,
}

impl Destination {
    pub fn new(config: &Config, path: &Path) -> Self {
        let configured = config.roots.install.clone().filter(|install| path.starts_with(&install.folder));
        let mut above = path.ancestors().skip(1).take(DEEPEST_IN_A_GAME);
        let home = configured.or_else(|| above.find(|folder| Install::is_at(folder)).map(Install::read));
        Destination { path: path.to_path_buf(), home }
    }

    fn is_among_mods(&self) -> bool {
        self.path.parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case("mods"))
    }

    pub fn check_folder(&self, files: &[Wanted<Origin>]) -> Option<Diagnostic> {
        // Any other folder may be on its way to a game's `data`.
        let is_deaf =
            self.home.as_ref().map_or(self.is_among_mods(), |home| !home.plays_music_from(&self.path.join(MUSIC)));
        is_deaf.then(|| self.misplaced_music(files))?
    }

    pub fn check_archive(&self, config: &Config, files: &[Wanted<Origin>]) -> Vec<Diagnostic> {
        let unreadable = (config.is_for_fallout_1() || self.home.as_ref().is_some_and(|home| home.is_fallout_1))
            .then(|| fallout_1::warning(format_args!("cannot read {}, a DAT2; use `folder`", self.path.display())));
        unreadable.into_iter().chain(self.misplaced_music(files)).collect()
    }

    /// The engine reads an archive's directory once, and then trusts its offsets (`dfile.cc`).
    pub fn rewritten_archive(&self) -> Option<Diagnostic> {
        let message = format!(
            "{} was rewritten, so a game that is running will read the wrong bytes from it; \
             restart the game, or use `folder`",
            self.path.display()
        );
        let home = self.home.as_ref()?;
        let may_be_loaded =
            self.is_among_mods() || self.path.parent() == Some(&home.folder) || home.layers.contains(&self.path);
        may_be_loaded.then(|| Diagnostic::new(Code::LiveArchive, message))
    }

    /// The engine opens music by its path on disk, and not through the layers (`game_sound.cc`).
    fn misplaced_music(&self, files: &[Wanted<Origin>]) -> Option<Diagnostic> {
        let music =
            || files.iter().map(|file| &*file.path).filter(|path| parent(path) == MUSIC && extension(path) == "acm");
        let first = music().min()?;
        let others = match music().count() - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let message = format!(
            "the game will not find {first}{others} in {}: it plays music only from the folders that `music_path1` and \
             `music_path2` name in its .cfg; copy the music there, and add \"{MUSIC}\" to `[game] exclude`",
            self.path.display()
        );
        Some(Diagnostic::new(Code::MisplacedMusic, message).at(Location::file(first)))
    }
}
