use super::*;
use serde_json::{Value, json};
use vaultbake_diagnostics::Position;

struct FewNames;

impl ModNames for FewNames {
    fn number(&self, name: &str, scripts: &[&str]) -> Result<i32, String> {
        match name {
            "PID_KEY" => Ok(2),
            "LVAR_MET" if scripts == ["keeper"] => Ok(4),
            "MVAR_LOGS" if scripts.contains(&"fire") => Ok(1),
            _ => Err(format!("no `{name}`")),
        }
    }

    fn global(&self, name: &str) -> Option<i32> {
        name.eq_ignore_ascii_case("rain").then_some(12)
    }
}

fn steps(text: impl AsRef<[u8]>) -> Vec<Value> {
    let steps = read("a.play", text.as_ref(), &FewNames).unwrap_or_else(|errors| panic!("{errors:?}"));
    steps.iter().map(|step| serde_json::to_value(&step.action).unwrap()).collect()
}

#[test]
fn each_form_reads_as_its_step() {
    let who = |script, hex: Option<i32>| json!({ "script": script, "hex": hex });
    for (line, step) in [
        ("talk to Keeper.int at 200", json!({ "do": "talk", "who": who("keeper", Some(200)) })),
        ("talk to", json!({ "do": "talk", "who": who("to", None) })),
        ("enter MAPS\\Camp.MAP", json!({ "do": "enter", "map": "maps/camp.map" })),
        ("give 3 PID_KEY", json!({ "do": "give", "pid": 2, "count": 3 })),
        ("use lockpick on door", json!({ "do": "useSkill", "skill": 9, "who": who("door", None) })),
        ("use PID_KEY on door", json!({ "do": "useItem", "pid": 2, "who": who("door", None) })),
        ("choose generic:12 # Bye", json!({ "do": "choose", "message": { "file": "dialog/generic", "number": 12 } })),
        ("choose “No. #1”", json!({ "do": "choose", "message": { "words": "No. #1" } })),
        ("set Rain=-1", json!({ "do": "set", "quantity": { "kind": "global", "number": 12 }, "value": -1 })),
        ("set gender = female", json!({ "do": "set", "quantity": { "kind": "stat", "number": 34 }, "value": 1 })),
        (
            "expect keeper.LVAR_MET>=0x10",
            json!({ "do": "expect", "quantity": { "kind": "local", "script": "keeper", "number": 4 }, "operator": ">=", "value": 16 }),
        ),
        (
            "expect no item PID_KEY",
            json!({ "do": "expect", "quantity": { "kind": "item", "pid": 2 }, "operator": "=", "value": 0 }),
        ),
    ] {
        assert_eq!(steps(line), [step], "{line}");
    }
    assert_eq!(steps("expect MVAR_LOGS == 2\nuse fire")[0]["quantity"], json!({ "kind": "map", "number": 1 }));
}

#[test]
fn line_ends_marks_and_letter_case_do_not_matter() {
    let plain = "talk keeper\nchoose \"Да\"\nexpect end\n";
    let wide = [0xFEFF].into_iter().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(steps(Vec::from_iter(wide)), steps(plain));
    assert_eq!(steps("\u{FEFF}TALK\tKeeper \r\n\r\n Choose\u{A0}\"Да\"\rEXPECT END\x1A"), steps(plain));
    assert_eq!(steps(b"leave # caf\xE9"), steps("leave"));
}

#[test]
fn a_mistake_is_pointed_at() {
    for (line, marked, message) in [
        (&b"chose 3"[..], "chose", "did you mean `choose`"),
        (b"choose", "choose", "must follow"),
        (b"choose \"a bed", "\"a bed", "no closing quote"),
        (b"choose 3 4", "4", "ends before this word"),
        (b"set luck = 11", "11", "from 1 to 10"),
        (b"set speach = 11", "speach", "did you mean `speech`"),
        (b"set LVAR_MET = 1", "LVAR_MET", "whose variable"),
        (b"expect money => 3", "=>", "belongs here"),
        (b"wait 99999999999", "99999999999", "32 bits"),
        (b"give PID_ROPE", "PID_ROPE", "no `PID_ROPE`"),
        (b"stub obj_pi=3", "3", "did you mean `obj_pid`"),
        (b"choose \"caf\xE9\"", "choose", "not UTF-8"),
    ] {
        let error = read("a.play", &[b"leave\n", line].concat(), &FewNames).err().unwrap().remove(0);
        let Position::Text { line, excerpt, .. } = error.location.unwrap().position else { panic!() };
        assert!(error.message.contains(message), "{}", error.message);
        assert_eq!((line, &*excerpt.marked), (2, marked));
    }
    assert_eq!(read("a.play", &vec![b'#'; LARGEST_FILE + 1], &FewNames).err().unwrap()[0].code, Code::Limit);
    assert!(read("a.play", b"# Nothing.", &FewNames).is_err());
}

#[test]
fn any_row_of_words_is_a_step_or_an_error_with_a_place() {
    let words = Vec::from_iter(
        "set expect use on at no item \" “ = >= . : # é keeper.local. İ.x -1 0x give stub ( call of choose".split(' '),
    );
    let mut random = fastrand::Rng::with_seed(18);
    for _ in 0..20_000 {
        let pick = |_| format!("{}{}", words[random.usize(..words.len())], [" ", " ", ""][random.usize(..3)]);
        let line = String::from_iter((0..5).map(pick));
        match read("a.play", line.as_bytes(), &FewNames) {
            Ok(steps) => assert_eq!(steps.len(), 1, "{line}"),
            Err(errors) => assert!(errors.len() == 1 && errors[0].location.is_some(), "{line}"),
        }
    }
}
