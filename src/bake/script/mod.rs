//! Compiles SSL to an ES module, its source map, and bytecode.

mod compiled;
mod plain;
mod plan;
mod source_map;

pub use plan::{is_source, jobs};
pub use source_map::named_sources;

use super::baker::Baker;
use super::fallout_1::{self, NewerUses};
use crate::config::Config;
use crate::read::headers::TreeHeaders;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest, ManifestEntry};
use vaultbake_facts::FactWriter;
use vaultbake_keys::{file_name, stem, url_path};
use vaultbake_source::SOURCES_ROUTE;
use vaultbake_ssl::decompile::CompiledScript;
use vaultbake_ssl::{self as ssl, Arena, Compilation, JsModule, JsOptions, SourceFile, Unit};
use vaultbake_web as web;

const URL_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'@').remove(b'~');

/// The one module that every script imports, and its path among the outputs.
static RUNTIME: LazyLock<(&str, String)> = LazyLock::new(|| {
    let code = web::file("runtime/ssl.js").expect("the runtime is embedded");
    (code, Context::output_path("runtime/ssl", "mjs", code.as_bytes()))
});

pub const BAKER: Baker =
    Baker::new("script", |config, job, context| bake(config, job.name(), &job.sources[0], context));

fn bake(config: &Config, key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    if plain::is_source(source) {
        return plain::bake(key, source, context);
    } else if compiled::is_source(source) {
        return compiled::bake(config, key, source, context);
    }
    let script = SourceFile { name: source.clone(), unit: Arc::new(Unit::new(&context.read(source)?)) };
    let compile_options = config.options_for(source);
    let mut compilation = Compilation::preprocess(script, &mut TreeHeaders(context), &compile_options).for_facts();
    let (runtime, runtime_path) = &*RUNTIME;
    let options = JsOptions {
        runtime_url: &format!("../{runtime_path}"),
        encoding: config.script_encoding,
        source_url: &|name| format!("../{SOURCES_ROUTE}{}", utf8_percent_encode(&url_path(name), URL_PATH)),
    };
    let mut facts = FactWriter::new(source);
    let compiled = compilation.check(&Arena::default()).and_then(|script| {
        let profile = compilation.record_facts(&script, !config.skips_script_warnings, &mut facts);
        let newer_uses = config.is_for_fallout_1().then(|| NewerUses::find(&script.0, compilation.origins()));
        let module = context.wants_outputs().then(|| compilation.javascript(&script, &options));
        let wants_bytecode = !config.skips_script_warnings || newer_uses.is_some() || script.may_lack_a_body();
        let bytecode = if wants_bytecode { compilation.bytecode(script)? } else { Vec::new() };
        Some((module, bytecode, newer_uses, profile))
    });
    if let Some((module, bytecode, newer_uses, profile)) = compiled {
        if let Some(uses) = newer_uses {
            compilation
                .diagnostics
                .extend(fallout_1::check_script(&CompiledScript::read(source, bytecode.clone())?, uses));
        }
        let (code, mut assets) = module.map(|module| emit_source_map(key, module, context)).unwrap_or_default();
        assets.push(context.emit(stem(key), "int", bytecode));
        assets.push(context.emit_at(runtime_path.clone(), runtime.as_bytes().into()));
        let entry = ManifestEntry { assets, ..ManifestEntry::new(BAKER.name, context.emit(stem(key), "mjs", code)) };
        context.publish(key, entry);
        narrow_headers(&compilation, &facts.findings, context);
        context.record_facts(facts.finish(profile.synopsis()));
    }
    compilation.diagnostics.into_iter().for_each(|diagnostic| context.report(diagnostic));
    Ok(())
}

/// Whether the game's form of a script has to be made or moved, and is not simply a file of a layer.
pub fn needs_bytecode(key: &str, source: &str) -> bool {
    source != key && !plain::is_source(source)
}

/// Makes only what the game needs of a script. If it gives nothing, the errors have been reported.
pub fn bytecode(config: &Config, source: &Arc<str>, context: &mut Context) -> Result<Option<Vec<u8>>, Diagnostic> {
    let bytes = context.read(source)?;
    if compiled::is_source(source) {
        return Ok(Some(bytes));
    }
    let (script, options) =
        (SourceFile { name: source.clone(), unit: Arc::new(Unit::new(&bytes)) }, config.options_for(source));
    let mut compilation = Compilation::preprocess(script, &mut TreeHeaders(context), &options);
    let compiled = compilation.check(&Arena::default()).and_then(|script| {
        let newer_uses = config.is_for_fallout_1().then(|| NewerUses::find(&script.0, compilation.origins()));
        Some((compilation.bytecode(script)?, newer_uses))
    });
    let (bytecode, newer_uses) = compiled.unzip();
    if let Some(bytecode) = &bytecode {
        if let Some(uses) = newer_uses.flatten() {
            compilation
                .diagnostics
                .extend(fallout_1::check_script(&CompiledScript::read(source, bytecode.clone())?, uses));
        }
        narrow_headers(&compilation, &[], context);
    }
    compilation.diagnostics.into_iter().for_each(|diagnostic| context.report(diagnostic));
    Ok(bytecode)
}

/// Returns the URL by which one output names another in the same folder.
fn sibling_url(path: &str) -> String {
    utf8_percent_encode(file_name(path), URL_PATH).to_string()
}

/// Returns the module's code, which now names the map, and the map as its first asset.
fn emit_source_map(key: &str, module: JsModule, context: &mut Context) -> (Vec<u8>, Vec<String>) {
    let JsModule { mut code, source_map } = module;
    let map = context.emit(stem(key), "map", source_map.into_bytes());
    code.extend(format!("//# sourceMappingURL={}\n", sibling_url(&map)).bytes());
    (code, vec![map])
}

/// Makes the script depend on its headers' code and directives, and on only those macros that it names.
fn narrow_headers(compilation: &Compilation, findings: &[Diagnostic], context: &mut Context) {
    if !context.wants_parts() {
        return;
    }
    let sources = &compilation.origins().sources;
    let mut headers: BTreeMap<&str, &Unit> = sources.iter().map(|source| (&*source.name, &*source.unit)).collect();
    // A warning quotes lines of a file, and must follow any edit of it.
    let places = compilation.diagnostics.iter().chain(findings).flat_map(|diagnostic| {
        diagnostic.notes.iter().map(|note| &note.location).chain([&diagnostic.location]).flatten()
    });
    let whole = places.map(|location| &*location.file).chain([&*sources[0].name, ssl::DEFINES_SOURCE]);
    // A header that comes to define one of their macros too would be warned of.
    let defined = whole.filter_map(|name| headers.remove(name)).flat_map(|unit| &unit.macros);
    let mut names: Vec<u32> = defined.map(|definition| definition.name.symbol.hash).collect();
    names.extend(compilation.asked_names());
    names.sort_unstable();
    names.dedup();
    let (files, units): (Vec<&str>, Vec<&Unit>) = headers.into_iter().unzip();
    let digest = Digest::of_bytes(&ssl::relevant_bytes(&units, &names));
    context.use_parts_jointly(&files, names, digest);
}
