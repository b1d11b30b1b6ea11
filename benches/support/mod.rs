//! Measures whole runs of the real binary. It works only on Unix, because it asks the kernel for CPU time. Each
//! benchmark uses a part of this module.
#![allow(dead_code)]

#[path = "../../tests/common/mod.rs"]
pub mod common;
pub mod trees;

use libdeflater::{CompressionLvl, Compressor};
use nix::libc;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Returns the folder or program that an environment variable names, or says why a measurement is left out.
pub fn given(variable: &str) -> Option<PathBuf> {
    if std::env::var_os(variable).is_none() {
        eprintln!("not measured: {variable} is not set");
        return None;
    }
    Some(common::given(variable))
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time, in seconds.
    pub cpu: f64,
    /// The part of `cpu` that was spent outside the kernel.
    pub user: f64,
    pub wall: f64,
    pub peak_mb: f64,
    /// This counts what was read from the disk, and not what came from the system's cache.
    pub read_mb: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Cost { cpu, user, wall, peak_mb, read_mb } = self;
        write!(
            f,
            "{cpu:.3} s CPU ({user:.3} user), {wall:.3} s wall, {:.2} cores busy, {peak_mb:.0} MB, {read_mb:.0} MB from disk",
            cpu / wall
        )
    }
}

/// Runs a command, which must succeed.
#[expect(clippy::zombie_processes, reason = "wait4 reaps it")]
pub fn cost_of(command: &mut Command) -> Cost {
    let started = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        usage
    };
    assert_eq!(status, 0, "{:?} failed", command.get_args().take(8).collect::<Vec<_>>());
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Cost {
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        user: seconds(usage.ru_utime),
        wall: started.elapsed().as_secs_f64(),
        read_mb: usage.ru_inblock as f64 * 512.0 / 1e6,
        peak_mb: usage.ru_maxrss as f64 / if cfg!(target_os = "macos") { 1e6 } else { 1e3 },
    }
}

/// The CPU seconds that `work` takes, in this process or in the programs that it runs.
pub fn cpu_of(who: UsageWho, work: impl FnOnce()) -> f64 {
    let so_far = || getrusage(who).map(|usage| (usage.user_time() + usage.system_time()).num_microseconds()).unwrap();
    let before = so_far();
    work();
    (so_far() - before) as f64 / 1e6
}

/// Runs two things in turn, so that a slow spell of the machine falls on both. Returns the round with the median ratio.
pub fn median_pair(rounds: usize, mut first: impl FnMut() -> Cost, mut second: impl FnMut() -> Cost) -> [Cost; 2] {
    median(rounds, |_| [first(), second()], |[first, second]| second.wall / first.wall)
}

pub fn median<T>(runs: usize, run: impl FnMut(usize) -> T, key: impl Fn(&T) -> f64) -> T {
    let mut results: Vec<T> = (0..runs).map(run).collect();
    results.sort_by(|a, b| key(a).total_cmp(&key(b)));
    results.swap_remove(runs / 2)
}

/// Measures `build` with no cache. Each run has a new folder, so that deleting one is no part of the next.
pub fn cold_builds(project: &common::Project, arguments: &[&str], runs: usize) -> Cost {
    let build = |_| {
        let out = format!("out{}", fastrand::u32(..));
        nix::unistd::sync();
        cost_of(project.command(&["build", "--out", &out]).args(arguments))
    };
    median(runs, build, |cost| cost.cpu)
}

/// This is the least work that any tool must do to convert these files.
pub fn read_hash_and_deflate(files: &[PathBuf]) {
    let mut compressor = Compressor::new(CompressionLvl::new(1).unwrap());
    let mut packed = Vec::new();
    for file in files {
        let bytes = std::fs::read(file).unwrap();
        packed.resize(packed.len().max(compressor.zlib_compress_bound(bytes.len())), 0);
        black_box((blake3::hash(&bytes), compressor.zlib_compress(&bytes, &mut packed).unwrap()));
    }
}
