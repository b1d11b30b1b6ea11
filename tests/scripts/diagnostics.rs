//! What the compiler says of broken scripts.

use crate::common::{Project, Run};

fn build(source: &str) -> Run {
    Project::with(&[("a.ssl", source)]).build(&[])
}

#[test]
fn an_error_in_a_macro_points_at_the_authors_line_and_then_the_macro() {
    let error = Project::from_case("ssl/error_in_macro").build(&[]).expect(1).events("diagnostic").remove(0);
    assert_eq!((&error["file"], &error["line"]), (&"main.ssl".into(), &3.into()));
    assert!(error["message"].as_str().unwrap().contains("`SCRIPT_TAG` is undefined"));
    assert!(error["notes"][0].as_str().unwrap().contains("trace.h:1"), "{error}");
}

#[test]
fn a_redefined_macro_names_both_definitions() {
    let run = Project::from_case("ssl/redefine").build(&[]).expect(0);
    assert_eq!(run.problems(), ["macro-redefined main.ssl:2"]);
    assert!(run.stdout.contains("timers.h:1"));
}

#[test]
fn blanks_after_a_continuation_backslash_are_a_warning_outside_block_comments() {
    let header = |blanks: &str| format!("/* art \\ \n*/\n#define GREET \\{blanks}\r\n \\\r\n display_msg(\"hi\")\r\n");
    let script = "#include \"a.h\"\n#include \"a.h\"\nprocedure start begin GREET; end";
    let project = Project::with(&[("a.h", &header("")), ("a.ssl", script)]);
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    project.write("a.h", header(" \t"));
    let run = project.build(&[]).expect(0);
    assert_eq!(run.problems(), ["spaced-backslash a.h:3"]);
    assert_eq!(run.events("diagnostic")[0]["column"], 15);
    assert_eq!(project.run(&["run", "a.ssl"]).expect(0).lines(), ["hi"]);
}

#[test]
fn the_cases_build_or_fail_each_by_itself() {
    let project = Project::from_case("ssl");
    project.remove("error_in_macro");
    let run = project.build(&[]).expect(1);
    for problem in ["shadowed-procedure arg_shadows_proc.ssl:3", "redefinition redeclared_global.ssl:2"] {
        assert!(run.problems().contains(&problem.to_owned()), "{run:?}");
    }
    assert_eq!(run.built()["failed"], 1);
    assert!(project.assets()["scripts/shop.int"].is_object());
}

#[test]
fn parsing_resumes_at_each_statement() {
    let run = build(
        "variable gold;
        procedure start begin
           gold := ;
           glod := 1;
           display_msg(1, 2);
           if gold = 1 then begin
              break;
           end
           gold := 1
           gold := gold / 0;
        end
        procedure start begin end
        procedure other(variable a) begin call other; end",
    );
    let expected = [
        "syntax a.ssl:3",
        "undefined-name a.ssl:4",
        "argument-count a.ssl:5",
        "syntax a.ssl:6",
        "syntax a.ssl:9",
        "division-by-zero a.ssl:10",
        "redefinition a.ssl:12",
        "argument-count a.ssl:13",
    ];
    assert_eq!(run.problems(), expected);
    assert!(run.stdout.contains("did you mean `gold`?") && run.stdout.contains("`==` compares"));
}

#[test]
fn an_invisible_character_is_named() {
    assert!(build("procedure\u{A0}start begin end").stdout.contains("a no-break space"));
    assert!(build("\u{1B}[0m procedure start begin end").stdout.contains("U+001B"));
}

#[test]
fn each_mistake_has_its_code() {
    let in_start = |statements| format!("procedure p begin end procedure start begin variable v; {statements} end");
    let cases = [
        ("#include \"gone.h\"".to_owned(), "missing-include"),
        ("#error no".into(), "directive"),
        ("#if 1 +\n#endif".into(), "directive"),
        ("#if 1".into(), "syntax"),
        ("/* open".into(), "syntax"),
        ("#define f(a) a\nf(1, 2)".into(), "macro-arguments"),
        ("procedure p; procedure start begin call p; end".into(), "missing-body"),
        (in_start("break;"), "invalid-use"),
        (in_start("p := 1;"), "invalid-use"),
        (in_start("for (v := 0; v; continue) v := 1;"), "invalid-use"),
        (in_start("v := set_array(1, 2, 3);"), "syntax"),
        (in_start("v := \"two\nlines\";"), "syntax"),
        (in_start("v := \"\\q\";"), "unknown-escape"),
        (in_start("art_exists(1);"), "no-effect"),
        (in_start("foreach variable v in 1 v := 1;"), "redeclared-variable"),
        (format!("#warning old\n{}", in_start("")), "directive-warning"),
        (format!("#define j(a, b) a##b\n{}", in_start("v := j(1, +) 2;")), "invalid-paste"),
    ];
    for (source, code) in cases {
        assert_eq!(build(&source).events("diagnostic")[0]["code"], code, "{source}");
    }
}

#[test]
fn sslcs_own_warnings_come_at_its_levels() {
    let source = "variable callee;\nprocedure spare begin end\nprocedure start begin\nif game_time then begin end\ncall callee;\nend";
    let project = Project::with(&[("a.ssl", source)]);
    let compile = |flags: &[&str]| project.run(&[&["compile", "--format", "json", "a.ssl"], flags].concat()).problems();
    assert_eq!(compile(&["-O0"]), ["unused-procedure a.ssl:2"]);
    assert_eq!(compile(&["-O2"]), ["empty-if a.ssl:4", "never-assigned a.ssl:5"]);
    assert!(compile(&["-O2", "-n"]).is_empty());
}

#[test]
fn code_that_level_two_strips_is_not_warned_of() {
    let source =
        "procedure spare begin if game_time then begin end end\nprocedure start begin if 0 then call spare; end";
    let run = Project::with(&[("a.ssl", source)]).run(&["compile", "--format", "json", "-O2", "a.ssl"]);
    assert_eq!(run.expect(0).problems(), [""; 0]);
}

#[test]
fn a_headers_warning_shows_once_and_can_be_allowed_or_denied() {
    let script = "#include \"old.h\"\nprocedure start begin end";
    let project = Project::with(&[("old.h", "#warning old"), ("a.ssl", script), ("b.ssl", script)]);
    assert_eq!(project.build(&[]).expect(0).problems(), ["directive-warning old.h:1"]);
    assert_eq!(project.build(&["--deny", "warnings"]).expect(1).events("diagnostic")[0]["severity"], "error");
    project.write("config.toml", "[diagnostics]\ndeny = [\"directive-warning\"]");
    project.build(&[]).expect(1);
    project.write("config.toml", "[diagnostics]\nallow = [\"directive-warning\"]");
    assert!(project.build(&["--deny", "warnings"]).expect(0).problems().is_empty());
}

#[test]
fn github_annotations_keep_users_text_as_text() {
    let project = Project::with(&[("mod/a,b.ssl", "\n#error 100%\n")]);
    let run = project.run(&["build", "mod", "--format", "github"]).expect(1);
    assert_eq!(run.lines()[0], "::error file=mod/a%2Cb.ssl,line=2,col=2,title=directive::#error 100%25");
}

#[test]
fn no_mangled_script_makes_it_panic() {
    let project = Project::new();
    let mut random = fastrand::Rng::with_seed(3);
    for file in crate::common::files_below(&crate::common::repository("tests/scripts/language")) {
        let source = std::fs::read_to_string(&file).unwrap();
        project.write("macros.h", include_str!("language/macros.h"));
        for round in 0..60 {
            let mut words: Vec<&str> = source.split_inclusive([' ', '(', ')', ';', '\n']).collect();
            for _ in 0..random.usize(1..4) {
                let (from, to) = (random.usize(..words.len()), random.usize(..words.len()));
                words[to] = if random.bool() { words[from] } else { "" };
            }
            project.write(&format!("{}{round}.ssl", file.file_name().unwrap().display()), words.concat());
        }
    }
    project.write("config.toml", "[scripts]\noptimize = 2");
    let run = project.build(&[]).expect(1);
    assert!(!run.problems().iter().any(|problem| problem.starts_with("internal")));
    assert!(run.built()["built"].as_u64() > Some(10));
}
