//! The code keeps to the boundaries that `docs/architecture.md` draws.

use crate::common::{extension, files_below, repository};
use regex::Regex;
use std::collections::BTreeSet;
use std::fs::read_to_string;

/// The names in the first column of the rows that start with `folder`, from the top down.
fn rows(folder: &str) -> Vec<String> {
    let page = read_to_string(repository("docs/architecture.md")).unwrap();
    let name = Regex::new(&format!(r"`{folder}/(\w+)(/|\.rs)`")).unwrap();
    let cells = page.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    cells.flat_map(|cell| name.captures_iter(cell).map(|found| found[1].to_owned())).collect()
}

fn entries(folder: &str) -> BTreeSet<String> {
    let paths = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn every_crate_and_module_has_a_row() {
    assert_eq!(BTreeSet::from_iter(rows("crates")), entries("crates"));
    assert_eq!(BTreeSet::from_iter(rows("src")), entries("src"));
}

#[test]
fn a_module_uses_only_those_in_the_rows_above_it() {
    let (order, mut uses) = (rows("src"), 0);
    let place = |module: &str| order.iter().position(|row| row == module).unwrap();
    let import = Regex::new(r"\bcrate::(\w+|\{[^}]*\})").unwrap();
    for file in files_below(&repository("src")).iter().filter(|file| extension(file) == "rs") {
        let top = file.strip_prefix(repository("src")).unwrap().iter().next().unwrap().to_str().unwrap();
        for found in import.captures_iter(&read_to_string(file).unwrap()) {
            for used in found[1].trim_matches(['{', '}']).split(',').map(str::trim) {
                assert!(place(used) <= place(top.trim_end_matches(".rs")), "{} uses {used}", file.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 100);
}

#[test]
fn the_languages_and_the_editable_forms_need_no_threads_files_or_c() {
    // `cc` is how any crate compiles C.
    let unwanted = ["cc", "notify", "rayon", "tokio", "vaultbake-engine", "vaultbake-source", "vaultbake-web"];
    let lock: toml::Table = read_to_string(repository("Cargo.lock")).unwrap().parse().unwrap();
    let packages = lock["package"].as_array().unwrap();
    let mut waiting = vec!["vaultbake-ssl", "vaultbake-dialects", "vaultbake-editable"];
    let mut reached = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        let versions = packages.iter().filter(|package| package["name"].as_str() == Some(name));
        let needed = versions.filter_map(|package| package.get("dependencies")?.as_array()).flatten();
        waiting.extend(needed.filter_map(|line| line.as_str()?.split(' ').next()).filter(|name| reached.insert(*name)));
    }
    assert!(reached.contains("binrw"));
    assert_eq!(Vec::from_iter(unwanted.iter().filter(|name| reached.contains(*name))), [&""; 0]);
}
