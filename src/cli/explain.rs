//! `vaultbake explain`

use super::print::{count, one_line, print_lines, to_stderr};
use super::{INPUT_FAILED, Outcome, ProjectArguments, SUCCESS};
use crate::bake::Bakers;
use crate::config::Config;
use std::sync::Arc;
use vaultbake_diagnostics::did_you_mean;
use vaultbake_engine::{self as engine, Context, Job, Recipes, SharedFiles};
use vaultbake_keys::normalize;
use vaultbake_source::{File, Tree};

/// Say where an asset came from, what it depends on, and why it was last rebuilt
#[derive(clap::Args)]
#[command(after_help = "Example: vaultbake explain scripts/shop.int")]
pub struct Arguments {
    /// The path that the game asks for, such as scripts/shop.int
    key: String,
    #[command(flatten)]
    project: ProjectArguments,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let config = Config::load(&arguments.project.overrides())?;
    let (tree, shared) = (Tree::scan(config.roots.clone()), SharedFiles::default());
    let key: Arc<str> = normalize("", &arguments.key).into();
    let bakers = Bakers::new(&config);
    let plan = bakers.plan(&tree, &mut Context::new(&tree, &shared));
    let Some(job) = plan.iter().find(|job| job.keys.contains(&key)) else {
        let hint = match plan.iter().find(|job| job.sources.contains(&key)) {
            Some(job) => format!("; it is a source of `{}`", job.name()),
            None if tree.winner(&key).is_some_and(|file| file.excluded) => "; the file is excluded".into(),
            None => did_you_mean(&key, plan.iter().flat_map(|job| &job.keys).map(|key| &**key)),
        };
        to_stderr(&(one_line(&format!("error: no asset has the key `{key}`{hint}")) + "\n"));
        return Ok(INPUT_FAILED);
    };
    let mut lines = vec![format!("{key} ({})", job.kind)];
    lines.extend(origin(&tree, job, &key));
    match engine::history(&config.roots.out, &*bakers, job, &key) {
        None => lines.push("not built yet".into()),
        Some(history) => {
            match &history.entry {
                Some(entry) => lines.extend(entry.files().map(|file| format!("output: {file}"))),
                None => lines.push("output: none, because its last build failed".into()),
            }
            lines.push("depends on:".into());
            lines.extend(
                history.dependencies.iter().map(|(name, asked)| format!("  {} ({asked})", tree.display_name(name))),
            );
            lines.push(format!("last rebuilt because {}", history.reason.describe(|name| tree.display_name(name))));
        }
    }
    print_lines(&lines);
    Ok(SUCCESS)
}

/// Which file of which layer won, and which it hides.
fn origin(tree: &Tree, job: &Job, key: &Arc<str>) -> Vec<String> {
    let describe = |verb: &str, file: &File| {
        format!("{verb}: {} in layer {}", file.path.display(), tree.roots.layers[file.layer].display())
    };
    let sources = if job.keys.len() > 1 { std::slice::from_ref(key) } else { &job.sources };
    let mut lines = Vec::new();
    for source in sources {
        let mut files = tree.files(source).iter();
        lines.extend(files.next().map(|winner| describe("source", winner)));
        lines.extend(files.map(|file| describe("hides", file)));
    }
    lines.extend(job.hidden.iter().flat_map(|name| tree.files(name)).map(|file| describe("hides", file)));
    if job.keys.len() > 1 {
        lines.push(format!("built together with {}", count(job.keys.len() - 1, "other file")));
    }
    lines
}
