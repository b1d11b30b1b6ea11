//! An asset pipeline and script compiler for Fallout 1 and 2 mods.
//!
//! The product is the `vaultbake` command. From Rust, [`Build`] does what `vaultbake build` does:
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let (my_mod, out) = (folder.path().join("mod"), folder.path().join("out"));
//! # std::fs::create_dir(&my_mod)?;
//! std::fs::write(my_mod.join("shop.msg"), "{100}{}{Rope, 25 caps.}")?;
//!
//! let summary = vaultbake::Build::new().layer(&my_mod).out(&out).run()?;
//! for problem in &summary.problems {
//!     eprintln!("{problem}");
//! }
//! assert_eq!(summary.changed, ["shop.msg"]);
//! assert!(summary.succeeded() && out.join("manifest.json").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod api;
mod bake;
mod check;
mod cli;
mod config;
mod conversations;
mod convert;
mod daemon;
mod dialects;
mod diff;
mod event;
mod findings;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod index;
mod init;
mod lsp;
mod merge;
mod names;
mod needs;
mod new;
mod package;
mod playthroughs;
mod po;
mod read;
mod refs;
mod render;
mod signals;

pub use api::{Build, Problem, Summary};
// This is for `main.rs` alone, and is no part of the API.
#[doc(hidden)]
pub use cli::run_command_line;
