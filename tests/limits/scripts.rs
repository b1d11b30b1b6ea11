use crate::assert_refused;
use crate::common::{Project, Run};

fn encode(name: &str, text: &str, output: &str) -> Run {
    Project::with(&[(name, text)]).run(&["encode", name, "-o", output])
}

fn run(name: &str, text: &str, arguments: &[&str]) -> Run {
    Project::with(&[(name, text)]).run(&[&["run", name], arguments].concat())
}

fn run_start(statements: &str) -> Run {
    run("a.ssl", &format!("procedure start begin variable i, s := \"x\", a; {statements} end"), &[]).expect(0)
}

#[test]
fn parentheses_in_a_command() {
    let nested = |depth| format!("*Block* A b\n{}1{}\n*EndBlock*", "Not (".repeat(depth), ")".repeat(depth));
    encode("a.blocks", &nested(64), "a.cblk").expect(0);
    assert_refused(encode("a.blocks", &nested(65), "a.cblk"), "at most 64 deep");
}

#[test]
fn size_of_a_script() {
    for name in ["a.sock", "a.blocks"] {
        let build = |bytes| Project::with(&[(name, &" ".repeat(bytes))]).build(&[]);
        build(4 << 20).expect(0);
        assert_refused(build((4 << 20) + 1), "limit of 4194304 bytes");
    }
}

#[test]
fn brackets_in_loom() {
    // The braces are the first pair.
    let nested = |depth: usize| format!("[A]\nlmPE {{ {}\"B\"{} }}", "Neg(".repeat(depth - 1), ")".repeat(depth - 1));
    encode("a.loom", &nested(100), "a.ccf").expect(0);
    assert_refused(encode("a.loom", &nested(101), "a.ccf"), "at most 100 deep");
    encode("a.loom", &nested(99).replace("\"B\"", "ConstantInt(1)"), "a.ccf").expect(0);
}

#[test]
fn length_of_an_ini_key() {
    let with_key = |length| format!("[A]\n{} = 1\n", "k".repeat(length));
    encode("a.config", &with_key(1024), "a.ccf").expect(0);
    assert_refused(encode("a.config", &with_key(1025), "a.ccf"), "at most 1024 bytes");
}

#[test]
fn problems_shown_for_one_file() {
    let build = |errors| Project::with(&[("a.sock", &"no such action\n".repeat(errors))]).build(&[]).expect(1);
    assert_eq!([100, 101, 150].map(|errors| build(errors).problems().len()), [100, 101, 101]);
    assert_refused(build(101), "more than 100");
}

#[test]
fn seconds_that_a_run_waits() {
    let wait = |seconds| run("a.ssl", "procedure start begin end", &["--wait", seconds]);
    wait("31536000").expect(0);
    assert_refused(wait("31536001"), "31536000");
}

#[test]
fn memory_of_a_run() {
    let script = |bytes: &str| {
        format!("export default (engine) => ({{ __proto__: engine, start() {{ new ArrayBuffer({bytes}); }} }});")
    };
    run("a.js", &script("1 << 20"), &[]).expect(0);
    assert_refused(run("a.js", &script("513 << 20"), &[]), "memory");
}

#[test]
fn sfalls_arrays_and_strings() {
    let shown = run_start(
        r#"for (i := 0; i < 13; i++) s += s;
        a := [s];
        display_msg(len_array(create_array(100001, 0)));
        display_msg(strlen(a[0]));
        display_msg(strlen(substr(s, 0, 6000)) + "," + strlen(sprintf("%s", s)));
        display_msg(strlen(sprintf(substr(s, 0, 1024), 0)) + "," + sprintf(substr(s, 0, 1025), 0));"#,
    );
    assert_eq!(shown.lines(), ["100000", "1023", "5119,5119", "1024,Error"]);
}

#[test]
fn options_of_one_reply() {
    let warns = |count| {
        let options = format!("for (i := 0; i < {count}; i++) gsay_option(1, s, start, 50);");
        run_start(&format!("gsay_start; gsay_reply(1, s); {options}")).stderr.contains("room for 30 options")
    };
    assert_eq!([warns(30), warns(31)], [false, true]);
}

#[test]
fn items_of_a_reaction_list() {
    let call = |items| {
        let text =
            format!("[Bell]\nReaction( Rule( \"Hit\" ) ) {{ Log( \"hit\" ) }}\n[Choir]\nNumReactions = {items}\n");
        run("a.loom", &text, &["--call", "Bell:Hit"])
    };
    call(10_000).expect(0);
    assert_refused(call(10_001), "at most 10000 items");
}

#[test]
fn rounds_of_queued_work_in_a_run() {
    let text = r#"[SelfPE]
        PEType = "Self"
        [Bell]
        Reaction( Rule( "Hit" ) ) { Log( "rung" ) SendEvent( "Hit", "SelfPE", DispatchDelay = 1.0 ) }"#;
    assert_eq!(run("a.loom", text, &["--call", "Bell:Hit"]).expect(0).stdout.matches("rung").count(), 101);
}
