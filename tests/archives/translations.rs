use crate::common::{Project, corpus, given, outputs, repository};
use crate::packages::unpacked;
use std::process::Command;
use vaultbake_test_needs::needs;

const RUSSIAN: &str = r#"#: dialog/shop.msg:100 cuts/intro.sve:5 cuts/end.txt:1
msgid "Ready?"
msgstr "Готов?"

#: dialog/inn.msg:1
msgid "%d beds"
msgstr "%d мест"

msgctxt "female"
msgid "Ready?"
msgstr "Готова?"
"#;
const PO: &str = "data/text/po/ru.po";

fn project(settings: &str) -> Project {
    Project::with(&[
        ("config.toml", &format!("layers = ['data']\n{settings}")),
        ("data/text/english/dialog/shop.msg", "{100}{}{Ready?}\r\n"),
        ("data/text/english/dialog/inn.msg", "{1}{}{%d beds}\r\n"),
        (PO, RUSSIAN),
    ])
}

fn said(project: &Project, file: &str, number: &str) -> serde_json::Value {
    project.asset(&format!("text/russian/{file}.msg"))[number]["text"].take()
}

fn cyrillic(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1251.encode(text).0.into()
}

#[test]
fn a_po_is_the_source_of_its_languages_files() {
    let project = project("[game]\narchive = 'play.dat'\n[[packages]]\nname = 'a'\nto = 'a.dat'");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(
        [said(&project, "dialog/shop", "100"), said(&project, "dialog_female/shop", "100")],
        ["Готов?", "Готова?"]
    );
    assert_eq!(project.asset("text/russian/cuts_female/intro.sve")["subtitles"][0]["text"], "Готова?");
    assert_eq!(project.asset("text/po/ru.po")["files"]["dialog/inn.msg"]["translated"], 1);
    project.run(&["package"]).expect(0);
    assert!(project.read("a.dat") == project.read("play.dat"));
    let files = unpacked(&project, "a.dat");
    assert_eq!(files.len(), 2 + 7);
    assert_eq!(files["text/russian/cuts_female/end.txt"], cyrillic("1:Готова?\r\n"));
    assert_eq!(files["text/russian/dialog/shop.msg"], cyrillic("{100}{}{Готов?}\r\n"));
}

#[test]
fn a_save_rebuilds_only_the_files_that_it_changes() {
    let project = project("[game]\nfolder = 'play'");
    let watching = project.watch(&[]);
    project.write(PO, format!("# A note moves every line.\n{}", RUSSIAN.replace("мест", "коек")));
    // The other asset is the `.po` itself.
    assert_eq!(watching.until_changed("text/russian/dialog/inn.msg")["built"], 2);
    assert_eq!(project.read("play/text/russian/dialog/inn.msg"), cyrillic("{1}{}{%d коек}\r\n"));
    project.write(PO, RUSSIAN.replace("Готова", "Готов"));
    watching.until_changed("text/russian/dialog/inn.msg");
    assert!(project.assets()["text/russian/dialog_female/shop.msg"].is_null());
    assert!(!project.path("play/text/russian/dialog_female").exists());
}

#[test]
fn msg2pos_own_settings_are_followed() {
    let project = project("[game]\nfolder = 'play'");
    project.write(PO, RUSSIAN.replace("msgid \"%d", "#, fuzzy\nmsgid \"%d"));
    let watching = project.watch(&[]);
    assert_eq!(said(&project, "dialog/inn", "1"), "%d beds");
    assert!(project.path("play/text/russian/cuts_female").exists());
    project.write(".bgforge.yml", "translation:\r\n  extract_fuzzy: True # Why not\r\n  no_female: true\r\n");
    watching.until_changed("text/russian/dialog/inn.msg");
    assert_eq!(project.read("play/text/russian/dialog/inn.msg"), cyrillic("{1}{}{%d мест}\r\n"));
    assert!(outputs(&project.path("play")).keys().all(|path| !path.contains("female")));
}

#[test]
fn names_come_from_a_po_and_follow_it() {
    let project = Project::sample();
    project.write("config.toml", format!("language = 'russian'\ntranslations = 'po'\n{}", project.text("config.toml")));
    project.build(&[]).expect(0);
    let key =
        project.assets().as_object().unwrap().keys().find(|key| key.starts_with("proto/items/0")).unwrap().clone();
    let record = || project.asset(&key).as_object().unwrap().values().next().unwrap().clone();
    let po = format!("#: game/pro_item.msg:{}\nmsgid \"x\"\nmsgstr \"NAME\"", record()["message_id"]);
    for name in ["Нож", "Меч"] {
        project.write("sample/text/po/russian.po", po.replace("NAME", name));
        project.build(&[]).expect(0);
        assert_eq!(record()["name"], name);
    }
}

#[test]
fn the_ready_made_file_wins_unless_the_config_says_otherwise() {
    for (settings, expected) in [("", "Старый"), ("translations = 'po'", "Готов?")] {
        let project = project(settings);
        project.write("data/text/russian/dialog/shop.msg", cyrillic("{100}{}{Старый}"));
        project.write("data/text/russian/dialog/inn.msg", cyrillic("# The same by meaning.\n{1}{}{%d мест}"));
        project.build(&[]).expect(0);
        assert_eq!(said(&project, "dialog/shop", "100"), expected);
        let check = || project.run(&["check", "--format", "json"]).expect(0).problems();
        assert_eq!(check(), ["stale-translation text/russian/dialog/shop.msg"]);

        project.write("data/text/russian/dialog_female/inn.msg", "{1}{}{%d left over}");
        project.run(&["po", "extract", "--check"]).expect(1);
        assert_eq!(check().len(), 2);
        project.run(&["po", "extract"]).expect(0);
        project.run(&["po", "extract", "--check"]).expect(0);
        assert_eq!((check(), project.path("data/text/russian/dialog_female/inn.msg").exists()), (vec![], false));
    }
}

#[test]
fn a_problem_is_shown_in_the_po_and_fails_only_a_mod_that_asks_for_it() {
    for (from, to, code, strict_code) in [
        ("мест\"", "мест", "broken-file", "malformed"),
        ("мест", "{мест", "broken-file", "malformed"),
        ("мест", &"я".repeat(1100), "broken-file", "malformed"),
        ("мест", "мест ☺", "lacking-character", "lacking-character"),
        ("%d мест", "%s мест", "format-specifier", "format-specifier"),
    ] {
        for (settings, code) in [("", code), ("translations = 'po'", strict_code)] {
            let project = project(settings);
            project.write(PO, RUSSIAN.replace(from, to));
            let status = i32::from(code == "malformed");
            project.build(&[]).expect(status);
            assert_eq!(said(&project, "dialog/shop", "100"), "Готов?");
            let problems = project.run(&["check", "--format", "json"]).expect(status).problems();
            assert_eq!(problems, [format!("{code} text/po/ru.po:7")], "{to}");
        }
    }
}

#[test]
fn text_that_is_kept_as_utf8_is_converted_for_the_game() {
    let settings = "exclude = ['*.po']\n[encodings]\nrussian = 'utf-8'\n[game]\nfolder = 'play'\n";
    let (project, text) = (project(settings), "\u{FEFF}{1}{}{Да ☺}");
    project.write("data/text/russian/a.msg", text);
    project.write("data/text/russian/credits.txt", cyrillic("Уже"));
    for _ in 0..2 {
        assert_eq!(project.build(&[]).expect(0).problems(), ["lacking-character text/russian/a.msg:1"]);
    }
    assert_eq!(project.read("play/text/russian/a.msg"), cyrillic("{1}{}{Да ?}"));
    assert_eq!(project.read("play/text/russian/credits.txt"), cyrillic("Уже"));
    project.write("config.toml", project.text("config.toml") + "keep_utf8 = true");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert_eq!(project.text("play/text/russian/a.msg"), text);
}

#[test]
fn the_template_and_the_translations_follow_the_english_text() {
    let project = project("");
    project.write(".bgforge.yml", "translation:\n  skip_files:\n    - dialog/inn.msg\n");
    project.write("data/text/german/dialog/shop.msg", "{100}{}{Bereit?}");
    project.run(&["po", "add", "de"]).expect(0);
    project.run(&["po", "add", "german"]).expect(2);
    project.run(&["po", "update", "--check"]).expect(1);
    assert!(!project.path("data/text/po/english.pot").exists());
    project.run(&["po", "update"]).expect(0);
    assert!(
        project
            .text("data/text/po/english.pot")
            .ends_with("\n\n#: dialog/shop.msg:100\nmsgid \"Ready?\"\nmsgstr \"\"\n")
    );
    assert_eq!(project.run(&["po", "update"]).expect(0).stdout, "0 files changed\n");

    project.write("data/text/english/dialog/shop.msg", "{100}{}{All set?}");
    project.write(PO, "msgid");
    assert_eq!(project.run(&["po", "update", "--format", "json"]).expect(1).events("edit").len(), 2);
    assert!(
        project.text("data/text/po/de.po").ends_with("#| msgid \"Ready?\"\nmsgid \"All set?\"\nmsgstr \"Bereit?\"\n")
    );
    assert_eq!(project.text(PO), "msgid");
}

#[test]
fn run_gives_a_woman_the_female_lines() {
    let project = project("language = 'russian'");
    project.write("data/scripts/scripts.lst", "shop.int");
    project.write("data/shop.ssl", "procedure start begin display_msg(message_str(1, 100)); end");
    for (gender, line) in [(0, "Готов?\n"), (1, "Готова?\n")] {
        let stub = format!("get_critter_stat(_,34)={gender}");
        assert_eq!(project.run(&["run", "data/shop.ssl", "--stub", &stub]).expect(0).stdout, line);
    }
}

#[needs(VAULTBAKE_MSG2PO, VAULTBAKE_CORPUS)]
#[test]
fn msg2po_and_we_write_the_same_files() {
    let project = Project::with(&[
        (
            "config.toml",
            "layers = ['data']\ntranslations = 'po'\n[[packages]]\nname = 'a'\nto = 'ours'\nexclude = ['text/english']",
        ),
        (".bgforge.yml", "translation:\n  tra_dir: data/text\n  extract_format: sfall\n"),
    ]);
    let msg2po = |program: &str| {
        let output =
            Command::new(given("VAULTBAKE_MSG2PO").join(program)).current_dir(project.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    project.copy(&corpus().join("world/upu/text/english/cuts"), "data/text/english/cuts");
    project.copy(&repository("sample/text/english"), "data/text/english");
    project.write("data/text/english/game/odd.msg", r"{1}{}{\nError: a\b}");
    msg2po("poify");
    let template = project.text("data/text/po/english.pot");
    project.remove("data/text/po/english.pot");
    project.run(&["po", "update"]).expect(0);
    let entries = |file: &str| file.split_once("\n\n").unwrap().1.to_owned();
    assert_eq!(entries(&project.text("data/text/po/english.pot")), entries(&template));

    let words = "msgstr \"Việt Nam, đặc biệt: Щ \\\"é\\\"\"\n\n";
    let translated =
        template.replacen("msgstr \"\"\n\n", words, 40).replacen("\nmsgid \"T", "\n#, fuzzy\nmsgid \"T", 3);
    for name in ["vi", "ru", "pt_BR"] {
        project.write(&format!("data/text/po/{name}.po"), &translated);
    }
    project.run(&["package"]).expect(0);
    msg2po("unpoify");
    let mut theirs = outputs(&project.path("data/text"));
    theirs.retain(|path, _| !path.starts_with("english") && !path.starts_with("po/"));
    assert!(theirs.len() > 60 && outputs(&project.path("ours/text")) == theirs);
}

#[test]
fn lines_that_end_in_cr_alone_are_named_as_the_cause() {
    let project = project("translations = 'po'");
    project.write(PO, RUSSIAN.replace('\n', "\r"));
    assert!(project.build(&[]).expect(1).stdout.contains("these lines end in CR alone"));
}
