//! Reads back which sources a published script's source map names, so that the server can offer them.

use percent_encoding::percent_decode_str;
use std::path::Path;
use vaultbake_engine::{ManifestEntry, read_output};
use vaultbake_source::SOURCES_ROUTE;

/// Gives paths below [`SOURCES_ROUTE`], or `None` for an entry without a readable source map.
pub fn named_sources(out: &Path, entry: &ManifestEntry) -> Option<Vec<String>> {
    #[derive(serde::Deserialize)]
    struct SourceMap {
        sources: Vec<String>,
    }
    let map = entry.assets.iter().find(|path| entry.kind == super::BAKER.name && path.ends_with(".map"))?;
    let SourceMap { sources } = serde_json::from_slice(&read_output(out, map).ok()?).ok()?;
    let paths = sources.iter().filter_map(|url| url.trim_start_matches("../").strip_prefix(SOURCES_ROUTE));
    Some(paths.map(|path| percent_decode_str(path).decode_utf8_lossy().into_owned()).collect())
}
