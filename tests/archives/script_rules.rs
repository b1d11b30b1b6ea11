use crate::common::Project;

const SCRIPT: &str =
    "variable unused; procedure start begin if (random(0, 1) and random(0, 2)) then display_msg(WORD); end";
const CONFIG: &str = r#"
layers = ["src"]
[scripts]
define = { WORD = 1 }
[[scripts.rules]]
match = ["GL_*", "hs_*"]
short_circuit = true
optimize = 0
[[scripts.rules]]
match = ["hs_*"]
optimize = 2
define = { WORD = 2 }
[game]
folder = "play"
[[packages]]
name = "all"
to = "packaged"
"#;

#[test]
fn each_script_gets_the_flags_of_the_rules_that_match_it() {
    let project = Project::with(&[("config.toml", CONFIG)]);
    let cases = [("shop", "-O1 -mWORD=1"), ("gl_shop", "-O0 -s -mWORD=1"), ("hs_shop", "-O2 -s -mWORD=2")];
    cases.iter().for_each(|(stem, _)| project.write(&format!("src/town/{stem}.ssl"), SCRIPT));
    project.build(&[]).expect(0);
    project.run(&["package"]).expect(0);
    project.run(&["compile", "--config", "config.toml", "src", "-o", "compiled"]).expect(0);
    let mut distinct = std::collections::BTreeSet::new();
    for (stem, flags) in cases {
        project.run(&Vec::from_iter(format!("compile {flags} src/town/{stem}.ssl -o a.int").split(' '))).expect(0);
        for folder in ["play/scripts", "packaged/scripts", "compiled"] {
            assert!(project.read(&format!("{folder}/{stem}.int")) == project.read("a.int"), "{stem} in {folder}");
        }
        assert!(distinct.insert(project.read("a.int")));
    }
    project.write("config.toml", CONFIG.replace("WORD = 2", "WORD = 3"));
    assert_eq!(project.build(&[]).expect(0).built()["built"], 1);
    project.write("config.toml", CONFIG.replace("GL_*", "town/gl_*.ssl"));
    assert!(project.run(&["build"]).expect(2).stderr.contains("no folder and no extension"));
}
