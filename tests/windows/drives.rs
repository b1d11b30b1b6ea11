//! Paths with drive letters. Under Wine and on GitHub, the two folders of these tests are on different drives.

use crate::common::Project;
use crate::{message, script, until_text};
use std::path::Path;

fn near_and_far() -> (Project, Project) {
    let far = Project::below(&std::path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap());
    far.write("data/text/english/far.msg", message("far"));
    far.write("headers/fare.h", "#define FARE 7");
    (Project::with(&[("data/scripts/a.ssl", &format!("#include \"fare.h\"\n{}", script("FARE")))]), far)
}

/// The ways to write one absolute path.
fn spellings(path: &Path) -> [String; 4] {
    let plain = path.to_str().unwrap().replace('/', "\\");
    [plain.replace('\\', "/"), plain.to_lowercase(), format!(r"\\?\{plain}"), plain]
}

#[test]
fn every_spelling_of_a_path_gives_one_manifest() {
    let (near, far) = near_and_far();
    let manifests = spellings(&far.path("")).map(|far_folder| {
        let (layers, include) = (format!("['{far_folder}data', 'data']"), format!("['{far_folder}headers']"));
        let config = format!("layers = {layers}\nscripts.include = {include}\ngame.folder = '{far_folder}play'");
        near.write("config.toml", config);
        near.build(&["--out", &format!("{far_folder}out")]).expect(0);
        assert_eq!(far.text("play/text/english/far.msg"), message("far"));
        let manifest = far.text("out/manifest.json");
        ["out", "play"].iter().for_each(|folder| far.remove(folder));
        manifest
    });
    assert!(manifests[0].contains("far.msg") && manifests[0].contains("scripts/a.int"));
    assert!(manifests.iter().all(|manifest| *manifest == manifests[0]));
}

#[test]
fn an_output_that_covers_a_layer_is_refused_in_any_spelling() {
    let (near, _far) = near_and_far();
    for out in spellings(&near.path("data")) {
        assert!(near.build(&["data", "--out", &out]).expect(2).stdout.contains("output folder"), "{out}");
    }
}

#[test]
fn commands_take_files_on_another_drive() {
    let (near, far) = near_and_far();
    for folder in spellings(&far.path("")) {
        let [include, bytecode, archive] = ["headers", "a.int", "a.dat"].map(|name| format!("{folder}{name}"));
        near.run(&["compile", "-I", &include, "data\\scripts\\a.ssl", "-o", &bytecode]).expect(0);
        assert_eq!(near.run(&["run", &bytecode]).expect(0).lines(), ["7"]);
        assert!(near.run(&["decompile", &bytecode]).expect(0).stdout.contains("display_msg(7)"));
        near.run(&["pack", "data", "-o", &archive]).expect(0);
        near.run(&["unpack", &archive, "-o", &format!("{folder}copy")]).expect(0);
        assert_eq!(far.read("copy/scripts/a.ssl"), near.read("data/scripts/a.ssl"));
        ["a.int", "a.dat", "copy"].iter().for_each(|made| far.remove(made));
    }
}

#[test]
fn another_drive_is_watched() {
    let (near, far) = near_and_far();
    let [layer, header] = ["data", "headers\\fare.h"].map(|path| far.path(path).display().to_string());
    near.write("config.toml", format!("layers = ['{layer}', 'data']\ngame.folder = 'play'"));
    near.write("data/scripts/a.ssl", format!("#include \"{header}\"\n{}", script("FARE")));
    let watching = near.watch(&[]);
    far.write("headers/fare.h", "#define FARE 8");
    watching.until_changed("scripts/a.int");
    far.write("data/text/english/far.msg", message("farther"));
    until_text(&near, "play/text/english/far.msg", &message("farther"));
}
