//! Slips in text files that the game misreads, and their twins that do no harm.

use crate::common::Project;

const MILLER: &str = "text/english/dialog/miller.msg";

fn problems(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let project = Project::new();
    project.write(name, bytes);
    project.build(&[]).problems().iter().map(|problem| problem.replace(&format!(" {name}"), "")).collect()
}

#[test]
fn a_brace_that_the_player_would_read_is_a_warning() {
    assert_eq!(problems(MILLER, "{100}{}{Flour is dear.}\n{101}{}{{Come back later.}\n"), ["stray-brace:2"]);
    assert_eq!(problems(MILLER, "{100}{{miller1}{Flour is dear.}\n"), ["stray-brace:1"]);
    assert_eq!(problems(MILLER, "{100}{}{Flour is dear.\n{101}{5}{a}{b}\n"), ["stray-brace:2"]);
}

#[test]
fn an_unclosed_field_is_an_error_on_its_own_line() {
    for line_end in ["\n", "\r\n"] {
        let lines = ["{99}{}{Well?}", "{100}{}{Flour is dear.", "# later", "{101}{}{Come back.}", "{102}{}{Go.}"];
        assert_eq!(problems(MILLER, lines.join(line_end)), ["malformed:2"]);
    }
}

#[test]
fn only_the_fields_of_a_message_file_need_its_code_page() {
    let (in_utf8, in_code_page) = ("Flour’s dear.".as_bytes(), &b"Flour\x92s dear."[..]);
    let file = |comment: &[u8], text: &[u8]| [b"# ", comment, b"\n{100}{}{", text, b"}\n"].concat();
    assert_eq!(problems(MILLER, file(in_utf8, b"Plain.")), [""; 0]);
    assert_eq!(problems(MILLER, file(in_utf8, in_code_page)), [""; 0]);
    assert_eq!(problems(MILLER, [b"\xEF\xBB\xBF", &file(in_utf8, b"Plain.")[..]].concat()), [""; 0]);
    assert_eq!(problems(MILLER, file(in_utf8, in_utf8)), ["encoding:2"]);
    assert_eq!(problems(MILLER, file(in_code_page, in_utf8)), ["encoding:2"]);

    let chinese = "text/schinese/dialog/miller.msg";
    assert_eq!(problems(chinese, file(b"\xFF", b"Plain.")), [""; 0]);
    assert_eq!(problems(chinese, file(b"Plain.", b"\xFF")), ["encoding:2"]);
}

#[test]
fn only_the_names_of_a_list_need_its_code_page() {
    let list = "art/items/items.lst";
    assert_eq!(problems(list, "ale.frm ; bière\r\nrum.frm à boire\r\n"), [""; 0]);
    assert_eq!(problems(list, b"ale.frm ; bi\xC3\xA8re\r\nbi\xE8re.frm\r\n"), [""; 0]);
    assert_eq!(problems(list, b"ale.frm ; bi\xE8re\r\nbi\xC3\xA8re.frm\r\n"), ["encoding:2"]);
}
