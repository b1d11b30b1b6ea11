//! Draws maps and sprites as the client library does, pixel for pixel, with no browser.

mod animation;
mod comparison;
mod geometry;
mod lettering;
mod light;
mod picture;
mod placeholders;
mod scene;
mod sprite;

pub use animation::animated_png;
pub use comparison::{Change, Mark, Spot, compare_maps, compare_sprites};
pub use geometry::{Rectangle, hex_center};
pub use light::{FULL_LIGHT, hex_light};
pub use picture::Picture;
pub use scene::{MapArt, MapView, Scene};
pub use sprite::{PlacedFrame, Sprite};
