//! `[names]`: where the names of decompiled scripts are kept, and where first names come from.

use super::spanned::Spanned;
use super::text::ConfigText;
use std::path::Path;
use vaultbake_diagnostics::Diagnostic;

/// What the games' own headers of numbers are called.
const HEADERS: [&str; 8] =
    ["global.h", "itempid.h", "critpid.h", "critrpid.h", "scenepid.h", "miscpid.h", "scripts.h", "define.h"];

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NamesSection {
    /// The folder of the names files. The default is `"names"`.
    folder: Option<Spanned<String>>,
    /// The headers whose macros give names to numbers. The default is the games' own, such as `global.h` and
    /// `itempid.h`.
    headers: Option<Vec<Spanned<String>>>,
}

#[derive(Debug, Clone, Default, Hash)]
pub struct Names {
    /// The folder is given as the name of an input outside the layers.
    pub folder: String,
    pub headers: Vec<String>,
}

impl NamesSection {
    pub fn resolve(&self, text: &ConfigText) -> Result<Names, Diagnostic> {
        let folder = self.folder.as_ref().map_or(Ok("names".into()), |folder| text.path(folder))?;
        let root = if Path::new(&folder).is_absolute() { "absolute" } else { "project" };
        let folder = Some(folder.trim_end_matches('/')).filter(|folder| !folder.is_empty()).unwrap_or(".");
        let headers = match &self.headers {
            Some(headers) => headers.iter().map(|header| text.path(header)).collect::<Result<_, _>>()?,
            None => HEADERS.map(String::from).into(),
        };
        Ok(Names { folder: format!("/{root}/{folder}"), headers })
    }
}
