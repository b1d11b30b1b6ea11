//! Scripts written in JavaScript.

use crate::common::Project;

const WELL: &str = r#"export default (engine) => ({
  __proto__: engine,
  depth: 30,
  async start() {
    this.gsay_start();
    this.gsay_reply(0, "Drink?");
    this.gsay_option(0, "Yes.", () => (this.depth -= 1), 50);
    await this.gsay_end();
    this.display_msg(`depth ${this.depth}`);
  },
});
"#;

#[test]
fn a_module_in_scripts_is_published_as_it_is_under_the_games_key() {
    let project = Project::with(&[("Scripts/Well.JS", WELL), ("tools/pack.js", "not JavaScript at all")]);
    project.build(&[]).expect(0);
    let assets = project.assets();
    assert_eq!(Vec::from_iter(assets.as_object().unwrap().keys()), ["scripts/well.int"]);
    assert_eq!(assets["scripts/well.int"]["kind"], "script");
    assert_eq!(project.text(&format!("out/{}", assets["scripts/well.int"]["file"].as_str().unwrap())), WELL);
}

#[test]
fn it_runs_with_a_bom_and_crlf() {
    let project = Project::with(&[("well.js", &format!("\u{FEFF}{}", WELL.replace('\n', "\r\n")))]);
    assert_eq!(project.run(&["run", "well.js", "--choose", "1", "--set", "depth=8"]).expect(0).stdout, "depth 7\n");
}

#[test]
fn a_faulty_module_is_a_diagnostic_and_the_rest_is_built() {
    let project = Project::with(&[
        ("scripts/a.js", "// é\r\nexport default () => {\r\n  const é = ;\r\n};"),
        ("scripts/b.js", "\nimport { x } from './helper.js';\nexport default x;"),
        ("scripts/c.js", "export const start = 1;"),
        ("scripts/good.js", "import { Float } from 'vaultbake/runtime';\nfor (;;);\nexport default Float;"),
    ]);
    project.write("scripts/d.js", b"export default 1;\n// caf\xE9");
    let run = project.build(&[]).expect(1);
    let expected = [
        "syntax scripts/a.js:3",
        "invalid-use scripts/b.js:2",
        "invalid-use scripts/c.js:1",
        "malformed scripts/d.js:2",
    ];
    assert_eq!(run.problems(), expected);
    assert_eq!(run.events("diagnostic")[0]["column"], 13);
    assert_eq!(run.built()["changed"], serde_json::json!(["scripts/good.int"]));
}

#[test]
fn a_module_and_a_source_of_one_stem_conflict() {
    let project = Project::with(&[("scripts/well.js", WELL), ("src/well.ssl", "procedure start begin end")]);
    assert_eq!(project.build(&[]).expect(1).problems(), ["duplicate-source scripts/well.js"]);
}

#[test]
fn a_module_that_misbehaves_when_run_gets_a_clear_error() {
    let script = |body: &str| format!("export default (engine) => ({{ __proto__: engine,\nstart() {{ {body} }} }});");
    let cases = [
        (script("throw new Error('dry');"), "a.js:2: in `start`: dry"),
        (script("return new Promise(() => {});"), "nothing will settle"),
        (script("for (;;);"), "limit of 1000 steps"),
        (script("this.start();"), "stack"),
        ("export default 5;".into(), "must be a function"),
        ("export default () => ({ start() {} });".into(), "whose prototype is the engine"),
    ];
    for (code, hint) in cases {
        let limit = if hint == "stack" { "1000000" } else { "1000" };
        let run = Project::with(&[("a.js", &code)]).run(&["run", "a.js", "--max-steps", limit]).expect(1);
        assert!(run.stderr.contains(hint), "{code}: {}", run.stderr);
    }
}
