//! The files of `web/`, embedded so that the binary needs nothing beside it.

/// The server offers the files under this path, and modules in QuickJS find them there too.
pub const ROUTE: &str = "/@web/";

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

pub fn file(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}
