//! Real data, from `VAULTBAKE_CORPUS`.

use crate::common::{Project, corpus, extension, files_below, read_frm};
use crate::sprites::Atlases;
use std::path::Path;
use vaultbake_schemas::map::Map;
use vaultbake_schemas::{frm::Frm, pal::Pal, pro::Pro};
use vaultbake_test_needs::needs;

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn every_binary_writes_back_byte_for_byte() {
    let corpus = corpus();
    let mut checked = 0;
    for path in files_below(&corpus) {
        let bytes = std::fs::read(&path).unwrap();
        let written = match &*extension(&path) {
            "map" => Map::from_bytes(&bytes, &mut |_| None).and_then(|(map, oddities)| {
                assert!(oddities.is_empty(), "{path:?}");
                map.to_bytes()
            }),
            "pro" => Pro::from_bytes(&bytes).and_then(|pro| pro.to_bytes()),
            "pal" => Pal::from_bytes(&bytes).and_then(|pal| pal.to_bytes()),
            art if art.starts_with("fr") => Frm::from_bytes(&bytes).and_then(|frm| frm.to_bytes()),
            _ => continue,
        };
        assert!(written.unwrap_or_else(|error| panic!("{path:?}: {error}")) == bytes, "{path:?}");
        checked += 1;
    }
    assert!(checked > 1000);
}

/// Builds one folder of the corpus, and reads each of its frames back.
fn build(corpus: &Path, layer: &str, kinds: &str) -> Project {
    let (project, layer) = (Project::new(), corpus.join(layer));
    let palette = corpus.join("fo1in2/mods/fo1_base/color.pal");
    project.build(&[layer.to_str().unwrap(), "--palette", palette.to_str().unwrap(), "--only", kinds]).expect(0);
    let (assets, mut atlases) = (project.assets(), Atlases::new(&project));
    for path in files_below(&layer).iter().filter(|path| extension(path).starts_with("fr")) {
        let mut key = path.strip_prefix(&layer).unwrap().to_string_lossy().to_lowercase().replace('\\', "/");
        let directions = match key.pop().unwrap().to_digit(10) {
            Some(direction) => direction as usize..direction as usize + 1,
            None => 0..if key.starts_with("art/tiles/") { 1 } else { 6 },
        };
        key.push(if extension(path) == "frm" { 'm' } else { '0' });
        let frm = read_frm(path);
        directions.for_each(|direction| atlases.assert_holds(&key, &assets[&key], &frm, direction));
    }
    project
}

const KINDS: &str = "sprite,map,proto,text,list,palette";

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn fallout_et_tu() {
    let corpus = corpus();
    let project = build(&corpus, "fo1in2/mods/fo1_base", KINDS);
    // The file's name is not its pid, and its record is under the pid.
    let armor = &project.asset("proto/items/00000003.pro")["1"];
    assert_eq!((&armor["name"], &armor["subtype"]), (&"Leather Armor".into(), &"armor".into()));
    assert!(armor["cost"].is_i64() && armor["weight"].is_i64());
    // Its middle elevation is absent.
    let elevations = &project.asset("maps/descrvn2.map")["elevations"];
    assert_eq!(
        [0, 1, 2].map(|index| elevations[index]["floor"].as_array().map(Vec::len)),
        [Some(10_000), None, Some(10_000)]
    );
    assert_eq!(project.asset("maps/foot.map")["version"], 19);
    // A corpse is drawn with its alias's art.
    assert!(
        project.assets()["maps/glow1.map"]["imports"].as_array().unwrap().contains(&"art/critters/hmjmpsrh.frm".into())
    );
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn the_unofficial_patch() {
    let corpus = corpus();
    let project = build(&corpus, "upu/data", KINDS);
    assert!(project.asset("maps/artemple.map")["elevations"][0]["objects"].as_array().unwrap().len() > 100);
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn all_other_art() {
    let corpus = corpus();
    let folders =
        ["fo1in2/mods", "upu/translations"].iter().flat_map(|folder| std::fs::read_dir(corpus.join(folder)).unwrap());
    for layer in folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir() && !path.ends_with("fo1_base"))
    {
        build(&corpus, layer.to_str().unwrap(), "sprite");
    }
}
