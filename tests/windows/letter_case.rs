//! After a rename that changes only the case of a name, Windows still finds the file by its old name.

use crate::common::{Project, outputs};
use crate::{PLAYABLE, message, until_text};

const RENAMES: [(&str, &str); 3] = [
    ("data/text/shop.msg", "data/text/SHOP.MSG"),
    ("data/text", "data/Text"),
    ("data/Text/SHOP.MSG", "data/Text/Shop.msg"),
];

fn project() -> Project {
    Project::with(&[("config.toml", PLAYABLE), ("data/text/shop.msg", &message("rope"))])
}

/// Wine 8 ignores a rename that changes only the case, so this goes by way of another name.
fn rename(project: &Project, from: &str, to: &str) {
    std::fs::rename(project.path(from), project.path("data/.moving")).unwrap();
    std::fs::rename(project.path("data/.moving"), project.path(to)).unwrap();
}

#[test]
fn a_build_follows_the_rename() {
    let project = project();
    project.build(&[]).expect(0);
    for (from, to) in RENAMES {
        rename(&project, from, to);
        assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
        assert_eq!(project.text("play/text/shop.msg"), message("rope"));
        project.build(&["--out", "clean"]).expect(0);
        assert!(outputs(&project.path("out")) == outputs(&project.path("clean")));
        project.remove("clean");
    }
}

#[test]
fn a_watcher_sees_one_file_and_not_two() {
    let (project, mut file) = (project(), String::new());
    let watching = project.watch(&[]);
    for (from, to) in RENAMES {
        rename(&project, from, to);
        file = if to == "data/Text" { file.replace(from, to) } else { to.to_owned() };
        project.write(&file, message(to));
        until_text(&project, "play/text/shop.msg", &message(to));

        let probe = format!("probe{}.msg", fastrand::u64(..));
        project.write(&format!("data/{probe}"), message("probe"));
        let events = watching.until(|event| event["changed"].to_string().contains(&probe));
        assert!(events.iter().all(|event| event["type"] == "built"), "{to}: {events:?}");
    }
    project.remove(&file);
    crate::eventually("the removal", || project.assets()["text/shop.msg"].is_null());
}

#[test]
fn a_source_is_not_its_own_output_in_another_case() {
    let project = Project::with(&[("a.ssl", &crate::script("1"))]);
    let is_one_file = project.path("A.SSL").exists();
    project.run(&["compile", "--force", "a.ssl", "-o", "A.SSL"]).expect(is_one_file.into());
    assert_eq!(project.text("a.ssl"), crate::script("1"));
}
