use crate::common::Project;

#[test]
fn a_bad_config_names_the_place_and_the_cure() {
    let cases = [
        ("out\u{A0}= 'a'", "a no-break space"),
        ("out = 'a'\rpalette = 'b'", "CR alone"),
        ("layres = []", "did you mean `layers`?"),
        ("[scripts]\noptimise = 1", "did you mean `optimize`?"),
        ("[scripts]\noptimize = 7", "from 0 to 3"),
        ("[scripts]\nselect = \"lsted\"", "did you mean `listed`?"),
        ("[atlas]\nmax_size = 0", "from 1 to 16384"),
        ("[encodings]\npolish = \"cp9\"", "unknown code page"),
        ("[diagnostics]\nallow = [\"empty-iff\"]", "did you mean `empty-if`?"),
        ("[diagnostics]\nallow = [\"syntax\"]", "only warnings"),
        ("game.folder = 'copy'\nexport.darkfo = './copy'", "a folder of its own"),
        ("layers = [\"mods\\new\"]", "backslash"),
        ("layers = [\"C:\\Games\"]", "backslash"),
    ];
    for (config, cure) in cases {
        let error = Project::with(&[("config.toml", config)]).build(&[]).expect(2).events("diagnostic").remove(0);
        assert!(error["message"].as_str().unwrap().contains(cure), "{error}");
        assert_eq!(error["line"], config.lines().count());
    }
}

#[test]
fn bad_usage_has_status_two() {
    for arguments in
        [&["gone"][..], &["--config", "gone.toml"], &["--only", "sprites"], &["--jobs", "0"], &[".", "--out", "."]]
    {
        Project::new().build(arguments).expect(2);
    }
}

#[test]
fn paths_start_at_the_configs_folder_however_it_is_saved() {
    let config =
        "\u{FEFF}layers = ['Mod\\Data']\r\nout = 'built'\r\n[scripts]\r\ninclude = ['LIB']\r\ndefine = { TIP = 2 }";
    let project = Project::with(&[
        ("here/config.toml", config),
        ("here/mod/data/a.ssl", "#include <fare.h>\nprocedure start begin display_msg(FARE + TIP); end"),
        ("here/lib/fare.h", "#define FARE 5"),
    ]);
    project.build(&["--config", "here/config.toml"]).expect(0);
    assert!(project.json("here/built/manifest.json")["assets"]["scripts/a.int"].is_object());
    assert_eq!(project.run(&["run", "here/mod/data/a.ssl", "--config", "here/config.toml"]).lines(), ["7"]);
}

#[test]
fn a_palette_on_the_command_line_moves_no_path_of_the_config() {
    let config = "layers = []\n[sock_monkey.lists]\nitem = 'items.mes'";
    let project = Project::with(&[("here/config.toml", config), ("here/items.mes", "{1}{rope}")]);
    let run = project.build(&["--config", "here/config.toml", "--palette", "color.pal"]).expect(0);
    assert_eq!(run.built()["changed"], serde_json::json!(["sock-monkey-lists"]));
}
