//! The binary forms of other engines' scripts. Unlike Fallout's own, all are little-endian.

pub mod cblk;
pub mod ccf;
pub mod scr;
