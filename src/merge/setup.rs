//! Makes vaultbake the diff driver and the merge driver of a repository.

use super::git;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_habits::TextFile;
use vaultbake_source::{UserFile, cannot_read, cannot_write};

const BOTH: &str = "diff=vaultbake merge=vaultbake";
/// Mods spell extensions in any letter case. Text has a good diff already.
const ATTRIBUTES: [(&str, &str); 7] = [
    ("*.[mM][aA][pP]", BOTH),
    ("*.[pP][rR][oO]", BOTH),
    ("*.[fF][rR][mM0-5]", "diff=vaultbake"),
    ("*.[iI][nN][tT]", "diff=vaultbake"),
    ("*.[mM][aA][pP].json", "merge=vaultbake"),
    ("*.[pP][rR][oO].json", "merge=vaultbake"),
    ("*.[mM][sS][gG]", "merge=vaultbake"),
];

/// How git's shell is to call this program: by its name if that leads here, and else by its path.
fn program() -> String {
    let own = std::env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
    let name = format!("vaultbake{}", std::env::consts::EXE_SUFFIX);
    let folders = Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
    if folders.iter().find_map(|folder| dunce::canonicalize(folder.join(&name)).ok()).as_ref() == Some(&own) {
        return "vaultbake".into();
    }
    format!("'{}'", own.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace('\'', r"'\''"))
}

/// Works on the repository of the working folder, and returns a line for each thing that it did.
pub fn set_up_git(config: Option<&Path>) -> Result<Vec<String>, Diagnostic> {
    let here = Path::new(".");
    let ask = |question| {
        git::run(here, ["rev-parse", question]).map(|answer| String::from_utf8_lossy(&answer).trim_end().to_owned())
    };
    let path = PathBuf::from(ask("--show-toplevel")?).join(".gitattributes");
    let old = match std::fs::read(&path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            return Err(cannot_read(".gitattributes", &error));
        }
        read => read.unwrap_or_default(),
    };
    let mut file = TextFile::new(old, encoding_rs::UTF_8).with_line_feeds();
    let lines = ATTRIBUTES.map(|(pattern, attributes)| format!("{pattern} {attributes}"));
    let missing = Vec::from_iter(lines.into_iter().filter(|line| !file.lines().contains(line)));
    let mut done = Vec::new();
    if !missing.is_empty() {
        let written = file.append(&missing).map_err(std::io::Error::other);
        written
            .and_then(|()| UserFile::find(&path)?.write_durably(file.bytes()))
            .map_err(|error| cannot_write(&path, error))?;
        done.extend(missing.iter().map(|line| format!(".gitattributes: added {line}")));
    }
    // Git runs a driver at the top of the repository, which need not be where the config is.
    let (prefix, usual) = (ask("--show-prefix")?, Path::new("config.toml"));
    let config = config.or(Some(usual).filter(|usual| !prefix.is_empty() && usual.exists()));
    let config = config
        .map(|config| Path::new(&prefix).join(config).to_string_lossy().replace('\\', "/").replace('\'', r"'\''"));
    let (program, config) = (program(), config.map(|config| format!(" --config '{config}'")).unwrap_or_default());
    for (name, value) in [
        ("diff.vaultbake.command", format!("{program} diff{config} --")),
        ("merge.vaultbake.name", "vaultbake's merge of maps, prototypes and messages".into()),
        ("merge.vaultbake.driver", format!("{program} merge{config} --path=%P -- %O %A %B")),
    ] {
        git::run(here, ["config", "--local", name, &value])?;
        done.push(format!("git config: set {name} to {value}"));
    }
    Ok(done)
}
