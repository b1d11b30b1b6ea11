//! `watch --listen`, as a client on loopback sees it.

use crate::common::Project;
use crate::common::watching::{PATIENCE, Watching, eventually};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

/// The tests speak HTTP/1.0 by hand, so that the path and the headers go out exactly as given.
struct Response {
    status: u16,
    headers: Vec<String>,
    body: BufReader<TcpStream>,
}

fn get(watching: &Watching, path: &str, headers: &[&str]) -> Response {
    let address = watching.url.strip_prefix("http://").unwrap();
    let own_host = format!("Host: {address}");
    let host = (!headers.iter().any(|header| header.starts_with("Host:"))).then_some(&*own_host);
    let headers: String = headers.iter().copied().chain(host).map(|header| format!("{header}\r\n")).collect();
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n{headers}\r\n").unwrap();
    let mut body = BufReader::new(stream);
    let headers: Vec<String> = (&mut body).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    Response { status: headers[0].split(' ').nth(1).unwrap().parse().unwrap(), headers, body }
}

impl Response {
    fn header(&self, name: &str) -> &str {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        bytes
    }

    /// The next event of this type, and its id.
    fn event(&mut self, kind: &str) -> (Value, String) {
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            assert!(std::time::Instant::now() < deadline, "no `{kind}` came");
            let lines: Vec<String> =
                (&mut self.body).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            assert!(!lines.is_empty(), "the stream ended");
            let field = |name| lines.iter().find_map(|line| line.strip_prefix(name));
            let event: Value = field("data: ").map(|data| serde_json::from_str(data).unwrap()).unwrap_or_default();
            if event["type"] == kind {
                return (event, field("id: ").unwrap().to_owned());
            }
        }
    }
}

fn serve() -> (Project, Watching) {
    let project = Project::with(&[
        ("config.toml", "layers = ['mod']\n[server]\norigins = ['https://game.example']\nhosts = ['desk.example']"),
        (
            "mod/my town/a.ssl",
            "#include \"../../lib/code.h\"\n#include \"../only_macros.h\"\nprocedure start begin call p; end",
        ),
        ("lib/code.h", "procedure p begin display_msg(1); end"),
        ("mod/only_macros.h", "#define SECRET 1"),
        ("mod/notes.txt", "private"),
        ("mod/a.msg", "{1}{}{one}"),
    ]);
    let watching = project.watch(&["--listen", "0"]);
    assert!(watching.url.starts_with("http://127.0.0.1:"));
    (project, watching)
}

#[test]
fn the_manifest_has_an_etag_and_outputs_never_change() {
    let (project, watching) = serve();
    let manifest = get(&watching, "/manifest.json", &[]);
    let held = format!("If-None-Match: {}", manifest.header("etag"));
    assert_eq!(manifest.bytes(), project.read("out/manifest.json"));
    assert_eq!(get(&watching, "/manifest.json", &[&held]).status, 304);

    let packed = get(&watching, "/manifest.json", &["Accept-Encoding: gzip"]).bytes();
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..])).unwrap();
    assert_eq!(unpacked, project.text("out/manifest.json"));

    let file = project.assets()["a.msg"]["file"].as_str().unwrap().to_owned();
    project.write("mod/a.msg", "{1}{}{two}");
    watching.until_changed("a.msg");
    assert_eq!(get(&watching, "/manifest.json", &[&held]).status, 200);
    // A client that still holds the older manifest finds its files.
    let output = get(&watching, &format!("/{file}"), &[]);
    assert!(
        output.header("cache-control").contains("immutable") && output.header("content-type") == "application/json"
    );
    assert_eq!(output.bytes(), project.read(&format!("out/{file}")));
}

#[test]
fn it_serves_published_files_and_the_sources_that_maps_name_and_nothing_else() {
    let (project, watching) = serve();
    let map = project.json(&format!("out/{}", project.assets()["scripts/a.int"]["assets"][0].as_str().unwrap()));
    let sources = map["sources"].as_array().unwrap().iter().map(|url| &url.as_str().unwrap()[2..]);
    let served: Vec<Vec<u8>> = sources.map(|path| get(&watching, path, &[]).bytes()).collect();
    assert_eq!(served, [project.read("mod/my town/a.ssl"), project.read("lib/code.h")]);

    assert!(get(&watching, "/sources/my%20town/a.ssl", &[]).header("content-type").ends_with("windows-1252"));

    project.write("out/mine.txt", "private");
    let private = [
        "/mine.txt",
        "/.cache/ledger",
        "/../config.toml",
        "/scripts/%2e%2e/%2e%2e/config.toml",
        "/sources/notes.txt",
        "/sources/only_macros.h",
        "/sources/@layer0/@up/config.toml",
        "/@web/../config.toml",
        "/scripts/",
    ];
    private.iter().for_each(|path| assert_eq!(get(&watching, path, &[]).status, 404, "{path}"));
    assert!(get(&watching, "/", &[]).header("content-type").starts_with("text/html"));
}

#[test]
fn a_source_is_served_from_where_it_lies_now_and_only_while_a_map_names_it() {
    let (project, watching) = serve();
    let script = project.text("mod/my town/a.ssl");
    std::fs::rename(project.path("mod/my town"), project.path("mod/moved")).unwrap();
    std::fs::rename(project.path("mod/moved"), project.path("mod/My Town")).unwrap();
    project.write("mod/a.msg", "{1}{}{two}");
    watching.until_changed("a.msg");
    eventually("the respelled source", || get(&watching, "/sources/my%20town/a.ssl", &[]).bytes() == script.as_bytes());

    let header = || get(&watching, "/sources/@layer0/@up/lib/code.h", &[]).status;
    assert_eq!(header(), 200);
    project.write("mod/My Town/a.ssl", "procedure start begin end");
    eventually("the header's end", || header() == 404);
}

#[test]
fn a_header_is_served_for_as_long_as_it_has_an_error() {
    let (project, watching) = serve();
    let status = || get(&watching, "/sources/faulty.h", &[]).status;
    project.write("mod/Faulty.h", "variable a := nonsense;");
    project.write("mod/b.ssl", "#include \"faulty.h\"\nprocedure start begin end");
    watching.until(|event| event["type"] == "built" && event["failed"] == 1);
    assert_eq!(status(), 200);
    project.write("mod/Faulty.h", "#define SOUND 1");
    watching.until_changed("scripts/b.int");
    assert_eq!(status(), 404);
}

#[test]
fn hosts_and_origins_are_checked() {
    let (_project, watching) = serve();
    let status = |headers: &[&str]| get(&watching, "/manifest.json", headers).status;
    for header in
        ["Host: other.example", "Host: localhost.other.example", "Origin: https://other.example", "Origin: null"]
    {
        assert_eq!(status(&[header]), 403, "{header}");
    }
    assert_eq!(status(&["Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: script"]), 403);
    assert_eq!([status(&["Host: localhost:1"]), status(&["Host: desk.example:7013"])], [200, 200]);
    for origin in ["http://localhost:5173", "https://game.example"] {
        let response = get(&watching, "/manifest.json", &[&format!("Origin: {origin}")]);
        assert_eq!(response.header("access-control-allow-origin"), origin);
    }
}

#[test]
fn events_carry_entries_and_resume_after_a_disconnect() {
    let (project, watching) = serve();
    let (_, id) = get(&watching, "/events", &[]).event("ready");
    project.write("mod/a.msg", "{1}{}{two}");
    watching.until_changed("a.msg");
    project.write("mod/b.msg", "}");

    let mut resumed = get(&watching, "/events", &[&format!("Last-Event-ID: {id}")]);
    assert_eq!(resumed.event("built").0["assets"]["a.msg"], project.assets()["a.msg"]);
    assert_eq!(resumed.event("diagnostic").0["file"], "b.msg");
    // A newcomer hears of what is broken now, and an id from another run means starting again.
    let mut stranger = get(&watching, "/events", &["Last-Event-ID: 1-1"]);
    stranger.event("reset");
    assert_eq!(stranger.event("diagnostic").0["file"], "b.msg");
}

#[test]
fn a_client_that_never_reads_stalls_nobody() {
    let (project, watching) = serve();
    let (mut stuck, mut eager) = (get(&watching, "/events", &[]), get(&watching, "/events", &[]));
    // This makes about 16 MB of events, which is more than the sockets' buffers hold.
    (0..400).for_each(|number| project.write(&format!("mod/{number}.ssl"), format!("#error {number:01000}")));
    while eager.event("built").0["failed"] != 400 {}
    for round in 0..40 {
        project.write(&format!("mod/more{round}.ssl"), "#error more");
        while eager.event("built").0["failed"] != 401 + round {}
    }
    stuck.event("reset");
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let (_first, watching) = serve();
    let run = Project::new().run(&["watch", "--listen", watching.url.strip_prefix("http://").unwrap()]).expect(2);
    assert!(run.stderr.contains("cannot listen on"));
}

#[test]
fn references_follow_the_saves() {
    let (project, watching) = serve();
    let ask = |thing: &str| {
        let response = get(&watching, &format!("/@refs/{thing}"), &[]);
        (response.status, serde_json::from_slice::<Value>(&response.bytes()).unwrap())
    };
    let (status, refusal) = ask("gvar%3A7");
    assert_eq!((status, refusal["message"].as_str()), (404, Some("nothing in the mod defines or uses `gvar:7`")));
    project.write("mod/b.ssl", "procedure start begin\nset_global_var(7, 2); end");
    watching.until_changed("scripts/b.int");
    let (status, answer) = ask("gvar:7");
    assert_eq!((status, &answer["references"][0]["key"]), (200, &"scripts/b.int".into()));
    assert_eq!(ask("my%20town/a.ssl").1["references"][0]["key"], "scripts/a.int");
    assert_eq!(get(&watching, "/@refs/gvar:7", &["Origin: https://other.example"]).status, 403);
}

#[test]
fn a_large_mod_tells_of_a_save_before_its_manifest_is_written() {
    let project = Project::with(&[("config.toml", "layers = ['mod']")]);
    (0..1000).for_each(|number| project.write(&format!("mod/text/english/{number}.msg"), "{1}{}{old}"));
    let watching = project.watch(&["--listen", "0"]);
    let mut events = get(&watching, "/events", &[]);
    events.event("ready");
    project.write("mod/text/english/7.msg", "{1}{}{new}");

    let (updated, _) = events.event("updated");
    assert_eq!(updated["changed"], serde_json::json!(["text/english/7.msg"]));
    let file = updated["assets"]["text/english/7.msg"]["file"].as_str().unwrap();
    assert!(String::from_utf8(get(&watching, &format!("/{file}"), &[]).bytes()).unwrap().contains("new"));
    assert_eq!(events.event("built").0["assets"], updated["assets"]);
    assert_eq!(project.assets()["text/english/7.msg"]["file"], file);
    assert_eq!(watching.until(|event| event["type"] == "built")[0], updated);
}
