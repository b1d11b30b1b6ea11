//! Plays a playthrough on the runtime's world layer.

use super::{Assets, Console, Program, call, host, with_quickjs};
use encoding_rs::Encoding;
use rquickjs::{Ctx, Exception, Function, IntoJs, Module, Value};
use std::rc::Rc;

/// Gives the script with a key, if a layer has it, or else why it cannot be built.
pub type LoadScript = Box<dyn Fn(&str) -> Result<Option<Program>, String>>;

/// `request` and the result are the JSON that `web/runtime/playthrough/play.js` describes.
pub fn play_through(
    request: &str,
    step_limit: u64,
    encoding: &'static Encoding,
    assets: Rc<dyn Assets>,
    load_script: LoadScript,
) -> Result<String, String> {
    with_quickjs(Some(step_limit), |js| {
        let host = host(js, encoding, assets, Console { print: |_| {}, note: |_| {} }, Rc::default())?;
        host.set("script", script_loader(js, load_script)?)?;
        call(js, ("runtime/playthrough/play.js", "playThrough"), (js.json_parse(request)?, host))
    })
}

/// A module is named by its script's key, which is how a stack trace then tells the script.
fn script_loader<'js>(js: &Ctx<'js>, load_script: LoadScript) -> rquickjs::Result<Function<'js>> {
    Function::new(js.clone(), move |js: Ctx<'js>, key: String| -> rquickjs::Result<Value<'js>> {
        match load_script(&key).map_err(|problem| Exception::throw_message(&js, &problem))? {
            Some(Program::Module(code)) => Ok(Module::declare(js, key, code)?.eval()?.0.namespace()?.into_value()),
            Some(Program::Bytecode(bytes)) => bytes.into_js(&js),
            _ => Ok(Value::new_undefined(js)),
        }
    })
}
