//! Times compiling the scripts in `VAULTBAKE_SCRIPTS` at `-O2 -s`, against `gcc -E` and the native sslc in
//! `VAULTBAKE_SSLC`.

mod support;

use nix::sys::resource::UsageWho::RUSAGE_CHILDREN;
use support::common::real_scripts::RealScripts;
use support::common::{extension, files_below};
use support::{cold_builds, cost_of, cpu_of, given, median};

fn main() {
    let (Some(folder), Some(sslc)) = (given("VAULTBAKE_SCRIPTS"), given("VAULTBAKE_SSLC")) else { return };
    let mut real = RealScripts::open(folder);
    let (mut gcc_cpu, mut sslc_cpu) = (0.0, 0.0);
    for stem in Vec::from_iter(real.scripts.keys().cloned()) {
        let mut compiles = false;
        let preprocessing = cpu_of(RUSAGE_CHILDREN, || compiles = real.gcc(&stem));
        let compile = || compiles &= real.sslc(&sslc, &["-O2", "-s"], &format!("{stem}.i")).is_some();
        let compiling = cpu_of(RUSAGE_CHILDREN, compile);
        if compiles {
            (gcc_cpu, sslc_cpu) = (gcc_cpu + preprocessing, sslc_cpu + compiling);
        } else {
            real.scripts.remove(&stem);
        }
    }
    let recipe = gcc_cpu + sslc_cpu;
    println!("{} scripts: gcc -E {gcc_cpu:.2} s CPU, sslc {sslc_cpu:.2} s CPU", real.scripts.len());

    let compile = |run| {
        nix::unistd::sync();
        let cost = cost_of(&mut real.compile(&["-O2", "-s"]));
        std::fs::rename(real.scratch.path("ours"), real.scratch.path(&format!("ours{run}"))).unwrap();
        cost
    };
    let compile = median(5, compile, |cost| cost.cpu);
    println!("compile: {compile}; 1/{:.1} of gcc -E plus sslc", recipe / compile.cpu);

    let sources = files_below(&real.folder).into_iter().filter(|path| extension(path) == "ssl");
    let sources = sources.map(|path| path.strip_prefix(&real.folder).unwrap().to_path_buf());
    let others: Vec<String> = (sources.filter(|path| !real.scripts.values().any(|chosen| chosen == path)))
        .map(|path| globset::escape(path.to_str().unwrap()))
        .collect();
    let (layer, headers) = (&real.folder, real.folder.join("headers"));
    let scripts = format!("include = [{headers:?}]\noptimize = 2\nshort_circuit = true");
    real.scratch.write("config.toml", format!("layers = [{layer:?}]\nexclude = {others:?}\n[scripts]\n{scripts}"));
    let build = cold_builds(&real.scratch, &["--only", "script"], 5);
    println!("build: {build}; 1/{:.1} of gcc -E alone, 1/{:.1} with sslc", gcc_cpu / build.cpu, recipe / build.cpu);
}
