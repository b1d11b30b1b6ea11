use crate::common::{Project, corpus, repository};
use crate::dat::{said, saying};
use vaultbake_test_needs::needs;

const START: &str = "procedure start begin end";

/// Runs `init`, and returns the config and what it says is missing.
fn init(project: &Project) -> (toml::Table, Vec<String>) {
    let run = project.run(&["init"]).expect(0);
    let needs = run.stdout.lines().filter_map(|line| line.strip_prefix("missing: "));
    (project.text("config.toml").parse().unwrap(), needs.map(str::to_owned).collect())
}

fn scripts(project: &Project) -> Vec<String> {
    let assets = project.assets();
    let stems = assets.as_object().unwrap().keys().filter_map(|key| key.strip_prefix("scripts/")?.strip_suffix(".int"));
    stems.map(str::to_owned).collect()
}

#[test]
fn a_repository_builds_once_it_has_what_init_asked_for() {
    let project = Project::with(&[
        ("data/scripts/scripts.lst", "Shop.int ; a\r\ndoor.int\r\ninn.int"),
        ("data/text/russian/a.msg", "{1}{}{Колодец}"),
        ("data/text/english/a.msg", "{1}{}{well}"),
        (
            "src/town/shop.ssl",
            "#include \"../headers/define.h\"\n// #include \"gone.h\"\nprocedure start begin display_msg(X); end",
        ),
        ("src/town/inn.ssl", "#include \"../template/door.ssl\""),
        ("src/town/draft.ssl", "unfinished"),
        ("src/template/door.ssl", START),
        ("src/global/gl_x.ssl", START),
        ("src/headers/define.h", "#include \"..\\sfall\\sfall.h\""),
        ("translations/czech/text/czech/a.msg", ""),
        ("extra/get.sh", "wget -q $SSLC_URL -O sslc"),
        ("extra/make.sh", "# compile -l -O0\n\"$COMPILE\" -l -O2 -s -q x.ssl"),
    ]);
    // This message is under the game's limit in its code page, and over it in UTF-8.
    project.write("data/text/russian/long.msg", format!("{{1}}{{}}{{{}}}", "я".repeat(1000)));
    project.copy(&repository("tests/cases/art/flame.frm"), "data/art/flame.frm");
    let (config, needs) = init(&project);
    let expected = toml::toml! {
        layers = ["data", "src"]
        exclude = ["template"]
        scripts = { select = "listed", optimize = 2, short_circuit = true }
        encodings = { russian = "utf-8" }
    };
    assert_eq!(config, expected);
    let headers = format!("sfall's headers (sfall.h): copy them all into src{}sfall.", std::path::MAIN_SEPARATOR);
    assert!(needs.len() == 2 && needs[0].starts_with(&headers) && needs[1].contains("color.pal"), "{needs:?}");

    project.write("src/sfall/sfall.h", "#define X 1");
    project.copy(&repository("tests/cases/art/color.pal"), "color.pal");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(scripts(&project), ["gl_x", "inn", "shop"]);
    assert_eq!(project.asset("text/russian/a.msg")["1"]["text"], "Колодец");
}

#[test]
fn a_repository_that_holds_an_install_builds_its_own_scripts() {
    let project = Project::with(&[
        ("Game/mods/mods_order.txt", "base\n;off"),
        ("Game/mods/base/scripts/scripts.lst", "shop.int\ninn.int"),
        ("Game/mods/off/scripts/gl_off.ssl", START),
        ("Game/Mapper/scripts/a/shop.ssl", "#include \"define.h\"\nprocedure start begin display_msg(X); end"),
        ("Game/Mapper/scripts/b/inn.ssl", START),
        ("Game/Mapper/scripts/b/new.ssl", START),
        ("Game/Mapper/scripts/Headers/define.h", "#define X 1"),
        ("Game/Mapper/misc/gl_cheat.ssl", START),
        ("Tools/headers/define.h", ""),
        ("Tools/examples/shop.ssl", "junk"),
        (".github/workflows/ci.yml", "run: compile.exe -q -p -s -O${level} $file"),
    ]);
    let expected = toml::toml! {
        install = "Game"
        layers = ["Game/Mapper/scripts"]
        scripts = { include = ["Game/Mapper/scripts/Headers"], short_circuit = true }
    };
    assert_eq!(init(&project), (expected, vec![]));
    project.build(&[]).expect(0);
    assert_eq!(scripts(&project), ["inn", "new", "shop"]);
}

#[test]
fn a_mod_that_replaces_a_script_stays_above_the_sources() {
    let project = Project::with(&[
        ("game/mods/mods_order.txt", "base\ndog\nart"),
        ("game/mods/base/scripts/scripts.lst", "dog.int\ninn.int"),
        ("game/mods/base/scripts/dog.int", ""),
        ("game/mods/base/scripts/inn.int", ""),
        ("game/mods/dog/scripts/dog.ssl", START),
        ("game/mods/art/readme", ""),
        ("game/source/dog.ssl", START),
        ("game/source/inn.ssl", START),
        (".github/make.sh", "sslc -q -s x.ssl"),
    ]);
    project.run(&["init", "game"]).expect(0);
    let expected = toml::toml! { install = "." layers = ["source", "mods/dog"] scripts = { short_circuit = true } };
    assert_eq!(project.text("game/config.toml").parse(), Ok(expected));
}

#[test]
fn an_install_is_built_in_its_language_without_its_saved_games() {
    let project = Project::from_case("dat/install");
    project.write("fallout2.cfg", "[system]\r\nlanguage=German\r\n");
    project.write("DATA/Text/German/a.msg", "");
    project.write("DATA/SAVEGAME/SLOT01/proto/items/00000455.pro", "");
    assert_eq!(init(&project), (toml::toml! { install = "." language = "german" exclude = ["savegame"] }, vec![]));
    assert_eq!(project.build(&[]).expect(0).built()["built"], 5);
}

#[test]
fn scripts_beside_their_data_find_a_place_for_missing_headers() {
    let project = Project::with(&[
        ("data/text/english/a.msg", ""),
        ("gl_one.ssl", "#include \"sfall/sfall.h\"\n#include \"part.ssl\"\nprocedure start begin display_msg(X); end"),
        ("old/gl_one.ssl", START),
        ("part.ssl", "variable x := X;"),
    ]);
    let (_, needs) = init(&project);
    assert!(needs.len() == 1 && needs[0].contains("into headers"), "{needs:?}");
    project.write("headers/sfall/sfall.h", "#define X 1");
    project.build(&[]).expect(0);
    assert_eq!(
        Vec::from_iter(project.assets().as_object().unwrap().keys()),
        ["scripts/gl_one.int", "text/english/a.msg"]
    );
}

#[test]
fn loose_archives_are_layers() {
    let project = Project::new();
    project.write("It's [1].dat", saying("mod", "a"));
    init(&project);
    project.build(&[]).expect(0);
    assert_eq!(said(&project, "a"), ["mod"]);
}

#[test]
fn init_replaces_no_config_unasked_and_writes_none_for_nothing() {
    let project = Project::with(&[("mod/a.ssl", START), ("mod/config.toml", "# mine"), ("empty/readme", "")]);
    assert!(project.run(&["init", "mod"]).expect(2).stderr.contains("--force"));
    assert_eq!(project.text("mod/config.toml"), "# mine");
    project.run(&["init", "mod", "--force"]).expect(0);
    assert_eq!(project.build(&["--config", "mod/config.toml"]).expect(0).built()["built"], 1);
    project.run(&["init", "empty"]).expect(2);
    assert!(!project.path("empty/config.toml").exists());
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn the_corpus_is_an_install_and_a_repository() {
    let corpus = corpus();
    for (folder, key, value) in [("fo1in2", "install", ".".into()), ("upu", "layers", toml::Value::from(vec!["data"]))]
    {
        let project = Project::new();
        project.copy(&corpus.join(folder), "");
        assert_eq!(init(&project).0[key], value);
        project.build(&["--only", "list,proto"]).expect(0);
    }
}
