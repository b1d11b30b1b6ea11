//! All that the rest of vaultbake needs to know of one kind of asset.

use crate::config::Config;
use encoding_rs::Encoding;
use schemars::Schema;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest, Job};

pub use super::schema::published;

type Bake = fn(&Config, &Job, &mut Context) -> Result<(), Diagnostic>;

pub struct Baker {
    /// This is the `kind` of its entries in the manifest, and what `--only` takes.
    pub name: &'static str,
    pub bake: Bake,
    /// Each file with one of these becomes an asset under its own key. A kind with neither these
    /// nor a `key` has its jobs made by code of its own, which `plan.rs` calls.
    pub extensions: &'static [&'static str],
    /// The file with this key becomes an asset, unless a `passthrough` glob matches it.
    pub key: Option<&'static str>,
    /// Picks further files in the same way as `key`. Earlier releases ignored them, so no problem in one is an error.
    pub claims: fn(&str) -> bool,
    /// Digests the settings that the outputs of such files depend on.
    pub settings: fn(&Config) -> Digest,
    /// Gives the code page in which it reads the file with a given key, if it reads any text.
    pub code_page: fn(&Config, &str) -> Option<&'static Encoding>,
    /// Makes the JSON Schema of an entry's `file`, if that is JSON in a shape of ours.
    pub shape: Option<fn() -> Schema>,
}

impl Baker {
    pub const fn new(name: &'static str, bake: Bake) -> Self {
        Baker {
            name,
            bake,
            extensions: &[],
            key: None,
            claims: |_| false,
            settings: |_| Digest::default(),
            code_page: |_, _| None,
            shape: None,
        }
    }
}

pub fn in_its_code_page(config: &Config, key: &str) -> Option<&'static Encoding> {
    Some(config.encodings.of(key))
}
