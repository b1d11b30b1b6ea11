//! `vaultbake run`

use super::files::{read, typed_path};
use super::headers::{DiskHeaders, read_source};
use super::print::{PrintFormat, Printer, one_line, to_stderr, to_stdout};
use super::{INPUT_FAILED, Outcome, SUCCESS, start_workers, status_of, usage_error};
use crate::bake::OnDemand;
use crate::config::{Config, Overrides};
use crate::conversations::RUN_STEPS;
use crate::names::is_compiled_script;
use crate::read::headers::TreeHeaders;
use oxc_sourcemap::SourceMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_dialects as dialect;
use vaultbake_keys::normalize;
use vaultbake_runner::{self as runner, Assets, Assignment, Console, Program, RUNTIME_URL, Request, Stub};
use vaultbake_ssl::{Arena, Compilation, JsOptions, SourceFile};

/// Run a script without the game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake run shop.ssl --trace
  vaultbake run scripts/guard.int --call talk_p_proc --choose 1,2 --stub \"get_critter_stat(_,4)=5\"")]
pub struct Arguments {
    /// A script: .ssl source, .int bytecode, a .js module, or one in another of the languages
    file: String,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A procedure to call; give it again to call several in turn
    ///
    /// For reactions, "Event Key=value" or "Section:Event"; for Sock Monkey, "use has_item=1"; for command blocks,
    /// "Type Name".
    #[arg(long, value_name = "NAME", default_value = "start")]
    call: Vec<String>,
    /// The dialogue options to pick, in turn, counted from 1
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    choose: Vec<u32>,
    /// Set a variable first: by its name, or as global.N, map.N, local.N or variable.N
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Assignment>,
    /// Fix an engine function's result, as in obj_pid=41 or "get_critter_stat(_,4)=9"
    #[arg(long, value_name = "FUNCTION=VALUE")]
    stub: Vec<Stub>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(i32).range(1..))]
    seed: i32,
    /// Let game time pass after the calls, so that timers run
    #[arg(long, value_name = "SECONDS", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=LONGEST_WAIT))]
    wait: u32,
    /// Print the variables on standard error at the end
    #[arg(long)]
    variables: bool,
    /// Print every engine call on standard error
    #[arg(long)]
    trace: bool,
    /// Stop a script that runs longer than this
    #[arg(long, value_name = "STEPS", default_value_t = RUN_STEPS)]
    max_steps: u64,
}

/// The longest wait is a year.
const LONGEST_WAIT: i64 = 365 * 24 * 60 * 60;

/// A script that belongs to no project has no layers.
struct ProjectAssets(Option<OnDemand>);

impl Assets for ProjectAssets {
    fn json(&self, key: &str) -> Option<Vec<u8>> {
        let project = self.0.as_ref()?;
        let report = |error| Printer::new(PrintFormat::Human).diagnostics([&error], Some(&project.tree));
        project.bake(key).map_err(report).ok()?
    }
}

/// A script that is ready to run, and the source map of a compiled one.
type Loaded = (Program, Option<String>);

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let has_presets = !(arguments.choose.is_empty() && arguments.set.is_empty() && arguments.stub.is_empty());
    if dialect::is_script(&arguments.file) && (has_presets || arguments.wait > 0 || arguments.variables) {
        return Err(usage_error("--choose, --set, --stub, --wait and --variables are for Fallout's scripts only"));
    }
    start_workers(None)?;
    let overrides = Overrides { config: arguments.config.clone(), ..Overrides::default() };
    let config = Config::load_unchecked(&overrides)?;
    let path = typed_path(&arguments.file);
    // Bytecode in an archive has no path, and so goes by its key.
    let typed_key = Some(normalize("", &arguments.file)).filter(|key| !path.exists() && is_compiled_script(key));
    let key = typed_key.or_else(|| config.roots.key_of(&path)).filter(|_| overrides.config_path().exists());
    let (game, ddraw) = config.runtime_options();
    let request = Request {
        calls: &arguments.call,
        trace: arguments.trace,
        step_limit: arguments.max_steps,
        choices: &arguments.choose,
        assignments: &arguments.set,
        stubs: &arguments.stub,
        seed: arguments.seed,
        wait: arguments.wait,
        show_variables: arguments.variables,
        language: &config.language,
        game,
        ddraw,
    };
    // A config that merely lies in the working folder says nothing about a script from elsewhere.
    let layers = Rc::new(ProjectAssets((key.is_some() || arguments.config.is_some()).then(|| OnDemand::new(&config))));
    let home = layers.0.as_ref().zip(key.as_deref());
    let (loaded, diagnostics) = load(&path, home, &config)?;
    let (diagnostics, tree) = (config.policy.apply(&diagnostics), home.map(|(project, _)| &project.tree));
    printer.diagnostics(&diagnostics, tree);
    let Some((program, source_map)) = loaded.filter(|_| status_of(&diagnostics) == SUCCESS) else {
        return Ok(INPUT_FAILED);
    };
    let console =
        Console { print: |line| to_stdout(&format!("{line}\n")), note: |line| to_stderr(&format!("{line}\n")) };
    let Some(stop) = runner::run(program, &request, config.script_encoding, layers.clone(), console) else {
        return Ok(SUCCESS);
    };
    let place = match (stop.line, source_map) {
        (Some(line), Some(map)) => source_line(&map, line),
        (line, _) => line.map(|line| format!("{}:{line}", path.display())),
    };
    let place = place.unwrap_or_else(|| path.display().to_string());
    to_stderr(&(one_line(&format!("error: {place}: {}", stop.problem)) + "\n"));
    Ok(INPUT_FAILED)
}

/// `home` is the layers, and the script's name in them, if it lies in one.
fn load(
    path: &Path,
    home: Option<(&OnDemand, &str)>,
    config: &Config,
) -> Result<(Option<Loaded>, Vec<Diagnostic>), Diagnostic> {
    let name = path.to_string_lossy();
    let program = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("int") => match home.filter(|(project, key)| !path.exists() && project.tree.winner(key).is_some()) {
            Some((project, key)) => Program::Bytecode(project.tree.require(key)?),
            None => Program::Bytecode(read(path)?),
        },
        Some("js" | "mjs") => {
            let code = read(path)?;
            runner::check_module(&name, &code)?;
            Program::Module(code)
        }
        _ if dialect::is_script(&name) => {
            let prepared =
                crate::dialects::prepare(path, &read(path)?, config, home.map(|(project, _)| &project.tree))?;
            return Ok((prepared.program.map(|json| (Program::Dialect(json), None)), prepared.diagnostics));
        }
        _ => return compile(path, home, config),
    };
    Ok((Some((program, None)), Vec::new()))
}

/// A script in one of the config's layers finds its headers as it would in `build`.
fn compile(
    path: &Path,
    home: Option<(&OnDemand, &str)>,
    config: &Config,
) -> Result<(Option<Loaded>, Vec<Diagnostic>), Diagnostic> {
    let (script, options) = (read_source(path)?, &config.options_for(&path.to_string_lossy()));
    let mut compilation = match home {
        Some((project, key)) => Compilation::preprocess(
            SourceFile { name: key.into(), ..script },
            &mut TreeHeaders(&mut project.context()),
            options,
        ),
        None => Compilation::preprocess(script, &mut &DiskHeaders::new(config.roots.includes.clone()), options),
    };
    let source_url = |name: &str| match home {
        Some((_, key)) if key == name => path.display().to_string(),
        Some((project, _)) => project.tree.display_name(name),
        None => name.to_owned(),
    };
    let options = JsOptions { runtime_url: RUNTIME_URL, encoding: config.script_encoding, source_url: &source_url };
    let loaded = compilation.check(&Arena::default()).map(|script| {
        let module = compilation.javascript(&script, &options);
        // The bytecode is made only for its diagnostics, because a script that runs here should also build.
        compilation.bytecode(script);
        (Program::Module(module.code), Some(module.source_map))
    });
    Ok((loaded, compilation.diagnostics))
}

/// The `file:line` that a line of a compiled module came from.
fn source_line(source_map: &str, line: u32) -> Option<String> {
    let map = SourceMap::from_json_string(source_map).ok()?;
    let token = map.get_tokens().take_while(|token| token.get_dst_line() < line).last()?;
    Some(format!("{}:{}", map.get_source(token.get_source_id()?)?, token.get_src_line() + 1))
}
