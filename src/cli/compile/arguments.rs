//! sslc's command line, which no argument parser follows: values are glued to flags, and each
//! `-o` belongs to the file before it.

use crate::cli::files::typed_path;
use crate::cli::print::PrintFormat;
use crate::cli::usage_error;
use crate::config::ScriptRules;
use clap::ValueEnum;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_ssl as ssl;

pub const HELP: &str = "\
Compile scripts to .int, with sslc's flags

Usage: vaultbake compile [FLAGS] INPUT [-o OUTPUT] [INPUT [-o OUTPUT]]...

An INPUT is a file, a folder (every .ssl below it) or a wildcard. Each .int goes beside its source
unless -o names a file for it, or a folder for several.

  -O<level>          Optimise: 0 not at all, 1 to drop what is unused (the default), 2 or -O fully
  -s                 Short-circuit `and` and `or`
  -p                 Refuse an unknown #directive, which is otherwise a comment. Scripts are always preprocessed
  -P                 Only preprocess, into NAME.preprocessed.ssl
  -F                 With -P, write full paths in #line
  -m<name>[=value]   Define a macro
  -I<folder>         Look for headers here too
  -b                 Treat sfall's keywords and functions as ordinary names
  -n                 Hide warnings
  -q, -l, -w, -d     These have no effect, as vaultbake never waits for a key or prints a logo
  --format <FORMAT>  Print diagnostics as human, sslc (one line each, for editors), json or github
  --config <FILE>    Take include folders, macros, [[scripts.rules]] and [diagnostics] from this config
  --deny warnings    Count warnings as errors
  --jobs <N>         Use this many worker threads
  --force            Write over a source, or a file of another kind

Example: vaultbake compile -O2 -s -Iheaders scripts_src -o data/scripts
";

#[derive(Default)]
pub struct Arguments {
    pub options: ssl::CompileOptions,
    pub rules: ScriptRules,
    pub includes: Vec<PathBuf>,
    /// Each input is paired with the path that its `-o` gave.
    pub inputs: Vec<(PathBuf, Option<PathBuf>)>,
    pub preprocess_only: bool,
    pub full_paths: bool,
    pub no_warnings: bool,
    pub deny_warnings: bool,
    pub config: Option<PathBuf>,
    pub jobs: Option<NonZeroUsize>,
    pub format: Option<PrintFormat>,
    pub force: bool,
    pub help: bool,
    /// These notes tell the user about flags that do not do what they do in sslc.
    pub notes: Vec<String>,
}

fn input_path(text: &OsString) -> PathBuf {
    text.to_str().map_or_else(|| text.into(), typed_path)
}

pub fn parse(arguments: &[OsString]) -> Result<Arguments, Diagnostic> {
    let mut parsed = Arguments {
        options: ssl::CompileOptions { optimize: 1, hash_comments: true, ..ssl::CompileOptions::default() },
        ..Arguments::default()
    };
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy();
        let mut value = |glued: Option<&str>| match glued {
            Some(glued) => Ok(OsString::from(glued)),
            None => rest.next().cloned().ok_or_else(|| usage_error(format!("`{text}` needs a value"))),
        };
        if let Some(long) = text.strip_prefix("--") {
            let (name, glued) = long.split_once('=').map_or((long, None), |(name, glued)| (name, Some(glued)));
            match name {
                "help" => parsed.help = true,
                "force" => parsed.force = true,
                "" => {}
                "config" | "format" | "jobs" | "deny" => parsed.long_option(name, &value(glued)?)?,
                _ => parsed.notes.push(format!("the unknown option `{text}` is ignored, as sslc ignores it")),
            }
        } else if text == "-o" {
            let (_, output) =
                parsed.inputs.last_mut().ok_or_else(|| usage_error("`-o` comes after the file that it is for"))?;
            let path = value(None)?;
            *output = Some(path.to_str().map_or_else(|| path.clone().into(), |path| path.replace('\\', "/").into()));
        } else if let Some((letter, glued)) = text.strip_prefix('-').and_then(|flag| flag.split_at_checked(1)) {
            match letter {
                "I" => parsed.includes.push(input_path(&value(Some(glued).filter(|glued| !glued.is_empty()))?)),
                _ => parsed.flag(letter, glued),
            }
        } else {
            parsed.inputs.push((input_path(argument), None));
        }
    }
    Ok(parsed)
}

impl Arguments {
    fn long_option(&mut self, name: &str, value: &OsString) -> Result<(), Diagnostic> {
        let text = value.to_string_lossy();
        let invalid = || usage_error(format!("`--{name}` cannot be `{text}`; see `vaultbake compile --help`"));
        match name {
            "config" => self.config = Some(value.into()),
            "format" => self.format = Some(PrintFormat::from_str(&text, true).map_err(|_| invalid())?),
            "jobs" => self.jobs = Some(text.parse().map_err(|_| invalid())?),
            _ if text == "warnings" => self.deny_warnings = true,
            _ => return Err(invalid()),
        }
        Ok(())
    }

    fn flag(&mut self, letter: &str, glued: &str) {
        match letter {
            "O" => {
                let level: u32 = if glued.is_empty() { 2 } else { glued.parse().unwrap_or(0) };
                if level > 2 {
                    self.notes
                        .push(format!("-O{level} is taken as -O2; sslc's further passes are known to break scripts"));
                }
                self.options.optimize = level.min(2) as u8;
            }
            "m" => {
                let (name, body) = glued.split_once('=').unwrap_or((glued, "1"));
                self.options.defines.push((name.into(), body.replace(['\r', '\n'], " ")));
            }
            "p" | "P" => {
                self.options.hash_comments = false;
                self.preprocess_only |= letter == "P";
            }
            "s" => self.options.short_circuit = true,
            "b" => self.options.backward_compatible = true,
            "n" => self.no_warnings = true,
            "F" => self.full_paths = true,
            "h" => self.help = true,
            "q" | "l" | "w" | "d" => {}
            "D" => self.notes.push("-D is ignored; there is no dump of the syntax tree".into()),
            _ => self.notes.push(format!("the unknown option `-{letter}` is ignored, as sslc ignores it")),
        }
    }
}
