//! Runs a script in QuickJS, on the runtime in `web/`.

use crate::web;
use encoding_rs::Encoding;
use rquickjs::loader::{BuiltinLoader, BuiltinResolver};
use rquickjs::{CatchResultExt, Context, Ctx, Function, IntoJs, Module, Object, Runtime, Value};
use serde::Serialize;
use std::cell::Cell;
use std::io::Write;
use std::rc::Rc;

/// What a module must import its helpers from to be run here.
pub const RUNTIME_URL: &str = "runtime/ssl.js";
const MEMORY_LIMIT: usize = 512 << 20;
const STACK_LIMIT: usize = 16 << 20;
/// QuickJS asks whether to stop after about this many jumps and calls.
const STEPS_PER_CHECK: u64 = 10_000;

pub enum Program {
    Module(Vec<u8>),
    Bytecode(Vec<u8>),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub calls: Vec<String>,
    pub trace: bool,
    pub step_limit: u64,
}

/// The error says what stopped the script.
pub fn run(program: Program, request: &Request, encoding: &'static Encoding) -> Result<(), String> {
    let runtime = Runtime::new().map_err(|error| error.to_string())?;
    runtime.set_memory_limit(MEMORY_LIMIT);
    runtime.set_max_stack_size(STACK_LIMIT);
    let modules = web::FILES.iter().filter(|(name, _)| name.starts_with("runtime/"));
    runtime.set_loader(
        modules.clone().fold(BuiltinResolver::default(), |resolver, (name, _)| resolver.with_module(*name)),
        modules.fold(BuiltinLoader::default(), |loader, (name, code)| loader.with_module(*name, *code)),
    );
    // The interpreter counts its own steps; a module has to be stopped from outside.
    let (steps, limit) = (Rc::new(Cell::new(0)), request.step_limit);
    if matches!(program, Program::Module(_)) {
        let steps = steps.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || steps.replace(steps.get() + STEPS_PER_CHECK) >= limit)));
    }
    let context = Context::full(&runtime).map_err(|error| error.to_string())?;
    let outcome =
        context.with(|js| start(&js, program, request, encoding).catch(&js).map_err(|error| error.to_string()));
    match outcome {
        Ok(None) => Ok(()),
        _ if steps.get() > limit => Err(format!("stopped at the limit of {limit} steps")),
        Ok(Some(problem)) | Err(problem) => Err(problem),
    }
}

fn start<'js>(
    js: &Ctx<'js>,
    program: Program,
    request: &Request,
    encoding: &'static Encoding,
) -> rquickjs::Result<Option<String>> {
    let program: Value = match program {
        Program::Bytecode(bytes) => bytes.into_js(js)?,
        Program::Module(code) => {
            let (module, evaluated) = Module::declare(js.clone(), "script.js", code)?.eval()?;
            evaluated.finish::<()>()?;
            module.get("default")?
        }
    };
    // A closed pipe is the reader's choice, and no reason to stop.
    let host = Object::new(js.clone())?;
    host.set("print", Function::new(js.clone(), |line: String| drop(writeln!(std::io::stdout(), "{line}")))?)?;
    host.set("note", Function::new(js.clone(), |line: String| drop(writeln!(std::io::stderr(), "{line}")))?)?;
    host.set(
        "decode",
        Function::new(js.clone(), move |bytes: Vec<u8>| encoding.decode_without_bom_handling(&bytes).0.into_owned())?,
    )?;
    let request = js.json_parse(serde_json::to_string(request).expect("a request is plain data"))?;
    let run: Function = Module::import(js, "runtime/run.js")?.finish::<Object>()?.get("run")?;
    run.call((program, request, host))
}
