//! `build` on maps, prototypes, art and text.

#[path = "../common/mod.rs"]
mod common;

mod config;
mod corpus;
mod damage;
mod layers;
mod maps;
mod slips;
mod sprites;
mod text;
