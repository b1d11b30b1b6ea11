//! What an asset defines and uses, with places.
//!
//! A baker writes these facts, and the cache keeps them as bytes beside its outputs. Reading them back borrows from
//! those bytes, because a whole mod has hundreds of thousands. Only the build that wrote the bytes ever reads them.

mod expectation;
mod fact;
mod macros;
mod stored;
mod synopsis;

pub use expectation::{ArrivalWay, Expectation, Expected, ObjectClass};
pub use fact::{Fact, FactDetail, FactRole, FactSite, Thing, ThingFamily};
pub use macros::{MacroDefinition, MacroHash, MacroLog};
pub use stored::{AssetFacts, FactWriter};
pub use synopsis::{
    FloorPlan, ListSynopsis, MapSynopsis, MapTableLine, MessageLine, MessagesSynopsis, PacketLine, ProtoSynopsis,
    ProtoTraits, ScriptSynopsis, Synopsis,
};
