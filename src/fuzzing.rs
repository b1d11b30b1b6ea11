//! What the targets in `fuzz/` do with this crate's private parsers. Each function panics on a fault.

use crate::config::{Config, ConfigText, Overrides};
use crate::names::NamesFile;
use crate::{cli, convert, init};
use rayon::{ThreadPool, ThreadPoolBuilder};
use rquickjs::{CatchResultExt, Context, Module, Runtime};
use std::hint::black_box;
use std::sync::{Arc, LazyLock};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_dialects::settings::{IniGame, Reactions};
use vaultbake_dialects::{self as dialect, Chosen, Form, blocks, reactions, sock_monkey};
use vaultbake_editable::art::{self, Surroundings};
use vaultbake_editable::colors::Paint;
use vaultbake_facts::FactWriter;
use vaultbake_runner::{Assignment, Stub};
use vaultbake_schemas::frm::Frm;
use vaultbake_source as source;
use vaultbake_ssl::decompile::{self, CompiledScript, Naming};
use vaultbake_ssl::{self as ssl, Arena, Compilation, CompileOptions, Headers, JsModule, JsOptions, SourceFile, Unit};

const JS_OPTIONS: JsOptions =
    JsOptions { runtime_url: "runtime", encoding: encoding_rs::WINDOWS_1252, source_url: &str::to_owned };

static CONFIG: LazyLock<Config> = LazyLock::new(|| Config::load_unchecked(&Overrides::default()).unwrap());
static WORKER: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).stack_size(ssl::limits::STACK_BYTES).build().unwrap());

/// One input holds two files, with a form feed between them.
fn two_files(bytes: &[u8]) -> [&[u8]; 2] {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0C');
    std::array::from_fn(|_| files.next().unwrap_or_default())
}

/// The input is three versions of a file, with form feeds between them. Its names are read too.
pub fn merge(bytes: &[u8]) {
    use vaultbake_editable::{Format, names};
    use vaultbake_merge::{MergeSide, MergedKind, Merger};
    let [base, rest] = two_files(bytes);
    let [ours, theirs] = two_files(rest);
    for format in [Format::Map, Format::Pro] {
        let text = names::text_of(ours);
        black_box(names::spelled_like(format, &names::text_of(theirs), &text, &mut names::AnyName));
        black_box(names::encode(format, "fuzz", ours, &mut names::AnyName).is_ok());
    }
    let messages = [encoding_rs::WINDOWS_1252, encoding_rs::BIG5].map(MergedKind::Messages);
    for kind in [MergedKind::Json(Format::Map), MergedKind::Json(Format::Pro)].into_iter().chain(messages) {
        let merger = Merger { kind, choose: &|_| MergeSide::Theirs, name_of: &|_| None };
        if let Ok(merged) = merger.merge([base, ours, theirs])
            && kind == messages[0]
            && base != ours
            && base != theirs
            && ours != theirs
        {
            let text = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&merged.bytes).0;
            vaultbake_schemas::msg::entries(&text, |_| 0).expect("a merged file loads");
        }
    }
}

/// The input is a text file, which gets each kind of new line.
pub fn habits(bytes: &[u8]) {
    use vaultbake_habits::TextFile;
    use vaultbake_schemas::gam::GAME_HEADING;
    type Edit = fn(&mut TextFile) -> Result<(), String>;
    let edits: [Edit; 7] = [
        |file| file.add_script("new", "A remark", 1).map(drop),
        |file| file.add_variable(GAME_HEADING, "NEW", 1, "A remark").map(drop),
        |file| file.add_macro(2, "NEW", 1, Some(["new", "A remark"])),
        |file| file.add_message(101, "New", Some(["new", "A remark"])),
        |file| file.add_section("New", &file.section_at(2)).and_then(|()| file.add_to_section(2, "new", "1")),
        |file| file.set_variable(GAME_HEADING, 0, 1),
        |file| file.set_message(100, "New"),
    ];
    for (at, edit) in edits.into_iter().enumerate() {
        let mut file = TextFile::new(bytes.into(), encoding_rs::WINDOWS_1252);
        if edit(&mut file).is_ok() && at < 5 {
            let mut new = file.bytes().iter();
            assert!(bytes.iter().all(|old| new.any(|byte| byte == old)), "a line is only ever added");
        }
    }
}

/// Answers every `#include`.
struct OneHeader(SourceFile);

impl Headers for OneHeader {
    fn find(&mut self, _includer: &str, _path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        Ok(Some(self.0.clone()))
    }
}

/// The input is a script, and after a form feed its header. Its length picks the options.
pub fn ssl(bytes: &[u8]) {
    let options = CompileOptions {
        optimize: (bytes.len() % 3) as u8,
        short_circuit: bytes.len().is_multiple_of(4),
        backward_compatible: bytes.len().is_multiple_of(17),
        ..CompileOptions::default()
    };
    WORKER.install(|| {
        let source = |name: &str, text| SourceFile { name: name.into(), unit: Arc::new(Unit::new(text)) };
        let [script, header] = two_files(bytes);
        let (script, header) = (source("script.ssl", script), source("header.h", header));
        let mut compilation = Compilation::preprocess(script, &mut OneHeader(header.clone()), &options).for_facts();
        black_box((compilation.preprocessed_text(str::to_owned), ssl::relevant_bytes(&[&header.unit], &[])));
        let bytecode = compilation.check(&Arena::default()).and_then(|script| {
            black_box(compilation.record_facts(&script, true, &mut FactWriter::new("fuzz.ssl")));
            assert_is_javascript(compilation.javascript(&script, &JS_OPTIONS));
            compilation.bytecode(script)
        });
        assert_eq!(bytecode.is_none(), compilation.has_errors());
        if let Some(bytecode) = bytecode {
            assert_eq!(CompiledScript::read("script.int", bytecode).unwrap().damage(), None);
        }
    });
}

/// A mod in which every second message and name exists, and every variable may hold anything.
struct AnyMod;

impl vaultbake_explore::Surroundings for AnyMod {
    fn messages(&self, _list: i32) -> Option<Arc<vaultbake_explore::MessageTexts>> {
        Some(Arc::new((50..100).map(|half| (2 * half, "Hm.".into())).collect()))
    }

    fn stored(&self, _cell: vaultbake_explore::Cell) -> vaultbake_explore::StoredValues {
        vaultbake_explore::StoredValues { is_open: true, ..Default::default() }
    }
}

impl vaultbake_playthrough::ModNames for AnyMod {
    fn number(&self, name: &str, _scripts: &[&str]) -> Result<i32, String> {
        self.global(name).ok_or_else(String::new)
    }

    fn global(&self, name: &str) -> Option<i32> {
        name.len().is_multiple_of(2).then_some(name.len() as i32)
    }
}

/// The input is a script, whose conversations are explored.
pub fn conversation(bytes: &[u8]) {
    use vaultbake_explore::{LineState, Program, Replayed, SearchLimits, explore, outline};
    WORKER.install(|| {
        let script = SourceFile { name: "script.ssl".into(), unit: Arc::new(Unit::new(bytes)) };
        let options = CompileOptions::default();
        let mut compilation = Compilation::preprocess(script.clone(), &mut OneHeader(script), &options);
        let arena = Arena::default();
        let Some(checked) = compilation.check(&arena) else { return };
        let program = Program::lower(&checked.0, compilation.origins(), JS_OPTIONS.encoding);
        black_box(outline(&program, compilation.origins(), JS_OPTIONS.encoding));
        let limits = SearchLimits { plays_a_line: 8, seeks_dim_dead_ends: bytes.len().is_multiple_of(2) };
        let lines = explore(&program, &AnyMod, limits, &mut |_| Replayed::default()).lines;
        assert!(!lines.iter().any(|line| matches!(line, LineState::Reached { .. })), "no runtime bore that way out");
    });
}

pub fn playthrough(bytes: &[u8]) {
    match vaultbake_playthrough::read("a.play", bytes, &AnyMod) {
        Ok(steps) => assert!(!steps.is_empty() && steps.iter().all(|step| serde_json::to_string(&step.action).is_ok())),
        Err(errors) => assert!(!errors.is_empty() && errors.iter().all(|error| error.location.is_some())),
    }
}

/// The input is a script, and after a form feed its header. Both are asked about at many places, as by an editor.
pub fn editor(bytes: &[u8]) {
    use crate::lsp::EditorText;
    use vaultbake_ssl::editor::{self, Analysis, FormatStyle, TextPosition};
    const MOST_PLACES: usize = 24;
    let texts = two_files(bytes).map(|file| EditorText::new(String::from_utf8_lossy(file).into()));
    let source = |name: &str, text: &str| SourceFile { name: name.into(), unit: Arc::new(Unit::new(text.as_bytes())) };
    WORKER.install(|| {
        let files = [source("script.ssl", texts[0].as_str()), source("header.h", texts[1].as_str())];
        let analysis = Analysis::new(&files[0], &mut OneHeader(files[1].clone()), &CompileOptions::default());
        for (SourceFile { name, unit }, text) in files.iter().zip(&texts) {
            black_box((analysis.classify(name), analysis.definitions_in(name), analysis.inactive_ranges(name)));
            black_box((editor::folds(unit), editor::includes(unit), analysis.calls(|_, _| true)));
            let edits = editor::format(unit, &FormatStyle { indent: "\t".into(), sets_spacing: true });
            black_box(text.edited(edits.iter().map(|(range, new)| (*range, &**new))));
            let places = analysis.diagnostics.iter().flat_map(Diagnostic::places);
            places.for_each(|place| assert!(text.range_of(place).end <= text.end()));

            let offsets = text.as_str().char_indices().step_by(1 + text.as_str().len() / MOST_PLACES);
            let positions = offsets.map(|(offset, _)| text.position_of(offset));
            for at in positions.chain([text.end(), TextPosition { line: u32::MAX, character: u32::MAX }]) {
                assert!(text.as_str().is_char_boundary(text.offset_of(at)));
                black_box((analysis.typing_at(name, at), analysis.wanted_kind(name, at), analysis.rule_at(name, at)));
                black_box((analysis.open_call(name, at), analysis.expansion_at(name, at)));
                black_box(analysis.candidates(name, at).take(8).filter_map(|it| analysis.describe(&it)).count());
                if let Some((range, named)) = analysis.named_at(name, at) {
                    assert!(range.start <= range.end && range.end <= text.end(), "{range:?}");
                    black_box((analysis.spellings(&named), analysis.occurrences(&named)));
                }
            }
        }
    });
}

fn assert_is_javascript(JsModule { code, .. }: JsModule) {
    let (code, runtime) = (String::from_utf8(code).unwrap(), Runtime::new().unwrap());
    runtime.set_max_stack_size(ssl::limits::STACK_BYTES / 4);
    Context::full(&runtime).unwrap().with(|js| {
        Module::declare(js.clone(), JS_OPTIONS.runtime_url, "").unwrap();
        if let Err(error) = Module::declare(js.clone(), "script", code.as_str()).catch(&js) {
            panic!("{error}\n{code}");
        }
    });
}

/// The input is an `.int` file.
pub fn bytecode(bytes: &[u8]) {
    WORKER.install(|| {
        let Ok(script) = CompiledScript::read("script.int", bytes.to_vec()) else { return };
        let naming = Naming::of(&script);
        assert_listing_is_exact(&script, &naming);
        black_box(script.references());
        let Ok(decompiled) = decompile::decompile(&script, &naming, JS_OPTIONS.encoding) else { return };
        if decompiled.warnings.is_empty() {
            assert_is_javascript(decompiled.javascript(&JS_OPTIONS).unwrap());
        }
    });
}

fn assert_listing_is_exact(script: &CompiledScript, naming: &Naming) {
    let listing = decompile::listing(script, naming);
    assert!(decompile::assemble("script.asm", listing.as_bytes()).unwrap() == script.bytes(), "{listing}");
}

/// The input is tried as both of the texts that people edit beside an `.int` file: a listing, and a names file.
pub fn listing(bytes: &[u8]) {
    if let Ok(assembled) = decompile::assemble("script.asm", bytes) {
        let script = CompiledScript::read("script.int", assembled).unwrap();
        assert_listing_is_exact(&script, &Naming::of(&script));
    }
    if let Ok(file) = NamesFile::parse("script.toml", bytes) {
        let text = file.to_text();
        assert_eq!(NamesFile::parse("script.toml", text.as_bytes()).unwrap().to_text(), text);
    }
}

/// The input is a MAP, PRO, FRM or PAL file, or the editable JSON of one.
pub fn editable(bytes: &[u8]) {
    for name in ["a.map", "a.pro", "a.frm", "a.pal"] {
        let encoded = convert::to_game_file(name, bytes);
        let file = encoded.as_deref().unwrap_or(bytes);
        match convert::to_json(name, file, &CONFIG) {
            Ok(json) => assert!(convert::to_game_file(name, json.as_bytes()).unwrap() == file, "{json}"),
            // Without prototypes, the lengths of a map's records cannot always be inferred.
            Err(error) => assert!(encoded.is_err() || name == "a.map", "{error:?}"),
        }
    }
}

/// Every path leads to the page.
struct OneSheet<'a> {
    sheet: &'a [u8],
    page: &'a [u8],
}

impl Surroundings for OneSheet<'_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        Ok(if name == "a.json" { self.sheet } else { self.page }.to_vec())
    }

    fn beside(&mut self, _name: &str, _path: &str) -> Option<String> {
        Some("a.png".into())
    }

    fn paint(&mut self) -> Result<Paint, Diagnostic> {
        Ok(Paint { colors: std::array::from_fn(|index| [index as u8; 3]), opaque: false })
    }

    fn warn(&mut self, _warning: Diagnostic) {}
}

/// The input is a sheet, and after a form feed its PNG.
pub fn sheet(bytes: &[u8]) {
    let [sheet, page] = two_files(bytes);
    // The largest legal picture needs more memory than a run may take.
    if png::Decoder::new(std::io::Cursor::new(page))
        .read_header_info()
        .is_ok_and(|png| png.width.max(png.height) > 1024)
    {
        return;
    }
    for name in ["a.json", "a.png"] {
        if let Ok(frm) = art::encode(art::ArtSource::File(name), "a.frm", &mut OneSheet { sheet, page }) {
            Frm::from_bytes(&frm).unwrap();
        }
    }
}

/// The input is tried as each small text: a settings file, Sock Monkey's lists, a header's numbers, a build script's
/// line and `run`'s presets.
pub fn settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let value = source::ini_value(&text, "Misc", "PatchFile");
    assert!(value.is_none_or(|value| !value.contains(['\r', '\n', ';'])));
    for path in source::mods_in_order(&text) {
        assert!(!path.is_empty() && !path.starts_with('/') && !path.contains([':', '\\']) && !path.contains("../"));
    }
    let header = vaultbake_ssl::Unit::new(text.as_bytes());
    assert!(vaultbake_ssl::facts::macro_definitions(&header).all(|defined| defined.line > 0));
    assert!(init::flags_of(&text).is_none_or(|(level, _)| level <= Some(3)));
    black_box((text.parse::<Assignment>().is_ok(), text.parse::<Stub>().is_ok()));
    for key in ["a.lst", "a.mes", "a.msg"] {
        assert!(
            sock_monkey::lists::read(key, bytes, CONFIG.encodings.of(key)).values().all(|name| !name.contains('\n'))
        );
    }
}

/// The input is Loom, the INI dialect, a CCF file, or the JSON of one.
pub fn reactions(bytes: &[u8]) {
    // The conversions below read it as zeta does.
    let game = if bytes.len().is_multiple_of(2) { IniGame::Eldritch } else { IniGame::Zeta };
    for form in [Form::Loom, Form::Ini, Form::Ccf] {
        if let Ok(compiled) = reactions::read("a", "a", form, bytes, &Reactions { game, ..Reactions::default() }) {
            black_box((reactions::needs(&compiled), reactions::check(&[(chosen(form), compiled)])));
        }
        convert(bytes, form, Form::Ccf);
    }
}

/// The input is Sock Monkey's text form, an SCR file, or the JSON of one.
pub fn sock_monkey(bytes: &[u8]) {
    for form in [Form::Sock, Form::Scr] {
        if let Ok(parsed) = sock_monkey::read("a", form, bytes) {
            black_box((sock_monkey::needs(&parsed), sock_monkey::check(&[(chosen(form), parsed)])));
        }
        convert(bytes, form, Form::Scr);
    }
}

/// The input is command blocks, a CBLK file, or the JSON of one.
pub fn blocks(bytes: &[u8]) {
    for form in [Form::Blocks, Form::Cblk] {
        if let Ok(parsed) = blocks::read("a", form, bytes, &CONFIG.blocks) {
            black_box((blocks::needs(&parsed), blocks::check(&[(chosen(form), parsed)])));
        }
        convert(bytes, form, Form::Cblk);
    }
}

fn named_as(form: Form) -> String {
    format!("1.{}", form.extension())
}

fn chosen(form: Form) -> Chosen {
    Chosen { key: named_as(form).into(), source: named_as(form).into(), form, hidden: Vec::new() }
}

/// A script must bake to the same bytes directly, by way of its JSON, and by way of its text form.
fn convert(bytes: &[u8], form: Form, baked_form: Form) {
    let [name, text_name, baked_name] = [form, form.language().text_form(), baked_form].map(named_as);
    let encode =
        |from: &str, bytes: &[u8], to: &str| dialect::encode(from, bytes, to, &CONFIG.dialect_place(from.as_ref()));
    if form == baked_form && bytes.starts_with(b"{") {
        if let Ok(baked) = encode("1.json", bytes, &baked_name) {
            encode(&baked_name, &baked, &text_name).unwrap();
        }
        return;
    }
    let Ok(baked) = encode(&name, bytes, &baked_name) else { return };
    if let Ok(json) = encode(&name, bytes, "1.json") {
        assert!(encode("1.json", &json, &baked_name).unwrap() == baked);
    }
    let text = encode(&baked_name, &baked, &text_name).unwrap();
    let again = match encode(&text_name, &text, &baked_name) {
        // The counts depend on the config, and only the text form is held to them.
        Err(error) if form == Form::Cblk && error.code == Code::ArgumentCount => return,
        again => again.unwrap(),
    };
    match baked_form {
        // A CBLK file keeps the numbers of its source's lines.
        Form::Cblk => assert!(encode(&baked_name, &again, &text_name).unwrap() == text),
        _ => assert!(again == baked, "{}", text.escape_ascii()),
    }
}

/// The input is tried as a config, and as sslc's command line with one argument a line.
pub fn config(bytes: &[u8]) {
    let load = |text| Config::parse(text, CONFIG.roots.project.clone(), &Overrides::default());
    if let Err(error) = ConfigText::new("config.toml".into(), bytes).and_then(load) {
        assert!(error.code == Code::Config && error.location.is_some(), "{error:?}");
    }
    let arguments = Vec::from_iter(String::from_utf8_lossy(bytes).lines().map(Into::into));
    assert!(cli::parse_sslc_arguments(&arguments).ok().is_none_or(|parsed| parsed.options.optimize <= 2));
}
