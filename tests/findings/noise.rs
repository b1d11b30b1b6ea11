//! Warnings that used to come by the dozen and say nothing.

use crate::common::Project;
use vaultbake_schemas::map::{Map, Object};

#[test]
fn a_placeholder_zero_is_no_duplicate() {
    for (text, warnings) in [
        ("{000}{}{a}\n{100}{}{b}\n{000}{}{c}\n{000}{}{d}", 0),
        ("{000}{}{}\n{000}{}{a}", 0),
        ("{000}{}{spare}\n{000}{}{spare}", 0),
        ("{0}{}{a}\n{0}{}{b}", 1),
        (&format!("{}{{5}}{{}}{{a}}\n{{5}}{{}}{{b}}", "{000}{}{x}\n".repeat(30)), 1),
    ] {
        assert_eq!(Project::with(&[("a.msg", text)]).build(&[]).problems().len(), warnings, "{text}");
    }
}

#[test]
fn each_junk_record_of_a_map_is_named() {
    let project = Project::from_case("map");
    let mut map = Map::from_bytes(&project.read("maps/padded.map"), &mut |_| None).unwrap().0;
    let junk = |id, tile| Object { pid: -1, id, tile, ..Object::default() };
    map.objects.elevations[0].objects.extend([junk(7, 500), junk(8, -77)]);
    project.write("maps/padded.map", map.to_bytes().unwrap());
    let warnings = project.build(&[]).events("diagnostic");
    let odd = warnings.iter().filter(|warning| warning["code"] == "odd-map");
    let objects = odd.map(|warning| warning["message"].as_str().unwrap().split(" has pid -1").next().unwrap());
    let expected = ["`elevations[0].objects[1]` (id 7, on hex 500)", "`elevations[0].objects[2]` (id 8, on no hex)"];
    assert_eq!(Vec::from_iter(objects), expected);
}
