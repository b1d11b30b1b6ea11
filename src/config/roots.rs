//! Where the layers, the header folders and the output are.

use super::file::{Document, Text};
use super::{Overrides, checked_path, path_globs};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{self, Roots};
use std::path::{Path, PathBuf};
use toml::Spanned;

/// `base` is the config's folder.
pub fn resolve(text: &Text, document: &Document, overrides: &Overrides, base: &Path) -> Result<Roots, Diagnostic> {
    if let Some(install) = &document.install {
        return Err(text.error(install, "`install` is not supported yet; list unpacked folders in `layers`".into()));
    }
    let here = source::resolve_folder(Path::new("."));
    let typed = |base: &Path, path: &str| source::resolve_folder(&source::join_case_blind(base, path));
    let from_config = |path: &Spanned<String>| Ok::<_, Diagnostic>(typed(base, checked_path(text, path)?));
    let from_command_line = |path: &PathBuf| match path.to_str() {
        Some(path) => typed(&here, path),
        None => source::resolve_folder(path),
    };
    let layers = match &document.layers {
        _ if !overrides.layers.is_empty() => overrides.layers.iter().map(from_command_line).collect(),
        Some(layers) => layers.iter().map(from_config).collect::<Result<_, _>>()?,
        None => vec![base.to_path_buf()],
    };
    let out = match (&overrides.out, &document.out) {
        (Some(out), _) => source::resolve_folder(out),
        (None, Some(out)) => from_config(out)?,
        (None, None) => source::resolve_folder(&base.join("out")),
    };
    Ok(Roots {
        layers,
        includes: document.scripts.include.iter().map(from_config).collect::<Result<_, _>>()?,
        palette_base: if overrides.palette.is_some() { here.clone() } else { base.to_path_buf() },
        out,
        exclude: path_globs(text, &document.exclude)?,
    })
}

/// For commands that read the layers, which must therefore exist.
pub fn check(Roots { layers, out, .. }: &Roots) -> Result<(), Diagnostic> {
    for layer in layers {
        let problem = if !layer.exists() {
            "does not exist".to_owned()
        } else if !layer.is_dir() {
            "is not a folder; archives are not read yet, so unpack it".to_owned()
        } else if layer.starts_with(out) {
            format!("lies in the output folder {}; choose another `out`", out.display())
        } else {
            continue;
        };
        return Err(Diagnostic::new(Code::Config, format!("the layer {} {problem}", layer.display())));
    }
    Ok(())
}
