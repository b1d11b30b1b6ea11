use crate::common::Project;
use serde_json::json;

#[test]
fn the_message_cases() {
    let project = Project::from_case("msg");
    let run = project.build(&[]).expect(0);
    let text = |file: &str, number: &str| project.asset(&format!("text/{file}.msg"))[number]["text"].clone();
    assert_eq!(text("russian/dialog/legacy", "100"), "Колодец пуст.");
    assert_ne!(text("russian/dialog/resaved", "100"), "Колодец пуст.");
    assert_eq!([text("tchinese/dialog/trail", "100"), text("tchinese/dialog/trail", "101")], ["開門", "ok"]);
    assert_eq!([text("english/dialog/zeroes", "0"), text("english/dialog/zeroes", "7")], ["second", "half way"]);
    let warnings = run.events("diagnostic");
    assert_eq!(warnings.iter().map(|warning| &warning["code"]).collect::<Vec<_>>(), ["duplicate-message", "encoding"]);
    assert!(warnings[1]["message"].as_str().unwrap().contains("[encodings]"));

    // The glob wins over the language.
    project.write("config.toml", "[encodings]\nrussian = \"cp1251\"\n'TEXT\\*\\dialog\\resaved.msg' = \"utf-8\"");
    assert_eq!(project.build(&[]).expect(0).problems().len(), 1);
    assert_eq!(text("russian/dialog/resaved", "100"), "Колодец пуст.");
}

#[test]
fn only_braces_matter_in_a_message_file() {
    let project = Project::with(&[("a.msg", "\u{FEFF}#{1}{a01}{one\r\n two} prose\r\n{-2}{}{a { b}")]);
    assert!(project.build(&[]).expect(0).problems().is_empty());
    let expected = json!({"1": {"text": "one two", "audio": "a01"}, "-2": {"text": "a { b", "audio": ""}});
    assert_eq!(project.asset("a.msg"), expected);
}

#[test]
fn what_the_engine_refuses_is_an_error_at_its_line() {
    let long = format!("{{1}}{{}}{{{}}}", "x".repeat(1024));
    for broken in ["}", "{1}{}{open", "{one}{}{a}", &long] {
        let project = Project::with(&[("a.msg", &format!("{{0}}{{}}{{fine}}\n{broken}"))]);
        assert_eq!(project.build(&[]).expect(1).problems(), ["malformed a.msg:2"], "{broken}");
    }
}

#[test]
fn a_list_keeps_blank_lines_in_their_places() {
    let project = Project::with(&[("art/Tiles/TILES.LST", "\u{FEFF}A.frm ; remark\r\n\r\na.FRM")]);
    project.build(&[]).expect(0);
    assert_eq!(project.asset("art/tiles/tiles.lst")["names"], json!(["a.frm", "", "a.frm"]));
    project.write("art/Tiles/TILES.LST", "a.frm\rb.frm\r");
    assert!(project.build(&[]).expect(1).stdout.contains("CR alone"));
}
