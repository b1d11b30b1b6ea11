//! Sock Monkey's forms and checks. The scripts are played through in `tests/web/dialects`.

use crate::{baked, expect_diagnostics, project};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use vaultbake_schemas::dialects::scr::{Clause, Line, Scr};

const HATCH: &str = "\
description \"Cellar hatch\"
flags auto_remove
        if has_item(any group, 4012) then return_default else goto(L0003)
        kill(attachee)
        return
L0003:  add(counter[0], counter[0], 1)
";

#[test]
fn the_text_form_bakes_to_the_games_layout_and_prints_back() {
    let saved_on_windows = format!("\u{FEFF}{}", HATCH.replace("return\n", "RETURN // note\n").replace('\n', "\r\n"));
    let project = project("", &[("SCR/01234Hatch.sock", &saved_on_windows), ("dlg/01234hatch.dlg", "{7}{Stuck.}{}{}")]);
    project.build(&[]).expect(0);
    let bytes = baked(&project, "scr/01234hatch.scr", ".scr");
    let int = |offset: usize| i32::from_le_bytes(bytes[offset..offset + 4].try_into().unwrap());
    assert_eq!((bytes.len(), &bytes[8..21]), (64 + 4 * 132, &b"Cellar hatch\0"[..]));
    assert_eq!([48, 52, 56].map(int), [4, 4, 4]);
    assert_eq!((int(64), &bytes[68..70], int(80)), (17, &[14, 3][..], 4012));
    assert_eq!((int(64 + 44), int(64 + 88), int(64 + 88 + 12)), (2, 3, 3));

    project.write("a.scr", &bytes);
    assert_eq!(project.run(&["inspect", "a.scr"]).expect(0).stdout, HATCH);
    let json = project.asset("scr/01234hatch.scr");
    assert_eq!(
        [&json["number"], &json["flags"], &json["messages"]],
        [&json!(1234), &json!(["auto_remove"]), &json!({"7": "Stuck."})]
    );
    assert_eq!(
        json["lines"][0]["if"],
        json!({"op": "has_item", "args": [{"kind": "group", "quantifier": "any"}, 4012]})
    );
}

/// Picks mostly opcodes and kinds that exist, since wholly random ones would all print as `raw`. Unboxed, the state of
/// these strategies overflows a test's stack.
fn any_clause(opcodes: i32) -> BoxedStrategy<Clause> {
    let opcode = prop_oneof![8 => 0..opcodes, 2 => 0..4, 1 => Just(86), 1 => any::<i32>()];
    let kind = prop_oneof![12 => 0..7u8, 4 => 0..25u8, 1 => any::<u8>()];
    let value = prop_oneof![-5..40, (0..25i32, 0..65536).prop_map(|(owner, index)| owner << 16 | index), any::<i32>()];
    let full = (opcode, prop::array::uniform8(kind), prop::array::uniform8(value));
    prop_oneof![4 => full.prop_map(|(opcode, kinds, values)| Clause { opcode, kinds, values }), 1 => Just(Clause::default())].boxed()
}

fn any_script() -> impl Strategy<Value = Scr> {
    let line = (any_clause(53), any_clause(142), any_clause(142)).prop_map(|(condition, then, otherwise)| Line {
        condition,
        then,
        otherwise,
    });
    let description =
        prop_oneof![prop::array::uniform(any::<u8>()), prop::array::uniform(prop_oneof![Just(0), 32..127u8])].boxed();
    (
        any::<(u32, [u8; 4], u32, i32, u32)>(),
        description,
        prop::collection::vec(line, 0..60),
        prop::collection::vec(any::<u8>(), 0..3),
    )
        .prop_map(|((locals, counters, flags, capacity, pad), description, lines, tail)| Scr {
            locals,
            counters,
            description,
            flags,
            capacity,
            pad,
            lines,
            tail,
        })
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(8), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn any_scr_goes_to_text_or_json_and_back_unchanged(script in any_script()) {
        let (project, bytes) = (project("", &[]), script.to_bytes().unwrap());
        project.write("mod/exact.scr", &bytes);
        project.run(&["encode", "mod/exact.scr", "-o", "a.sock"]).expect(0);
        project.write("a.json", project.run(&["inspect", "mod/exact.scr", "--format", "json"]).expect(0).stdout);
        for form in ["a.sock", "a.json"] {
            project.run(&["encode", form, "-o", &format!("{form}.scr")]).expect(0);
            prop_assert!(project.read(&format!("{form}.scr")) == bytes, "{}", project.text(form));
        }

        // A client gets the same script from the clean text as from the exact bytes.
        project.write("mod/clean.sock", project.run(&["inspect", "mod/exact.scr"]).expect(0).stdout);
        project.build(&[]).expect(0);
        let mut clean = project.asset("clean.scr");
        clean.as_object_mut().unwrap().remove("from_text");
        prop_assert_eq!(clean, project.asset("exact.scr"));
    }
}

#[test]
fn residue_is_spelled_as_documented() {
    let text = "\
description \"a\\x00\\xFF\"
flags trap 0x200
capacity 10
pad 0x1234
tail \"ab\"
        fade_teleport(1, gvar[2], pcflag[obj[0], 3], looped@9, var[4], gflag[5], -6) ~0708000000
        if always then return else detach
        raw(999, 1:2, 0:0, 0:0, 0:0, 0:0, 0:0, 0:0, 0:-1)
";
    let project = project("", &[("a.sock", text)]);
    project.run(&["encode", "mod/a.sock", "-o", "a.scr"]).expect(0);
    project.run(&["encode", "a.scr", "-o", "b.sock"]).expect(0);
    assert_eq!(project.text("b.sock"), text);
    let clean = project.run(&["inspect", "a.scr"]).expect(0).stdout;
    assert!(["~", "@", "pad", "else", "xFF"].iter().all(|residue| !clean.contains(residue)), "{clean}");
}

#[test]
fn mistakes_in_the_text_form_are_placed() {
    expect_diagnostics(
        "",
        "sock",
        &[
            ("if has_itme(triggerer, 1) then return", "undefined-name 1:4"),
            ("if daytime return", "syntax 1:12"),
            ("kill(attachee, 1)\nkill(5)\nkill(party)", "argument-count 1:1, invalid-value 2:6, invalid-value 3:6"),
            ("set(var[0], attachee)", "invalid-value 1:13"),
            ("set(var[0], 2147483648)", "invalid-value 1:13"),
            ("goto(nowhere)", "undefined-name 1:6"),
            ("a: return\nA: return", "redefinition 2:1"),
            ("flags trap magik", "invalid-value 1:12"),
            ("return ~00", "invalid-value 1:9"),
            ("description \"12345678901234567890123456789012345678901\"", "invalid-value 1:13"),
        ],
    );
    expect_diagnostics("", "scr", &[("return\n", "malformed null:null"), ("\0\0\0", "malformed null:null")]);
}

#[test]
fn check_finds_circular_calls_and_bad_jumps() {
    let project = project(
        "",
        &[
            ("00001ping.sock", "call(2, 0, triggerer, attachee)"),
            ("00002pong.sock", "return\n"),
            ("00003sub.sock", "call(3, work, triggerer, attachee)\nreturn\nwork: goto(-3)"),
            (
                "00004bad.sock",
                "goto(9)\ncall(2, 5, triggerer, attachee)\nbecome(77)\nset(counter[4], 1)\nloop(every party)",
            ),
        ],
    );
    let bad = [
        "bad-jump 00004bad.sock:1",
        "bad-jump 00004bad.sock:2",
        "bad-jump 00004bad.sock:5",
        "missing-script 00004bad.sock:3",
        "past-list-end 00004bad.sock:4",
    ];
    let check = || {
        let mut problems = project.run(&["check", "--format", "json"]).problems();
        problems.sort();
        problems
    };
    assert_eq!(check(), bad);
    project.remove("mod/00004bad.sock");
    project.write("mod/00002pong.sock", "nothing\nif daytime then call(1, 0, triggerer, attachee)");
    assert_eq!(check(), ["circular-call 00002pong.sock:2"]);
}

#[test]
fn run_keeps_a_slots_state_and_lists_what_is_missing() {
    let script = "add(counter[0], counter[0], 1)\nfloat(counter[0], attachee)\nif has_gold(triggerer, 5) then return_default\nkill(attachee)";
    let project = project("", &[("scr/00001a.sock", script), ("dlg/00001a.dlg", "{1}{First.}")]);
    let run =
        project.run(&["run", "mod/scr/00001a.sock", "--call", "use", "--call", "use has_gold=1", "--trace"]).expect(0);
    assert_eq!(run.lines(), ["First.", "use: skip default", "message 2", "use: run default"]);
    assert!(
        run.stderr.contains("has_gold(player, 5)\nkill(object)\n") && run.stderr.ends_with("taken as 0: kill\n"),
        "{run:?}"
    );
}

#[test]
fn the_editors_lists_come_from_the_files_that_the_config_names() {
    let config = "[sock_monkey.lists]\nitem = 'MES\\Items.mes'\nmessage = 'a.msg'\nspell = 'spells.lst'";
    let project =
        project(config, &[("mes/items.mes", "// {1}{no}\r\n{4012}{Brass\r\nkey} note"), ("a.msg", "{3}{snd}{Hello}")]);
    assert_eq!(project.build(&[]).expect(1).problems(), ["unreadable"]);
    project.write("spells.lst", "Kindle ; fire\n\nLull");
    project.build(&[]).expect(0);
    let expected =
        json!({"item": {"4012": "Brass key"}, "message": {"3": "Hello"}, "spell": {"0": "Kindle", "2": "Lull"}});
    assert_eq!(project.asset("sock-monkey-lists")["lists"], expected);
}
