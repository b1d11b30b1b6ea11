//! Code that today's sslc does not write, but that other compilers do.

use crate::common::Project;
use crate::{KEY, assert_has, decompiled, edit_listing, recompile, with_script};

/// Returns the source, having checked that it runs as the bytecode does.
fn structured(project: &Project, shown: &[&str]) -> String {
    let source = decompiled(project);
    assert_has(&source, &["same behaviour, but other bytes"]);
    project.write("again.int", recompile(project, source.as_bytes()));
    for file in [&format!("data/{KEY}"), "again.int"] {
        assert_eq!(project.run(&["run", file]).expect(0).lines(), shown);
    }
    source
}

#[test]
fn an_array_literal_may_pop_where_sslc_adds() {
    let script = "procedure start begin variable a; a := [4, {\"k\": 7}, 9]; display_msg(a[1].k + a[2]); end";
    for popped in [1, 4] {
        let project = with_script(script);
        (0..popped.min(3)).for_each(|_| edit_listing(&project, "arrayexpr\nadd\n", "arrayexpr\npop\n"));
        (3..popped).for_each(|_| edit_listing(&project, "temp_array\nadd\n", "temp_array\npop\n"));
        assert_has(&structured(&project, &["16"]), &["[4, {\"k\": 7}, 9]"]);
    }
}

#[test]
fn instructions_that_change_nothing_are_left_out() {
    let project = with_script("procedure start begin display_msg(random(3, 3)); end");
    edit_listing(&project, "\nrandom\n", "\nrandom\nduplicate\npop\npush next\njump\nnext:\n");
    assert_has(&structured(&project, &["3"]), &["display_msg(random(3, 3));"]);
}

/// Makes the code that sslc writes for an `inline` procedure that was declared ahead, in which `greet` has no `return
/// 0`.
fn calling_without_result(statements: &str) -> Project {
    let project = with_script(&format!(
        "procedure greet; variable word := \"hi\"; procedure start begin {statements} end
        inline procedure greet begin display_msg(word); end"
    ));
    let implied_return =
        "push 0\nto_return_stack\nswap_return_stack\npop_to_base\npop_base\nfrom_return_stack\nreturn\n";
    edit_listing(&project, &format!("fetch_global\ndisplay_msg\n{implied_return}"), "fetch_global\ndisplay_msg\n");
    project
}

#[test]
fn a_procedure_may_give_no_value_if_its_caller_can_spare_a_local() {
    let project =
        calling_without_result("variable a := 1, b := 2; if b then call greet; else call greet; display_msg(a);");
    structured(&project, &["hi", "1"]);
    for harmful in [
        "call greet;",
        "variable a; call greet; display_msg(a);",
        "variable a, b; call greet; call greet; a := 1;",
        "variable a, b; while a do call greet;",
        "variable a, b; a := greet;",
    ] {
        let run = calling_without_result(harmful).run(&["decompile", KEY]).expect(0);
        assert_has(&run.stderr, &["`greet` is shown as a listing: it can reach its end without a value"]);
    }
}
