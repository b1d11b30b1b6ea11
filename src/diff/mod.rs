//! Compares two assets by meaning.
