//! Edits of names, and the names that the layers give.

use crate::common::{Project, outputs};
use crate::{FERRY, KEY, assemble, assert_has, compile, decompiled, names, recompile, with_script};

const OWN_FILE: &str = "names/scripts/ferry.toml";

fn trace(project: &Project, file: &str) -> (String, String) {
    let run = project.run(&["run", file, "--trace", "--call", "start", "--call", "talk_p_proc"]).expect(0);
    (run.stdout, run.stderr)
}

#[test]
fn naming_changes_neither_the_bytes_nor_the_behaviour() {
    let project = with_script(FERRY);
    let (original, before) = (project.read(&format!("data/{KEY}")), trace(&project, &format!("data/{KEY}")));
    let list = names(&project, &["list"]).expect(0).stdout;
    let identities = list.lines().map(|line| line.split(' ').next().unwrap()).chain(["gvar_1=4", "lvar_0=7"]);
    let mut renamed = 0;
    for (number, identity) in identities.enumerate() {
        renamed += usize::from(names(&project, &["rename", identity, &format!("thing{number}")]).status == 0);
        names(&project, &["comment", identity, "ends */ exit; /* \\\n#define start stop \\"]).expect(0);
    }
    // Every item was renamed, except the three handlers and the import.
    assert_eq!(renamed, list.lines().count() + 2 - 4);
    names(&project, &["part", "talk_p_proc", "Asking */", "--stem", "ask"]).expect(0);

    let source = decompiled(&project);
    assert!(!["gvar_", "local_1", "Node001;", "pid_41"].iter().any(|old| source.contains(old)), "{source}");
    assert!(recompile(&project, source.as_bytes()) == original);
    let listing = project.run(&["decompile", "--asm", KEY]).expect(0).stdout;
    assert_has(&listing, &["ask1:", "push ask2", "== Asking */ =="]);
    assert!(assemble(&project, listing) == original);
    project.write("named.ssl", source);
    assert_eq!(trace(&project, "named.ssl"), before);
}

#[test]
fn a_rename_reaches_comments_and_keeps_the_old_name() {
    let project = with_script(FERRY);
    names(&project, &["comment", "fare", "adds a to local_1; not a_b"]).expect(0);
    names(&project, &["comment", "start", "its own local_1 is another"]).expect(0);
    names(&project, &["rename", "var_0", "cost", "--status", "guess"]).expect(0);
    names(&project, &["rename", "COST", "price"]).expect(0);
    names(&project, &["rename", "fare.local_1", "sum"]).expect(0);
    names(&project, &["rename", "gvar_1", "GVAR_FERRY"]).expect(0);
    insta::assert_snapshot!(project.text(OWN_FILE) + &project.text("names/mod.toml"));
    assert_has(&decompiled(&project), &["#define price a\n", "sum += price;", "set_global_var(GVAR_FERRY, 2);"]);
    names(&project, &["rename", "cost", "a"]).expect(0);
    assert_has(&decompiled(&project), &["sum += a;"]);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let project = with_script(FERRY);
    project.write(
        "data/scripts/inn.int",
        compile(&project, "variable beds; procedure start begin beds := global_var(1); end", &[]),
    );
    names(&project, &["rename", "fare.local_1", "sum"]).expect(0);
    names(&project, &["rename", "gvar_2", "TIDE"]).expect(0);
    let before = outputs(&project.path("names"));
    let refusals: [(&[&str], &str); 16] = [
        (&["rename", "a", "B"], "clashes"),
        (&["rename", "a", "SUM"], "clashes"),
        (&["rename", "fare.arg_0", "sum"], "clashes"),
        (&["rename", "start.local_0", "tide"], "clashes"),
        (&["rename", "gvar_1", "beds"], "scripts/inn.int"),
        (&["rename", "gvar_99", "TIDE"], "clashes"),
        (&["rename", "a", "While"], "reserved word"),
        (&["rename", "a", "true"], "reserved word"),
        (&["rename", "a", "dude_obj"], "engine function"),
        (&["rename", "fare", "use_p_proc"], "the engine calls"),
        (&["rename", "a", "gvar_7"], "placeholder"),
        (&["rename", "a", "two words"], "letters, digits"),
        (&["rename", "talk_p_proc", "talk"], "the engine must find it"),
        (&["rename", "river_level", "level"], "other scripts must find it"),
        (&["rename", "faer", "x"], "did you mean `fare`"),
        (&["replace", r"^Node\d+$", "node", "--apply"], "clashes"),
    ];
    for (arguments, why) in refusals {
        assert_has(&names(&project, arguments).expect(1).stderr, &[why]);
        assert!(outputs(&project.path("names")) == before, "{arguments:?}");
    }
    names(&project, &["rename", "start.local_0", "sum"]).expect(0);
}

#[test]
fn a_names_file_for_another_binary_is_refused() {
    let project = with_script(FERRY);
    names(&project, &["rename", "a", "price"]).expect(0);
    let before = project.text(OWN_FILE);
    project.write(&format!("data/{KEY}"), compile(&project, FERRY.replace(":= 3", ":= 4"), &["-O0", "-s"]));
    for run in [names(&project, &["rename", "b", "tide"]), project.run(&["decompile", KEY]), project.run(&["build"])] {
        assert_has(&run.expect(1).stderr, &["another binary", "ferry.toml"]);
    }
    assert_eq!(project.text(OWN_FILE), before);
}

#[test]
fn a_file_edited_by_hand_is_checked_as_a_rename_is() {
    let project = with_script(FERRY);
    names(&project, &["rename", "a", "price"]).expect(0);
    let good = project.text(OWN_FILE);
    let mistakes = [
        ("var_1 = { name = 'Price' }", "clashes"),
        ("var_1 = { name = 'x; exit' }", "cannot be a name"),
        ("var_9 = { name = 'x' }", "has no `var_9`"),
        ("price = { comment = 'x' }", "not an identity"),
        ("var_1 = { nmae = 'x' }", "nmae"),
    ];
    for (line, problem) in mistakes {
        project.write(OWN_FILE, format!("{good}{line}\n"));
        assert_has(&project.run(&["decompile", KEY]).expect(1).stderr, &[problem, "ferry.toml:7:"]);
    }
    project.write(OWN_FILE, format!("\u{FEFF}{good}VAR_1 = {{ name = 'tide' }}\n").replace('\n', "\r\n"));
    assert_has(&decompiled(&project), &["tide := global_var"]);
}

#[test]
fn a_comment_documents_a_name_that_was_typed_into_the_mods_file() {
    let project = with_script(FERRY);
    project.write("names/mod.toml", "version = 1\n[names]\ngvar_99 = { name = 'UNUSED' }");
    let run = project.run(&["names", "comment", "UNUSED", "No script has it yet"]).expect(0);
    assert_eq!(run.stdout, "gvar_99: UNUSED is documented\n");
}

#[test]
fn a_pattern_rename_is_previewed_first() {
    let project = with_script(FERRY);
    names(&project, &["rename", "a", "lastNode"]).expect(0);
    names(&project, &["comment", "fare", "Node001 asks, as Node777 did"]).expect(0);
    let (before, pattern) = (project.text(OWN_FILE), ["replace", r"Node(\d+)", r"Node\1_talk"]);
    let preview = names(&project, &pattern).expect(0).stdout;
    assert_has(
        &preview,
        &["Node002 -> Node002_talk", "-> Node001_talk asks, as Node777_talk did", "near miss, var_0: lastNode"],
    );
    assert_eq!(project.text(OWN_FILE), before);
    names(&project, &[&pattern[..], &["--apply"]].concat()).expect(0);
    assert_has(&decompiled(&project), &["call Node001_talk;", "101, Node002_talk, 50", "/* Node001_talk asks"]);
}

#[test]
fn a_shared_name_holds_across_the_mod_and_a_given_file_stands_alone() {
    let project = with_script(FERRY);
    let inn = compile(&project, "procedure start begin set_global_var(1, obj_pid(self_obj) == 41); end", &[]);
    project.write("data/scripts/inn.int", &inn);
    project.run(&["names", "rename", "gvar_1", "GVAR_FERRY"]).expect(0);
    names(&project, &["rename", "pid_41", "PID_CAPS"]).expect(0);
    assert_has(
        &project.run(&["decompile", "inn"]).expect(0).stdout,
        &["set_global_var(GVAR_FERRY, obj_pid(self_obj) == PID_CAPS)"],
    );

    let loose = Project::new();
    loose.write("inn.int", inn);
    loose.write("inn.toml", "");
    loose.run(&["names", "-s", "inn.int", "--names", "inn.toml", "rename", "gvar_1", "OPEN"]).expect(0);
    assert_has(&loose.run(&["decompile", "inn.int", "--names", "inn.toml"]).expect(0).stdout, &["(OPEN, "]);
    assert!(!loose.path("names").exists());
}

#[test]
fn the_layers_give_first_names_and_message_texts() {
    let project = with_script(FERRY);
    let files = [
        ("DATA/VAULT13.GAM", "GAME_GLOBAL_VARS:\r\nSPARE :=0;\r\nGVAR_FERRY :=0; // (1)\r\nSPARE :=0;\r\n"),
        ("scripts/scripts.lst", "inn.int\r\nFerry.int ; the ferry\r\n"),
        ("text/english/game/pro_item.msg", "{4000}{}{Oar (old)}\n{4100}{}{Bottle Caps}"),
        ("text/english/dialog/ferry.msg", "{100}{}{All */ aboard}\n{101}{}{How much?}"),
        (
            "HEADERS/ITEMPID.H",
            "/*\r\n#define PID_OLD 41\r\n*/\r\n#define PID_MONEY (41) // caps\r\n#define PID_LATER 41\r\n",
        ),
        ("headers/define.h", "\u{FEFF}#define STAT_iq\t(4)\n"),
    ];
    files.iter().for_each(|(path, text)| project.write(&format!("data/{path}"), text));
    let source = decompiled(&project);
    let wanted = [
        "set_global_var(GVAR_FERRY, 2);",
        "global_var(gvar_2) + get_critter_stat(dude_obj, STAT_iq)",
        "#define PID_MONEY (41) /* Bottle Caps */",
        "== PID_OAR_OLD_40",
        "gsay_reply(SCRIPT_FERRY, 100 /* All * / aboard */);",
        "giq_option(4, SCRIPT_FERRY, 101 /* How much? */, Node002, 50);",
    ];
    assert_has(&source, &wanted);
    assert!(recompile(&project, source.as_bytes()) == project.read(&format!("data/{KEY}")));
    assert_has(&names(&project, &["rename", "a", "pid_money"]).expect(1).stderr, &["clashes"]);
}
