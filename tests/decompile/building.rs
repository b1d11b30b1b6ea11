//! Tests `.int` files as inputs of `build` and `watch`.

use crate::common::Project;
use crate::{FERRY, KEY, assert_has, decompiled, names, with_script};

fn output(project: &Project, extension: &str) -> Option<Vec<u8>> {
    let entry = &project.assets()[KEY];
    let files = entry["assets"].as_array().unwrap().iter().chain([&entry["file"]]).map(|file| file.as_str().unwrap());
    let mut own = files.filter(|file| file.starts_with("scripts/") && file.ends_with(extension));
    own.next().map(|file| project.read(&format!("out/{file}")))
}

fn module(project: &Project) -> String {
    String::from_utf8(output(project, ".mjs").unwrap()).unwrap()
}

#[test]
fn bytecode_is_built_unless_a_source_is_in_its_layer_or_above() {
    let project = with_script(FERRY);
    project.write("config.toml", "layers = ['below', 'data']");
    project.write("below/ferry.ssl", "procedure start begin end");
    project.write("data/tools/other.int", "not a script");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(output(&project, ".int"), Some(project.read(&format!("data/{KEY}"))));
    assert_eq!(output(&project, ".ssl"), Some(decompiled(&project).into_bytes()));
    assert_has(&module(&project), &["fare(arg_0) {", "this.global_var(1)"]);

    project.write("data/town/ferry.ssl", "procedure start begin end");
    project.build(&[]).expect(0);
    assert_eq!(output(&project, ".ssl"), None);
    assert!(!module(&project).contains("fare"));
}

#[test]
fn damaged_bytecode_fails_alone() {
    let project = with_script(FERRY);
    project.write("data/SCRIPTS/CUT.INT", &project.read(&format!("data/{KEY}"))[..60]);
    let run = project.build(&[]).expect(1);
    assert_eq!(run.events("diagnostic")[0]["offset"], 42);
    assert_has(&module(&project), &["fare"]);
}

#[test]
fn watch_follows_the_names_files_and_the_layers() {
    let project = with_script(FERRY);
    let watching = project.watch(&[]);
    let until_module_has = |wanted: &str| {
        while !module(&project).contains(wanted) {
            watching.until_changed(KEY);
        }
    };
    names(&project, &["rename", "fare.arg_0", "Riders"]).expect(0);
    until_module_has("fare(riders) {");
    names(&project, &["rename", "gvar_1", "GVAR_FERRY"]).expect(0);
    until_module_has("this.global_var(gvar_ferry)");
    project.write("data/data/vault13.gam", "GAME_GLOBAL_VARS:\nZERO :=0;\nONE :=0;\nGVAR_TIDE :=0;\n");
    until_module_has("let gvar_tide = 2;");
}
