//! Times decompiling the scripts in `VAULTBAKE_SCRIPTS`, and compares that with compiling them.

mod support;

use support::common::real_scripts::RealScripts;
use support::{cost_of, given, median};

fn main() {
    let Some(folder) = given("VAULTBAKE_SCRIPTS") else { return };
    let mut real = RealScripts::open(folder);
    real.compile(&["-s"]).output().unwrap();
    real.scripts.retain(|stem, _| real.scratch.path(&format!("ours/{stem}.int")).exists());
    std::fs::rename(real.scratch.path("ours"), real.scratch.path("first")).unwrap();
    println!("{} scripts", real.scripts.len());

    for level in ["-O1", "-O2"] {
        // Each run writes to a new folder, so that deleting one is no part of the next.
        let compile = |run| {
            nix::unistd::sync();
            let cost = cost_of(&mut real.compile(&[level, "-s"]));
            std::fs::rename(real.scratch.path("ours"), real.scratch.path(&format!("int{level}-{run}"))).unwrap();
            cost
        };
        let compile = median(5, compile, |cost| cost.cpu);
        let decompile = |run| {
            nix::unistd::sync();
            let (from, to) = (format!("int{level}-{run}"), format!("ssl{level}-{run}"));
            cost_of(&mut real.scratch.command(&["decompile", &from, "-o", &to]))
        };
        let decompile = median(5, decompile, |cost| cost.cpu);
        println!("{level} compile: {compile}");
        println!("{level} decompile: {decompile}; {:.2} times the CPU of compiling", decompile.cpu / compile.cpu);
    }
}
