//! Scripts without source: listings, decompiling, building and naming.

#[path = "../common/mod.rs"]
mod common;

mod building;
mod idioms;
mod listing;
mod naming;
mod reports;
mod source;

use common::{Project, Run};

const FERRY: &str = include_str!("ferry.ssl");
const KEY: &str = "scripts/ferry.int";

fn compile(project: &Project, source: impl AsRef<[u8]>, flags: &[&str]) -> Vec<u8> {
    project.write("work/in.ssl", source);
    project.run(&[&["compile", "-q", "-n"], flags, &["work/in.ssl", "-o", "work/in.int"]].concat()).expect(0);
    project.read("work/in.int")
}

/// The flags that a decompiled source gives on its first line.
fn flags_of(source: &[u8]) -> Vec<&str> {
    let first_line = str::from_utf8(source.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
    let flags = first_line.split_once("vaultbake compile ").unwrap_or_else(|| panic!("{first_line}")).1;
    flags.trim_end_matches(" */").split(' ').collect()
}

fn recompile(project: &Project, source: &[u8]) -> Vec<u8> {
    compile(project, source, &flags_of(source))
}

fn assemble(project: &Project, listing: impl AsRef<[u8]>) -> Vec<u8> {
    project.write("work/in.asm", listing);
    project.run(&["encode", "work/in.asm", "-o", "work/assembled.int"]).expect(0);
    let bytes = project.read("work/assembled.int");
    project.remove("work/assembled.int");
    bytes
}

/// A project whose layer has one script, and that only as bytecode.
fn with_script(source: &str) -> Project {
    let project = Project::with(&[("config.toml", "layers = ['data']")]);
    project.write(&format!("data/{KEY}"), compile(&project, source, &["-O0", "-s"]));
    project
}

/// Changes the script through its listing, whose comments are left out.
fn edit_listing(project: &Project, from: &str, to: &str) {
    let listing = project.run(&["decompile", "--asm", KEY]).expect(0).stdout;
    let bare: String = listing.lines().map(|line| line.split(';').next().unwrap().trim().to_owned() + "\n").collect();
    assert!(bare.contains(from), "{bare}");
    project.write(&format!("data/{KEY}"), assemble(project, bare.replacen(from, to, 1)));
}

fn names(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["names", "--script", "ferry"], arguments].concat())
}

fn decompiled(project: &Project) -> String {
    project.run(&["decompile", KEY]).expect(0).stdout
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}
