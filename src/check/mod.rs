//! Mistakes that span files.
