//! Holds builds of a real mod against the least work that any tool must do. With `VAULTBAKE_GROWTH` set, it also
//! builds ten times the files. It works only on Linux.

mod support;

use nix::fcntl::{PosixFadviseAdvice, posix_fadvise};
use nix::sys::resource::UsageWho::RUSAGE_SELF;
use std::time::Instant;
use support::common::Project;
use support::trees::{LAYERS, copy_of_mod, describe, sources_of};
use support::{Cost, cost_of, cpu_of, median, median_pair, read_hash_and_deflate};

fn report_nothing_to_do(project: &Project) {
    let walk = || {
        let entries = LAYERS.into_iter().chain(["out"]).flat_map(|folder| walkdir::WalkDir::new(project.path(folder)));
        entries.for_each(|entry| _ = entry.unwrap().metadata().unwrap());
    };
    cost_of(&mut project.command(&["build"]));
    for command in ["build", "check"] {
        let round = |_| (cpu_of(RUSAGE_SELF, walk), cost_of(&mut project.command(&[command])));
        let (bare, cost) = median(15, round, |(bare, cost)| cost.cpu / bare);
        println!("  {command} with nothing to do: {cost}; {:.2} times a walk ({bare:.3} s)", cost.cpu / bare);
    }
}

/// Drops the sources from the system's cache, so that a small tree has no head start on a large one.
fn evict_sources(project: &Project) {
    nix::unistd::sync();
    for file in sources_of(project) {
        posix_fadvise(std::fs::File::open(file).unwrap(), 0, 0, PosixFadviseAdvice::POSIX_FADV_DONTNEED).unwrap();
    }
}

fn cold_build(project: &Project, jobs: &str) -> Cost {
    drop(std::fs::remove_dir_all(project.path("out")));
    nix::unistd::sync();
    cost_of(&mut project.command(&["build", "--jobs", jobs]))
}

/// The system writes most of a large build's outputs while it runs, and all of a small one's afterwards.
/// So each is timed twice: until it exits, and until its outputs are on the disk.
fn report_growth(small: &Project, large: &Project) {
    let from_disk = |project| {
        evict_sources(project);
        let (cost, exited) = (cold_build(project, "2"), Instant::now());
        nix::unistd::sync();
        (cost, cost.wall + exited.elapsed().as_secs_f64())
    };
    let rounds: Vec<_> = (0..5).map(|_| [small, large].map(from_disk)).collect();
    let [once, tenfold] = [0, 1].map(|size| median(5, |round| rounds[round][size], |(cost, _)| cost.wall).0);
    let [once_flushed, tenfold_flushed] = [0, 1].map(|size| median(5, |round| rounds[round][size].1, |wall| *wall));
    println!("  cold, from disk: {once}; on disk after {once_flushed:.2} s");
    println!("{}, cold, from disk: {tenfold}; on disk after {tenfold_flushed:.2} s", describe(large));
    let ratios =
        [tenfold.wall / once.wall, tenfold_flushed / once_flushed, tenfold.cpu / once.cpu, tenfold.user / once.user];
    println!("  times the time until exit, the time until on disk, the CPU, and the user CPU: {ratios:.2?}");
}

fn main() {
    let Some((project, files)) = copy_of_mod(1) else { return };
    let round = |_| (cpu_of(RUSAGE_SELF, || read_hash_and_deflate(&files)), cold_build(&project, "2"));
    let (floor, cold) = median(3, round, |(floor, cold)| cold.cpu / floor);
    println!("{}, cold: {cold}; {:.2} times the floor ({floor:.2} s)", describe(&project), cold.cpu / floor);
    let [two, one] = median_pair(3, || cold_build(&project, "2"), || cold_build(&project, "1"));
    println!("  with one worker: {one}; {:.2} times the time", one.wall / two.wall);
    report_nothing_to_do(&project);

    let Some((large, _)) = std::env::var_os("VAULTBAKE_GROWTH").and_then(|_| copy_of_mod(10)) else { return };
    report_growth(&project, &large);
    report_nothing_to_do(&large);
}
