//! Compares our output with that of the games' own compilers, whose trees and programs are given by path.

use crate::common::{Project, corpus, extension, files_below, given};
use crate::{baked, project, zeta};
use serde_json::{Map, Value};
use std::path::Path;
use std::process::Command;
use vaultbake_test_needs::needs;

fn run(program: &Path, arguments: &[&str], project: &Project) {
    let output = Command::new(program).args(arguments).current_dir(project.path("")).output().unwrap();
    assert!(output.status.success(), "{}: {output:?}", program.display());
}

/// Makes a project with the corpus's files in `mod/`, and returns it with their stems.
fn eldritch(config: &str) -> (Project, Vec<String>) {
    let (folder, project) = (corpus().join("eldritch"), project(config, &[]));
    project.copy(&folder, "mod");
    let files = files_below(&folder).into_iter().filter(|file| extension(file) == "config");
    let stems: Vec<_> = files.map(|file| file.file_stem().unwrap().to_string_lossy().into_owned()).collect();
    assert_eq!(stems.len(), 32);
    (project, stems)
}

#[needs(VAULTBAKE_CORPUS, VAULTBAKE_ELDRITCH_COMPILER)]
#[test]
fn eldritch_bakes_to_the_bytes_of_its_own_compiler() {
    let compiler = given("VAULTBAKE_ELDRITCH_COMPILER");
    for config in ["", "[reactions]\ngame = \"eldritch\""] {
        let (project, stems) = eldritch(config);
        project.build(&[]).expect(0);
        for stem in stems {
            run(&compiler, &[&format!("mod/{stem}.config"), "theirs.ccf"], &project);
            assert!(baked(&project, &format!("{stem}.ccf"), ".ccf") == project.read("theirs.ccf"), "{stem} differs");
        }
    }
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn eldritchs_slips_are_warnings_and_its_files_unbake() {
    let (project, stems) = eldritch("");
    let problems = project.build(&[]).expect(0).problems();
    let count = |code: &str| problems.iter().filter(|problem| problem.starts_with(code)).count();
    assert_eq!((count("duplicate-key"), count("unclosed-string")), (17, 3));
    for stem in stems {
        project.write("a.ccf", baked(&project, &format!("{stem}.ccf"), ".ccf"));
        project.run(&["encode", "a.ccf", "-o", &format!("{stem}.config")]).expect(0);
        project.run(&["encode", &format!("{stem}.config"), "-o", &format!("{stem}.ccf")]).expect(0);
        assert!(project.read("a.ccf") == project.read(&format!("{stem}.ccf")), "{stem} differs");
    }
}

#[needs(VAULTBAKE_ZETA)]
#[test]
fn zetas_three_typos_are_its_only_errors() {
    let tree = given("VAULTBAKE_ZETA");
    let project = project(&zeta::config(&tree), &[]);
    zeta::sources(&tree).iter().for_each(|(name, bytes)| project.write(&format!("mod/{name}"), bytes));
    let diagnostics = project.build(&[]).expect(1).events("diagnostic");
    let errors: Vec<_> =
        diagnostics.iter().filter(|event| event["severity"] == "error").map(crate::common::describe).collect();
    assert_eq!(errors, zeta::TYPOS.map(|(file, line, _)| format!("syntax {file}:{line}")));
}

/// The original lists an event's parameters in the order of a hash table, so they are compared by name.
fn parameters_by_name(mut json: Value) -> Value {
    let sections = json["sections"].as_object_mut().unwrap().values_mut();
    for keys in sections.filter(|keys| keys["ActionType"] == "SendEvent").filter_map(Value::as_object_mut) {
        let mut take = |key: String| keys.remove(&key);
        let parameter =
            |index| Some((take(format!("Parameter{index}Name"))?.to_string(), take(format!("Parameter{index}Value"))?));
        let parameters: Map<_, _> = (0..).map_while(parameter).collect();
        keys.insert("parameters".into(), parameters.into());
    }
    // Which floats are whole is listed in the order of the keys.
    let floats = json["floats"].as_object_mut().unwrap().values_mut().filter_map(Value::as_array_mut);
    floats.for_each(|keys| keys.sort_by_key(Value::to_string));
    json
}

#[needs(VAULTBAKE_ZETA, VAULTBAKE_PYTHON2, VAULTBAKE_ZETA_COMPILER)]
#[test]
fn zeta_lowers_to_the_keys_and_values_of_its_own_compiler() {
    let [tree, python, compiler] = ["VAULTBAKE_ZETA", "VAULTBAKE_PYTHON2", "VAULTBAKE_ZETA_COMPILER"].map(given);
    let (sources, ours, theirs) = (zeta::sources(&tree), project("", &[]), project("", &[]));
    assert_eq!(sources.len(), 28);
    let mut tags = String::from("[reactions.tags]\n");
    for (name, bytes) in &sources {
        ours.write(&format!("mod/{name}"), zeta::mended(name, bytes));
        run(&python, &[tree.join(zeta::COMPILER).to_str().unwrap(), &format!("mod/{name}"), "theirs.config"], &ours);
        let lowered = ours.text("theirs.config");
        tags.extend(
            lowered
                .split_once("[+lmAuto_")
                .map(|(_, rest)| format!("'{name}' = '{}'\n", rest.split('_').next().unwrap())),
        );
        theirs.write(&format!("mod/{}", name.replace(".loom", ".config")), lowered);
    }
    ours.write("config.toml", format!("layers = ['mod']\n{}{tags}", zeta::config(&tree)));
    ours.build(&[]).expect(0);
    theirs.build(&[]).expect(0);

    for (name, _) in &sources {
        let key = name.replace(".loom", ".ccf");
        let [our_json, their_json] = [&ours, &theirs].map(|project| parameters_by_name(project.asset(&key)));
        for (section, keys) in their_json["sections"].as_object().unwrap() {
            assert_eq!(our_json["sections"][section], *keys, "[{section}] of {name}");
        }
        assert!(our_json == their_json, "{name} differs");

        // That comparison read both texts with our INI reader, so hold the reader to the game's on both.
        ours.write("lowered.config", baked(&ours, &key, ".config"));
        for (project, text) in
            [(&ours, "lowered.config".into()), (&theirs, format!("mod/{}", name.replace(".loom", ".config")))]
        {
            run(&compiler, &[&text, "theirs.ccf"], project);
            assert!(baked(project, &key, ".ccf") == project.read("theirs.ccf"), "{text} of {name} bakes differently");
        }
    }
}
