//! Finds the settings of the mod that the editor is in.

use crate::config::{Config, ConfigText, Overrides};
use crate::init;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::resolve_folder;

const CONFIG: &str = "config.toml";

#[derive(Clone, Default)]
pub struct Whereabouts {
    pub given_config: Option<PathBuf>,
    pub folder: Option<PathBuf>,
    /// Without a folder, the search starts from the first file that is opened.
    pub first_file: Option<PathBuf>,
}

pub struct Settings {
    pub config: Config,
    /// The settings are a guess, or the last good ones, because of this.
    pub problem: Option<Diagnostic>,
}

/// With these settings there are no layers, so each file stands alone.
pub fn for_lone_files() -> Config {
    let text = ConfigText::new(CONFIG.into(), b"layers = []").expect("it is text");
    let mut config = Config::parse(text, std::env::temp_dir(), &Overrides::default()).expect("it is a valid config");
    // No cache belongs to these settings.
    config.roots.out = PathBuf::from("/").join(CONFIG);
    config
}

fn load(path: &Path) -> Result<Config, Diagnostic> {
    Config::load(&Overrides { config: Some(path.into()), ..Overrides::default() })
}

impl Whereabouts {
    /// Other programs have a `config.toml` too, so one above the editor's folder counts only if it is valid.
    pub fn config_path(&self) -> Option<PathBuf> {
        let own = self.folder.iter().map(|folder| folder.join(CONFIG)).find(|path| path.is_file());
        self.given_config.clone().or(own).or_else(|| {
            let above = self.folder.as_ref().or(self.first_file.as_ref())?.ancestors().skip(1);
            let is_ours =
                |path: &PathBuf| std::fs::metadata(path).is_ok_and(|file| file.len() > 0) && load(path).is_ok();
            above.map(|folder| folder.join(CONFIG)).find(is_ours)
        })
    }

    pub fn settings(&self, path: Option<&Path>, earlier: Option<&Config>) -> Settings {
        match path.map(load) {
            Some(Ok(config)) => Settings { config, problem: None },
            Some(Err(problem)) => {
                Settings { config: earlier.cloned().unwrap_or_else(|| self.guess()), problem: Some(problem) }
            }
            None => Settings { config: self.guess(), problem: None },
        }
    }

    fn guess(&self) -> Config {
        let proposed = self.folder.as_deref().map(resolve_folder).and_then(|base| {
            let text = ConfigText::new(CONFIG.into(), init::propose(&base).ok()?.to_toml().as_bytes()).ok()?;
            Config::parse(text, base, &Overrides::default()).ok()
        });
        proposed.unwrap_or_else(for_lone_files)
    }
}
