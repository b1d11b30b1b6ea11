//! The script languages of other engines.
