//! Tests the three other script languages together in a whole tree.

use crate::common::Project;
use crate::project;
use serde_json::json;

const USER: &str = "[Bell]\nReaction( Rule( \"OnStruck\", \"IsNightPE\" ) ) { Log( \"Dong\" ) }";
const NIGHT: &str = "[IsNightPE]\nPEType = \"ConstantBool\"\nValue = true";

#[test]
fn a_fallout_mods_own_text_files_are_left_alone() {
    let names = ["ddraw.ini", "notes.txt", "fallout2.cfg", "tools/Editor.exe.config", "tools/App.config"];
    let project = project("", &names.map(|name| (name, "[Main]\nMode=hi res ; comment")));
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(project.assets(), json!({}));
}

#[test]
fn a_source_beats_what_is_made_from_it_but_not_a_higher_layer() {
    let project = Project::with(&[("base/a.loom", "From = 1"), ("base/a.config", "From = 2"), ("patch/b.config", "")]);
    project.build(&["base", "patch"]).expect(0);
    assert_eq!(project.asset("a.ccf")["sections"][""]["From"], 1);
    project.write("patch/A.config", "From = 3");
    project.build(&["base", "patch"]).expect(0);
    assert_eq!(project.asset("a.ccf")["sections"][""]["From"], 3);
}

#[test]
fn a_file_is_rebuilt_only_when_what_it_refers_to_comes_or_goes() {
    let project = project("", &[("bell.loom", USER), ("shared/night.config", NIGHT)]);
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(project.assets()["bell.ccf"]["imports"], json!(["shared/night.ccf"]));
    assert_eq!(project.run(&["run", "mod/bell.loom"]).expect(0).stdout, "Dong\n");

    project.write("mod/shared/night.config", NIGHT.replace("true", "false"));
    assert_eq!(project.build(&[]).built()["built"], 1);
    project.write("mod/shared/night.config", NIGHT.replace("Night", "Day"));
    assert_eq!(project.build(&[]).expect(0).problems(), ["undefined-section bell.loom:2"]);
    assert_eq!(project.assets()["bell.ccf"]["imports"], json!([]));
}

#[test]
fn a_watched_tree_ends_as_a_clean_build_does() {
    let project = project("", &[("bell.loom", USER), ("scr/00001a.sock", "return"), ("a.blocks", "")]);
    let watching = project.watch(&[]);
    project.write("mod/night.config", NIGHT);
    watching.until_changed("bell.ccf");
    project.write("mod/dlg/00001a.dlg", "{1}{Hello}");
    watching.until_changed("scr/00001a.scr");
    project.write("mod/a.blocks", "*Block* A b\n*EndBlock*");
    watching.until_changed("a.blocks");

    project.build(&["--out", "clean"]).expect(0);
    assert_eq!(project.text("out/manifest.json"), project.text("clean/manifest.json"));
}

#[test]
fn check_follows_references_across_files() {
    let project = project(
        "",
        &[("a.config", "[One]\nExtends = \"Two\"\n[Aq]\nA = 1"), ("b.config", "[Two]\nExtends = \"One\"\n[Ba]\nA = 1")],
    );
    project.build(&[]).expect(0);
    let mut problems = project.run(&["check", "--format", "json"]).expect(1).problems();
    problems.sort();
    assert_eq!(problems, ["circular-reference b.config:2", "hash-collision b.config:3"]);
}

#[test]
fn needs_lists_what_the_runtimes_leave_to_a_client() {
    let project = project(
        "",
        &[
            ("a.loom", "Reaction( Rule( \"E\", IsNight() ) ) { Ring() SendEvent( \"F\" ) }"),
            ("a.sock", "if has_item(any group, 1) then set_local(1)"),
            ("a.blocks", "*Block* A b\nIf (GetFlag (1), Shake (3))\n*EndBlock*"),
        ],
    );
    let listed = project.run(&["needs"]).expect(0).stdout;
    assert!(["IsNight", "Ring", "has_item", "followers", "shake"].iter().all(|name| listed.contains(name)), "{listed}");
    assert!(["SendEvent", "set_local", "getflag"].iter().all(|name| !listed.contains(name)), "{listed}");
}

#[test]
fn bad_settings_are_refused_with_their_place() {
    let settings = [
        "[reactions]\ngame = 'doom'",
        "[reactions.tags]\n'a.loom' = 'a b'",
        "[sock_monkey.lists]\nitems = 'a'",
        "[blocks.commands]\nSay = [2, 1]",
    ];
    for config in settings {
        let run = project(config, &[("a.blocks", "")]).run(&["build"]).expect(2);
        assert!(run.stderr.contains("config.toml:3"), "{run:?}");
    }
}

#[test]
fn mangled_sources_never_crash_the_compilers() {
    let mut random = fastrand::Rng::with_seed(8);
    let project = project("", &[]);
    for name in ["camp.loom", "tuning.config", "camp.blocks", "scr/00001cellar_door.sock"] {
        let sample = std::fs::read(crate::common::repository("sample/dialects").join(name)).unwrap();
        for index in 0..150 {
            let mut bytes = sample.clone();
            for _ in 0..random.usize(1..6) {
                let at = random.usize(..bytes.len());
                let pieces = ["", "(", ")", "{", "}", ",", "\"", "=", "\\", "é", "#!", "[", "@", "&", "\n", "~", "'"];
                bytes.splice(at..(at + random.usize(..4)).min(bytes.len()), random.choice(pieces).unwrap().bytes());
            }
            project.write(&format!("mod/{index}{}", name.replace('/', "")), bytes);
        }
    }
    let problems = project.run(&["check", "--format", "json"]).expect(1).problems();
    assert!(problems.len() > 100 && problems.iter().all(|problem| !problem.starts_with("internal")), "{problems:?}");
}
