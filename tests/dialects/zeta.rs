//! The Loom sources of zeta (dphrygian/zeta at 2b32760), made ready to compile. The benchmark uses this too.

use std::fs;
use std::path::Path;

pub const COMPILER: &str = "Projects/Main/Tools/loom.py";

/// Each typo is given as its file, its line, and the text that the end of that line lacks.
pub const TYPOS: [(&str, usize, &str); 3] =
    [("bt.loom", 977, ","), ("bt.loom", 989, ","), ("entities_scripting.loom", 61, " )")];

/// Each file's name and bytes, sorted.
pub fn sources(tree: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(tree.join("Projects/Main/Raw/Config")).unwrap().map(Result::unwrap);
    let mut files: Vec<_> =
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect();
    files.retain(|(name, _)| name.ends_with(".loom"));
    files.sort();
    files
}

pub fn mended(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mend = |(line, number): (&[u8], usize)| match TYPOS.iter().find(|typo| (typo.0, typo.1) == (name, number)) {
        Some((.., missing)) => [line.trim_ascii_end(), missing.as_bytes(), b"\n"].concat(),
        None => line.to_vec(),
    };
    bytes.split_inclusive(|&byte| byte == b'\n').zip(1..).flat_map(mend).collect()
}

/// The `[reactions]` section, with the signatures that the game's own compiler has.
pub fn config(tree: &Path) -> String {
    let compiler = fs::read_to_string(tree.join(COMPILER)).unwrap();
    let table = compiler.split_once("arglookup = {").unwrap().1.split_once('}').unwrap().0;
    let signature = |line: &str| {
        let (name, arguments) = line.split('#').next()?.split_once(':')?;
        Some(format!("{} = {}\n", name.trim(), arguments.trim().trim_end_matches(',')))
    };
    let signatures: String = table.lines().filter_map(signature).collect();
    format!("[reactions]\nliteral_for_expression = \"warning\"\n[reactions.signatures]\n{signatures}")
}
