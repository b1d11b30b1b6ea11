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
    let run = decompile_edited(" negate", &"\nnegate".repeat(20_001)).expect(0);
    assert!(run.stderr.contains("limit of 20000 instructions"), "{}", run.stderr);
}

#[test]
fn deeper_nesting_is_shown_as_a_listing() {
    let warnings = |depth| {
        let opening = "push inner_end\npush 0\nfetch_local\nif\n".repeat(depth);
        decompile_edited(" store_local", &format!(" store_local\n{opening}inner_end:")).expect(0).stderr
    };
    assert_eq!(warnings(400), "");
    assert!(warnings(1001).contains("deeper than the limit of 1000"));
}
