//! `inspect` says of an editable form what it says of the file that the form stands for.

use crate::common::{Project, extension, files_below, repository};

fn inspect(project: &Project, file: &str) -> [String; 2] {
    ["human", "json"].map(|format| project.run(&["inspect", file, "--format", format]).expect(0).stdout)
}

#[test]
fn json_is_known_by_its_name_or_by_its_fields() {
    let project = Project::with(&[("a.ssl", &crate::script("a")), ("a.config", "[A]\nX = 1\n")]);
    let sample = files_below(&repository("sample"));
    for wanted in ["map", "pro", "frm", "pal"] {
        project.copy(sample.iter().find(|path| extension(path) == wanted).unwrap(), &format!("a.{wanted}"));
    }
    project.run(&["compile", "a.ssl"]).expect(0);
    project.run(&["encode", "a.config", "-o", "a.ccf"]).expect(0);
    for file in ["a.map", "a.pro", "a.frm", "a.pal", "a.int", "a.ccf"] {
        let expected = inspect(&project, file);
        for form in [format!("forms/{file}.json"), format!("loud/{}.JSON", file.to_uppercase()), "plain.json".into()] {
            project.write(&form, format!("\u{FEFF}{}", expected[1].replace('\n', "\r\n")));
            assert_eq!(inspect(&project, &form), expected, "{form}");
        }
    }
    project.run(&["decompile", "a.int", "--asm", "-o", "a.asm"]).expect(0);
    assert_eq!(inspect(&project, "a.asm"), inspect(&project, "a.int"));
}

#[test]
fn pictures_are_described_as_their_sprite() {
    let project = Project::sample();
    project.write("walk.frm/.keep", "");
    for name in ["gem.frm.png", "walk.frm/0.png", "walk.frm/1.png"] {
        image::RgbaImage::new(3, 2).save(project.path(name)).unwrap();
    }
    assert!(inspect(&project, "gem.frm.png")[0].starts_with("sprite: 1 direction of 1 frame, up to 3 x 2"));
    assert!(inspect(&project, "walk.frm/")[0].starts_with("sprite: 1 direction of 2 frames, up to 3 x 2"));
}

#[test]
fn wrong_json_is_an_error_at_its_place() {
    let broken = "{\"format\": \"map\",\n  \"version\": 1,,";
    let project = Project::with(&[("x.map.json", broken), ("x.json", broken), ("other.json", "{}")]);
    for file in ["x.map.json", "x.json"] {
        assert!(project.run(&["inspect", file]).expect(1).stderr.contains(&format!("{file}:2:")));
    }
    assert!(project.run(&["inspect", "other.json"]).expect(2).stderr.contains("cannot tell"));
}
