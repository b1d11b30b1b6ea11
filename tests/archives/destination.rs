//! What the game does with the place that the playable mod is written to.

use crate::common::Project;
use crate::common::watching::eventually;

fn project(cfg: (&str, &str), config: &str) -> Project {
    let config = format!("layers = ['mod']\npassthrough = ['*.txt']\n{config}");
    Project::with(&[("config.toml", &config), (&format!("game/{}", cfg.0), cfg.1), ("mod/a.txt", "one")])
}

/// The shortest sound: a header that promises no samples.
const SILENCE: [u8; 14] = [0x97, 0x28, 3, 1, 0, 0, 0, 0, 2, 0, 0x22, 0x56, 0x11, 0];

#[test]
fn music_is_warned_of_wherever_the_game_will_not_look() {
    let elsewhere = "[sound]\nmusic_path1=mods\\Mine\\sound\\music\\\nmusic_path2=cd\\music\\";
    for (cfg, config, is_misplaced) in [
        ("", "install = 'game'\n[game]\nfolder = 'game/mods/mine'", true),
        ("", "[game]\nfolder = 'elsewhere/mods/mine'", true),
        ("", "[game]\narchive = 'release.dat'", true),
        ("", "[game]\narchive = 'release.dat'\nexclude = ['sound/music']", false),
        ("", "install = 'game'\n[game]\nfolder = 'game/data'", false),
        ("", "install = 'game'\n[game]\nfolder = 'release'", false),
        ("[sound]\nmusic_path1=Q:\\Gone\\data\\sound\\music\\", "[game]\nfolder = 'game/data'", false),
        (elsewhere, "[game]\nfolder = 'game/mods/mine'", false),
        (elsewhere, "[game]\nfolder = 'game/data'", true),
    ] {
        let project = project(("fallout2.cfg", cfg), config);
        ["mod/Sound/Music/A.ACM", "mod/sound/music/b.acm"].iter().for_each(|path| project.write(path, SILENCE));
        let expected = Vec::from_iter(is_misplaced.then_some("misplaced-music Sound/Music/A.ACM"));
        assert_eq!(project.build(&[]).expect(0).problems(), expected, "{cfg} {config}");
    }
}

#[test]
fn fallout_1_gets_a_dat1_and_cannot_read_a_dat2() {
    for (cfg, expected) in [("fallout.cfg", &["wrong-game"][..]), ("fallout2.cfg", &[])] {
        let project = project((cfg, ""), "install = 'game'\n[game]\narchive = 'mine.dat'");
        assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
        assert_eq!(vaultbake_schemas::dat::dat1::begins(&project.read("mine.dat")), cfg == "fallout.cfg");
        let packed = project.run(&["pack", "mod", "-o", "packed.dat"]).expect(0);
        assert_eq!(packed.stderr.matches("[wrong-game]").count(), expected.len(), "{packed:?}");
    }
}

#[test]
fn pack_warns_with_no_config_and_with_a_broken_one_but_not_of_what_is_allowed() {
    let project = Project::with(&[("game/fallout.cfg", "")]);
    project.write("mod/sound/music/a.acm", SILENCE);
    let warnings = || {
        let packed = project.run(&["pack", "mod", "-o", "game/mine.dat"]).expect(0);
        ["[wrong-game]", "[misplaced-music]"].map(|code| packed.stderr.contains(code))
    };
    assert_eq!(warnings(), [true, true]);
    project.write("config.toml", "layers = [");
    assert_eq!(warnings(), [true, true]);
    project.write("config.toml", "[diagnostics]\nallow = ['misplaced-music']");
    assert_eq!(warnings(), [true, false]);
}

const PROTOTYPES: [&str; 3] = ["proto/items/00000001.pro", "proto/critters/00000001.pro", "proto/walls/00000001.pro"];

/// The prototypes are only copied, so they need not be sound.
fn with_prototypes(cfg: (&str, &str), config: &str) -> Project {
    let project = project(cfg, config);
    PROTOTYPES.iter().for_each(|path| project.write(&format!("mod/{}", path.to_uppercase()), "one"));
    project
}

fn are_read_only(project: &Project, folder: &str) -> [bool; 3] {
    PROTOTYPES.map(|path| project.path(&format!("{folder}/{path}")).metadata().unwrap().permissions().readonly())
}

#[test]
fn the_prototypes_that_fallout_2_would_delete_are_read_only() {
    let moved = "[system]\nmaster_patches=Mine";
    for (cfg, install, folder, is_cleared) in [
        (("fallout2.cfg", ""), "install = 'game'", "game/data", true),
        (("fallout2.cfg", ""), "", "game/data", true),
        (("fallout2.cfg", ""), "install = 'game'", "game/mods/mine", false),
        (("fallout2.cfg", moved), "install = 'game'", "game/mine", true),
        (("fallout2.cfg", moved), "install = 'game'", "game/data", false),
        (("fallout.cfg", ""), "install = 'game'", "game/data", false),
    ] {
        let project = with_prototypes(cfg, &format!("{install}\n[game]\nfolder = '{folder}'"));
        project.build(&["--only", "list"]).expect(0);
        assert_eq!(are_read_only(&project, folder), [is_cleared, is_cleared, false], "{cfg:?} {install} {folder}");
    }
}

#[test]
fn a_read_only_prototype_is_still_replaced_restored_and_removed() {
    let project = with_prototypes(("fallout2.cfg", ""), "install = 'game'\n[game]\nfolder = 'game/data'");
    let (source, played) = (format!("mod/{}", PROTOTYPES[0].to_uppercase()), format!("game/data/{}", PROTOTYPES[0]));
    let holds = |text: &str| {
        let is_read_only = project.path(&played).metadata().is_ok_and(|file| file.permissions().readonly());
        is_read_only && std::fs::read(project.path(&played)).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    let _watching = project.watch(&["--only", "list"]);
    project.write(&source, "another");
    eventually("the new prototype", || holds("another"));
    // fallout2-ce deletes read-only files too, where the system lets it.
    project.remove(&played);
    eventually("the prototype's return", || holds("another"));
    project.remove(&source);
    eventually("the prototype's removal", || !project.path(&played).exists());
}

#[test]
fn watch_says_when_it_rewrites_an_archive_that_the_game_may_have_open() {
    let project = project(("fallout2.cfg", ""), "[game]\narchive = 'game/patch001.dat'");
    assert!(project.build(&[]).expect(0).problems().is_empty());
    let watching = project.watch(&[]);
    project.write("mod/a.txt", "another");
    watching.until(|event| event["code"] == "live-archive");
}
