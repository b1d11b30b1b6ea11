//! Times `explore` on the mod whose config is `VAULTBAKE_CONFIG`: the whole mod, from cold and from its cache, and
//! single scripts.

mod support;

use std::process::Command;
use support::common::{BINARY, Project, Run};
use support::{cost_of, given};

/// One conversation in so many is timed alone.
const SAMPLED: usize = 8;

fn main() {
    let Some(config) = given("VAULTBAKE_CONFIG") else { return };
    let scratch = Project::new();
    let command = |arguments: &[&str]| {
        let mut command = Command::new(BINARY);
        command.args(arguments).arg("--config").arg(&config).arg("--out").arg(scratch.path("out"));
        command
    };
    cost_of(&mut command(&["build"]));
    println!("the whole mod: {}", cost_of(&mut command(&["explore"])));
    println!("from its cache: {}", cost_of(&mut command(&["explore"])));

    let conversations = Run::from(command(&["explore", "--format", "json"]).output().unwrap()).events("conversation");
    for state in ["lines", "reached", "unreachable", "unknown"] {
        println!("{state}: {}", conversations.iter().map(|one| one[state].as_u64().unwrap()).sum::<u64>());
    }

    scratch.remove("out/.cache/explored");
    let keys = conversations.iter().step_by(SAMPLED).map(|one| one["key"].as_str().unwrap());
    let rounds = Vec::from_iter(keys.map(|key| [(); 2].map(|()| cost_of(&mut command(&["explore", key])).wall * 1e3)));
    let report = |what: &str, pick: fn(&[f64; 2]) -> f64| {
        let mut times = Vec::from_iter(rounds.iter().map(pick));
        times.sort_by(f64::total_cmp);
        let [middle, high] = [50, 90].map(|percent| times[times.len() * percent / 100]);
        println!("{what}, over {} scripts: {middle:.0} ms, 90th percentile {high:.0} ms", times.len());
    };
    report("the command for one script", |[cold, _]| *cold);
    report("of that, the search and the replays", |[cold, cached]| cold - cached);
}
