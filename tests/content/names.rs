//! Names in the JSON of maps and prototypes.

use crate::common::{Project, corpus, extension, files_below};
use crate::{CAMP, camp, changed, findings, objects};
use serde_json::{Value, json};
use vaultbake_editable::map::print_loose;
use vaultbake_editable::names::{self, AnyName};
use vaultbake_editable::{self as editable, Format};
use vaultbake_test_needs::needs;

const SOURCE: &str = "sample/maps/camp.map.json";

fn project() -> Project {
    let project = Project::sample();
    project.write(
        "sample/data/maps.txt",
        "[Map 000]\nlookup_name=None\nmap_name=none\n[Map 001]\nlookup_name=Ember Rest\nmap_name=CAMP\n",
    );
    project.write(
        "sample/scripts_src/more.h",
        "#define PID_EXIT 0x05000010\n#define PID_MAREN (16777218)\n#define PID_ALIAS PID_MAREN\n",
    );
    project
}

fn with_object(project: &Project, object: Value) {
    project.write(SOURCE, print_loose(&changed(&camp(), |map| objects(map).push(object))));
}

fn last_built(project: &Project) -> Value {
    project.build(&["--only", "map"]).expect(0);
    objects(&mut project.asset("maps/camp.map")).pop().unwrap()
}

#[test]
fn each_kind_of_name_leads_to_its_number() {
    let (project, data) = (project(), crate::object(&mut camp(), crate::KEEPER)["data"].take());
    let apple = json!({ "pid": "PID_APPLE", "tile": -1, "fid": "ART\\Items\\Apple.FRM", "script": "SCRIPT_DOOR", "data": { "charges": 0 } });
    let flags = ["No Block", "trans_glass", "0x40"];
    with_object(
        &project,
        json!({ "pid": "PID_ALIAS", "tile": 20110, "fid": "keeperab.frm", "rotation": "SW", "flags": flags, "script": "Keeper.ssl", "data": data, "inventory": [apple] }),
    );
    let critter = last_built(&project);
    let fields = [
        "/pid",
        "/fid",
        "/rotation",
        "/flags",
        "/sid",
        "/script_index",
        "/inventory/0/fid",
        "/inventory/0/script_index",
    ];
    assert_eq!(
        fields.map(|field| critter.pointer(field).unwrap()),
        [0x0100_0002, 0x0101_0001, 3, 0x2_0050, 0x0400_0001, 1, 3, 2]
    );
    assert!(!findings(&project).concat().contains("sid"));
    for (name, number) in [("camp", 1), ("maps/Camp.map", 1), ("ember rest", 1), ("world_map", -2)] {
        let data = json!({ "map": name, "tile": -1, "elevation": 0, "rotation": "e" });
        with_object(&project, json!({ "pid": "PID_EXIT", "tile": 5, "fid": "scenery/blocker", "data": data }));
        assert_eq!(last_built(&project)["data"]["map"], number);
    }
}

#[test]
fn a_source_follows_its_header_and_its_list() {
    let project = project();
    with_object(&project, json!({ "pid": "PID_FRUIT", "tile": 5, "fid": "apple", "data": { "charges": 0 } }));
    project.build(&["--only", "map"]).expect(1);
    project.write("sample/new.h", "#define PID_FRUIT (4)");
    assert_eq!(last_built(&project)["pid"], 4);
    project.write("sample/new.h", "#define PID_FRUIT (2)");
    assert_eq!(last_built(&project)["pid"], 2);
    // The map's own look-up of that line does not see this change.
    project.write("sample/art/items/items.lst", "chest.frm\nkey.frm\napple.frm\napple.frm\n");
    assert_eq!(last_built(&project)["fid"], 2);
}

#[test]
fn a_wrong_name_is_an_error_at_its_line() {
    let project = project();
    project.write("sample/twice.h", "#define PID_KEY (3)");
    for (field, value, words) in [
        ("pid", json!("PID_APLE"), "no header in the layers defines `PID_APLE`; did you mean `PID_APPLE`?"),
        ("pid", json!("PID_KEY"), "the headers define `PID_KEY` both as 2 and as 3"),
        ("fid", json!("aple.frm"), "art/items/items.lst has no `aple.frm`; did you mean `apple.frm`?"),
        ("fid", json!("inven/a.frm"), "no layer has a readable art/inven/inven.lst"),
        ("flags", json!(["trans_red", "trans_steam"]), "`trans_red` and `trans_steam` exclude each other"),
        ("rotation", json!("up"), "`up` is not one of ne, e, se, sw, w, nw"),
    ] {
        with_object(&project, changed(&json!({ "pid": 4, "tile": 12_345, "fid": 3 }), |object| object[field] = value));
        let error = project.build(&["--only", "map"]).expect(1).events("diagnostic").remove(0);
        let line = project.text(SOURCE).lines().position(|line| line.contains("12345")).unwrap() + 1;
        let message = error["message"].as_str().unwrap();
        assert!(
            message.contains(&format!("].{field}`: ")) && message.ends_with(words) && error["line"] == line,
            "{error}"
        );
    }
}

#[test]
fn what_inspect_prints_with_names_gives_the_same_bytes() {
    let project = project();
    for (file, wanted) in [
        (CAMP, r#""pid":"PID_MAREN","tile":20303,"rotation":"se","fid":"keeper""#),
        ("sample/proto/items/00000002.pro", r#""fid": "key.frm""#),
    ] {
        let printed = project.run(&["inspect", file, "--format", "json", "--names"]).expect(0).stdout;
        assert!(printed.contains(wanted), "{printed}");
        project.write(&format!("{file}.json"), printed);
        let copy = format!("copy.{}", &file[file.len() - 3..]);
        project.run(&["encode", &format!("{file}.json"), "-o", &copy]).expect(0);
        assert!(project.read(&copy) == project.read(file));
        assert_eq!(project.run(&["diff", file, &format!("{file}.json")]).stdout, "no differences\n");
    }
    // A map learns an item's subtype from a prototype whose pid is a name.
    project.build(&["--only", "map"]).expect(0);
    assert_eq!(crate::object(&mut project.asset("maps/camp.map"), crate::KEEPER)["inventory"][0]["subtype"], "key");
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn the_words_of_real_files_read_back() {
    let files = files_below(&corpus());
    let maps = files.iter().filter(|file| extension(file) == "map").step_by(12);
    for file in files.iter().filter(|file| extension(file) == "pro").chain(maps) {
        let (format, bytes) = (Format::of(&file.to_string_lossy()).unwrap(), std::fs::read(file).unwrap());
        let json = editable::decode(format, "real", &bytes).unwrap();
        let named = names::to_names(format, &json, &mut AnyName);
        assert!(
            named != json && names::encode(format, "real", named.as_bytes(), &mut AnyName).unwrap() == bytes,
            "{file:?}"
        );
        assert!(format == Format::Pro || print_loose(&serde_json::from_str(&json).unwrap()) == json, "{file:?}");
    }
}
