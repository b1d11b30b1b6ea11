//! An asset pipeline and script compiler for Fallout 1 and 2 mods.
//!
//! The product is the `vaultbake` command; see `docs/architecture.md` for the modules.

mod bake;
mod check;
mod cli;
mod config;
mod daemon;
mod diagnostic;
mod dialect;
mod diff;
mod editable;
mod engine;
mod event;
mod init;
mod mirror;
mod names;
mod needs;
mod runner;
mod signals;
mod source;
mod ssl;
mod suggest;
mod web;

#[doc(hidden)]
pub use cli::run_command_line;
