//! Runs JavaScript in QuickJS, on the runtime in `web/`.

mod modules;
mod plain;
mod playthrough;
mod replay;
mod request;

pub use plain::check_module;
pub use playthrough::play_through;
pub use replay::{Transcript, replay};
pub use request::{Assignment, Request, Stub};

use encoding_rs::Encoding;
use modules::Modules;
use rquickjs::promise::MaybePromise;
use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, FromJs, Function, IntoJs, Module, Object, Runtime, Value};
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use vaultbake_web as web;

/// A module must import its helpers from this URL to be run here.
pub const RUNTIME_URL: &str = "/@web/runtime/ssl.js";
/// Stack traces call the script by this name, and `web/runtime/run.js` looks for it.
const SCRIPT_NAME: &str = "script.js";
const MEMORY_LIMIT: usize = 512 << 20;
const STACK_LIMIT: usize = 16 << 20;
/// QuickJS asks whether to stop after 10,000 jumps and calls, and one step of a script takes about 20.
const STEPS_PER_CHECK: u64 = 500;
/// Loading the runtime is not charged to the script.
const STEPS_TO_START: u64 = 10_000;
const ENGINE_MODULE_STEPS: u64 = 10_000_000;

#[derive(Clone)]
pub enum Program {
    Module(Vec<u8>),
    Bytecode(Vec<u8>),
    /// A script in one of the other languages, as JSON.
    Dialect(String),
}

/// What a running script can read of the layers.
pub trait Assets {
    fn json(&self, key: &str) -> Option<Vec<u8>>;
}

/// Where a script's output goes, a line at a time. The text is the script's own, and may hold anything.
#[derive(Clone, Copy)]
pub struct Console {
    /// Takes what the script displays.
    pub print: fn(&str),
    /// Takes the conversation, the trace and warnings.
    pub note: fn(&str),
}

/// What stopped a script.
pub struct Stop {
    pub problem: String,
    /// This is a line of the module, counted from 1.
    pub line: Option<u32>,
}

/// Does `work` in a new QuickJS. What it throws becomes text.
fn with_quickjs<T>(
    step_limit: Option<u64>,
    work: impl for<'js> FnOnce(&Ctx<'js>) -> rquickjs::Result<T>,
) -> Result<T, String> {
    let runtime = limited_runtime()?;
    runtime.set_loader(Modules, Modules);
    let steps = Rc::new(Cell::new(0));
    let is_over = move |steps: u64| step_limit.is_some_and(|limit| steps > limit.saturating_add(STEPS_TO_START));
    let counter = steps.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || {
        counter.set(counter.get() + STEPS_PER_CHECK);
        is_over(counter.get())
    })));
    let context = Context::full(&runtime).map_err(|error| error.to_string())?;
    let outcome = context.with(|js| work(&js).catch(&js).map_err(describe));
    match step_limit {
        Some(limit) if is_over(steps.get()) => Err(format!("stopped at the limit of {limit} steps")),
        _ => outcome,
    }
}

fn limited_runtime() -> Result<Runtime, String> {
    let runtime = Runtime::new().map_err(|error| error.to_string())?;
    runtime.set_memory_limit(MEMORY_LIMIT);
    runtime.set_max_stack_size(STACK_LIMIT);
    Ok(runtime)
}

fn describe(error: CaughtError) -> String {
    match error {
        CaughtError::Error(rquickjs::Error::WouldBlock) => "it waits for a promise that nothing will settle".into(),
        CaughtError::Exception(exception) => {
            let place = exception.stack().and_then(|stack| Some(stack.lines().next()?.trim().to_owned()));
            let place = place.filter(|place| !place.is_empty() && !place.contains(web::ROUTE));
            exception.message().unwrap_or_default() + &place.map(|place| format!(", {place}")).unwrap_or_default()
        }
        other => other.to_string(),
    }
}

/// Calls a function that a module of `web/` exports, and waits for its result.
fn call<'js, T: FromJs<'js>>(
    js: &Ctx<'js>,
    (module, name): (&str, &str),
    arguments: impl rquickjs::function::IntoArgs<'js>,
) -> rquickjs::Result<T> {
    let function: Function = Module::import(js, format!("{}{module}", web::ROUTE))?.finish::<Object>()?.get(name)?;
    function.call::<_, MaybePromise>(arguments)?.finish()
}

pub fn run(
    program: Program,
    request: &Request,
    encoding: &'static Encoding,
    assets: Rc<dyn Assets>,
    console: Console,
) -> Option<Stop> {
    // The interpreters count their own steps; a module has to be stopped from outside.
    let step_limit = matches!(program, Program::Module(_)).then_some(request.step_limit);
    let line = Rc::new(Cell::new(None));
    let outcome = with_quickjs(step_limit, |js| {
        let host = host(js, encoding, assets, console, line.clone())?;
        let (driver, program): (_, Value) = match program {
            Program::Bytecode(bytes) => ("runtime/run.js", bytes.into_js(js)?),
            Program::Dialect(json) => ("dialects/run.js", js.json_parse(json)?),
            Program::Module(code) => {
                let (module, evaluated) = Module::declare(js.clone(), SCRIPT_NAME, code)?.eval()?;
                evaluated.finish::<()>()?;
                ("runtime/run.js", module.namespace()?.into_value())
            }
        };
        let request = js.json_parse(serde_json::to_string(request).expect("a request is plain data"))?;
        call::<Option<String>>(js, (driver, "run"), (program, request, host))
    });
    outcome.unwrap_or_else(Some).map(|problem| Stop { problem, line: line.get() })
}

/// The `Host` of `web/runtime/run.js`.
fn host<'js>(
    js: &Ctx<'js>,
    encoding: &'static Encoding,
    assets: Rc<dyn Assets>,
    console: Console,
    failed_line: Rc<Cell<Option<u32>>>,
) -> rquickjs::Result<Object<'js>> {
    let host = Object::new(js.clone())?;
    host.set("print", Function::new(js.clone(), move |line: String| (console.print)(&line))?)?;
    host.set("note", Function::new(js.clone(), move |line: String| (console.note)(&line))?)?;
    let decode = move |bytes: Vec<u8>| encoding.decode_without_bom_handling(&bytes).0.into_owned();
    host.set("decode", Function::new(js.clone(), decode)?)?;
    let load = move |js: Ctx<'js>, key: String| assets.json(&key).map(|json| js.json_parse(json)).transpose();
    host.set("load", Function::new(js.clone(), load)?)?;
    host.set("failedAt", Function::new(js.clone(), move |line: u32| failed_line.set(Some(line)))?)?;
    Ok(host)
}

pub struct Implemented {
    /// Lists the engine functions and sfall metarules that exist.
    pub ssl: Vec<String>,
    /// The module's other functions, which may serve the other languages.
    pub others: Vec<String>,
}

/// The engine functions that the runtime has, with or without its world layer, and those that a client's module adds.
pub fn implemented(engine_module: Option<&Path>, with_world: bool) -> Result<Implemented, String> {
    with_quickjs(Some(ENGINE_MODULE_STEPS), |js| {
        let module = engine_module.map(|path| path.to_string_lossy().into_owned());
        let lists: Object = call(js, ("runtime/needs.js", "implementedBy"), (module, with_world))?;
        Ok(Implemented { ssl: lists.get("ssl")?, others: lists.get("others")? })
    })
}
