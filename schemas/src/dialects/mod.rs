//! The binary forms of other engines' scripts.
