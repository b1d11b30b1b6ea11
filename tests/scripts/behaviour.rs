//! Scripts print the same from JavaScript and from bytecode, at every level.

use crate::common::{Project, extension, files_below, repository};

/// Checks each form of `file`: its module, and its bytecode at each level.
#[track_caller]
fn assert_prints(project: &Project, file: &str, calls: &[&str], short_circuit: bool, expected: &[&str]) {
    let calls: Vec<&str> = calls.iter().flat_map(|name| ["--call", name]).collect();
    project.write("config.toml", format!("[scripts]\nshort_circuit = {short_circuit}"));
    assert_eq!(project.run(&[&["run", file], &calls[..]].concat()).expect(0).lines(), expected, "{file}");
    for level in ["-O0", "-O1", "-O2"] {
        project.run(&["compile", level, if short_circuit { "-s" } else { "-q" }, file, "-o", "a.int"]).expect(0);
        let run = project.run(&[&["run", "a.int"], &calls[..]].concat()).expect(0);
        assert_eq!(run.lines(), expected, "{file} at {level}");
    }
}

#[test]
fn the_language_scripts_print_what_their_comments_say() {
    let project = Project::new();
    project.copy(&repository("tests/scripts/language"), "");
    for path in files_below(&project.path("")).iter().filter(|path| extension(path) == "ssl") {
        let file = path.file_name().unwrap().to_str().unwrap();
        let source = project.text(file);
        for (short_circuit, marker) in [(false, "//n> "), (true, "//s> ")] {
            let expected: Vec<&str> = source
                .lines()
                .filter_map(|line| Some(line.split_once("//> ").or(line.split_once(marker))?.1))
                .collect();
            assert!(!expected.is_empty());
            assert_prints(&project, file, &["start"], short_circuit, &expected);
        }
    }
}

#[test]
fn the_cases_print_their_answers() {
    let project = Project::from_case("ssl");
    assert_prints(&project, "call_via_variable.ssl", &["start"], false, &["ding", "ding"]);
    assert_prints(&project, "copy_then_add.ssl", &["start"], false, &["price 42"]);
    assert_prints(&project, "redefine/main.ssl", &["start"], false, &["timer 3"]);
    assert_prints(&project, "dos_include/TOWN/SHOP.SSL", &["start"], false, &["rope 25"]);
    assert_prints(&project, "short_circuit.ssl", &["start"], true, &["done"]);
    assert_prints(&project, "short_circuit.ssl", &["start"], false, &["probed", "done"]);
    assert_prints(&project, "start_not_first.ssl", &["start"], false, &["v 0"]);
}

#[test]
fn a_number_may_touch_the_word_after_it() {
    for test in ["1then", "j(1, then)"] {
        let source = format!("#define j(a, b) a##b\nprocedure start begin if {test} display_msg(\"yes\"); end");
        assert_prints(&Project::with(&[("a.ssl", &source)]), "a.ssl", &["start"], false, &["yes"]);
    }
}

#[test]
fn a_procedure_named_by_a_string_runs_in_javascript_and_is_warned_of_in_bytecode() {
    let project = Project::from_case("ssl");
    let run = project.run(&["run", "named_by_string.ssl", "--call", "start", "--call", "talk_p_proc"]).expect(0);
    assert_eq!(run.lines(), ["safe travels"]);
    let compile =
        |level| project.run(&["compile", "--format", "json", level, "named_by_string.ssl"]).expect(0).problems();
    assert_eq!(compile("-O1"), ["stripped-procedure named_by_string.ssl:2"]);
    assert!(!compile("-O0").iter().any(|problem| problem.starts_with("stripped")));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_bytes() {
    let source =
        "#include \"Sub\\Fare.H\"\n#define SAY(x) \\\n display_msg(x)\nprocedure start begin\nSAY(FARE); // fare\nend";
    let compiled = |change: &dyn Fn(&str) -> String| {
        let project = Project::with(&[("a.ssl", &change(source)), ("sub/fare.h", &change("#define FARE 3\n"))]);
        project.run(&["compile", "a.ssl"]).expect(0);
        project.read("a.int")
    };
    let clean = compiled(&str::to_owned);
    assert_eq!(compiled(&|text| text.replace('\n', "\r\n")), clean);
    assert_eq!(compiled(&|text| text.replace('\n', "\r")), clean);
    assert_eq!(compiled(&|text| format!("\u{FEFF}{text}")), clean);
    assert_eq!(compiled(&|text| format!("{}\r\n\x1A", text.replace('\n', " \t\n"))), clean);
}

#[test]
fn strings_are_decoded_for_javascript_and_stay_bytes_in_bytecode() {
    let project = Project::with(&[("config.toml", "[scripts]\nencoding = \"cp1251\"")]);
    project.write("a.ssl", b"procedure start begin display_msg(\"\xE4\xE0 `${1}` </script>\"); end");
    project.run(&["compile", "a.ssl"]).expect(0);
    assert!(project.read("a.int").windows(2).any(|pair| pair == b"\xE4\xE0"));
    for file in ["a.ssl", "a.int"] {
        assert_eq!(project.run(&["run", file]).expect(0).lines(), ["да `${1}` </script>"]);
    }
}

#[test]
fn an_endless_script_is_stopped() {
    let project = Project::with(&[
        ("loop.ssl", "procedure start begin while 1 do begin end end"),
        ("deep.ssl", "procedure start begin call start; end"),
    ]);
    project.run(&["compile", "."]).expect(0);
    for file in ["loop.ssl", "loop.int"] {
        assert!(project.run(&["run", file, "--max-steps", "20000"]).expect(1).stderr.contains("limit of 20000 steps"));
    }
    for file in ["deep.ssl", "deep.int"] {
        assert!(project.run(&["run", file]).expect(1).stderr.contains("stack"));
    }
}

#[test]
fn damaged_bytecode_is_an_error_with_its_offset() {
    let project = Project::with(&[("a.ssl", "procedure start begin display_msg(\"a\"); end")]);
    project.run(&["compile", "a.ssl"]).expect(0);
    let whole = project.read("a.int");
    for length in [0, 1, 44, 100, whole.len() - 30] {
        project.write("cut.int", &whole[..length]);
        assert!(project.run(&["run", "cut.int"]).expect(1).stderr.contains("offset"), "{length}");
    }
}
