//! Real files come back unchanged from their editable forms.

use crate::common::{Project, corpus, extension, files_below, read_frm};
use crate::output_in;
use std::fs;
use vaultbake_test_needs::needs;

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn every_map_and_prototype_survives_json_byte_for_byte() {
    let corpus = corpus();
    let project = Project::new();
    let files =
        Vec::from_iter(files_below(&corpus).into_iter().filter(|path| matches!(&*extension(path), "map" | "pro")));
    assert!(files.len() > 800);
    for (index, path) in files.iter().enumerate() {
        let json = project.run(&["inspect", path.to_str().unwrap(), "--format", "json"]).expect(0).stdout;
        project.write(&format!("layer/{index}.{}.json", extension(path)), json);
    }
    project.build(&["layer"]).expect(0);
    let assets = project.assets();
    for (index, path) in files.iter().enumerate() {
        let encoded = project.read(&output_in(&assets[format!("{index}.{}", extension(path))], &extension(path)));
        assert!(encoded == fs::read(path).unwrap(), "{}", path.display());
    }
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn every_sprite_survives_png_in_pixels_shifts_and_steps() {
    let corpus = corpus();
    // The pages are small, so that long animations take several.
    let project = Project::with(&[("config.toml", "[atlas]\nmax_size = 1400\n")]);
    let palette = corpus.join("fo1in2/mods/fo1_base/color.pal");
    let palette = ["--palette", palette.to_str().unwrap()];
    let is_art = |path: &&std::path::PathBuf| extension(path).starts_with("fr");
    let all = files_below(&corpus);
    let mut checked = 0;
    for layer in all
        .iter()
        .filter(is_art)
        .filter_map(|path| path.ancestors().find(|folder| folder.ends_with("art"))?.parent())
        .collect::<std::collections::BTreeSet<_>>()
    {
        project.build(&[&[layer.to_str().unwrap(), "--only", "sprite"], &palette[..]].concat()).expect(0);
        let assets = project.assets();
        for path in files_below(&layer.join("art")).iter().filter(is_art) {
            let name = path.strip_prefix(layer).unwrap().to_string_lossy().to_lowercase().replace('\\', "/");
            let split = extension(path)[2..].parse::<usize>().ok();
            let key = if split.is_some() { format!("{}0", &name[..name.len() - 1]) } else { name.clone() };
            project
                .run(&[&["encode", &output_in(&assets[&key], ".json"), "-o", &name], &palette[..]].concat())
                .expect(0);
            let (original, back) = (read_frm(path), project.frm(&name));
            // The engine shows only direction 0 of a tile.
            let directions = split.map_or(0..if name.contains("/tiles/") { 1 } else { 6 }, |way| way..way + 1);
            for way in directions {
                assert!(original.direction(way) == back.direction(way), "{name}, direction {way}");
                assert_eq!(
                    (original.shift_x[way], original.shift_y[way]),
                    (back.shift_x[way], back.shift_y[way]),
                    "{name}"
                );
            }
            if key == name {
                assert_eq!((original.effective_fps(), original.action_frame), (back.fps, back.action_frame), "{name}");
            }
            checked += 1;
        }
    }
    assert_eq!(checked, all.iter().filter(is_art).count());
}
