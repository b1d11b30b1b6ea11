//! Reads the game's formats from the layers, through a context. It publishes nothing, so the bakers and
//! the other commands can all use it.

pub mod art;
pub mod authored;
pub mod code_page;
pub mod dictionary;
pub mod game_data;
pub mod headers;
pub mod lines;
pub mod list;
pub mod messages;
pub mod palette;
pub mod proto;
pub mod references;
pub mod sound;
pub mod translated;

/// The ways in which jobs share a parsed file.
pub mod aspect {
    use vaultbake_engine::Aspect;

    pub const LIST: Aspect = Aspect(0);
    pub const MESSAGES: Aspect = Aspect(1);
    pub const SUBTYPE: Aspect = Aspect(2);
    pub const PALETTE: Aspect = Aspect(3);
    pub const HEADER: Aspect = Aspect(4);
    pub const NAMES: Aspect = Aspect(5);
    pub const HEADER_CONSTANTS: Aspect = Aspect(6);
    pub const GAM_NAMES: Aspect = Aspect(7);
    pub const HEADER_FILES: Aspect = Aspect(16);
    pub const HEADER_NUMBERS: Aspect = Aspect(17);
    pub const AUTHORED: Aspect = Aspect(18);
    pub const REACTION_FILES: Aspect = Aspect(19);
    pub const REACTIONS: Aspect = Aspect(20);
    pub const EXTRACTION: Aspect = Aspect(30);
    pub const TRANSLATED_IF_ABSENT: Aspect = Aspect(31);
    pub const TRANSLATED_FIRST: Aspect = Aspect(32);
    /// There is one for each way of making a `.po`'s files.
    pub const TRANSLATIONS: [Aspect; 4] = [Aspect(33), Aspect(34), Aspect(35), Aspect(36)];
}
