//! A file that another program holds open, as the game does, can be neither replaced nor deleted.

use crate::common::{Project, outputs};
use crate::{PLAYABLE, eventually, message, script, until_text};
use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;
const CAUSE: &str = "another program";

fn hold(project: &Project, path: &str, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(project.path(path)).unwrap()
}

fn project() -> Project {
    Project::with(&[("config.toml", PLAYABLE), ("data/shop.msg", &message("rope"))])
}

#[test]
fn a_command_names_the_cause_and_leaves_the_file_whole() {
    let project = Project::with(&[("a.ssl", &script("1"))]);
    project.run(&["compile", "a.ssl"]).expect(0);
    project.write("a.ssl", script("2"));
    let (before, held) = (outputs(&project.path("")), hold(&project, "a.int", SHARE_READING));
    let run = project.run(&["compile", "a.ssl"]).expect(1);
    assert!(run.stderr.contains(CAUSE), "{run:?}");
    assert!(outputs(&project.path("")) == before);
    drop(held);
    project.run(&["compile", "a.ssl"]).expect(0);
    assert_eq!(project.run(&["run", "a.int"]).lines(), ["2"]);
}

#[test]
fn a_build_names_the_cause_and_the_next_one_heals() {
    for path in ["play/shop.msg", "play.dat", "out/manifest.json"] {
        let project = project();
        project.build(&[]).expect(0);
        project.write("data/shop.msg", message("flare"));
        let (before, held) = (project.read(path), hold(&project, path, SHARE_READING));
        let run = project.build(&[]).expect(1);
        assert!(run.stdout.contains(CAUSE), "{run:?}");
        assert_eq!(project.read(path), before);
        drop(held);
        project.build(&[]).expect(0);
        assert_ne!(project.read(path), before);
    }
}

#[test]
fn a_watcher_writes_an_output_once_it_is_let_go() {
    for path in ["play/shop.msg", "play.dat", "out/manifest.json"] {
        let project = project();
        let watching = project.watch(&[]);
        let (before, held) = (project.read(path), hold(&project, path, SHARE_READING));
        project.write("data/shop.msg", message("flare"));
        watching.until(|event| event["code"] == "unwritable");
        drop(held);
        eventually(path, || std::fs::read(project.path(path)).is_ok_and(|now| now != before));
    }
}

#[test]
fn a_watcher_deletes_an_output_once_it_is_let_go() {
    let project = project();
    project.write("data/other.msg", message("other"));
    let watching = project.watch(&[]);
    let held = hold(&project, "play/shop.msg", SHARE_READING);
    project.remove("data/shop.msg");
    watching.until_changed("shop.msg");
    drop(held);
    eventually("the removal", || !project.path("play/shop.msg").exists());
}

#[test]
fn a_watcher_reads_a_source_once_its_editor_lets_go() {
    let project = project();
    let watching = project.watch(&[]);
    let mut editor = File::options().write(true).share_mode(SHARE_NOTHING).open(project.path("data/shop.msg")).unwrap();
    std::io::Write::write_all(&mut editor, message("flare").as_bytes()).unwrap();
    // Windows may tell of a write only when the file is closed, but tells of a new time at once.
    editor.set_modified(std::time::SystemTime::now()).unwrap();
    watching.until(|event| event["code"] == "unreadable");
    drop(editor);
    until_text(&project, "play/shop.msg", &message("flare"));
}
