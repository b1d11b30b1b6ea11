//! An FRM as JSON, with its pixels as rows of palette indices.

use super::{Format, VERSION};
use crate::json::{Hex, is_default, unless};
use serde::{Deserialize, Serialize};
use vaultbake_diagnostics::json::{Wrong, in_range};
use vaultbake_schemas::frm::{Frame, Frm};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct EditableFrm {
    format: Format,
    version: u32,
    /// The engine takes a stored 0 to mean 10.
    fps: u16,
    action_frame: u16,
    shifts: [[i16; 2]; 6],
    /// Null reuses the frames of the direction before.
    directions: [Option<Vec<EditableFrame>>; 6],
    #[serde(default, skip_serializing_if = "is_default")]
    leftovers: Leftovers,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct EditableFrame {
    step: [i16; 2],
    width: u16,
    rows: Vec<Hex>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct Leftovers {
    #[serde(skip_serializing_if = "is_default")]
    frm_version: Option<u32>,
    /// Holds the stored offsets and data size, and then the true ones, if they differed.
    #[serde(skip_serializing_if = "is_default")]
    sizes: Option<[([u32; 6], u32); 2]>,
    #[serde(skip_serializing_if = "is_default")]
    trailing: Hex,
}

impl EditableFrame {
    fn new(frame: &Frame) -> Self {
        let width = usize::from(frame.width);
        let rows = (0..usize::from(frame.height)).map(|row| Hex(frame.pixels[row * width..][..width].to_vec()));
        EditableFrame { step: [frame.step_x, frame.step_y], width: frame.width, rows: rows.collect() }
    }

    fn to_frame(&self) -> Result<Frame, Wrong> {
        let height = u16::try_from(self.rows.len()).map_err(|_| Wrong::new("rows", "there are more than 65535"))?;
        if let Some(row) = self.rows.iter().position(|row| row.0.len() != usize::from(self.width)) {
            let problem = format!("it has {} pixels, but `width` is {}", self.rows[row].0.len(), self.width);
            return Err(Wrong::new(format!("rows[{row}]"), problem));
        }
        let pixels = self.rows.iter().flat_map(|row| &row.0).copied().collect();
        Ok(Frame { width: self.width, height, step_x: self.step[0], step_y: self.step[1], pixels })
    }
}

impl EditableFrm {
    pub fn new(frm: &Frm) -> Self {
        let stored = |direction: usize| (!frm.reuses_frames(direction)).then(|| frm.direction(direction));
        let plain = Frm::with_directions(std::array::from_fn(|direction| stored(direction).map(<[_]>::to_vec)));
        let sizes = [frm, &plain].map(|frm| (frm.offsets, frm.data_size));
        EditableFrm {
            format: Format::Frm,
            version: VERSION,
            fps: frm.fps,
            action_frame: frm.action_frame,
            shifts: std::array::from_fn(|direction| [frm.shift_x[direction], frm.shift_y[direction]]),
            directions: std::array::from_fn(|index| Some(stored(index)?.iter().map(EditableFrame::new).collect())),
            leftovers: Leftovers {
                frm_version: unless(plain.version, frm.version),
                sizes: (sizes[0] != sizes[1]).then_some(sizes),
                trailing: Hex(frm.trailing.clone()),
            },
        }
    }

    pub fn to_frm(&self) -> Result<Frm, Wrong> {
        let length = self.directions[0].as_ref().map_or(0, Vec::len);
        if !(1..=usize::from(u16::MAX)).contains(&length) {
            return Err(Wrong::new("directions[0]", "it needs from 1 to 65535 frames"));
        }
        let mut directions: [Option<Vec<Frame>>; 6] = Default::default();
        for (direction, frames) in self.directions.iter().enumerate() {
            let Some(frames) = frames else { continue };
            let field = format!("directions[{direction}]");
            if frames.len() != length {
                return Err(Wrong::new(field, format!("it has {} frames, but direction 0 has {length}", frames.len())));
            }
            let frame = |(index, frame): (usize, &EditableFrame)| {
                frame.to_frame().map_err(|wrong| wrong.within(format!("{field}[{index}]")))
            };
            directions[direction] = Some(frames.iter().enumerate().map(frame).collect::<Result<_, _>>()?);
        }
        let mut frm = Frm::with_directions(directions);
        if let Some([stored, then]) = self.leftovers.sizes
            && then == (frm.offsets, frm.data_size)
            && (1..6).all(|direction| (stored.0[direction] == stored.0[direction - 1]) == frm.reuses_frames(direction))
        {
            (frm.offsets, frm.data_size) = stored;
        }
        let version = self.leftovers.frm_version.unwrap_or(frm.version);
        in_range("leftovers.frm_version", version, 0..=frm.version)?;
        Ok(Frm {
            version,
            fps: self.fps,
            action_frame: self.action_frame,
            shift_x: self.shifts.map(|[x, _]| x),
            shift_y: self.shifts.map(|[_, y]| y),
            trailing: self.leftovers.trailing.0.clone(),
            ..frm
        })
    }
}
