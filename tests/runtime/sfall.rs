//! sfall's arrays, strings and maths. The expected values are worked out from sfall's handlers.

use crate::common::{Project, given};
use vaultbake_test_needs::needs;

#[track_caller]
fn shows(setup: &str, cases: &[(&str, &str)]) {
    let lines: String = cases.iter().map(|(expression, _)| format!("display_msg(\"\" + ({expression}));\n")).collect();
    let project = Project::with(&[("a.ssl", &format!("procedure start begin\n{setup}\n{lines}end"))]);
    let run = project.run(&["run", "a.ssl"]).expect(0);
    let shown: Vec<_> = cases.iter().map(|(expression, _)| *expression).zip(run.lines()).collect();
    assert_eq!(shown, cases);
    assert!(!run.stderr.contains("unimplemented"), "{}", run.stderr);
}

#[test]
fn strings() {
    shows(
        "variable word := \"vault\";",
        &[
            (r#"substr("testing", -3, 0)"#, "ing"),
            (r#"substr("testing", 5, -4)"#, "ng"),
            (r#"substr("testing", 9, 1)"#, ""),
            (r#"substr(5, 0, 1)"#, "-1"),
            ("word[1] + word[9]", "a"),
            (r#"atoi(" 0x1F") + "," + atoi("010") + "," + atoi("0b101") + "," + atoi("-12px")"#, "31,8,5,-12"),
            (r#"atoi("99999999999") + "," + atoi("x")"#, "2147483647,0"),
            (r#"atof("2.5e1kg")"#, "25.00000"),
            (r#"charcode("A") + "," + charcode("")"#, "65,0"),
            (r#"len_array(string_split("a,,b", ",")) + "," + len_array(string_split("abcd", ""))"#, "3,4"),
            (r#"sprintf("%05.1f%%", 2.26)"#, "002.3%"),
            (r#"sprintf("%s and %d", 7)"#, "7 and 7"),
            (r#"sfall_func4("string_format", "%-4s|%#x|%c", "ab", 255, 65)"#, "ab  |0xff|A"),
            (r#"sfall_func2("string_compare", "Vault", "vAULT")"#, "1"),
            (r#"sfall_func3("string_find", "abcabc", "b", -3)"#, "4"),
            (r#"sfall_func2("string_to_case", "Vault 13", 1)"#, "VAULT 13"),
            (r#"tokenize("a|b|c", 0, 124) + tokenize("a|b|c", "a", 124) + tokenize("a|b|c", "c", 124)"#, "ab0"),
        ],
    );
}

#[test]
fn maths_and_globals() {
    shows(
        r#"set_sfall_global("EIGHTCHR", 1.0); set_sfall_global("short", 5); set_sfall_global(9, 4);"#,
        &[
            ("round(2.5) + \",\" + round(-2.5) + \",\" + ceil(-1.5)", "3,-3,-1"),
            (r#"sfall_func1("floor2", -1.5)"#, "-2"),
            ("abs(-3) + \",\" + abs(-3.0)", "3,3.00000"),
            ("sqrt(16)", "4.00000"),
            ("arctan(1, 0)", "1.57080"),
            ("log(exponent(2))", "2.00000"),
            (r#"get_sfall_global_float("EIGHTCHR")"#, "1.00000"),
            (r#"get_sfall_global_int("EIGHTCHR")"#, "1065353216"),
            (r#"get_sfall_global_int("short") + "," + get_sfall_global_int(9)"#, "0,4"),
            (r#"sfall_func1("metarule_exist", "floor2") + "," + sfall_func1("metarule_exist", "floor3")"#, "1,0"),
        ],
    );
}

#[test]
fn arrays() {
    shows(
        r#"variable list := ["b", 2.5, 9, "a", 1], map := {"x": 3, "y": 1, 1.0: 2, 1: 0}, unset := create_array(2, 0);
           variable fixed := create_array(-1, 2), nested := [[1, [2, 3]], {"k": [4]}, 5];
           resize_array(list, -2); map["x"] := 0; resize_array(map, -7); fixed[1] := 0; fixed[1] := 5;
           save_array("kept", list);"#,
        &[
            ("list[0] + \",\" + list[1] + \",\" + list[2] + list[3] + list[4]", "1,9,2.50000ab"),
            ("len_array(map) + \",\" + array_key(map, 0) + array_key(map, 1) + array_key(map, 2)", "3,1.00000y1"),
            ("scan_array(map, 1) + scan_array(list, 9.0)", "y-1"),
            ("unset[1] + \",\" + scan_array(unset, 0) + \",\" + unset[2]", "0,-1,0"),
            ("len_array(fixed) + \",\" + fixed[1]", "1,0"),
            ("nested[0][1][1] + \",\" + nested[1].k[0] + \",\" + nested[2]", "3,4,5"),
            ("load_array(\"kept\") == list", "1"),
            ("len_array(12345)", "-1"),
        ],
    );
}

#[test]
fn temporary_arrays_last_one_frame() {
    let script = "variable a, b; procedure start begin a := [1]; b := [1]; fix_array(b); end
                  procedure use_p_proc begin display_msg(len_array(a) + \" \" + len_array(b)); end";
    let run = Project::with(&[("a.ssl", script)]).run(&["run", "a.ssl", "--call", "start", "--call", "use_p_proc"]);
    assert_eq!(run.stdout, "-1 1\n");
}

/// `VAULTBAKE_SFALL` is a checkout of sfall.
#[needs(VAULTBAKE_SFALL)]
#[test]
fn sfalls_own_test_script_passes() {
    let sfall = given("VAULTBAKE_SFALL");
    let script = sfall.join("artifacts/scripting/tests/gl_arrays_testcase.ssl");
    let run = Project::new().run(&["run", script.to_str().unwrap(), "--stub", "game_loaded=1"]).expect(0);
    assert_eq!(run.stdout.matches("All tests finished with 0 errors.").count(), 2, "{}", run.stdout);
    assert!(!run.stdout.contains("Assertion failed"), "{}", run.stdout);
}
