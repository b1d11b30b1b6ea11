//! Works out a config for a tree.
