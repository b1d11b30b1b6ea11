//! Art that the game asks for and does not find, and art that a layer adds and the game never shows.

use super::{AssetReport, some_of};
use crate::index::{ModIndex, base_game_lines, list_key, own_positions};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_facts::{FactSite, ProtoTraits, Thing};
use vaultbake_keys::parent;
use vaultbake_schemas::fid::{Animation, Fid};
use vaultbake_source::Tree;

const CRITTERS: (&str, &str) = ("art", "critters");
/// The games have this many kinds of weapon, from knives to rocket launchers.
const WEAPON_CODES: i32 = 10;

/// For falls and deaths, `ba` to `bp` but for `bn`, the engine tries `.fr0` to `.fr5` in all layers before any `.frm`.
fn may_be_split(stem: &str) -> bool {
    parent(stem).ends_with("/critters") && matches!(stem.as_bytes(), [.., b'b', b'a'..=b'm' | b'o' | b'p'])
}

pub fn hidden(tree: &Tree) -> Vec<Diagnostic> {
    let report = |key: &str| {
        let stem = key.strip_suffix(".frm").filter(|stem| may_be_split(stem))?;
        let layer = tree.winner(key).filter(|file| !file.excluded)?.layer;
        let mut parts = (0..6).map(|direction| format!("{stem}.fr{direction}"));
        let (part, file) = parts.find_map(|part| tree.winner(&part).map(|file| (part, file)))?;
        let message =
            format!("the game shows the split set {part} of a lower layer in place of this; save this as .fr0 to .fr5");
        let diagnostic = Diagnostic::new(Code::HiddenArt, message).at(Location::file(key));
        (file.layer < layer).then(|| diagnostic.note("the split set", Some(Location::file(&part))))
    };
    tree.keys_from("art/").filter_map(|(key, _)| report(key)).collect()
}

/// Knows which of the critters' sets of animations are wholly in the layers, and so what they lack.
pub struct CritterArt<'i> {
    index: &'i ModIndex<'i>,
    /// Each line of `critters.lst` has its stem, or none if a part of its set may be in the base game.
    stems: Vec<Option<&'i str>>,
    first_own: usize,
}

impl<'i> CritterArt<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let names = index.list(CRITTERS).map_or(&[][..], |list| &list.names);
        let stands = |line: usize| index.has_file(&format!("art/critters/{}aa.frm", names[line]));
        let first_own = own_positions(names.len(), base_game_lines(CRITTERS), stands).start;
        let is_own = |line: usize| line >= first_own && !names[..first_own].contains(&names[line]);
        let is_known = |line: usize| (index.has_base_game() || is_own(line)) && stands(line);
        CritterArt {
            index,
            stems: (0..names.len()).map(|line| is_known(line).then(|| names[line])).collect(),
            first_own,
        }
    }

    /// The file that the game asks for, if it is known to be absent.
    fn absent_file(&self, fid: Fid) -> Option<String> {
        let stem = (*self.stems.get(fid.line())?).filter(|_| fid.folder() == Some("critters") && !fid.uses_alias())?;
        let names = fid.file_names(stem);
        let is_there = names.iter().any(|name| self.index.has_file(&format!("art/critters/{name}")));
        names.into_iter().next().filter(|_| !is_there)
    }

    /// The files that a critter needs to carry a weapon about, and to aim it.
    fn absent_handling(&self, fid: Fid, code: i32, attack: Animation) -> Vec<String> {
        let aiming = Animation::AIMING.into_iter().filter(|_| attack.is_shot());
        let needed = Animation::HANDLING.into_iter().chain(aiming).filter(|_| code != 0);
        needed.filter_map(|animation| self.absent_file(fid.with(animation, code))).collect()
    }

    /// Says what a critter, which is a pid or a fid, lacks for a weapon.
    pub fn lack(&self, critter: Thing, weapon: i32) -> Option<String> {
        let ProtoTraits::Weapon { animation_code, attack, .. } = self.index.proto(weapon)?.traits else { return None };
        let fid = match critter {
            Thing::Pid(pid) => Fid(self.index.proto(pid)?.fid),
            Thing::Fid(fid) => Fid(fid),
            _ => return None,
        };
        let attack = Animation(attack?);
        if let Some(name) = self.absent_file(fid.with(attack, animation_code)) {
            return Some(format!(
                "there is no art/critters/{name}, so the critter cannot use its weapon, pid {weapon}"
            ));
        }
        let absent = Some(self.absent_handling(fid, animation_code, attack)).filter(|names| !names.is_empty())?;
        Some(format!("the critter wields pid {weapon}, and art/critters has no {}", some_of(absent.iter())))
    }

    /// A map's critters are drawn with the very fids that it has.
    pub fn check_shown(&self, report: &mut AssetReport) {
        for fact in report.asset.live_uses() {
            if let Thing::Fid(fid) = fact.thing
                && let Some(name) = self.absent_file(Fid(fid))
            {
                let place = fact.site.as_prefix();
                let message = format!("{place}fid {fid:#010x} needs art/critters/{name}, which is in no layer");
                report.add(Code::MissingAnimation, fact.site, message);
            }
        }
    }

    /// The game lets a critter take up any weapon whose attack it has, and asks for the rest only then.
    pub fn check_list(&self, report: &mut AssetReport) {
        if **report.asset.key != list_key(CRITTERS) {
            return;
        }
        for line in (self.first_own..self.stems.len()).filter(|&line| self.stems[line].is_some()) {
            let fid = Fid::of_line("critters", line as i32);
            let lack = |code| {
                let mut attacks = Animation::ARMED_ATTACKS.into_iter().rev();
                let attack = attacks.find(|&attack| self.absent_file(fid.with(attack, code)).is_none());
                attack.map(|attack| self.absent_handling(fid, code, attack)).unwrap_or_default()
            };
            let absent = Vec::from_iter((1..=WEAPON_CODES).flat_map(lack));
            if !absent.is_empty() {
                let message = format!("this critter can attack with a weapon, but has no {}", some_of(absent.iter()));
                report.add(Code::MissingAnimation, FactSite::line(line as u32 + 1), message);
            }
        }
    }
}
