//! Layers as one case-blind tree of files. Knows nothing of what a file means.
//!
//! Every input has a *name* that does not depend on where the project lies. In the tree that is its
//! key: the path in lower case with `/`. A file outside the tree is `/<root>/<path>`, where the root
//! is `layer0`, `include0`, `palette` or `absolute` and the path may climb with `..`.

mod names;
mod paths;
mod portable;
mod scan;
mod stamp;
mod stored;
mod tree;

pub use names::{is_outside, normalize, parent, url_path};
pub use paths::{join_case_blind, nearest_folder, resolve_folder};
pub use portable::{check_portable, check_stays_inside};
pub use scan::{MIRROR_MARKER, OUTPUT_MARKER, marker_beside};
pub use stamp::Stamp;
pub use stored::{Stored, read_file};
pub use tree::{Change, File, Tree};

use globset::GlobSet;
use std::path::PathBuf;

/// Where, beside the outputs, the server has the sources that source maps name.
pub const SOURCES_ROUTE: &str = "sources/";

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
