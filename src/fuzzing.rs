//! The ways in for the targets in `fuzz/`.
