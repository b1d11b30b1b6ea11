use crate::common::{Project, Run, outputs, repository};
use std::collections::BTreeMap;
use std::io::Read;

const RELEASE: &str = r#"
layers = ["data", "src"]
[encodings]
russian = "utf-8"

[[packages]]
name = "zip"
to = "release/mod_{version}.zip"
layers = []
add = [{ package = "mod*", to = "mods" }, { from = "README.md", to = "Read Me.txt" }, { from = "install.sh" }]

[[packages]]
name = "mod"
to = "release/mod.dat"
exclude = ["text", "!text/english"]
add = [{ from = "data/text/english/cuts", to = "text/english/cuts_female" }]
stamp = [{ match = ["text/*/about.msg"], find = "v.x", replace = "v{version}" }]

[[packages]]
each = ["russian", "german"]
name = "mod_{each}"
to = "release/mod_{each}.dat"
include = ["text/{each}"]
add = [{ from = "fonts/{each}" }]
"#;
const SHOP: &str = "procedure start begin display_msg(\"rope\"); end";

fn project(config: &str) -> Project {
    let project = Project::with(&[
        ("config.toml", config),
        ("README.md", "Read me"),
        ("install.sh", "#!/bin/sh"),
        ("data/text/english/About.msg", "{1}{}{v.x and v.x}"),
        ("data/text/english/cuts/intro.sve", "1:War"),
        ("data/text/russian/about.msg", "{1}{}{Да}"),
        ("data/text/german/about.msg", "{1}{}{Ja}"),
        ("fonts/russian/FONT0.aaf", "letters"),
        ("src/town/shop.ssl", SHOP),
    ]);
    // A package needs no palette, since it draws nothing.
    project.copy(&repository("tests/cases/art/flame.frm"), "data/art/flame.frm");
    project
}

fn package(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["package", "--format", "json", "--version", "7"], arguments].concat())
}

pub fn unpacked(project: &Project, archive: &str) -> BTreeMap<String, Vec<u8>> {
    let scratch = Project::new();
    scratch.run(&["unpack", project.path(archive).to_str().unwrap(), "-o", "."]).expect(0);
    outputs(&scratch.path(""))
}

/// Reads a zip through its directory, and gives each file's mode and bytes.
fn unzipped(zip: &[u8]) -> BTreeMap<String, (usize, Vec<u8>)> {
    let number = |at: usize, size: usize| zip[at..at + size].iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let (count, mut at) = (number(zip.len() - 12, 2), number(zip.len() - 6, 4));
    let read = |_| {
        let (name_length, start) = (number(at + 28, 2), number(at + 42, 4));
        assert_eq!((&zip[start..start + 4], &zip[start + 4..start + 30]), (&b"PK\x03\x04"[..], &zip[at + 6..at + 32]));
        let mut bytes = zip[start + 30 + name_length..][..number(at + 20, 4)].to_vec();
        if number(at + 10, 2) == 8 {
            flate2::read::DeflateDecoder::new(&std::mem::take(&mut bytes)[..]).read_to_end(&mut bytes).unwrap();
        }
        assert_eq!((libdeflater::crc32(&bytes) as usize, bytes.len()), (number(at + 16, 4), number(at + 24, 4)));
        let file = (String::from_utf8(zip[at + 46..][..name_length].to_vec()).unwrap(), (number(at + 40, 2), bytes));
        at += 46 + name_length;
        file
    };
    (0..count).map(read).collect()
}

fn released(project: &Project) -> BTreeMap<String, Vec<u8>> {
    outputs(&project.path("release")).into_iter().filter(|(name, _)| !name.starts_with('.')).collect()
}

#[test]
fn a_release_has_an_archive_for_each_language_and_a_zip_of_them() {
    let project = project(RELEASE);
    assert_eq!(package(&project, &[]).expect(0).problems(), [""; 0]);
    assert!(outputs(&project.path("out")).is_empty());
    project.run(&["compile", "src/town/shop.ssl", "-o", "shop.int"]).expect(0);
    let expected = [
        ("art/flame.frm", project.read("data/art/flame.frm")),
        ("scripts/shop.int", project.read("shop.int")),
        ("text/english/about.msg", "{1}{}{v7 and v7}".into()),
        ("text/english/cuts/intro.sve", "1:War".into()),
        ("text/english/cuts_female/intro.sve", "1:War".into()),
    ];
    assert_eq!(unpacked(&project, "release/mod.dat"), expected.map(|(path, bytes)| (path.into(), bytes)).into());
    let russian = [("FONT0.aaf", &b"letters"[..]), ("text/russian/about.msg", b"{1}{}{\xC4\xE0}")];
    assert_eq!(
        unpacked(&project, "release/mod_russian.dat"),
        russian.map(|(path, bytes)| (path.into(), bytes.into())).into()
    );

    let zip = unzipped(&project.read("release/mod_7.zip"));
    assert!(zip.keys().eq([
        "Read Me.txt",
        "install.sh",
        "mods/mod.dat",
        "mods/mod_german.dat",
        "mods/mod_russian.dat"
    ]));
    assert_eq!(zip["mods/mod.dat"], (0o100_644, project.read("release/mod.dat")));
    assert_eq!(zip["install.sh"], (0o100_755, "#!/bin/sh".into()));
}

#[test]
fn only_what_changed_is_compressed_and_the_bytes_are_those_of_a_first_run() {
    let (project, twin) = (project(RELEASE), project(RELEASE));
    let fresh =
        |run: Run| Vec::from_iter(run.expect(0).events("package").iter().map(|it| it["fresh"].as_u64().unwrap()));
    assert_eq!(fresh(package(&project, &[])), [5, 2, 1, 5]);
    // A file that has just been written goes by its contents, and later by its stamp.
    crate::common::watching::eventually("a run has nothing to do", || fresh(package(&project, &[])) == [0; 4]);
    [&project, &twin].iter().for_each(|one| one.write("src/town/shop.ssl", SHOP.replace("rope", "twine")));
    let after = fresh(package(&project, &[]));
    assert_eq!((after[3], after[0] >= 1), (1, true));
    package(&twin, &["--jobs", "1"]).expect(0);
    assert!(released(&project) == released(&twin));
}

#[test]
fn a_package_is_made_by_name_and_not_while_one_of_its_files_is_broken() {
    let project = project(RELEASE);
    project.write("src/town/shop.ssl", "broken");
    project.run(&["package", "mod_german"]).expect(0);
    assert!(released(&project).keys().eq(["mod_german.dat"]));
    assert_eq!(package(&project, &[]).expect(1).problems(), ["syntax town/shop.ssl:1"]);
    assert!(released(&project).keys().eq(["mod_german.dat", "mod_russian.dat"]));
    assert!(project.run(&["package", "mod_germen"]).expect(2).stderr.contains("did you mean `mod_german`"));
    assert!(project.run(&["package", "mod"]).expect(2).stderr.contains("--version"));
    assert!(project.run(&["package", "--version", "../x"]).expect(2).stderr.contains("file's name"));
}

#[test]
fn an_optional_part_changes_nothing_in_the_main_package() {
    let packages = "[[packages]]\nname = 'main'\nto = 'main'\nlayers = ['data', 'src']\n\
                    [[packages]]\nname = 'part'\nto = 'part.dat'\nlayers = ['part']\nformat = 'dat1'\n\
                    [[packages]]\nname = 'all'\nto = 'all.zip'\nlayers = []\nadd = [{ package = 'main', to = 'mods/main' }]";
    for layers in ["['data', 'src', 'part']", "['data', 'src']"] {
        let project = project(&format!("layers = {layers}\n{packages}"));
        project.write("src/word.h", "#define WORD \"twine\"");
        project.write("part/shop.ssl", "#include \"word.h\"\nprocedure start begin display_msg(WORD); end");
        project.write("main/theirs.txt", "");
        assert_eq!(package(&project, &[]).expect(0).problems(), [""; 0]);
        let has = |bytes: &[u8], word: &str| bytes.windows(word.len()).any(|part| part == word.as_bytes());
        assert!(has(&project.read("main/scripts/shop.int"), "rope"));
        assert!(has(&unpacked(&project, "part.dat")["SCRIPTS/SHOP.INT"], "twine"));
        let zip = unzipped(&project.read("all.zip"));
        assert!(zip.len() == 6 && zip.contains_key("mods/main/scripts/shop.int"), "{:?}", zip.keys());
    }
}

#[test]
fn what_is_left_out_or_taken_in_by_mistake_is_told() {
    let whole = "[[packages]]\nname = 'all'\nto = 'all.dat'";
    for (config, extra, warning) in [
        (
            format!("install = '.'\nlayers = ['src']\n{whole}"),
            "mods/mods_order.txt",
            "no package has the game data in data",
        ),
        (format!("layers = ['data', 'src']\n{whole}\nlayers = ['src']"), "a", "no package has the game data in data"),
        (
            format!("layers = ['data']\n{whole}\nexclude = ['text', '!text/english']"),
            "a",
            "the text in german, russian",
        ),
        (
            format!(
                "layers = ['data', 'src']\n{whole}\nlayers = ['src']\n[[packages]]\nname = 'b'\nto = 'b'\ninclude = ['text']"
            ),
            "a",
            "the game data in data (1 of its files)",
        ),
        (format!("layers = ['data']\n{whole}\ninclude = ['art', 'txet']"), "a", "`txet` in the `include`"),
        (format!("{whole}\nexclude = ['*.sh']"), "a", "game data below data/"),
        (format!("layers = ['data']\n{whole}"), "data/package-lock.json", "own files: package-lock.json"),
        (format!("layers = ['data', 'src']\n{whole}"), "src/tests/gl_try.ssl", "own files: scripts/gl_try.int"),
        (
            format!("layers = ['data']\n{whole}\nstamp = [{{ match = ['*.msg'], find = 'v9', replace = '' }}]"),
            "a",
            "has `v9`",
        ),
    ] {
        let project = project(&config);
        project.write(extra, SHOP);
        let run = project.run(&["package", "--deny", "warnings"]).expect(1);
        assert!(run.stderr.contains(warning) && !project.path("all.dat").exists(), "{config}: {}", run.stderr);
        assert!(project.run(&["package"]).expect(0).stderr.contains(warning));
    }
    let project = project("install = '.'\nlayers = ['src']\nexclude = ['art']\n[game]\narchive = 'all.dat'");
    project.write("mods/mods_order.txt", "");
    assert!(project.run(&["build"]).expect(0).stderr.contains("the playable mod lacks the game data in data"));
}

#[test]
fn a_package_that_cannot_be_right_is_refused() {
    for (keys, status, complaint) in [
        ("to = 'data'", 2, "would write over"),
        ("to = '.'", 2, "would write over"),
        ("to = 'fonts'\nadd = [{ from = 'fonts/russian' }]", 2, "would write over"),
        ("to = 'a.7z'", 2, "a `.dat`, a `.zip` or a folder"),
        ("to = 'a.zip'\nformat = 'dat1'", 2, "only a `.dat`"),
        ("to = '{each}.dat'", 2, "has no `each`"),
        ("to = 'a.dat'\neach = ['x', 'y']", 2, "put `{each}` in it"),
        ("to = 'a.zip'\nadd = [{ package = 'a' }]", 2, "would hold itself"),
        ("to = 'a.zip'\nadd = [{ package = 'b' }]", 2, "unknown package"),
        ("to = 'a.zip'\nadd = [{ to = 'b' }]", 2, "either `from` or `package`"),
        ("to = 'a.zip'\nadd = [{ from = 'fonts', to = '../b' }]", 2, "climbs out"),
        ("to = 'a.zip'\nlayers = ['gone']", 2, "does not exist"),
        ("to = 'a.zip'\nadd = [{ from = 'gone' }]", 1, "does not exist"),
        ("to = 'a.zip'\nlayers = []", 1, "would be empty"),
        ("to = 'theirs.zip'", 1, "is not vaultbake's"),
    ] {
        let project = project(&format!("layers = ['data']\n[[packages]]\nname = 'a'\n{keys}"));
        project.write("theirs.zip", "theirs");
        let before = outputs(&project.path(""));
        let run = project.run(&["package"]).expect(status);
        assert!(run.stderr.contains(complaint), "{keys}: {}", run.stderr);
        assert!(before.iter().all(|(path, bytes)| project.read(path) == *bytes), "{keys}");
    }
}
