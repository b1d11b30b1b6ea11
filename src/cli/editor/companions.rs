//! Changes to the files that go with a map or a prototype. Each is saved at once, and answers with what it wrote.

use super::EditorProject;
use super::actions::{Answer, parse};
use crate::daemon::Editor;
use crate::new::{self, Changes};
use crate::read;
use serde::Deserialize;
use serde_json::json;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_keys::extension;
use vaultbake_schemas::edg::{Edg, EdgeElevation, EdgeSides, MOST_AREAS};
use vaultbake_schemas::gam;
use vaultbake_schemas::map::HEXES;

/// sfall takes this area for a map that has no edges.
const WHOLE_MAP: EdgeSides = EdgeSides { left: 199, top: 0, right: 39_800, bottom: 39_999 };

fn expect_extension(key: &str, wanted: &str) -> Result<(), Diagnostic> {
    let refusal = || Diagnostic::new(Code::InvalidUse, format!("{key} is not a .{wanted} file"));
    (extension(key) == wanted).then_some(()).ok_or_else(refusal)
}

pub fn set_variable(project: &EditorProject, key: &str, body: &[u8]) -> Answer {
    #[derive(Deserialize)]
    struct Assignment {
        number: usize,
        value: i32,
    }
    let (Assignment { number, value }, mut changes) =
        (parse(body)?, Changes::new(&project.0.config, project.tree(), None));
    expect_extension(key, "gam")?;
    let heading = if key == gam::GAME_KEY { gam::GAME_HEADING } else { gam::MAP_HEADING };
    changes.edit(key, |file| file.set_variable(heading, number, value))?;
    changes.write().map(|()| json!(changes.events()))
}

/// Sets the name or the description of the prototype `key`.
pub fn set_texts(project: &EditorProject, key: &str, body: &[u8]) -> Answer {
    #[derive(Deserialize)]
    struct Texts {
        name: Option<String>,
        description: Option<String>,
    }
    let (Texts { name, description }, config) = (parse(body)?, &project.0.config);
    let (pro, _) = read::proto::read(key, &mut project.0.context())?;
    let mut changes = Changes::new(config, project.tree(), None);
    let script = pro.script_line().filter(|_| pro.object_type() == vaultbake_schemas::pro::ObjectType::Critter);
    let named_by = script.filter(|&line| {
        read::references::References::new(config, &mut project.0.context()).script_name(line).is_some()
    });
    let own = pro.object_type().name_file();
    let name_entry =
        named_by.map_or((own, pro.message_id), |line| ("game/scrname", new::FIRST_SCRIPT_NAME + line as i32));
    for ((file, number), text) in [(name_entry, name), ((own, pro.message_id.wrapping_add(1)), description)] {
        if let Some(text) = text {
            changes.edit(&changes.text_keys(file)[0], |file| file.set_message(number, &text))?;
        }
    }
    changes.write().map(|()| json!(changes.events()))
}

pub fn set_message(project: &EditorProject, key: &str, body: &[u8]) -> Answer {
    #[derive(Deserialize)]
    struct Message {
        number: i32,
        text: String,
    }
    expect_extension(key, "msg")?;
    let (Message { number, text }, mut changes) = (parse(body)?, Changes::new(&project.0.config, project.tree(), None));
    changes.edit(key, |file| file.set_message(number, &text))?;
    changes.write().map(|()| json!(changes.events()))
}

/// Sets the areas of one elevation in the EDG file `key`. With none, the view may go anywhere.
pub fn set_edges(project: &EditorProject, key: &str, body: &[u8]) -> Answer {
    #[derive(Deserialize)]
    struct Areas {
        elevation: usize,
        areas: Vec<EdgeSides>,
    }
    expect_extension(key, "edg")?;
    let (Areas { elevation, areas }, mut changes) =
        (parse(body)?, Changes::new(&project.0.config, project.tree(), None));
    let is_on_map = areas.iter().flat_map(|area| area.in_order()).all(|hex| (0..HEXES).contains(&hex));
    if elevation > 2 || areas.len() > MOST_AREAS || !is_on_map {
        let rule = format!("elevations 0 to 2 each have at most {MOST_AREAS} areas, whose sides are on the map");
        return Err(Diagnostic::new(Code::InvalidValue, rule));
    }
    let malformed = |error| Diagnostic::malformed(key, &error);
    let mut edges = if changes.has(key) {
        Edg::from_bytes(&project.tree().require(key)?).map_err(malformed)?
    } else {
        let open = |_| EdgeElevation { areas: vec![WHOLE_MAP], ..EdgeElevation::default() };
        Edg { version: 1, elevations: std::array::from_fn(open), trailing: Vec::new() }
    };
    edges.elevations[elevation].areas = if areas.is_empty() { vec![WHOLE_MAP] } else { areas };
    changes.replace(key, edges.to_bytes().map_err(malformed)?)?;
    changes.write().map(|()| json!(changes.events()))
}
