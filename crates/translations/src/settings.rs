//! The one setting of msg2po's `.bgforge.yml` that decides what a template holds.

use vaultbake_keys::normalize;

pub const FILE_NAME: &str = ".bgforge.yml";

/// Reads the list under `skip_files`, in either of YAML's ways of writing a list.
pub fn skipped_files(yaml: &str) -> Vec<String> {
    let lines = yaml.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let mut lines = lines.filter(|line| !line.is_empty());
    let Some(first) = lines.find_map(|line| line.strip_prefix("skip_files")?.trim_start().strip_prefix(':')) else {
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
