//! Bytecode back to a listing, and to SSL.
