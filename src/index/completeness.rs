//! Whether the index has seen every script that can run.

use super::{IndexedAsset, ModIndex};
use crate::bake::Kind;

impl ModIndex<'_> {
    /// The games list some scripts that were never written, so a few absent ones do not point to a base game.
    pub fn knows_its_scripts(&self) -> bool {
        let Some(list) = &self.script_list else { return false };
        let is_unseen = |&(number, name): &(i32, &str)| list.may_be_unseen(name) && self.script(number).is_none();
        let is_known = |script: &IndexedAsset| script.as_script().is_some_and(|script| script.is_analysed);
        self.of_kind(Kind::Script).all(is_known)
            && list.numbered().filter(is_unseen).count() * 10 <= list.numbered().count()
    }
}
