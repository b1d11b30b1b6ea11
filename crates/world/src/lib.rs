//! Reads the tables of a Fallout 2 world as the game does, and says where that is not what the author wrote.
//!
//! Reading never fails. Where the game would give up, there is a warning, and the rest is still read. The types
//! serialize to the published JSON, so their fields and doc comments are a contract with clients.

pub mod ai;
pub mod areas;
mod at_line;
pub mod endings;
pub mod karma;
pub mod maps;
pub mod party;
pub mod pipboy;
pub mod sounds;
mod syntax;
pub mod world_map;

pub use at_line::AtLine;

use encoding_rs::Encoding;
use serde::Serialize;
use syntax::text::TableText;
use vaultbake_diagnostics::Diagnostic;

/// The largest real table is a tenth of this.
pub const MAX_TABLE_BYTES: usize = 4 << 20;

macro_rules! tables {
    ($($name:ident($table:ty) = $key:literal,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum TableKind {
            $($name,)+
        }

        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        pub enum WorldTable {
            $($name($table),)+
        }

        impl TableKind {
            pub const ALL: &[TableKind] = &[$(TableKind::$name,)+];

            /// The one path at which the game looks for it.
            pub const fn key(self) -> &'static str {
                match self { $(TableKind::$name => $key,)+ }
            }

            fn read_text(self, text: &TableText) -> WorldTable {
                match self { $(TableKind::$name => WorldTable::$name(<$table>::read(text)),)+ }
            }
        }
    };
}

tables! {
    WorldMap(world_map::WorldMapTable) = "data/worldmap.txt",
    Areas(areas::AreaTable) = "data/city.txt",
    Maps(maps::MapTable) = "data/maps.txt",
    Ai(ai::AiTable) = "data/ai.txt",
    Party(party::PartyTable) = "data/party.txt",
    Quests(pipboy::QuestTable) = "data/quests.txt",
    Holodisks(pipboy::HolodiskTable) = "data/holodisk.txt",
    Karma(karma::KarmaTable) = "data/karmavar.txt",
    Reputations(karma::ReputationTable) = "data/genrep.txt",
    Endings(endings::EndingTable) = "data/endgame.txt",
    Deaths(endings::DeathTable) = "data/enddeath.txt",
    Sounds(sounds::SoundTable) = "sound/sfx/sndlist.lst",
}

impl TableKind {
    /// Tells the table from the last part of a path, in any letter case.
    pub fn of_file(path: &str) -> Option<TableKind> {
        let name = path.rsplit(['/', '\\']).next()?;
        let is_named = |key: &str| key.rsplit('/').next().is_some_and(|own| own.eq_ignore_ascii_case(name));
        TableKind::ALL.iter().copied().find(|kind| is_named(kind.key()))
    }

    /// Returns the table and its warnings, those that stop the game first. They call the file `name`.
    pub fn read(self, name: &str, bytes: &[u8], encoding: &'static Encoding) -> (WorldTable, Vec<Diagnostic>) {
        let text = TableText::new(bytes, encoding);
        (self.read_text(&text), text.into_warnings(name))
    }
}
