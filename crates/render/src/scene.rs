//! One elevation of a map, as frames in the order in which the engine draws them.

use crate::geometry::{ROOF_HEIGHT, Rectangle, hex_center, square_corner};
use crate::light::{FLAT, FULL_LIGHT, HIDDEN, Shading, hex_light, level_of};
use crate::picture::Picture;
use crate::placeholders::Placeholders;
use crate::sprite::Sprite;
use std::rc::Rc;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::{BLANK_TILE, HEXES, HIDDEN_SQUARE, Map, Object, TILE_BITS, square_of};

/// An object's own offset is held within this, which is far off any map.
const MOST_OFFSET: i32 = 1 << 20;

pub trait MapArt {
    /// Art that is in no layer gets a placeholder.
    fn sprite(&mut self, fid: i32) -> Option<Rc<Sprite>>;

    /// A wall's `extended_flags` say which way it faces, and so which lamps light it.
    fn wall_flags(&mut self, pid: i32) -> u32;
}

#[derive(Clone, Copy)]
pub struct MapView {
    pub elevation: usize,
    pub roofs: bool,
    /// No hex is darker than this. The most is [`FULL_LIGHT`].
    pub ambient: i32,
}

struct SceneItem<'a> {
    sprite: Rc<Sprite>,
    bounds: Rectangle,
    shading: Shading,
    object: Option<&'a Object>,
    /// Unseen objects, such as those that stop scrolling, lie far out from the floor.
    is_on_floor: bool,
}

pub struct Scene<'a>(Vec<SceneItem<'a>>);

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, MapView { elevation, roofs, ambient }: MapView, art: &mut dyn MapArt) -> Self {
        let (objects, squares) =
            (&map.objects.elevations[elevation].objects, map.squares(elevation).unwrap_or_default());
        let light = if ambient < FULL_LIGHT { hex_light(objects, &mut |pid| art.wall_flags(pid)) } else { Vec::new() };
        let (placeholders, mut items) = (Placeholders::new(), Vec::new());
        let tile_item = |art: &mut dyn MapArt, half: u16, corner, placeholder: &Rc<Sprite>, shading| {
            let sprite = art.sprite(Fid::of_tile(half & TILE_BITS).0).unwrap_or_else(|| placeholder.clone());
            let Rectangle { width, height, .. } = sprite.frame(0, 0).bounds;
            SceneItem {
                bounds: Rectangle::new(corner, [width, height]),
                sprite,
                shading,
                object: None,
                is_on_floor: true,
            }
        };
        let has_floor =
            |square: usize| squares.get(square).is_some_and(|square| square.floor & TILE_BITS != BLANK_TILE);
        for (at, square) in
            squares.iter().enumerate().filter(|(at, square)| has_floor(*at) && square.floor & HIDDEN_SQUARE == 0)
        {
            items.push(tile_item(
                art,
                square.floor,
                square_corner(at),
                &placeholders.floor,
                Shading::of_square(at, &light, ambient),
            ));
        }
        let mut shown = Vec::from_iter(
            objects.iter().filter(|object| object.flags & HIDDEN == 0 && (0..HEXES).contains(&object.tile)),
        );
        shown.sort_by_key(|object| (object.flags & FLAT == 0, object.tile));
        for object in shown {
            let sprite = art.sprite(object.drawn_fid()).unwrap_or_else(|| placeholders.of_fid(object.fid));
            let (frame, center) = (sprite.frame(object.rotation, object.frame), hex_center(object.tile));
            // The object's own x and y already hold the steps up to its frame.
            let shift =
                |axis: usize, own: i32| center[axis] + own.clamp(-MOST_OFFSET, MOST_OFFSET) - frame.travel[axis];
            let bounds = Rectangle {
                x: frame.bounds.x + shift(0, object.x),
                y: frame.bounds.y + shift(1, object.y),
                ..frame.bounds
            };
            let shading =
                Shading::Even(level_of(light.get(object.tile as usize).map_or(ambient, |&own| own.max(ambient))));
            items.push(SceneItem {
                sprite,
                bounds,
                shading,
                object: Some(object),
                is_on_floor: has_floor(square_of(object.tile)),
            });
        }
        // The engine clears a roof's hiding flag when it loads a map, and no lamp lights a roof.
        for (at, square) in
            squares.iter().enumerate().filter(|(_, square)| roofs && square.roof & TILE_BITS != BLANK_TILE)
        {
            let [x, y] = square_corner(at);
            items.push(tile_item(
                art,
                square.roof,
                [x, y - ROOF_HEIGHT],
                &placeholders.roof,
                Shading::Even(level_of(ambient)),
            ));
        }
        Scene(items)
    }

    /// The rectangle that holds the floor and what stands on it. Without a floor, it holds all objects.
    pub fn extent(&self) -> Option<Rectangle> {
        let has_floor = self.0.iter().any(|item| item.is_on_floor);
        let counted = self.0.iter().filter(|item| item.is_on_floor || !has_floor).map(|item| item.bounds);
        let plane = Rectangle::new([0, 0], [8000, 3600]).grown([500, 500]);
        counted.filter_map(|bounds| bounds.overlap(plane)).reduce(Rectangle::union)
    }

    /// Where the objects with this fid on this hex are drawn.
    pub(crate) fn bounds_of(&self, hex: i32, fid: i32) -> Option<Rectangle> {
        let found =
            self.0.iter().filter(|item| item.object.is_some_and(|object| (object.tile, object.fid) == (hex, fid)));
        let near = Rectangle::around(hex_center(hex), [2000, 2000]);
        found.filter_map(|item| item.bounds.overlap(near)).reduce(Rectangle::union)
    }

    pub fn paint(&self, area: Rectangle) -> Result<Picture, String> {
        let mut picture = Picture::new(area)?;
        for SceneItem { sprite, bounds, shading, object, .. } in &self.0 {
            let (rotation, index, flags) =
                object.map_or((0, 0, 0), |object| (object.rotation, object.frame, object.flags));
            picture.draw(sprite.frame(rotation, index), *bounds, &sprite.paint, shading, flags);
        }
        Ok(picture)
    }
}
