//! What `names` tells of a script that is half understood.

use crate::{FERRY, assert_has, decompiled, edit_listing, names, with_script};

#[test]
fn each_report_shows_what_is_known() {
    let project = with_script(FERRY);
    let edits: [&[&str]; 7] = [
        &["group", "fare", "a:Each", "b:Tide"],
        &["rename", "Node001", "greet", "--status", "guess"],
        &["rename", "lvar_0", "lvar_0_state"],
        &["rename", "lvar_0=7", "DRY"],
        &["comment", "gvar_1=4", "paid"],
        &["comment", "gvar_2", "??? the tide"],
        &["comment", "fare", "What so many riders pay"],
    ];
    edits.iter().for_each(|edit| drop(names(&project, edit).expect(0)));
    let reports: [&[&str]; 8] = [
        &["list"],
        &["questions"],
        &["xref", "lvar_0"],
        &["xref", "gvar_1"],
        &["xref", "Node002"],
        &["calls"],
        &["calls", "Node002", "--callers"],
        &["progress"],
    ];
    let shown =
        reports.map(|report| format!("$ names {}\n{}", report.join(" "), names(&project, report).expect(0).stdout));
    insta::assert_snapshot!(shown.join("\n"));
    assert_has(&decompiled(&project), &["/* fare(Each Tide) */", "#define gvar_1 (1) /* 4: paid */", "else DRY);"]);
}

#[test]
fn the_call_tree_has_code_that_runs_on_into_the_next_procedure() {
    let project = with_script("procedure start begin end procedure next begin end");
    edit_listing(&project, "pop_base\nreturn\n", "pop_base\n");
    assert_has(&names(&project, &["calls", "start"]).expect(0).stdout, &["\n  next (fall-through, "]);
}
