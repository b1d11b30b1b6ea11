//! `vaultbake new`

use crate::common::{Project, Run, files_below};
use crate::{CAMP, camp, changed, decoded, encoded, findings, objects};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;
use vaultbake_editable::Format;

fn new(project: &Project, line: &str) -> Run {
    project.run(&Vec::from_iter(["new"].into_iter().chain(line.split(' '))))
}

fn snapshot(project: &Project) -> BTreeMap<PathBuf, Vec<u8>> {
    files_below(&project.path("")).into_iter().map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

const MAPS: &str = "[Map 000]\r\nlookup_name=Ember Rest\r\nmap_name=CAMP ; the first\r\nmusic=07desert\r\nsaved=No";
const AREAS: &str = "[Area 00]\narea_name=Woods\nworld_pos=9,9\nstart_state=On\nsize=Small\ntownmap_art_idx=-1\nentrance_0=On,1,1,Ember Rest,-1,-1,0\n\n; The end\n";

#[test]
fn every_kind_only_adds_and_check_finds_only_missing_translations() {
    let project = Project::sample();
    project.write("sample/data/maps.txt", MAPS);
    project.write("sample/data/city.txt", AREAS);
    project.write("sample/text/english/game/map.msg", "{200}{}{Camp}\n{1500}{}{Woods}\n");
    project.run(&["render", "art/items/apple.frm", "-o", "gem.png"]).expect(0);
    let (before, old_findings) = (snapshot(&project), findings(&project));
    for line in [
        "script tom --title Tom",
        "script crate --type object",
        "script cellar --type map",
        "script trap --type spatial",
        "script gate --like door",
        "critter tom --script tom",
        "critter twin --like 0x1000002 --art gem.png",
        "item PID_RUBY --art gem.png --description Red.",
        "item sword --type weapon --art key",
        "item pear --like apple",
        "scenery hatch --type ladder_down --script crate",
        "gvar rain --value -3",
        "map cellar --script cellar --area woods",
        "map camp2 --like camp",
        "gvar seen --map cellar",
    ] {
        new(&project, line).expect(0);
    }
    let is_new = |finding: &String| !old_findings.contains(finding) && !finding.starts_with("missing-translation");
    assert_eq!(Vec::from_iter(findings(&project).into_iter().filter(is_new)), [""; 0]);
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    let after = snapshot(&project);
    for (path, old) in before {
        let mut new = after[&path].iter();
        assert!(old.iter().all(|byte| new.any(|own| own == byte)), "{path:?} lost something");
    }
    let ruby = &project.asset("proto/items/00000005.pro")["5"];
    assert_eq!(
        ["name", "description", "art", "inventory_art"].map(|field| &ruby[field]),
        ["Ruby", "Red.", "art/items/ruby.frm", "art/inven/ruby.frm"]
    );
    let tom = &project.asset("proto/critters/00000003.pro")["16777219"];
    assert_eq!([&tom["name"], &tom["script"]], ["Tom", "scripts/tom.int"]);
    assert!(project.text("sample/scripts_src/gate.ssl").contains("#define NAME SCRIPT_GATE\n"));
    assert!(
        project
            .run(&["run", "sample/scripts_src/tom.ssl", "--call", "talk_p_proc", "--choose", "1"])
            .expect(0)
            .stderr
            .contains("Goodbye.")
    );
    let cellar = decoded(Format::Map, &project.read("sample/maps/cellar.map"));
    assert_eq!((&cellar["name"], &cellar["script_index"]), (&"CELLAR.MAP".into(), &6.into()));
    let sections = "\r\n\r\n[Map 001]\r\nlookup_name=Cellar\r\nmap_name=CELLAR\r\nsaved=Yes\r\n\r\n[Map 002]\r\nlookup_name=Camp2\r\nmap_name=CAMP2\r\nmusic=07desert\r\nsaved=No";
    assert_eq!(project.text("sample/data/maps.txt"), [MAPS, sections].concat());
    assert!(
        project
            .text("sample/data/city.txt")
            .ends_with("entrance_1=Off,-1,-1,Cellar,-1,-1,0\nentrance_2=Off,-1,-1,Camp2,-1,-1,0\n\n; The end\n")
    );
    assert!(project.text("sample/text/english/game/map.msg").ends_with("{208}{}{Camp2}\n{1500}{}{Woods}\n"));
}

#[test]
fn it_follows_the_mods_habits() {
    let project = Project::with(&[
        ("config.toml", "layers = [\"data\", \"scripts_src\"]\nlanguage = \"russian\"\n"),
        (
            "data/Scripts/SCRIPTS.LST",
            "one.int\t\t; First\t\t# local_vars=1\r\nsecond.int\t; Second\t# local_vars=1\r\n\u{1A}",
        ),
        (
            "data/text/russian/game/scrname.msg",
            "{101}{}{a}      # one.int ; First\r\n{102}{}{bb}     # second.int ; Second\r\n",
        ),
        ("data/data/vault13.gam", "GAME_GLOBAL_VARS:\nGVAR_One := 0;\n \nGVAR_Longer := 1;"),
        (
            "scripts_src/H/Ids.h",
            "#define SCR_ONE     0x01 // one.int ; First\n#define SCR_SECOND  0x02 // second.int ; Second\n\n#define GVAR_One (0)\n#define GVAR_Longer (2) /* a\nb */\n#define LAST 1\n",
        ),
        ("scripts_src/Town/second.ssl", "#include \"../h/ids.h\"\r\nprocedure start begin end\r\n"),
    ]);
    new(&project, "script Guard --title Страж --description Gate --local-vars 2").expect(0);
    new(&project, "gvar Gate_Open").expect(0);
    assert!(project.text("data/Scripts/SCRIPTS.LST").ends_with("=1\r\nGuard.int\t; Gate\t\t# local_vars=2\r\n\u{1A}"));
    assert!(
        project
            .read("data/text/russian/game/scrname.msg")
            .ends_with(b"{103}{}{\xD1\xF2\xF0\xE0\xE6}  # Guard.int ; Gate\r\n")
    );
    assert!(project.text("data/data/vault13.gam").ends_with(":= 1;\nGVAR_Gate_Open := 0;"));
    let header = project.text("scripts_src/H/Ids.h");
    assert!(
        header.contains("Second\n#define SCR_GUARD   0x03 // Guard.int ; Gate\n\n")
            && header.contains("b */\n#define GVAR_Gate_Open (3)\n#define LAST"),
        "{header}"
    );
    assert!(
        project.text("scripts_src/Town/Guard.ssl").starts_with("#include \"../H/Ids.h\"\r\n#define NAME SCR_GUARD\r\n")
    );
    // A title in the language's own letters is also the remark, in files that have another code page.
    new(&project, "script other --title Другой").expect(0);
}

#[test]
fn a_copied_map_leads_to_itself_and_takes_no_name_or_prefix_of_others() {
    let project = Project::sample();
    let maps = format!("[Map 000]\nlookup_name=Wild\nmap_name=wild\n{}", MAPS.replace("000", "001"));
    project.write("sample/data/maps.txt", maps);
    project.write("sample/data/city.txt", AREAS.replace("=Woods", "=02_Dark Woods"));
    project.write("sample/text/english/game/map.msg", "{206}{}{Abbey}\n{1500}{}{Woods}\n");
    project.write("sample/scripts_src/headers/maps.h", "#define MAP_RND_WILD (0)\n#define MAP_EMBER_REST (1)\n");
    let exit = |map: i32| {
        let data = json!({ "map": map, "tile": 20_100, "elevation": 0, "rotation": 0 });
        json!({ "pid": 0x0500_0010, "fid": 0x0500_0011, "tile": 20_500 + map, "data": data })
    };
    project.write(CAMP, encoded(Format::Map, &changed(&camp(), |map| objects(map).extend([exit(1), exit(-2)]))));
    let run = new(&project, "map copy --like camp --area woods").expect(0);
    assert!(run.stdout.contains("Added MAP_COPY = 2") && run.stdout.contains("leftover message 206"), "{run:?}");
    let mut copy = decoded(Format::Map, &project.read("sample/maps/copy.map"));
    assert_eq!(objects(&mut copy).last_chunk::<2>().unwrap().each_ref().map(|exit| &exit["data"]["map"]), [2, -2]);
    assert!(!findings(&project).iter().any(|finding| finding.contains("duplicate") || finding.contains("allow")));
}

#[test]
fn a_list_in_a_lower_layer_or_an_archive_is_copied_up() {
    for base in ["sample", "base.dat"] {
        let project = Project::sample();
        project.run(&["pack", "sample", "-o", "base.dat"]).expect(0);
        project.write("mod/readme.txt", "");
        project.write("config.toml", format!("layers = [\"{base}\", \"mod\"]"));
        let before = snapshot(&project);
        let run = new(&project, "item pear --like PID_APPLE --format json").expect(0);
        assert_eq!((&run.events("file")[0]["action"], &run.events("new")[0]["number"]), (&"copy".into(), &5.into()));
        assert!(before.iter().all(|(path, old)| std::fs::read(path).unwrap() == *old));
        assert_eq!(
            project.text("mod/proto/items/items.lst"),
            project.text("sample/proto/items/items.lst") + "00000005.pro\r\n"
        );
        assert!(project.text("mod/scripts_src/headers/ids.h").contains("PID_PEAR"));
    }
}

#[test]
fn a_refusal_a_failure_and_a_dry_run_change_nothing() {
    let project = Project::sample();
    let names = project.path("sample/text/english/game/pro_scen.msg");
    let mut permissions = names.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(names, permissions).unwrap();
    let before = snapshot(&project);
    for (line, status, words) in [
        ("item pear --dry-run", 0, "Would add PID_PEAR = 5"),
        ("scenery rock", 1, "nothing was changed"),
        ("item apple", 1, "defines PID_APPLE already"),
        ("script Keeper", 1, "line 2 of scripts/scripts.lst has Keeper.int already"),
        ("gvar fire_quest", 1, "is variable 0 of data/vault13.gam already"),
        ("map camp", 1, "there is a map maps/camp.map already"),
        ("map a_very_long_name", 1, "room for 11 characters"),
        ("map nul", 1, "cannot name a file"),
        ("critter tom --script keepr", 1, "did you mean `keeper`?"),
        ("critter tom --like apple", 1, "not in proto/critters"),
        ("item pear --title a}b", 1, "cannot hold a brace"),
        ("item pear --title 梨", 1, "has no `梨`"),
        ("item pear --art pear.png", 1, "there is no file pear.png"),
        ("item ../pear", 2, "letters, digits"),
        ("gvar rain --art x", 2, "--art is not for `new gvar`"),
    ] {
        let run = new(&project, line).expect(status);
        assert!((run.stdout.clone() + &run.stderr).contains(words), "{line}: {run:?}");
        assert!(snapshot(&project) == before, "{line}");
    }
}

#[test]
fn a_list_of_an_unseen_base_game_is_not_started_afresh() {
    let project = Project::with(&[("scripts/scripts.lst", "obj_dude.int\n")]);
    assert!(new(&project, "item pear").expect(1).stderr.contains("a new one would hide the base game's"));
}
