//! Findings while `watch` runs.

use crate::common::watching::{Watching, eventually};
use crate::common::{Project, describe};
use crate::{idle_statements, script};
use std::process::Child;

/// Waits until a build reports just these diagnostics.
#[track_caller]
fn until_reported(watching: &Watching, expected: &[&str]) {
    eventually(&format!("{expected:?}"), || {
        let events = watching.until(|event| event["type"] == "built");
        events.iter().filter(|event| event["type"] == "diagnostic").map(describe).eq(expected.iter().copied())
    });
}

#[test]
fn an_edit_of_only_a_comment_takes_effect() {
    for headers in ["headers", "mod/headers"] {
        let header = |idle: &str, unused: &str| format!("#define IDLE 1 // {idle}\n#define UNUSED 2 // {unused}\n");
        let (path, name) =
            (format!("{headers}/idle.h"), if headers == "headers" { "idle.h" } else { "headers/idle.h" });
        let project = Project::with(&[
            ("config.toml", &format!("layers = ['mod']\n[scripts]\ninclude = ['{headers}']")),
            ("mod/a.ssl", &format!("#include \"idle.h\"\n{}", script("IDLE;"))),
            (&path, &header("", "")),
        ]);
        let watching = project.watch(&[]);
        assert_eq!(describe(&watching.opening[0]), "no-effect a.ssl:3");
        project.write(&path, header("vaultbake: allow(no-effect)", ""));
        until_reported(&watching, &[]);
        project.write(&path, header("vaultbake: allow(no-effekt)", ""));
        until_reported(&watching, &["no-effect a.ssl:3", &format!("bad-allow {name}:1")]);

        // Now the script uses nothing of the header, and no edit of it reruns a job.
        project.write("mod/a.ssl", format!("#include \"idle.h\"\n{}", script("")));
        until_reported(&watching, &[&format!("bad-allow {name}:1")]);
        project.write(&path, header("", "vaultbake: allow(nothing)"));
        until_reported(&watching, &[&format!("bad-allow {name}:2")]);
    }
}

#[test]
fn the_baseline_is_followed() {
    let project = Project::with(&[
        ("config.toml", "layers = ['mod']\n[diagnostics]\nbaseline = 'ci/known.toml'"),
        ("ci/known.toml", ""),
        ("mod/a.ssl", &script("1;")),
    ]);
    let watching = project.watch(&[]);
    assert_eq!(describe(&watching.opening[0]), "no-effect a.ssl:2");
    project.build(&["--out", "other", "--write-baseline"]).expect(0);
    until_reported(&watching, &[]);
    project.write("mod/a.ssl", script("2;"));
    until_reported(&watching, &["no-effect a.ssl:2", "stale-baseline ci/known.toml:7"]);

    project.write("ci/known.toml", "version = 9");
    watching.until(|event| event["code"] == "config");
    project.write("ci/known.toml", "version = 1");
    until_reported(&watching, &["no-effect a.ssl:2"]);
}

/// A `watch` that prints for people.
struct Terminal<'a> {
    project: &'a Project,
    child: Child,
    read: usize,
}

impl<'a> Terminal<'a> {
    fn start(project: &'a Project, flags: &[&str]) -> Self {
        project.write("logs/watch", "");
        let log = || std::fs::File::options().append(true).open(project.path("logs/watch")).unwrap();
        let child = project.command(&[&["watch", "mod"], flags].concat()).stdout(log()).stderr(log()).spawn().unwrap();
        Terminal { project, child, read: 0 }
    }

    /// What has been printed since the last call, once that holds `last`.
    fn until(&mut self, last: &str) -> String {
        let unread = || self.project.text("logs/watch")[self.read..].to_owned();
        eventually(last, || unread().contains(last));
        let printed = unread();
        self.read += printed.len();
        printed
    }

    /// Saves in one step, so that no build sees half of the file.
    fn save(&self, path: &str, text: &str) {
        self.project.write("logs/saving", text);
        std::fs::rename(self.project.path("logs/saving"), self.project.path(path)).unwrap();
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

#[test]
fn people_get_a_short_start_and_then_only_what_is_new() {
    for flags in [&[][..], &["--deny", "warnings"]] {
        let old = idle_statements(15);
        let project = Project::with(&[("mod/a.ssl", &script(&old)), ("mod/b.ssl", &script(""))]);
        let mut terminal = Terminal::start(&project, flags);
        let opening = terminal.until("watching");
        assert!(opening.lines().count() == 4 && opening.contains("15 no-effect"), "{opening}");

        terminal.save("mod/a.ssl", &script(&format!("\n\n99;\n{old}")));
        let printed = terminal.until(" ms)");
        assert!(printed.matches("no-effect").count() == 1 && printed.contains("`99`"), "{printed}");

        terminal.save("mod/a.ssl", "#error broken");
        assert!(terminal.until(" ms)").contains("error[directive]"));
        terminal.save("mod/b.ssl", &script("display_msg(\"b\");"));
        let printed = terminal.until(" ms)");
        assert!(printed.starts_with("1 error as before:\n") && printed.lines().count() == 3, "{printed}");

        terminal.save("mod/a.ssl", &script(&old));
        assert_eq!(terminal.until(" ms)").lines().count(), 1);
    }
}

#[test]
fn check_follows_each_save_if_asked() {
    let project = Project::with(&[
        ("mod/data/vault13.gam", "GAME_GLOBAL_VARS:\nA :=0;"),
        ("mod/a.ssl", &script("set_global_var(1, 0);")),
    ]);
    let watching = project.watch(&["mod", "--check"]);
    assert_eq!(describe(&watching.opening[0]), "missing-variable a.ssl:2");
    project.write("mod/data/vault13.gam", "GAME_GLOBAL_VARS:\nA :=0;\nB :=0;");
    until_reported(&watching, &[]);
    project.write("mod/a.ssl", script("1; set_global_var(2, 0);"));
    until_reported(&watching, &["missing-variable a.ssl:2", "no-effect a.ssl:2"]);
    project.write("mod/a.ssl", script("set_global_var(2, 0); // vaultbake: allow(missing-variable)"));
    until_reported(&watching, &[]);
}
