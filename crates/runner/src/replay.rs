//! Runs one script many times, each time as `run` would, and tells what it showed.

use super::{Assets, Console, Program, Request, SCRIPT_NAME, STEPS_PER_CHECK, STEPS_TO_START};
use super::{Modules, call, describe, host, limited_runtime};
use encoding_rs::Encoding;
use rquickjs::promise::MaybePromise;
use rquickjs::{CatchResultExt, Context, Function, IntoJs, Module};
use serde::Deserialize;
use std::cell::Cell;
use std::rc::Rc;

/// A module cannot be unloaded, so a thread starts afresh after this many.
const SCRIPTS_A_RUNTIME: usize = 40;

#[derive(Deserialize)]
pub struct Transcript {
    /// `web/runtime/replay.js` says how a turn is written.
    pub turns: Vec<Vec<String>>,
    pub problem: Option<String>,
}

/// Loading the runtime takes longer than most scripts do, so a thread keeps it.
struct WarmRuntime {
    context: Context,
    steps_left: Rc<Cell<u64>>,
    scripts: usize,
}

thread_local! {
    static KEPT: Cell<Option<WarmRuntime>> = const { Cell::new(None) };
}

impl WarmRuntime {
    fn new() -> Result<WarmRuntime, String> {
        let (runtime, steps_left) = (limited_runtime()?, Rc::new(Cell::new(0u64)));
        runtime.set_loader(Modules, Modules);
        let counter = steps_left.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            counter.replace(counter.get().saturating_sub(STEPS_PER_CHECK)) == 0
        })));
        Ok(WarmRuntime { context: Context::full(&runtime).map_err(|error| error.to_string())?, steps_left, scripts: 0 })
    }
}

/// Gives `work` a function that runs the script from its start.
pub fn replay<T>(
    program: Program,
    encoding: &'static Encoding,
    assets: Rc<dyn Assets>,
    work: impl FnOnce(&mut dyn FnMut(&Request) -> Transcript) -> T,
) -> Result<T, String> {
    let kept = KEPT.take().filter(|warm| warm.scripts < SCRIPTS_A_RUNTIME);
    let mut warm = kept.map_or_else(WarmRuntime::new, Ok)?;
    warm.scripts += 1;
    warm.steps_left.set(u64::MAX);
    let outcome = warm.context.with(|js| {
        let prepare = || -> rquickjs::Result<Function> {
            let host = host(&js, encoding, assets, Console { print: |_| {}, note: |_| {} }, Rc::default())?;
            let program = match program {
                Program::Bytecode(bytes) => bytes.into_js(&js)?,
                Program::Module(code) => {
                    let (module, evaluated) = Module::declare(js.clone(), SCRIPT_NAME, code)?.eval()?;
                    evaluated.finish::<()>()?;
                    module.namespace()?.into_value()
                }
                Program::Dialect(json) => js.json_parse(json)?,
            };
            call(&js, ("runtime/replay.js", "replayer"), (program, host))
        };
        let replayer = prepare().catch(&js).map_err(describe)?;
        Ok(work(&mut |request| {
            warm.steps_left.set(request.step_limit + STEPS_TO_START);
            let request = serde_json::to_string(request).expect("a request is plain data");
            let json = replayer.call::<_, MaybePromise>((request,)).and_then(|promise| promise.finish::<String>());
            let transcript = json.catch(&js).map_err(describe);
            let transcript = transcript.and_then(|json| serde_json::from_str(&json).map_err(|error| error.to_string()));
            transcript.unwrap_or_else(|problem| Transcript { turns: Vec::new(), problem: Some(problem) })
        }))
    });
    KEPT.set(Some(warm));
    outcome
}
