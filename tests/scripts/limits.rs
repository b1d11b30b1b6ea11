//! A script at each limit of `docs/setup/limits.md` compiles, and one just past it gets an error.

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

#[track_caller]
fn assert_edge(limit: usize, source: impl Fn(usize) -> String) {
    project(&source(limit)).build(&[]).expect(0);
    assert_refused(&source(limit + 1), &limit.to_string());
}

fn around(depth: usize, [open, middle, close]: [&str; 3]) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

#[test]
fn nesting_of_expressions() {
    for shape in [["(", "1", ")"], ["(v + ", "1", ")"], ["- ", "v", ""], ["[", "1", "]"], ["abs(", "v", ")"]] {
        assert_edge(1000, |depth| in_start(&format!("display_msg(v); v := {}; display_msg(v);", around(depth, shape))));
    }
}

#[test]
fn nesting_of_statements() {
    let deep_statement = format!("v := {};", around(1000, ["(v + ", "1", ")"]));
    for shape in [["begin ", &deep_statement, " end"], ["if v then v := 1; else ", "v := 2;", ""]] {
        assert_edge(1000, |depth| in_start(&around(depth, shape)));
    }
    assert_edge(1000, |cases| in_start(&format!("switch v begin {} end", "case 1: v := 2; ".repeat(cases))));
}

#[test]
fn nesting_in_the_preprocessor() {
    for middle in ["1", "ONE"] {
        let calls = |depth| in_start(&format!("v := {};", around(depth, ["f(", middle, ")"])));
        assert_edge(1000, |depth| format!("#define ONE 1\n#define f(x) x\n{}", calls(depth)));
    }
    assert_edge(1000, |depth| format!("#if {}\n#endif\n{}", around(depth, ["(", "1", ")"]), in_start("")));
}

#[test]
fn operators_in_one_statement() {
    assert_edge(4000, |count| in_start(&format!("display_msg(v{});", " - v".repeat(count))));
}

#[test]
fn statements() {
    // The declaration of `v` is one statement, and the loop with its body is nine.
    assert_edge(1_000_000, |count| in_start(&("exit;".repeat(count - 10) + "foreach v in v exit;")));
}

#[test]
fn includes() {
    assert_edge(200, |depth| format!("#if __COUNTER__ < {depth}\n#include \"a.ssl\"\n#endif\n"));
    assert_edge(10_000, |count| "#include \"empty.h\"\n".repeat(count));
}

#[test]
fn tokens() {
    // Each directive, each token that is read and each expansion counts as one, so a `row` costs 2,002.
    assert_edge(8_000_000, |count| {
        let (calls, directives) = ("row ".repeat((count - 2) / 2002), "#undef x\n".repeat((count - 2) % 2002));
        format!("#define e\n#define row {}\n{calls}\n{directives}", "e ".repeat(1000))
    });
    let doubling: String = (1..40).map(|level| format!("#define m{level} m{0} m{0}\n", level - 1)).collect();
    assert_refused(&format!("{doubling}m39"), "8000000 tokens");
    assert_refused(&format!("#define m0 _Pragma(\"{}\")\n{doubling}m9", "x".repeat(30_000)), "8000000 tokens");
}

#[test]
fn bytes_of_an_expanded_script() {
    // `procedure start begin end` has 22 bytes, and each statement has 3 besides its text.
    assert_edge(32 << 20, |bytes| {
        let statement = |bytes: usize| format!("\"{}\";", "x".repeat(bytes - 3));
        let (calls, last) = ("S ".repeat((bytes - 22) / 30_000), statement((bytes - 22) % 30_000));
        format!("#define S {}\nprocedure start begin {calls} {last} end", statement(30_000))
    });
}

#[test]
fn text_that_the_compiler_repeats() {
    // A default value counts as 32 bytes and its text.
    let defaults = |calls| {
        let text = "x".repeat(16_384 - 32);
        format!("procedure p(variable a := \"{text}\") begin end {}", in_start(&"call p;".repeat(calls)))
    };
    project(&defaults(2048)).run(&["compile", "a.ssl"]).expect(0);
    assert_refused(&defaults(2049), "33554432 bytes");
    let name = "n".repeat(32_000);
    let switch = format!("switch {name} begin {} end ", "case 1: ".repeat(600));
    assert_refused(&format!("variable {name}; {}", in_start(&switch.repeat(2))), "33554432 bytes");
}

#[test]
fn bytes_made_by_pasting() {
    assert_edge(1 << 20, |bytes| format!("#define j(x, y) x##y\n#if j(a, {})\n#endif", "b".repeat(bytes - 1)));
    assert_refused(&format!("#define j(x) x##x\n#define d(x) j(x)\n{}", around(40, ["d(", "a", ")"])), "1048576 bytes");
}

#[test]
fn inlining() {
    assert_edge(1_000_000, |copies| {
        let (long, calls) =
            ("exit;".repeat(1000), "call long;".repeat(copies / 1000) + &"call short;".repeat(copies % 1000));
        format!(
            "inline procedure long begin {long} end inline procedure short begin exit; end procedure p begin {calls} end"
        )
    });
    let doubling =
        (1..40).map(|level| format!("inline procedure p{level} begin call p{0}; call p{0}; end\n", level - 1));
    assert_refused(&format!("inline procedure p0 begin exit; end\n{}", doubling.collect::<String>()), "1000000");
    let (calls_of_p, calls_of_q) = ("call p;".repeat(1001), "call q;".repeat(1001));
    let empty = format!("inline procedure p begin end inline procedure q begin {calls_of_p} end");
    assert_refused(&format!("{empty} {}", in_start(&calls_of_q)), "1000000");
}

#[test]
fn long_strings_and_names() {
    assert_edge(32_000, |length| in_start(&format!("v := \"{}\";", "x".repeat(length))));
    assert_edge(32_000, |length| format!("variable {};", "x".repeat(length)));
}

#[test]
fn errors_in_one_script() {
    for mistake in ["gone := 1;", "variable v;"] {
        let problems = |count| project(&in_start(&mistake.repeat(count))).build(&[]).expect(1).problems();
        assert_eq!(problems(100).iter().filter(|problem| !problem.starts_with("limit")).count(), 100);
        assert_eq!([problems(100).len(), problems(101).len(), problems(500).len()], [100, 101, 101]);
        assert_refused(&in_start(&mistake.repeat(101)), "100 in one script");
    }
}

#[test]
fn a_message_quotes_only_the_ends_of_a_long_text() {
    let warning = project(&format!("#warning {}!", "x".repeat(100_000))).build(&[]).events("diagnostic").remove(0);
    let message = warning["message"].as_str().unwrap();
    assert!(message.len() < 1100 && message.starts_with("#warning x") && message.ends_with("x!"), "{message}");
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

#[test]
fn steps_of_inlining_inside_a_loop() {
    // The body has 10,000 nodes.
    assert_edge(50_000_000, |steps| {
        let locals = Vec::from_iter((0..steps.div_ceil(10_000)).map(|index| format!("u{index}"))).join(", ");
        let body = "exit;".repeat(10_000);
        format!("inline procedure p begin variable {locals}; {body} end {}", in_start("while v do call p;"))
    });
}

#[test]
fn long_expressions_count_towards_the_optimisers_steps() {
    let long = format!("display_msg([{}v]);", "v, ".repeat(1000)).repeat(50);
    assert_refused(&in_start(&(long + "variable u; " + &"u := v; ".repeat(5000))), "50000000 steps");
}
