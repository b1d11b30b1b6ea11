//! `vaultbake: allow(CODE)` in a comment.

use crate::common::Project;
use crate::common::watching::eventually;
use crate::script;

const NONE: [&str; 0] = [];

#[test]
fn a_comment_hides_one_code_on_one_line_even_when_it_is_denied() {
    let lines = "1; // vaultbake: allow(no-effect) kept on purpose\n2;\n// vaultbake: allow(empty-if, no-effect)\n3;\n\
                 4; // vaultbake: allow(empty-if)";
    let project = Project::with(&[("a.ssl", &script(lines).replace('\n', "\r\n"))]);
    let expected = ["no-effect a.ssl:3", "no-effect a.ssl:6"];
    assert_eq!(project.build(&[]).expect(0).problems(), expected);
    let cached = project.build(&["--deny", "warnings"]).expect(1);
    assert_eq!((cached.problems(), &cached.built()["built"]), (expected.map(String::from).into(), &0.into()));
    assert_eq!(project.run(&["compile", "--format", "json", "a.ssl"]).expect(0).problems(), expected);

    project.write("a.ssl", script("1; /* vaultbake: allow(no-effect) */"));
    assert_eq!(project.build(&["--deny", "warnings"]).expect(0).problems(), NONE);
}

#[test]
fn a_comment_in_a_macro_covers_each_use_of_it() {
    let user = format!("#include \"idle.h\"\n{}", script("IDLE;\nOTHER;"));
    let project = Project::with(&[
        ("config.toml", "layers = ['mod']\n[scripts]\ninclude = ['headers']"),
        ("mod/a.ssl", &user),
        ("headers/idle.h", "#define IDLE 1\n#define OTHER 2\n"),
    ]);
    assert_eq!(project.build(&[]).problems(), ["no-effect a.ssl:3", "no-effect a.ssl:4"]);
    project.write("headers/idle.h", "// vaultbake: allow(no-effect)\n#define IDLE 1\n#define OTHER 2\n");
    assert_eq!(project.build(&[]).problems(), ["no-effect a.ssl:4"]);
}

#[test]
fn an_unknown_code_is_a_warning_even_in_a_file_that_has_no_other() {
    let project = Project::with(&[
        ("config.toml", "layers = ['mod']\n[scripts]\ninclude = ['headers']"),
        ("mod/a.ssl", &format!("#include \"quiet.h\"\n{}", script(""))),
        ("mod/a.msg", "{1}{}{a}"),
        ("headers/quiet.h", "#define A 1\n"),
    ]);
    // By now the build remembers that the files have no comments.
    eventually("the files settle", || {
        assert_eq!(project.build(&[]).problems(), NONE);
        std::fs::read(project.path("out/.cache/uncommented")).is_ok_and(|list| list.len() == 3 * 8)
    });
    project.write("headers/quiet.h", "#define A 1 // vaultbake: allow(no-efect)\n");
    project.write("mod/a.msg", "{1}{}{a}\n# vaultbake: allow(syntax)");
    for command in ["build", "build", "check"] {
        let run = project.run(&[command, "--format", "json"]).expect(0);
        assert_eq!(run.problems(), ["bad-allow quiet.h:1", "bad-allow a.msg:2"]);
        assert!(run.stdout.contains("did you mean `no-effect`?") && run.stdout.contains("`syntax` is an error"));
    }
}

#[test]
fn no_comment_hides_an_error() {
    let project = Project::with(&[("a.ssl", &script("display_msg(nothing); // vaultbake: allow(undefined-name)"))]);
    assert_eq!(project.build(&[]).expect(1).problems(), ["undefined-name a.ssl:2", "bad-allow a.ssl:2"]);
}

#[test]
fn each_text_format_takes_the_comment_in_its_own_way() {
    for (command, file, text, code) in [
        ("build", "a.msg", "{1}{}{a}\n{1}{}{b} # @", "duplicate-message"),
        ("build", "data/vault13.gam", "GAME_GLOBAL_VARS:\n; // @\nA :=1;", "odd-vars"),
        ("check", "scripts/scripts.lst", "gone.int ; @ # local_vars=0", "missing-script"),
        ("build", "data/quests.txt", "# @\n1500, 100, 1\n1500, 100, 1, 1, 2", "odd-table"),
        ("build", "a.config", "[A]\nB = 1\nB = 2 # @", "duplicate-key"),
    ] {
        let run = |comment: &str| {
            Project::with(&[(file, &text.replace('@', comment))]).run(&[command, "--format", "json"]).problems()
        };
        let before = run("a remark");
        assert!(before.len() == 1 && before[0].starts_with(code), "{file}: {before:?}");
        assert_eq!(run(&format!("vaultbake: allow({code})")), NONE, "{file}");
    }
}
