use super::*;
use std::fs;
use vaultbake_source::{Roots, resolve_folder, write_atomically};

/// A layer, with a mirror's folder `game` inside it.
struct ScratchMirror {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl ScratchMirror {
    fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("mirror").tempdir().unwrap();
        ScratchMirror { root: resolve_folder(folder.path()), _folder: folder }
    }

    fn tree(&self) -> Tree {
        Tree::scan(Roots { layers: vec![self.root.clone()], out: self.root.join("out"), ..Roots::default() })
    }

    fn mirror(&self) -> Mirror {
        Mirror::new(self.root.join("game"))
    }

    /// Returns the contents that had to be made, and the problems' codes.
    fn update(&self, mirror: &Mirror, files: &[(&str, &str)]) -> (Vec<String>, Vec<Code>) {
        let wanted: Vec<_> = files.iter().map(|&(path, text)| Wanted::new(path, Some(version(text)), text)).collect();
        let made = Mutex::new(Vec::new());
        let problems = mirror.update(&self.tree(), &wanted, |file| {
            made.lock().unwrap().push(file.recipe.to_string());
            Ok(file.made(file.recipe.into()))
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
    let scratch = ScratchMirror::new();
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
    let scratch = ScratchMirror::new();
    let mirror = scratch.mirror();
    scratch.update(&mirror, &[("a", "1")]);
    fs::remove_dir_all(scratch.root.join("game")).unwrap();
    scratch.update(&mirror, &[("a", "1")]);
    assert_eq!(scratch.text("game/a").unwrap(), "1");
}

#[test]
fn files_of_others_are_neither_replaced_nor_deleted() {
    let scratch = ScratchMirror::new();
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
    let scratch = ScratchMirror::new();
    scratch.write("game/deep/source.ssl", "");
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "1")]), (vec![], vec![Code::Conflict]));
    assert_eq!(scratch.tree().keys().count(), 1);
}

#[test]
fn a_file_whose_writing_was_cut_short_is_still_ours() {
    let scratch = ScratchMirror::new();
    scratch.update(&scratch.mirror(), &[("a", "old"), ("b", "old")]);
    let intent = |path: &str| WrittenFile {
        path: path.into(),
        hashes: vec![ledger::hash(b"old"), ledger::hash(b"new")],
        ..WrittenFile::default()
    };
    ledger::append(&scratch.root.join("game").join(MIRROR_MARKER), &[intent("a"), intent("b")]).unwrap();
    scratch.write("game/b", "new");
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "last"), ("b", "last")]).1, []);
    assert_eq!(scratch.text("game/b").unwrap(), "last");
}

#[test]
#[cfg(unix)]
fn nothing_is_written_outside_the_folder() {
    let scratch = ScratchMirror::new();
    let mirror = scratch.mirror();
    scratch.update(&mirror, &[]);
    scratch.write("sources/keep", "");
    std::os::unix::fs::symlink("../sources", scratch.root.join("game/link")).unwrap();
    assert_eq!(scratch.update(&mirror, &[("../up", "1"), ("link/a", "1")]).1, [Code::Unwritable; 2]);
    assert_eq!((scratch.text("up"), scratch.text("sources/a")), (None, None));
}

#[test]
fn what_a_power_cut_leaves_of_a_file_is_replaced_but_an_edit_is_not() {
    let whole = "x".repeat(1300);
    let holed = format!("{}{}{}", &whole[..512], "\0".repeat(512), &whole[1024..]);
    let remains = [("", true), ("\0\0\0", true), (&whole[..1024], true), (&holed, true), ("earlier", true)];
    for (left, is_healed) in remains.into_iter().chain([(&whole[..1000], false), ("mine", false)]) {
        let scratch = ScratchMirror::new();
        for text in ["earlier", &whole] {
            scratch.update(&scratch.mirror(), &[("a", text)]);
        }
        scratch.write("game/a", left);
        let (_, problems) = scratch.update(&scratch.mirror(), &[("a", &whole)]);
        assert_eq!(problems, Vec::from_iter((!is_healed).then_some(Code::Conflict)));
        assert_eq!(scratch.text("game/a").unwrap(), if is_healed { &whole } else { left });
    }
}

#[test]
fn a_damaged_ledger_is_made_anew_and_no_file_is_lost() {
    for damaged in ["", "\0\0\0\0", r#"{"vaultbake":"the fi"#] {
        let scratch = ScratchMirror::new();
        scratch.update(&scratch.mirror(), &[("same", "1"), ("a/changed", "1")]);
        scratch.write("game/.vaultbake-files", damaged);
        assert_eq!(scratch.update(&scratch.mirror(), &[("same", "1"), ("a/changed", "2")]).1, [Code::SetAside]);
        assert_eq!(scratch.text(&format!("game/.vaultbake-kept/a/changed.{}", ledger::hash(b"1"))).unwrap(), "1");

        scratch.write("game/theirs", "mine");
        let (_, problems) = scratch.update(&scratch.mirror(), &[("same", "3"), ("a/changed", "3"), ("theirs", "3")]);
        assert_eq!(problems, [Code::Conflict]);
        assert_eq!(["game/same", "game/a/changed"].map(|path| scratch.text(path).unwrap()), ["3", "3"]);
    }
}

#[test]
fn a_ledger_from_a_newer_release_is_left_alone() {
    let scratch = ScratchMirror::new();
    scratch.write("game/.vaultbake-files", r#"{"vaultbake":"the files that it wrote here","version":2}"#);
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "1")]), (vec![], vec![Code::Unwritable]));
}

#[test]
fn after_a_restart_the_latest_files_are_compared_once() {
    let scratch = ScratchMirror::new();
    scratch.update(&scratch.mirror(), &[("a", "1")]);
    let ledger = fs::File::options().write(true).open(scratch.root.join("game").join(MIRROR_MARKER)).unwrap();
    ledger.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000)).unwrap();
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "1")]).0, ["1"]);
    assert_eq!(scratch.update(&scratch.mirror(), &[("a", "1")]).0, [""; 0]);
}

#[test]
fn bytes_of_another_version_are_not_taken_for_the_wanted_one() {
    let scratch = ScratchMirror::new();
    let mirror = scratch.mirror();
    let newer = |_: &Wanted<()>| Ok(Made { bytes: "2".into(), version: Some(version("2")) });
    mirror.update(&scratch.tree(), &[Wanted::new("a", Some(version("1")), ())], newer);
    assert!(!mirror.is_current());
    assert_eq!(scratch.update(&mirror, &[("a", "1")]).0, ["1"]);
    assert!(mirror.is_current());
}

#[test]
fn a_read_only_file_is_replaced_and_deleted_like_any_other() {
    let scratch = ScratchMirror::new();
    let mirror = scratch.mirror();
    for (text, read_only) in [("1", false), ("1", true), ("2", true), ("2", false), ("2", true)] {
        let wanted = [Wanted { read_only, ..Wanted::new("a", Some(version(text)), ()) }];
        assert_eq!(mirror.update(&scratch.tree(), &wanted, |file| Ok(file.made(text.into()))), []);
        assert_eq!(scratch.text("game/a").unwrap(), text);
        assert_eq!(scratch.root.join("game/a").metadata().unwrap().permissions().readonly(), read_only);
    }
    scratch.update(&mirror, &[]);
    assert_eq!(scratch.text("game/a"), None);
}
