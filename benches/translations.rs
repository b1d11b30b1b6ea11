//! Compares `po` with msg2po on the text of the Unofficial Patch: the template, the game's files, and an update.

mod support;

use std::collections::BTreeMap;
use std::process::Command;
use support::common::{Project, outputs};
use support::{Cost, cost_of, given, median_pair};

const TEXT: &str = "data/text";
const TEMPLATE: &str = "data/text/po/english.pot";
/// Every seventh entry is marked as fuzzy.
const FUZZY_EVERY: usize = 7;

fn languages(project: &Project) -> Vec<String> {
    let folders = std::fs::read_dir(project.path(TEXT)).unwrap().flatten().filter(|entry| entry.path().is_dir());
    let names = folders.map(|entry| entry.file_name().into_string().unwrap());
    names.filter(|name| name != "english" && name != "po").collect()
}

fn translated_files(project: &Project) -> BTreeMap<String, Vec<u8>> {
    let mut files = outputs(&project.path(TEXT));
    files.retain(|path, _| path.contains('/') && !path.starts_with("english/") && !path.starts_with("po/"));
    files
}

fn with_fuzzy_entries(po: &str) -> String {
    let mark = |(index, entry): (usize, &str)| match index % FUZZY_EVERY {
        1 if entry.starts_with("msg") => format!("#, fuzzy\n{entry}"),
        1 if !entry.contains("#, ") => entry.replacen("\nmsg", "\n#, fuzzy\nmsg", 1),
        _ => entry.to_owned(),
    };
    Vec::from_iter(po.split("\n\n").enumerate().map(mark)).join("\n\n")
}

fn report(work: &str, [theirs, ours]: [Cost; 2]) {
    println!("{work}\n  msg2po: {theirs}\n  vaultbake: {ours}");
    println!("  {:.1} times less CPU, {:.1} times sooner", theirs.cpu / ours.cpu, theirs.wall / ours.wall);
}

fn main() {
    let (Some(patch), Some(programs)) = (given("VAULTBAKE_UPU"), given("VAULTBAKE_MSG2PO")) else { return };
    let (theirs, ours) = (Project::new(), Project::with(&[("config.toml", "layers = ['data']")]));
    let msg2po = |program: &str, arguments: &[&str]| {
        cost_of(Command::new(programs.join(program)).args(arguments).current_dir(theirs.path("")))
    };
    theirs.copy(&patch.join(TEXT), TEXT);
    ours.copy(&patch.join("data/text/english"), "data/text/english");
    [&theirs, &ours].iter().for_each(|project| project.copy(&patch.join(".bgforge.yml"), ".bgforge.yml"));

    let afresh = |project: &Project| _ = std::fs::remove_file(project.path(TEMPLATE));
    let their_template = || (afresh(&theirs), msg2po("poify", &[])).1;
    let our_template = || (afresh(&ours), cost_of(&mut ours.command(&["po", "update"]))).1;
    report("the template", median_pair(3, their_template, our_template));
    let entries = |project: &Project| project.text(TEMPLATE).split_once("\n\n").unwrap().1.to_owned();
    assert!(entries(&theirs) == entries(&ours), "the templates differ");

    // A copy of the repository may lack the `.po` files, which are large. msg2po then makes them from the text files.
    if outputs(&theirs.path("data/text/po")).keys().all(|name| !name.ends_with(".po")) {
        languages(&theirs)
            .iter()
            .for_each(|name| theirs.write(&format!("data/text/po/{name}.po"), theirs.read(TEMPLATE)));
        msg2po("dir2msgstr", &["--auto", "--overwrite"]);
    }
    for (name, bytes) in outputs(&theirs.path("data/text/po")).into_iter().filter(|(name, _)| name.ends_with(".po")) {
        let po = with_fuzzy_entries(&String::from_utf8(bytes).unwrap());
        [&theirs, &ours].iter().for_each(|project| project.write(&format!("data/text/po/{name}"), &po));
    }

    let their_files = || msg2po("unpoify", &[]);
    let our_files = || cost_of(&mut ours.command(&["po", "extract"]));
    let emptied = |project: &Project| {
        // Moving the folders aside leaves the cost of deleting them out of the next run.
        for language in languages(project) {
            std::fs::rename(project.path(TEXT).join(&language), project.path(&format!(".{}", fastrand::u64(..))))
                .unwrap();
        }
        nix::unistd::sync();
    };
    report(
        "the game's files",
        median_pair(3, || (emptied(&theirs), their_files()).1, || (emptied(&ours), our_files()).1),
    );
    let (wanted, found) = (translated_files(&theirs), translated_files(&ours));
    let differing = Vec::from_iter(wanted.keys().chain(found.keys()).filter(|it| wanted.get(*it) != found.get(*it)));
    assert!(differing.is_empty() && !wanted.is_empty(), "{differing:?}");
    println!("  {} files in {} languages are the same", wanted.len(), languages(&ours).len());
    report("the game's files, over those of the last run", median_pair(3, their_files, our_files));

    assert_eq!(ours.run(&["po", "update"]).expect(0).stdout, "0 files changed\n");
    let file = "data/text/english/dialog/acklint.msg";
    [&theirs, &ours]
        .iter()
        .for_each(|one| one.write(file, [&one.read(file)[..], b"\r\n{9999}{}{A new line.}\r\n"].concat()));
    let before = outputs(&ours.path("data/text/po"));
    let (template, merged) = (msg2po("poify", &[]), msg2po("msgmerge-female", &[]));
    let both = Cost {
        cpu: template.cpu + merged.cpu,
        user: template.user + merged.user,
        wall: template.wall + merged.wall,
        ..merged
    };
    report("an update after one new line", [both, cost_of(&mut ours.command(&["po", "update"]))]);
    for (name, old) in before {
        let entry = "#: dialog/acklint.msg:9999\nmsgid \"A new line.\"\nmsgstr \"\"\n\n";
        let new = ours.text(&format!("data/text/po/{name}"));
        assert!(
            new.contains(entry) && new.replacen(entry, "", 1).as_bytes() == old,
            "more than one entry of {name} changed"
        );
    }
}
