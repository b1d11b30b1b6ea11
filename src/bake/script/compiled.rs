//! A script that a layer has only as bytecode. It is decompiled, and its source compiled to a module.

use super::{RUNTIME, emit_source_map, sibling_url};
use crate::bake::emit_json;
use crate::bake::fallout_1::{self, NewerUses};
use crate::config::Config;
use crate::names::{self, Study};
use crate::read::references;
use std::sync::{Arc, LazyLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest, ManifestEntry};
use vaultbake_facts::FactWriter;
use vaultbake_keys::{file_name, stem};
use vaultbake_ssl::decompile::{CompiledScript, decompile};
use vaultbake_ssl::facts::{record_bytecode, record_decompiled};
use vaultbake_ssl::{Arena, JsOptions};
use vaultbake_web as web;

/// The interpreter's modules, each after those that it imports, with their paths among the outputs.
static INTERPRETER: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let mut published = vec![("ssl", RUNTIME.1.clone())];
    let modules = ["functions", "int-file", "machine", "interpreter"].map(|name| {
        let mut code = web::file(&format!("runtime/{name}.js")).expect("the runtime is embedded").to_owned();
        for (imported, path) in &published {
            code = code.replace(&format!("\"./{imported}.js\""), &format!("\"./{}\"", file_name(path)));
        }
        let path = Context::output_path(&format!("runtime/{name}"), "mjs", code.as_bytes());
        published.push((name, path.clone()));
        (code, path)
    });
    modules.into()
});

pub use names::is_compiled_script as is_source;

pub fn bake(config: &Config, key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let script = CompiledScript::read(source, context.read(source)?)?;
    let study = Study::load(config, script, None, context)?;
    let decompiled = decompile(&study.script, &study.naming, config.script_encoding)?;
    let (runtime, runtime_path) = &*RUNTIME;
    let text = context.emit(stem(key), "ssl", decompiled.text.bytes.clone());
    let options = JsOptions {
        runtime_url: &format!("../{runtime_path}"),
        encoding: config.script_encoding,
        source_url: &|_| sibling_url(&text),
    };
    let (code, mut assets) = match decompiled.javascript(&options) {
        Some(module) => emit_source_map(key, module, context),
        None => interpreted(config, study.script.bytes(), context),
    };
    assets.extend([
        context.emit(stem(key), "int", study.script.bytes().to_vec()),
        context.emit_at(runtime_path.clone(), runtime.as_bytes().into()),
        emit_json(stem(key), &names::view(&study, &decompiled.text, config.script_encoding), context),
        text,
    ]);
    let entry = ManifestEntry { assets, ..ManifestEntry::new(super::BAKER.name, context.emit(stem(key), "mjs", code)) };
    context.publish(key, entry);
    let mut facts = FactWriter::new(source);
    let profile = match decompiled.program(&Arena::default()) {
        Some(program) => record_decompiled(&program, &mut facts),
        None => record_bytecode(&study.script, &study.naming, &mut facts),
    };
    context.record_facts(facts.finish(profile.synopsis()));
    if config.is_for_fallout_1()
        && let Some(warning) = fallout_1::check_script(&study.script, NewerUses::default())
    {
        context.report(warning);
    }
    for warning in decompiled.warnings {
        context.report(warning.note("its module runs the bytecode in an interpreter", None));
    }
    Ok(())
}

/// A module that holds the bytecode itself, and the files that it imports.
fn interpreted(config: &Config, bytecode: &[u8], context: &mut Context) -> (Vec<u8>, Vec<String>) {
    let emit = |(code, path): &'static (String, String)| context.emit_at(path.clone(), code.as_bytes().into());
    let imports: Vec<String> = INTERPRETER.iter().map(emit).collect();
    let code = format!(
        "import {{ loadBytecode }} from \"../{}\";\n\n\
         const decode = (text) => new TextDecoder(\"{}\").decode(text, {{ stream: true }});\n\
         export default loadBytecode(Uint8Array.from({bytecode:?}), {{ decode }});\n",
        imports.last().expect("the interpreter comes last"),
        config.script_encoding.name(),
    );
    (code.into_bytes(), imports)
}

/// Digests the settings that a compiled script's outputs depend on.
pub fn settings(config: &Config) -> Digest {
    let dialogue = [&config.language, "english"].map(|language| format!("text/{language}/dialog/x.msg"));
    let code_pages = (config.script_encoding.name(), dialogue.map(|key| config.encodings.of(&key).name()));
    let references = (references::settings(config), references::name_settings(config));
    Digest::of((code_pages, references, &config.names, config.roots.includes.len()))
}
