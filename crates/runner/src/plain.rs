//! Checks a script written in JavaScript, without running any of it.

use super::{SCRIPT_NAME, limited_runtime};
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, Exception, Module};
use std::cell::RefCell;
use std::rc::Rc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// Modules are all linked before the first one runs, and that one throws.
const PROBE: &str = r#"import "probe:stop"; import script from "script.js";"#;

/// Notes each relative import, and answers every import with a module that throws.
#[derive(Clone, Default)]
struct Imports(Rc<RefCell<Vec<String>>>);

impl Resolver for Imports {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        _: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        self.0.borrow_mut().extend(name.starts_with('.').then(|| name.to_owned()));
        Ok(name.into())
    }
}

impl Loader for Imports {
    fn load<'js>(
        &mut self,
        js: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        Module::declare(js.clone(), name, "export default 0; throw 0;")
    }
}

pub fn check_module(file: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    let error = |code, message: &str, location| Diagnostic::new(code, message).at(location);
    let text = String::from_utf8_lossy(bytes);
    let at = |offset| Location::in_text(file, &text, offset);
    let not_text = str::from_utf8(bytes).err().map(|error| error.valid_up_to()).or_else(|| memchr::memchr(0, bytes));
    if let Some(offset) = not_text {
        return Err(error(Code::Malformed, "this is not UTF-8 text, as a JavaScript module must be", at(offset)));
    }
    let internal = |problem: String| error(Code::Internal, &problem, Location::file(file));
    let (runtime, imports) = (limited_runtime().map_err(internal)?, Imports::default());
    runtime.set_loader(imports.clone(), imports.clone());
    Context::full(&runtime).map_err(|problem| internal(problem.to_string()))?.with(|js| {
        match Module::declare(js.clone(), SCRIPT_NAME, bytes).catch(&js) {
            Ok(_) => {}
            Err(CaughtError::Exception(exception)) => {
                let location = offset_of(&exception, &text).map_or_else(|| Location::file(file), at);
                return Err(error(Code::Syntax, &exception.message().unwrap_or_default(), location));
            }
            Err(other) => return Err(error(Code::Limit, &other.to_string(), Location::file(file))),
        }
        if let Some(name) = imports.0.borrow().first() {
            let message = format!("a script is published alone and under another name, so it cannot import \"{name}\"");
            return Err(error(Code::InvalidUse, &message, at(text.find(name.as_str()).unwrap_or(0))));
        }
        match Module::evaluate(js.clone(), "probe", PROBE).and_then(|done| done.finish::<()>()).catch(&js) {
            Err(CaughtError::Exception(exception)) if exception.message().is_some_and(|m| m.contains("'default'")) => {
                let message = "a script needs a default export: a function that takes an engine and returns the script";
                Err(error(Code::InvalidUse, message, at(0)))
            }
            _ => Ok(()),
        }
    })
}

/// QuickJS gives a syntax error's place only in its stack, as `script.js:line:column`, the column in bytes.
fn offset_of(exception: &Exception, text: &str) -> Option<usize> {
    let stack = exception.stack()?;
    let mut numbers = stack.split_once(SCRIPT_NAME)?.1.lines().next()?.split(':').flat_map(str::parse::<usize>);
    let (line, column) = (numbers.next()?, numbers.next().unwrap_or(1));
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
    Some(start + column.saturating_sub(1).min(lines.next().unwrap_or_default().trim_end().len()))
}
