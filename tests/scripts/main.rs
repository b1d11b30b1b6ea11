//! The SSL compiler, through `run`, `compile` and `build`. `tests/web/differential` holds it against sslc.

#[path = "../common/mod.rs"]
mod common;

mod behaviour;
mod command_line;
mod diagnostics;
mod limits;
mod preprocessor;
mod real_mods;
