//! The settings of msg2po's `.bgforge.yml` that decide what a template and the game's files hold.

use vaultbake_keys::normalize;

pub const FILE_NAME: &str = ".bgforge.yml";

/// How the game's files are made from a `.po`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extraction {
    /// A fuzzy translation is shown, and not the English text.
    pub extract_fuzzy: bool,
    /// No female files are made.
    pub no_female: bool,
}

impl Extraction {
    pub fn read(yaml: &str) -> Extraction {
        let is_on = |key| {
            let mut values = without_comments(yaml).filter_map(|line| value_of(key, line));
            values.next().is_some_and(|value| value.trim().eq_ignore_ascii_case("true"))
        };
        Extraction { extract_fuzzy: is_on("extract_fuzzy"), no_female: is_on("no_female") }
    }
}

fn without_comments(yaml: &str) -> impl Iterator<Item = &str> {
    yaml.lines().map(|line| line.split('#').next().unwrap_or_default().trim()).filter(|line| !line.is_empty())
}

fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    line.strip_prefix(key)?.trim_start().strip_prefix(':')
}

/// Reads the list under `skip_files`, in either of YAML's ways of writing a list.
pub fn skipped_files(yaml: &str) -> Vec<String> {
    let mut lines = without_comments(yaml);
    let Some(first) = lines.find_map(|line| value_of("skip_files", line)) else {
        return Vec::new();
    };
    let items: Vec<&str> = match first.trim_start().strip_prefix('[') {
        Some(opening) => {
            let mut is_open = true;
            let within = [opening]
                .into_iter()
                .chain(lines)
                .take_while(|line| std::mem::replace(&mut is_open, !line.contains(']')));
            within.flat_map(|line| line.trim_end_matches(']').split(',')).collect()
        }
        None => lines.map_while(|line| line.strip_prefix('-')).collect(),
    };
    let names = items.into_iter().map(|item| normalize("", item.trim().trim_matches(['"', '\''])));
    names.filter(|name| !name.is_empty()).collect()
}
