//! Opens what the first release stored. That release, commit f5d4841, wrote or read every file of
//! `tests/first_release`, so none of them may ever be changed.

use crate::common::{Project, files_below, outputs, repository};
use serde_json::Value;

fn as_it_was_left() -> Project {
    let project = Project::new();
    project.copy(&repository("tests/first_release"), "");
    project
}

/// A later release may add fields, and gives other files other hashes.
#[track_caller]
fn assert_still_there(old: &Value, new: &Value, place: &str) {
    let unhashed = |text: &str| Vec::from_iter(text.split('.').filter(|part| part.len() != 16)).join(".");
    match (old, new) {
        (Value::Object(fields), _) => {
            fields.iter().for_each(|(name, value)| assert_still_there(value, &new[name], &format!("{place}.{name}")));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_still_there(old, new, place));
        }
        (Value::String(old), Value::String(new)) => assert_eq!(unhashed(old), unhashed(new), "{place}"),
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn its_config_builds_over_its_outputs_and_loses_no_field() {
    let (old, project) = (as_it_was_left(), as_it_was_left());
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_still_there(&old.assets(), &project.assets(), "the manifest");
    for (key, entry) in old.assets().as_object().unwrap() {
        if entry["file"].as_str().unwrap().ends_with(".json") {
            assert_still_there(&old.asset(key), &project.asset(key), key);
        }
    }
    assert!(
        outputs(&project.path("play"))
            .iter()
            .all(|(path, bytes)| { path.starts_with('.') || *bytes == old.read(&format!("play/{path}")) })
    );
}

#[test]
fn the_files_that_it_wrote_are_taken_over() {
    let (project, clean) = (as_it_was_left(), as_it_was_left());
    ["out", "play", "play.dat", ".play.dat.vaultbake-files"].into_iter().for_each(|made| clean.remove(made));
    for one in [&project, &clean] {
        one.remove("mod/art/items/apple.frm");
        one.write("mod/text/english/dialog/guard.msg", "{100}{}{Pass.}\n");
        one.build(&[]).expect(0);
    }
    assert!(outputs(&project.path("out")) == outputs(&clean.path("out")));
    assert!(project.read("play.dat") == clean.read("play.dat") && !project.path("play/art/items/apple.frm").exists());
}

#[test]
fn its_editable_forms_and_its_listing_give_the_same_bytes() {
    let project = as_it_was_left();
    let files = files_below(&project.path("stored"));
    let names = files.iter().map(|file| file.file_name().unwrap().to_str().unwrap());
    let forms = Vec::from_iter(
        names.filter_map(|name| Some((name, name.strip_suffix(".json").or(name.strip_suffix(".asm"))?))),
    );
    assert_eq!(forms.len(), 11);
    for (form, original) in forms {
        let (form, encoded) = (format!("stored/{form}"), format!("{form}.{original}"));
        project.run(&["encode", &form, "-o", &encoded]).expect(0);
        assert!(project.read(&encoded) == project.read(&format!("stored/{original}")), "{form}");
    }
}

#[test]
fn its_names_show_and_outlast_a_rewrite() {
    let project = as_it_was_left();
    project.run(&["names", "-s", "gate", "comment", "LVAR_Opened", "Stays open"]).expect(0);
    let source = project.run(&["decompile", "mod/scripts/gate.int"]).expect(0).stdout;
    for kept in ["LVAR_Opened", "GVAR_ALARM", "Opens the gate"] {
        assert!(source.contains(kept), "{kept} is not in {source}");
    }
}
