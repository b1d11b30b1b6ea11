use crate::common::{Project, corpus, given, outputs, repository};
use crate::dat::{dat2, stored};
use std::collections::BTreeMap;
use std::process::Command;
use vaultbake_test_needs::needs;

/// Makes files that compress and files that do not, with names that sort differently by case.
fn random_mod(seed: u64, reversed: bool) -> Project {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut files = Vec::from_iter((0..60).map(|number| {
        let folder = random.choice(["", "art/", "Text/En glish/", "_x/"]).unwrap();
        let (first, spread) = (random.choice(['_', 'a', 'B', '[', '1']).unwrap(), random.choice([1, 255]).unwrap());
        let bytes = Vec::from_iter((0..random.choice([0, 1, 50, 70_000]).unwrap()).map(|_| random.u8(..=spread)));
        (format!("mod/{folder}{first}{number}.bin"), bytes)
    }));
    if reversed {
        files.reverse();
    }
    let project = Project::new();
    files.iter().for_each(|(path, bytes)| project.write(path, bytes));
    project.run(&["pack", "mod", "-o", "mod.dat"]).expect(0);
    project
}

#[test]
fn packing_is_reproducible_and_unpacking_undoes_it() {
    let (project, twin) = (random_mod(1, false), random_mod(1, true));
    assert!(project.read("mod.dat") == twin.read("mod.dat"));
    project.run(&["unpack", "mod.dat", "-o", "back"]).expect(0);
    assert!(outputs(&project.path("back")) == outputs(&project.path("mod")));
}

/// A DAT1 has its names in capitals.
fn in_capitals(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    outputs(&project.path(folder)).into_iter().map(|(path, bytes)| (path.to_uppercase(), bytes)).collect()
}

#[test]
fn a_dat1_is_smaller_than_its_files_and_unpacks_to_them() {
    let project = random_mod(3, false);
    project.run(&["pack", "mod", "--dat1", "-o", "one.dat"]).expect(0);
    project.run(&["unpack", "one.dat", "-o", "back"]).expect(0);
    let files = in_capitals(&project, "mod");
    assert!(outputs(&project.path("back")) == files);
    assert!(project.read("one.dat").len() < files.values().map(Vec::len).sum());
    // The root comes first, and the folders are in the order in which the engine searches them.
    assert!(project.read("one.dat")[16..].starts_with(b"\x01.\x02_X\x03ART\x0DTEXT\\EN GLISH"));
}

#[test]
fn the_directory_is_sorted_as_the_engine_searches_it() {
    let project = Project::from_case("dat/pack_me");
    project.write(".hidden", "");
    // The second time, the archive itself is in the folder.
    (0..2).for_each(|_| drop(project.run(&["pack", ".", "-o", "me.dat"]).expect(0)));
    let entries = ["_under.txt", "apple.txt", "Zed.txt"].map(|name| stored(name, project.read(name)));
    assert_eq!(project.read("me.dat"), dat2(&entries));
}

#[test]
fn fallout_1_blocks_unpack() {
    let project = Project::new();
    project.run(&["unpack", repository("tests/cases/dat/fo1_blocks.dat").to_str().unwrap(), "-o", "."]).expect(0);
    assert_eq!(project.text("TEXT/MIX.TXT"), "abababXYZababab");
}

#[test]
fn unpacking_replaces_a_file_only_when_forced_and_keeps_one_spelling() {
    let project = Project::with(&[("to/Art/A", "mine"), ("to/same", "same")]);
    let entries = [("ART\\a", "new"), ("same", "same"), ("Maps\\b", ""), ("MAPS\\c", "")];
    project.write("a.dat", dat2(&entries.map(|(path, text)| stored(path, text))));
    let run = project.run(&["unpack", "a.dat", "-o", "to"]).expect(1);
    assert_eq!((run.stderr.matches("--force").count(), &*project.text("to/Art/A")), (1, "mine"));
    project.run(&["unpack", "a.dat", "-o", "to", "--force"]).expect(0);
    assert_eq!(Vec::from_iter(outputs(&project.path("to")).into_keys()), ["Art/A", "Maps/b", "Maps/c", "same"]);
    assert_eq!(project.text("to/Art/A"), "new");
}

#[test]
#[cfg(target_os = "linux")]
fn what_the_game_could_not_tell_apart_or_name_is_not_packed() {
    for (files, complaint) in
        [(["a", "A"], "one file to the game"), (["a", "щ"], "code page"), (["a", "nul"], "reserves")]
    {
        let project = Project::with(&files.map(|name| (name, "")));
        assert!(project.run(&["pack", ".", "-o", "x.dat"]).expect(1).stderr.contains(complaint));
        assert!(!project.path("x.dat").exists());
    }
}

/// Runs BGforge's dat3 in a folder of the project.
fn dat3(project: &Project, folder: &str, arguments: &[&str]) {
    let mut command = Command::new(given("VAULTBAKE_DAT3"));
    let output = command.args(arguments).current_dir(project.path(folder)).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[needs(VAULTBAKE_DAT3)]
#[test]
fn dat3_and_we_read_each_others_archives() {
    let project = random_mod(2, false);
    dat3(&project, "", &["x", "mod.dat", "-o", "theirs"]);
    assert!(outputs(&project.path("theirs")) == outputs(&project.path("mod")));
    project.run(&["pack", "mod", "--dat1", "-o", "first.dat"]).expect(0);
    dat3(&project, "", &["x", "first.dat", "-o", "first"]);
    assert!(in_capitals(&project, "first") == in_capitals(&project, "mod"));
    for (archive, flag) in [("../one.dat", "--dat1"), ("../two.dat", "-c9")] {
        dat3(&project, "mod", &["a", flag, archive, "art"]);
        project.run(&["unpack", &archive[3..], "-o", flag.trim_start_matches('-')]).expect(0);
        assert!(outputs(&project.path(flag.trim_start_matches('-')).join("art")) == outputs(&project.path("mod/art")));
    }
}

#[needs(VAULTBAKE_DAT3, VAULTBAKE_CORPUS)]
#[test]
fn dat3_and_we_find_the_same_in_real_archives() {
    let corpus = corpus();
    for archive in ["fo1in2/f2_res.dat", "fo1in2/Appearance/HFR00S00.dat"].map(|path| corpus.join(path)) {
        let project = Project::new();
        dat3(&project, "", &["x", archive.to_str().unwrap(), "-o", "theirs"]);
        project.run(&["unpack", archive.to_str().unwrap(), "-o", "ours"]).expect(0);
        assert!(outputs(&project.path("theirs")) == outputs(&project.path("ours")));
    }
}
