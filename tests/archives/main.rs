//! Archives, installs, `init`, the playable mod, and saving from the viewer.

#[path = "../common/mod.rs"]
mod common;

mod damaged;
mod dat;
mod destination;
mod edit;
mod init;
mod install;
mod layers;
mod packages;
mod packing;
mod playable;
mod script_rules;
mod translations;
