//! AAF and FON: the two kinds of font. A glyph's number is a byte of the text.

use crate::{BinaryError, binary};
use binrw::binrw;

/// This limits a glyph's width and height. Glyphs may share pixels, so a file's size is no bound.
const LARGEST_GLYPH: u32 = 254;
/// The coverage at which a pixel has the text's own colour.
pub const FULL_COVERAGE: u8 = 7;

/// The interface's fonts have this format, in which glyphs have shades.
#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Aaf {
    #[br(assert(&signature == b"AAFF", "this is not an AAF file"))]
    pub signature: [u8; 4],
    /// Glyphs stand on this line.
    pub height: u16,
    pub letter_gap: i16,
    pub space_width: i16,
    pub line_gap: i16,
    #[br(parse_with = binary::counted(256, 8))]
    pub glyphs: Vec<AafGlyph>,
    /// Each pixel has one byte of coverage.
    #[br(parse_with = binary::rest)]
    pub data: Vec<u8>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AafGlyph {
    #[br(assert(u32::from(width) <= LARGEST_GLYPH, "{} is more than the limit of {}", width, LARGEST_GLYPH))]
    pub width: u16,
    #[br(assert(u32::from(height) <= LARGEST_GLYPH, "{} is more than the limit of {}", height, LARGEST_GLYPH))]
    pub height: u16,
    /// The glyph's pixels start here in `data`.
    pub offset: u32,
}

/// The plain fonts have this format, in which glyphs have no shades.
#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fon {
    #[br(temp, assert((1..=256).contains(&count), "{} is not from 1 to 256; this is not one of the game's FON files", count))]
    #[bw(calc = glyphs.len() as u32)]
    count: u32,
    #[br(assert(height <= LARGEST_GLYPH, "{} is more than the limit of {}", height, LARGEST_GLYPH))]
    pub height: u32,
    pub letter_gap: i32,
    /// These pointers are left over from the memory of the program that saved the file.
    pub pointers: [u32; 2],
    #[br(parse_with = binary::counted(count as usize, 8))]
    pub glyphs: Vec<FonGlyph>,
    /// Each pixel is one bit, high bit first, and each row is padded to whole bytes.
    #[br(parse_with = binary::rest)]
    pub data: Vec<u8>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FonGlyph {
    #[br(assert(width <= LARGEST_GLYPH, "{} is more than the limit of {}", width, LARGEST_GLYPH))]
    pub width: u32,
    /// The glyph's pixels start here in `data`.
    pub offset: u32,
}

/// A font of either format, as the engine draws it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Font {
    /// The height runs from the top of a line to the foot of its glyphs.
    pub height: i32,
    pub line_height: i32,
    pub glyphs: Vec<Glyph>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Glyph {
    pub width: u32,
    pub height: u32,
    pub advance: i32,
    /// The rows run from the top, and each value is from 0 to [`FULL_COVERAGE`].
    pub coverage: Vec<u8>,
}

fn glyph_data<'a>(data: &'a [u8], code: usize, offset: u32, size: u32, file: &[u8]) -> Result<&'a [u8], BinaryError> {
    let start = if size == 0 { 0 } else { offset as usize };
    data.get(start..).and_then(|rest| rest.get(..size as usize)).ok_or_else(|| BinaryError {
        field: "glyphs".into(),
        offset: file.len() as u64,
        problem: format!("the file ends before the pixels of glyph {code} do"),
    })
}

impl Font {
    pub fn from_aaf(bytes: &[u8]) -> Result<Self, BinaryError> {
        let aaf: Aaf = binary::read(bytes)?;
        let glyph = |(code, glyph): (usize, &AafGlyph)| {
            let (width, height) = (u32::from(glyph.width), u32::from(glyph.height));
            let pixels = glyph_data(&aaf.data, code, glyph.offset, width * height, bytes)?;
            let own_width = if code == usize::from(b' ') { aaf.space_width.into() } else { width as i32 };
            let coverage = pixels.iter().map(|&shade| shade.min(FULL_COVERAGE)).collect();
            Ok(Glyph { width, height, advance: own_width + i32::from(aaf.letter_gap), coverage })
        };
        let glyphs = aaf.glyphs.iter().enumerate().map(glyph).collect::<Result<_, _>>()?;
        Ok(Font { height: aaf.height.into(), line_height: i32::from(aaf.height) + i32::from(aaf.line_gap), glyphs })
    }

    pub fn from_fon(bytes: &[u8]) -> Result<Self, BinaryError> {
        let fon: Fon = binary::read(bytes)?;
        let glyph = |(code, &FonGlyph { width, offset }): (usize, &FonGlyph)| {
            let rows = glyph_data(&fon.data, code, offset, width.div_ceil(8) * fon.height, bytes)?;
            let coverage = binary::unpack_rows(rows, width as usize).map(|bit| bit * FULL_COVERAGE).collect();
            Ok(Glyph { width, height: fon.height, advance: fon.letter_gap.saturating_add(width as i32), coverage })
        };
        let glyphs = fon.glyphs.iter().enumerate().map(glyph).collect::<Result<_, _>>()?;
        Ok(Font { height: fon.height as i32, line_height: fon.height as i32, glyphs })
    }
}
