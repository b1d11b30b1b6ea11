//! Layers as one case-blind tree of files. Knows nothing of what a file means.
//!
//! Every input has a *name* that does not depend on where the project lies. In the tree that is its
//! key: the path in lower case with `/`. A file outside the tree is `/<root>/<path>`, where the root
//! is `layer0`, `include0`, `palette` or `absolute` and the path may climb with `..`.

mod names;
mod paths;
mod scan;
mod stamp;
mod tree;

pub use names::{is_outside, normalize, parent, url_path};
pub use paths::{join_case_blind, nearest_folder, resolve_folder};
pub use scan::OUTPUT_MARKER;
pub use stamp::Stamp;
pub use tree::{Change, File, Tree};

use globset::GlobSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Where, beside the outputs, the server has the sources that source maps name.
pub const SOURCES_ROUTE: &str = "sources/";

/// No file of these games comes near this; a larger one is refused unread.
pub const MAX_FILE_SIZE: u64 = 256 << 20;

/// The folders of a project, all absolute and free of links.
#[derive(Debug, Clone, Default)]
pub struct Roots {
    /// Lowest priority first.
    pub layers: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    pub palette_base: PathBuf,
    pub out: PathBuf,
    pub exclude: GlobSet,
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_SIZE {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", MAX_FILE_SIZE >> 20)));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
    Ok(bytes)
}
