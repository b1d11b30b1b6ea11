//! Tests `watch` against the ways in which real editors and file systems save. A save of `probe.msg` marks the point by
//! which all earlier saves have been seen.

use crate::common::watching::{Watching, eventually};
use crate::common::{Project, describe, files_below, outputs};
use crate::{broken_output, clean_manifest, module, script};
use serde_json::{Value, json};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
#[cfg(target_os = "linux")]
use vaultbake_test_needs::needs;

fn fare(number: u32) -> String {
    format!("#define FARE ({number})\n")
}

fn start(arguments: &[&str]) -> (Project, Watching) {
    let project = Project::from_case("watch/tree");
    let watching = project.watch(arguments);
    (project, watching)
}

#[track_caller]
fn until_fare(project: &Project, number: u32) {
    eventually("the new fare", || module(project, "scripts/a.int").contains(&format!("\"fare \", {number})")));
}

#[track_caller]
fn until_clean(project: &Project) {
    let clean = clean_manifest(project).unwrap();
    let is_clean = || std::fs::read(project.path("out/manifest.json")).is_ok_and(|manifest| manifest == clean);
    eventually("a clean build's output", || is_clean() && broken_output(project).is_none());
}

/// The events from now until a save of `probe.msg` is built.
fn events_before_probe(project: &Project, watching: &Watching) -> Vec<Value> {
    project.write("probe.msg", format!("{{1}}{{}}{{{}}}", fastrand::u64(..)));
    watching.until(|event| event["changed"].as_array().is_some_and(|keys| keys.contains(&"probe.msg".into())))
}

#[test]
fn saves_by_rename_and_by_delete_and_create() {
    let (project, watching) = start(&[]);
    project.write(".fare.h.new", fare(2));
    std::fs::rename(project.path(".fare.h.new"), project.path("fare.h")).unwrap();
    assert_eq!(watching.until_changed("scripts/a.int")["changed"], json!(["scripts/a.int"]));
    until_fare(&project, 2);
    project.remove("fare.h");
    project.write("fare.h", fare(3));
    until_fare(&project, 3);
    until_clean(&project);
}

#[test]
fn the_last_good_output_stays_while_a_header_is_half_written() {
    let (project, watching) = start(&[]);
    let good = project.assets()["scripts/a.int"].clone();
    let mut header = std::fs::File::create(project.path("fare.h")).unwrap();
    header.write_all(b"#define FARE (").unwrap();
    watching.until(|event| event["failed"] == 1);
    let kept = &project.assets()["scripts/a.int"];
    assert!(kept["stale"] == true && kept["file"] == good["file"] && broken_output(&project).is_none());
    header.write_all(b"4)\n").unwrap();
    until_fare(&project, 4);
    until_clean(&project);
}

#[test]
fn an_error_clears_when_it_is_fixed() {
    let (project, watching) = start(&[]);
    project.write("c.ssl", "procedure start begin\n");
    assert_eq!(describe(&watching.until(|event| event["failed"] == 1)[0]), "syntax c.ssl:1");
    project.write("c.ssl", "procedure start begin\nend\n");
    assert_eq!(watching.until_changed("scripts/c.int")["failed"], 0);
    assert!(events_before_probe(&project, &watching).iter().all(|event| event["type"] == "built"));
}

fn assert_header_edit_touches_one_script(project: &Project, watching: &Watching) {
    let other = project.path("out").join(project.assets()["scripts/b.int"]["file"].as_str().unwrap());
    let modified = other.metadata().unwrap().modified().unwrap();
    project.write("fare.h", fare(5));
    until_fare(project, 5);
    let events = events_before_probe(project, watching);
    assert!(events.iter().all(|event| !event["changed"].to_string().contains("b.int")), "{events:?}");
    assert_eq!(other.metadata().unwrap().modified().unwrap(), modified);
    until_clean(project);
}

#[test]
fn a_header_edit_with_events_and_with_polling() {
    for arguments in [&[][..], &["--poll"]] {
        let (project, watching) = start(arguments);
        assert_header_edit_touches_one_script(&project, &watching);
    }
}

/// The limit is lowered in a user namespace of the test's own, so nothing else feels it.
#[cfg(target_os = "linux")]
#[needs(private_watch_limit)]
#[test]
fn at_the_watch_limit_it_says_so_and_polls() {
    let project = Project::from_case("watch/tree");
    let steps = r#"echo 1 > /proc/sys/user/max_inotify_watches && exec "$0" watch --format json"#;
    let mut command = std::process::Command::new("unshare");
    command.args(["-Ur", "sh", "-c", steps, crate::common::BINARY]).current_dir(project.path(""));
    let watching = Watching::start(command);
    assert!(watching.opening.iter().any(|event| event["code"] == "polling"), "{:?}", watching.opening);
    assert_header_edit_touches_one_script(&project, &watching);
}

#[test]
fn reading_touching_and_our_own_output_change_nothing() {
    let (project, watching) = start(&[]);
    for file in ["a.ssl", "b.ssl", "fare.h"] {
        let bytes = project.read(file);
        project.write(".same", bytes);
        std::fs::rename(project.path(".same"), project.path(file)).unwrap();
    }
    for _ in 0..2 {
        let [event] = &events_before_probe(&project, &watching)[..] else { panic!("more than the probe was built") };
        assert_eq!(event["built"], 1);
    }
}

#[test]
fn constant_writes_do_not_hold_up_another_save() {
    let (project, _watching) = start(&[]);
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut busy = std::fs::File::options().append(true).open(project.path("b.ssl")).unwrap();
            for _ in (0..40_000).take_while(|_| !done.load(Ordering::Relaxed)) {
                busy.write_all(b"// more\n").unwrap();
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
        });
        project.write("fare.h", fare(6));
        until_fare(&project, 6);
        done.store(true, Ordering::Relaxed);
    });
}

#[test]
fn new_folders_moved_folders_and_a_branch_switch() {
    let (project, _watching) = start(&[]);
    project.write("new/deep/er/one.msg", "{1}{}{one}");
    until_clean(&project);
    std::fs::rename(project.path("new"), project.path("moved")).unwrap();
    until_clean(&project);
    project.write("moved/deep/er/one.msg", "{1}{}{two}");
    until_clean(&project);
    // These are more places than the daemon remembers one by one.
    (0..4500).for_each(|index| {
        project.write(&format!("moved/{index}.{}", if index % 20 == 0 { "lst" } else { "txt" }), "a")
    });
    until_clean(&project);
    project.remove("moved");
    until_clean(&project);
}

#[cfg(target_os = "linux")]
#[test]
fn lost_events_lead_to_a_rescan() {
    use nix::sys::signal::{Signal, kill};
    let (project, watching) = start(&[]);
    let process = nix::unistd::Pid::from_raw(watching.child.id() as i32);
    let queue: usize =
        std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    let mut noise = ["x.txt", "y.txt"].map(|name| std::fs::File::create(project.path(name)).unwrap());
    kill(process, Signal::SIGSTOP).unwrap();
    (0..queue.min(200_000) + 1000).for_each(|index| noise[index % 2].write_all(b".").unwrap());
    project.write("fare.h", fare(8));
    kill(process, Signal::SIGCONT).unwrap();
    until_fare(&project, 8);
}

#[test]
fn headers_and_palettes_outside_the_layers_are_watched() {
    let project = Project::from_case("watch/tree");
    project.copy(&project.path("a.ssl"), "mod/a.ssl");
    project.write("config.toml", "layers = ['mod']\npalette = 'game/color.pal'\n[scripts]\ninclude = ['not/yet', '.']");
    project.copy(&crate::common::repository("tests/cases/art/flame.frm"), "mod/flame.frm");
    let watching = project.watch(&[]);
    project.write("game/color.pal", [1; 768]);
    watching.until_changed("flame.frm");
    project.write("fare.h", fare(2));
    until_fare(&project, 2);
    project.write("not/yet/fare.h", fare(3));
    until_fare(&project, 3);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_watched() {
    let project = Project::with(&[("config.toml", "layers = ['mod']"), ("mod/a.lst", ""), ("far/b.lst", "one")]);
    let _watching = project.watch(&[]);
    std::os::unix::fs::symlink("../far", project.path("mod/near")).unwrap();
    std::os::unix::fs::symlink("../mod", project.path("far/back")).unwrap();
    until_clean(&project);
    project.write("far/b.lst", "two");
    until_clean(&project);
    assert_eq!(project.asset("near/b.lst")["lines"][0], "two");
}

#[test]
fn the_config_is_reloaded_and_a_broken_one_keeps_the_old_settings() {
    let project = Project::with(&[("a.ssl", &script("\"fare \" + FARE")), ("config.toml", "scripts.define.FARE = 1")]);
    let watching = project.watch(&[]);
    project.write("config.toml", "scripts.define.FARE = 2");
    until_fare(&project, 2);
    // An editor may leave the file empty for a moment, which must not count as the last good settings.
    project.write("config.toml", "");
    std::thread::sleep(std::time::Duration::from_millis(50));
    project.write("config.toml", "scripts.defien.FARE = 3");
    watching.until(|event| event["code"] == "config");
    project.write("b.ssl", script("FARE"));
    watching.until_changed("scripts/b.int");
    assert!(module(&project, "scripts/b.int").contains("display_msg(2)"));
    project.write("config.toml", "scripts.define.FARE = 3");
    until_fare(&project, 3);
}

#[test]
fn outputs_deleted_by_hand_come_back() {
    let (project, _watching) = start(&[]);
    project.remove(&format!("out/{}", project.assets()["scripts/b.int"]["file"].as_str().unwrap()));
    until_clean(&project);
    // Windows does not rename a folder while a file in it, here the lock, is open.
    if !cfg!(windows) {
        std::fs::rename(project.path("out"), project.path(".old")).unwrap();
        until_clean(&project);
    }
}

#[test]
fn a_replaced_output_stays_for_the_grace_period() {
    for (grace, stays) in [("3600", true), ("0", false)] {
        let (project, watching) = start(&["--grace", grace]);
        let old = project.assets()["scripts/a.int"]["file"].as_str().unwrap().to_owned();
        project.write("fare.h", fare(2));
        watching.until_changed("scripts/a.int");
        // The cache is saved at the same moment as the sweep.
        eventually("tidying", || project.path("out/.cache/index").exists());
        eventually("the sweep", || outputs(&project.path("out")).contains_key(&old) == stays);
    }
}

#[test]
fn more_outputs_than_one_turn_sweeps_all_go() {
    let project = Project::from_case("watch/tree");
    (0..1600).for_each(|number| project.write(&format!("many/{number}.msg"), format!("{{1}}{{}}{{{number}}}")));
    let _watching = project.watch(&["--grace", "1"]);
    assert_eq!(files_below(&project.path("out/many")).len(), 1600);
    project.remove("many");
    eventually("the sweep", || !project.path("out/many").exists());
    until_clean(&project);
}

#[test]
fn outputs_that_cannot_be_deleted_do_not_hold_up_the_others() {
    let project = Project::from_case("watch/tree");
    for (folder, number) in ["stuck", "free"].into_iter().flat_map(|folder| (0..700).map(move |n| (folder, n))) {
        project.write(&format!("many/{folder}/{number}.msg"), format!("{{1}}{{}}{{{number}}}"));
    }
    let _watching = project.watch(&["--grace", "0"]);
    // On every system, and even as root, a folder cannot be deleted as a file.
    let stuck = project.path("out/many/stuck");
    for output in files_below(&stuck) {
        std::fs::remove_file(&output).and_then(|()| std::fs::create_dir(&output)).unwrap();
    }
    assert_eq!(files_below(&project.path("out/many/free")).len(), 700);
    project.remove("many");
    eventually("the sweep", || !project.path("out/many/free").exists());
    assert_eq!(std::fs::read_dir(stuck).unwrap().count(), 700);
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_exit_cleanly() {
    use nix::sys::signal::{Signal, kill};
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let (project, mut watching) = start(&[]);
        assert!(project.build(&[]).expect(2).stdout.contains("another vaultbake process"));
        kill(nix::unistd::Pid::from_raw(watching.child.id() as i32), signal).unwrap();
        assert!(watching.child.wait().unwrap().success());
        assert_eq!(project.build(&[]).expect(0).built()["built"], 0);
    }
}
