//! Layouts of the file formats of Fallout 1 and 2, for reading and writing.
//!
//! MAP, PRO, FRM, PAL, LIP, GCD and EDG keep every byte they read, leftovers included, so writing an unedited
//! value gives the original file. This crate knows nothing of paths: where a format needs facts
//! from another file, the caller passes them in.
//!
//! This is vaultbake's internal layer, and has no stable API of its own.

pub mod acm;
mod binary;
pub mod dat;
pub mod dialects;
pub mod edg;
mod error;
pub mod fid;
pub mod font;
pub mod frm;
pub mod gam;
pub mod gcd;
pub mod lip;
pub mod lst;
pub mod map;
pub mod msg;
pub mod msk;
pub mod pal;
pub mod pro;
pub mod rix;
pub mod sve;

pub use error::{BinaryError, TextError};
