//! Command blocks: their text, their baked form and their checks.

use crate::{baked, expect_diagnostics, project};
use serde_json::json;

const DOOR: &str = "\
' A comment.
*Block* DoorOpened 0307
  Say (The hinge squeals)
  If (GetFlag (12), Call (Ambush, Cellar), SetFlag (12))
*EndBlock*

*block* DoorOpened 307
  Say (\"a, \"\"b\"\" (\", , f (\"x\", y))
  Rest ()
  rest
*ENDBLOCK*
*Block* Ambush Cellar
  Say (Rats!)
*EndBlock*
";

#[test]
fn blocks_are_indexed_by_type_and_name() {
    let project = project("", &[("a.blocks", &format!("\u{FEFF}{}", DOOR.replace('\n', "\r\n")))]);
    project.write("mod/cr.blocks", DOOR.replace('\n', "\r"));
    project.build(&[]).expect(0);
    assert_eq!(project.asset("cr.blocks"), project.asset("a.blocks"));
    let doors = &project.asset("a.blocks")["blocks"]["DoorOpened"];
    assert_eq!(
        doors["0307"][1],
        json!({"name": "If", "parameters": ["GetFlag (12)", "Call (Ambush, Cellar)", "SetFlag (12)"], "line": 4})
    );
    let parameters = [0, 1, 2].map(|index| &doors["307"][index]["parameters"]);
    assert_eq!(parameters, [&json!(["a, \"b\" (", "", "f (\"x\", y)"]), &json!([]), &json!([])]);
}

#[test]
fn the_baked_form_loads_from_an_archive_to_the_same_blocks() {
    let text = project("", &[("a.blocks", DOOR)]);
    text.build(&[]).expect(0);
    let packed = project("", &[]);
    packed.write("loose/a.cblk", baked(&text, "a.blocks", ".cblk"));
    packed.run(&["pack", "loose", "-o", "game.dat"]).expect(0);
    packed.build(&["game.dat"]).expect(0);
    assert_eq!(packed.asset("a.blocks"), text.asset("a.blocks"));

    let printed = packed.run(&["inspect", "loose/a.cblk"]).expect(0).stdout;
    assert!(printed.contains("  Say (\"a, \"\"b\"\" (\", \"\", f (\"x\", y))\n  Rest\n"), "{printed}");
}

#[test]
fn a_baked_file_holds_only_what_the_text_can_say() {
    let project = project("", &[("a.blocks", DOOR)]);
    project.run(&["encode", "mod/a.blocks", "-o", "a.cblk"]).expect(0);
    let whole = project.read("a.cblk");
    for (from, to, complaint) in [
        ("Ambush", "Amb sh", "one word each"),
        ("Rest", "Re\0t", "a name of letters"),
        ("Rats!", "Rat\n!", "parameters of one line"),
        ("GetFlag", "Get lag", "in `If`"),
    ] {
        let start = whole.windows(from.len()).position(|part| part == from.as_bytes()).unwrap();
        project.write("b.cblk", [&whole[..start], to.as_bytes(), &whole[start + to.len()..]].concat());
        let run = project.run(&["inspect", "b.cblk"]).expect(1);
        assert!(run.stderr.contains(complaint), "{run:?}");
    }
}

#[test]
fn a_baked_index_cannot_name_a_block_twice() {
    let project = project("", &[("a.blocks", "*Block* A one\n*EndBlock*\n*Block* A two\n*EndBlock*")]);
    project.run(&["encode", "mod/a.blocks", "-o", "a.cblk"]).expect(0);
    let mut bytes = project.read("a.cblk");
    let start = bytes.windows(3).position(|part| part == b"two").unwrap();
    bytes[start..start + 3].copy_from_slice(b"one");
    project.write("a.cblk", bytes);
    let run = project.run(&["inspect", "a.cblk"]).expect(1);
    assert!(run.stderr.contains("block `one` twice"), "{run:?}");
}

#[test]
fn a_slip_in_the_json_is_placed() {
    let project = project("", &[("a.blocks", "*Block* A b\nSay (x)\n*EndBlock*")]);
    let json = project.run(&["inspect", "mod/a.blocks", "--format", "json"]).expect(0).stdout;
    project.write("a.json", json.replace("parameters", "paramters"));
    let run = project.run(&["encode", "a.json", "-o", "a.cblk"]).expect(1);
    assert!(run.stderr.contains("did you mean `parameters`") && run.stderr.contains("a.json:8:"), "{run:?}");
}

#[test]
fn mistakes_are_placed() {
    let body = |commands: &str| format!("*Block* A b\n{commands}\n*EndBlock*");
    expect_diagnostics(
        "[blocks.commands]\nSay = 1\nGive = [1, 2]",
        "blocks",
        &[
            ("Say (x)", "syntax 1:1"),
            ("*Block* A b\n*Block* A c\n*EndBlock*", "syntax 2:1"),
            ("*Block* A b\nSay (x)", "syntax 1:1"),
            ("*EndBlock*", "syntax 1:1"),
            ("*Block* A\n*EndBlock*", "syntax 1:1"),
            ("*Blok* A b\nSay (x)\n*EndBlock*", "syntax 1:1"),
            (&[body(""), body("")].join("\n"), "redefinition 4:1"),
            (&body("Say (x\nSay (\"x)\nSay (x))\nSay x"), "syntax 2:5, syntax 3:6, syntax 4:8, syntax 5:1"),
            (&body("Sya (x)\nIf (1, Shout (x))"), "unknown-command 2:1, unknown-command 3:1"),
            (&body("say (a, b)\ngive (a, b)\nNot (GetFlag ())"), "argument-count 2:1, argument-count 4:1"),
            (&body("SetFlag (Open)"), "syntax 2:1"),
        ],
    );
}

#[test]
fn run_raises_the_events_in_turn_and_lists_commands_without_a_handler() {
    let project = project("", &[("a.blocks", DOOR)]);
    let run = project.run(&["run", "mod/a.blocks", "--call", "DoorOpened 0307", "--call", "DoorOpened:0307"]).expect(0);
    assert_eq!(run.lines(), ["The hinge squeals", "The hinge squeals", "Rats!"]);
    let run = project.run(&["run", "mod/a.blocks", "--call", "DoorOpened 307"]).expect(0);
    assert_eq!(run.stderr, "unimplemented, and taken as 0: rest\n");
    assert!(project.run(&["run", "mod/a.blocks", "--call", "Door 1"]).expect(1).stderr.contains("DoorOpened 0307"));
}

#[test]
fn check_finds_calls_to_nowhere_and_in_circles() {
    let text = "*Block* A a\nCall (A, b)\n*EndBlock*\n*Block* A b\nIf (1, Call (A, c))\nCall (A, a)\n*EndBlock*";
    let project = project("", &[("a.blocks", text)]);
    assert_eq!(
        project.run(&["check", "--format", "json"]).problems(),
        ["missing-script a.blocks:5", "circular-call a.blocks:6"]
    );
    let run = project.run(&["run", "mod/a.blocks"]).expect(1);
    assert!(run.stderr.contains("A a (line 2) -> A b (line 6)") && run.stderr.contains("depth"), "{run:?}");
}
