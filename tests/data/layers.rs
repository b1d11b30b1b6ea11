//! Several folders make one tree, and the output depends on nothing but its contents.

use crate::common::{Project, outputs};

fn script(text: &str) -> String {
    format!("procedure start begin display_msg({text}); end")
}

#[test]
fn the_higher_layer_wins_in_any_letter_case() {
    let project = Project::with(&[
        ("base/Text/A.MSG", "{1}{}{base}"),
        ("mod/text/a.msg", "{1}{}{mod}"),
        ("base/old/Shop.ssl", &script("1")),
        ("mod/new/SHOP.SSL", &format!("#include \"..\\Lib\\Fare.h\"\n{}", script("FARE"))),
        ("base/lib/fare.H", "#define FARE 777"),
    ]);
    project.build(&["base", "mod"]).expect(0);
    assert_eq!(project.asset("text/a.msg")["1"]["text"], "mod");
    let module = project.assets()["scripts/shop.int"]["file"].as_str().unwrap().to_owned();
    assert!(project.text(&format!("out/{module}")).contains("777"));

    let explained = project.run(&["explain", "Scripts\\Shop.int", "base", "mod"]).expect(0).stdout.replace('\\', "/");
    for line in ["source: new/SHOP.SSL", "hides: old/Shop.ssl", "lib/fare.H", "because it was new"] {
        assert!(explained.contains(line), "{explained}");
    }
    assert!(project.run(&["explain", "scripts/shpo.int", "mod"]).expect(1).stderr.contains("`scripts/shop.int`"));
}

#[test]
fn two_selected_sources_with_one_stem_are_an_error_that_names_both() {
    let names = ["a/shop.ssl", "b/Shop.ssl", "gl_clock.ssl", "hs_hit.ssl", "inn.ssl", "spare.ssl"];
    let project = Project::with(&[("scripts/scripts.lst", "Shop.int ; a shop\r\nINN.INT")]);
    names.iter().for_each(|name| project.write(name, script("1")));
    let run = project.build(&[]).expect(1);
    assert!(run.stdout.contains("a/shop.ssl and b/Shop.ssl"), "{run:?}");

    project.write("config.toml", "exclude = ['B\\']\n[scripts]\nselect = \"listed\"");
    project.build(&["--only", "script"]).expect(0);
    let keys: Vec<String> = project.assets().as_object().unwrap().keys().cloned().collect();
    assert_eq!(
        keys,
        ["gl_clock.int", "hs_hit.int", "inn.int", "scripts.lst", "shop.int"].map(|name| format!("scripts/{name}"))
    );
}

#[test]
fn output_is_the_same_for_any_thread_count_and_from_any_folder() {
    let (one, other) = (Project::sample(), Project::sample());
    one.build(&["--jobs", "1"]).expect(0);
    let config = other.path("config.toml");
    Project::new().build(&["--jobs", "2", "--config", config.to_str().unwrap()]).expect(0);
    assert!(outputs(&one.path("out")) == outputs(&other.path("out")));
}

#[test]
fn every_output_is_named_by_the_hash_of_its_bytes() {
    let project = Project::sample();
    project.build(&[]).expect(0);
    let mut files = outputs(&project.path("out"));
    files.remove("manifest.json").unwrap();
    assert!(files.iter().all(|(name, bytes)| name.rsplit('.').nth(1) == Some(&blake3::hash(bytes).to_hex()[..16])));
}

#[test]
fn the_summary_counts_the_files_that_nothing_is_made_from() {
    let used = format!("#include \"used.h\"\n{}", script("1"));
    let project =
        Project::with(&[("a.ssl", &used), ("used.h", ""), ("notes.txt", ""), ("intro.mve", ""), (".hidden", "")]);
    assert!(project.run(&["build"]).expect(0).stdout.contains("2 files ignored"));
    assert_eq!(project.build(&[]).built()["ignored"], 2);
}

#[test]
fn the_root_config_asks_nothing_of_other_layers() {
    let project = Project::sample();
    project.write("other/a.msg", "");
    project.write("other/a.blocks", "*Block* A b\nShout (c)\n*EndBlock*");
    assert_eq!(project.build(&["other"]).expect(0).built()["changed"], serde_json::json!(["a.blocks", "a.msg"]));
}

#[test]
fn only_leaves_other_kinds_as_they_are() {
    let project = Project::with(&[("a.msg", "{1}{}{old}"), ("a.lst", "old"), ("b.lst", "")]);
    project.build(&[]).expect(0);
    project.write("a.msg", "{1}{}{new}");
    project.write("a.lst", "new");
    project.remove("b.lst");
    assert_eq!(project.build(&["--only", "text"]).expect(0).built()["changed"], serde_json::json!(["a.msg"]));
    assert!(project.asset("a.lst")["lines"][0] == "old" && project.asset("b.lst").is_object());
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_a_loop() {
    let project = Project::with(&[("mod/a.msg", "{1}{}{a}"), ("elsewhere/b.msg", "{1}{}{b}")]);
    for (target, link) in
        [("../elsewhere", "mod/linked"), (".", "mod/itself"), ("../mod", "elsewhere/back"), ("gone", "mod/c.msg")]
    {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    assert_eq!(project.build(&["mod"]).expect(0).built()["changed"], serde_json::json!(["a.msg", "linked/b.msg"]));
}
