//! The sample's palette: fourteen ramps of sixteen shades, cool in shadow and warm in light.

use vaultbake_schemas::pal::Pal;

const SHADES: usize = 16;
/// The engine animates five entries from here on through reds and oranges.
pub const FIRE_CYCLE: u8 = 238;
/// The engine animates five entries from here on through greys and blues.
pub const GLINT_CYCLE: u8 = 233;

#[derive(Clone, Copy, PartialEq)]
pub enum Ramp {
    Grass,
    Leaf,
    Amber,
    Sand,
    Stone,
    Wood,
    Plaster,
    Clay,
    Water,
    Skin,
    Indigo,
    Rose,
    Flame,
    Iron,
}

/// Four evenly spaced colours of each ramp.
const KEYS: [[u32; 4]; 14] = [
    [0x14282C, 0x356040, 0x74A04C, 0xD0D878],
    [0x0C1C24, 0x1C4C44, 0x44884C, 0xB0D070],
    [0x381820, 0x98402C, 0xE08830, 0xFCDC70],
    [0x302428, 0x78584C, 0xC09C6C, 0xFCE4A8],
    [0x1C2030, 0x505868, 0x949498, 0xE8E0D0],
    [0x1C1018, 0x543028, 0x986038, 0xE0B070],
    [0x403C50, 0x908490, 0xDCC8B0, 0xFCF8E0],
    [0x2C1424, 0x783038, 0xC05C44, 0xF8AC78],
    [0x102444, 0x1C5878, 0x3C9CA4, 0xC4F0DC],
    [0x402028, 0x98584C, 0xE0A078, 0xFCE0B8],
    [0x101430, 0x283C78, 0x4878B8, 0xA8D0F0],
    [0x301028, 0x80203C, 0xD04850, 0xFCB8B0],
    [0xB83010, 0xF88820, 0xFCD050, 0xFCFCD8],
    [0x080C14, 0x242834, 0x4C5464, 0x98A4B0],
];

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

impl Ramp {
    /// The entry for a brightness from 0 to 1, dithered by its place on screen.
    pub fn index(self, brightness: f64, [x, y]: [i32; 2]) -> u8 {
        let dither = f64::from(BAYER[y.rem_euclid(4) as usize][x.rem_euclid(4) as usize]) / 16.0;
        let shade = (brightness * (SHADES - 1) as f64 + 0.25 + dither / 2.0) as usize;
        (1 + self as usize * SHADES + shade.min(SHADES - 1)) as u8
    }
}

fn shade(keys: &[u32; 4], shade: usize) -> [u8; 3] {
    let span = (SHADES - 1) / (keys.len() - 1);
    let (low, high, part) = (keys[shade / span], keys[shade.div_ceil(span)], (shade % span) as u32);
    [16, 8, 0].map(|shift| {
        let blended = (low >> shift & 255) * (span as u32 - part) + (high >> shift & 255) * part;
        (blended / span as u32 / 4) as u8
    })
}

pub fn palette() -> Pal {
    let shades: Vec<[u8; 3]> = KEYS.iter().flat_map(|keys| (0..SHADES).map(|index| shade(keys, index))).collect();
    let nearest = |color: i32| {
        let [red, green, blue] = [10, 5, 0].map(|shift| (color >> shift & 31) * 2);
        let distance = |&[r, g, b]: &[u8; 3]| {
            (red - i32::from(r)).pow(2) + (green - i32::from(g)).pow(2) + (blue - i32::from(b)).pow(2)
        };
        (1..).zip(&shades).min_by_key(|(_, shade)| distance(shade)).map_or(0, |(index, _)| index)
    };
    // A value above 63 marks an entry as unused: the transparent one, and those left to the engine.
    let mut colors = vec![[255; 3]; 256];
    colors[1..][..shades.len()].copy_from_slice(&shades);
    Pal { colors, reverse_table: (0..1 << 15).map(nearest).collect() }
}
