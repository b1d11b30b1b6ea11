//! Runs the real binary in a throwaway folder. Each test program uses a part of this module.
#![allow(dead_code)]

pub mod real_scripts;
pub mod watching;

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use vaultbake_schemas::frm::Frm;

pub const BINARY: &str = env!("CARGO_BIN_EXE_vaultbake");

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns the folder or program that an environment variable names. The test must list the variable in `#[needs]`.
pub fn given(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable).unwrap_or_else(|| panic!("this test needs {variable}"));
    // Under Wine the path has no drive, and the program under test runs on another.
    std::path::absolute(repository("").join(path)).unwrap()
}

pub fn corpus() -> PathBuf {
    given("VAULTBAKE_CORPUS")
}

/// Every file below a folder, sorted.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.path().to_path_buf()).collect()
}

/// Returns the path's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn read_frm(path: &Path) -> Frm {
    Frm::from_bytes(&fs::read(path).unwrap()).unwrap()
}

/// Every published file of an output folder, by its path there.
pub fn outputs(out: &Path) -> BTreeMap<String, Vec<u8>> {
    let named = files_below(out)
        .into_iter()
        .map(|path| (path.strip_prefix(out).unwrap().to_string_lossy().replace('\\', "/"), path));
    named.filter(|(name, _)| !name.starts_with(".cache/")).map(|(name, path)| (name, fs::read(path).unwrap())).collect()
}

pub struct Project {
    folder: tempfile::TempDir,
}

impl Project {
    pub fn new() -> Project {
        Project::below(&std::env::temp_dir())
    }

    pub fn below(parent: &Path) -> Project {
        Project { folder: tempfile::Builder::new().prefix("vaultbake").tempdir_in(parent).unwrap() }
    }

    pub fn with(files: &[(&str, &str)]) -> Project {
        let project = Project::new();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A copy of a folder of `tests/cases`.
    pub fn from_case(case: &str) -> Project {
        let project = Project::new();
        project.copy(&repository("tests/cases").join(case), "");
        project
    }

    /// A copy of the sample game, with the root config.
    pub fn sample() -> Project {
        let project = Project::new();
        project.copy(&repository("sample"), "sample");
        project.copy(&repository("config.toml"), "config.toml");
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.read(path)).unwrap()
    }

    pub fn remove(&self, path: &str) {
        // Under Wine, `remove_dir_all` never returns from a folder that is being watched.
        for entry in walkdir::WalkDir::new(self.path(path)).follow_root_links(false).contents_first(true) {
            let entry = entry.unwrap();
            // Wine does not delete a read-only file.
            #[cfg(windows)]
            {
                let mut permissions = fs::symlink_metadata(entry.path()).unwrap().permissions();
                if permissions.readonly() {
                    #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute")]
                    permissions.set_readonly(false);
                    fs::set_permissions(entry.path(), permissions).unwrap();
                }
            }
            if entry.file_type().is_dir() { fs::remove_dir(entry.path()) } else { fs::remove_file(entry.path()) }
                .unwrap();
        }
    }

    /// Copies a file, or a folder's contents, to `to`. The copies are writable.
    pub fn copy(&self, from: &Path, to: &str) {
        for file in files_below(from) {
            let target: PathBuf = Path::new(to).join(file.strip_prefix(from).unwrap()).components().collect();
            self.write(target.to_str().unwrap(), fs::read(&file).unwrap());
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.folder.path()).env_remove("GITHUB_WORKSPACE").env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs `build --format json` with further arguments.
    pub fn build(&self, arguments: &[&str]) -> Run {
        self.run(&[&["build", "--format", "json"], arguments].concat())
    }

    /// The `assets` of `out/manifest.json`.
    pub fn assets(&self) -> Value {
        self.json("out/manifest.json")["assets"].take()
    }

    /// The JSON that a key's `file` holds.
    pub fn asset(&self, key: &str) -> Value {
        let assets = self.assets();
        self.json(&format!("out/{}", assets[key]["file"].as_str().unwrap_or_else(|| panic!("no {key} in {assets}"))))
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { status: output.status.code().unwrap_or_else(|| panic!("killed: {stderr}")), stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    pub fn expect(self, status: i32) -> Run {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    /// The objects of `--format json` that have this `type`.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.filter(|event| event["type"] == kind).collect()
    }

    pub fn built(&self) -> Value {
        self.events("built").pop().unwrap_or_else(|| panic!("no `built` in {self:?}"))
    }

    /// Lists each diagnostic as `code file:line`, or as `code file` where it has no line.
    pub fn problems(&self) -> Vec<String> {
        self.events("diagnostic").iter().map(describe).collect()
    }
}

pub fn describe(diagnostic: &Value) -> String {
    let line = diagnostic["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
    let text = format!("{} {}{line}", diagnostic["code"].as_str().unwrap(), diagnostic["file"].as_str().unwrap_or(""));
    text.trim_end().to_owned()
}
