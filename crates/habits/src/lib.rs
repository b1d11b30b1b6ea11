//! Adds lines to a mod's text files as their authors would: in the same columns, line ends and code page.
//!
//! Errors are sentences about the file at hand, which the caller names.

mod columns;
mod lists;
mod messages;
mod sections;
mod text_file;

pub use text_file::{ChangedLine, TextFile};
