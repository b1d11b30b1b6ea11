//! Times a copy of the layers in `VAULTBAKE_DATA` and `VAULTBAKE_SCRIPTS` in a cold build, in a build with nothing to
//! do, and under `watch`. It then repeats that with ten times the files. It works only on Linux, because it reads
//! `/proc`.

mod support;

use nix::fcntl::{PosixFadviseAdvice, posix_fadvise};
use std::io::{BufRead, BufReader, Lines, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use support::common::watching::Watching;
use support::common::{Project, extension, files_below};
use support::{Cost, cost_of, given, median, median_pair};

const CONFIG: &str = "layers = ['data', 'scripts']\n[scripts]\ninclude = ['scripts/headers']\nshort_circuit = true";
/// These are the offsets of the low bytes of fields that may hold anything, so an edit there leaves the file valid.
const ACM_RATE: usize = 10;
const MAP_LAST_VISIT: usize = 59;
const PROTO_TEXT_NUMBER: usize = 7;
/// This covers the grace period, and the time to delete the outputs that waited for it.
const PAST_THE_SWEEP: Duration = Duration::from_secs(50);
/// Files with these extensions become no asset of their own, so their copies need not differ.
const SAME_IN_EVERY_COPY: [&str; 9] = ["h", "int", "edg", "txt", "gcd", "sve", "pcx", "bio", "png"];

/// A client of the event stream.
struct Client(Lines<BufReader<TcpStream>>);

impl Client {
    fn connect(watching: &Watching) -> Client {
        let mut stream = TcpStream::connect(watching.url.strip_prefix("http://").unwrap()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(b"GET /events HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
        let mut client = Client(BufReader::new(stream).lines());
        client.next("ready");
        client
    }

    fn next(&mut self, kind: &str) -> String {
        let wanted = format!("data: {{\"type\":\"{kind}\"");
        self.0.by_ref().map(Result::unwrap).find(|line| line.starts_with(&wanted)).unwrap()
    }

    /// Saves a file, and returns the milliseconds until its event and how many assets were built.
    fn save(&mut self, file: &Path, bytes: &[u8]) -> (f64, u64) {
        let started = Instant::now();
        std::fs::write(file, bytes).unwrap();
        let event = self.next("built");
        let elapsed = started.elapsed().as_secs_f64() * 1e3;
        let event: serde_json::Value = serde_json::from_str(&event["data: ".len()..]).unwrap();
        assert!(event["failed"] == 0 && event["changed"][0].is_string(), "{file:?}: {event}");
        (elapsed, event["built"].as_u64().unwrap())
    }
}

/// The file of median size among those with an extension.
fn typical(files: &[PathBuf], wanted: &str) -> (PathBuf, Vec<u8>) {
    let mut found: Vec<&PathBuf> = files.iter().filter(|path| extension(path) == wanted).collect();
    found.sort_by_cached_key(|path| path.metadata().unwrap().len());
    (found[found.len() / 2].clone(), std::fs::read(found[found.len() / 2]).unwrap())
}

/// Returns a version of the file that differs from that of any nearby round.
fn edited((path, original): &(PathBuf, Vec<u8>), round: usize) -> Vec<u8> {
    let flipped = |place: usize| {
        let mut bytes = original.clone();
        bytes[place] ^= (round % 200 + 1) as u8;
        bytes
    };
    match &*extension(path) {
        "ssl" => [original, format!("\nvariable edited := {round};\n").as_bytes()].concat(),
        "msg" => [original, format!("\n{{99999}}{{}}{{{round}}}\n").as_bytes()].concat(),
        "gam" | "lst" => [original, format!("\n// {round}\n").as_bytes()].concat(),
        "acm" => flipped(ACM_RATE),
        "map" => flipped(MAP_LAST_VISIT),
        "pro" => flipped(PROTO_TEXT_NUMBER),
        _ => flipped(original.len() - 1),
    }
}

/// The largest header with a number that only a few scripts use, and that number's line.
fn rarely_used_macro(files: &[PathBuf]) -> (PathBuf, String) {
    let read = |wanted: &str| -> Vec<(&PathBuf, String)> {
        let text = |path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
        files.iter().filter(|path| extension(path) == wanted).map(|path| (path, text(path))).collect()
    };
    let (scripts, mut headers) = (read("ssl"), read("h"));
    headers.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
    let naming =
        |texts: &[(&PathBuf, String)], word: &str| texts.iter().filter(|(_, text)| text.contains(word)).count();
    let is_rare = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["#define", name, value, ..] if value.trim_matches(['(', ')']).parse::<u32>().is_ok() => {
            naming(&headers, name) == 1 && (3..8).contains(&naming(&scripts, name))
        }
        _ => false,
    };
    let lines = headers.iter().flat_map(|(path, text)| text.lines().map(move |line| (*path, line)));
    let mut definitions = lines.map(|(path, line)| (path, line.split("//").next().unwrap().trim_end()));
    definitions.find(|(_, line)| is_rare(line)).map(|(path, line)| (path.clone(), line.to_owned())).unwrap()
}

fn process_field(watching: &Watching, file: &str, pick: impl Fn(&str) -> Option<f64>) -> f64 {
    pick(&std::fs::read_to_string(format!("/proc/{}/{file}", watching.child.id())).unwrap()).unwrap()
}

fn resident_mb(watching: &Watching) -> f64 {
    let kilobytes = |status: &str| status.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse().ok();
    process_field(watching, "status", kilobytes) / 1e3
}

fn cpu_ticks(watching: &Watching) -> f64 {
    process_field(watching, "stat", |stat| {
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().ok()).sum()
    })
}

fn report_nothing_to_do(project: &Project) {
    let build = || cost_of(&mut project.command(&["build"])).wall * 1e3;
    let walk = |_| {
        let started = Instant::now();
        let entries =
            ["data", "scripts", "out"].into_iter().flat_map(|folder| walkdir::WalkDir::new(project.path(folder)));
        entries.for_each(|entry| _ = entry.unwrap().metadata().unwrap());
        started.elapsed().as_secs_f64() * 1e3
    };
    build();
    let (ours, bare) = (median(15, |_| build(), |ms| *ms), median(15, walk, |ms| *ms));
    println!("  nothing to do: {ours:.0} ms, {:.2} times a bare walk ({bare:.0} ms)", ours / bare);
}

fn report_saves(project: &Project, files: &[PathBuf], edits: usize) {
    let watching = project.watch(&["--listen", "0"]);
    let mut client = Client::connect(&watching);
    let typical = ["ssl", "frm", "msg"].map(|wanted| typical(files, wanted));
    let mut paced = |file: &Path, bytes: &[u8]| {
        std::thread::sleep(Duration::from_millis(150));
        client.save(file, bytes)
    };
    for file in &typical {
        let (ms, _) = median(21, |round| paced(&file.0, &edited(file, round)), |(ms, _)| *ms);
        println!("  save of a typical .{} ({} bytes): {ms:.1} ms", extension(&file.0), file.1.len());
    }
    let (header, line) = rarely_used_macro(files);
    let original = std::fs::read(&header).unwrap();
    let end = memchr::memmem::find(&original, line.as_bytes()).unwrap() + line.len();
    let changed = |round: usize| [&original[..end], format!(" + {round}").as_bytes(), &original[end..]].concat();
    let (ms, built) = median(11, |round| paced(&header, &changed(round)), |(ms, _)| *ms);
    println!("  a macro's value in {}: {ms:.1} ms, {built} scripts rebuilt", header.file_name().unwrap().display());
    let guarded = b"#ifndef ADDED\n#define ADDED\nvariable in_every_includer;\n#endif\n";
    let (ms, built) = paced(&header, &[guarded, &original[..]].concat());
    println!("  a declaration in it: {ms:.1} ms, {built} scripts rebuilt");
    // The outputs that the save replaced are deleted meanwhile.
    let until = Instant::now() + PAST_THE_SWEEP;
    let rounds = (0..).take_while(|_| Instant::now() < until);
    let mut saves: Vec<f64> = rounds.map(|round| paced(&typical[2].0, &edited(&typical[2], round)).0).collect();
    saves.sort_by(f64::total_cmp);
    let [middle, high, slowest] = [50, 95, 100].map(|percent| saves[(saves.len() - 1) * percent / 100]);
    println!("  {} saves after it: {middle:.0} ms, 95th percentile {high:.0} ms, slowest {slowest:.0} ms", saves.len());

    for round in 1..=edits {
        client.save(&typical[round % 3].0, &edited(&typical[round % 3], 100 + round));
        watching.drain(Duration::ZERO);
        if round % (edits / 5) == 0 {
            println!("  after {round} edits: {:.0} MB resident", resident_mb(&watching));
        }
    }
    std::thread::sleep(PAST_THE_SWEEP);
    let before = cpu_ticks(&watching);
    std::thread::sleep(Duration::from_secs(10));
    println!("  idle for 10 s: {} clock ticks of CPU, {:.0} MB", cpu_ticks(&watching) - before, resident_mb(&watching));
    for (path, bytes) in typical.into_iter().chain([(header, original)]) {
        std::fs::write(path, bytes).unwrap();
    }
}

/// Drops the sources from the system's cache, so that a small tree has no head start on a large one.
fn evict_sources(project: &Project) {
    nix::unistd::sync();
    for file in ["data", "scripts"].into_iter().flat_map(|folder| files_below(&project.path(folder))) {
        posix_fadvise(std::fs::File::open(file).unwrap(), 0, 0, PosixFadviseAdvice::POSIX_FADV_DONTNEED).unwrap();
    }
}

fn cold_build(project: &Project, jobs: &str) -> Cost {
    drop(std::fs::remove_dir_all(project.path("out")));
    nix::unistd::sync();
    cost_of(&mut project.command(&["build", "--jobs", jobs]))
}

/// Makes a project with `copies` copies of the mod's files. Every asset's source differs from one copy to the next.
fn copy_of(data: &Path, scripts: &Path, copies: usize) -> (Project, Vec<PathBuf>) {
    let project = Project::with(&[("config.toml", CONFIG)]);
    project.copy(data, "data");
    project.copy(scripts, "scripts");
    let files = files_below(&project.path(""));
    for file in &files {
        let original = (file.clone(), std::fs::read(file).unwrap());
        let can_differ = !SAME_IN_EVERY_COPY.contains(&&*extension(file));
        for copy in 1..copies {
            let name = file.with_file_name(format!("c{copy}_{}", file.file_name().unwrap().display()));
            std::fs::write(name, if can_differ { edited(&original, copy) } else { original.1.clone() }).unwrap();
        }
    }
    (project, files)
}

fn describe(project: &Project) -> String {
    let files = ["data", "scripts"].map(|folder| files_below(&project.path(folder)).len());
    format!("{} files, {} assets", files[0] + files[1], project.assets().as_object().unwrap().len())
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
    let (Some(data), Some(scripts)) = (given("VAULTBAKE_DATA"), given("VAULTBAKE_SCRIPTS")) else { return };
    let (small, files) = copy_of(&data, &scripts, 1);
    let [two, one] = median_pair(15, || cold_build(&small, "2"), || cold_build(&small, "1"));
    println!("{}, cold: {two}", describe(&small));
    println!("  with one worker: {one}; {:.2} times the time", one.wall / two.wall);
    report_nothing_to_do(&small);
    report_saves(&small, &files, std::env::var("VAULTBAKE_EDITS").map_or(10_000, |edits| edits.parse().unwrap()));

    let (large, files) = copy_of(&data, &scripts, 10);
    report_growth(&small, &large);
    report_nothing_to_do(&large);
    report_saves(&large, &files, 0);
}
