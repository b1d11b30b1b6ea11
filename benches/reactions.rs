//! Times Eldritch's INI and zeta's Loom against the games' own compilers. `docs/dialects/reactions.md` names the
//! variables.

mod support;
#[path = "../tests/dialects/zeta.rs"]
mod zeta;

use std::path::Path;
use std::process::Command;
use support::common::{Project, extension, files_below};
use support::{Cost, cold_builds, cost_of, given, median};

const RUNS: usize = 9;

/// The CPU seconds of one program run on each pair of files in turn, as the games' build scripts do it.
fn each_file(project: &Project, program: &[&Path], pairs: &[[String; 2]]) -> f64 {
    let run = |pair| cost_of(Command::new(program[0]).args(&program[1..]).args(pair).current_dir(project.path(""))).cpu;
    median(RUNS, |_| pairs.iter().map(run).sum(), |cpu| *cpu)
}

fn report(what: &str, theirs: f64, ours: Cost) {
    println!("{what}: {theirs:.3} s CPU; build: {ours}; {:.1} times as fast", theirs / ours.cpu);
}

fn eldritch(folder: &Path, compiler: &Path) {
    let project = Project::new();
    project.copy(folder, "mod");
    let files = files_below(&project.path("mod")).into_iter().filter(|file| extension(file) == "config");
    let pairs: Vec<_> = files.map(|file| [file.display().to_string(), format!("{}.theirs", file.display())]).collect();
    let ours = cold_builds(&project, &["mod"], RUNS);
    report(&format!("Eldritch, {} files: ConfigCompiler", pairs.len()), each_file(&project, &[compiler], &pairs), ours);
}

fn loom(tree: &Path, python: &Path, compiler: &Path) {
    let (project, sources) = (Project::with(&[("config.toml", &zeta::config(tree))]), zeta::sources(tree));
    sources.iter().for_each(|(name, bytes)| project.write(&format!("mod/{name}"), zeta::mended(name, bytes)));
    let pairs = |path: fn(&String) -> [String; 2]| Vec::from_iter(sources.iter().map(|(name, _)| path(name)));
    let to_lower = pairs(|name| [format!("mod/{name}"), format!("{name}.config")]);
    let to_bake = pairs(|name| [format!("{name}.config"), format!("{name}.ccf")]);
    let lowering = each_file(&project, &[python, &tree.join(zeta::COMPILER)], &to_lower);
    let baking = each_file(&project, &[compiler], &to_bake);
    let what = format!("zeta, {} files: loom.py {lowering:.3} s, then ConfigCompiler {baking:.3} s", sources.len());
    report(&what, lowering + baking, cold_builds(&project, &["mod"], RUNS));
}

fn main() {
    if let (Some(corpus), Some(compiler)) = (given("VAULTBAKE_CORPUS"), given("VAULTBAKE_ELDRITCH_COMPILER")) {
        eldritch(&corpus.join("eldritch"), &compiler);
    }
    if let [Some(tree), Some(python), Some(compiler)] =
        ["VAULTBAKE_ZETA", "VAULTBAKE_PYTHON2", "VAULTBAKE_ZETA_COMPILER"].map(given)
    {
        loom(&tree, &python, &compiler);
    }
}
