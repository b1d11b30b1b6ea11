//! Random edits, deletions and renames of every kind of asset under a real watcher, against clean builds.

use crate::common::watching::PATIENCE;
use crate::common::{Project, extension, files_below, repository};
use crate::{broken_output, rounds};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const CONFIGS: [&str; 4] =
    ["", "language = 'russian'", "scripts.optimize = 2\nscripts.select = 'listed'", "atlas.max_size = 256"];

struct Editor {
    project: Project,
    random: fastrand::Rng,
    originals: Vec<(String, Vec<u8>)>,
    log: Vec<String>,
}

impl Editor {
    /// Bytes that are still valid, most of the time.
    fn edited(&mut self, path: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
        let number = self.random.u8(1..60);
        let last = bytes.len().saturating_sub(1);
        match &*extension(path) {
            _ if bytes.len() < 40 => {}
            "msg" => bytes
                .extend(format!("{{{}}}{{}}{{{number}}}\n", self.random.choice([100, 101, 200, 999]).unwrap()).bytes()),
            "ssl" => bytes.extend(format!("\nvariable v{};\n", self.random.u32(..)).bytes()),
            "h" if self.random.bool() => bytes.extend(format!("\n#define M{} {number}\n", self.random.u32(..)).bytes()),
            "h" => {
                let digits: Vec<usize> =
                    (1..last).filter(|&at| bytes[at - 1] == b'(' && bytes[at].is_ascii_digit()).collect();
                self.random.choice(digits).into_iter().for_each(|at| bytes[at] = b'1' + number % 9);
            }
            "lst" => {
                let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
                lines.rotate_left(1);
                bytes = lines.concat();
            }
            "pal" => bytes[usize::from(number)] = number,
            // The last pixel, a prototype's message number, and a map's first hex.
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
        // By kind first, or sprites would crowd out the one map and the one palette.
        let kinds: std::collections::BTreeSet<String> =
            self.originals.iter().map(|(name, _)| extension(name.as_ref())).collect();
        let kind = self.random.choice(kinds).unwrap();
        let of_kind: Vec<_> = self.originals.iter().filter(|(name, _)| extension(name.as_ref()) == kind).collect();
        let (name, original) = self.random.choice(of_kind).unwrap().clone();
        let layer = self.random.choice(["base", "mod"]).unwrap();
        let (path, action) = (format!("{layer}/{name}"), self.random.u8(..20));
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
                let settings = self.random.choice(CONFIGS).unwrap();
                self.save("config.toml", format!("layers = ['base', 'mod']\n{settings}").as_bytes());
            }
            _ => self.restore(),
        }
    }

    /// Like a branch switch.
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

#[test]
fn a_watched_tree_equals_a_clean_build() {
    let sample = repository("sample");
    let read = |path: &PathBuf| {
        (path.strip_prefix(&sample).unwrap().to_str().unwrap().to_owned(), std::fs::read(path).unwrap())
    };
    let mut editor = Editor {
        project: Project::with(&[("config.toml", "layers = ['base', 'mod']"), ("mod/.keep", "")]),
        random: fastrand::Rng::with_seed(rounds("VAULTBAKE_SEED", 1) as u64),
        originals: files_below(&sample).iter().map(read).collect(),
        log: Vec::new(),
    };
    editor.restore();
    let watching = editor.project.watch(&["--grace", "1"]);
    let mut comparisons = 0;
    while editor.log.len() < rounds("VAULTBAKE_STEPS", 120) {
        let before = editor.log.len();
        for _ in 0..editor.random.usize(1..8) {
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
        watching.drain(Duration::ZERO);
        comparisons += 1;
    }
    println!("{} steps, {comparisons} comparisons", editor.log.len());
}
