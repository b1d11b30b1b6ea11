//! `file:` URIs, to paths and back.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'~').remove(b':');

pub fn to_path(uri: &str) -> Option<PathBuf> {
    path_text(uri, cfg!(windows)).map(PathBuf::from)
}

pub fn of_path(path: &Path) -> String {
    uri_text(&path.to_string_lossy(), cfg!(windows))
}

fn path_text(uri: &str, is_windows: bool) -> Option<String> {
    let rest = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8_lossy();
    let rest = rest.strip_prefix("localhost").filter(|path| path.starts_with('/')).unwrap_or(&rest);
    Some(match rest.strip_prefix('/') {
        Some(on_drive) if is_windows => on_drive.replace('/', "\\"),
        None if is_windows => format!("//{rest}").replace('/', "\\"),
        _ => rest.into(),
    })
}

fn uri_text(path: &str, is_windows: bool) -> String {
    let path = if is_windows { path.replace('\\', "/") } else { path.into() };
    let (start, path) = match path.strip_prefix("//") {
        Some(on_server) if is_windows => ("file://", on_server),
        _ => ("file:///", path.trim_start_matches('/')),
    };
    format!("{start}{}", utf8_percent_encode(path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_each_system_go_there_and_back() {
        for (path, uri, is_windows) in [
            ("/my mod/é#1.ssl", "file:///my%20mod/%C3%A9%231.ssl", false),
            (r"C:\Fallout 2\a.ssl", "file:///C:/Fallout%202/a.ssl", true),
            (r"\\server\share\a.ssl", "file://server/share/a.ssl", true),
        ] {
            assert_eq!((uri_text(path, is_windows), path_text(uri, is_windows)), (uri.into(), Some(path.into())));
        }
        assert_eq!(path_text("file:///c%3A/a.ssl", true).unwrap(), r"c:\a.ssl");
        assert_eq!(path_text("untitled:Untitled-1", false), None);
    }
}
