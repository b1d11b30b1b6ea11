//! Past each limit of `docs/limits.md` there is an error, and just inside it the stack holds.

use crate::common::Project;

fn in_start(statements: &str) -> String {
    format!("procedure start begin variable v; {statements} end\n")
}

fn project(source: &str) -> Project {
    Project::with(&[("a.ssl", source), ("empty.h", ""), ("config.toml", "[scripts]\noptimize = 2")])
}

#[track_caller]
fn assert_refused(source: &str, limit: &str) {
    let errors = project(source).build(&[]).expect(1).events("diagnostic");
    let last = errors.last().unwrap();
    assert!(last["code"] == "limit" && last["message"].as_str().unwrap().contains(limit), "{last}");
}

/// The same shapes at a given depth.
fn nested(depth: usize) -> [String; 7] {
    let around = |open: &str, middle: &str, close: &str| open.repeat(depth) + middle + &close.repeat(depth);
    [
        in_start(&format!("v := {};", around("(v + ", "1", ")"))),
        in_start(&format!("v := {};", around("-", "v", "").replace('-', "- "))),
        in_start(&format!("v := {};", around("[", "1", "]"))),
        in_start(&around("begin ", "v := 1;", " end")),
        in_start(&around("if v then v := 1; else ", "v := 2;", "")),
        format!("#define f(x) x\n{}", in_start(&format!("v := {};", around("f(", "1", ")")))),
        format!("#if {}\n#endif\n{}", around("(", "1", ")"), in_start("")),
    ]
}

#[test]
fn nesting() {
    nested(1002).iter().for_each(|source| assert_refused(source, "1000"));
    nested(990).iter().for_each(|source| drop(project(source).build(&[]).expect(0)));
}

#[test]
fn operators_in_one_statement() {
    assert_refused(&in_start(&format!("v := v{};", " - v".repeat(4001))), "4000");
    project(&in_start(&format!("display_msg(v{});", " - v".repeat(3999)))).build(&[]).expect(0);
}

#[test]
fn includes() {
    assert_refused("#include \"a.ssl\"", "200");
    assert_refused(&"#include \"empty.h\"\n".repeat(10_001), "10000");
}

#[test]
fn macros_that_blow_up() {
    let doubling: String = (1..40).map(|level| format!("#define m{level} m{0} m{0}\n", level - 1)).collect();
    assert_refused(&(doubling + "m39"), "8000000 tokens");
    let pasting = format!("#define j(x) x##x\n#define d(x) j(x)\n{}a{}", "d(".repeat(40), ")".repeat(40));
    assert_refused(&pasting, "1048576 bytes");
}

#[test]
fn inlining_that_blows_up() {
    let doubling =
        (1..40).map(|level| format!("inline procedure p{level} begin call p{0}; call p{0}; end\n", level - 1));
    assert_refused(&format!("inline procedure p0 begin exit; end\n{}", doubling.collect::<String>()), "1000000");
    let (calls_of_p, calls_of_q) = ("call p;".repeat(1001), "call q;".repeat(1001));
    let empty = format!("inline procedure p begin end inline procedure q begin {calls_of_p} end");
    assert_refused(&format!("{empty} {}", in_start(&calls_of_q)), "1000000");
}

#[test]
fn long_strings() {
    assert_refused(&in_start(&format!("v := \"{}\";", "x".repeat(32_001))), "32000");
}

#[test]
fn errors_in_one_script() {
    assert_refused(&in_start(&"gone := 1;".repeat(500)), "100 in one script");
}

#[test]
fn optimiser_steps() {
    assert_refused(
        &in_start(&format!(
            "variable {}; {}",
            Vec::from_iter((0..20_000).map(|index| format!("u{index}"))).join(", "),
            "v := 1; ".repeat(2_600)
        )),
        "50000000 steps",
    );
}
