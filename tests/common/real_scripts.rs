//! A real mod's scripts, and the gcc and sslc that they are held against. Benchmarks use this too.

use super::{Project, extension, files_below};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct RealScripts {
    /// The mod's own tree, which is never changed.
    pub folder: PathBuf,
    /// Each script's path in the tree, under the script's stem.
    pub scripts: BTreeMap<String, PathBuf>,
    /// This project holds `mended/`, the copy that gcc needs, and whatever gcc and sslc write.
    pub scratch: Project,
}

/// The lower-case spelling, with `/`, of the path in an `#include` line.
fn mend_line(line: &[u8]) -> Vec<u8> {
    let directive = line.trim_ascii_start().strip_prefix(b"#").map(<[u8]>::trim_ascii_start);
    match directive.is_some_and(|directive| directive.starts_with(b"include")) && line.contains(&b'"') {
        true => line.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }).collect(),
        false => line.to_vec(),
    }
}

fn lower_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase().replace('\\', "/")
}

impl RealScripts {
    /// Takes every script outside `template/`, with `headers/` searched.
    pub fn open(folder: PathBuf) -> RealScripts {
        let mut real = RealScripts { folder, scripts: BTreeMap::new(), scratch: Project::new() };
        for file in files_below(&real.folder).iter().filter(|file| ["ssl", "h"].contains(&&*extension(file))) {
            let path = file.strip_prefix(&real.folder).unwrap();
            let text = std::fs::read(file).unwrap();
            let mended: Vec<u8> = text.split_inclusive(|&byte| byte == b'\n').flat_map(mend_line).collect();
            real.scratch.write(&format!("mended/{}", lower_case(path)), mended);
            if extension(path) == "ssl" && !lower_case(path).starts_with("template/") {
                real.scripts.entry(lower_case(Path::new(path.file_stem().unwrap()))).or_insert(path.to_path_buf());
            }
        }
        real
    }

    /// Writes `<stem>.i`, and returns whether gcc succeeded.
    pub fn gcc(&self, stem: &str) -> bool {
        let source = format!("mended/{}", lower_case(&self.scripts[stem]));
        let arguments = ["-E", "-x", "c", "-P", "-w", "-Imended/headers", &source, "-o", &format!("{stem}.i")];
        self.quietly(Command::new("gcc").args(arguments))
    }

    /// Compiles a file of the scratch folder, and returns `None` if sslc refuses it.
    pub fn sslc(&self, program: &Path, flags: &[&str], file: &str) -> Option<Vec<u8>> {
        let output = format!("{file}.sslc");
        drop(std::fs::remove_file(self.scratch.path(&output)));
        self.quietly(Command::new(program).args(["-q", "-l", "-n"]).args(flags).args([file, "-o", &output]));
        std::fs::read(self.scratch.path(&output)).ok()
    }

    fn quietly(&self, command: &mut Command) -> bool {
        command.current_dir(self.scratch.path("")).stdout(Stdio::null()).stderr(Stdio::null());
        command.status().unwrap_or_else(|error| panic!("{command:?}: {error}")).success()
    }

    /// Runs `vaultbake compile` on the unchanged tree, which writes `ours/<stem>.int`.
    pub fn compile(&self, flags: &[&str]) -> Command {
        let mut command = self.scratch.command(&["compile", "--format", "json"]);
        command.args(flags).arg(format!("-I{}", self.folder.join("headers").display()));
        for (stem, path) in &self.scripts {
            command.arg(self.folder.join(path)).args(["-o", &format!("ours/{stem}.int")]);
        }
        command
    }
}
