//! Makes random edits, deletions, renames and branch switches of every kind of asset, and compares the outputs with
//! those of clean builds. A real watcher follows the changes, and so do one-off builds during which a file keeps
//! changing. The index and a package, which start from what earlier runs cached, are held against clean ones too.

use crate::common::watching::{PATIENCE, eventually};
use crate::common::{Project, extension, files_below, outputs, repository};
use crate::{broken_output, rounds};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const CONFIG: &str = "layers = ['base', 'mod']\npackages = [{ name = 'all', to = 'release/all.dat' }]\n";
const SETTINGS: [&str; 5] = [
    "",
    "language = 'russian'",
    "scripts.optimize = 2\nscripts.select = 'listed'",
    "atlas.max_size = 256",
    "translations = 'po'",
];
const TRANSLATION: &str = "#: dialog/keeper.msg:100 dialog/door.msg:100\nmsgid \"Look\"\nmsgstr \"Regarde\"\n";
/// The index and the package are compared at every so many comparisons of the manifest.
const RARE_COMPARISON: usize = 5;

struct RandomEditor {
    project: Project,
    random: fastrand::Rng,
    originals: Vec<(String, Vec<u8>)>,
    /// These are the files of the branch that is not checked out.
    other_branch: BTreeMap<PathBuf, Vec<u8>>,
    log: Vec<String>,
}

impl RandomEditor {
    /// Returns the file's bytes with an edit that usually leaves them valid.
    fn edited(&mut self, path: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
        let number = self.random.u8(1..60);
        let last = bytes.len().saturating_sub(1);
        match &*extension(path) {
            _ if bytes.len() < 40 => {}
            "msg" => bytes
                .extend(format!("{{{}}}{{}}{{{number}}}\n", self.random.choice([100, 101, 200, 999]).unwrap()).bytes()),
            "po" => {
                let message = self.random.u16(101..);
                bytes.extend(format!("\n#: dialog/door.msg:{message}\nmsgid \"{message}\"\nmsgstr \"a\"\n").bytes());
            }
            "ssl" => bytes.extend(format!("\nvariable v{};\n", self.random.u32(..)).bytes()),
            "h" if self.random.bool() => bytes.extend(format!("\n#define M{} {number}\n", self.random.u32(..)).bytes()),
            "h" | "txt" | "gam" => {
                let digits: Vec<usize> =
                    (1..last).filter(|&at| b"(=".contains(&bytes[at - 1]) && bytes[at].is_ascii_digit()).collect();
                self.random.choice(digits).into_iter().for_each(|at| bytes[at] = b'1' + number % 9);
            }
            "lst" => {
                let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
                lines.rotate_left(1);
                bytes = lines.concat();
            }
            "pal" => bytes[usize::from(number)] = number,
            // These edits change a sprite's last pixel, a prototype's message number, and a map's start hex.
            "frm" => bytes[last] = number,
            "pro" => bytes[7] = number,
            "map" => bytes[23] = number,
            _ => bytes.push(b'\n'),
        }
        bytes
    }

    fn save(&mut self, path: &str, bytes: &[u8]) {
        match self.random.u8(..3) {
            0 if self.project.path(path).parent().unwrap().exists() => {
                self.project.write(".saving", bytes);
                return std::fs::rename(self.project.path(".saving"), self.project.path(path)).unwrap();
            }
            1 => drop(std::fs::remove_file(self.project.path(path))),
            _ => {}
        }
        self.project.write(path, bytes);
    }

    fn step(&mut self) {
        // The kind is picked first, or sprites would crowd out the one map and the one palette.
        let kinds: std::collections::BTreeSet<String> =
            self.originals.iter().map(|(name, _)| extension(name.as_ref())).collect();
        let kind = self.random.choice(kinds).unwrap();
        let of_kind: Vec<_> = self.originals.iter().filter(|(name, _)| extension(name.as_ref()) == kind).collect();
        let (name, original) = self.random.choice(of_kind).unwrap().clone();
        let layer = self.random.choice(["base", "mod"]).unwrap();
        let (path, action) = (format!("{layer}/{name}"), self.random.u8(..23));
        let full = self.project.path(&path);
        self.log.push(format!("{action} {path}"));
        let rename = |from: &Path, to: PathBuf| drop(std::fs::rename(from, to));
        match action {
            0..=7 => {
                let bytes = self.edited(&full, std::fs::read(&full).unwrap_or(original));
                self.save(&path, &bytes);
            }
            8..=12 => self.save(&path, &original),
            13 => self.save(&path, &original[..original.len() / 2]),
            14 | 15 => drop(std::fs::remove_file(full)),
            16 => rename(&full, full.with_file_name(format!("other{}.{kind}", self.random.u8(..2)))),
            17 if name.contains('/') => {
                let (folder, moved) = (full.parent().unwrap(), self.project.path(&format!("{layer}/moved")));
                drop(std::fs::remove_dir_all(&moved));
                rename(folder, moved);
            }
            18 => {
                let settings = self.random.choice(SETTINGS).unwrap();
                self.save("config.toml", [CONFIG, settings].concat().as_bytes());
            }
            19 => self.switch_branch(),
            20 => {
                // The second switch lands in the build that the first one starts.
                self.switch_branch();
                std::thread::sleep(Duration::from_millis(self.random.u64(8..40)));
                self.switch_branch();
            }
            21 => {
                let pause = Duration::from_millis(self.random.u64(10..60));
                self.flap(|_| std::thread::sleep(pause));
            }
            _ => self.restore(),
        }
    }

    /// As git does, this deletes each file that differs and writes it anew.
    fn switch_branch(&mut self) {
        let files = ["base", "mod"].into_iter().flat_map(|layer| files_below(&self.project.path(layer)));
        let present: BTreeMap<_, _> = files.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
        let wanted = std::mem::replace(&mut self.other_branch, present.clone());
        for (path, _) in present.iter().filter(|(path, bytes)| !wanted.is_empty() && wanted.get(*path) != Some(bytes)) {
            std::fs::remove_file(path).unwrap();
        }
        for (path, bytes) in wanted.iter().filter(|(path, bytes)| present.get(*path) != Some(bytes)) {
            self.project.write(path.to_str().unwrap(), bytes);
        }
    }

    /// For as long as `meanwhile` runs, a file that many jobs read goes from A to B to A. It ends as B.
    fn flap(&mut self, meanwhile: impl FnOnce(&Project)) {
        let is_shared = |path: &PathBuf| ["h", "lst", "pal", "pro"].contains(&&*extension(path));
        let mut shared = Vec::from_iter(files_below(&self.project.path("base")).into_iter().filter(is_shared));
        let kind = self.random.choice(["h", "h", "lst", "pal", "pro"]).unwrap();
        shared.retain(|path| extension(path) == kind);
        let Some(path) = self.random.choice(shared) else { return meanwhile(&self.project) };
        self.log.push(format!("flap {}", path.display()));
        let first = std::fs::read(&path).unwrap();
        let versions = [first.clone(), (0..4).fold(first, |bytes, _| self.edited(&path, bytes))];
        let (project, done) = (&self.project, AtomicBool::new(false));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    for bytes in &versions {
                        project.write(".flapping", bytes);
                        // Windows refuses while a build has the file open.
                        eventually("a save", || std::fs::rename(project.path(".flapping"), &path).is_ok());
                        std::thread::sleep(Duration::from_micros(300));
                    }
                }
            });
            meanwhile(project);
            done.store(true, Ordering::Relaxed);
        });
    }

    fn restore(&mut self) {
        drop(std::fs::remove_dir_all(self.project.path("base/moved")));
        for (name, bytes) in &self.originals {
            drop(std::fs::remove_file(self.project.path(&format!("mod/{name}"))));
            if !std::fs::read(self.project.path(&format!("base/{name}"))).is_ok_and(|present| present == *bytes) {
                self.project.write(&format!("base/{name}"), bytes);
            }
        }
    }
}

/// Under `watch` a failing asset stays, marked stale; a clean build leaves it out.
fn fresh_assets(project: &Project) -> Value {
    let mut assets = project.assets();
    assets.as_object_mut().unwrap().retain(|_, entry| entry["stale"] != true);
    assets
}

/// Returns whether there was a package to compare.
fn assert_index_and_package_are_clean(project: &Project) -> bool {
    let clean = Project::new();
    let clean_out = clean.path("out").to_str().unwrap().to_owned();
    for question in [&["check"][..], &["refs", "gvar:0"]] {
        let answer = |out: &str| {
            let run = project.run(&[question, &["--format", "json", "--out", out]].concat());
            [run.events("diagnostic"), run.events("reference")]
        };
        assert_eq!(answer("out"), answer(&clean_out));
    }
    // A package with an error is not written, and the one before it stays.
    let package =
        |out: &str| (project.run(&["package", "--out", out]).status == 0).then(|| project.read("release/all.dat"));
    let from_cache = package("out");
    drop(std::fs::remove_dir_all(project.path("release")));
    assert!(from_cache == package(&clean_out), "the package differs");
    from_cache.is_some()
}

fn editor() -> RandomEditor {
    let mut originals =
        Vec::from_iter(["sample", "tests/cases/world"].into_iter().flat_map(|it| outputs(&repository(it))));
    originals.extend(["fr", "ru"].map(|language| (format!("text/po/{language}.po"), TRANSLATION.into())));
    let mut editor = RandomEditor {
        project: Project::with(&[("config.toml", CONFIG), ("mod/.keep", "")]),
        random: fastrand::Rng::with_seed(rounds("VAULTBAKE_SEED", 1) as u64),
        originals,
        other_branch: BTreeMap::new(),
        log: Vec::new(),
    };
    editor.restore();
    editor
}

#[test]
fn a_file_that_changes_in_mid_build_leaves_nothing_wrong_in_the_cache() {
    let mut editor = editor();
    for round in 0..rounds("VAULTBAKE_FLAPS", 30) {
        if round % 5 == 0 {
            editor.restore();
            editor.project.build(&[]);
        }
        editor.flap(|project| drop(project.build(&[])));
        let clean = Project::new();
        editor.project.build(&["--out", clean.path("out").to_str().unwrap()]);
        editor.project.build(&[]);
        assert!(editor.project.assets() == clean.assets(), "differs in round {round}, after {:?}", editor.log.last());
    }
}

#[test]
fn a_watched_tree_equals_a_clean_build() {
    let mut editor = editor();
    let watching = editor.project.watch(&["--grace", "1"]);
    let (mut comparisons, mut packages) = (0, 0);
    while editor.log.len() < rounds("VAULTBAKE_STEPS", 120) {
        let before = editor.log.len();
        for _ in 0..editor.random.usize(1..=rounds("VAULTBAKE_BURST", 7)) {
            editor.step();
            std::thread::sleep(Duration::from_millis(editor.random.choice([0, 0, 3, 15]).unwrap()));
        }
        let clean = Project::new();
        let status = editor.project.build(&["--out", clean.path("out").to_str().unwrap()]).status;
        let deadline = Instant::now() + PATIENCE;
        let is_equal = || match status {
            0 => editor.project.read("out/manifest.json") == clean.read("out/manifest.json"),
            _ => fresh_assets(&editor.project) == clean.assets(),
        };
        while !is_equal() {
            assert!(Instant::now() < deadline, "differs after step {before}, then {:?}", &editor.log[before..]);
            watching.drain(Duration::from_millis(10));
        }
        assert_eq!(broken_output(&editor.project), None);
        if comparisons % RARE_COMPARISON == 0 {
            packages += usize::from(assert_index_and_package_are_clean(&editor.project));
        }
        watching.drain(Duration::ZERO);
        comparisons += 1;
    }
    println!("{} steps, {comparisons} comparisons, {packages} packages", editor.log.len());
    assert!(packages > 0);
}
