//! `test`: playthroughs on the sample, and what it says when one goes otherwise.

use crate::common::{Project, Run};
use crate::explore::inn;
use serde_json::json;

fn play(project: &Project, text: &str) -> Run {
    project.write("a.play", text);
    project.run(&["test", "a.play", "--format", "json"])
}

fn replace(project: &Project, file: &str, old: &str, new: &str) {
    assert!(project.text(file).contains(old));
    project.write(file, project.text(file).replace(old, new));
}

#[test]
fn the_samples_quest_passes_and_shows_its_lines() {
    let project = Project::sample();
    let run = project.run(&["test", "--format", "json"]).expect(0);
    assert_eq!(Vec::from_iter(run.events("playthrough").iter().map(|file| file["passed"].clone())), [true, true]);
    let whole = json!({"type": "coverage", "key": "scripts/keeper.int", "lines": 16, "shown": 16, "missed": []});
    assert_eq!(run.events("coverage"), [whole]);
    let one = project.run(&["test", "sample/playthroughs/refusal.play", "--missed"]).expect(0).stdout;
    assert!(one.contains("10 of 16 lines in scripts/keeper.int") && one.contains("in Thanks"), "{one}");
}

#[test]
fn an_option_is_found_wherever_it_stands_and_in_any_language() {
    let project = Project::sample();
    let (price, stars) = ("   Answer(131, Accept);\n", "   Answer(132, Leave);\n");
    replace(&project, "sample/scripts_src/keeper.ssl", &format!("{price}{stars}"), &format!("{stars}{price}"));
    project.run(&["test"]).expect(0);
    project.write("config.toml", "layers = ['sample']\nlanguage = 'russian'");
    play(&project, "enter camp\ntalk keeper\nchoose 113\nchoose 131\nchoose 141\nexpect item PID_KEY").expect(0);
}

#[test]
fn the_first_difference_names_the_step_and_the_scripts_line() {
    for (old, new, step, message, line) in [
        ("Answer(131, Accept)", "Answer(132, Accept)", 12, "there is no option 131; the options are 132", 63),
        ("Say(160)", "Say(150)", 30, "the reply 160 is not shown; in its place: 150", 82),
        ("set_quest(QUEST_THANKED)", "set_quest(QUEST_ACCEPTED)", 32, "this is 1, but should be 3", 80),
        ("hands_over_key := true", "talks /= talks - 1", 12, "by zero", 69),
    ] {
        let project = Project::sample();
        replace(&project, "sample/scripts_src/keeper.ssl", old, new);
        let run = project.run(&["test", "sample/playthroughs/fire.play", "--format", "json"]).expect(1);
        assert_eq!(run.problems(), [format!("playthrough sample/playthroughs/fire.play:{step}")]);
        let difference = &run.events("diagnostic")[0];
        assert!(difference["message"].as_str().unwrap().contains(message), "{difference}");
        assert!(difference["notes"][0].as_str().unwrap().contains(&format!("keeper.ssl:{line}")), "{difference}");
    }
}

#[test]
fn github_gets_an_annotation_and_the_other_files_still_play() {
    let project = Project::sample();
    project.write("Tests/bad.PLAY", "enter camp\r\nexpect money > 5\r\n");
    project.write("playthroughs/typo.play", "tlak keeper");
    let run = project.run(&["test", "--format", "github"]).expect(1);
    let printed = run.stdout + &run.stderr;
    for part in
        ["::error file=Tests/bad.PLAY,line=2,", "::error file=playthroughs/typo.play,line=1,", "2 passed, 2 failed"]
    {
        assert!(printed.contains(part), "{printed}");
    }
}

#[test]
fn a_playthrough_follows_scripts_from_map_to_map() {
    let project = Project::sample();
    project.write("sample/maps/far.map", project.read("sample/maps/camp.map"));
    replace(&project, "sample/scripts_src/door.ssl", "narrate(100);", "load_map(\"far.map\", 0);");
    let journey = "enter camp\ntalk keeper\nchoose 114\nexpect keeper.LVAR_MET = 1
        use door\nexpect message \"You reach\"\nexpect keeper.LVAR_MET = 0
        enter camp\nexpect keeper.LVAR_MET = 1\nexpect MVAR_VISITS = 2";
    play(&project, journey).expect(0);
}

#[test]
fn the_players_state_can_be_set_and_expected() {
    let script = "procedure Pay begin
        item_caps_adjust(dude_obj, -30);
        give_exp_points(1000);
        add_mult_objs_to_inven(dude_obj, create_object_sid(40, 0, 0, -1), 2);
    end
    procedure Hub begin
        Say(100 + get_critter_stat(dude_obj, 34));
        if has_skill(dude_obj, 14) >= 80 and has_trait(0, dude_obj, 34) and not combat_is_initialized then Ask(102, Pay);
        giq_option(-3, 1, 103, Bye, 50);
        Ask(104, Bye);
    end Talk(Hub)
    procedure use_skill_on_p_proc begin display_msg(\"skill \" + action_being_used); end
    procedure use_obj_on_p_proc begin destroy_object(obj_being_used_with); end
    procedure destroy_p_proc begin set_global_var(0, source_obj == dude_obj); end";
    let text = "set gender = female\nset perk 34 = 1\nset speech = 80\nset money = 100\nset intelligence = 3
        talk inn\nexpect reply 101\nexpect option 103\nchoose 102\nexpect end
        expect money = 70\nexpect experience = 1000\nexpect level = 2\nexpect item 40 = 2
        stub combat_is_initialized = 1\ntalk inn\nexpect no option 102\nleave
        use repair on inn\nexpect message \"skill 13\"\nuse 40 on inn\nexpect no item 40
        kill inn\nexpect GVAR_QUEST = 1";
    let project = inn(script, "");
    play(&project, text).expect(0);
    project.run(&["compile", "-q", "-p", "mod/inn.ssl", "-o", "mod/scripts/inn.int"]).expect(0);
    project.remove("mod/inn.ssl");
    assert_eq!(play(&project, text).expect(0).events("coverage")[0]["shown"], 4);
}

#[test]
fn what_cannot_be_played_fails_with_its_cause() {
    let project =
        inn("procedure Hub begin Say(100); Ask(101, Bye); Ask(102, Bye); end Talk(Hub)", "while 1 do begin end");
    for (text, message) in [
        ("talk ghost", "scripts/ghost.int is in no layer"),
        ("enter nowhere", "maps/nowhere.map is in no layer"),
        ("choose 101", "no conversation is waiting"),
        ("talk inn\ntalk inn", "still waits for a choice"),
        ("talk inn\nchoose \"m10\"", "several options fit"),
        ("use 40 on inn", "has no item with pid 40"),
        ("place mayor", "steps"),
    ] {
        project.write("a.play", text);
        let run = project.run(&["test", "a.play", "--max-steps", "100000"]).expect(1);
        assert!(run.stderr.contains(message), "{text}: {}", run.stderr);
    }
    assert!(project.run(&["test", "gone.play"]).expect(1).stderr.contains("gone.play"));
    assert!(project.run(&["test"]).expect(2).stderr.contains("no .play file"));
}
