//! Where `import` finds things: the embedded `web/` under `/@web/`, and the user's own modules on disk.

use regex::Regex;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module};
use std::collections::BTreeSet;
use std::path::Path;
use vaultbake_keys::{normalize, parent};
use vaultbake_source::read_file;
use vaultbake_web::{self as web, ROUTE as EMBEDDED};

/// A stand-in for a package is named by this prefix and then the names that it exports.
const INERT: &str = "inert:";
const PACKAGE: &str = "vaultbake";

pub struct Modules;

/// Our own modules are taken from the binary, by whichever name a client knows them.
fn embedded(base: &str, name: &str) -> Option<String> {
    let path = match (base.strip_prefix(EMBEDDED), name.strip_prefix(PACKAGE)) {
        (Some(base), _) if name.starts_with('.') => normalize(parent(base), name),
        (_, Some("")) => "client/index.js".into(),
        (_, Some("/runtime")) => "runtime/index.js".into(),
        _ => name.split_once(EMBEDDED)?.1.into(),
    };
    web::file(&path).map(|_| format!("{EMBEDDED}{path}"))
}

/// Returns the names that a module on disk takes from a package. Only an engine module and its imports are on disk.
fn imported_names(importer: &str, package: &str) -> Option<String> {
    let code = read_file(Some(Path::new(importer)).filter(|path| path.is_absolute())?).ok()?;
    let clause = Regex::new(&format!(r#"\{{([^{{}}]*)\}}\s*from\s*["']{}["']"#, regex::escape(package))).ok()?;
    let code = String::from_utf8_lossy(&code);
    let items = clause.captures_iter(&code).flat_map(|found| found.extract::<1>().1[0].split(','));
    let names: BTreeSet<&str> = items.filter_map(|item| item.split_whitespace().next()).chain(["default"]).collect();
    Some(Vec::from_iter(names).join(" "))
}

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        js: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        if let Some(path) = embedded(base, name) {
            return Ok(path);
        }
        if !name.starts_with('.') && !Path::new(name).is_absolute() {
            if let Some(names) = imported_names(base, name) {
                return Ok(format!("{INERT}{names}"));
            }
            let message = format!("cannot import \"{name}\": only {PACKAGE} and files by path can be imported here");
            return Err(Exception::throw_message(js, &message));
        }
        let path = Path::new(base).parent().unwrap_or(Path::new("")).join(name);
        match dunce::canonicalize(&path) {
            Ok(path) => Ok(path.to_string_lossy().into_owned()),
            Err(error) => Err(Exception::throw_message(js, &format!("cannot import \"{name}\": {error}"))),
        }
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        js: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        if let Some(names) = name.strip_prefix(INERT) {
            let exports = Vec::from_iter(names.split(' ').map(|name| format!("inert as {name}"))).join(", ");
            let code = format!("import {{ inert }} from '{EMBEDDED}runtime/needs.js'; export {{ {exports} }};");
            return Module::declare(js.clone(), name, code);
        }
        let code = match name.strip_prefix(EMBEDDED).and_then(web::file) {
            Some(code) => code.into(),
            None => read_file(Path::new(name))
                .map_err(|error| Exception::throw_message(js, &format!("cannot read {name}: {error}")))?,
        };
        Module::declare(js.clone(), name, code)
    }
}
