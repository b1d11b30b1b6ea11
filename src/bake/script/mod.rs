//! SSL to an ES module, its source map, and bytecode.

mod compiled;
mod plain;
mod plan;

pub use plan::{is_source, jobs};

use super::{aspect, file_name, stem};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::{Context, Digest, Entry};
use crate::source::{SOURCES_ROUTE, url_path};
use crate::ssl::{self, Compilation, Headers, JsModule, JsOptions, Source, Unit};
use crate::web;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use std::sync::{Arc, LazyLock};

const URL_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'@').remove(b'~');

/// The one module that every script imports, and its path among the outputs.
static RUNTIME: LazyLock<(&str, String)> = LazyLock::new(|| {
    let code = web::file("runtime/ssl.js").expect("the runtime is embedded");
    (code, Context::output_path("runtime/ssl", "mjs", code.as_bytes()))
});

/// Finds headers through a context, which shares them between scripts and records the search.
pub struct TreeHeaders<'a, 'tree>(pub &'a mut Context<'tree>);

impl Headers for TreeHeaders<'_, '_> {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<Source>, Diagnostic> {
        for name in self.0.tree().header_names(includer, path) {
            if let Some(unit) = consult_header(&name, self.0)? {
                return Ok(Some(Source { name: name.into(), unit }));
            }
        }
        Ok(None)
    }
}

fn consult_header(name: &str, context: &mut Context) -> Result<Option<Arc<Unit>>, Diagnostic> {
    context.consult(name, aspect::HEADER, |bytes| Unit::new(&bytes))
}

pub fn header_digest(name: &str, macros: &[u32], context: &mut Context) -> Option<Digest> {
    Some(Digest::of(consult_header(name, context).ok()??.as_used(macros)))
}

pub fn bake(config: &Config, key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    if plain::is_source(source) {
        return plain::bake(config, key, source, context);
    } else if compiled::is_source(source) {
        return compiled::bake(config, key, source, context);
    }
    let script = Source { name: source.clone(), unit: Arc::new(Unit::new(&context.read(source)?)) };
    let mut compilation = Compilation::preprocess(script, &mut TreeHeaders(context), &config.script_options);
    let (runtime, runtime_path) = &*RUNTIME;
    let options = JsOptions {
        runtime_url: &format!("../{runtime_path}"),
        encoding: config.script_encoding,
        source_url: &|name| format!("../{SOURCES_ROUTE}{}", utf8_percent_encode(&url_path(name), URL_PATH)),
    };
    let compiled = compilation
        .check()
        .and_then(|script| Some((compilation.javascript(&script, &options), compilation.bytecode(script)?)));
    if let Some((JsModule { mut code, source_map }, bytecode)) = compiled {
        let map = context.emit(stem(key), "map", source_map.into_bytes());
        code.extend(format!("//# sourceMappingURL={}\n", utf8_percent_encode(file_name(&map), URL_PATH)).bytes());
        let assets = vec![
            map,
            context.emit(stem(key), "int", bytecode),
            context.emit_at(runtime_path.clone(), runtime.as_bytes().into()),
        ];
        let entry = Entry { assets, ..Entry::new("script", context.emit(stem(key), "mjs", code)) };
        context.publish(key, entry);
        note_used_macros(&compilation, context);
    }
    compilation.diagnostics.into_iter().for_each(|diagnostic| context.report(diagnostic));
    Ok(())
}

/// Narrows the dependency on each header to its outline and the macros that this script expanded.
fn note_used_macros(compilation: &Compilation, context: &mut Context) {
    let mut headers: FxHashMap<&str, (&Unit, Vec<u32>)> = FxHashMap::default();
    for (source, macros) in compilation.sources() {
        headers.entry(&source.name).or_insert((&source.unit, Vec::new())).1.extend(macros);
    }
    // A warning quotes lines of a file, and must follow any edit of it.
    let notes = compilation.diagnostics.iter().flat_map(|diagnostic| &diagnostic.notes).map(|note| &note.location);
    let quoted = compilation
        .diagnostics
        .iter()
        .map(|diagnostic| &diagnostic.location)
        .chain(notes)
        .flatten()
        .map(|location| &*location.file);
    let script = compilation.sources().next().map(|(script, _)| &*script.name);
    for whole in quoted.chain(script).chain([ssl::DEFINES_SOURCE]) {
        headers.remove(whole);
    }
    for (name, (unit, macros)) in headers {
        let digest = Digest::of(unit.as_used(&macros));
        context.use_parts(name, aspect::HEADER, macros, digest);
    }
}
