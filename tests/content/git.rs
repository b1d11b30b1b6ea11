//! `vaultbake merge` as a command, and through real git.

use crate::common::{Project, Run};
use crate::{BARREL, CAMP, KEEPER, changed, decoded, encoded, findings, object};
use serde_json::Value;
use std::process::Command;
use vaultbake_editable::Format;
use vaultbake_test_needs::needs;

const TALK: &str = "sample/text/russian/dialog/keeper.msg";

fn git(project: &Project, arguments: &[&str]) -> Run {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "core.autocrlf=false"]).args(arguments);
    command.current_dir(project.path("")).env("GIT_CONFIG_GLOBAL", project.path("none")).output().unwrap().into()
}

fn commit(project: &Project, pid: i64, field: &str, value: i64, message: &[u8]) {
    let map = changed(&decoded(Format::Map, &project.read(CAMP)), |map| object(map, pid)[field] = value.into());
    project.write(CAMP, encoded(Format::Map, &map));
    project.write(TALK, [&project.read(TALK), message].concat());
    git(project, &["commit", "-qam", "Edit"]).expect(0);
}

fn field(project: &Project, pid: i64, name: &str) -> Value {
    object(&mut decoded(Format::Map, &project.read(CAMP)), pid)[name].take()
}

#[needs(git)]
#[test]
fn after_one_command_git_merges_and_compares_by_meaning() {
    let project = Project::sample();
    project.write(".gitattributes", "*.map binary");
    project.run(&["merge", "--setup"]).expect(2);
    git(&project, &["init", "-qb", "main"]).expect(0);
    project.run(&["merge", "--setup"]).expect(0);
    let attributes = project.text(".gitattributes");
    project.run(&["merge", "--setup"]).expect(0);
    assert!(project.text(".gitattributes") == attributes && attributes.starts_with("*.map binary\n*.[mM]"));
    git(&project, &["add", "-A"]).expect(0);
    git(&project, &["commit", "-qm", "Start"]).expect(0);
    let start = project.read(TALK);

    git(&project, &["checkout", "-qb", "other"]).expect(0);
    commit(&project, BARREL, "x", 3, b"{901}{}{\xC4\xE0}\n");
    git(&project, &["checkout", "-q", "main"]).expect(0);
    commit(&project, KEEPER, "rotation", 4, b"{900}{}{\xCD\xE5\xF2}\n");
    git(&project, &["merge", "--no-edit", "other"]).expect(0);
    assert_eq!([field(&project, BARREL, "x"), field(&project, KEEPER, "rotation")], [3, 4]);
    assert!(
        project.read(TALK).starts_with(&start)
            && project.read(TALK).iter().filter(|byte| **byte == b'{').count()
                == start.iter().filter(|byte| **byte == b'{').count() + 6
    );
    assert!(
        git(&project, &["diff", "HEAD~", "--", CAMP]).stdout.contains("(Barrel, pid 33554435): x changed from 0 to 3")
    );

    git(&project, &["checkout", "-q", "other"]).expect(0);
    commit(&project, KEEPER, "rotation", 5, b"");
    git(&project, &["checkout", "-q", "main"]).expect(0);
    let run = git(&project, &["merge", "--no-edit", "other"]).expect(1);
    let words = "`rotation` of the critter (Keeper, pid 16777218) on hex 20303 of elevation 0: we set it to 4, and they set it to 5";
    assert!(run.stdout.contains(&format!("conflict in {CAMP}: {words}")), "{run:?}");
    assert_eq!((field(&project, KEEPER, "rotation"), findings(&project).len()), (4.into(), 0));
}

#[test]
fn the_result_replaces_ours_or_goes_to_another_file() {
    let project = Project::with(&[
        ("o", "{1}{}{a}\n"),
        ("a", "{1}{}{b}\n"),
        ("b", "{1}{}{c}\n{2}{}{d}\n"),
        ("config.toml", "<<<<<<<"),
    ]);
    project.run(&["merge", "o", "a", "b"]).expect(2);
    let run = project.run(&["merge", "o", "a", "b", "-o", "m.msg", "--format", "json"]).expect(1);
    assert_eq!(run.events("conflict")[0]["subject"], "message 1");
    assert_eq!([project.text("a"), project.text("m.msg")], ["{1}{}{b}\n", "{1}{}{b}\n{2}{}{d}\n"]);
    project.run(&["merge", "o", "a", "b", "--path", "Text\\X.MSG"]).expect(1);
    assert_eq!(project.text("a"), project.text("m.msg"));
}

#[needs(git)]
#[test]
fn what_cannot_be_read_is_merged_by_lines_or_left_as_ours() {
    let other_tools = |first, last| format!("{{\n\"a\": {first},\n\"b\": 0,\n\"c\": 0,\n\"d\": {last}\n}}\n");
    let project = Project::with(&[("o", &other_tools(0, 0)), ("a", &other_tools(1, 0)), ("b", &other_tools(0, 2))]);
    let run = project.run(&["merge", "o", "a", "b", "--path", "x.map"]).expect(1);
    assert!(run.stderr.contains("the common ancestor cannot be read") && project.text("a") == other_tools(1, 0));
    project.run(&["merge", "o", "a", "b", "--path", "1.pro.json"]).expect(0);
    assert_eq!(project.text("a"), other_tools(1, 2));
}
