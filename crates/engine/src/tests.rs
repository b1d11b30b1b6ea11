//! Files that change between two reads, at moments that only a test's own recipes can choose.

use super::*;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use vaultbake_source::{Change, resolve_folder, write_atomically};

const HEADER: &str = "headers/h";
const FIRST_LINE: Aspect = Aspect(0);

type Meddling = Arc<Mutex<Vec<Box<dyn FnOnce() + Send>>>>;

/// Its one job publishes the header's first line. Before each look at the header, one meddler may run.
struct FirstLine {
    meddling: Meddling,
    reads_twice: bool,
}

impl FirstLine {
    fn meddle(&self) {
        self.meddling.lock().unwrap().pop().into_iter().for_each(|meddle| meddle());
    }

    fn consult(&self, context: &mut Context) -> Arc<Vec<u8>> {
        self.meddle();
        let first_line = |bytes: Vec<u8>| bytes.into_iter().take_while(|&byte| byte != b'\n').collect::<Vec<_>>();
        context.consult(HEADER, FIRST_LINE, first_line).unwrap().unwrap()
    }
}

impl Recipes for FirstLine {
    fn identity(&self) -> &str {
        "test"
    }

    fn plan(&self, _: &Tree, _: &mut Context) -> Vec<Job> {
        vec![Job { kind: "line", keys: vec!["line".into()], ..Job::default() }]
    }

    fn bake(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
        let line = self.consult(context);
        context.use_parts(HEADER, FIRST_LINE, Vec::new(), Digest::of(&line));
        if self.reads_twice {
            self.meddle();
            context.read(HEADER)?;
        }
        let file = context.emit("line", "txt", line.to_vec());
        context.publish(job.name(), ManifestEntry::new("line", file));
        Ok(())
    }

    fn digest(&self, _: &str, _: Aspect, _: &[u32], context: &mut Context) -> Option<Digest> {
        Some(Digest::of(self.consult(context)))
    }

    fn is_source(&self, _: &str) -> bool {
        true
    }

    fn plan_depends_on(&self, _: &Change) -> bool {
        false
    }
}

struct Quiet;

impl Observer for Quiet {}

struct ScratchProject {
    root: PathBuf,
    meddling: Meddling,
    _folder: tempfile::TempDir,
}

impl ScratchProject {
    fn with_header(text: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("engine").tempdir().unwrap();
        let scratch =
            ScratchProject { root: resolve_folder(folder.path()), meddling: Meddling::default(), _folder: folder };
        scratch.saving(HEADER, text)();
        scratch
    }

    fn saving(&self, path: &str, text: &str) -> Box<dyn FnOnce() + Send> {
        let (path, text) = (self.root.join(path), text.to_owned());
        Box::new(move || _ = write_atomically(&path, text.as_bytes()).unwrap())
    }

    /// Renaming a folder leaves the stamps of its files as they were.
    fn swapping_folders(&self) -> Box<dyn FnOnce() + Send> {
        let root = self.root.clone();
        let moves = [("headers", ".aside"), (".other", "headers"), (".aside", ".other")];
        Box::new(move || moves.iter().for_each(|(from, to)| fs::rename(root.join(from), root.join(to)).unwrap()))
    }

    fn open(&self, reads_twice: bool) -> Engine {
        let roots = Roots { layers: vec![self.root.clone()], out: self.root.join("out"), ..Roots::default() };
        let options = Options { mode: Mode::Watch, only: Vec::new(), policy: Policy::default() };
        Engine::open(roots, Box::new(FirstLine { meddling: self.meddling.clone(), reads_twice }), options).unwrap()
    }

    fn build(&self, engine: &mut Engine) -> String {
        engine.build_once(&Quiet).unwrap();
        fs::read_to_string(self.root.join("out").join(&engine.manifest().get("line").unwrap().entry.file)).unwrap()
    }

    fn wait_until_settled(&self) {
        while !Tree::of_folder(&self.root).stamp(HEADER).unwrap().settled {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn a_header_that_goes_back_between_the_survey_and_the_comparison() {
    let scratch = ScratchProject::with_header("one");
    assert_eq!(scratch.build(&mut scratch.open(false)), "one");
    scratch.saving(HEADER, "two")();
    scratch.meddling.lock().unwrap().push(scratch.saving(HEADER, "one"));
    assert_eq!(scratch.build(&mut scratch.open(false)), "one");
    scratch.saving(HEADER, "two")();
    assert_eq!(scratch.build(&mut scratch.open(false)), "two");
}

#[test]
fn a_header_that_changes_between_two_reads_of_one_job() {
    let scratch = ScratchProject::with_header("one");
    scratch.meddling.lock().unwrap().extend([scratch.saving(HEADER, "two"), Box::new(|| ())]);
    assert_eq!(scratch.build(&mut scratch.open(true)), "one");
    assert_eq!(scratch.build(&mut scratch.open(true)), "two");
}

#[test]
fn a_folder_that_is_swapped_for_one_read_and_then_back() {
    for is_restarted in [false, true] {
        let scratch = ScratchProject::with_header("one");
        scratch.saving(".other/h", "two")();
        scratch.wait_until_settled();
        let mut engine = scratch.open(false);
        scratch.meddling.lock().unwrap().push(scratch.swapping_folders());
        assert_eq!(scratch.build(&mut engine), "two");
        scratch.swapping_folders()();
        assert!(engine.rescan(None).is_empty() && engine.wants_retry());
        if is_restarted {
            drop(engine);
            engine = scratch.open(false);
        }
        assert_eq!(scratch.build(&mut engine), "one");
        assert!(!engine.wants_retry());
    }
}

#[test]
fn text_in_memory_stands_in_for_the_disk_and_leaves_nothing_stale() {
    let scratch = ScratchProject::with_header("saved");
    scratch.wait_until_settled();
    let mut engine = scratch.open(false);
    for unsaved in [None, Some("typed"), Some("typing"), None, Some("typed")] {
        engine.hold_in_memory(HEADER, unsaved.map(|text| text.as_bytes().into()));
        assert_eq!(scratch.build(&mut engine), unsaved.unwrap_or("saved"));
        assert!(!engine.wants_retry());
    }
    drop(engine);
    assert_eq!(scratch.build(&mut scratch.open(false)), "saved");
}
