//! `vaultbake names`

use super::name_sources::NameSources;
use super::print::{Printer, count, one_line, print_lines, to_stderr};
use super::{INPUT_FAILED, Outcome, SUCCESS, start_workers, usage_error, xref};
use crate::config::Config;
use crate::names::{Status, Workspace};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, SharedFiles};
use vaultbake_source::Tree;

/// Name the parts of a script that has no source
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake names -s guard progress
  vaultbake names -s guard xref lvar_4
  vaultbake names -s guard rename lvar_4 LVAR_Bribed
  vaultbake names rename gvar_212 GVAR_GATE_OPEN")]
pub struct Arguments {
    /// An .int file, or a script of the config's layers [default: the whole mod]
    #[arg(short, long, value_name = "FILE", global = true)]
    script: Option<String>,
    #[command(flatten)]
    sources: NameSources,
    #[command(subcommand)]
    command: NamesCommand,
}

#[derive(clap::Subcommand)]
enum NamesCommand {
    /// List the items, with their identities, names and comments
    List,
    /// Rename an item, in every use and comment
    Rename {
        /// An identity (sub_01A4, gvar_212), a name, PROCEDURE.LOCAL, or VARIABLE=VALUE
        item: String,
        /// The new name
        name: String,
        /// How well the item is understood
        #[arg(long)]
        status: Option<Status>,
    },
    /// Preview a rename by regular expression, in names and comments
    Replace {
        /// The regular expression to look for
        pattern: String,
        /// What replaces each match, where \1 or $1 is the first capture
        replacement: String,
        /// Make the changes: all of them, or none
        #[arg(long)]
        apply: bool,
    },
    /// Describe an item; ??? marks an open question, and "" removes the comment
    Comment {
        /// The item, given as for `rename`
        item: String,
        /// The comment
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// How well the item is understood
        #[arg(long)]
        status: Option<Status>,
    },
    /// Name related variables by one stem: group speed var_3:Hi var_4:Lo
    Group {
        /// The start that all the names share
        stem: String,
        /// Each variable, with the ending that follows the stem in its name
        #[arg(value_name = "ITEM:ENDING", required = true, value_parser = member)]
        members: Vec<(String, String)>,
    },
    /// Give a title to the part of a procedure that starts at a label
    Part {
        /// A procedure, or L followed by any offset that `decompile --asm` shows
        label: String,
        /// The title of the part
        title: String,
        /// Name the part's labels STEM1, STEM2 and so on
        #[arg(long)]
        stem: Option<String>,
    },
    /// List guesses, half-known names and ??? notes
    Questions,
    /// Show what reads, writes, calls or jumps to an item
    Xref {
        /// The item, given as for `rename`
        item: String,
    },
    /// Show the call tree, from one procedure or from the entry points
    Calls {
        /// The procedure to start from [default: every entry point]
        procedure: Option<String>,
        /// Go up to the callers
        #[arg(long)]
        callers: bool,
    },
    /// Show how much is named and documented, and what to name next
    Progress,
}

fn member(typed: &str) -> Result<(String, String), &'static str> {
    typed.split_once(':').map(|(item, ending)| (item.into(), ending.into())).ok_or("write it as in var_3:Hi")
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    if arguments.script.is_none() && arguments.sources.names.is_some() {
        return Err(usage_error("a names file is of one script; name it with --script"));
    }
    start_workers(None)?;
    let ((config, tree), shared) = (arguments.sources.project(arguments.script.as_slice())?, SharedFiles::default());
    match carry_out(arguments, &config, &tree, Context::new(&tree, &shared), printer) {
        Ok(lines) => print_lines(&lines),
        Err(error) => {
            printer.diagnostics([&error], Some(&tree));
            return Ok(INPUT_FAILED);
        }
    }
    Ok(SUCCESS)
}

fn carry_out<'a>(
    arguments: &Arguments,
    config: &'a Config,
    tree: &'a Tree,
    mut context: Context<'a>,
    printer: &Printer,
) -> Result<Vec<String>, Diagnostic> {
    let focus = arguments.script.as_ref().map(|typed| arguments.sources.study(typed, config, &mut context));
    let mut workspace = Workspace::open(config, tree, context, focus.transpose()?)?;
    let mut lines = match &arguments.command {
        NamesCommand::List => workspace.list(),
        NamesCommand::Rename { item, name, status } => workspace.rename(item, name, *status)?,
        NamesCommand::Replace { pattern, replacement, .. } => workspace.replace(pattern, replacement)?,
        NamesCommand::Comment { item, text, status } => workspace.comment(item, text, *status)?,
        NamesCommand::Group { stem, members } => workspace.group(stem, members)?,
        NamesCommand::Part { label, title, stem } => workspace.part(label, title, stem.as_deref())?,
        NamesCommand::Questions => workspace.questions(),
        NamesCommand::Xref { item } if arguments.script.is_none() => {
            xref::of_whole_mod(item, &workspace, config, printer)?
        }
        NamesCommand::Xref { item } => workspace.cross_references(item, |_| Default::default())?,
        NamesCommand::Calls { procedure, callers } => workspace.calls(procedure.as_deref(), *callers)?,
        NamesCommand::Progress => workspace.progress(),
    };
    if let Some(first) = workspace.skipped.first() {
        let (scripts, place) =
            (count(workspace.skipped.len(), "script"), first.location.as_ref().map_or("", |place| &place.file));
        to_stderr(&(one_line(&format!("{scripts} left out; the first: {place}: {}", first.message)) + "\n"));
    }
    match arguments.command {
        NamesCommand::Replace { apply: false, .. } => lines.push("a preview: --apply makes these changes".into()),
        _ => workspace.save()?,
    }
    Ok(lines)
}
