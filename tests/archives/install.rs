use crate::common::Project;
use crate::common::watching::eventually;
use crate::dat::{dat1, said, saying, stored};

const NAMES: &str = "abcdefghij";

/// Makes an install in which each of `layers` has one file fewer than the one before. The build then says their names
/// in order only if that is their order of priority.
fn install(layers: &[&str], others: &[(&str, &str)]) -> Project {
    let project = Project::with(&[("config.toml", "install = 'game'")]);
    others.iter().for_each(|(path, text)| project.write(&format!("game/{path}"), text));
    for (index, layer) in layers.iter().enumerate() {
        if layer.to_lowercase().ends_with(".dat") {
            project.write(&format!("game/{layer}"), saying(layer, &NAMES[index..]));
        } else {
            let write = |name| project.write(&format!("game/{layer}/{name}.msg"), format!("{{1}}{{}}{{{layer}}}"));
            NAMES[index..].chars().for_each(write);
        }
    }
    project
}

#[track_caller]
fn assert_order(project: &Project, layers: &[&str]) {
    project.build(&[]).expect(0);
    assert_eq!(said(project, &NAMES[..layers.len()]), layers);
}

#[test]
fn the_install_case_says_master_patch_mod_loose() {
    let project = Project::from_case("dat/install");
    project.write("config.toml", "install = '.'");
    project.build(&[]).expect(0);
    let text = |name| {
        project.asset(&format!("text/english/game/{name}.msg")).as_object().unwrap().values().next().unwrap()["text"]
            .clone()
    };
    assert_eq!(["a", "b", "c", "d"].map(text), ["master", "patch", "mod", "loose"]);
}

#[test]
fn sfall_has_its_order() {
    let layers = [
        "MASTER.DAT",
        "f2_res.dat",
        "Critter.dat",
        "sfall_ru.dat",
        "patch000.dat",
        "PATCH001.DAT",
        "extra",
        "mods/Z.dat",
        "mods/My Mod",
        "Data",
    ];
    let order = "\u{feff}my mod\r\n\tz.DAT ; why\r\n#off.dat\r\nmissing.dat\n..\\outside.dat\r\\my mod # again\r\n";
    let ddraw = "[extrapatches]\r\n;PatchFile8=mods\\off.dat\r\nPatchFile7 = .\\extra\r\n";
    let project = install(&layers, &[("mods/MODS_ORDER.TXT", order), ("ddraw.ini", ddraw)]);
    for unused in ["mods/off.dat", "outside.dat", "sfall.dat", "patch100.dat"] {
        project.write(&format!("game/{unused}"), saying(unused, "az"));
    }
    assert_order(&project, &layers);
    assert!(project.assets()["z.msg"].is_null());
}

#[test]
fn without_sfall_a_patch_outranks_the_data_folder() {
    let layers = ["master.dat", "critter.dat", "data", "patch000.dat"];
    assert_order(&install(&layers, &[]), &layers);
}

#[test]
fn without_a_list_sfall_loads_the_archives_of_mods_by_name() {
    let layers = ["master.dat", "mods/a.dat", "mods/b.dat", "data"];
    assert_order(&install(&layers, &[("ddraw.dll", ""), ("mods/folder/a.msg", "{1}{}{off}")]), &layers);
}

#[test]
fn the_games_settings_name_the_layers() {
    let layers = ["../base.dat", "critter.dat", "mine002.dat", "loose"];
    let cfg =
        "[system]\r\nmaster_dat=..\\base.dat\r\ncritter_dat=C:\\Games\\F2\\CRITTER.DAT\r\nmaster_patches=loose\r\n";
    let others = [("FALLOUT2.CFG", cfg), ("ddraw.dll", ""), ("ddraw.ini", "[Misc]\nPatchFile=mine%03d.dat")];
    assert_order(&install(&layers, &others), &layers);
}

#[test]
fn fallout_1_has_no_patches_and_no_mods() {
    let project = install(&["master.dat", "data"], &[("ddraw.dll", "")]);
    project.write("game/master.dat", dat1(".", &["A.MSG", "B.MSG"].map(|name| stored(name, "{1}{}{master.dat}"))));
    project.write("game/patch000.dat", saying("patch", "ab"));
    assert_order(&project, &["master.dat", "data"]);
}

#[test]
fn layers_lie_above_the_install() {
    let project = install(&["master.dat", "data"], &[]);
    project.write("mine/b.msg", "{1}{}{mine}");
    project.build(&["mine"]).expect(0);
    assert_eq!(said(&project, "abc"), ["master.dat", "mine", "data"]);
}

#[test]
fn a_folder_that_is_no_game_is_refused() {
    let run = install(&["data"], &[]).run(&["build"]).expect(2);
    assert!(run.stderr.contains("is not a game's folder"), "{}", run.stderr);
}

#[test]
fn watch_follows_the_load_order() {
    for polling in [&[][..], &["--poll"]] {
        let project = install(&["master.dat"], &[]);
        let _watching = project.watch(polling);
        let becomes = |text: &str| eventually(text, || said(&project, "a") == [text]);
        project.write("game/PATCH000.DAT", saying("patch", "a"));
        becomes("patch");
        project.write("game/mods/mods_order.txt", "one.dat\ntwo\n");
        project.write("game/mods/one.dat", saying("one", "a"));
        becomes("one");
        project.write("game/mods/two/a.msg", "{1}{}{two}");
        becomes("two");
        project.write("game/mods/mods_order.txt", "two\none.dat\n");
        becomes("one");
        project.write("game/mods/mods_order.txt", ";two\n");
        becomes("patch");
    }
}
