//! The manual and `--help` agree with the product.

#[path = "../common/mod.rs"]
mod common;
mod structure;

use common::{Project, extension, files_below, repository};
use regex::Regex;
use std::fs::read_to_string;

fn commands() -> Vec<String> {
    let help = Project::new().run(&["--help"]).expect(0).stdout;
    let listed = help.split("\n\n").filter(|part| part.starts_with("Commands")).flat_map(|group| group.lines().skip(1));
    let names: Vec<String> = listed.filter_map(|line| Some(line.split_whitespace().next()?.to_owned())).collect();
    assert!(names.len() > 10);
    names
}

#[test]
fn every_command_has_an_example_a_row_in_the_index_and_completions() {
    let manual = read_to_string(repository("docs/README.md")).unwrap();
    let completions = ["bash", "powershell"].map(|shell| Project::new().run(&["completions", shell]).expect(0).stdout);
    for command in commands() {
        let help = Project::new().run(&[&command, "--help"]).expect(0).stdout;
        assert!(help.split_once("Example").is_some_and(|(_, examples)| examples.contains(&command)), "{help}");
        assert!(manual.contains(&format!("`{command}")), "{command}");
        assert!(completions.iter().all(|script| script.contains(&command)), "{command}");
    }
}

#[test]
fn every_link_leads_somewhere_and_the_index_lists_every_page() {
    let readme = repository("README.md");
    let pages: Vec<_> = files_below(&repository("docs")).into_iter().filter(|path| extension(path) == "md").collect();
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let mut broken = Vec::new();
    for page in pages.iter().chain([&readme]) {
        for found in link.captures_iter(&read_to_string(page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |wanted: regex::Match| {
                read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == wanted.as_str())
            };
            if !target.exists() || !found.get(2).is_none_or(has_heading) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    let index = repository("docs/README.md");
    let listed: Vec<_> =
        link.captures_iter(&read_to_string(&index).unwrap()).map(|found| index.with_file_name(&found[1])).collect();
    let unlisted = pages.iter().filter(|page| **page != index && !listed.contains(page));
    broken.extend(unlisted.map(|page| format!("{} is not in the index", page.display())));
    assert!(broken.is_empty(), "{broken:#?}");
}
