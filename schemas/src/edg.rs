//! EDG: how far the view may scroll on each elevation of a map, with sfall or the high resolution patch.
//!
//! The layout is that of sfall's reader (`EdgeBorder.cpp`). Each area is preceded by the number of its elevation, and in
//! version 2 an elevation's squares come between the first such number and its area.

use crate::BinaryError;
use crate::binary::read_at;
use serde::{Deserialize, Serialize};

const SIGNATURE: i32 = i32::from_be_bytes(*b"EDGE");
/// Real files have one or two areas on an elevation.
pub const MOST_AREAS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edg {
    pub version: i32,
    pub elevations: [EdgeElevation; 3],
    pub trailing: Vec<u8>,
}

/// The edges of one elevation.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EdgeElevation {
    /// The view stays within one of these. Each side is given by a hex that lies on it.
    pub areas: Vec<EdgeSides>,
    /// Squares beyond these columns and rows are drawn black. Only version 2 has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub squares: Option<EdgeSides>,
    /// For each side of `squares`, 1 says that the black also covers objects. Only version 2 has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covers_objects: Option<[u8; 4]>,
}

/// The four sides of an area, as the screen shows them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, binrw::BinRead, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EdgeSides {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl EdgeSides {
    pub fn in_order(self) -> [i32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

fn failure(field: &str, offset: usize, problem: impl Into<String>) -> BinaryError {
    BinaryError { field: field.into(), offset: offset as u64, problem: problem.into() }
}

impl Edg {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        let ([signature, version, mut next], mut at) = read_at::<[i32; 3]>(bytes, 0, ())?;
        if signature != SIGNATURE {
            return Err(failure("", 0, "this is not an EDG file"));
        } else if !matches!(version, 1 | 2) {
            return Err(failure("version", 4, format!("sfall reads versions 1 and 2, and this is {version}")));
        } else if next != 0 {
            return Err(failure("areas", 8, "the first area must be of elevation 0"));
        }
        let mut elevations: [EdgeElevation; 3] = Default::default();
        for (number, elevation) in (0..).zip(&mut elevations) {
            if version == 2 {
                let ((squares, covers_objects), end) = read_at(bytes, at, ())?;
                (elevation.squares, elevation.covers_objects, at) = (Some(squares), Some(covers_objects), end);
            }
            while next == number {
                if elevation.areas.len() == MOST_AREAS {
                    return Err(failure("areas", at, format!("there are more than the limit of {MOST_AREAS}")));
                }
                let (area, end) = read_at(bytes, at, ())?;
                elevation.areas.push(area);
                (next, at) = match read_at(bytes, end, ()) {
                    Ok((following, after)) if number < 2 || following == 2 => (following, after),
                    Err(error) if number < 2 => return Err(error),
                    _ => (-1, end),
                };
                if number < 2 && !(number..=2).contains(&next) {
                    return Err(failure("areas", end, format!("elevation {next} cannot follow elevation {number}")));
                }
            }
        }
        Ok(Edg { version, elevations, trailing: bytes[at..].to_vec() })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        if self.elevations[0].areas.is_empty() || self.elevations[2].areas.is_empty() {
            return Err(failure("elevations", 0, "the first and the last must each have an area"));
        }
        let mut words = vec![SIGNATURE, self.version, 0];
        let numbered = (0..).zip(&self.elevations);
        let mut following =
            numbered.flat_map(|(number, elevation)| elevation.areas.iter().map(move |_| number)).skip(1);
        for elevation in &self.elevations {
            match (self.version, elevation.squares, elevation.covers_objects) {
                (1, None, None) => {}
                (2, Some(squares), covers_objects) => {
                    words.extend(squares.in_order());
                    words.push(i32::from_be_bytes(covers_objects.unwrap_or_default()));
                }
                _ => return Err(failure("elevations", 0, "each has `squares` in version 2, and none in version 1")),
            }
            elevation.areas.iter().for_each(|area| words.extend(area.in_order().into_iter().chain(following.next())));
        }
        Ok(words.into_iter().flat_map(i32::to_be_bytes).chain(self.trailing.iter().copied()).collect())
    }
}
