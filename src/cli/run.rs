//! `vaultbake run`

use super::headers::{DiskHeaders, read, read_source};
use super::print::{Printer, one_line, to_stderr};
use super::{INPUT_FAILED, Outcome, SUCCESS, start_workers, status_of};
use crate::bake::TreeHeaders;
use crate::config::{Config, Overrides};
use crate::diagnostic::Diagnostic;
use crate::engine::{Context, SharedFiles};
use crate::runner::{self, Program, RUNTIME_URL, Request};
use crate::source::{Tree, join_case_blind, normalize, resolve_folder};
use crate::ssl::{Compilation, JsOptions, Source};
use std::path::{Path, PathBuf};

/// Run a script on stubs
#[derive(clap::Args)]
pub struct Arguments {
    /// A script: .ssl source, or .int bytecode
    file: String,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A procedure to call; give it again to call several in turn
    #[arg(long, value_name = "NAME", default_value = "start")]
    call: Vec<String>,
    /// Print every engine call on standard error
    #[arg(long)]
    trace: bool,
    /// Stop a script that runs longer than this
    #[arg(long, value_name = "STEPS", default_value_t = 1_000_000)]
    max_steps: u64,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(None)?;
    let overrides = Overrides { config: arguments.config.clone(), ..Overrides::default() };
    let config = Config::load_unchecked(&overrides)?;
    let path = join_case_blind(Path::new(""), &arguments.file);
    // Only the workers have the stack that a deeply nested script needs.
    rayon::scope(|_| {
        let program = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("int")) {
            Program::Bytecode(read(&path)?)
        } else {
            match compile(&path, &config, overrides.config_path().exists(), printer)? {
                Some(code) => Program::Module(code),
                None => return Ok(INPUT_FAILED),
            }
        };
        let request =
            Request { calls: arguments.call.clone(), trace: arguments.trace, step_limit: arguments.max_steps };
        let Err(problem) = runner::run(program, &request, config.script_encoding) else { return Ok(SUCCESS) };
        to_stderr(&(one_line(&format!("error: {}: {problem}", path.display())) + "\n"));
        Ok(INPUT_FAILED)
    })
}

/// A script in one of the config's layers finds its headers as it would in `build`.
fn compile(path: &Path, config: &Config, has_layers: bool, printer: &Printer) -> Result<Option<Vec<u8>>, Diagnostic> {
    let (script, real_path) = (read_source(path)?, resolve_folder(path));
    let in_layer =
        config.roots.layers.iter().rev().find_map(|layer| real_path.strip_prefix(layer).ok()).filter(|_| has_layers);
    let key = in_layer.map(|inside| normalize("", &inside.to_string_lossy()));
    let tree = key.as_ref().map(|_| Tree::scan(config.roots.clone()));
    let options = &config.script_options;
    let mut compilation = match tree.as_ref().zip(key) {
        Some((tree, key)) => {
            let shared = SharedFiles::default();
            Compilation::preprocess(
                Source { name: key.into(), ..script },
                &mut TreeHeaders(&mut Context::new(tree, &shared)),
                options,
            )
        }
        None => Compilation::preprocess(script, &mut &DiskHeaders::new(config.roots.includes.clone()), options),
    };
    let options = JsOptions { runtime_url: RUNTIME_URL, encoding: config.script_encoding, source_url: &str::to_owned };
    let code = compilation.check().map(|script| {
        let module = compilation.javascript(&script, &options);
        // For its diagnostics: a script that runs here should also build.
        compilation.bytecode(script);
        module.code
    });
    let diagnostics = config.policy.apply(&compilation.diagnostics);
    printer.diagnostics(&diagnostics, tree.as_ref());
    Ok(code.filter(|_| status_of(&diagnostics) == SUCCESS))
}
