//! Tests `vaultbake needs`.

use crate::common::Project;
use serde_json::{Value, json};

fn town() -> Project {
    Project::with(&[
        ("a.ssl", "procedure start begin display_msg(random(1, 2)); display_msg(tile_num(self_obj)); end"),
        ("b.ssl", r#"procedure start begin display_msg(sfall_func1("get_flags", sfall_func1("floor2", 1.5))); end"#),
        (
            "c.ssl",
            "procedure dead begin world_map; end procedure start begin if 0 then world_map; metarule3(100, 0, 0, 0); end",
        ),
        ("scripts/d.js", "export default (e) => ({ __proto__: e, start() { this.display_msg([].join()); } });"),
    ])
}

fn report(project: &Project, arguments: &[&str]) -> Value {
    serde_json::from_str(&project.run(&[&["needs", "--format", "json"], arguments].concat()).expect(0).stdout).unwrap()
}

fn names(report: &Value) -> Vec<&str> {
    report["functions"].as_array().unwrap().iter().map(|function| function["name"].as_str().unwrap()).collect()
}

#[test]
fn functions_are_ranked_by_the_scripts_that_they_block() {
    let expected = "blocks  ready after  function\n     3            2  display_msg\n     1            3  get_flags\n     \
                    1            4  tile_num\n1 of 4 scripts ready; 3 functions to implement\n";
    assert_eq!(town().run(&["needs"]).expect(0).stdout, expected);
    let last = json!({"name": "tile_num", "kind": "script", "blocks": 1, "ready_after": 4, "keys": ["scripts/a.int"]});
    assert_eq!(report(&town(), &[])["functions"][2], last);
}

#[test]
fn what_an_engine_module_has_is_left_out_in_whichever_form_it_comes() {
    let project = town();
    project.write("client/more.js", "export const more = { get_flags() {} };");
    let forms = [
        "export default { display_msg() {}, get_flags() {} };",
        "import PIXI, { Container as Base,\n Sprite } from 'pixi.js'; const log = document.getElementById(`${Sprite.x}`);
         class Game extends Base { display_msg() {} get_flags() {} }
         export const gameEngine = (client) => new Game(new PIXI.Application(), log);",
        "export function display_msg() {}\nexport const get_flags = () => 0;",
        "class Base { get_flags() {} }\nexport default class extends Base { display_msg() {} }",
        "export default (base) => ({ __proto__: base, display_msg() {}, get_flags() {} });",
        "import { createEngine } from 'vaultbake/runtime'; import { more } from './more.js';
         export default { __proto__: createEngine(), ...more, display_msg() {} };",
    ];
    for form in forms {
        project.write("client/engine.js", form);
        assert_eq!(names(&report(&project, &["--engine", "client/engine.js"])), ["tile_num"], "{form}");
    }
}

#[test]
fn an_engine_module_that_cannot_load_is_bad_usage() {
    let project = town();
    for (code, hint) in [("import './gone.js';", "gone.js"), ("export default {", "engine.js:1"), ("typo.x", "typo")] {
        project.write("engine.js", code);
        let run = project.run(&["needs", "--engine", "engine.js"]).expect(2);
        assert!(run.stderr.contains(hint), "{}", run.stderr);
    }
    assert!(project.run(&["needs", "--engine", "none.js"]).expect(2).stderr.contains("none.js"));
}

#[test]
fn a_map_needs_its_own_scripts_and_those_that_they_start() {
    let project = Project::from_case("map");
    project.write("scripts/scripts.lst", [project.read("scripts/scripts.lst"), b"rat.int\nfar.int\n".into()].concat());
    project.write("yard.ssl", "procedure start begin create_object_sid(1, 2, 0, 3); end");
    project.write("rat.ssl", "procedure start begin poison(self_obj, 1); end");
    project.write("far.ssl", "procedure start begin world_map; end");
    let on_map = report(&project, &["--map", "MAPS\\Padded.map"]);
    assert_eq!(names(&on_map), ["create_object_sid", "poison"]);
    assert_eq!(on_map["absent"], json!(["scripts/plate.int"]));
    assert_eq!(report(&project, &["--map", "padded"]), on_map);
    assert!(project.run(&["needs", "--map", "paded"]).expect(2).stderr.contains("did you mean `padded`"));
}

#[test]
fn the_example_client_has_all_that_the_samples_map_needs() {
    let engine = crate::common::repository("examples/pixi/engine.js");
    assert!(!names(&report(&Project::sample(), &["--map", "camp"])).is_empty());
    assert_eq!(names(&report(&Project::sample(), &["--map", "camp", "--engine", engine.to_str().unwrap()])), [""; 0]);
}

#[test]
fn bytecode_needs_what_its_source_does() {
    let (project, from_source) = (town(), report(&town(), &[]));
    for stem in ["a", "b", "c"] {
        project.run(&["compile", "-q", "-O0", &format!("{stem}.ssl"), "-o", &format!("scripts/{stem}.int")]).expect(0);
        project.remove(&format!("{stem}.ssl"));
    }
    assert_eq!(report(&project, &[]), from_source);
}

#[test]
fn the_other_languages_are_ranked_too() {
    let project = Project::with(&[("engine.js", "")]);
    project.copy(&crate::common::repository("sample/dialects"), "");
    let before = report(&project, &[]);
    let first = names(&before)[0];
    assert_ne!(before["functions"][0]["kind"], "script");
    project.write("engine.js", format!("export default {{ {first:?}() {{}} }};"));
    assert!(!names(&report(&project, &["--engine", "engine.js"])).contains(&first));
}

#[test]
fn a_broken_script_is_reported_and_the_rest_still_counted() {
    let project = town();
    project.write("e.ssl", "procedure start begin oops; end");
    project.write("f.sock", "kill(attachee");
    project.write("g.scr", "\0");
    let run = project.run(&["needs"]).expect(1);
    assert!(["e.ssl:1", "f.sock:1", "g.scr"].iter().all(|place| run.stderr.contains(place)), "{run:?}");
    assert!(run.stdout.contains("1 of 4 scripts ready"), "{run:?}");
}
