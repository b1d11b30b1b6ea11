//! The scripts in the other languages, as a whole project has them. The languages are in `vaultbake-dialects`.

mod program;
mod project;

pub use program::prepare;
pub use project::{check, choose_sources, needs};
