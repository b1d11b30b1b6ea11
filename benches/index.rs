//! Holds `check` and `refs` against a build that has nothing to do, on the mod whose config is `VAULTBAKE_CONFIG`. If
//! `VAULTBAKE_OTHER` names another vaultbake program, the two are also compared at each command.

mod support;

use std::path::Path;
use std::process::Command;
use support::common::{BINARY, Project};
use support::{Cost, cost_of, given, median};

const QUESTIONS: [&[&str]; 5] = [
    &["check", "--format", "json"],
    &["check"],
    &["refs", "gvar:0"],
    &["refs", "dude_iq"],
    &["refs", "--unused", "global"],
];

/// Runs two commands in turn, and prints the round with the median ratio of their CPU times.
fn compare(title: &str, rounds: usize, mut base: impl FnMut() -> Cost, mut other: impl FnMut() -> Cost) {
    let [base, other] = median(rounds, |_| [base(), other()], |[base, other]| other.cpu / base.cpu);
    println!("{title}: {:.2} times the CPU, {:.2} times as long", other.cpu / base.cpu, other.wall / base.wall);
    println!("  {other}\n  against {base}");
}

/// Gives a command that works on the mod with an output folder of its own.
fn runner(program: &Path, config: &Path, out: &Path) -> impl Fn(&[&str]) -> Cost + use<> {
    let (program, config, out) = (program.to_owned(), config.to_owned(), out.to_owned());
    move |arguments| cost_of(Command::new(&program).args(arguments).arg("--config").arg(&config).arg("--out").arg(&out))
}

fn main() {
    let Some(config) = given("VAULTBAKE_CONFIG") else { return };
    let scratch = Project::new();
    let ours = runner(Path::new(BINARY), &config, &scratch.path("ours"));
    ours(&["build"]);
    for question in QUESTIONS {
        compare(&format!("{}, against nothing to do", question.join(" ")), 15, || ours(&["build"]), || ours(question));
    }

    let Some(other) = given("VAULTBAKE_OTHER") else { return };
    let theirs = runner(&other, &config, &scratch.path("theirs"));
    theirs(&["build"]);
    compare("nothing to do, against the other", 15, || theirs(&["build"]), || ours(&["build"]));
    compare("check, against the other", 3, || theirs(&["check"]), || ours(&["check"]));
    let cold = |program: &Path| {
        let fresh = Project::new();
        nix::unistd::sync();
        runner(program, &config, &fresh.path("out"))(&["build"])
    };
    compare("a cold build, against the other", 7, || cold(&other), || cold(Path::new(BINARY)));
}
