//! Keeps a folder of unhashed files up to date.
