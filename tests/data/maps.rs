use crate::common::Project;
use serde_json::{Value, json};

#[test]
fn unused_script_slots_are_stepped_over() {
    let project = Project::from_case("map");
    project.build(&[]).expect(0);
    let map = project.asset("maps/padded.map");
    let [script] = &map["scripts"].as_array().unwrap()[..] else { panic!("{}", map["scripts"]) };
    let facts = json!([script["tile"], script["radius"], script["script"], map["script"]]);
    assert_eq!(facts, json!([777, 3, "scripts/plate.int", "scripts/yard.int"]));
    let [wall] = &map["elevations"][0]["objects"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(json!([wall["tile"], wall["type"]]), json!([12345, "wall"]));
}

fn objects(project: &Project) -> Vec<Value> {
    project.asset("maps/camp.map")["elevations"][0]["objects"].as_array().unwrap().clone()
}

#[test]
fn the_samples_references_all_resolve() {
    let project = Project::sample();
    let run = project.build(&[]).expect(0);
    assert_eq!((run.problems().len(), &run.built()["missing"]), (0, &0.into()));
    let assets = project.assets();
    for object in objects(&project) {
        let proto = &project.asset(object["proto"].as_str().unwrap())[object["pid"].to_string()];
        assert!(assets[object["art"].as_str().unwrap()].is_object() && proto["name"].is_string(), "{object}");
    }
    assert!(objects(&project).iter().any(|object| object["inventory"][0]["quantity"].is_i64()));
}

#[test]
fn a_map_decodes_the_same_without_its_prototypes_and_counts_what_is_missing() {
    let project = Project::sample();
    let places = || -> Vec<Value> {
        let carried = |object: &Value| object["inventory"].as_array().map(Vec::len);
        objects(&project).iter().map(|object| json!([object["pid"], object["tile"], carried(object)])).collect()
    };
    project.build(&[]).expect(0);
    let with_prototypes = places();
    project.remove("sample/proto");
    let run = project.run(&["build"]).expect(0);
    assert_eq!(places(), with_prototypes);
    assert!(run.stdout.contains("references to things in no layer") && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn names_come_in_the_configured_language() {
    let project = Project::sample();
    let name = |language: &str| {
        project.write("config.toml", format!("layers = [\"sample\"]\nlanguage = \"{language}\""));
        project.build(&[]).expect(0);
        project.asset("proto/items/00000001.pro")["1"]["name"].as_str().unwrap().to_owned()
    };
    assert!(name("english").is_ascii() && !name("Russian").is_ascii());
    assert_eq!(name("german"), name("english"));
}

#[test]
fn inspect_summarises() {
    let project = Project::from_case("map");
    assert!(project.run(&["inspect", "MAPS\\Padded.map"]).expect(0).stdout.contains("1 object, walls 1"));
    project.run(&["inspect", "gone.map"]).expect(1);
}
