//! Truncated and garbled files give errors, never a panic, and never stop the rest.

use crate::common::{Project, extension, files_below, repository};

#[test]
fn truncated_binaries_name_a_field_and_an_offset() {
    let project = Project::sample();
    let files = ["maps/camp.map", "proto/items/00000001.pro", "art/critters/walkerab.frm", "color.pal"];
    let mut cut = 0;
    for file in files {
        let bytes = project.read(&format!("sample/{file}"));
        let whole = if file == "color.pal" { 768 } else { bytes.len() };
        for length in [0, 1, 30, whole / 2, whole - 1] {
            project.write(&format!("sample/cut/{length}-{}", file.replace('/', "-")), &bytes[..length]);
            cut += 1;
        }
    }
    let run = project.build(&[]).expect(1);
    let errors = run.events("diagnostic");
    assert_eq!((errors.len(), &run.built()["failed"]), (cut, &cut.into()));
    assert!(errors.iter().all(|error| error["code"] == "malformed" && error["offset"].is_u64()), "{errors:#?}");
    assert!(run.stdout.contains("frames"), "no field is named");
    assert!(project.assets()["maps/camp.map"].is_object());
}

#[test]
fn garbled_files_of_each_kind() {
    let project = Project::sample();
    let mut random = fastrand::Rng::with_seed(11);
    for (index, file) in files_below(&repository("sample")).iter().enumerate() {
        let bytes = std::fs::read(file).unwrap();
        for round in 0..if extension(file) == "map" { 60 } else { 4 } {
            let mut garbled = bytes.clone();
            for _ in 0..random.usize(1..6) {
                // Counts and sizes lie at the start, and a map's records at the end.
                let at = [random.usize(..bytes.len().min(64)), bytes.len() - 1 - random.usize(..bytes.len().min(9000))];
                garbled[at[random.usize(..2)]] = [0, 0x7F, 0xFF, random.u8(..)][random.usize(..4)];
            }
            project.write(&format!("sample/garbled/g{index}x{round}.{}", extension(file)), garbled);
        }
    }
    let run = project.build(&[]).expect(1);
    let errors = run.events("diagnostic");
    assert!(errors.iter().all(|error| error["code"] != "internal" && error["file"].is_string()), "{errors:#?}");
    assert!(project.assets()["maps/camp.map"].is_object());
}

#[test]
fn a_huge_file_is_refused_unread() {
    let project = Project::new();
    std::fs::File::create(project.path("a.map")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert!(project.build(&[]).expect(1).stdout.contains("256 MB"));
}
