//! The flags with which `decompile` and `names` find a script and its names.

use super::files::{read, typed_path};
use crate::config::{Config, Overrides};
use crate::names::{Study, is_compiled_script};
use std::path::PathBuf;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Context;
use vaultbake_keys::normalize;
use vaultbake_source::{Roots, Tree, resolve_folder};
use vaultbake_ssl::decompile::CompiledScript;

#[derive(clap::Args)]
pub struct NameSources {
    /// The script's names file, in place of the project's
    #[arg(long, value_name = "FILE", global = true)]
    pub names: Option<PathBuf>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

impl NameSources {
    /// The layers are left out if all the scripts are files outside them: their names would be another mod's.
    pub fn project(&self, scripts: &[String]) -> Result<(Config, Tree), Diagnostic> {
        let overrides = Overrides { config: self.config.clone(), ..Overrides::default() };
        let config = Config::load_unchecked(&overrides)?;
        let is_outside = |typed: &String| {
            let path = typed_path(typed);
            let has_layers = overrides.config_path().exists();
            path.exists() && !(has_layers && config.roots.key_of(&path).is_some())
        };
        let roots = match self.config.is_none() && !scripts.is_empty() && scripts.iter().all(is_outside) {
            true => Roots { project: config.roots.project.clone(), ..Roots::default() },
            false => config.roots.clone(),
        };
        Ok((config, Tree::scan(roots)))
    }

    /// `typed` is a file, or else a script of the layers, by its key or its stem.
    pub fn study(&self, typed: &str, config: &Config, context: &mut Context) -> Result<Study, Diagnostic> {
        let (path, key) = (typed_path(typed), normalize("", typed));
        let keys = [format!("scripts/{key}"), format!("scripts/{key}.int"), key];
        let script = match keys.iter().find(|key| is_compiled_script(key) && context.exists(key)) {
            Some(key) if !path.is_file() => CompiledScript::read(key, context.read(key)?)?,
            _ => CompiledScript::read(&path.to_string_lossy(), read(&path)?)?,
        };
        let own_file = self.names.as_ref().map(|path| format!("/absolute/{}", resolve_folder(path).display()));
        Study::load(config, script, own_file.as_deref(), context)
    }
}
