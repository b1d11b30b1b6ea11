//! A script written in JavaScript, which is published as it is.

use regex::Regex;
use std::sync::{Arc, LazyLock};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, ManifestEntry};
use vaultbake_facts::FactWriter;
use vaultbake_keys::{parent, stem};
use vaultbake_runner as runner;
use vaultbake_ssl::builtins;
use vaultbake_ssl::facts::ScriptProfile;

/// JavaScript elsewhere in a layer belongs to the mod's tools.
pub fn is_source(key: &str) -> bool {
    key.ends_with(".js") && parent(key) == "scripts"
}

pub fn bake(key: &Arc<str>, source: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let code = context.read(source)?;
    runner::check_module(source, &code)?;
    let profile = profile(&String::from_utf8_lossy(&code));
    context.record_facts(FactWriter::new(source).finish(profile.synopsis()));
    let file = context.emit(stem(key), "mjs", code);
    context.publish(key, ManifestEntry::new(super::BAKER.name, file));
    Ok(())
}

/// There is no tree to walk, so any method call that has an engine function's name counts.
fn profile(code: &str) -> ScriptProfile {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\.\s*(?:sfall_func\d\(\s*["'](\w+)|(\w+)\s*\()"#).expect("the pattern is valid")
    });
    let names = CALL.captures_iter(code).map(|call| call.extract::<1>().1[0]);
    ScriptProfile::of_functions(
        names.filter(|name| builtins::find(name).is_some() || builtins::metarules().contains(name)),
    )
}
