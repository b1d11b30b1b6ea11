//! A few lines on each of the game's formats.

use crate::cli::print::count;
use std::collections::BTreeMap;
use vaultbake_editable::map::name_of;
use vaultbake_schemas::map::Map;
use vaultbake_schemas::pro::{ObjectType, Pro};
use vaultbake_schemas::{frm::Frm, msg, pal::Pal};

pub fn of_map(map: &Map) -> Vec<String> {
    let (layout, header) = (&map.layout, &map.layout.header);
    let name = name_of(header);
    let scripts = layout.scripts_in_use().count();
    let mut lines = vec![
        format!("map {name}, version {}", header.version),
        format!(
            "start: hex {}, elevation {}, rotation {}",
            header.start_tile, header.start_elevation, header.start_rotation
        ),
        format!(
            "{}, {}, {}",
            count(scripts, "script"),
            count(layout.global_vars.len(), "map variable"),
            count(layout.local_vars.len(), "local variable")
        ),
    ];
    for (elevation, list) in map.objects.elevations.iter().enumerate() {
        let mut by_type = BTreeMap::new();
        for object in &list.objects {
            *by_type.entry(ObjectType::of(object.pid).map_or("junk", ObjectType::folder)).or_insert(0) += 1;
        }
        let kinds: String = by_type.iter().map(|(kind, number)| format!(", {kind} {number}")).collect();
        let tiles = if map.squares(elevation).is_some() { "tiles" } else { "no tiles" };
        lines.push(format!("elevation {elevation}: {tiles}, {}{kinds}", count(list.objects.len(), "object")));
    }
    lines
}

pub fn of_pro(pro: &Pro) -> Vec<String> {
    let fields = serde_json::to_value(&pro.body).expect("a schema is plain data");
    let fields = fields.as_object().into_iter().flatten().map(|(name, value)| format!("{name}: {value}"));
    [format!("prototype {} ({:#010x}), fid {:#010x}, message {}", pro.pid, pro.pid, pro.fid, pro.message_id)]
        .into_iter()
        .chain(fields)
        .collect()
}

pub fn of_frm(frm: &Frm) -> Vec<String> {
    let length = usize::from(frm.frames_per_direction);
    let [width, height] =
        frm.frames.iter().fold([0, 0], |[width, height], frame| [frame.width.max(width), frame.height.max(height)]);
    vec![
        format!(
            "sprite: {} of {}, up to {width} x {height}",
            count(frm.frames.len() / length, "direction"),
            count(length, "frame")
        ),
        format!("{} fps, action frame {}", frm.effective_fps(), frm.action_frame),
        format!("shifts: x {:?}, y {:?}", frm.shift_x, frm.shift_y),
    ]
}

pub fn of_pal(pal: &Pal) -> Vec<String> {
    let unused = pal.colors.iter().filter(|color| color.iter().any(|&channel| channel > 63)).count();
    vec![format!(
        "palette: {} colours, {unused} unused entries, {} bytes of reverse table",
        256 - unused,
        pal.reverse_table.len()
    )]
}

pub fn of_msg(entries: &[msg::MessageEntry], encoding: &str) -> Vec<String> {
    let listed = entries.iter().map(|entry| format!("{}: {}", entry.number, entry.text));
    [format!("{} in {encoding}", count(entries.len(), "message"))].into_iter().chain(listed).collect()
}
