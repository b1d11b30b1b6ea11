//! What was unusual about a map that could still be read.

use super::misfits::misfits;
use crate::read::references::References;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::map::{HEXES, Map, Oddity};

const JUNK_PID: i32 = -1;

pub fn warnings(key: &str, map: &Map, oddities: &[Oddity], references: &mut References) -> Vec<Diagnostic> {
    let mut junk = junk_objects(map, oddities).into_iter();
    let warning =
        |offset: usize, message| Diagnostic::new(Code::OddMap, message).at(Location::offset(key, offset as u64));
    let of_oddity = |oddity: &Oddity| match *oddity {
        Oddity::JunkRecord { offset } => {
            let object = junk.next().unwrap_or("an object".into());
            warning(offset, format!("{object} has pid -1; it is kept, but the game steps over it"))
        }
        Oddity::TrailingBytes { offset } => {
            warning(offset, "bytes follow the last object; the game ignores them".into())
        }
        Oddity::SubtypesIgnored { offset } => {
            let why =
                "the objects fit only if the prototypes are ignored: one has changed subtype since the map was saved";
            let culprits = misfits(key, map, references).into_iter();
            culprits.fold(warning(offset, why.into()), |warning, misfit| warning.note(misfit.message, None))
        }
    };
    oddities.iter().map(of_oddity).collect()
}

/// Names each record whose pid is -1, in the order of the file. Its other fields may be junk too.
fn junk_objects(map: &Map, oddities: &[Oddity]) -> Vec<String> {
    let mut names = Vec::new();
    if !oddities.is_empty() {
        super::each_object(map, &mut |field, object| {
            if object.pid == JUNK_PID {
                let hex = Some(object.tile).filter(|hex| (0..HEXES).contains(hex));
                let place = hex.map_or("on no hex".into(), |hex| format!("on hex {hex}"));
                names.push(format!("`{}` (id {}, {place})", field(), object.id));
            }
        });
    }
    names
}
