use crate::common::watching::eventually;
use crate::common::{Project, outputs, repository};
use crate::dat::saying;
use std::collections::BTreeMap;

const SHOP: &str = "#include \"../price.h\"\nprocedure start begin display_msg(PRICE); end";

fn project(config: &str) -> Project {
    let project = Project::with(&[
        ("config.toml", config),
        ("data/Text/English/Shop.MSG", "{1}{}{rope}\r\n"),
        ("data/data/city.txt", "[Area 00]"),
        ("data/scripts/SHOP.INT", "an older build"),
        ("data/README.md", ""),
        ("data/notes/todo.txt", ""),
        ("src/town/Shop.ssl", SHOP),
        ("src/price.h", "#define PRICE 1"),
    ]);
    project.write("base.dat", saying("base", "a"));
    project
}

const BOTH: &str =
    "layers = ['base.dat', 'data', 'src']\n[game]\nfolder = 'play'\narchive = 'play.dat'\nexclude = ['notes']";

fn played(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    outputs(&project.path(folder)).into_iter().filter(|(path, _)| !path.starts_with('.')).collect()
}

fn compiled(project: &Project) -> Vec<u8> {
    project.run(&["compile", "-q", "src/town/Shop.ssl", "-o", "shop.int"]).expect(0);
    project.read("shop.int")
}

#[track_caller]
fn assert_archive_is_the_folder_packed(project: &Project) {
    project.run(&["pack", "play", "-o", "packed.dat"]).expect(0);
    assert!(project.read("play.dat") == project.read("packed.dat"));
}

#[test]
fn the_mod_has_its_own_files_and_compiled_scripts() {
    let project = project(BOTH);
    project.build(&[]).expect(0);
    let expected = [
        ("data/city.txt", project.read("data/data/city.txt")),
        ("scripts/shop.int", compiled(&project)),
        ("text/english/shop.msg", project.read("data/Text/English/Shop.MSG")),
    ];
    assert_eq!(played(&project, "play"), expected.map(|(path, bytes)| (path.to_owned(), bytes)).into());
    assert_archive_is_the_folder_packed(&project);

    let modified = |path| std::fs::metadata(project.path(path)).unwrap().modified().unwrap();
    let before = ["play.dat", "play/scripts/shop.int", "play/data/city.txt"].map(modified);
    project.remove("out");
    project.build(&[]).expect(0);
    assert_eq!(["play.dat", "play/scripts/shop.int", "play/data/city.txt"].map(modified), before);
}

#[test]
fn watch_keeps_it_current_and_keeps_the_last_good_script() {
    let project = project(BOTH);
    let watching = project.watch(&[]);
    project.write("src/price.h", "#define PRICE 2");
    watching.until_changed("scripts/shop.int");
    let good = compiled(&project);
    assert_eq!(project.read("play/scripts/shop.int"), good);

    project.write("src/price.h", "");
    watching.until(|event| event["failed"] == 1);
    project.write("data/art/new.bin", [7; 999]);
    project.remove("data/data");
    eventually("files follow", || project.path("play/art/new.bin").exists() && !project.path("play/data").exists());
    project.write("data/z.msg", "");
    watching.until_changed("z.msg");
    assert_eq!(project.read("play/scripts/shop.int"), good);
    assert_archive_is_the_folder_packed(&project);
}

#[test]
fn it_is_never_input_inside_a_layer_or_in_the_install() {
    let project = Project::with(&[("game/mods/mods_order.txt", "mine\nmine.dat"), ("mod/gone.msg", "")]);
    project.write("game/master.dat", saying("master", "a"));
    let in_install =
        "install = 'game'\nlayers = ['mod']\n[game]\nfolder = 'game/mods/mine'\narchive = 'game/mods/mine.dat'";
    let in_layer =
        "layers = ['game/master.dat', 'mod']\npassthrough = ['**']\n[game]\nfolder = 'mod/p'\narchive = 'mod/p.dat'";
    for (config, folder) in [(in_install, "game/mods/mine"), (in_layer, "mod/p")] {
        project.write("config.toml", config);
        project.write("mod/gone.msg", "");
        project.build(&[]).expect(0);
        assert_eq!(Vec::from_iter(played(&project, folder).into_keys()), ["gone.msg"]);
        project.remove("mod/gone.msg");
        project.build(&[]).expect(0);
        assert_eq!(Vec::from_iter(project.assets().as_object().unwrap().keys()), ["a.msg"]);
        assert!(played(&project, folder).is_empty());
    }
}

#[test]
fn a_json_source_is_there_in_the_games_format() {
    let (project, map) = (project(BOTH), repository("tests/cases/map/maps/padded.map"));
    project.write("data/maps/yard.map", "an older one");
    let json = project.run(&["inspect", map.to_str().unwrap(), "--format", "json"]).expect(0).stdout;
    project.write("data/maps/yard.map.json", json);
    project.build(&[]).expect(0);
    assert_eq!(played(&project, "play/maps"), [("yard.map".to_owned(), std::fs::read(map).unwrap())].into());
}

#[test]
fn its_layers_can_be_chosen() {
    let project =
        project("layers = ['base.dat', 'data', 'src']\n[game]\nfolder = 'play'\nlayers = ['base.dat', 'src']");
    project.build(&[]).expect(0);
    assert_eq!(Vec::from_iter(played(&project, "play").into_keys()), ["a.msg", "scripts/shop.int"]);
}

#[test]
fn it_never_costs_a_file_that_is_not_its_own() {
    for (setting, status, complaint) in [
        ("folder = 'data'", 2, "would write over the layer"),
        ("folder = '.'", 2, "would write over the layer"),
        ("archive = 'base.dat'", 2, "would write over the layer"),
        ("archive = 'src/price.h'", 2, "must end in `.dat`"),
        ("layers = ['theirs']", 2, "not one of the layers"),
        ("folder = 'data/scripts'", 1, "holds the source"),
        ("folder = 'theirs'", 1, "is not vaultbake's"),
        ("archive = 'theirs/x.dat'", 1, "is not vaultbake's"),
    ] {
        let project = project(&format!("layers = ['base.dat', 'data', 'src']\n[game]\n{setting}"));
        ["theirs/x.dat", "theirs/scripts/shop.int"].iter().for_each(|path| project.write(path, "theirs"));
        let before = outputs(&project.path(""));
        let run = project.run(&["build"]).expect(status);
        assert!(run.stderr.contains(complaint), "{setting}: {}", run.stderr);
        assert!(before.iter().all(|(path, bytes)| project.read(path) == *bytes), "{setting}");
    }
}
