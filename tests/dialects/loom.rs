//! Loom's lowering and its checks.

use crate::{baked, expect_diagnostics, project};
use serde_json::{Value, json};

const TAG: &str = "[reactions.tags]\n'a.loom' = 't'\n";

fn lowered(config: &str, text: &str) -> Value {
    let project = project(&format!("{config}\n{TAG}"), &[("a.loom", text)]);
    project.build(&[]).expect(0);
    // The game's own compiler is given the lowered text, so that must bake to the same bytes.
    project.write("lowered.config", baked(&project, "a.ccf", ".config"));
    project.run(&["encode", "lowered.config", "-o", "again.ccf"]).expect(0);
    assert_eq!(project.read("again.ccf"), baked(&project, "a.ccf", ".ccf"));
    project.asset("a.ccf")["sections"].take()
}

#[test]
fn a_reaction_lowers_to_numbered_sections_for_either_game() {
    let text = "[Bell]\nlmReactions { Reaction( Rule( \"OnStruck\", \"IsNightPE\" ) ) { SendEvent( \"OnToll\", Volume = ConstantInt( 3 ) ) } }\nAfter = 1";
    let expected = json!({
        "Bell": {"NumReactions": 1, "Reaction0": "lmAuto_t_Reaction_0", "After": 1},
        "lmAuto_t_Reaction_0": {"Rule": "lmAuto_t_Rule_1", "NumActions": 1, "Action0": "lmAuto_t_Action_2"},
        "lmAuto_t_Rule_1": {"Event": "OnStruck", "NumConditions": 1, "Condition0": "IsNightPE"},
        "lmAuto_t_Action_2": {
            "ActionType": "SendEvent", "EventName": "OnToll",
            "NumParameters": 1, "Parameter0Name": "Volume", "Parameter0Value": "lmAuto_t_PE_3",
        },
        "lmAuto_t_PE_3": {"PEType": "ConstantInt", "Value": 3},
    });
    assert_eq!(lowered("", text), expected);
    assert_eq!(lowered("[reactions]\ngame = 'eldritch'", &text.replace('\n', "\r\n")), expected);
}

#[test]
fn a_bare_reaction_compiles_and_runs_as_written() {
    let text = "Reaction( Rule( \"OnLanded\", QueryActionStack( \"IsDead\" ) ) )\n{\n    SendEvent( \"OnAINoise\", NoiseRadius = ConstantFloat( 2.5 ) )\n}\n";
    let project = project("", &[("a.loom", text)]);
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    let run = |call| project.run(&["run", "mod/a.loom", "--call", call]).expect(0).stdout;
    assert_eq!(run("OnLanded IsDead=true"), "event OnAINoise(NoiseRadius = 2.5)\n");
    assert_eq!(run("OnLanded IsDead=false"), "");
}

#[test]
fn a_sections_bare_reactions_become_one_list() {
    let sections = lowered(
        "",
        "[A]\nReaction(\"R\") {}\nKey = 1\n[B]\nReaction(\"R\") {}\n[A]\nReaction(\"R\") {}\n[R]\nEvent = \"E\"",
    );
    let list =
        json!({"Key": 1, "NumReactions": 2, "Reaction0": "lmAuto_t_Reaction_0", "Reaction1": "lmAuto_t_Reaction_2"});
    assert_eq!((&sections["A"], &sections["B"]["NumReactions"]), (&list, &json!(1)));
}

#[test]
fn each_directive_writes_its_keys() {
    let cases = [
        ("lmActions( Hit ) { \"A\", \"B\" }", json!({"NumHitActions": 2, "HitAction0": "A", "HitAction1": "B"})),
        ("lmActions { }\nKept = 1", json!({"Kept": 1})),
        ("lmReaction( \"R\" ) { \"A\" }", json!({"Rule": "R", "NumActions": 1, "Action0": "A"})),
        ("lmAction { Log( \"a, {b} // c\" ) } // note", json!({"ActionType": "Log", "Text": "a, {b} // c"})),
        ("lmPE { Neg( Self() ) }", json!({"PEType": "Neg", "Input": "lmAuto_t_PE_1"})),
        (
            "lmBT { Loop { Idle } }",
            json!({"NodeType": "Loop", "Child": "lmAuto_t_Idle_1", "NumChildren": 1, "Child0": "lmAuto_t_Idle_1"}),
        ),
        (
            "lmSelectorPE { If( \"C\", \"V\" ) }",
            json!({"PEType": "Selector", "NumSelections": 1, "Selection0Condition": "C", "Selection0Value": "V"}),
        ),
        (
            "lmSelectorAction { If( \"C\", Log( \"x\" ) ) }",
            json!({"ActionType": "Selector", "NumSelections": 1, "Selection0Condition": "C", "Selection0Action": "lmAuto_t_Action_0"}),
        ),
        ("lmPEMap { PE( \"K\", \"D\" ) }", json!({"NumPEs": 1, "PE0Key": "K", "PE0Def": "D"})),
        (
            "lmArray( Entity, NumEntities ) { ( \"a\", N = 1 ) ( N = 2 ) }",
            json!({"NumEntities": 2, "Entity0": "a", "Entity0N": 1, "Entity1N": 2}),
        ),
        ("lmVector( At ) { 1, 2, 3, 4 }", json!({"AtX": 1, "AtY": 2, "AtZ": 3, "AtW": 4})),
        ("lmColorHDSV { 90 _ 0.5 }", json!({"ColorHD": 90, "ColorV": 0.5})),
        (
            "lmStatMods { Mod( \"E\", \"S\", \"Add\", 1 ) }",
            json!({"NumModifiers": 1, "Modifier0": "lmAuto_t_StatMod_0"}),
        ),
        (
            "lmLines { Line( \"Me\", \"Hi\", true ) }",
            json!({"NumLines": 1, "Line0Speaker": "Me", "Line0": "Hi", "Line0IsDynamic": true}),
        ),
        ("#!\nlmPE { broken\n!#\nlmPE = 1", json!({"lmPE": 1})),
    ];
    for (text, expected) in cases {
        assert_eq!(lowered("", &format!("[S]\n{text}"))["S"], expected, "{text}");
    }
}

#[test]
fn a_game_adds_its_own_signatures() {
    let sections =
        lowered("[reactions.signatures]\nPlaySound = ['Sound', 'Volume']", "lmAction { PlaySound( \"Toll\", 0.5 ) }");
    assert_eq!(sections[""], json!({"ActionType": "PlaySound", "Sound": "Toll", "Volume": 0.5}));
}

#[test]
fn mistakes_are_placed() {
    let deep = format!("lmPE {{ {}", "Neg(".repeat(5000));
    expect_diagnostics(
        "",
        "loom",
        &[
            ("lmPE { Add( Self() Self() ) }", "syntax 1:19"),
            ("lmReactions\n{\n Reaction( Rule( \"E\" )\n {\n  Log( \"x\" )\n }\n}\nA = 1", "syntax 3:10"),
            ("lmActions\n{\n Log( \"x\" )\n[Next]\nA = oops", "syntax 2:1, invalid-value 5:5"),
            ("lmActions { Log( \"x\" ) ) }", "syntax 1:24"),
            ("lmActions { Log( \"x ) }", "syntax 1:18"),
            ("lmActions\n{\n # note\n}", "syntax 3:2"),
            ("Reaction { }", "invalid-use 1:1"),
            ("Reaction( Rule( Self() ) ) { }", "invalid-use 1:11"),
            ("lmAction { Log( \"a\", \"b\" ) }", "argument-count 1:22"),
            ("lmAction { Log( \"a\", Text = \"b\" ) }", "redefinition 1:22"),
            ("lmAction { Log( hello ) }", "invalid-value 1:17"),
            ("lmPE { ConstantInt( 2.5 ) }", "invalid-value 1:21"),
            ("lmPE { Conditional( \"EQ\", Self(), Self() ) }", "invalid-value 1:21"),
            ("lmPE { Neg( 1 ) }", "invalid-value 1:13"),
            ("lmAction { SendEvent( \"E\", Loud = true ) }", "invalid-value 1:35"),
            ("Reaction( Rule( \"E\", true ) ) { }", "invalid-value 1:22"),
            ("[Loop]\nlmPE { Neg( NOT( \"Loop\" ) ) }", "circular-reference 2:18"),
            ("lmPE { Neg( \"Nowhere\" ) }", "undefined-section 1:13"),
            ("lmAction { Ring( Loud = true ) }", "no-signature 1:12"),
            ("lmAction { Ring( true ) }", "argument-count 1:18"),
            ("lmChoices { }\nlmPlotPoint { }\nlmActoins { }", "directive 1:1, directive 2:1, directive 3:1"),
            ("lmColorRGBA { 1, 1, 1 }", "argument-count 1:1"),
            ("lmReactions { Reaction( Rule( \"E\" ) ) { } }\nReaction( Rule( \"E\" ) ) { }", "invalid-use 2:1"),
            (&deep, "limit 1:404"),
        ],
    );
    let lenient = "[reactions]\nliteral_for_expression = 'warning'";
    expect_diagnostics(lenient, "loom", &[("lmPE { Neg( 1 ) }", "literal-for-expression 1:13")]);
}
