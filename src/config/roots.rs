//! Where the layers, the header folders and the output are.

use super::spanned::Spanned;
use super::text::ConfigText;
use super::{Document, Overrides};
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_source::{self as source, Install, Roots};

/// `base` is the config's folder.
pub fn resolve(
    text: &ConfigText,
    document: &Document,
    overrides: &Overrides,
    base: &Path,
) -> Result<Roots, Diagnostic> {
    let here = source::resolve_folder(Path::new("."));
    let from_config = |path: &Spanned<String>| text.real_path(base, path);
    let from_command_line = |path: &PathBuf| match path.to_str() {
        Some(path) => text.follow(&here, path),
        None => source::resolve_folder(path),
    };
    let install = document.install.as_ref().map(from_config).transpose()?.map(|folder| Install::read(&folder));
    let own: Vec<PathBuf> = match &document.layers {
        _ if !overrides.layers.is_empty() => overrides.layers.iter().map(from_command_line).collect(),
        Some(layers) => layers.iter().map(from_config).collect::<Result<_, _>>()?,
        None if install.is_some() => Vec::new(),
        None => vec![base.to_path_buf()],
    };
    let mut layers = install.as_ref().map(|install| install.layers.clone()).unwrap_or_default();
    for playable in [&document.game.folder, &document.game.archive].into_iter().flatten() {
        let path = from_config(playable)?;
        if let Some(layer) = own.iter().find(|layer| layer.starts_with(&path)) {
            return Err(text.error(playable, format!("this would write over the layer {}", layer.display())));
        }
        // The game loads the playable mod, but we must not.
        layers.retain(|layer| *layer != path);
    }
    layers.retain(|layer| !own.contains(layer));
    let first_own = layers.len();
    layers.extend(own);
    for layer in document.game.layers.iter().flatten().filter(|_| overrides.layers.is_empty()) {
        if !layers.contains(&from_config(layer)?) {
            return Err(text.error(layer, "this is not one of the layers".into()));
        }
    }
    let out = match (&overrides.out, &document.out) {
        (Some(out), _) => source::resolve_folder(out),
        (None, Some(out)) => from_config(out)?,
        (None, None) => source::resolve_folder(&base.join("out")),
    };
    Ok(Roots {
        layers,
        install,
        first_own,
        project: base.to_path_buf(),
        includes: document.scripts.include.iter().map(from_config).collect::<Result<_, _>>()?,
        palette_base: if overrides.palette.is_some() { here.clone() } else { base.to_path_buf() },
        out,
        exclude: text.globs(&document.exclude)?,
        typed: Vec::new(),
    })
}

/// Checks that the layers exist, for a command that reads them.
pub fn check(Roots { layers, install, out, .. }: &Roots) -> Result<(), Diagnostic> {
    if let Some(Install { folder, .. }) = install.as_ref().filter(|install| !Install::is_at(&install.folder)) {
        let problem = match folder.exists() {
            true => "is not a game's folder: it has no master.dat, fallout2.cfg, fallout.cfg or mods/mods_order.txt",
            false => "does not exist",
        };
        return Err(Diagnostic::new(Code::Config, format!("the install {} {problem}", folder.display())));
    }
    for layer in layers {
        let problem = if !layer.exists() {
            "does not exist".to_owned()
        } else if !layer.is_dir() && !layer.is_file() {
            "is neither a folder nor an archive".to_owned()
        } else if layer.starts_with(out) {
            format!("lies in the output folder {}; choose another `out`", out.display())
        } else {
            continue;
        };
        return Err(Diagnostic::new(Code::Config, format!("the layer {} {problem}", layer.display())));
    }
    Ok(())
}
