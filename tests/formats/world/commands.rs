//! The tables in `build`, `inspect` and `diff`.

use super::{clean, read};
use crate::common::{Project, corpus, repository};
use serde_json::json;
use vaultbake_test_needs::needs;
use vaultbake_world::{MAX_TABLE_BYTES, TableKind};

fn world(config: &str) -> Project {
    let project = Project::with(&[("config.toml", &format!("layers = ['mod']\n{config}"))]);
    project.copy(&repository("tests/cases/world"), "mod");
    project
}

#[test]
fn each_table_is_published_and_inspected_alike() {
    let project = world("");
    project.write("mod/notes/ai.txt", "The game does not look here.");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    let assets = project.assets();
    let kinds = Vec::from_iter(TableKind::ALL.iter().map(|kind| assets[kind.key()]["kind"].as_str().unwrap()));
    assert_eq!(
        kinds.join(" "),
        "world-map areas map-table ai-packets party quests holodisks karma reputations endings deaths list"
    );
    assert_eq!(assets.as_object().unwrap().len(), kinds.len());
    for &kind in TableKind::ALL {
        let (published, inspected) = (project.asset(kind.key()), project.editable(&format!("mod/{}", kind.key())));
        for (field, value) in read(kind, clean(kind)).0.as_object().unwrap() {
            assert_eq!([&published[field], &inspected[field]], [value; 2]);
        }
    }
    assert_eq!(project.asset("sound/sfx/sndlist.lst")["lines"][1], "CREAK.ACM");
    assert_eq!(project.run(&["inspect", "mod/data/city.txt"]).expect(0).lines(), ["1 area with 2 entrances"]);

    project.write("mod/data/genrep.txt", "250 3000\n5");
    let run = project.run(&["inspect", "mod/data/genrep.txt", "--format", "json"]).expect(0);
    assert!(run.stderr.contains("a row needs 2 values") && run.stdout.starts_with('{'), "{}", run.stderr);
}

#[test]
fn a_passthrough_glob_keeps_a_table_a_file() {
    let project = world("passthrough = ['data/ai.txt']");
    project.write("mod/data/ai.txt", "[Broken]\npacket_num=1");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(
        [&project.assets()["data/ai.txt"]["kind"], &project.assets()["data/party.txt"]["kind"]],
        ["file", "party"]
    );
}

#[test]
fn nothing_in_a_table_fails_a_build() {
    let project = world("");
    project.write("mod/data/ai.txt", "[Broken]\npacket_num=1");
    project.write("mod/data/city.txt", vec![b'\n'; MAX_TABLE_BYTES + 1]);
    // This is too large for any file, so that it cannot even be read.
    std::fs::File::create(project.path("mod/data/party.txt")).unwrap().set_len(300 << 20).unwrap();
    project.write("mod/data/GENREP.TXT", clean(TableKind::Reputations));
    let has_twins = std::fs::read_dir(project.path("mod/data")).unwrap().count() == 12;
    let run = project.build(&[]).expect(0);
    let problems = run.problems();
    assert_eq!(problems.iter().filter(|problem| problem.contains("ai.txt")).count(), 1);
    let files = ["ai.txt:1", "city.txt", "GENREP.TXT", "party.txt"]
        .into_iter()
        .filter(|file| has_twins || *file != "GENREP.TXT");
    assert_eq!(problems, Vec::from_iter(files.map(|file| format!("broken-table data/{file}"))));
    assert_eq!(run.built()["failed"], 0);
    assert_eq!(project.asset("data/party.txt"), json!({ "members": [] }));
    assert_eq!(project.asset("data/genrep.txt")["reputations"][0]["min_karma"], 250);
    project.run(&["check"]).expect(0);
}

#[test]
fn the_playable_mod_and_darkfo_get_the_tables_as_they_are() {
    let project = world("[game]\nfolder = 'play'\n[export]\ndarkfo = 'dark'");
    project.build(&[]).expect(0);
    for key in TableKind::ALL.iter().map(|kind| kind.key()) {
        let source = project.read(&format!("mod/{key}"));
        assert!(project.read(&format!("play/{key}")) == source && project.read(&format!("dark/data/{key}")) == source);
    }
    for folder in ["play/data", "dark/data/data"] {
        assert_eq!(std::fs::read_dir(project.path(folder)).unwrap().count(), 11);
    }
}

#[test]
fn diff_compares_tables_by_meaning() {
    let diff = |kind: TableKind, from: &str, to: &str| {
        let project = Project::with(&[("old.bak", &clean(kind)), (kind.key(), &clean(kind).replacen(from, to, 1))]);
        project.run(&["diff", "old.bak", kind.key()]).expect(0).stdout
    };
    assert_eq!(diff(TableKind::Maps, "saved=No ", "SAVED = no"), "no differences\n");
    assert_eq!(diff(TableKind::WorldMap, "30%", "35%"), "tables[0].encounters[1].weight changed from 30 to 35\n");
    assert_eq!(
        diff(TableKind::Ai, "=melee", "=ranged"),
        "packets[\"Miller\"].best_weapon changed from \"melee\" to \"ranged\"\n"
    );
    assert!(diff(TableKind::Ai, "min_hp=5", "").starts_with("broken: `[Miller]` has no `min_hp`"));
    let added = diff(TableKind::Quests, "1501", "1499, 90, 1, 1, 2\n1501");
    assert!(added.starts_with("quests[description_message 90] set to {") && added.lines().count() == 1, "{added}");
    assert!(diff(TableKind::Quests, "1501", "1499").ends_with("the order of quests changed\n"));
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn the_tables_of_both_mods() {
    let corpus = corpus();
    // Each is a table's list, its length, and how many warnings the file has.
    let mods: [(_, &[_]); 2] = [
        (
            "upu",
            &[
                ("worldmap", "tables", 76, 20),
                ("city", "areas", 49, 3),
                ("maps", "maps", 151, 1),
                ("ai", "packets", 187, 3),
                ("party", "members", 26, 0),
                ("quests", "quests", 113, 0),
                ("karmavar", "titles", 17, 0),
                ("endgame", "slides", 55, 0),
            ],
        ),
        (
            "fo1_base",
            &[
                ("worldmap", "tiles", 20, 0),
                ("city", "areas", 65, 6),
                ("maps", "maps", 93, 4),
                ("ai", "packets", 142, 1),
                ("holodisk", "holodisks", 18, 0),
                ("genrep", "reputations", 9, 0),
                ("enddeath", "deaths", 18, 0),
            ],
        ),
    ];
    for (name, tables) in mods {
        let project = Project::new();
        project.copy(&corpus.join("world").join(name).join("data"), "mod/data");
        let problems = project.build(&["mod"]).expect(0).problems();
        // Both mods start, so nothing in them stops the game.
        assert!(problems.iter().all(|problem| problem.starts_with("odd-table")), "{problems:?}");
        for &(stem, list, length, warnings) in tables {
            let key = format!("data/{stem}.txt");
            let found = problems.iter().filter(|problem| problem.to_lowercase().contains(&key)).count();
            assert_eq!(
                (project.asset(&key)[list].as_array().unwrap().len(), found),
                (length, warnings),
                "{name} {key}"
            );
        }
    }
}
