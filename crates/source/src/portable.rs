//! Which paths are safe to write below a folder, on every system.

use std::io;
use std::path::Path;

const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// Why a path with `/` would lead out of its folder, or could not be a file on Windows.
pub fn check_portable(path: &str) -> Result<(), String> {
    let parts = || path.split('/');
    if path.starts_with('/') || path.as_bytes().get(1) == Some(&b':') {
        Err("it is an absolute path".into())
    } else if parts().any(|part| part == "..") {
        Err("it climbs out of the folder with `..`".into())
    } else if let Some(bad) = path.chars().find(|&c| c < ' ' || r#"<>:"|?*\"#.contains(c)) {
        Err(format!("Windows does not allow {bad:?} in a name"))
    } else if parts().any(|part| part.is_empty() || part.ends_with(['.', ' '])) {
        Err("Windows does not allow a name that is empty, or that ends in a dot or a space".into())
    } else if let Some(device) = parts().find(|part| is_device(part)) {
        Err(format!("Windows reserves the name `{device}` for a device"))
    } else {
        Ok(())
    }
}

/// An extension does not make a device's name a file's.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    DEVICES.contains(&stem.as_str())
        || port.is_some_and(|digit| digit.chars().count() == 1 && "123456789¹²³".contains(digit))
}

/// Fails if a link on the way to `file` leads out of `folder`, which must be free of links itself.
pub fn check_stays_inside(folder: &Path, file: &Path) -> io::Result<()> {
    match super::resolve_folder(file.parent().unwrap_or(folder)) {
        real if real.starts_with(folder) => Ok(()),
        real => Err(io::Error::other(format!("a link leads out of the folder, to {}", real.display()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_device_names_are_reserved() {
        for path in ["CON", "a/nul.txt", "Aux .tar.gz", "com1/x", "LPT².msg"] {
            assert!(check_portable(path).unwrap_err().contains("reserves"), "{path}");
        }
        for path in ["console.ssl", "com10", "com.h", "a/x.con", ".hidden", "a..b", "é t/é.msg"] {
            assert_eq!(check_portable(path), Ok(()), "{path}");
        }
    }
}
