//! Turns the site of a fact into a place that can be shown. Facts hold no text, so this reads the file again.

use super::{IndexedAsset, ModIndex};
use rustc_hash::FxHashMap;
use std::ops::Range;
use vaultbake_diagnostics::Location;
use vaultbake_facts::FactSite;
use vaultbake_keys::extension;

struct FileLines {
    bytes: Vec<u8>,
    lines: Vec<Range<usize>>,
}

impl FileLines {
    /// The compiler ends a line at a lone CR too, but the game's readers do not.
    fn new(bytes: Vec<u8>, is_script: bool) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes);
        let ends = ends.filter(|&end| bytes[end] == b'\n' || is_script && bytes.get(end + 1) != Some(&b'\n'));
        let mut start = if bytes.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
        let lines = ends.chain([bytes.len()]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect();
        FileLines { bytes, lines }
    }
}

pub struct PlaceFinder<'i> {
    index: &'i ModIndex<'i>,
    files: FxHashMap<String, FileLines>,
}

impl<'i> PlaceFinder<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        PlaceFinder { index, files: FxHashMap::default() }
    }

    /// Takes these bytes for a script's file, which may be newer than the index.
    pub fn assume(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert(name.into(), FileLines::new(bytes, true));
    }

    pub fn of_site(&mut self, asset: &IndexedAsset, site: FactSite) -> Location {
        match site {
            FactSite::Text { file, line, column } => self.in_file(asset.facts.files[file as usize], line, column),
            _ => Location::file(asset.source()),
        }
    }

    /// Marks the word at a column, or the first one after it. The line counts from 1, and the column in bytes from 0.
    pub fn in_file(&mut self, name: &str, line: u32, column: u32) -> Location {
        if let Some(place) = self.index.place_in_translation(name, line) {
            return place;
        }
        let is_script = !matches!(extension(name), "msg" | "lst" | "gam" | "txt");
        let read = || FileLines::new(self.index.tree.read(name).ok().flatten().unwrap_or_default(), is_script);
        let file = self.files.entry(name.into()).or_insert_with(read);
        let text = file.lines.get(line as usize - 1).map_or(&[][..], |range| &file.bytes[range.clone()]);
        let rest = text.get(column as usize..).unwrap_or_default().trim_ascii_start();
        let before = &text[..text.len() - rest.len()];
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.{".contains(byte);
        let (marked, after) = rest.split_at(rest.iter().take_while(is_in_word).count());
        let encoding = if is_script { encoding_rs::UTF_8 } else { self.index.config.encodings.of(name) };
        let parts = [before, marked, after].map(|part| encoding.decode_without_bom_handling(part).0);
        Location::in_line(name, line, parts.each_ref().map(|part| &**part))
    }
}
