//! The art of a new prototype.

use super::Planner;
use super::changes::refusal;
use super::macros::Family;
use crate::index::list_key;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::names::Domain;
use vaultbake_keys::{extension, stem};
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::lst;

/// A fid has 12 bits for its line.
const MOST_LINES: usize = 0x1000;
/// The game keeps 12 characters of a file's name, of which the extension takes four and a critter's animation two.
const LONGEST_STEM: usize = 8;

impl Planner<'_, '_> {
    /// Gives the fid for a name on the folder's list, or for a picture, which it adds under a name made from `name`.
    pub(super) fn art(&mut self, folder: &'static str, typed: &str, name: &str) -> Result<i32, Diagnostic> {
        let Some(imported) = (self.import)(typed) else {
            let is_picture = ["png", "bmp", "gif"].contains(&&*extension(typed).to_lowercase());
            return if is_picture {
                Err(refusal(format!("there is no file {typed}")))
            } else {
                self.look_up(Domain::Art(folder), typed)
            };
        };
        let ((bytes, warnings), list, is_critter) = (imported?, list_key(("art", folder)), folder == "critters");
        self.warnings.extend(warnings);
        self.ensure(&list, &[])?;
        let lines = self.changes.edit(&list, |file| file.list_lines())?;
        if lines.len() >= MOST_LINES {
            return Err(refusal(format!("{list} is full: the game can use {MOST_LINES} lines of it")));
        }
        let (longest, suffix) = if is_critter { (LONGEST_STEM - 2, "aa") } else { (LONGEST_STEM, "") };
        let letters = name.to_lowercase().replace('_', "");
        let candidates = (1..).map(|count| {
            let count = if count == 1 { String::new() } else { count.to_string() };
            format!("{}{count}", &letters[..letters.len().min(longest - count.len())])
        });
        let key_of = |own: &str| format!("art/{folder}/{own}{suffix}.frm");
        let is_taken = |own: &str| {
            lines.iter().any(|line| stem(lst::art_name(line)).eq_ignore_ascii_case(own))
                || self.index.has_file(&key_of(own))
        };
        let own = candidates
            .into_iter()
            .find(|own| vaultbake_source::check_portable(own).is_ok() && !is_taken(own))
            .expect("the numbers go on");
        self.changes.create(&key_of(&own), None, bytes)?;
        // The alias gives the deaths that few critters have of their own.
        let alias = lines
            .iter()
            .rev()
            .find_map(|line| lst::critter_alias(line))
            .map(|alias| format!(",{alias}"))
            .unwrap_or_default();
        let line = if is_critter { format!("{own}{alias}") } else { format!("{own}.frm") };
        let fid = Fid::of_line(folder, self.changes.edit(&list, |file| file.add_to_list(line))? as i32).0;
        if is_critter {
            self.notes.push(format!(
                "{} only stands; to walk it needs {own}ab.frm, and so on for each animation",
                key_of(&own)
            ));
        }
        let family = Family { prefix: "FID_", has: &|_, number| number >> 24 == fid >> 24 };
        let macro_name = self.macro_name(&family, &own);
        if !self.members(&family).is_empty() && self.check_is_free(&macro_name).is_ok() {
            self.add_macro(&family, macro_name, fid, None)?;
        }
        Ok(fid)
    }
}
