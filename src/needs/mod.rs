//! Which engine functions scripts need.
