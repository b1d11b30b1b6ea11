//! Each case is a few statements with a mistake, or a near miss that must get no finding.

mod soundness;

use crate::ast::ScriptTree;
use crate::{Arena, Compilation, CompileOptions, Headers, Origins, SourceFile, Unit};
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Position};

struct NoHeaders;

impl Headers for NoHeaders {
    fn find(&mut self, _: &str, _: &str) -> Result<Option<SourceFile>, Diagnostic> {
        Ok(None)
    }
}

/// Compiles `body` as the statements of a procedure, in which it begins on line 2.
fn with_tree<T>(body: &str, read: impl FnOnce(&ScriptTree, &Origins) -> T) -> T {
    let text =
        format!("variable g; procedure f begin g := 1; end procedure p(variable x, variable y) begin\n{body}\nend");
    let source = SourceFile { name: "test.ssl".into(), unit: Arc::new(Unit::new(text.as_bytes())) };
    let (options, arena) = (CompileOptions::default(), Arena::default());
    let mut compilation = Compilation::preprocess(source, &mut NoHeaders, &options).for_facts();
    let script = compilation.check(&arena).unwrap_or_else(|| panic!("{body}: {:?}", compilation.diagnostics));
    read(&script.0, compilation.origins())
}

fn lint_all(tree: &ScriptTree, origins: &Origins) -> Vec<Diagnostic> {
    super::lint(tree, origins, &vec![true; tree.procedures.len()])
}

fn findings(body: &str) -> Vec<Diagnostic> {
    with_tree(body, lint_all)
}

fn line_of(finding: &Diagnostic) -> u32 {
    match finding.location.as_ref().map(|location| &location.position) {
        Some(Position::Text { line, .. }) => *line,
        other => panic!("a finding is at {other:?}"),
    }
}

#[track_caller]
fn each_gives(expected: &[Code], bodies: &[&str]) {
    for body in bodies {
        let found = findings(body);
        let messages: Vec<_> = found.iter().map(|finding| &finding.message).collect();
        assert_eq!(found.iter().map(|finding| finding.code).collect::<Vec<_>>(), expected, "{body}: {messages:?}");
    }
}

#[track_caller]
fn each_test_gives(expected: &[Code], tests: &[&str]) {
    tests.iter().for_each(|test| each_gives(expected, &[&format!("if {test} then g := 2;")]));
}

#[test]
fn conditions_that_cannot_vary() {
    each_test_gives(
        &[Code::ConstantCondition],
        &[
            "x != 0 or x != -1",
            "x == 1 and x == 2",
            "x == 1 andalso y and 2 == x",
            "y and (x != 1 orelse g or x != 2)",
            "not (x == 2) or not (x == 3)",
            "x > 10 and x < 5",
            "x >= 5 or x < 8",
            "x and not x",
            "x < y and y < x",
            "x == y or x != y",
            "(x == 1 or x == 2) and x == 3",
            "(x < 5 or x > 10) and x == 7",
            "x != \"a\" or x != \"b\"",
            "global_var(3) > 4 and global_var(3) < 5",
            "game_time_hour >= 1900 and game_time_hour < 600",
            "metarule(14, 0) and not metarule(14, 0)",
            "x == 1 or 2",
            "global_var(1) == global_var(1)",
            "(x bwand 4) == 1",
            "x bwand 6 > 6",
            "x bwand 4 bwand 3",
            "x bwor 4",
            "x bwand 1 bwor 2",
            "x bwor 4 == 3",
            "x % 3 == 3",
            "(x == 2 or y) > 6",
        ],
    );
    each_gives(&[Code::ConstantCondition], &["while x == 1 and x == 2 do g := 2;", "return x != 1 or x != 2;"]);
}

#[test]
fn conditions_that_can_vary() {
    each_test_gives(
        &[],
        &[
            "x != 0 and x != -1",
            "x == 1 or x == 2",
            "x != 1 or y != 2",
            "x > 0 and x < 1",
            "x > 5 and x > 3",
            "x != dude_obj or x != self_obj",
            "random(1, 2) == 1 and random(1, 2) == 2",
            "f == 1 and f == 2",
            "g == 2 and f and g == 1",
            "global_var(1) == 1 and global_var(2) == 2",
            "global_var(1) == 1 and map_var(1) == 2",
            "x bwand 4 == 0",
            "x bwand 6 == 2",
            "not x == 0",
            "game_time_hour >= 1900 or game_time_hour < 600",
        ],
    );
}

#[test]
fn constants_that_macros_make_are_no_findings() {
    each_test_gives(&[], &["0", "1 == 2", "0 and x", "x or 1", "x == 1 or 1", "x bwand 0", "dude_obj == dude_obj"]);
    each_gives(
        &[],
        &[
            "if 0 then destroy_object(5);",
            "if 0 and x == 1 and x == 2 then g := 2;",
            "x := 0; if x == 1 then g := 2;",
            "#define HOURS(a, b) if game_time_hour >= a and game_time_hour < b then g := 2\nHOURS(2200, 600);",
            "#define SAY(a, b) x := random(a, b); if x == 200 then g := 2\nSAY(100, 105);",
            "#define RESET if x then x := 0\nif not x then RESET;",
        ],
    );
    each_gives(&[Code::ConstantCondition], &["#define GUARD(o) if o != 0 or o != -1 then g := 2\nGUARD(x);"]);
}

#[test]
fn branches_that_earlier_tests_rule_out() {
    each_gives(
        &[Code::DeadBranch],
        &[
            "if g == 1 then call f; else if g == 2 then call f; else if g == 1 then call f;",
            "if x > 12 then g := 1; else if x > 15 then g := 2;",
            "if x and y then g := 1; else if y and x then g := 2;",
            "if x > 3 and y then g := 1; else if x > 5 and y then g := 2;",
            "if x or y then g := 1; else if y and g then g := 2;",
            "if g and (x or y) then g := 1; else if g and (x or y) then g := 2;",
            "if x == 1 then begin display_msg(\"a\"); if x == 2 then g := 2; end",
            "if x then begin if x then g := 1; else g := 2; end",
            "switch x begin case 1: g := 1; case 2: g := 2; case 1: g := 3; end",
        ],
    );
    each_gives(
        &[],
        &[
            "if x > 15 then g := 1; else if x > 12 then g := 2;",
            "if x and y then g := 1; else if x then g := 2;",
            "if x == 1 then g := 1; else if x != 1 then g := 2;",
            "if x == 1 then begin x := y; if x == 2 then g := 2; end",
            "if g == 2 then begin call f; if g == 1 then x := 2; end",
            "if global_var(1) then begin set_global_var(x, 0); if not global_var(1) then g := 2; end",
            "if x == 1 then while y do begin if x == 2 then y := 0; x := 2; end",
            "if random(0, 1) then g := 1; else if random(0, 1) then g := 2;",
            "x := random(1, 2); if x == 1 then g := 1; else if x == 2 then g := 2; else g := 3;",
        ],
    );
}

#[test]
fn a_dead_branch_points_at_the_test_that_decides_it() {
    let found = findings("if x == 1 then g := 1;\nelse if x == 2 then g := 2;\nelse if x == 2 then g := 3;");
    assert_eq!(
        (line_of(&found[0]), found[0].message.as_str()),
        (4, "this branch never runs: `x == 2` is always false here")
    );
    assert!(matches!(found[0].notes[0].location.as_ref().unwrap().position, Position::Text { line: 3, .. }));
}

#[test]
fn results_that_a_function_never_gives() {
    each_test_gives(
        &[Code::ImpossibleResult],
        &[
            "is_critical(do_check(dude_obj, 1, 0))",
            "do_check(dude_obj, 1, 0) == 3",
            "do_check(dude_obj, 1, 0) == 0",
            "do_check(dude_obj, 1, 0)",
            "is_success(roll_vs_skill(dude_obj, 1, 0)) == 2",
            "random(1, 5) == 6",
            "random(0, 5) + 1 == 0",
            "random(1, 100)",
            "anim_busy(self_obj) == 1",
            "elevation(dude_obj) == 3",
            "get_month == 0",
            "2400 < game_time_hour",
            "get_critter_stat(dude_obj, 4) > 10",
            "has_trait(2, dude_obj, 3) == 2",
            "roll_dice(2, 6) > 3",
        ],
    );
    each_gives(
        &[Code::ImpossibleResult],
        &["x := do_check(dude_obj, 1, 0); if is_success(x) then g := 1; else g := is_critical(x);"],
    );
    each_test_gives(
        &[],
        &[
            "is_critical(roll_vs_skill(dude_obj, 1, 0))",
            "random(1, 5) == 5",
            "game_time_hour < 2400",
            "elevation(dude_obj) != -1",
            "get_critter_stat(dude_obj, 7) > 10",
        ],
    );
    each_gives(
        &[],
        &["x := do_check(dude_obj, 1, 0); if y then x := roll_vs_skill(dude_obj, 1, 0); g := is_critical(x);"],
    );
}

#[test]
fn values_of_the_wrong_kind() {
    each_gives(
        &[Code::WrongKind],
        &[
            "add_obj_to_inven(dude_obj, 41);",
            "x := 41; add_obj_to_inven(dude_obj, x);",
            "destroy_object(obj_pid(self_obj));",
            "x := obj_is_carrying_obj_pid(41, dude_obj);",
            "x := tile_distance(dude_obj, self_obj);",
            "x := tile_distance_objs(self_obj, tile_num(y));",
            "move_to(self_obj, elevation(y), tile_num(y));",
            "x := party_member_obj(obj_art_fid(y));",
            "float_msg(self_obj, 168, 0);",
            "display_msg(dude_obj);",
            "display_msg(\"a\" + x + '.');",
            "give_exp_points(\"5\");",
            "x := local_var(4 == 1);",
            "game_time_advance(game_ticks(game_ticks(5)));",
            "if x != 0 then g := 1; else destroy_object(x);",
            "x := is_success(has_skill(dude_obj, 3));",
            "x := is_success(y < 2);",
            "x := metarule(43, 41);",
            "x := sfall_func1(\"item_weight\", 41);",
            "x := obj_being_used_with; if x == 84 or x == 85 then g := 2;",
            "if self_obj == obj_pid(y) then g := 2;",
            "if tile_num(y) == obj_pid(y) then g := 2;",
            "if roll_vs_skill(dude_obj, 1, 0) then g := 2;",
        ],
    );
    each_gives(
        &[],
        &[
            "attack_setup(self_obj, 0); destroy_object(global_var(3)); destroy_object(x);",
            "add_timer_event(self_obj, 10, dude_obj); destroy_object(fixed_param);",
            "gsay_reply(1, \"text\"); load_map(\"camp.map\", 0); float_msg(self_obj, 0, 0);",
            "move_to(self_obj, tile_num(y) + 200, x > 1);",
            "if source_obj > 0 and source_obj != -1 and critter_inven_obj(y, -2) > 3 then g := 2;",
            "display_msg(\"\" + tile_num(y)); x := 1 + 'a';",
        ],
    );
    let swapped = findings("x := obj_is_carrying_obj_pid(41, dude_obj);");
    assert_eq!(
        swapped[0].message,
        "argument 1 of `obj_is_carrying_obj_pid` must be an object, but is the number 41; is it swapped with argument 2?"
    );
}

#[test]
fn macros_whose_names_are_of_another_kind() {
    let with_macros = |statements: &str| {
        let names =
            ["GVAR_RAIN (3)", "STAT_iq 4", "MAP_CAMP 5", "AREA_CAMP 2", "ALIAS GVAR_RAIN", "ONE_GAME_SECOND (10)"];
        format!("#define {}\n{statements}", names.join("\n#define "))
    };
    for wrong in [
        "x := map_var(GVAR_RAIN);",
        "set_local_var(ALIAS, 1);",
        "x := has_skill(dude_obj, STAT_iq);",
        "mark_area_known(0, MAP_CAMP, 1);",
        "x := game_ticks(y * ONE_GAME_SECOND);",
    ] {
        each_gives(&[Code::MisnamedArgument], &[&with_macros(wrong)]);
    }
    let right = "set_global_var(ALIAS, MAP_CAMP); mark_area_known(0, AREA_CAMP, 1); mark_area_known(1, MAP_CAMP, 1);
        x := map_var(global_var(GVAR_RAIN)) + game_ticks(y / ONE_GAME_SECOND * 2) + game_ticks(global_var(GVAR_RAIN) * 2);";
    each_gives(&[], &[&with_macros(right)]);
}

#[test]
fn arguments_out_of_range() {
    each_gives(
        &[Code::ArgumentRange],
        &[
            "move_to(self_obj, 111504, 0);",
            "x := create_object_sid(41, 0, 12345, -1);",
            "x := tile_num_in_direction(y, random(0, 6), 1);",
            "anim(self_obj, 1000, 20117);",
            "x := has_skill(dude_obj, 18);",
            "x := do_check(dude_obj, 14, 0);",
            "x := random(10, 1);",
            "x := tile_num_in_direction(y, (has_trait(1, y, 10) + 3) % 6 + random(-2, 2), 1);",
        ],
    );
    each_gives(
        &[],
        &[
            "move_to(self_obj, 39999, 2); anim(self_obj, 1010, 20); x := tile_num_in_direction(y, random(0, 5), 1);",
            "x := random(0, 9); if x < 6 then g := tile_num_in_direction(y, x, 1);",
            "x := -1; if x != -1 then destroy_object(x);",
            "x := tile_num_in_direction(y, (has_trait(1, y, 10) + random(4, 8)) % 6, 1);",
        ],
    );
}

#[test]
fn operators_that_bind_otherwise_than_they_read() {
    each_test_gives(
        &[Code::Precedence],
        &[
            "not x == 5",
            "not x == y",
            "not x bwand 4",
            "x == (1 or 2)",
            "x == 1 and y or x == 2 and g",
            "x * (3 / 2)",
            "get_day / get_month * 100",
        ],
    );
    each_test_gives(&[Code::AndAfterOr], &["x or y and g"]);
    each_test_gives(
        &[],
        &[
            "(x or y) and g",
            "x and y or g",
            "(x and y) or (g and f)",
            "x * 3 / 2",
            "get_day / 10 * 100",
            "100 * (25000 / get_day)",
            "not x == not y",
        ],
    );
}

#[test]
fn statements_that_only_look_guarded() {
    let pair = "#define PAIR g := 1; y := 2\n";
    each_gives(
        &[Code::UnguardedStatement],
        &[
            &format!("{pair}if x then PAIR;"),
            &format!("{pair}if x then g := 3; else if y then PAIR;"),
            "if x then begin\ng := 1;\nend begin\ng := 2;\nend",
        ],
    );
    each_gives(
        &[],
        &[
            &format!("{pair}if x then begin PAIR; end PAIR;"),
            "#define BOTH if x then g := 1; y := 2\nBOTH;",
            "if x then begin\ng := 1;\nend\nbegin\ng := 2;\nend",
        ],
    );
}

#[test]
fn more_tests_than_there_is_room_for_give_no_false_finding() {
    let chain: String = (0..100).map(|case| format!("if x == {case} and y then g := 1; else ")).collect();
    let wide: Vec<_> = (0..100).map(|case| format!("x != {case}")).collect();
    each_gives(
        &[],
        &[
            &format!("{chain} if x == 99 then g := 2;"),
            &format!("if {} then g := 1; else if x == 99 then g := 2;", wide.join(" and ")),
        ],
    );
    assert_eq!(findings(&"destroy_object(1);".repeat(500)).len(), super::FINDINGS);
}

#[test]
fn the_other_operator_is_suggested_only_where_it_would_help() {
    let message = |test| findings(&format!("if {test} then g := 2;")).remove(0).message;
    assert_eq!(message("x != 0 or x != 1"), "`x != 0 or x != 1` is always true; was `and` meant?");
    assert_eq!(message("x != 0 or x == 0"), "`x != 0 or x == 0` is always true");
}

#[test]
fn a_test_that_is_written_twice() {
    each_test_gives(&[Code::RepeatedTest], &["x == 1 or y or (X==1)", "(not x) and\nnot(x)"]);
    each_test_gives(&[], &["x and x != 0", "x == 1 and y == 1", "f or f", "(x and y) or (x and g)"]);
    each_gives(&[], &["#define IS_HERE (x != 0)\nif IS_HERE and x != 0 then g := 2;"]);
}

#[test]
fn local_variables_that_nothing_sets() {
    each_gives(
        &[Code::NeverSet],
        &[
            "set_local_var(4, local_var(5) + 1); if local_var(5) == 1 then g := 1; if local_var(5) then g := 2;",
            "if not local_var(63) then g := 1;",
        ],
    );
    each_gives(
        &[],
        &[
            "if local_var(5) then g := 1; end procedure q begin set_local_var(5, 1);",
            "if local_var(5) then g := 1; set_local_var(x, 1);",
            "if local_var(5) then g := 1; if 0 then set_local_var(5, 1);",
            "if local_var(0) then g := 1;",
            "#define FOR_ALL if local_var(5) then g := 1\nFOR_ALL;",
        ],
    );
}

#[test]
fn timers_that_each_load_starts_again() {
    const START: &str = "add_timer_event(self_obj, 10, 1);";
    let script = |entering: &str, timed: &str| {
        let [entering, timed] = [entering, timed].map(|body| body.replace("START", START));
        format!(
            "end procedure again begin {START} end procedure map_enter_p_proc begin {entering} end
            procedure timed_event_p_proc begin {timed}"
        )
    };
    for (entering, timed) in [
        ("START", "START"),
        ("if cur_map_index == 3 then START", "call again;"),
        ("START", "metarule3(100, self_obj, 2, 0); START"),
    ] {
        each_gives(&[Code::DuplicateTimer], &[&script(entering, timed)]);
    }
    for (entering, timed) in [
        ("START", "add_timer_event(self_obj, 10, 2);"),
        ("if not metarule(22, 0) then START", "START"),
        ("if metarule(22, 0) then return; START", "START"),
        ("if not g then START", "START"),
        ("if 0 then START", "START"),
        ("START", "metarule3(100, self_obj, 1, 0); START"),
        ("START", "rm_timer_event(self_obj); call again;"),
    ] {
        each_gives(&[], &[&script(entering, timed)]);
    }
}

#[test]
fn a_procedure_that_cannot_run_is_not_checked() {
    let found =
        with_tree("destroy_object(5); x := y or g and x;", |tree, origins| super::lint(tree, origins, &[true, false]));
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn replies_with_no_option_for_some_intelligence() {
    let script = |talk: &str, node: &str| {
        format!(
            "end\n#define IQ get_critter_stat(dude_obj, 4)\n#define OPTION(iq, to) giq_option(iq, 1, 101, to, 50)
            procedure more begin OPTION(-3, f); end procedure node begin gsay_reply(1, 100); {node} end
            procedure talk_p_proc begin {talk}"
        )
    };
    for (talk, node, players) in [
        ("call node;", "OPTION(4, f);", "1, 2, 3"),
        ("call node;", "OPTION(-3, f); OPTION(6, f);", "4, 5"),
        ("if IQ > 2 then call node;", "OPTION(4, f);", "3"),
        ("if g then OPTION(-2, node);", "OPTION(4, f);", "1, 2"),
        ("if g then OPTION(4, node);", "OPTION(5, f);", "4"),
    ] {
        let found = findings(&script(talk, node));
        assert_eq!(found.len(), 1, "{talk} {node}");
        assert!(found[0].message.contains(&format!("Intelligence {players} and")), "{}", found[0].message);
    }
    for (talk, node) in [
        ("call node;", "OPTION(4, f); OPTION(-3, f);"),
        ("call node;", "OPTION(4, f); call more;"),
        ("call node;", "OPTION(4, f); gsay_option(1, 102, f, 50);"),
        ("call node; OPTION(-3, f);", "OPTION(4, f);"),
        ("if IQ < 4 then return; call node;", "OPTION(4, f);"),
        ("if not (IQ < 4) then call node;", "OPTION(4, f);"),
        ("if global_var(3) then call node;", "OPTION(4, f);"),
        ("if global_var(3) then call node;", "OPTION(6, f);"),
        ("if g then OPTION(-7, node);", "OPTION(4, f);"),
        ("OPTION(6, node);", "OPTION(6, node);"),
    ] {
        each_gives(&[], &[&script(talk, node)]);
    }
}
