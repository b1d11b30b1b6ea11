use super::*;
use encoding_rs::{GBK, WINDOWS_1251, WINDOWS_1252, WINDOWS_1258};
use proptest::prelude::*;

const PO: &str = r#"msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

#: dialog/a.msg:101 dialog/B.msg:7
#: cuts/intro.sve:30
msgid "Ready?"
msgstr ""
"Pr"
"êt ?"

# A translator's note.
#: dialog/a.msg:100
msgctxt "voice1"
msgid "Two\nlines"
msgstr "Deux\n\"lignes\""

#: dialog/a.msg:9
#, fuzzy
msgid "Unsure"
msgstr "Pas sûr {"

#. LEAVE empty space in translation
#: dialog/c.msg:1
msgid " "
msgstr "x"

msgctxt "female"
msgid "Ready?"
msgstr "Prête ?"

#~ msgid "Gone"
#~ msgstr "Parti"
"#;

fn read(text: &str) -> Translation {
    Translation::read(text.into(), settings::Extraction::default())
}

fn problem_lines(translation: &Translation) -> Vec<usize> {
    translation
        .problems()
        .iter()
        .map(|problem| 1 + translation.source()[..problem.offset].matches('\n').count())
        .collect()
}

#[test]
fn files_are_made_in_order_of_number_whatever_the_line_ends() {
    for text in [PO.into(), format!("\u{FEFF}{}", PO.replace('\n', "\r\n")), PO.replace("\n\n", "\n")] {
        let translation = read(&text);
        assert_eq!(translation.problems(), []);
        let names = "cuts/intro.sve cuts_female/intro.sve dialog/a.msg dialog/b.msg dialog/c.msg dialog_female/a.msg \
                     dialog_female/b.msg";
        assert!(translation.file_names().eq(names.split(' ')));
        let file = |name| translation.text_of(name).unwrap();
        assert_eq!(file("dialog/a.msg"), "{9}{}{Unsure}\r\n{100}{voice1}{Deux\r\n\"lignes\"}\r\n{101}{}{Prêt ?}\r\n");
        assert_eq!([file("cuts_female/intro.sve"), file("dialog/c.msg")], ["30:Prête ?\r\n", "{1}{}{}\r\n"]);
        let offset = translation.offset_of_line("dialog_female/a.msg", 4).unwrap();
        assert!(translation.source()[offset..].starts_with("\"Prête"));
    }
}

#[test]
fn a_mistake_costs_only_its_own_entry() {
    for (wrong, line, shown) in [
        ("#: a.msg:2\nmsgid \"b\"\nmsgstr \"say \"x\"\"", 6, "{2}{}{b}\r\n"),
        ("#: a.msg:2\nmsgid \"b\"\nmsgstr \"open", 6, "{2}{}{b}\r\n"),
        ("#: a.msg:2\nmsgid \"b\"", 5, "{2}{}{b}\r\n"),
        ("#: a.msg:2\nmsgid \"b\"\nmsgstr \"a}\"", 6, "{2}{}{a)}\r\n"),
        ("#: a.msg\nmsgid \"b\"\nmsgstr \"\"", 4, ""),
        ("#: ../a.msg:2\nmsgid \"b\"\nmsgstr \"\"", 4, ""),
        ("#: a.int:2\nmsgid \"b\"\nmsgstr \"\"", 4, ""),
    ] {
        let translation =
            read(&format!("#: a.msg:1\nmsgid \"a\"\nmsgstr \"A\"\n{wrong}\n#: a.msg:3\nmsgid \"c\"\nmsgstr \"C\""));
        assert_eq!(problem_lines(&translation), [line], "{wrong}");
        assert_eq!(translation.text_of("a.msg").unwrap(), format!("{{1}}{{}}{{A}}\r\n{shown}{{3}}{{}}{{C}}\r\n"));
    }
}

#[test]
fn a_small_file_cannot_hold_a_vast_text() {
    let places = "#: a.msg:1\n".repeat(3000);
    let translation = read(&format!("{places}msgid \"{}\"\nmsgstr \"\"", "x".repeat(100_000)));
    assert!(translation.problems()[0].problem.contains("256 MB"));
    assert_eq!(read(&"junk\n".repeat(1000)).problems().len(), 101);
}

#[test]
fn what_a_code_page_lacks_becomes_a_question_mark() {
    assert_eq!(code_page::encode("aё\u{98}é\u{a0}", WINDOWS_1251), b"a\xB8??\xA0");
    assert_eq!(code_page::encode("中😀", GBK), b"\xD6\xD0?");
    assert_eq!(code_page::encode("Việt ớ à ã ặ", WINDOWS_1258), b"Vi\xEA\xF2t \xF5\xEC \xE0 a\xDE \xE3\xF2");
    assert_eq!(read(PO).lacking_characters(|_| WINDOWS_1252), []);
    let [lack] = &read(PO).lacking_characters(|_| WINDOWS_1251)[..] else { panic!() };
    assert!(PO[lack.offset..].starts_with("êt ?") && lack.problem.contains("U+00EA"), "{lack:?}");
}

fn template(a: &str) -> Template {
    Template::new(&[("dialog/c.msg", "{1}{}{}"), ("dialog/a.msg", a), ("credits.txt", "1:a\nb")]).unwrap()
}

#[test]
fn an_update_changes_only_what_it_must() {
    let english = "{1}{}{Ready?}\r\n{2}{}{Rope}\r\n{3}{}{Spare}";
    let french = |name: &str| match name {
        "dialog/a.msg" => Some("{1}{}{Prêt ?}{2}{}{Corde}{3}{}{Rechange}".into()),
        "dialog_female/a.msg" => Some("{1}{}{Prête ?}{2}{}{Corde}".into()),
        _ => None,
    };
    let first = template(english).new_file(french).replace("msgstr \"Corde\"", "msgstr   \"Cor\"\n\"de\"");
    assert_eq!(template(english).update(first.clone().into()).unwrap().text, None);

    let updated = template("{1}{}{Ready now?}{4}{}{Rope}{5}{}{New}").update(first.clone().into()).unwrap();
    assert_eq!((updated.added, updated.changed, updated.removed), (1, 2, 1));
    let second = updated.text.unwrap();
    for part in [
        "#: dialog/a.msg:1\n#, fuzzy\n#| msgid \"Ready?\"\nmsgid \"Ready now?\"\nmsgstr \"Prêt ?\"\n",
        "#: dialog/a.msg:4\nmsgid \"Rope\"\nmsgstr   \"Cor\"\n\"de\"\n",
        "msgctxt \"female\"\nmsgid \"Ready now?\"\nmsgstr \"Prête ?\"\n",
        "#~ msgid \"Spare\"\n#~ msgstr \"Rechange\"\n",
    ] {
        assert!(second.contains(part), "{part} is not in {second}");
    }
    // Taking the change back gives the first file again.
    assert_eq!(template(english).update(second.into()).unwrap().text.unwrap(), first);
}

#[test]
fn a_retired_entry_with_the_audio_name_female_does_not_come_back_as_a_womans_version() {
    let template = Template::new(&[("dialog/a.msg", "{1}{}{Ready?}")]).unwrap();
    let old = "#: dialog/a.msg:1\nmsgid \"Ready?\"\nmsgstr \"a\"\n\n\
               #: dialog/a.msg:2\nmsgctxt \"female\"\nmsgid \"Ready?\"\nmsgstr \"b\"\n";
    let new = template.update(old.into()).unwrap().text.unwrap();
    assert!(new.ends_with("#: dialog/a.msg:2\n#~ msgctxt \"female\"\n#~ msgid \"Ready?\"\n#~ msgstr \"b\"\n"), "{new}");
    assert_eq!(read(&new).text_of("dialog/a.msg").unwrap(), "{1}{}{a}\r\n");
    assert_eq!(template.update(new.into()).unwrap().text, None);
}

#[test]
fn both_forms_of_the_list_of_skipped_files_are_read() {
    for yaml in [
        "a:\r\n  skip_files: # x\r\n    - 'Game\\a.msg'\r\n\r\n    - b.msg # y\r\n  c: d",
        "skip_files: [game/a.msg,\n \"b.msg\"]\nc: [d]",
    ] {
        assert_eq!(settings::skipped_files(yaml), ["game/a.msg", "b.msg"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
    #[test]
    fn a_template_gives_back_its_messages(texts in prop::collection::vec("[a-cé\"\\\\n \n\t.%/-]{2,200}", 1..6), other in "[a-c ]{1,99}") {
        let file = String::from_iter(texts.iter().enumerate().map(|(number, text)| format!("{{{number}}}{{}}{{{text}}}\n")));
        let written = Template::new(&[("a.msg", &file)]).unwrap().new_file(|_| None);
        let translation = read(&written);
        prop_assert_eq!(translation.problems(), []);
        prop_assert_eq!(translation.text_of("a.msg").unwrap(), file.replace('\n', "\r\n"));

        let changed = Template::new(&[("a.msg", &format!("{file}{{0}}{{}}{{{other}}}"))]).unwrap();
        let updated = changed.update(written.into()).unwrap().text.unwrap();
        prop_assert_eq!(&updated, &changed.new_file(|_| None));
        prop_assert_eq!(changed.update(updated.into()).unwrap().text, None);
    }
}

#[test]
fn an_entry_that_is_only_partly_obsolete_is_a_mistake() {
    for entry in ["msgid \"Gone\"\n#~ msgstr \"Parti\"\n", "#~ msgid \"Gone\"\nmsgstr \"Parti\"\n"] {
        assert_eq!(problem_lines(&read(entry)), [2]);
    }
}
