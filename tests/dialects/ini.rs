//! Tests the INI dialect, its baked form, and turning that back into text.

use crate::{baked, expect_diagnostics, project};
use serde_json::{Value, json};

fn sections(config: &str, text: &str) -> Value {
    let project = project(config, &[("a.config", text)]);
    project.build(&[]).expect(0);
    project.asset("a.ccf")["sections"].take()
}

#[test]
fn the_baked_layout_is_the_games() {
    let project = project("", &[("Config/Bell.CONFIG", "[Bell]\nOn = true\n[Unused]\n")]);
    project.build(&[]).expect(0);
    assert_eq!(
        baked(&project, "config/bell.ccf", ".ccf"),
        b"DCCF\x01\0\0\0\x2c\x8c\x04\0\x01\0\0\0\x5e\x05\0\0\x01\x01"
    );
}

#[test]
fn list_macros_expand() {
    let text = "NumPegs = &\n@ Peg\n@@&Tone = \"C\"\n@@^Gain = 0.5\n@@&Tone = \"G\"\nNumNone = &";
    assert_eq!(
        sections("", text)[""],
        json!({"NumPegs": 2, "Peg0Tone": "C", "Peg0Gain": 0.5, "Peg1Tone": "G", "NumNone": 0})
    );
    assert_eq!(sections("", "N = &\nA& = 1\nN = 7\nA& = 2")[""], json!({"N": 7, "A0": 1, "A1": 2}));
}

#[test]
fn values_comments_and_sections_read_as_in_the_game() {
    let text = "\u{FEFF}A=1# touches\r\n#! span\r\nB = 2 !# C = -.5f\x0BD = 'x\"y' # '\r\n[S]\n\tE = \"\\u00e9\\x41\\n#\"\n\
                [+T]\nF = T\nGone = 1\nGone = _\n[-]\nG = 0x1F\nH = 010\n[Empty]\nI = 1\nI = _\n[T]\nJ = f";
    let expected = json!({
        "": {"A": 1, "C": -0.5, "D": "x\"y"},
        "S": {"E": "éA\n#", "G": 31, "H": 8},
        "T": {"F": true, "J": false},
        "Empty": {},
    });
    assert_eq!(sections("", text), expected);
}

#[test]
fn eldritch_has_only_decimal_numbers_and_no_stack() {
    let config = "[reactions]\ngame = \"eldritch\"";
    assert_eq!(sections(config, "A = 010")[""]["A"], 10);
    expect_diagnostics(
        config,
        "config",
        &[("A = 0x1F", "invalid-value 1:5"), ("A = _", "invalid-value 1:5"), ("[+S]", "syntax 1:1")],
    );
}

#[test]
fn mistakes_are_placed() {
    expect_diagnostics(
        "",
        "config",
        &[
            ("A = 1\nA = 2", "duplicate-key 2:1"),
            ("A = \"open\nB = 1", "unclosed-string 1:5"),
            ("A = word", "invalid-value 1:5"),
            ("A = Torch", "no-effect 1:5"),
            (
                "A = 1.0e5\nB = 12ab\nC = 09\nD = 2147483648\nE =",
                "invalid-value 1:5, invalid-value 2:5, invalid-value 3:5, invalid-value 4:5, invalid-value 5:4",
            ),
            ("A = \"\\q\"\nB = \"\\x4\"", "unknown-escape 1:5, invalid-value 2:5"),
            ("A = 1 2", "no-effect 1:7"),
            ("just words", "syntax 1:1"),
            ("[S\n[-]", "syntax 1:1, syntax 2:1"),
            ("A& = 1", "invalid-use 1:1"),
            ("N = &\nA^ = 1", "invalid-use 2:1"),
            ("@ P\n[S]\n@@A = 1", "invalid-use 3:1"),
            ("Aq = 1\nBa = 2", "hash-collision 2:1"),
            ("[Aq]\nA = 1\n[Ba]", "hash-collision 3:1"),
            ("[One]\nExtends = \"Two\"\n[Two]\nExtends = \"One\"", "circular-reference 4:1"),
            ("[R]\nRule = \"Nowhere\"", "undefined-section 2:1"),
            ("A = 1\rB = 2\r", "malformed null:null"),
            ("<?xml version=\"1.0\"?>", "malformed null:null"),
        ],
    );
}

#[test]
fn unbaking_names_what_the_dictionary_knows_and_rebakes_exactly() {
    let source = "[Bell]\nTone = \"C\\\"\\xFF\"\nGain = 1.0\nNumPegs = &\nPeg& = 3\nRule = \"Toll\"\n[Toll]\nEvent = \"X\"\n[Gone]\nA = 1\nA = _";
    let project = project("", &[("a.config", source)]);
    project.run(&["encode", "mod/a.config", "-o", "a.ccf"]).expect(0);
    let bare = project.run(&["inspect", "a.ccf"]).expect(0).stdout;
    assert!(
        bare.contains("[Toll]\nEvent = \"X\"") && bare.contains("[hash_00048C2C]") && !bare.contains("Gain"),
        "{bare}"
    );
    project.write("bare.config", &bare);
    project.run(&["encode", "bare.config", "-o", "again.ccf"]).expect(0);
    assert_eq!(project.read("again.ccf"), project.read("a.ccf"));

    project.write("words.txt", "Bell, Gain\r\nPeg&");
    project.write("config.toml", "[reactions]\ndictionary = ['words.txt']");
    let worded = project.run(&["inspect", "a.ccf"]).expect(0).stdout;
    assert!(worded.contains("[Bell]\nGain = 1.0\nPeg0 = 3\n") && !worded.contains("Tone"), "{worded}");
    project.write("config.toml", "[reactions]\ndictionary = ['mod']");
    assert!(!project.run(&["inspect", "a.ccf"]).expect(0).stdout.contains("hash_"));
}

#[test]
fn json_keeps_whole_floats_apart_from_ints() {
    let project = project("", &[("a.config", "[S]\nF = 2.0\nI = 2\nG = 0.1")]);
    project.run(&["encode", "mod/a.config", "-o", "a.ccf"]).expect(0);
    // JavaScript would write the float 2.0 back as 2.
    project.write(
        "a.json",
        project.run(&["inspect", "mod/a.config", "--format", "json"]).expect(0).stdout.replace("2.0", "2"),
    );
    project.run(&["encode", "a.json", "-o", "b.ccf"]).expect(0);
    assert_eq!(project.read("b.ccf"), project.read("a.ccf"));
}

#[test]
fn a_damaged_ccf_is_refused_with_its_offset() {
    let project = project("", &[]);
    for (bytes, expected) in [
        (&b"DCCF\xff\xff\xff\xff"[..], "file ends"),
        (b"DCCF\x01\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x09\0", "9 is not a type"),
    ] {
        project.write("a.ccf", bytes);
        let run = project.run(&["inspect", "a.ccf"]).expect(1);
        assert!(run.stderr.contains(expected), "{run:?}");
    }
}
