//! `watch` keeps up when layers go and come back, links are pointed elsewhere, and faults pass.

use crate::common::watching::{Watching, eventually};
use crate::common::{Project, outputs};
use crate::{broken_output, script};
use std::fs;

const WAYS: [&[&str]; 2] = [&[], &["--poll"]];

fn project() -> Project {
    Project::with(&[
        ("config.toml", "layers = ['mod/data']\ngame.folder = 'play'"),
        ("mod/data/scripts/a.ssl", &script("\"one\"")),
        ("mod/data/text/english/a.msg", "{1}{}{hi}"),
    ])
}

fn rename(project: &Project, from: &str, to: &str) {
    fs::rename(project.path(from), project.path(to)).unwrap();
}

#[track_caller]
fn until_played(project: &Project, word: &str) {
    let played = || fs::read(project.path("play/scripts/a.int")).unwrap_or_default();
    eventually(word, || String::from_utf8_lossy(&played()).contains(word));
}

#[track_caller]
fn until_error(watching: &Watching, words: &str) {
    watching.until(|event| event["severity"] == "error" && event["message"].as_str().unwrap().contains(words));
}

#[test]
fn a_layer_that_is_gone_is_an_error_and_its_outputs_stay() {
    for (arguments, moved) in WAYS.into_iter().flat_map(|way| [(way, "mod/data"), (way, "mod")]) {
        // Windows does not rename a folder while one below it is watched.
        if cfg!(windows) && moved == "mod" && arguments.is_empty() {
            continue;
        }
        let project = project();
        let watching = project.watch(arguments);
        let before = [project.path("out"), project.path("play")].map(|folder| outputs(&folder));
        rename(&project, moved, "away");
        until_error(&watching, "is gone");
        assert!(before == [project.path("out"), project.path("play")].map(|folder| outputs(&folder)));
        rename(&project, "away", moved);
        assert_eq!(watching.until(|event| event["type"] == "built").pop().unwrap()["built"], 0);
        project.write("mod/data/scripts/a.ssl", script("\"two\""));
        until_played(&project, "two");
    }
}

#[test]
fn a_layer_that_is_deleted_file_by_file_keeps_its_outputs() {
    for arguments in WAYS {
        let project = project();
        (0..600).for_each(|number| project.write(&format!("mod/data/{}/{number}.msg", number % 30), "{1}{}{a}"));
        let watching = project.watch(arguments);
        let before = project.read("out/manifest.json");
        project.remove("mod/data");
        until_error(&watching, "is gone");
        assert!(project.read("out/manifest.json") == before && project.path("play/0/0.msg").exists());
    }
}

#[test]
fn a_layer_renamed_to_another_letter_case_is_followed() {
    let project = project();
    let _watching = project.watch(&[]);
    rename(&project, "mod/data", "mod/Data");
    project.write("mod/Data/scripts/a.ssl", script("\"two\""));
    until_played(&project, "two");
}

#[cfg(unix)]
#[test]
fn a_link_that_is_pointed_elsewhere_is_followed() {
    // In each, `links/middle` is the link that changes, and leads to the folder of `word.h`.
    let layouts = [
        ("layers = ['links/middle', 'mod/data']", None),
        ("layers = ['first', 'mod/data']", Some(("first", "links/middle"))),
        ("layers = ['mod/data']\nscripts.include = ['links/middle']", None),
        ("layers = ['mod/data']", Some(("mod/data/word.h", "../../links/middle/word.h"))),
        ("layers = ['mod/data']\nscripts.include = ['links']", Some(("links/word.h", "middle/word.h"))),
    ];
    for (config, first_link) in layouts {
        let project = Project::with(&[
            ("config.toml", &format!("{config}\ngame.folder = 'play'")),
            ("mod/data/a.ssl", &format!("#include \"word.h\"\n{}", script("WORD"))),
            ("versions/1/word.h", "#define WORD \"one\""),
            ("versions/2/word.h", "#define WORD \"two\""),
            ("links/.keep", ""),
        ]);
        let link = |name: &str, target: &str| std::os::unix::fs::symlink(target, project.path(name)).unwrap();
        first_link.into_iter().chain([("links/middle", "../versions/1")]).for_each(|(name, target)| link(name, target));
        let _watching = project.watch(&[]);
        until_played(&project, "one");
        link("links/.next", "../versions/2");
        rename(&project, "links/.next", "links/middle");
        until_played(&project, "two");
        project.write("versions/2/word.h", "#define WORD \"three\"");
        until_played(&project, "three");
    }
}

#[test]
fn outputs_that_are_moved_over_written_or_deleted_come_back() {
    for arguments in WAYS {
        let project = project();
        let _watching = project.watch(arguments);
        let module = format!("out/{}", project.assets()["scripts/a.int"]["file"].as_str().unwrap());
        for file in [&module, "out/manifest.json"] {
            let whole = project.read(file);
            project.write("junk", "junk");
            rename(&project, "junk", file);
            eventually("the repair of a file moved over", || project.read(file) == whole);
            project.write(file, "junk");
            eventually("the repair of a file written in place", || project.read(file) == whole);
        }
        for lost in ["out/scripts", "out/scripts", "play/scripts/a.int", "play/scripts", "play", "play/scripts/a.int"] {
            project.remove(lost);
            eventually(lost, || project.path("play/scripts/a.int").exists() && broken_output(&project).is_none());
        }
    }
}

#[test]
fn a_game_folder_that_cannot_be_written_is_tried_again() {
    let project = project();
    project.write("config.toml", "layers = ['mod/data']\ngame.folder = 'far/off/play'");
    // On every system, and even as root, no folder can be made below a file.
    project.write("far/off", "");
    let watching = project.watch(&[]);
    assert!(watching.opening.iter().any(|event| event["code"] == "unwritable"), "{:?}", watching.opening);
    project.remove("far/off");
    eventually("the playable mod", || project.path("far/off/play/scripts/a.int").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_without_file_descriptors_is_tried_again() {
    let project = project();
    let watching = project.watch(&[]);
    let allow = |most| {
        rlimit::prlimit(watching.child.id() as i32, rlimit::Resource::NOFILE, Some((most, 256)), None).unwrap();
    };
    allow(0);
    project.write("mod/data/scripts/a.ssl", script("\"two\""));
    rename(&project, "mod/data/text/english", "mod/data/text/german");
    until_error(&watching, "Too many open files");
    allow(256);
    until_played(&project, "two");
    eventually("the new folder", || project.path("play/text/german/a.msg").exists());
    project.write("mod/data/text/german/a.msg", "{1}{}{hallo}");
    eventually("a save there", || project.text("play/text/german/a.msg").contains("hallo"));
}

#[cfg(unix)]
#[test]
fn event_clients_cannot_starve_the_build_or_other_clients() {
    use std::io::{Read, Write};
    let project = project();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -n 64 && exec \"$0\" watch --format json --listen 0", crate::common::BINARY]);
    command.current_dir(project.path(""));
    let watching = Watching::start(command);
    let listen = |_| {
        let mut client = std::net::TcpStream::connect(watching.url.trim_start_matches("http://")).unwrap();
        client.write_all(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        let mut status = [0; 12];
        client.read_exact(&mut status).unwrap();
        (status.ends_with(b"200"), client)
    };
    let clients: Vec<_> = (0..80).map(listen).collect();
    assert_eq!(clients.iter().filter(|(is_served, _)| *is_served).count(), 12);
    project.write("mod/data/scripts/a.ssl", script("\"two\""));
    assert!(watching.until(|event| event["type"] == "built").iter().all(|event| event["type"] == "built"));
    until_played(&project, "two");
    assert_eq!(ureq::get(format!("{}/manifest.json", watching.url)).call().unwrap().status(), 200);
    drop(clients);
    eventually("a free place", || listen(0).0);
}

#[test]
fn an_output_folder_may_not_hide_sources() {
    let project = project();
    assert!(project.build(&["--out", "mod/data/text"]).expect(2).stdout.contains("a.msg, and would hide it"));
    assert!(!project.path("mod/data/text/.cache").exists());

    project.write("mod/data/site/index.html", "");
    project.build(&["--out", "mod/data/site"]).expect(0);
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    project.write("mod/data/site/late.msg", "{1}{}{hi}");
    assert_eq!(project.build(&[]).expect(0).problems(), ["hidden-sources"]);
}
