//! An asset pipeline and script compiler for Fallout 1 and 2 mods.
//!
//! The product is the `vaultbake` command; see `docs/architecture.md` for the modules.

mod bake;
mod cli;
mod config;
mod daemon;
mod diagnostic;
mod engine;
mod event;
mod runner;
mod signals;
mod source;
mod ssl;
mod suggest;
mod web;

#[doc(hidden)]
pub use cli::run_command_line;
