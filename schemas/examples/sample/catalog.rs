//! Everything that has a prototype. Within a type, the order gives the pid; `text/*/game/pro_*.msg`
//! and `scripts_src/headers/ids.h` follow it.

use crate::models::figures::{self, Pose};
use crate::models::{cabin, plants, props};
use crate::solid::Model;

pub enum ThingKind {
    Container(fn() -> Model),
    Key(fn() -> Model),
    Goods(fn() -> Model),
    Critter(fn(Pose) -> Model),
    Door(fn(f64) -> Model),
    /// This scenery carries its own shadow, of the given radius.
    Prop(fn() -> Model, f64),
    /// This scenery has its shadow painted on the floor.
    Fixture(fn() -> Model),
    Wall(fn() -> Model),
}
use ThingKind::*;

/// Each name is the stem of the art: at most eight letters, and six for a critter.
pub const CATALOG: [(&str, ThingKind); 33] = [
    ("chest", Container(props::chest)),
    ("key", Key(props::key)),
    ("firewood", Goods(props::firewood)),
    ("apple", Goods(props::apple)),
    ("walker", Critter(figures::traveller)),
    ("keeper", Critter(figures::keeper)),
    ("door", Door(cabin::door)),
    ("campfire", Prop(props::campfire, 0.0)),
    ("barrel", Prop(props::barrel, 15.0)),
    ("bench", Fixture(props::bench)),
    ("woodpile", Fixture(props::woodpile)),
    ("boulder", Fixture(props::boulder)),
    ("lantern", Fixture(props::lantern)),
    ("fence", Fixture(props::fence)),
    ("table", Prop(props::table, 18.0)),
    ("bed", Prop(props::bed, 0.0)),
    ("oak", Fixture(plants::oak)),
    ("maple", Fixture(plants::maple)),
    ("pine", Fixture(plants::pine)),
    ("bush", Fixture(plants::bush)),
    ("reeds", Prop(plants::reeds, 0.0)),
    ("pumpkin", Prop(plants::pumpkin, 12.0)),
    ("blocker", Prop(Model::new, 0.0)),
    ("front", Wall(cabin::front)),
    ("post", Wall(cabin::front_post)),
    ("window", Wall(cabin::front_window)),
    ("side", Wall(cabin::side)),
    ("sidewin", Wall(cabin::side_window)),
    ("doorway", Wall(cabin::doorway)),
    ("corner_n", Wall(|| cabin::corner(1.0, 1.0))),
    ("corner_w", Wall(|| cabin::corner(-1.0, 1.0))),
    ("corner_e", Wall(|| cabin::corner(1.0, -1.0))),
    ("corner_s", Wall(|| cabin::corner(-1.0, -1.0))),
];
