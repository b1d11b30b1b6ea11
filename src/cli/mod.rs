//! Arguments and printing, one file a command.

mod build;
mod check;
mod compile;
mod completions;
mod decompile;
mod diff;
mod editor;
mod encode;
mod explain;
mod explore;
mod files;
mod findings;
mod github;
mod groups;
mod harmless;
mod headers;
mod init;
mod inspect;
mod lsp;
mod merge;
mod name_sources;
mod names;
mod needs;
mod new;
mod output;
mod overview;
mod pack;
mod package;
mod po;
mod print;
mod progress;
mod refs;
mod render;
mod run;
mod test;
mod unpack;
mod watch;
mod xref;

#[cfg(fuzzing)]
pub use compile::arguments::parse as parse_sslc_arguments;

use crate::config::Overrides;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use print::{PrintFormat, Printer};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_ssl::limits::STACK_BYTES;

/// Builds, checks and packages mods for Fallout 1 and 2, and converts their data for game clients.
#[derive(Parser)]
#[command(name = "vaultbake", version)]
#[command(after_help = "Examples:
  vaultbake init                      Write a config.toml for the mod in this folder
  vaultbake watch --listen 7013       Build each save, and show the mod in a browser
  vaultbake check                     Find the mistakes that would show only in play
  vaultbake compile -O2 -s shop.ssl   Do what gcc and sslc do

Exit status: 0 success; 1 some input failed, and the rest was still built; 2 bad usage or config.")]
struct Cli {
    #[command(subcommand)]
    command: CliCommand,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Convert the layers once
    #[command(after_help = "Examples:
  vaultbake build
  vaultbake build base_game my_mod --out site/assets
  vaultbake build --only script --deny warnings --format github")]
    Build(build::Arguments),
    Watch(watch::Arguments),
    /// Compile scripts to .int, with sslc's flags
    #[command(disable_help_flag = true)]
    Compile {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    Run(run::Arguments),
    Inspect(inspect::Arguments),
    Explain(explain::Arguments),
    Check(check::Arguments),
    Refs(refs::Arguments),
    Explore(explore::Arguments),
    Test(test::Arguments),
    Lsp(lsp::Arguments),
    Needs(needs::Arguments),
    Init(init::Arguments),
    Encode(encode::Arguments),
    Diff(diff::Arguments),
    Merge(merge::Arguments),
    Render(render::Arguments),
    New(new::Arguments),
    Decompile(decompile::Arguments),
    Names(names::Arguments),
    Package(package::Arguments),
    Po(po::Arguments),
    Pack(pack::Arguments),
    Unpack(unpack::Arguments),
    Completions(completions::Arguments),
}

#[derive(Args)]
struct ProjectArguments {
    /// Folders or DAT archives, lowest priority first, in place of the config's
    #[arg(value_name = "LAYER")]
    layers: Vec<PathBuf>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The output folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The game's palette: a file in the layers, else a path
    #[arg(long, value_name = "FILE")]
    palette: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Deny {
    Warnings,
}

impl ProjectArguments {
    fn overrides(&self) -> Overrides {
        let ProjectArguments { layers, config, out, palette } = self;
        Overrides {
            layers: layers.clone(),
            config: config.clone(),
            out: out.clone(),
            palette: palette.clone(),
            ..Overrides::default()
        }
    }
}

const SUCCESS: u8 = 0;
const INPUT_FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

/// An exit status, or what kept the command from doing its work.
type Outcome = Result<u8, Diagnostic>;

fn status_of(diagnostics: &[Diagnostic]) -> u8 {
    if diagnostics.iter().any(Diagnostic::is_error) { INPUT_FAILED } else { SUCCESS }
}

fn usage_error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Config, message)
}

fn start_workers(jobs: Option<NonZeroUsize>) -> Result<(), Diagnostic> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, |jobs| jobs.get().min(256))).stack_size(STACK_BYTES);
    pool.build_global().map_err(|error| usage_error(format!("cannot start the worker threads: {error}")))
}

fn finish(format: PrintFormat, command: impl FnOnce(&Printer) -> Outcome) -> u8 {
    let printer = Printer::new(format);
    command(&printer).unwrap_or_else(|error| {
        printer.diagnostics(std::slice::from_ref(&error), None);
        if error.code == Code::Config { BAD_USAGE } else { INPUT_FAILED }
    })
}

/// Runs the whole of the `vaultbake` command.
pub fn run_command_line() -> ExitCode {
    // A lone job stays on the calling thread, and the main one's stack is too small for a deeply nested script.
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run_command);
    let status = match thread {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => finish(PrintFormat::Human, |_| Err(usage_error(format!("cannot start: {error}")))),
    };
    status.into()
}

fn run_command() -> u8 {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if compile::stands_in_for_sslc(&arguments) {
        return compile::run(&arguments[1..], PrintFormat::Sslc);
    }
    let matches = groups::with_grouped_help(Cli::command()).try_get_matches_from(&arguments);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command,
        // The message quotes an argument, which a wildcard may have taken from a mod's file name.
        Err(error) if error.use_stderr() => {
            print::to_stderr(&error.to_string());
            return BAD_USAGE;
        }
        Err(help) => help.exit(),
    };
    match command {
        CliCommand::Build(arguments) => finish(arguments.format, |printer| build::run(&arguments, printer)),
        CliCommand::Watch(arguments) => finish(arguments.build.format, |printer| watch::run(&arguments, printer)),
        CliCommand::Compile { arguments } => compile::run(&arguments, PrintFormat::Human),
        CliCommand::Run(arguments) => finish(PrintFormat::Human, |printer| run::run(&arguments, printer)),
        CliCommand::Inspect(arguments) => finish(arguments.format.into(), |printer| inspect::run(&arguments, printer)),
        CliCommand::Explain(arguments) => finish(PrintFormat::Human, |_| explain::run(&arguments)),
        CliCommand::Check(arguments) => finish(arguments.build.format, |printer| check::run(&arguments, printer)),
        CliCommand::Refs(arguments) => finish(arguments.format.into(), |printer| refs::run(&arguments, printer)),
        CliCommand::Explore(arguments) => finish(arguments.format, |printer| explore::run(&arguments, printer)),
        CliCommand::Test(arguments) => finish(arguments.format, |printer| test::run(&arguments, printer)),
        CliCommand::Lsp(arguments) => finish(PrintFormat::Human, |_| lsp::run(arguments)),
        // Its diagnostics go to standard error in either format, so that its JSON is one document.
        CliCommand::Needs(arguments) => finish(PrintFormat::Human, |printer| needs::run(&arguments, printer)),
        CliCommand::Init(arguments) => finish(PrintFormat::Human, |_| init::run(&arguments)),
        CliCommand::Encode(arguments) => finish(PrintFormat::Human, |printer| encode::run(&arguments, printer)),
        CliCommand::Diff(arguments) => finish(PrintFormat::Human, |printer| diff::run(&arguments, printer)),
        CliCommand::Merge(arguments) => finish(arguments.format.into(), |printer| merge::run(&arguments, printer)),
        CliCommand::Render(arguments) => finish(arguments.format.into(), |printer| render::run(&arguments, printer)),
        CliCommand::New(arguments) => finish(arguments.format.into(), |printer| new::run(&arguments, printer)),
        CliCommand::Decompile(arguments) => finish(PrintFormat::Human, |printer| decompile::run(&arguments, printer)),
        CliCommand::Names(arguments) => finish(PrintFormat::Human, |printer| names::run(&arguments, printer)),
        CliCommand::Package(arguments) => finish(arguments.format, |printer| package::run(&arguments, printer)),
        CliCommand::Po(arguments) => finish(arguments.format.into(), |printer| po::run(&arguments, printer)),
        CliCommand::Pack(arguments) => finish(PrintFormat::Human, |printer| pack::run(&arguments, printer)),
        CliCommand::Unpack(arguments) => finish(PrintFormat::Human, |printer| unpack::run(&arguments, printer)),
        CliCommand::Completions(arguments) => completions::run(&arguments),
    }
}
