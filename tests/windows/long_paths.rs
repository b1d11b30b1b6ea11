//! Paths over 260 characters, which Windows takes only in another spelling.

use crate::common::Project;
use crate::{PLAYABLE, message, script, until_text};

fn deep() -> String {
    ["a_folder_with_a_long_name_of_fifty_letters_or_more"; 6].join("/")
}

#[test]
fn a_deep_file_is_built_played_watched_and_unpacked() {
    let key = format!("{}/shop.msg", deep());
    let [source, played] = ["data", "play"].map(|folder| format!("{folder}/{key}"));
    let project = Project::with(&[("config.toml", PLAYABLE), (&source, &message("rope"))]);
    project.build(&[]).expect(0);
    assert!(project.asset(&key).to_string().contains("rope"));
    for _ in 0..2 {
        project.run(&["unpack", "play.dat", "-o", "copy"]).expect(0);
    }
    assert_eq!(project.text(&format!("copy/{key}")), message("rope"));

    let _watching = project.watch(&[]);
    project.write(&source, message("flare"));
    until_text(&project, &played, &message("flare"));
    project.remove(&source);
    crate::eventually("the removal", || !project.path(&played).exists());
}

#[test]
fn a_deep_layer_is_watched_and_reaches_a_header_above_it() {
    let (layer, header) = (deep(), format!("{}fare.h", "../".repeat(6)));
    let project = Project::with(&[
        ("config.toml", &format!("layers = ['{layer}']\ngame.folder = 'play'")),
        (&format!("{layer}/a.ssl"), &format!("#include \"{header}\"\n{}", script("FARE"))),
        ("fare.h", "#define FARE 7"),
    ]);
    project.run(&["compile", &format!("{layer}/a.ssl")]).expect(0);
    assert_eq!(project.run(&["run", &format!("{layer}/a.int")]).expect(0).lines(), ["7"]);
    project.remove(&format!("{layer}/a.int"));

    let watching = project.watch(&[]);
    project.write("fare.h", "#define FARE 8");
    watching.until_changed("scripts/a.int");
    project.write(&format!("{layer}/shop.msg"), message("rope"));
    until_text(&project, "play/shop.msg", &message("rope"));
}

#[test]
fn an_error_in_a_deep_file_names_it_from_the_project() {
    let file = format!("{}/a.ssl", deep());
    let project = Project::with(&[("config.toml", &format!("layers = ['{}']", deep())), (&file, "procedure")]);
    assert!(project.run(&["build", "--format", "github"]).expect(1).stdout.contains(&format!("file={file},")));
}
