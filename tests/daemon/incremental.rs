//! Each change rebuilds what it affects, and nothing else.

use crate::common::{Project, outputs};
use crate::{clean_manifest, module, script};
use serde_json::json;

/// Builds, and checks how many assets were made again and which came out different.
#[track_caller]
fn assert_rebuilds(project: &Project, built: usize, changed: &[&str]) {
    let event = project.build(&[]).expect(0).built();
    assert_eq!(json!([event["built"], event["changed"]]), json!([built, changed]));
    assert!(Some(project.read("out/manifest.json")) == clean_manifest(project));
}

fn edit(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.text(path);
    assert!(text.contains(old), "{text}");
    project.write(path, text.replacen(old, new, 1));
}

fn with_header() -> Project {
    let project = Project::with(&[
        ("config.toml", "layers = ['base', 'mod']\n[scripts]\ninclude = ['lib']"),
        ("lib/fare.h", "#define FARE 1\n#define TIP 2\n"),
        ("base/a.ssl", &format!("#include \"fare.h\"\n{}", script("FARE"))),
        ("base/b.ssl", &format!("#include \"fare.h\"\n#ifdef LATE\nvariable late;\n#endif\n{}", script("TIP"))),
        ("mod/c.ssl", &script("3")),
    ]);
    project.build(&[]).expect(0);
    project
}

#[test]
fn a_header_edit_reaches_only_the_scripts_that_use_what_changed() {
    let project = with_header();
    assert_rebuilds(&project, 0, &[]);
    edit(&project, "lib/fare.h", "FARE 1", "FARE 5");
    assert_rebuilds(&project, 1, &["scripts/a.int"]);
    assert!(project.run(&["explain", "scripts/a.int"]).stdout.contains("because fare.h changed"));
    edit(&project, "lib/fare.h", "#define FARE", "// a remark\n#define FARE");
    assert_rebuilds(&project, 0, &[]);
    edit(&project, "lib/fare.h", "#define FARE", "#define UNUSED 9\n#define FARE");
    assert_rebuilds(&project, 0, &[]);
    edit(&project, "lib/fare.h", "#define UNUSED", "#define LATE");
    assert_rebuilds(&project, 1, &["scripts/b.int"]);
    edit(&project, "lib/fare.h", "#define LATE 9\n", "");
    assert_rebuilds(&project, 1, &["scripts/b.int"]);
}

#[test]
fn a_new_macro_reaches_a_script_however_it_is_named() {
    let uses = [
        "#define q(x) #x\n#define e(x) q(x)\nvariable v := e(NEW);",
        "#define j(a, b) a##b\nvariable j(NE, W);",
        "#define INNER NEW\n#define OUTER(x) x INNER\nOUTER(variable);",
        "#if NEW\nvariable v;\n#endif",
        "#if defined NEW\nvariable v;\n#endif",
        "#define NEW clash",
        "#include \"other.h\"",
    ];
    for source in uses {
        let project = Project::with(&[("a.h", ""), ("other.h", "#define NEW clash")]);
        project.write("a.ssl", format!("#include \"a.h\"\n{source}\n{}", script("1")));
        project.build(&[]).expect(0);
        project.write("a.h", "#define NEW 1");
        assert_eq!(project.build(&[]).built()["cached"], 0, "{source}");
    }
}

#[test]
fn a_header_earlier_on_the_search_path_takes_over() {
    let project = with_header();
    project.write("mod/FARE.H", "#define FARE 77\n#define TIP 2\n");
    assert_rebuilds(&project, 2, &["scripts/a.int"]);
    assert!(module(&project, "scripts/a.int").contains("77"));
    project.remove("mod/FARE.H");
    assert_rebuilds(&project, 2, &["scripts/a.int"]);
}

#[test]
fn adding_shadowing_renaming_and_deleting() {
    let project = with_header();
    project.write("base/c.ssl", script("4"));
    assert_rebuilds(&project, 0, &[]);
    project.remove("mod/c.ssl");
    assert_rebuilds(&project, 1, &["scripts/c.int"]);
    std::fs::rename(project.path("base/c.ssl"), project.path("base/d.ssl")).unwrap();
    assert_eq!(project.build(&[]).built()["removed"], json!(["scripts/c.int"]));
    assert!(!outputs(&project.path("out")).keys().any(|file| file.starts_with("scripts/c.")));
}

#[test]
fn an_edit_that_keeps_size_and_time_is_still_seen() {
    let project = with_header();
    let time = project.path("mod/c.ssl").metadata().unwrap().modified().unwrap();
    project.write("mod/c.ssl", script("4"));
    std::fs::File::options().write(true).open(project.path("mod/c.ssl")).unwrap().set_modified(time).unwrap();
    assert_rebuilds(&project, 1, &["scripts/c.int"]);
}

#[test]
fn lists_names_palettes_and_settings() {
    let project = Project::sample();
    let all = project.build(&[]).expect(0).built();
    let assets = project.assets();
    let of_kind = |kind: &str| -> Vec<&str> {
        assets.as_object().unwrap().iter().filter(|(_, entry)| entry["kind"] == kind).map(|(key, _)| &**key).collect()
    };
    assert_eq!(project.build(&[]).built()["cached"], all["built"]);

    let list = "art/scenery/scenery.lst";
    project.write(&format!("sample/{list}"), project.text(&format!("sample/{list}")) + "unused.frm\n");
    assert_rebuilds(&project, 1, &[list]);

    edit(&project, "sample/text/english/game/pro_item.msg", "{100}{}{", "{100}{}{Old ");
    assert_rebuilds(&project, 2, &["proto/items/00000001.pro", "text/english/game/pro_item.msg"]);

    let mut palette = project.read("sample/color.pal");
    palette[30] ^= 1;
    project.write("sample/color.pal", palette);
    let changed = [of_kind("sprite"), vec!["color.pal"]].concat();
    assert_rebuilds(&project, changed.len(), &changed);

    project.write("config.toml", project.text("config.toml") + "\n[scripts]\ndefine = { UNUSED = 1 }\n");
    assert_rebuilds(&project, of_kind("script").len(), &[]);
}

#[test]
fn a_restored_cache_hits_in_a_fresh_checkout_elsewhere() {
    let (first, second) = (with_header(), Project::new());
    second.copy(&first.path(""), "");
    assert_rebuilds(&second, 0, &[]);

    let (first, second) = (Project::sample(), Project::new());
    first.build(&[]).expect(0);
    second.copy(&first.path(""), "");
    assert_rebuilds(&second, 0, &[]);
}

#[test]
fn build_leaves_a_broken_asset_out_and_keeps_saying_so() {
    let project = with_header();
    project.write("mod/c.ssl", "procedure");
    assert_eq!(project.build(&[]).expect(1).built()["removed"], json!(["scripts/c.int"]));
    assert_eq!(project.build(&[]).expect(1).problems(), ["syntax c.ssl:1"]);
}
