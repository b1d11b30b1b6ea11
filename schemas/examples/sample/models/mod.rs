//! Everything that stands on the map, as solids about the centre of its hex.

pub mod cabin;
pub mod figures;
pub mod plants;
pub mod props;
