//! Files that the compiler would refuse to make, assembled from an edited listing.

use crate::assert_refused;
use crate::common::{Project, Run};

fn decompile_edited(from: &str, to: &str) -> Run {
    let project = Project::with(&[("a.ssl", "procedure start begin variable v; v := -v; end")]);
    project.run(&["compile", "a.ssl"]).expect(0);
    let listing = project.run(&["decompile", "--asm", "a.int"]).expect(0).stdout;
    assert_eq!(listing.matches(from).count(), 1, "{listing}");
    project.write("b.asm", listing.replace(from, to));
    project.run(&["encode", "b.asm", "-o", "b.int"]).expect(0);
    project.run(&["decompile", "b.int"])
}

#[test]
fn parameters_of_a_procedure() {
    let taking =
        |count| decompile_edited("\"start\", 0, 0, 0, start, 0", &format!("\"start\", 0, 0, 0, start, {count}"));
    taking(4096).expect(0);
    assert_refused(taking(4097), "cannot take 4097 arguments");
}

#[test]
fn a_longer_expression_is_shown_as_a_listing() {
    // Two instructions fetch the variable.
    let is_listed = |count: usize| {
        let run = decompile_edited(" negate", &"\nnegate".repeat(count - 2)).expect(0);
        run.stderr.contains("limit of 20000 instructions")
    };
    assert_eq!([is_listed(20_000), is_listed(20_001)], [false, true]);
}

#[test]
fn deeper_nesting_is_shown_as_a_listing() {
    let warnings = |depth| {
        let opening = "push inner_end\npush 0\nfetch_local\nif\n".repeat(depth);
        decompile_edited(" store_local", &format!(" store_local\n{opening}inner_end:")).expect(0).stderr
    };
    assert_eq!(warnings(1000), "");
    assert!(warnings(1001).contains("deeper than the limit of 1000"));
}

#[test]
fn text_that_a_script_stands_for() {
    let source = format!("procedure start begin display_msg(\"{}\"); end", "x".repeat(32_000));
    let project = Project::with(&[("a.ssl", &source)]);
    project.run(&["compile", "a.ssl"]).expect(0);
    let listing = project.run(&["decompile", "--asm", "a.int"]).expect(0).stdout;
    // The only string lies at offset 6 of its table.
    let encode = |uses: usize| {
        let more = "push_string 6\ndisplay_msg\n".repeat(uses - 1);
        project.write("b.asm", listing.replace("    push_base", &format!("{more}push_base")));
        project.run(&["encode", "b.asm", "-o", "b.int"])
    };
    let fitting = (32 << 20) / 32_000;
    assert_refused(encode(fitting + 1), "limit of 33554432 bytes");
    encode(fitting).expect(0);
}
