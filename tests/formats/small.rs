//! GAM, RIX, MSK, AAF, FON, and files passed through.

use crate::common::{Project, corpus, extension, files_below};
use crate::{assert_has, palette};
use serde_json::json;
use vaultbake_test_needs::needs;

#[test]
fn variables_are_numbered_as_the_engine_numbers_them() {
    let text = "//MAP_GLOBAL_VARS:\nnote := 9\nMAP_GLOBAL_VARS:\n\n//GONE :=1;\nA :=-12; // the well = 3\nB;=4\n  \nC := +7x;\n";
    let expected = json!({ "variables": [
        { "name": "A", "value": -12, "comment": "the well = 3" },
        { "name": "B", "value": 0 },
        { "name": "", "value": 0 },
        { "name": "C", "value": 7 },
    ] });
    for text in [text.to_owned(), format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n"))] {
        let project = Project::with(&[("maps/a.gam", &text)]);
        assert_eq!(project.build(&[]).expect(0).problems(), ["odd-vars maps/a.gam:8"]);
        assert_eq!(project.asset("maps/a.gam"), expected);
    }
}

#[test]
fn a_long_comment_takes_a_number_and_a_wrong_heading_gives_none() {
    let long = |length: usize| format!("GAME_GLOBAL_VARS:\n//{}\nA :=1;\n", "x".repeat(length - 2));
    let project =
        Project::with(&[("data/vault13.gam", &long(258)), ("fits.gam", &long(257)), ("maps/a.gam", &long(9))]);
    assert_eq!(project.build(&[]).expect(0).problems(), ["odd-vars data/vault13.gam:2", "odd-vars maps/a.gam:3"]);
    let count = |key| project.asset(key)["variables"].as_array().unwrap().len();
    assert_eq!(["data/vault13.gam", "fits.gam", "maps/a.gam"].map(count), [2, 1, 0]);
}

#[test]
fn lines_that_end_in_cr_alone_are_refused() {
    let project = Project::with(&[("maps/a.gam", "MAP_GLOBAL_VARS:\rA :=1;\r")]);
    assert_has(&project.build(&[]).expect(1).stdout, "CR alone");
}

fn rix() -> Vec<u8> {
    [&b"RIX3\x02\0\x01\0\xAF\0"[..], &palette(), &[0, 66]].concat()
}

/// `A` is 2 x 1, and the byte 0xC0 is 1 x 2; the font is 3 high.
fn aaf() -> Vec<u8> {
    let mut glyphs = [[0; 8]; 256];
    glyphs[usize::from(b'A')] = [0, 2, 0, 1, 0, 0, 0, 0];
    glyphs[0xC0] = [0, 1, 0, 2, 0, 0, 0, 2];
    [b"AAFF\0\x03\0\x01\0\x04\0\x02", glyphs.as_flattened(), &[7, 0, 8, 1]].concat()
}

/// Glyph 1 is 9 x 1, with its first and last pixels set.
fn fon() -> Vec<u8> {
    [2u32, 1, 2, 0, 0, 0, 0, 9, 0].iter().flat_map(|word| word.to_le_bytes()).chain([0x80, 0x80]).collect()
}

#[test]
fn splash_screens_and_masks_become_pictures() {
    let project = Project::new();
    project.write("art/splash/a.rix", rix());
    let mut mask = vec![0; 13_200];
    (mask[0], mask[44 + 43]) = (0x40, 0x07);
    project.write("data/a.msk", mask);
    project.build(&[]).expect(0);
    assert_eq!(*project.picture(&project.output("art/splash/a.rix", ".png")).as_raw(), [0, 0, 0, 255, 8, 4, 0, 255]);
    let mask = project.picture(&project.output("data/a.msk", ".png"));
    let blocked = mask.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255; 4]).map(|(x, y, _)| (x, y));
    assert_eq!((mask.dimensions(), Vec::from_iter(blocked)), ((350, 300), vec![(1, 0), (349, 1)]));
}

#[test]
fn fonts_have_the_engines_metrics_and_their_languages_characters() {
    let project = Project::with(&[("config.toml", "language = 'russian'")]);
    project.write("font1.aaf", aaf());
    project.write("fonts/german/font1.aaf", aaf());
    project.write("font0.fon", fon());
    project.build(&[]).expect(0);
    let glyphs = |key: &str| {
        let page = project.picture(&project.output(key, ".png"));
        let describe = |glyph: &serde_json::Value| {
            let [x, y, w, h] = ["x", "y", "width", "height"].map(|field| glyph[field].as_u64().unwrap() as u32);
            let alpha = Vec::from_iter((0..w * h).map(|at| page.get_pixel(x + at % w, y + at / w)[3]));
            json!([char::from_u32(glyph["id"].as_u64().unwrap() as u32), glyph["yoffset"], glyph["xadvance"], alpha])
        };
        project.asset(key)["chars"].as_array().unwrap().iter().map(describe).collect::<serde_json::Value>()
    };
    assert_eq!(glyphs("font1.aaf"), json!([[" ", 3, 5, []], ["A", 2, 3, [255, 0]], ["\u{410}", 1, 2, [255, 36]]]));
    assert_eq!(glyphs("fonts/german/font1.aaf")[2][0], "À");
    assert_eq!(glyphs("font0.fon"), json!([["\u{1}", 0, 11, [255, 0, 0, 0, 0, 0, 0, 0, 255]]]));
    assert_eq!(project.asset("font1.aaf")["common"]["lineHeight"], 5);
    assert_has(&project.text(&project.output("font1.aaf", ".fnt")), "id=\"1040\"");
}

#[test]
fn a_font_is_in_a_code_page_whatever_its_language_is_edited_in() {
    for (setting, character) in [("russian = 'utf-8'", '\u{410}'), ("'*.aaf' = 'cp1252'", 'À')] {
        let project = Project::with(&[("config.toml", &format!("language = 'russian'\n[encodings]\n{setting}"))]);
        project.write("font1.aaf", aaf());
        project.build(&[]).expect(0);
        assert_eq!(project.asset("font1.aaf")["chars"][2]["id"], u32::from(character), "{setting}");
    }
}

#[test]
fn a_cut_file_gets_an_error_and_a_garbled_one_no_crash() {
    let (cut, garbled) = (Project::new(), Project::new());
    let mut random = fastrand::Rng::with_seed(9);
    let files = [
        ("rix", rix()),
        ("aaf", aaf()),
        ("fon", fon()),
        ("msk", vec![0; 13_200]),
        ("acm", crate::sound::noise(1, 2, 1)),
    ];
    for (extension, bytes) in &files {
        for index in 0..30 {
            cut.write(&format!("{index}.{extension}"), &bytes[..random.usize(..bytes.len() / 2)]);
            let mut bytes = bytes.clone();
            (0..3).for_each(|_| bytes[random.usize(4..38)] = random.u8(..));
            garbled.write(&format!("{index}.{extension}"), bytes);
        }
    }
    let problems = cut.build(&[]).expect(1).problems();
    assert_eq!(problems.iter().filter(|problem| problem.starts_with("malformed ")).count(), 150);
    assert!(garbled.build(&[]).problems().iter().all(|problem| problem.starts_with("malformed ")));
}

#[test]
fn other_files_are_passed_through_by_glob() {
    let config = "passthrough = ['Data/*.txt', 'docs', '*.lst']";
    let files = [("data/AI.txt", "ai"), ("docs/v1.0/LICENSE", "free"), ("notes.txt", ""), ("a.lst", "")];
    let project = Project::with(&[&files[..], &[("config.toml", config)]].concat());
    project.build(&[]).expect(0);
    let assets = project.assets();
    let kinds =
        assets.as_object().unwrap().iter().map(|(key, entry)| format!("{key} {}", entry["kind"].as_str().unwrap()));
    assert_eq!(Vec::from_iter(kinds), ["a.lst list", "data/ai.txt file", "docs/v1.0/license file"]);
    assert_eq!(project.text(&project.output("data/ai.txt", ".txt")), "ai");
    assert_eq!(project.text(&project.output("docs/v1.0/license", ".bin")), "free");
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn the_corpus_builds_without_a_complaint() {
    let corpus = corpus();
    let project = Project::new();
    let files = files_below(&corpus)
        .into_iter()
        .filter(|path| ["gam", "rix", "msk", "aaf", "fon"].contains(&&*extension(path)));
    let count =
        files.enumerate().map(|(index, path)| project.copy(&path, &format!("{index}.{}", extension(&path)))).count();
    assert!(count > 0);
    let run = project.build(&[]).expect(0);
    assert_eq!((run.problems(), run.built()["built"].take()), (vec![], count.into()));
}
