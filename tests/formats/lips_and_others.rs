//! LIP, SVE, GCD, BIO and EDG.

use crate::assert_has;
use crate::common::{Project, corpus, files_below};
use encoding_rs::{BIG5, UTF_8, WINDOWS_1251};
use serde_json::json;
use vaultbake_editable::small::SmallFormat;
use vaultbake_test_needs::needs;

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn lip(version: i32) -> Vec<u8> {
    let (header, extensions) = match version {
        1 => (words(&[1, 22_528, 0, 7, 0, 7, 7, 900, 0, 2, 0, 3, 7, 0, 0, 50, 100, 0, 0, 0]), 272),
        _ => (words(&[2, 22_528, 0, 0, 900, 2, 0, 3]), 4),
    };
    [header, b"HI1\0junk".into(), vec![b'x'; extensions], vec![1, 9], words(&[1, 0, 0, 400, 1, 900])].concat()
}

/// Elevation 1 has no area, and elevation 2 has two.
fn edg() -> Vec<u8> {
    let (squares, area) = ([92, 0, 3, 99, 1 << 24], [199, 0, 39_800, 39_999]);
    [b"EDGE".into(), words(&[&[2, 0][..], &squares, &area, &[2], &squares, &squares, &area, &[2], &area].concat())]
        .concat()
}

fn gcd(has_damage_type: bool) -> Vec<u8> {
    let numbers = Vec::from_iter((0..92 + i32::from(has_damage_type)).map(|at| at % 10));
    [words(&numbers), b"\xCD\xE0\xF0\xE3\0old".into(), vec![0; 24], words(&[0, 3, 5, -1, 6, -1, 2])].concat()
}

fn files() -> [(&'static str, Vec<u8>); 7] {
    [
        ("sound/speech/elder/hi1.lip", lip(2)),
        ("sound/speech/old/hi1.lip", lip(1)),
        ("maps/cave.edg", edg()),
        ("premade/russian/narg.gcd", gcd(true)),
        ("premade/first.gcd", gcd(false)),
        ("premade/russian/narg.bio", b"\xC4\xE0\r\n\r\nend".into()),
        ("text/russian/cuts/a.sve", b"1:\xC4\xE0: x\r\n 020:\r\n\r\n".into()),
    ]
}

#[test]
fn each_is_published_and_encodes_back_to_its_bytes() {
    let project =
        Project::with(&[("config.toml", "layers = ['.']"), ("text/english/dialog/a.msg", "\n{1}{Hi1}{Hello}")]);
    files().iter().for_each(|(path, bytes)| project.write(path, bytes));
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    let cues = json!([{ "sample": 0, "phoneme": 1, "frame": 3 }, { "sample": 200, "phoneme": 9, "frame": 8 }]);
    let lips = project.asset("sound/speech/elder/hi1.lip");
    assert_eq!((&lips["cues"], &project.asset("sound/speech/old/hi1.lip")["cues"]), (&cues, &cues));
    assert_eq!([&lips["sound"], &lips["head"]["bad"]], ["sound/speech/elder/hi1.acm", "art/heads/elderbp.frm"]);
    let elevations = project.asset("maps/cave.edg")["elevations"].take();
    assert_eq!([0, 1, 2].map(|at| elevations[at]["areas"].as_array().unwrap().len()), [1, 0, 2]);
    assert_eq!(
        (&elevations[1]["squares"]["left"], &elevations[1]["covers_objects"]),
        (&json!(92), &json!([1, 0, 0, 0]))
    );
    let character = project.asset("premade/russian/narg.gcd");
    assert_eq!((&character["name"], &character["base_stats"]["luck"]), (&json!("Нарг"), &json!(7)));
    assert_eq!(
        [&character, &project.asset("premade/first.gcd")].map(|it| it["tagged_skills"].clone()),
        [json!([0, 3, 5]), json!([0, 3, 5])]
    );
    assert_eq!(project.asset("premade/russian/narg.bio")["lines"], json!(["Да", "", "end"]));
    let subtitles = json!([{ "frame": 1, "text": "Да: x" }, { "frame": 20, "text": "" }]);
    assert_eq!(project.asset("text/russian/cuts/a.sve")["subtitles"], subtitles);
    let users = project.run(&["refs", "sound/speech/elder/hi1.acm", "--format", "json"]).expect(0).events("reference");
    assert!(users.iter().map(|user| &user["key"]).eq(["sound/speech/elder/hi1.lip", "text/english/dialog/a.msg"]));

    for (path, bytes) in files() {
        let json = project.editable(path);
        project.encode(&json, &format!("copy/{path}")).expect(0);
        assert_eq!(project.read(&format!("copy/{path}")), bytes, "{path}");
        assert_eq!(
            project.run(&["inspect", "edited.json"]).expect(0).stdout.lines().count(),
            project.run(&["inspect", path]).stdout.lines().count()
        );
    }
    let mut renamed = project.editable("premade/russian/narg.gcd");
    renamed["name"] = "Нарг ☺".into();
    assert_has(&project.encode(&renamed, "a.gcd").expect(1).stderr, "field `name`: windows-1251 has no `☺`");
}

#[test]
fn a_broken_one_is_a_warning_and_passthrough_keeps_its_kind() {
    let project = Project::with(&[("config.toml", "layers = ['mod']"), ("mod/odd.sve", "1:a\nno colon")]);
    files()
        .iter()
        .for_each(|(path, bytes)| project.write(&format!("mod/{path}"), [&bytes[..bytes.len() / 2], &[0]].concat()));
    let problems = project.build(&[]).expect(0).problems();
    assert_eq!(
        problems.iter().filter(|problem| problem.starts_with("broken-file")).count(),
        files().len(),
        "{problems:?}"
    );
    assert!(problems.contains(&"odd-file odd.sve:2".into()));
    assert_eq!(project.assets()["maps/cave.edg"]["kind"], "file");

    project.write("config.toml", "layers = ['mod']\npassthrough = ['*']");
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    assert!(project.assets().as_object().unwrap().values().all(|entry| entry["kind"] == "file"));
}

fn is_read_and_comes_back(name: &str, bytes: &[u8]) -> bool {
    let format = SmallFormat::of(name).unwrap();
    [WINDOWS_1251, UTF_8, BIG5].into_iter().all(|code_page| {
        let json = format.decode(name, bytes, code_page);
        json.inspect(|json| assert_eq!(format.encode("json", json.as_bytes()).unwrap(), bytes, "{name}: {json}"))
            .is_ok()
    })
}

#[test]
fn whatever_can_be_read_of_a_damaged_file_comes_back() {
    let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
    for (path, mut bytes) in (0..150).flat_map(|_| files()) {
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.choice([0, 1, 2, b'\n', b':', 0xA3, 0xFF]).unwrap();
        }
        bytes.resize(bytes.len() + random.choice([4, 4, 0, 9]).unwrap() - 4, 2);
        read += usize::from(is_read_and_comes_back(path, &bytes));
    }
    assert!((500..1000).contains(&read), "{read}");
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn real_files_come_back() {
    let paths = files_below(&corpus().join("world")).into_iter().map(|path| path.to_string_lossy().into_owned());
    let paths = Vec::from_iter(paths.filter(|path| SmallFormat::of(path).is_some()));
    assert_eq!(paths.len(), 160);
    paths.iter().for_each(|path| assert!(is_read_and_comes_back(path, &std::fs::read(path).unwrap()), "{path}"));
}
