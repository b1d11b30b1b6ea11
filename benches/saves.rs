//! Times saves under `watch`, from the write to the event at an HTTP client: in the sample, in a real mod, and in ten
//! times that mod's files. It works only on Linux, because it reads `/proc`.

mod support;

use serde_json::Value;
use std::io::{BufRead, BufReader, Lines, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};
use support::common::watching::Watching;
use support::common::{Project, extension, files_below};
use support::trees::{copy_of_mod, describe, edited};
use support::{cost_of, median};

const SAVES: usize = 1000;
/// A person does not save again sooner than this.
const PAUSE: Duration = Duration::from_millis(40);
const DECLARATION: &[u8] = b"#ifndef ADDED\n#define ADDED\nvariable in_every_includer;\n#endif\n";

/// A client of the event stream.
struct Client(Lines<BufReader<TcpStream>>);

impl Client {
    fn connect(watching: &Watching) -> Client {
        let mut stream = TcpStream::connect(watching.url.strip_prefix("http://").unwrap()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(b"GET /events HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
        let mut client = Client(BufReader::new(stream).lines());
        client.next(&["ready"]);
        client
    }

    fn next(&mut self, kinds: &[&str]) -> Value {
        let starts = Vec::from_iter(kinds.iter().map(|kind| format!("data: {{\"type\":\"{kind}\"")));
        let line = self.0.by_ref().map(Result::unwrap).find(|line| starts.iter().any(|start| line.starts_with(start)));
        serde_json::from_str(&line.unwrap()["data: ".len()..]).unwrap()
    }

    fn save(&mut self, file: &Path, bytes: &[u8]) -> Delays {
        let started = Instant::now();
        std::fs::write(file, bytes).unwrap();
        let first = self.next(&["updated", "built"]);
        let entry = milliseconds_since(started);
        let last = if first["type"] == "built" { first } else { self.next(&["built"]) };
        assert!(last["failed"] == 0 && last["changed"][0].is_string(), "{file:?}: {last}");
        Delays { entry, manifest: milliseconds_since(started), built: last["built"].as_u64().unwrap() }
    }
}

struct Delays {
    /// These are the milliseconds until the client has a new entry,
    entry: f64,
    /// and until the manifest has them all.
    manifest: f64,
    built: u64,
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// The file of median size among those with an extension.
fn typical(files: &[PathBuf], wanted: &str) -> (PathBuf, Vec<u8>) {
    let mut found: Vec<&PathBuf> = files.iter().filter(|path| extension(path) == wanted).collect();
    found.sort_by_cached_key(|path| path.metadata().unwrap().len());
    (found[found.len() / 2].clone(), std::fs::read(found[found.len() / 2]).unwrap())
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

/// The header that the most scripts name.
fn common_header(files: &[PathBuf]) -> PathBuf {
    let scripts = files.iter().filter(|path| extension(path) == "ssl");
    let scripts = Vec::from_iter(scripts.map(|path| std::fs::read(path).unwrap().to_ascii_lowercase()));
    let includers = |header: &&PathBuf| {
        let name = format!("/{}\"", header.file_name().unwrap().display()).to_lowercase();
        scripts.iter().filter(|text| memchr::memmem::find(text, name.as_bytes()).is_some()).count()
    };
    files.iter().filter(|path| extension(path) == "h").max_by_key(includers).unwrap().clone()
}

fn resident_mb(watching: &Watching) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", watching.child.id())).unwrap();
    status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1e3
}

/// Saves a script, a sprite and a message file in turn, and gives the median delay.
fn report_saves(client: &mut Client, watching: &Watching, files: &[PathBuf], saves: usize) -> f64 {
    let typical = ["ssl", "frm", "msg"].map(|wanted| typical(files, wanted));
    let save = |round: usize| {
        watching.drain(Duration::ZERO);
        sleep(PAUSE);
        client.save(&typical[round % 3].0, &edited(&typical[round % 3], round))
    };
    let mut delays = Vec::from_iter((0..saves).map(save));
    delays.sort_by(|a, b| a.entry.total_cmp(&b.entry));
    let [middle, high, slowest] = [50, 99, 100].map(|percent| delays[(saves - 1) * percent / 100].entry);
    let manifest = median(saves, |at| delays[at].manifest, |ms| *ms);
    println!("  {saves} saves: {middle:.1} ms, 99th percentile {high:.1} ms, slowest {slowest:.1} ms");
    println!("  until the manifest has one: {manifest:.1} ms; {:.0} MB resident", resident_mb(watching));
    middle
}

fn report_macro(client: &mut Client, files: &[PathBuf]) {
    let (header, line) = rarely_used_macro(files);
    let original = std::fs::read(&header).unwrap();
    let end = memchr::memmem::find(&original, line.as_bytes()).unwrap() + line.len();
    let changed = |round: usize| [&original[..end], format!(" + {}", round + 1).as_bytes(), &original[end..]].concat();
    let Delays { manifest, built, .. } = median(11, |round| client.save(&header, &changed(round)), |it| it.manifest);
    println!("  a macro's value in {}: {manifest:.1} ms, {built} scripts", header.file_name().unwrap().display());
}

fn report_declaration(client: &mut Client, files: &[PathBuf]) {
    let header = common_header(files);
    let original = std::fs::read(&header).unwrap();
    let Delays { manifest, built, .. } = client.save(&header, &[DECLARATION, &original].concat());
    println!("  a declaration in {}: {manifest:.1} ms, {built} scripts", header.file_name().unwrap().display());

    std::fs::write(&header, &original).unwrap();
    sleep(Duration::from_secs_f64(manifest / 3e3));
    let message = typical(files, "msg");
    println!("  a save during such a build: {:.1} ms", client.save(&message.0, &edited(&message, SAVES)).entry);
}

fn main() {
    let sample = Project::sample();
    let watching = sample.watch(&["--listen", "0"]);
    println!("the sample");
    let mut files = files_below(&sample.path("sample"));
    files.retain(|file| !file.starts_with(sample.path("sample/dialects")));
    let in_sample = report_saves(&mut Client::connect(&watching), &watching, &files, SAVES / 5);

    for (project, files) in [1, 10].into_iter().map_while(copy_of_mod) {
        // A first build of the larger tree takes longer than a watcher is given to start.
        cost_of(&mut project.command(&["build"]));
        let watching = project.watch(&["--listen", "0"]);
        let mut client = Client::connect(&watching);
        println!("{}", describe(&project));
        nix::unistd::sync();
        // The outputs that the header's edits replace are swept during the saves.
        report_macro(&mut client, &files);
        report_declaration(&mut client, &files);
        println!("  {:.2} times the sample's", report_saves(&mut client, &watching, &files, SAVES) / in_sample);
    }
}
