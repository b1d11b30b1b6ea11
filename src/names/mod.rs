//! Progressive naming of scripts that have no source.
