use super::*;
use crate::source::{Roots, resolve_folder};

/// A layer, with a mirror's folder `game` inside it.
struct Scratch {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("mirror").tempdir().unwrap();
        Scratch { root: resolve_folder(folder.path()), _folder: folder }
    }

    fn tree(&self) -> Tree {
        Tree::scan(Roots { layers: vec![self.root.clone()], out: self.root.join("out"), ..Roots::default() })
    }

    fn mirror(&self) -> Mirror {
        Mirror::new(self.root.join("game"))
    }

    /// Returns the contents that had to be made, and the problems' codes.
    fn update(&self, mirror: &Mirror, files: &[(&str, &str)]) -> (Vec<String>, Vec<Code>) {
        let wanted: Vec<_> = files
            .iter()
            .map(|&(path, text)| Wanted { path: path.into(), version: Some(version(text)), recipe: text })
            .collect();
        let made = Mutex::new(Vec::new());
        let problems = mirror.update(&self.tree(), &wanted, |text| {
            made.lock().unwrap().push(text.to_string());
            Ok(text.as_bytes().to_vec())
        });
        (made.into_inner().unwrap(), problems.iter().map(|problem| problem.code).collect())
    }

    fn write(&self, path: &str, text: &str) {
        write_atomically(&self.root.join(path), text.as_bytes()).unwrap();
    }

    fn text(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.root.join(path)).ok()
    }
}

#[test]
fn only_what_changed_or_was_lost_is_made() {
    let scratch = Scratch::new();
    let mirror = scratch.mirror();
    scratch.update(&mirror, &[("a/x", "1"), ("b", "2"), ("c", "3")]);
    assert_eq!(scratch.update(&mirror, &[("a/x", "1"), ("b", "4"), ("c", "3")]), (vec!["4".into()], vec![]));
    fs::remove_file(scratch.root.join("game/c")).unwrap();
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "5"), ("b", "4")]), (vec!["5".into()], vec![]));
    fs::remove_file(scratch.root.join("game/a")).unwrap();
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "5"), ("b", "4")]).0, ["5"]);
    assert_eq!(scratch.tree().keys().count(), 0, "a mirror is no input");
}

#[test]
fn a_deleted_folder_comes_back() {
    let scratch = Scratch::new();
    let mirror = scratch.mirror();
    scratch.update(&mirror, &[("a", "1")]);
    fs::remove_dir_all(scratch.root.join("game")).unwrap();
    scratch.update(&mirror, &[("a", "1")]);
    assert_eq!(scratch.text("game/a").unwrap(), "1");
}

#[test]
fn files_of_others_are_neither_replaced_nor_deleted() {
    let scratch = Scratch::new();
    let mirror = scratch.mirror();
    scratch.update(&mirror, &[("edited", "1")]);
    ["edited", "theirs", "equal"].iter().for_each(|name| scratch.write(&format!("game/{name}"), "mine"));
    let (_, problems) = scratch.update(&mirror, &[("edited", "2"), ("theirs", "2"), ("equal", "mine")]);
    assert_eq!(problems, [Code::Conflict; 2]);
    scratch.update(&mirror, &[]);
    for name in ["edited", "theirs", "equal"] {
        assert_eq!(scratch.text(&format!("game/{name}")).unwrap(), "mine");
    }
}

#[test]
fn a_folder_with_sources_is_refused() {
    let scratch = Scratch::new();
    scratch.write("game/deep/source.ssl", "");
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "1")]), (vec![], vec![Code::Conflict]));
    assert_eq!(scratch.tree().keys().count(), 1);
}

#[test]
fn a_file_whose_writing_was_cut_short_is_still_ours() {
    let scratch = Scratch::new();
    scratch.update(&scratch.mirror(), &[("a", "old"), ("b", "old")]);
    let intent = |path: &str| Written {
        path: path.into(),
        hashes: vec![ledger::hash(b"old"), ledger::hash(b"new")],
        ..Written::default()
    };
    ledger::append(&scratch.root.join("game").join(MIRROR_MARKER), &[intent("a"), intent("b")]).unwrap();
    scratch.write("game/b", "new");
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "last"), ("b", "last")]).1, []);
    assert_eq!(scratch.text("game/b").unwrap(), "last");
}

#[test]
#[cfg(unix)]
fn nothing_is_written_outside_the_folder() {
    let scratch = Scratch::new();
    let mirror = scratch.mirror();
    scratch.update(&mirror, &[]);
    scratch.write("sources/keep", "");
    std::os::unix::fs::symlink("../sources", scratch.root.join("game/link")).unwrap();
    assert_eq!(scratch.update(&mirror, &[("../up", "1"), ("link/a", "1")]).1, [Code::Unwritable; 2]);
    assert_eq!((scratch.text("up"), scratch.text("sources/a")), (None, None));
}
