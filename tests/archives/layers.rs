use crate::common::{Project, corpus, outputs, repository};
use crate::dat::{dat1, dat2, deflated, said, saying, stored};
use std::io::Write;
use vaultbake_test_needs::needs;

#[track_caller]
fn builds_alike_from_an_archive(project: &Project, arguments: &[&str]) {
    project.run(&["pack", "mod", "-o", "mod.dat"]).expect(0);
    let [loose, packed] = [("mod", "loose"), ("mod.dat", "packed")]
        .map(|(layer, out)| project.build(&[&[layer, "--out", out], arguments].concat()).expect(0));
    assert!(loose.built()["built"].as_u64().unwrap() > 2);
    assert_eq!(loose.problems(), packed.problems());
    assert!(outputs(&project.path("loose")) == outputs(&project.path("packed")));
}

#[test]
fn a_mod_builds_alike_from_its_archive() {
    let project = Project::with(&[
        (
            "mod/Src/Shop.SSL",
            "#include \"../h/a.h\"\n#include \"../../b.h\"\nprocedure start begin display_msg(A + B); end",
        ),
        ("mod/H/A.h", "#define A 1"),
        ("b.h", "#define B 2"),
    ]);
    project.copy(&repository("tests/cases/map"), "mod");
    project.copy(&repository("tests/cases/msg"), "mod");
    project.copy(&repository("tests/cases/art/flame.frm"), "mod/ART/flame.frm");
    project.copy(&repository("tests/cases/art/color.pal"), "mod/color.pal");
    builds_alike_from_an_archive(&project, &[]);
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn real_data_builds_alike_from_its_archive() {
    let corpus = corpus();
    let project = Project::new();
    project.copy(&corpus.join("fo1in2/mods/fo1_base"), "mod");
    builds_alike_from_an_archive(&project, &["--only", "proto,text,list,palette"]);
}

#[test]
fn both_games_archives_are_layers_among_folders() {
    let project = Project::with(&[("loose/C.MSG", "{1}{}{loose}")]);
    project.write("one.dat", dat1(".", &["A.MSG", "B.MSG", "C.MSG"].map(|name| stored(name, "{1}{}{one}"))));
    project.write("two.dat", [&b"a program that unpacks it"[..], &saying("two", "bc")].concat());
    project.build(&["one.dat", "two.dat", "loose"]).expect(0);
    assert_eq!(said(&project, "abc"), ["one", "two", "loose"]);
    assert_eq!(project.build(&["one.dat", "two.dat", "loose"]).built()["built"], 0);
    project.write("two.dat", dat2(&[stored("b.msg", "{1}{}{two}"), stored("d.msg", "")]));
    assert_eq!(project.build(&["one.dat", "two.dat", "loose"]).built()["built"], 1, "only the new file");
}

#[test]
fn an_archive_is_not_taken_for_one_that_it_holds() {
    let (project, outer) = (Project::new(), || stored("A.MSG", "{1}{}{outer}"));
    project.write("two.dat", dat2(&[stored("0.DAT", dat1(".", &[stored("A.MSG", "{1}{}{inner}")])), outer()]));
    project.write("one.dat", dat1(".", &[outer(), stored("Z.DAT", saying("inner", "a"))]));
    for archive in ["one.dat", "two.dat"] {
        project.build(&[archive]).expect(0);
        assert_eq!(said(&project, "a"), ["outer"]);
    }
}

#[test]
fn an_archives_own_oddities_are_no_errors() {
    let project = Project::new();
    let entries = [stored("text\\", ""), stored(".\\a.msg", "{1}{}{first}"), stored("A.MSG", "{1}{}{second}")];
    project.write("odd.dat", dat2(&entries));
    assert_eq!(project.build(&["odd.dat"]).expect(0).problems(), [""; 0]);
    assert_eq!(said(&project, "a"), ["first"]);
}

#[test]
fn a_source_in_an_archive_is_served() {
    let (project, source) = (Project::new(), "procedure start begin end");
    project.write("mod.dat", dat2(&[deflated("SRC\\A.SSL", source)]));
    let watching = project.watch(&["mod.dat", "--listen", "0"]);
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let mut response = agent.get(format!("{}/sources/src/a.ssl", watching.url)).call().unwrap();
    assert_eq!(response.body_mut().read_to_string().unwrap(), source);
}

#[test]
fn a_loose_file_is_gunzipped() {
    let project = Project::new();
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(b"{1}{}{zipped}").unwrap();
    let zipped = encoder.finish().unwrap();
    project.write("a.msg", &zipped);
    project.write("b.msg", &zipped[..zipped.len() - 9]);
    assert_eq!(project.build(&[]).expect(1).problems(), ["unreadable b.msg"]);
    assert_eq!(said(&project, "a"), ["zipped"]);
}

#[test]
fn an_archive_is_watched_and_outlasts_its_rewriting() {
    for polling in [&[][..], &["--poll"]] {
        let project = Project::new();
        project.write("mod.dat", saying("old", "abc"));
        let watching = project.watch(&[&["mod.dat"], polling].concat());
        let new = dat2(&[deflated("a.msg", "{1}{}{new}"), deflated("b.msg", "{1}{}{old}")]);
        project.write("mod.dat", &new[..new.len() / 2]);
        watching.until(|event| event["code"] == "malformed");
        assert_eq!(said(&project, "abc"), ["old"; 3]);
        assert_eq!(project.assets()["b.msg"]["stale"], true);

        project.write("mod.dat", &new);
        watching.until(|event| event["removed"] == serde_json::json!(["c.msg"]));
        assert_eq!(said(&project, "ab"), ["new", "old"]);
        assert!(project.assets()["b.msg"]["stale"].is_null());

        project.remove("mod.dat");
        watching.until(|event| event["message"].as_str().is_some_and(|message| message.contains("is gone")));
        assert_eq!(said(&project, "ab"), ["new", "old"]);
        project.write("mod.dat", saying("back", "a"));
        watching.until(|event| event["removed"] == serde_json::json!(["b.msg"]));
    }
}
