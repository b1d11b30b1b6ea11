//! Tests `check` on the specifiers of translations, and on speech.

use crate::common::Project;
use crate::findings;

#[test]
fn a_translation_must_take_the_same_arguments() {
    for (file, english, translated, is_wrong) in [
        ("game/proto", "He seems %s", "Lui %s pare %s", true),
        ("game/proto", "%s has %d", "%d hat %s", true),
        ("game/proto", "%s has %d", "%s hat % d", true),
        ("game/proto", "none", "%s", true),
        ("dialog/inn", "%s pays", "zahlt", true),
        ("game/proto", "%s has %d%%", "%-8s hat %03i %%s", false),
        ("game/proto", "50% sure", "50% de", false),
        ("game/proto", "half off", "einen 50%igen Nachlass", false),
        ("game/proto", "%s", "", false),
        ("dialog/inn", "a tenth", "10%d'or", false),
    ] {
        let project = Project::new();
        project.write(&format!("text/english/{file}.msg"), format!("{{7}}{{}}{{{english}}}"));
        project.write(&format!("text/german/{file}.msg"), format!("\r\n{{7}}{{}}{{{translated}}}"));
        let found = findings(&project, &[]);
        let start = format!("format-specifier text/german/{file}.msg:2: message 7 has");
        assert!(
            found.len() == usize::from(is_wrong) && found.iter().all(|it| it.starts_with(&start)),
            "{translated}: {found:?}"
        );
    }
}

#[test]
fn speech_and_its_messages_must_name_each_other() {
    let project =
        Project::with(&[("scripts/scripts.lst", ""), ("text/english/dialog/inn.msg", "{1}{INN1}{a}\n{2}{inn2}{b}")]);
    ["inn/inn1", "inn/inn3", "narrator/end"]
        .iter()
        .for_each(|name| project.write(&format!("sound/speech/{name}.acm"), ""));
    let expected = [
        "unplayed-speech sound/speech/inn/inn3.acm: no message has the audio name of this speech in sound/speech/inn, so \
         it is never played: inn3.acm",
        "missing-file text/english/dialog/inn.msg:2: no layer has the speech inn2.acm",
    ];
    assert_eq!(findings(&project, &[]), expected);

    // The base game may have the rest of the speech, and the messages of a head of which the layers have none.
    project.write("scripts/scripts.lst", "obj_dude.int");
    assert_eq!(findings(&project, &[]), expected[..1]);
    project.remove("text/english/dialog/inn.msg");
    assert_eq!(findings(&project, &[]), [""; 0]);
}
