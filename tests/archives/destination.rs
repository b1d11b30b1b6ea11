//! What the game does with the place that the playable mod is written to.

use crate::common::Project;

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
fn fallout_1_cannot_read_the_archive() {
    for (cfg, expected) in [("fallout.cfg", &["wrong-game"][..]), ("fallout2.cfg", &[])] {
        let project = project((cfg, ""), "install = 'game'\n[game]\narchive = 'mine.dat'");
        assert_eq!(project.build(&[]).expect(0).problems(), expected);
    }
}

#[test]
fn watch_says_when_it_rewrites_an_archive_that_the_game_may_have_open() {
    let project = project(("fallout2.cfg", ""), "[game]\narchive = 'game/patch001.dat'");
    assert!(project.build(&[]).expect(0).problems().is_empty());
    let watching = project.watch(&[]);
    project.write("mod/a.txt", "another");
    watching.until(|event| event["code"] == "live-archive");
}
