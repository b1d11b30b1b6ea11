//! Sorts the commands by their purpose in `--help`, which clap cannot do.

use clap::Command;
use std::fmt::Write;

const GROUPS: [(&str, &[&str]); 5] = [
    ("to set up and build", &["init", "build", "watch", "explain", "lsp", "completions"]),
    ("to find mistakes", &["check", "refs", "explore", "test"]),
    ("to add and change content", &["new", "inspect", "encode", "render", "diff", "merge"]),
    ("for scripts", &["compile", "run", "needs", "decompile", "names"]),
    ("for a release", &["package", "po", "pack", "unpack"]),
];

pub fn with_grouped_help(program: Command) -> Command {
    let (heading, literal) = (*program.get_styles().get_header(), *program.get_styles().get_literal());
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (purpose, names) in GROUPS {
        _ = writeln!(template, "\n{heading}Commands {purpose}:{heading:#}");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            _ = writeln!(template, "  {literal}{:12}{literal:#} {about}", command.get_name());
        }
    }
    program.help_template(format!("{template}\n{heading}Options:{heading:#}\n{{options}}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn each_command_is_in_one_group() {
        let program = crate::cli::Cli::command();
        let mut commands = Vec::from_iter(program.get_subcommands().map(|command| command.get_name()));
        let mut grouped = super::GROUPS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
