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

/// Runs `init` again, and returns the lines that start with `mark`.
fn told(project: &Project, mark: &str) -> String {
    let run = project.run(&["init", "--force"]).expect(0);
    run.stdout.lines().filter(|line| line.starts_with(mark)).collect()
}

/// Packs all that the config has for the mod, which must give no warning.
fn packaged(project: &Project) -> Vec<String> {
    project.write("config.toml", project.text("config.toml") + "\n[[packages]]\nname = 'a'\nto = 'a.dat'");
    project.run(&["package", "--deny", "warnings"]).expect(0);
    crate::packages::unpacked(project, "a.dat").into_keys().collect()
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
        ("Game/fallout2.cfg", ""),
        ("Game/data/text/english/a.msg", ""),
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
    assert!(told(&project, "guess").contains("an install that lacks its master.dat"));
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
    let expected =
        toml::toml! { layers = ["mods/base", "mods/art", "source", "mods/dog"] scripts = { short_circuit = true } };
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
fn a_games_layout_without_the_game_is_the_mods_own() {
    for data in ["root/data", "root/mods/mine"] {
        let project = Project::with(&[
            ("root/mods/mods_order.txt", "theirs.dat\r\nmine"),
            (&format!("{data}/text/english/a.msg"), ""),
            ("src/gl_a.ssl", START),
        ]);
        assert_eq!(init(&project).0, toml::toml! { layers = [data, "src"] });
        assert!(told(&project, "guess").contains("has no master.dat, so it is not taken for an install"));
        assert_eq!(packaged(&project), ["scripts/gl_a.int", "text/english/a.msg"]);
    }
}

#[test]
fn tests_and_tools_stay_out_of_the_layers() {
    let tools = [
        ("tests/gl_try.ssl", START),
        ("tests/data/text/english/b.msg", ""),
        ("node_modules/lib/gl_lib.ssl", START),
        ("package-lock.json", ""),
        ("tools/pack.sh", ""),
    ];
    let in_folders = [("source/gl_a.ssl", START), ("hooks/hs_b.ssl", START), ("source/test/gl_c.ssl", START)];
    let at_the_top = [("gl_a.ssl", START), ("hooks/hs_b.ssl", START), ("examples/gl_c.ssl", START)];
    for (sources, layers) in [(in_folders, vec!["hooks", "source"]), (at_the_top, vec!["."])] {
        let project = Project::with(&[&tools[..], &sources].concat());
        assert_eq!(init(&project).0["layers"], layers.into());
        assert_eq!(packaged(&project), ["scripts/gl_a.int", "scripts/hs_b.int"]);
    }
}

const TWO_TESTS: &str = "procedure start begin if (random(0, 1) and game_time) then display_msg(\"a\"); end";

fn with_two_compile_lines(build: &str) -> Project {
    let names = ["town/inn", "town/shop", "town/well", "global/gl_a", "global/gl_b"];
    let project = Project::with(&[("data/text/english/a.msg", ""), ("build.bat", build)]);
    names.iter().for_each(|name| project.write(&format!("src/{name}.ssl"), TWO_TESTS));
    project
}

#[test]
fn compile_lines_that_disagree_give_rules_for_the_scripts_that_they_name() {
    let expected = toml::toml! {
        optimize = 2
        short_circuit = false
        rules = [{ match = ["gl_*"], short_circuit = true }]
    };
    for build in [
        "compile -q -O2 -s src\\global\\*.ssl\r\ncompile -q -O2 %1",
        "for %%f in (\"%SRC%\\GL_*.ssl\") do compile.exe -O2 -s %%f\r\nfor %%f in (*.ssl) do compile.exe -O2 %%f",
        "for f in $src/global/*.ssl; do\n sslc -O2 -s $f\ndone\nfor f in $src/town/*.ssl; do\n sslc -l -O2 $f\ndone",
        "cd src/global\nsslc -O2 -s $f\ncd ../town\nsslc -q -O2 *.ssl",
    ] {
        let project = with_two_compile_lines(build);
        assert_eq!(init(&project).0["scripts"], expected.clone().into(), "{build}");
        assert!(told(&project, "guess").contains("the lines that run sslc disagree (build.bat:"));
    }
}

#[test]
fn committed_bytecode_decides_between_compile_lines_and_nothing_else_does() {
    let project = with_two_compile_lines("compile -q -O1 -s %1\r\ncompile -q -O1 %2");
    assert_eq!(init(&project).0["scripts"], toml::toml! { optimize = 1 }.into());
    let guess = told(&project, "guess");
    assert!(guess.contains("build.bat:1 has -O1 and -s; build.bat:2 has -O1 and no -s"), "{guess}");
    assert!(guess.contains("whether 5 of the scripts"), "{guess}");

    project.run(&["compile", "-s", "src", "-o", "shipped"]).expect(0);
    project.run(&["compile", "src/town/inn.ssl", "-o", "shipped/inn.int"]).expect(0);
    told(&project, "guess");
    packaged(&project);
    let built = crate::packages::unpacked(&project, "a.dat");
    for stem in ["inn", "shop", "well", "gl_a", "gl_b"] {
        assert!(built[&format!("scripts/{stem}.int")] == project.read(&format!("shipped/{stem}.int")), "{stem}");
    }
    assert!(project.read("shipped/inn.int") != project.read("shipped/shop.int"));
}

#[test]
fn missing_headers_are_named_at_once_with_the_places_that_the_scripts_mean() {
    let script = "#include \"headers/rp/define.h\"\n#if VERSION(2) > 1\n#endif\n#ifndef X\n#error no X\n#endif\n\
                  #include \"headers/other/tool.h\"\n#include \"sfall.h\"\n#include \"headers/sfall/main.h\"\n";
    let project = Project::with(&[("source/gl_a.ssl", &format!("{script}{START}")), ("source/headers/own.h", "")]);
    let needs = init(&project).1.join("\n").replace('\\', "/");
    for part in [
        "the game's headers (define.h): copy them all into source/headers/rp,",
        "(tool.h): put them in source/headers/other,",
        "headers that the scripts include (main.h): put them in source/headers/sfall,",
        "sfall's headers (sfall.h): copy them all into source/headers.",
    ] {
        assert!(needs.contains(part), "{needs}");
    }
    project.write("source/headers/rp/define.h", "#define X\n#define VERSION(a) a");
    for name in ["other/tool.h", "sfall.h", "sfall/main.h"] {
        project.write(&format!("source/headers/{name}"), "");
    }
    project.build(&[]).expect(0);
}

#[test]
fn a_link_that_leads_nowhere_is_named_as_the_cause() {
    let script = format!("#include \"../headers/sfall/sfall.h\"\n#include \"sfall/dik.h\"\n{START}");
    let project = Project::with(&[("src/gl_a.ssl", &script), ("headers/sfall", "../external/sfall")]);
    let needs = init(&project).1;
    assert!(needs.len() == 1 && needs[0].contains("that Git has written as a plain file"), "{needs:?}");
    #[cfg(unix)]
    {
        project.remove("headers/sfall");
        std::os::unix::fs::symlink("../external/sfall", project.path("headers/sfall")).unwrap();
        let cause = "missing: the link headers/sfall leads to ../external/sfall, which does not exist. \
                     The scripts include headers through it (dik.h, sfall.h)";
        let needs = told(&project, "missing");
        assert!(needs.starts_with(cause) && !needs.contains("copy them"), "{needs}");
        ["sfall.h", "dik.h"].iter().for_each(|name| project.write(&format!("external/sfall/{name}"), ""));
        project.build(&[]).expect(0);
    }
}

#[test]
fn sources_in_another_language_are_named() {
    let project = Project::with(&[("source/gl_a.tssl", "function start() {}"), ("source/gl_b.tssl", "")]);
    assert!(project.run(&["init"]).expect(2).stderr.contains("does not compile TSSL"));
    assert!(project.run(&["compile", "source/gl_a.tssl"]).expect(1).stderr.contains("does not compile TSSL"));
    project.write("source/gl_b.ssl", START);
    assert!(told(&project, "note").ends_with("nothing is built from them: source/gl_a.tssl"));
}

#[test]
fn a_mod_with_translations_builds_from_them() {
    let project =
        Project::with(&[("data/text/po/fr.po", ""), ("data/text/french/a.msg", ""), ("data/text/english/a.msg", "")]);
    assert_eq!(init(&project).0, toml::toml! { layers = ["data"] translations = "po" });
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
fn the_corpus_has_two_mods() {
    let corpus = corpus();
    for (folder, layer) in [("fo1in2", "mods/fo1_base"), ("upu", "data")] {
        let project = Project::new();
        project.copy(&corpus.join(folder), "");
        assert!(init(&project).0["layers"].as_array().unwrap().contains(&layer.into()));
        project.build(&["--only", "list,proto"]).expect(0);
    }
}
