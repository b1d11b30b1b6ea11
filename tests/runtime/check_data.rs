//! Tests `check` on art, texts, maps and prototypes.

use crate::common::{Project, corpus};
use crate::findings;
use vaultbake_test_needs::needs;

#[test]
fn a_split_set_hides_a_higher_layers_frm() {
    let project = Project::from_case("art/split");
    let found = findings(&project, &["base", "mod"]);
    assert!(matches!(&found[..], [one] if one.starts_with("hidden-art art/critters/zzmolebd.frm")), "{found:?}");
    assert_eq!(findings(&project, &["mod", "base"]), [""; 0]);

    // The engine never looks for a split set of a walk.
    project.write("base/art/critters/zzmoleab.fr0", project.read("base/art/critters/zzmolebd.fr0"));
    project.write("mod/art/critters/zzmoleab.frm", project.read("mod/art/critters/zzmolebd.frm"));
    assert_eq!(findings(&project, &["base", "mod"]), found);
}

#[test]
fn translations_are_held_against_english() {
    let project = Project::with(&[
        ("text/english/game/misc.msg", "{1}{}{a}{2}{}{b}{3}{}{c}{4}{}{ }{7}{}{d}"),
        ("text/english/dialog/inn.msg", "{1}{}{a}{2}{}{b}"),
        ("text/French/game/MISC.MSG", "{1}{}{a}{9}{}{extra}"),
        ("text/german/game/misc.msg", "{1}{}{a}{2}{}{b}{3}{}{c}{7}{}{d}"),
        ("text/german/dialog/inn.msg", "{1}{}{a}{2}{}{b}"),
        ("text/german/dialog_female/inn.msg", "{1}{}{a}"),
    ]);
    let mut expected = vec![
        "missing-translation text/French/game/MISC.MSG: this lacks 3 of the entries of text/english/game/misc.msg: 2 to 3, 7",
        "missing-translation text/german/dialog_female/inn.msg: this lacks 1 of the entries of text/english/dialog/inn.msg: 2",
    ];
    assert_eq!(findings(&project, &[]), expected);

    // A list of its own shows that no base game could supply the file.
    project.write("scripts/scripts.lst", "inn.int");
    expected.push("missing-translation text/english/dialog/inn.msg: text/french has no dialog/inn.msg");
    assert_eq!(findings(&project, &["--only", "text"]), expected);
}

#[test]
fn the_map_case_refers_past_a_shortened_script_list() {
    let project = Project::from_case("map");
    assert_eq!(findings(&project, &["--only", "map"]), [""; 0]);
    project.write("scripts/scripts.lst", "yard.int\n");
    let expected = "past-list-end maps/padded.map: script 2 on hex 777 of elevation 0 needs line 2 of \
                    scripts/scripts.lst, which ends at line 1";
    assert_eq!(findings(&project, &["--only", "map"]), [expected]);
}

#[test]
fn shortening_a_list_by_one_line_shows_in_what_used_that_line() {
    let cases = [
        ("proto/scenery/scenery.lst", "maps/camp.map: pid 0x02"),
        ("art/tiles/tiles.lst", "maps/camp.map: tile "),
        ("art/critters/critters.lst", "maps/camp.map: fid 0x01"),
        ("art/critters/critters.lst", ".pro: `fid` 0x01"),
        ("scripts/scripts.lst", "maps/camp.map: script "),
    ];
    for (list, expected) in cases {
        let (project, path) = (Project::sample(), format!("sample/{list}"));
        let text = project.text(&path);
        project.write(&path, text.trim_end().rsplit_once('\n').map_or("", |(rest, _)| rest));
        let found = findings(&project, &["--only", "map,proto"]);
        assert!(found.iter().all(|one| one.starts_with("past-list-end") && one.contains(list)), "{found:?}");
        assert!(found.iter().any(|one| one.contains(expected)), "{list}: {found:?}");
    }
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn each_reference_of_real_prototypes_is_followed() {
    let corpus = corpus();
    let project = Project::new();
    for list in ["art/inven/inven", "art/critters/critters", "proto/misc/misc", "proto/items/items"] {
        project.write(&format!("{list}.lst"), "");
    }
    project.write("scripts/scripts.lst", "");
    let found = findings(&project, &[corpus.join("fo1in2/mods/fo1_base").to_str().unwrap(), ".", "--only", "proto"]);
    let fields = "fid inventory_fid male_fid female_fid projectile_pid ammo_pid script_id";
    for field in fields.split(' ') {
        assert!(found.iter().any(|one| one.contains(&format!("`{field}`"))), "{field}");
    }
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn a_patch_without_its_base_game_or_its_scripts_has_no_false_findings() {
    let corpus = corpus();
    let found = findings(&Project::new(), &[corpus.join("upu/data").to_str().unwrap(), "--only", "script,map,proto"]);
    // That sid's four bytes occur once in the file, in the object's record.
    let dangling = "map-sid maps/ncr3.map: `elevations[0].objects[368]` (pid 33555047 on hex 16890) has sid 50331654, \
                    which no script of the map has, so it gets no script";
    assert_eq!(found, [dangling]);
}
