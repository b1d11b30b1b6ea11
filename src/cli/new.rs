//! `vaultbake new`

use super::files::{read, typed_path};
use super::print::{ListFormat, Printer, print_json, print_lines};
use super::{Outcome, encode, start_workers, status_of, usage_error};
use crate::bake::Layers;
use crate::config::{Config, Overrides};
use crate::index::{self, ModIndex};
use crate::new::{self, ImportedArt, NewRequest};
use serde_json::Value;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::has_extension;
use vaultbake_schemas::frm::Frm;
use vaultbake_source::resolve_folder;

/// Add a script, a variable, a prototype or a map, with every entry that it needs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake new script trader --title \"Old Tom\"
  vaultbake new critter trader --like PID_MERCHANT --script trader
  vaultbake new item ruby --art ruby.png --description \"A red stone.\"
  vaultbake new gvar TOM_IS_PAID
  vaultbake new map cellar --area Klamath --dry-run")]
pub struct Arguments {
    #[command(flatten)]
    request: NewRequest,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// The layer for the game's files [default: the highest folder that is not for scripts' sources]
    #[arg(long, value_name = "DIR")]
    layer: Option<String>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The game's palette, looked for in the layers and then as a path
    #[arg(long, value_name = "FILE")]
    palette: Option<String>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

fn import_art(typed: &str, layers: &Layers) -> Option<ImportedArt> {
    // A bare word is a name on a list, even if a folder here has it too.
    let path =
        Some(typed_path(typed)).filter(|path| path.is_file() || path.is_dir() && typed.contains(['/', '\\', '.']))?;
    if !path.is_file() || !has_extension(typed, "frm") {
        return Some(encode::convert(&path, ".vaultbake-new.frm", layers));
    }
    let checked = |bytes: Vec<u8>| {
        Frm::from_bytes(&bytes).map(|_| (bytes, Vec::new())).map_err(|error| Diagnostic::malformed(typed, &error))
    };
    Some(read(&path).and_then(checked))
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    arguments.request.check()?;
    start_workers(None)?;
    let (config, palette) = (arguments.config.clone(), arguments.palette.clone());
    let layers = Layers::of(Config::load(&Overrides { config, palette, ..Overrides::default() })?);
    let config = &layers.config;
    let layer_at = |typed: &String| {
        let folder = resolve_folder(&typed_path(typed));
        let found = config.roots.layers.iter().rposition(|layer| *layer == folder && layer.is_dir());
        found.ok_or_else(|| usage_error(format!("{typed} is not one of the layers that are folders")))
    };
    let home = arguments.layer.as_ref().map(layer_at).transpose()?;
    // Freeing these piece by piece would take longer than the rest does.
    let run = ManuallyDrop::new(index::gather(config));
    let index = ManuallyDrop::new(ModIndex::new(config, run.results()));
    let addition = new::plan(&arguments.request, &index, home, &|typed| import_art(typed, &layers))?;
    let warnings = config.policy.apply(&addition.warnings);
    printer.diagnostics(&warnings, None);
    if warnings.iter().any(Diagnostic::is_error) {
        return Ok(status_of(&warnings));
    } else if !arguments.dry_run {
        addition.changes.write()?;
    }
    match arguments.format {
        ListFormat::Json => print_json(&String::from_iter(addition.events().iter().map(|event| format!("{event}\n")))),
        ListFormat::Human => {
            print_lines(&Vec::from_iter(addition.events().iter().flat_map(|event| describe(event, arguments.dry_run))))
        }
    }
    Ok(status_of(&warnings))
}

fn describe(event: &Value, is_dry: bool) -> Vec<String> {
    let text = |field: &str| event[field].as_str().unwrap_or_default();
    let heading = match (text("type"), text("action")) {
        ("note", _) => format!("note: {}", text("message")),
        ("new", _) => {
            let named = event["macro"].as_str().map_or("number".into(), |name| format!("{name} ="));
            format!("{} {named} {} ({})", if is_dry { "Would add" } else { "Added" }, event["number"], text("key"))
        }
        (_, "copy") => format!("{} (copied up from {})", text("file"), text("from")),
        (_, "create") => format!("{} (new)", text("file")),
        _ => text("file").into(),
    };
    let line = |line: &Value| {
        format!("{:>7} + {}", line["line"].to_string(), line["text"].as_str().unwrap_or_default().replace('\t', "    "))
    };
    [heading].into_iter().chain(event["lines"].as_array().into_iter().flatten().map(line)).collect()
}
