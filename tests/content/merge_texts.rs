//! Merges of message files and prototypes.

use crate::common::repository;
use crate::{changed, conflicts, decoded, encoded, merge_as};
use encoding_rs::{BIG5, WINDOWS_1252};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vaultbake_editable::Format;
use vaultbake_merge::{MergeSide, MergedKind};

fn messages(versions: [&str; 3]) -> (String, Vec<String>) {
    let merged = merge_as(MergedKind::Messages(WINDOWS_1252), versions.map(str::as_bytes), MergeSide::Ours);
    (String::from_utf8(merged.bytes.clone()).unwrap(), conflicts(&merged))
}

#[test]
fn neighbouring_messages_merge_with_their_remarks() {
    for [base, ours, theirs, wanted] in [
        ["{1}{}{a}\n{2}{}{b}\n", "{1}{}{A}\n{2}{}{b}\n", "{1}{}{a}\n{2}{}{B} # why\n", "{1}{}{A}\n{2}{}{B} # why\n"],
        [
            "{1}{}{a}",
            "{1}{}{a}\r\n# Late\r\n{9}{}{i}",
            "{1}{}{a}\n{5}{}{e}",
            "{1}{}{a}\r\n{5}{}{e}\r\n# Late\r\n{9}{}{i}",
        ],
        ["{1}{}{a}\n", "{1}{s}{a}\n", "{1}{}{b\nc}\n", "{1}{s}{b\nc}\n"],
        [
            "{1}{}{a}\n{2}{}{b}\n{3}{}{c}\n",
            "{3}{}{c}\n{1}{}{a}\n{2}{}{b}\n",
            "{2}{}{b}\n{3}{}{C}\n",
            "{3}{}{C}\n{2}{}{b}\n",
        ],
        ["", "# T\n{1}{}{a}\n", "# T\n{1}{}{a}\n{2}{}{b}\n", "# T\n{1}{}{a}\n{2}{}{b}\n"],
        [
            "{0}{}{x}\n{0}{}{y}\n",
            "{0}{}{X}\n{0}{}{y}\n",
            "\u{FEFF}{0}{}{x}\n{0}{}{Y}\n",
            "\u{FEFF}{0}{}{X}\n{0}{}{Y}\n",
        ],
        ["{1}{}{a} {2}{}{b}\n", "{1}{}{A} {2}{}{b}\n", "{1}{}{a} {2}{}{B}\n", "{1}{}{A} {2}{}{B}\n"],
    ] {
        assert_eq!(messages([base, ours, theirs]), (wanted.into(), Vec::new()));
    }
}

#[test]
fn a_disputed_message_keeps_our_text_and_the_rest_merges() {
    let (text, conflicts) =
        messages(["{1}{}{a}\n{2}{}{b}\n", "{1}{}{x}\n{2}{}{B}\n{3}{}{c}\n", "{1}{}{y}\n{3}{}{C}\n{4}{}{d}\n"]);
    assert_eq!(text, "{1}{}{x}\n{2}{}{B}\n{3}{}{c}\n{4}{}{d}\n");
    assert_eq!(
        conflicts,
        [
            r#"message 1: we made it "x", and they made it "y""#,
            r#"message 2: we made it "B", and they removed it"#,
            r#"message 3: we added it as "c", and they added it as "C""#,
        ]
    );
}

#[test]
fn half_of_a_character_is_no_brace() {
    let [base, ours, theirs, wanted] = [["開", "a"], ["開門", "a"], ["開", "b"], ["開門", "b"]]
        .map(|[first, second]| BIG5.encode(&format!("{{1}}{{}}{{{first}}}\n{{2}}{{}}{{{second}}}\n")).0.into_owned());
    assert_eq!(merge_as(MergedKind::Messages(BIG5), [&base, &ours, &theirs], MergeSide::Ours).bytes, wanted);
}

#[test]
fn random_edits_to_different_messages_all_survive() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let base = BTreeMap::from_iter((0..20).filter(|_| rng.bool()).map(|number| (number, "old".to_owned())));
        let (mut sides, mut wanted) = ([base.clone(), base.clone()], base.clone());
        for number in 0..20 {
            let (side, text) = (rng.usize(..4), rng.bool().then(|| format!("new {seed}")));
            for file in sides.get_mut(side).into_iter().chain((side < 2).then_some(&mut wanted)) {
                file.remove(&number);
                file.extend(text.clone().map(|text| (number, text)));
            }
        }
        let mut print = |file: &BTreeMap<i32, String>| {
            let mut lines = Vec::from_iter(file.iter().map(|(number, text)| format!("{{{number}}}{{}}{{{text}}}\n")));
            lines.insert(rng.usize(..=lines.len()), "# remark\n".into());
            let (one, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
            lines.swap(one, other);
            lines.concat()
        };
        let [base, one, other] = [&base, &sides[0], &sides[1]].map(&mut print);
        for (text, conflicts) in [messages([&base, &one, &other]), messages([&base, &other, &one])] {
            let entries = vaultbake_schemas::msg::entries(&text, str::len).unwrap();
            assert!(conflicts.is_empty() && entries.len() == wanted.len(), "seed {seed}");
            assert_eq!(
                BTreeMap::from_iter(entries.into_iter().map(|entry| (entry.number, entry.text))),
                wanted,
                "seed {seed}"
            );
        }
    }
}

fn key() -> Value {
    decoded(Format::Pro, &std::fs::read(repository("sample/proto/items/00000002.pro")).unwrap())
}

fn protos(ours: impl FnOnce(&mut Value), theirs: impl FnOnce(&mut Value)) -> (Value, Vec<String>) {
    let versions = [key(), changed(&key(), ours), changed(&key(), theirs)].map(|pro| encoded(Format::Pro, &pro));
    let merged = merge_as(MergedKind::Binary(Format::Pro), versions.each_ref().map(Vec::as_slice), MergeSide::Ours);
    (decoded(Format::Pro, &merged.bytes), conflicts(&merged))
}

#[test]
fn a_prototype_merges_by_field_but_not_into_two_subtypes() {
    let (pro, conflicts) = protos(
        |pro| (pro["cost"], pro["weight"]) = (7.into(), 8.into()),
        |pro| (pro["cost"], pro["size"]) = (9.into(), 6.into()),
    );
    assert_eq!([&pro["cost"], &pro["weight"], &pro["size"]], [7, 8, 6]);
    assert_eq!(conflicts, ["`cost`: we set it to 7, and they set it to 9"]);

    let make_box = |pro: &mut Value| {
        pro.as_object_mut().unwrap().remove("key");
        pro["container"] = json!({ "max_size": 5, "open_flags": 0 });
    };
    let (pro, conflicts) = protos(|pro| pro["cost"] = 7.into(), make_box);
    assert!(conflicts.is_empty() && pro["cost"] == 7 && pro["container"]["max_size"] == 5);
    let (pro, conflicts) = protos(|pro| pro["key"]["key_code"] = 7.into(), make_box);
    assert_eq!(
        (&pro["key"]["key_code"], &conflicts[0][..]),
        (&json!(7), "the whole prototype: we changed its fields, and they changed its type")
    );
}

#[test]
fn a_prototypes_json_keeps_its_own_text() {
    let text = |flags: &str, material: &str| {
        let pro = changed(&key(), |pro| {
            (pro["pid"], pro["flags"], pro["material"]) = ("PID_KEY".into(), "@".into(), material.into())
        });
        pro.to_string().replace("\"@\"", flags).replace(',', " , ")
    };
    let versions = [text("[]", "metal"), text("[\"flat\"]", "metal"), text("[\"no_block\"]", "wood")];
    let merged = merge_as(MergedKind::Json(Format::Pro), versions.each_ref().map(String::as_bytes), MergeSide::Ours);
    assert_eq!(String::from_utf8(merged.bytes).unwrap(), text("@", "wood").replace('@', "[\"flat\",\"no_block\"]"));
}
