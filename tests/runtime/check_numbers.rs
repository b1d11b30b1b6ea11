//! Tests `check` on the numbers that scripts and their macros repeat from other files.

use crate::common::Project;
use crate::{add_map, findings};

const GLOBALS: (&str, &str) =
    ("data/vault13.gam", "GAME_GLOBAL_VARS:\nGVAR_A :=0;\nGVAR_B :=0;\nGVAR_C :=0;\nGVAR_D :=0;\n");

fn script(header: &str, body: &str) -> String {
    format!("{header}\nprocedure start begin\n{body}\nend")
}

#[test]
fn a_global_must_be_in_its_file() {
    let project = Project::with(&[
        GLOBALS,
        ("a.ssl", &script("", "set_global_var(3, global_var(4));\nif 0 then set_global_var(9, 1);")),
    ]);
    assert_eq!(
        findings(&project, &[]),
        ["missing-variable a.ssl:3: there is no global variable 4: data/vault13.gam has 4"]
    );
    project.remove(GLOBALS.0);
    assert_eq!(findings(&project, &[]), [""; 0]);
}

#[test]
fn macros_that_one_inserted_line_shifted_are_one_finding() {
    let header = "#define GVAR_A 0\n#define GVAR_C (1)\n#define GVAR_D (2)\n#define GVAR_ALIAS 3";
    let project = Project::with(&[GLOBALS, ("a.ssl", &script("#include \"global.h\"", "")), ("global.h", header)]);
    let expected =
        "macro-number global.h:2: `GVAR_C` is 1, but that name is variable 2 of data/vault13.gam; variable 1 is GVAR_B";
    assert_eq!(findings(&project, &[]), [expected]);
    assert!(project.run(&["check"]).stderr.contains("off by as much: GVAR_D"));
}

#[test]
fn two_macros_may_share_a_number_only_as_an_alias_or_unused() {
    for (second, body, expected) in [
        ("(7)", "set_global_var(GVAR_X, global_var(GVAR_Y));", 1),
        ("(7)", "set_global_var(GVAR_X, 1);", 0),
        ("GVAR_X", "set_global_var(GVAR_X, global_var(GVAR_Y));", 0),
    ] {
        let project = Project::with(&[("a.ssl", &script(&format!("#define GVAR_X 7\n#define GVAR_Y {second}"), body))]);
        let found = findings(&project, &["--show", "shared-number"]);
        assert!(found.len() == expected && found.iter().all(|it| it.starts_with("shared-number a.ssl:2")), "{found:?}");
    }
}

#[test]
fn a_map_variable_is_held_against_the_map_that_the_script_is_on() {
    let project = Project::with(&[
        ("scripts/scripts.lst", "a.int"),
        ("maps/camp.gam", "MAP_GLOBAL_VARS:\nMVAR_A :=0;\nMVAR_B :=0;"),
    ]);
    add_map(&project, "camp", 1);
    project.write("a.ssl", script("#define MVAR_B 0", "set_map_var(MVAR_B, map_var(2));"));
    let expected = [
        "macro-number a.ssl:1: `MVAR_B` is 0, but that name is variable 1 of maps/camp.gam; variable 0 is MVAR_A",
        "missing-variable a.ssl:3: there is no map variable 2 where this script runs: maps/camp.gam has 2",
    ];
    assert_eq!(findings(&project, &["--only", "script"]), expected);
    project.write("a.ssl", script("", "if cur_map_index == 4 then set_map_var(2, 1);"));
    assert_eq!(findings(&project, &["--only", "script"]), [""; 0]);
}

#[test]
fn an_import_needs_an_exporter_on_its_own_map() {
    let project = Project::with(&[
        ("scripts/scripts.lst", "yard.int\nhall.int"),
        ("yard.ssl", &script("export variable gate;", "")),
    ]);
    add_map(&project, "yard", 1);
    add_map(&project, "hall", 2);
    project.write("hall.ssl", script("import variable gate;", "gate := 1;"));
    let expected = "unexported-import hall.ssl:3: `gate` is imported, but no script on maps/hall.map exports it; only \
                    scripts/yard.int does";
    assert_eq!(findings(&project, &["--only", "script"]), [expected]);
    project.write("hall.ssl", script("import variable gate;", "if cur_map_index == 1 then gate := 1;"));
    assert_eq!(findings(&project, &["--only", "script"]), [""; 0]);
    for meeting in ["gate := create_object_sid(0, 0, 0, 1);", "party_add(self_obj); gate := 1;"] {
        project.write("hall.ssl", script("import variable gate;", meeting));
        assert_eq!(findings(&project, &["--only", "script"]), [""; 0]);
    }
}

#[test]
fn constant_pids_maps_and_sounds_must_exist() {
    let body = "create_object_sid(PID_KEY, 0, 0, -1);\nload_map(MAP_CAVE, 0);\nload_map(\"none.map\", 0);\nplay_sfx(\"Bell\");";
    let project = Project::with(&[
        ("proto/items/items.lst", "00000001.pro\n"),
        ("data/maps.txt", "[Map 000]\nlookup_name=Cave\nmap_name=cave\n"),
        ("scripts/scripts.lst", "a.int"),
        ("a.ssl", &script("#define PID_KEY 2\n#define MAP_CAVE 1", body)),
    ]);
    let found = findings(&project, &["--only", "script"]);
    let mut places = Vec::from_iter(found.iter().map(|finding| finding.split(": ").next().unwrap()));
    places.sort_by_key(|place| place.split(' ').nth(1));
    let expected = [
        "macro-number a.ssl:1",
        "macro-number a.ssl:2",
        "past-list-end a.ssl:4",
        "not-in-table a.ssl:5",
        "missing-file a.ssl:6",
        "missing-file a.ssl:7",
    ];
    assert_eq!(places, expected, "{found:?}");
}
