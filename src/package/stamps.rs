//! Replaces text in some of a package's files, such as a placeholder for the version.

use crate::bake::playable::contents::{self, ModFile, Origin};
use crate::config::Config;
use crate::config::packages::{Package, VERSION};
use memchr::memmem;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::Published;
use vaultbake_translations::code_page;

pub fn apply(
    config: &Config,
    package: &Package,
    version: &str,
    published: &Published,
    files: &mut [ModFile],
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for stamp in &package.stamps {
        let mut is_used = false;
        for file in files.iter_mut().filter(|file| stamp.paths.is_match(file.path.to_lowercase())) {
            let Ok(old) = contents::make(file, published).map_err(|problem| problems.push(problem)) else { continue };
            let encoding =
                contents::code_page_of(config, &package.selection, &file.path.to_lowercase()).output_encoding();
            let [find, replace] =
                [&stamp.find, &stamp.replace.replace(VERSION, version)].map(|text| code_page::encode(text, encoding));
            if let Some(new) = replaced(&old.bytes, &find, &replace) {
                *file = Origin::Bytes(new).at(file.path.clone());
                is_used = true;
            }
        }
        if !is_used {
            let message =
                format!("no file that this stamp of the package `{}` matches has `{}`", package.name, stamp.find);
            problems.push(Diagnostic::new(Code::UnusedStamp, message));
        }
    }
    problems
}

/// Gives `None` if there is nothing to replace.
fn replaced(bytes: &[u8], find: &[u8], replace: &[u8]) -> Option<Vec<u8>> {
    let (mut new, mut done) = (Vec::new(), 0);
    for start in memmem::find_iter(bytes, find) {
        new.extend([&bytes[done..start], replace].concat());
        done = start + find.len();
    }
    (done > 0).then(|| [&new, &bytes[done..]].concat())
}
