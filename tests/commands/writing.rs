//! No command destroys someone's work without `--force`.

use crate::common::{Project, outputs};
use crate::script;
use vaultbake_test_needs::needs;

fn project() -> Project {
    let project = Project::with(&[("a.ssl", &script("a")), ("b.ssl", &script("b")), ("x.h", "#define X 1\n")]);
    project.write("data/x.map", "a map");
    project.write("real.pal", [0; 33536]);
    project.write("p.json", project.run(&["inspect", "real.pal", "--format", "json"]).expect(0).stdout);
    project
}

/// The command must leave every file as it was, and must write `file` once it is forced.
#[track_caller]
fn assert_needs_force(project: &Project, arguments: &[&str], file: &str) {
    let before = outputs(&project.path(""));
    let run = project.run(arguments).expect(1);
    assert!(run.stderr.contains("--force"), "{run:?}");
    assert!(outputs(&project.path("")) == before, "{arguments:?}");
    project.run(&[arguments, &["--force"]].concat()).expect(0);
    assert!(project.read(file) != before[file], "{arguments:?}");
}

#[test]
fn compile_keeps_sources_and_files_of_other_kinds() {
    for file in ["b.ssl", "x.h", "data/x.map", "p.json"] {
        assert_needs_force(&project(), &["compile", "a.ssl", "-o", file], file);
        assert_needs_force(&project(), &["compile", "-P", "a.ssl", "-o", file], file);
    }
    let project = project();
    project.run(&["compile", "--force", "a.ssl", "-o", "./a.ssl"]).expect(1);
    assert_eq!(project.text("a.ssl"), script("a"));
}

#[test]
fn an_output_replaces_one_of_its_kind_under_any_name() {
    let project = project();
    project.write("damaged.INT", "not bytecode");
    project.write("empty.tmp", "");
    let cases = [("-q", "damaged.INT"), ("-q", "empty.tmp"), ("-q", "a.bin"), ("-P", "flat.ssl"), ("-P", "a.i")];
    for (flag, output) in cases {
        let results = ["a.ssl", "b.ssl"].map(|source| {
            project.run(&["compile", flag, source, "-o", output]).expect(0);
            project.read(output)
        });
        assert_ne!(results[0], results[1], "{output}");
    }
    for output in ["mod.dat", "mod.bak"] {
        project.run(&["pack", "data", "-o", output]).expect(0);
        project.write("data/more", output);
        let first = project.read(output);
        project.run(&["pack", "data", "-o", output]).expect(0);
        assert_ne!(project.read(output), first);
    }
}

#[test]
fn pack_keeps_its_inputs_and_a_good_archive() {
    assert_needs_force(&project(), &["pack", "data", "-o", "data/x.map"], "data/x.map");
    let project = project();
    assert_needs_force(&project, &["pack", "data", "-o", "b.ssl"], "b.ssl");
    project.write("data/worldmap.dat", "the game's own");
    assert_needs_force(&project, &["pack", "data", "-o", "data/worldmap.dat"], "data/worldmap.dat");

    project.write("empty/.keep", "");
    (0..2).for_each(|_| drop(project.run(&["pack", "empty", "-o", "good.dat"]).expect(0)));
    project.run(&["pack", "data", "-o", "good.dat"]).expect(0);
    assert_needs_force(&project, &["pack", "empty", "-o", "good.dat"], "good.dat");
}

#[test]
fn decompile_replaces_only_what_it_wrote_and_nobody_edited() {
    for (flags, file) in [(&[][..], "ssl/a.ssl"), (&["--asm"], "ssl/a.asm")] {
        let project = project();
        let decompile = [&["decompile", "ints", "-o", "ssl"], flags].concat();
        for message in ["first", "second"] {
            project.write("a.ssl", script(message));
            project.run(&["compile", "a.ssl", "-o", "ints/a.int"]).expect(0);
            project.run(&decompile).expect(0);
            assert!(project.text(file).contains(message));
            // The line ends that a checkout on Windows brings do not count as an edit.
            project.write(file, project.text(file).replace('\n', "\r\n"));
        }
        // Text that would not change needs no receipt.
        project.remove("ssl/.vaultbake-written");
        project.run(&decompile).expect(0);

        project.write(file, project.text(file).replace("second", "my own"));
        assert_needs_force(&project, &decompile, file);
    }
}

#[test]
fn encode_keeps_a_source_in_another_language() {
    let project = Project::with(&[("a.config", "[A]\nX = 1\n"), ("b.config", "[A]\nX = 2\n")]);
    for source in ["a.config", "b.config"] {
        project.run(&["encode", source, "-o", "baked.ccf"]).expect(0);
        project.run(&["encode", source, "-o", "made.json"]).expect(0);
    }
    assert_needs_force(&project, &["encode", "baked.ccf", "-o", "a.config"], "a.config");
    project.write("made.json", project.text("made.json").replace('2', "3"));
    assert_needs_force(&project, &["encode", "b.config", "-o", "made.json"], "made.json");
}

#[test]
fn a_reader_of_the_old_output_never_sees_the_new() {
    let project = project();
    project.run(&["compile", "a.ssl", "-o", "ints/x.int"]).expect(0);
    let (old, reader) = (project.read("ints/x.int"), std::fs::File::open(project.path("ints/x.int")).unwrap());
    // Windows may refuse to replace an open file, which keeps this promise too.
    let run = project.run(&["compile", "b.ssl", "-o", "ints/x.int"]);
    assert_eq!(project.read("ints/x.int") != old, run.status == 0);
    assert!(run.status == 0 || cfg!(windows));
    assert_eq!(std::io::Read::bytes(std::io::BufReader::new(reader)).map(Result::unwrap).collect::<Vec<_>>(), old);
    assert_eq!(Vec::from_iter(outputs(&project.path("ints")).into_keys()), ["x.int"]);
}

fn project_with_read_only_output() -> Project {
    let project = project();
    project.write("a.int", "old");
    let mut permissions = project.path("a.int").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("a.int"), permissions).unwrap();
    project
}

#[needs(file_permissions)]
#[test]
fn a_read_only_file_is_not_replaced() {
    let project = project_with_read_only_output();
    let mut command = project.command(&[]);
    // Root may write to any file, unless it gives up that capability.
    if std::fs::File::options().write(true).open(project.path("a.int")).is_ok() {
        command = std::process::Command::new("setpriv");
        command.args(["--bounding-set=-dac_override", "--inh-caps=-all", crate::common::BINARY]);
    }
    let output = command.args(["compile", "a.ssl"]).current_dir(project.path("")).output().unwrap();
    assert!(crate::common::Run::from(output).expect(1).stderr.contains("read-only"));
    assert_eq!(project.text("a.int"), "old");
}

#[test]
fn a_forced_write_leaves_a_file_read_only() {
    let project = project_with_read_only_output();
    project.run(&["compile", "--force", "a.ssl"]).expect(0);
    assert!(project.read("a.int") != b"old" && project.path("a.int").metadata().unwrap().permissions().readonly());
}

#[test]
fn an_output_can_be_thrown_away() {
    project().run(&["compile", "a.ssl", "-o", if cfg!(windows) { "NUL" } else { "/dev/null" }]).expect(0);
}

#[cfg(unix)]
mod links {
    use super::*;
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn every_command_writes_through_links_and_keeps_permissions() {
        let project = project();
        project.run(&["compile", "b.ssl"]).expect(0);
        project.run(&["pack", "data", "-o", "data.dat"]).expect(0);
        let commands: [(&str, &[&str]); 7] = [
            ("l.int", &["compile", "a.ssl", "-o", "l.int"]),
            ("l.ssl", &["decompile", "b.int", "-o", "l.ssl"]),
            ("l.pal", &["encode", "p.json", "-o", "l.pal"]),
            ("l.dat", &["pack", "data", "-o", "l.dat"]),
            ("x.map", &["unpack", "data.dat", "-o", ".", "--force"]),
            ("l.toml", &["names", "-s", "b.int", "--names", "l.toml", "comment", "start", "first"]),
            ("config.toml", &["init", "--force"]),
        ];
        for (link, arguments) in commands {
            let real = format!("far/{link}");
            project.write(&real, "");
            set_permissions(project.path(&real), Permissions::from_mode(0o750)).unwrap();
            symlink(link, project.path(&format!("{real}.hop"))).unwrap();
            symlink(format!("{real}.hop"), project.path(link)).unwrap();
            project.run(arguments).expect(0);
            assert!(project.path(link).is_symlink() && !project.read(&real).is_empty(), "{link}");
            assert_eq!(project.path(&real).metadata().unwrap().permissions().mode() & 0o777, 0o750, "{link}");
        }
    }

    #[test]
    fn a_link_is_judged_by_what_it_leads_to() {
        let commands = [["compile", "a.ssl", "l.int"], ["encode", "p.json", "l.pal"], ["pack", "data", "l.dat"]];
        for [command, input, link] in commands {
            let project = project();
            symlink("b.ssl", project.path(link)).unwrap();
            assert_needs_force(&project, &[command, input, "-o", link], "b.ssl");
        }
        let project = project();
        symlink("a.ssl", project.path("own.int")).unwrap();
        symlink("loop.int", project.path("loop.int")).unwrap();
        for link in ["own.int", "loop.int"] {
            project.run(&["compile", "--force", "a.ssl", "-o", link]).expect(1);
        }
        assert_eq!(project.text("a.ssl"), script("a"));
    }

    #[test]
    fn a_failed_script_removes_old_bytecode_but_no_link_and_no_source() {
        let project = project();
        project.write("bad.ssl", "procedure");
        project.write("game/x.int", "old");
        for (link, real) in [("x.int", "game/x.int"), ("y.int", "b.ssl")] {
            symlink(real, project.path(link)).unwrap();
            project.run(&["compile", "bad.ssl", "-o", link]).expect(1);
        }
        assert!(!project.path("game/x.int").exists() && project.path("b.ssl").exists());
        project.run(&["compile", "a.ssl", "-o", "x.int"]).expect(0);
        assert!(project.path("game/x.int").exists());
    }

    #[test]
    fn standard_output_is_written_to_wherever_it_leads() {
        let (project, arguments) = (project(), ["compile", "-P", "a.ssl", "-o", "/dev/stdout"]);
        assert!(project.run(&arguments).expect(0).stdout.contains("display_msg"));
        project.write("log", "earlier\n");
        let log = std::fs::File::options().append(true).open(project.path("log")).unwrap();
        assert!(project.command(&arguments).stdout(log).status().unwrap().success());
        assert!(project.text("log").starts_with("earlier\n") && project.text("log").contains("display_msg"));
    }
}
