//! Every kind of asset. A new one needs its line here, and the compiler warns of a baker without one.

use super::baker::Baker;
use super::export::{darkfo, tiled};
use super::small::{character, edges, lips, subtitles, translation};
use super::{dialects, file, font, list, map, palette, picture, proto, script, sound, sprite, text, vars, world};
use vaultbake_dialects::Language;
use vaultbake_engine::Job;

macro_rules! kinds {
    ($($kind:ident => $baker:expr,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Kind {
            $($kind,)+
        }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind,)+];

            pub(super) fn baker(self) -> &'static Baker {
                match self { $(Kind::$kind => &$baker,)+ }
            }
        }
    };
}

kinds! {
    Sprite => sprite::BAKER,
    Map => map::BAKER,
    Proto => proto::BAKER,
    Text => text::BAKER,
    List => list::BAKER,
    Palette => palette::BAKER,
    Vars => vars::BAKER,
    Sound => sound::BAKER,
    Font => font::BAKER,
    Image => picture::IMAGE_BAKER,
    Mask => picture::MASK_BAKER,
    File => file::BAKER,
    Script => script::BAKER,
    Reactions => dialects::REACTIONS_BAKER,
    SockMonkey => dialects::SOCK_MONKEY_BAKER,
    SockMonkeyLists => dialects::LISTS_BAKER,
    Blocks => dialects::BLOCKS_BAKER,
    Tiled => tiled::BAKER,
    DarkFo => darkfo::BAKER,
    WorldMap => world::WORLD_MAP_BAKER,
    Areas => world::AREAS_BAKER,
    MapTable => world::MAPS_BAKER,
    Ai => world::AI_BAKER,
    Party => world::PARTY_BAKER,
    Quests => world::QUESTS_BAKER,
    Holodisks => world::HOLODISKS_BAKER,
    Karma => world::KARMA_BAKER,
    Reputations => world::REPUTATIONS_BAKER,
    Endings => world::ENDINGS_BAKER,
    Deaths => world::DEATHS_BAKER,
    Lips => lips::BAKER,
    Subtitles => subtitles::BAKER,
    Character => character::BAKER,
    Biography => character::BIOGRAPHY_BAKER,
    Edges => edges::BAKER,
    Translation => translation::BAKER,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.baker().name
    }

    pub fn named(name: &str) -> Option<Kind> {
        Kind::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The engine knows no format, so a job holds its kind by name.
    pub fn of(job: &Job) -> Kind {
        Kind::named(job.kind).expect("every job is planned with a kind's name")
    }

    /// Whether it is a script in another language than SSL.
    pub fn is_dialect(self) -> bool {
        matches!(self, Kind::Reactions | Kind::SockMonkey | Kind::Blocks)
    }

    pub fn of_language(language: Language) -> Kind {
        match language {
            Language::Reactions => Kind::Reactions,
            Language::SockMonkey => Kind::SockMonkey,
            Language::Blocks => Kind::Blocks,
        }
    }
}
