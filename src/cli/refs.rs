//! `vaultbake refs`

use super::print::{ListFormat, Printer, count, one_line, print_json, to_stdout};
use super::{Outcome, SUCCESS, start_workers};
use crate::config::{Config, Overrides};
use crate::index::{self, ModIndex};
use crate::refs::{self, Answer, AnswerJson, Reference, RefsEvent, Unused, UnusedKind};
use clap::ValueEnum;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use vaultbake_diagnostics::Position;
use vaultbake_facts::{FactRole, FactSite};
use vaultbake_source::Tree;

/// List what defines, reads, writes and uses a variable, macro, message, prototype or file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake refs GVAR_RAIN
  vaultbake refs maps/camp.map
  vaultbake refs message:dialog/keeper:100 --format json
  vaultbake refs --unused script,global")]
pub struct Arguments {
    /// A name, a key, or a form such as gvar:12, mvar:camp:3, pid:41 or message:dialog/keeper:100
    #[arg(value_name = "THING", required_unless_present = "unused")]
    thing: Option<String>,
    /// Folders or archives, lowest priority first, in place of the config's
    #[arg(value_name = "LAYER")]
    layers: Vec<PathBuf>,
    /// List what nothing names, of these kinds or of all
    #[arg(long, value_name = "KIND", num_args = 0..=1, value_delimiter = ',', conflicts_with = "thing")]
    unused: Option<Vec<UnusedKind>>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The output folder, whose cache is read
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(None)?;
    let (layers, config, out) = (arguments.layers.clone(), arguments.config.clone(), arguments.out.clone());
    let config = Config::load(&Overrides { layers, config, out, ..Overrides::default() })?;
    // Freeing these piece by piece would take longer than the answer does.
    let run = ManuallyDrop::new(index::gather(&config));
    let index = ManuallyDrop::new(ModIndex::new(&config, run.results()));
    let (tree, is_json) = (index.tree, arguments.format == ListFormat::Json);
    if let Some(thing) = &arguments.thing {
        let answer = refs::find(&index, thing)?;
        match is_json {
            true => print_events(AnswerJson::new(&answer, tree).into_events(thing)),
            false => to_stdout(&describe_answer(&answer, tree, printer)),
        }
    } else {
        let kinds = arguments.unused.as_deref().filter(|kinds| !kinds.is_empty());
        let unused = refs::unused(&index, kinds.unwrap_or(UnusedKind::value_variants()));
        match is_json {
            true => print_events(unused.iter().map(|unused| RefsEvent::unused(unused, tree))),
            false => to_stdout(&describe_unused(&unused, tree, printer)),
        }
    }
    Ok(SUCCESS)
}

fn print_events<'a>(events: impl Iterator<Item = RefsEvent<'a>>) {
    print_json(&String::from_iter(events.map(|event| serde_json::to_string(&event).expect("it is plain data") + "\n")));
}

pub fn describe_answer(
    Answer { references, unresolved, unread, .. }: &Answer,
    tree: &Tree,
    printer: &Printer,
) -> String {
    // A line of a header is a reference of each script that includes it, and is shown once.
    let is_same = |a: &Reference, b: &Reference| {
        matches!(a.site, FactSite::Text { .. }) && (&a.location, a.role, a.detail) == (&b.location, b.role, b.detail)
    };
    let mut text = String::new();
    for same in references.chunk_by(is_same) {
        let place = printer.place(&same[0].location, Some(tree));
        let line =
            format!("{:6}  {place}  {}{}", same[0].role.word(), remarks(same), same[0].text().unwrap_or_default());
        text += &(one_line(line.trim_end()) + "\n");
    }
    let roles = [(FactRole::Define, "definition"), (FactRole::Write, "write"), (FactRole::Read, "read")];
    let of_role = |(role, noun)| (references.iter().filter(|reference| reference.role == role).count(), noun);
    let counts = roles.into_iter().chain([(FactRole::Use, "use")]).map(of_role).filter(|(number, _)| *number > 0);
    let users = references.iter().filter(|reference| reference.role != FactRole::Define);
    let users = rustc_hash::FxHashSet::from_iter(users.filter_map(|reference| Some(reference.asset?.key))).len();
    text += &Vec::from_iter(counts.map(|(number, noun)| count(number, noun))).join(", ");
    text += &if users == 0 { "; nothing names it\n".into() } else { format!("; named by {}\n", count(users, "asset")) };
    if *unresolved > 0 {
        text += &format!("{} could not be resolved, because the number is computed\n", count(*unresolved, "use"));
    }
    if *unread > 0 {
        text += &format!("{} could not be read in full, and may use it too\n", count(*unread, "asset"));
    }
    text
}

/// Says what the source line does not show, of references that share a place.
fn remarks(same: &[Reference]) -> String {
    let within = match same[0].site {
        FactSite::Hex { elevation, hex, times } => {
            let others = if times > 1 { format!(" and {} more", times - 1) } else { String::new() };
            Some(format!("hex {hex} of elevation {elevation}{others}"))
        }
        FactSite::Field(name) | FactSite::Procedure(name) => Some(format!("in {name}")),
        FactSite::WholeFile | FactSite::Text { .. } => None,
    };
    let action = same[0].action().map(|(action, value)| match action.strip_suffix("-bits") {
        Some(verb) => format!("{verb} bits {value:#x}"),
        None => format!("{action} {value}"),
    });
    let remarks = [
        within,
        action,
        (same.len() > 1).then(|| format!("in {} scripts", same.len())),
        same.iter().all(|reference| !reference.is_live).then(|| "never runs".into()),
    ];
    String::from_iter(remarks.into_iter().flatten().map(|remark| format!("[{remark}]  ")))
}

fn describe_unused(unused: &[Unused], tree: &Tree, printer: &Printer) -> String {
    let mut text = String::new();
    for Unused { thing, location, doubt, .. } in unused {
        let name = match &location.position {
            Position::Text { excerpt, .. } if thing.starts_with("gvar:") => format!(" {}", excerpt.marked),
            _ => String::new(),
        };
        let doubt = doubt.map(|user| format!("  [unless {user} uses it]")).unwrap_or_default();
        text += &(one_line(&format!("{thing}{name}  {}{doubt}", printer.place(location, Some(tree)))) + "\n");
    }
    let doubtful = unused.iter().filter(|unused| unused.doubt.is_some()).count();
    text + &format!("{} that nothing names, {doubtful} of them in doubt\n", count(unused.len(), "thing"))
}
