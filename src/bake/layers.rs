//! What the bakers know, for commands that take single files and write no outputs.

use super::{map, proto};
use crate::config::{Config, Overrides};
use crate::read::dictionary::LayerDictionary;
use crate::read::messages::Messages;
use crate::read::palette;
use crate::read::references::References;
use std::cell::OnceCell;
use std::path::Path;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::colors::Colors;
use vaultbake_editable::{self as editable, Format, names};
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_schemas::map::Map;
use vaultbake_source::{Tree, resolve_folder};

pub struct Layers {
    pub config: Config,
    tree: OnceCell<Tree>,
    shared: SharedFiles,
}

impl Layers {
    /// Without a config there are no layers: the working folder may be anything, and of any size.
    pub fn open(overrides: &Overrides) -> Result<Self, Diagnostic> {
        let mut config = Config::load_unchecked(overrides)?;
        if !overrides.config_path().exists() {
            config.roots.layers.clear();
        }
        Ok(Layers::of(config))
    }

    pub fn of(config: Config) -> Self {
        Layers { config, tree: OnceCell::new(), shared: SharedFiles::default() }
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::scan(self.config.roots.clone()))
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(self.tree(), &self.shared)
    }

    /// Gives the bytes of a game file from its editable form, which may have names for numbers.
    pub fn encode(&self, format: Format, source: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        // A file of numbers needs no scan of the layers.
        editable::encode(format, source, json)
            .or_else(|_| names::encode(format, source, json, &mut LayerDictionary::new(&mut self.context())))
    }

    /// Puts names in place of the numbers of an editable form.
    pub fn with_names(&self, format: Format, json: &str) -> String {
        names::to_names(format, json, &mut LayerDictionary::new(&mut self.context()))
    }

    pub fn is_game_palette(&self, name: &str) -> bool {
        palette::is_the_games(&self.config, name)
    }

    pub fn game_colors(&self) -> Result<Colors, Diagnostic> {
        palette::game_colors(&self.config, &mut self.context())
    }

    /// Describes a map in the shape that a build publishes.
    pub fn describe_map(&self, name: &str, bytes: &[u8]) -> Result<serde_json::Value, Diagnostic> {
        let mut context = self.context();
        let mut references = References::new(&self.config, &mut context);
        let (map, _) = map::parse(name, bytes, &mut references)?;
        Ok(serde_json::json!(map::map_json(&map, &mut references)))
    }

    /// Describes a message file in the shape that a build publishes.
    pub fn describe_messages(&self, name: &str, key: &str, bytes: &[u8]) -> Result<serde_json::Value, Diagnostic> {
        Ok(serde_json::json!(Messages::parse(name, bytes, self.config.encodings.of(key), &mut Vec::new())?))
    }

    /// Warnings about the map `path`, which was encoded from `source`.
    pub fn check_map(&self, path: &Path, source: &str, map: &Map) -> Vec<Diagnostic> {
        let path = resolve_folder(path).to_string_lossy().replace('\\', "/");
        map::check_typed(&self.config, &path, source, map, &mut References::new(&self.config, &mut self.context()))
    }

    pub fn name_of_pid(&self, pid: i32) -> Option<String> {
        self.prototype_name(&References::new(&self.config, &mut self.context()).prototype(pid).key?)
    }

    /// What the game calls the things that the prototype `key` describes.
    pub fn prototype_name(&self, key: &str) -> Option<String> {
        let mut context = self.context();
        let (pro, _) = crate::read::proto::read(key, &mut context).ok()?;
        proto::name(&pro, &mut References::new(&self.config, &mut context))
    }
}
