//! Tests decompiling to SSL, and `diff` on scripts.

use crate::common::{Project, given};
use crate::{FERRY, KEY, assert_has, compile, decompiled, edit_listing, flags_of, recompile, with_script};
use std::process::Command;
use vaultbake_test_needs::needs;

const CONSTRUCTS: &str = include_str!("constructs.ssl");

fn decompile(project: &Project, bytecode: &[u8]) -> Vec<u8> {
    project.write("x.int", bytecode);
    assert_eq!(project.run(&["decompile", "x.int", "-o", "x.ssl"]).expect(0).stderr, "");
    project.read("x.ssl")
}

#[test]
fn every_construct_reads_as_it_was_written() {
    let project = Project::new();
    insta::assert_snapshot!(String::from_utf8(decompile(&project, &compile(&project, CONSTRUCTS, &["-O0"]))).unwrap());
}

#[test]
fn the_flags_that_it_names_give_the_same_bytes() {
    let project = Project::new();
    let awkward: [&[u8]; 6] = [
        // These have strings that were first met in code that is stripped, or that nothing uses.
        b"procedure gone begin debug_msg(\"b\" + \"c\"); end procedure start begin debug_msg(\"a\" + \"c\" + \"b\"); end",
        b"procedure gone begin debug_msg(\"b\"); end procedure start begin end",
        b"procedure start begin \"idle\"; debug_msg(\"caf\xE9 */\"); \"last\"; end variable late := \"z\";",
        // These have names that could be a variable's or an unused import's, and names that look like placeholders.
        b"import variable x; variable var_1, local_0; procedure start begin variable v := var_1 + local_0; debug_msg(v); end",
        b"inline procedure twice(variable n) begin debug_msg(n * 2); end procedure start begin call twice(1); end",
        b"procedure start begin variable n := -1; debug_msg(n - -1.5); debug_msg(0x80000000); addregion \"r\" {1, 2}; end",
    ];
    for source in awkward.into_iter().chain([CONSTRUCTS, FERRY].map(str::as_bytes)) {
        for flags in [&["-O0"][..], &["-O1", "-s"], &["-O2"], &["-O2", "-s"]] {
            let original = compile(&project, source, flags);
            let text = decompile(&project, &original);
            assert!(recompile(&project, &text) == original, "{flags:?}:\n{}", String::from_utf8_lossy(&text));
        }
    }
}

#[needs(VAULTBAKE_SSLC)]
#[test]
fn sslc_gives_the_same_bytes_with_those_flags() {
    let sslc = given("VAULTBAKE_SSLC");
    let project = Project::new();
    let stripped = "procedure gone begin debug_msg(\"b\"); end procedure start begin debug_msg(\"a\" + \"b\"); end";
    for (source, level) in [(FERRY, "-O0"), (CONSTRUCTS, "-O0"), (CONSTRUCTS, "-O2"), (stripped, "-O1")] {
        let original = compile(&project, source, &[level, "-s"]);
        let text = decompile(&project, &original);
        let mut command = Command::new(&sslc);
        command.args(["-q", "-l", "-n"]).args(flags_of(&text)).args(["x.ssl", "-o", "sslc.int"]);
        let output = command.current_dir(project.path("")).output().unwrap();
        assert!(output.status.success() && project.read("sslc.int") == original, "{output:?}");
    }
}

#[test]
fn names_that_sfall_took_later_are_kept() {
    let project = Project::new();
    let original = compile(&project, "variable round; procedure start begin round := 1; end", &["-b", "-O0"]);
    let text = decompile(&project, &original);
    assert_has(str::from_utf8(&text).unwrap(), &[" -b */", "round := 1;"]);
    assert!(recompile(&project, &text) == original);
}

#[test]
fn the_habits_of_older_compilers_are_understood() {
    let source = "import variable gate; variable node; procedure start begin
        while (gate) do break;
        if (gate) then move_to(self_obj, 1, 0); else move_to(self_obj, 2, 0);
        giq_option(4, 1, 100, node, 50);
    end";
    let project = with_script(source);
    let wanted = decompiled(&project).split_once('\n').unwrap().1.to_owned();
    let listing = project.run(&["decompile", "--asm", KEY]).stdout;
    let loop_end = listing.split("push_base").nth(1).unwrap().split_whitespace().nth(3).unwrap();
    edit_listing(&project, "while\njump\n", &format!("while\npush {loop_end}\njump\n"));
    edit_listing(&project, "push_name \"gate\"\n", "push 24\n");
    (0..2).for_each(|_| edit_listing(&project, "move_to\npop\n", "move_to\n"));
    edit_listing(&project, "fetch_global\n", "fetch_global\nfind_procedure\n");
    let text = decompiled(&project);
    assert_has(&text, &["same behaviour, but other bytes"]);
    assert_eq!(text.split_once('\n').unwrap().1, wanted);
}

#[test]
fn a_procedure_that_cannot_be_structured_is_a_listing_and_does_not_compile() {
    let project = with_script(FERRY);
    edit_listing(&project, "\nobj_pid\n", "\nobj_pid\npush 1\nswap\npop\n");
    let run = project.run(&["decompile", KEY]).expect(0);
    assert_has(&run.stderr, &["warning[unstructured]", "`Node002`", "offset"]);
    assert_has(&run.stdout, &["does not compile", "/*     swap ", "gsay_reply(2, 100);"]);
    project.write("x.ssl", &run.stdout);
    project.run(&["compile", "x.ssl"]).expect(1);
}

#[test]
fn damage_is_an_error_at_its_offset() {
    let project = Project::new();
    let good = compile(&project, FERRY, &["-O0"]);
    let find = |bytes: &[u8]| good.windows(bytes.len()).rposition(|window| window == bytes).unwrap();
    let with = |offset: usize, bytes: &[u8]| [&good[..offset], bytes, &good[offset + bytes.len()..]].concat();
    let (opcode, string, jump) = (find(&[0x81, 0x00]), find(&[0x90, 0x01]), find(&[0x80, 0x04]) - 6);
    let cases = [
        (Vec::new(), 0, "not a compiled script"),
        (good[..44].to_vec(), 42, "ends inside its tables"),
        (with(42, &[0x7F; 4]), 42, "procedures do not fit"),
        (with(opcode, &[0x12, 0x34]), opcode, "0x1234 is not an instruction"),
        (with(string + 2, &[0, 1, 0, 0]), string, "there is no string"),
        (with(jump + 2, &[0, 1, 0, 0]), jump, "the file has ended"),
        (good[..good.len() - 1].to_vec(), good.len() - 1, "in the middle of a procedure"),
    ];
    for (bytes, offset, problem) in cases {
        project.write("x.int", bytes);
        let run = project.run(&["decompile", "x.int"]).expect(1);
        assert_has(&run.stderr, &[problem, &format!("offset {offset} ")]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_source_is_not_written_over_unasked() {
    let project = with_script(FERRY);
    project.write("mine.ssl", FERRY);
    assert_has(&project.run(&["decompile", KEY, "-o", "mine.ssl"]).expect(1).stderr, &["--force"]);
    assert_eq!(project.text("mine.ssl"), FERRY);
    project.run(&["decompile", KEY, "-o", "mine.ssl", "--force"]).expect(0);
    assert_eq!(project.text("mine.ssl"), decompiled(&project));
}

#[test]
fn diff_shows_the_procedures_that_mean_something_else() {
    let project = Project::new();
    let moved = FERRY.replace("procedure start;\n", "").replace("variable b;", "variable b; procedure start;");
    let changed = moved.replace("101, Node002", "102, Node002") + "procedure use_p_proc begin end";
    for (name, source) in [("a.int", FERRY), ("moved.int", &moved), ("changed.int", &changed)] {
        project.write(name, compile(&project, source, &["-O0"]));
    }
    assert_ne!(project.read("a.int"), project.read("moved.int"));
    assert!(!project.run(&["diff", "a.int", "moved.int"]).expect(0).stdout.contains("procedure"));
    let text = project.run(&["diff", "a.int", "changed.int"]).stdout;
    assert_has(
        &text,
        &["procedure node001: changed", "-   giq_option(4, 2, 101,", "+   giq_option(4, 2, 102,", "use_p_proc: added"],
    );
    assert!(!text.contains("fare"), "{text}");
}
