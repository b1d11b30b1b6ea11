//! The numbers by which maps and prototypes name art.

/// Lists the art folder of each type. The first six types are also the object types.
pub const ART_FOLDERS: [&str; 11] =
    ["items", "critters", "scenery", "walls", "tiles", "misc", "intrface", "inven", "heads", "backgrnd", "skilldex"];

const CRITTERS: usize = 1;
const HEADS: usize = 8;

/// A critter's animation, by the engine's number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Animation(pub u8);

impl Animation {
    pub const STAND: Animation = Animation(0);
    pub const FIRE_BURST: Animation = Animation(46);
    /// These are standing, walking, taking out, putting away and dodging, which each kind of weapon has its own of.
    pub const HANDLING: [Animation; 5] = [Animation::STAND, Animation(1), Animation(38), Animation(39), Animation(13)];
    /// These raise a gun and lower it.
    pub const AIMING: [Animation; 2] = [Animation(43), Animation(44)];
    /// These are a thrust, a swing, a shot, a burst and a flame.
    pub const ARMED_ATTACKS: [Animation; 5] =
        [Animation(41), Animation(42), Animation(45), Animation::FIRE_BURST, Animation(47)];

    /// The animation for one of the two attack modes in a weapon's extended flags. Mode 0 is no attack.
    pub fn of_attack_mode(mode: u32) -> Option<Animation> {
        [16, 17, 42, 41, 18, 45, 46, 47].get((mode as usize).checked_sub(1)?).copied().map(Animation)
    }

    pub fn needs_weapon(self) -> bool {
        (38..=47).contains(&self.0)
    }

    pub fn is_shot(self) -> bool {
        (45..=47).contains(&self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fid(pub i32);

impl Fid {
    /// Makes the fid of a line of `tiles.lst`.
    pub fn of_tile(tile: u16) -> Fid {
        Fid(0x0400_0000 | i32::from(tile))
    }

    /// Makes the fid of a 0-based line in one of [`ART_FOLDERS`]. As in the engine, the line keeps only 12 bits.
    pub fn of_line(folder: &str, line: i32) -> Fid {
        let art_type = ART_FOLDERS.iter().position(|known| *known == folder).expect("the caller names a folder of art");
        Fid((art_type as i32) << 24 | line & 0xFFF)
    }

    /// The same critter in another animation, with a weapon's animation code.
    pub fn with(self, animation: Animation, weapon: i32) -> Fid {
        Fid(self.0 & 0x0F00_0FFF | i32::from(animation.0) << 16 | (weapon & 0xF) << 12)
    }

    /// The same critter, standing with empty hands.
    pub fn standing(self) -> Fid {
        self.with(Animation::STAND, 0)
    }

    fn bits(self, shift: u32, mask: i32) -> usize {
        ((self.0 >> shift) & mask) as usize
    }

    /// The 0-based line of the folder's list.
    pub fn line(self) -> usize {
        self.bits(0, 0xFFF)
    }

    fn weapon(self) -> usize {
        self.bits(12, 0xF)
    }

    fn animation(self) -> usize {
        self.bits(16, 0xFF)
    }

    fn art_type(self) -> usize {
        self.bits(24, 0xF)
    }

    /// Returns the folder below `art/`, or `None` if the fid means "no art".
    pub fn folder(self) -> Option<&'static str> {
        ART_FOLDERS.get(self.art_type()).copied()
    }

    /// Whether the stem comes from the line's alias in `critters.lst`.
    pub fn uses_alias(self) -> bool {
        self.art_type() == CRITTERS && matches!(self.animation(), 27 | 29 | 30 | 33 | 55 | 57 | 58 | 64)
    }

    /// The file names that the engine tries for the `name` on the list, best first. A split set
    /// goes by its `.fr0`.
    pub fn file_names(self, name: &str) -> Vec<String> {
        match self.art_type() {
            CRITTERS => {
                let Some([first, second]) = self.critter_suffix() else { return Vec::new() };
                let named = |extension| format!("{name}{first}{second}.{extension}");
                let may_be_split = matches!(self.animation(), 20..=32 | 34 | 35);
                match (self.bits(28, 7) != 0, may_be_split) {
                    (true, _) => vec![named("fr0"), named("frm")],
                    (false, true) => vec![named("frm"), named("fr0")],
                    (false, false) => vec![named("frm")],
                }
            }
            HEADS => {
                const SUFFIXES: [&str; 12] = ["gv", "gf", "gn", "ng", "nf", "nb", "bn", "bf", "bv", "gp", "np", "bp"];
                match SUFFIXES.get(self.animation()) {
                    Some(suffix) if suffix.ends_with('f') => vec![format!("{name}{suffix}{}.frm", self.weapon())],
                    Some(suffix) => vec![format!("{name}{suffix}.frm")],
                    None => Vec::new(),
                }
            }
            _ => vec![name.to_owned()],
        }
    }

    fn critter_suffix(self) -> Option<[char; 2]> {
        let weapon = self.weapon().checked_sub(1).map(|index| char::from(b"defghijklmopqst"[index]));
        let animation = self.animation();
        let nth =
            |first_letter: u8, first_animation: usize| char::from(first_letter + (animation - first_animation) as u8);
        Some(match (animation, weapon) {
            (0 | 1, Some(weapon)) => [weapon, nth(b'a', 0)],
            (13, Some(weapon)) => [weapon, 'e'],
            (18, Some(weapon @ ('d' | 'g'))) => [weapon, 'm'],
            (0..=19, _) => ['a', nth(b'a', 0)],
            (20..=35, _) => ['b', nth(b'a', 20)],
            (36, _) => ['c', 'h'],
            (37, _) => ['c', 'j'],
            (38..=47, _) => [weapon?, nth(b'c', 38)],
            (48..=63, _) => ['r', nth(b'a', 48)],
            (64, _) => ['n', 'a'],
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_follow_animation_and_weapon() {
        let cases: [(i32, &[&str]); 12] = [
            (0x0100_0000, &["xaa.frm"]),
            (0x0101_5000, &["xhb.frm"]),
            (0x0100_B000, &["xoa.frm"]),
            (0x010D_1000, &["xde.frm"]),
            (0x0112_4000, &["xgm.frm"]),
            (0x0112_2000, &["xas.frm"]),
            (0x0114_0000, &["xba.frm", "xba.fr0"]),
            (0x3114_0000, &["xba.fr0", "xba.frm"]),
            (0x0126_0000, &[]),
            (0x0137_0024, &["xrh.frm"]),
            (0x0804_2000, &["xnf2.frm"]),
            (0x0200_0001, &["x"]),
        ];
        for (fid, names) in cases {
            assert_eq!(Fid(fid).file_names("x"), names, "{fid:#x}");
        }
        assert!(Fid(0x0137_0024).uses_alias());
        assert_eq!(Fid(-1).folder(), None);
    }
}
