//! Makes the Unofficial Patch's archives with its own scripts and with `package`, and compares their files and times.
//! dat3 and unzip open both.

mod support;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use support::common::{Project, outputs, repository};
use support::{cost_of, given};

const ZIP: &str = "upu_v34_translations.zip";
/// sslc's optimiser drops two calls from this script, and we keep them.
const MISCOMPILED: &str = "scripts/ecnomsha.int";

fn checkout(patch: &Path) -> Project {
    let project = Project::new();
    ["data", "scripts_src", "translations", "extra"]
        .iter()
        .for_each(|folder| project.copy(&patch.join(folder), folder));
    project
}

/// The files of an archive by their paths in lower case, since the game knows no case.
fn contents(dat3: &Path, archive: &Path) -> BTreeMap<String, Vec<u8>> {
    let scratch = Project::new();
    cost_of(Command::new(dat3).arg("x").arg(archive).arg("-o").arg(scratch.path("")));
    outputs(&scratch.path("")).into_iter().map(|(path, bytes)| (path.to_lowercase(), bytes)).collect()
}

fn main() {
    let (Some(patch), Some(sslc), Some(dat3)) =
        (given("VAULTBAKE_UPU"), given("VAULTBAKE_SSLC"), given("VAULTBAKE_DAT3"))
    else {
        return;
    };
    let (theirs, ours) = (checkout(&patch), checkout(&patch));
    let variables = [("mod_name", "upu"), ("version", "34"), ("vversion", "v34")];
    // The last step is two lines of `extra/package.sh`, whose other lines download things.
    let steps = [
        ("extra/buildall.sh", "bash extra/buildall.sh"),
        ("extra/package/translations.sh", "bash extra/package/translations.sh"),
        (
            "upu.dat",
            "find data -name '*.json' -delete && mkdir -p release/mods && $DAT3 a -c 9 -C data release/mods/upu.dat '*'",
        ),
    ];
    let (mut cpu, mut wall) = (0.0, 0.0);
    for (name, line) in steps {
        let mut shell = Command::new("bash");
        shell.args(["-c", line]).current_dir(theirs.path("")).envs(variables).env("COMPILE", &sslc).env("DAT3", &dat3);
        let cost = cost_of(&mut shell);
        println!("{name}: {cost}");
        (cpu, wall) = (cpu + cost.cpu, wall + cost.wall);
    }

    ours.copy(&repository("examples/unofficial-patch.toml"), "config.toml");
    let package = |name: &str| {
        let cost = cost_of(&mut ours.command(&["package", "--version", "34"]));
        println!("package, {name}: {cost}; {:.1} times less CPU, {:.1} times sooner", cpu / cost.cpu, wall / cost.wall);
    };
    package("from cold");
    let first = ours.read(ZIP);

    let unzip =
        |project: &Project| cost_of(Command::new("unzip").args([ZIP, "-d", "zip"]).current_dir(project.path("")));
    let names = |project: &Project| Vec::from_iter(outputs(&project.path("zip")).into_keys());
    _ = [&theirs, &ours].map(unzip);
    assert_eq!(names(&theirs), names(&ours));
    let archives = names(&ours).into_iter().map(|name| format!("zip/{name}")).chain(["release/mods/upu.dat".into()]);
    for archive in archives {
        let [wanted, found] = [&theirs, &ours].map(|project| contents(&dat3, &project.path(&archive)));
        let mut differing =
            Vec::from_iter(wanted.keys().chain(found.keys()).filter(|it| wanted.get(*it) != found.get(*it)));
        differing.dedup();
        let [their_size, our_size] = [&theirs, &ours].map(|project| project.read(&archive).len());
        println!("{archive}: {} files, {our_size} bytes against {their_size}; differing: {differing:?}", wanted.len());
        assert!(!wanted.is_empty() && differing.iter().all(|path| *path == MISCOMPILED && found.contains_key(*path)));
    }

    package("with nothing to do");
    assert!(ours.read(ZIP) == first);
    let script = "scripts_src/arroyo/acklint.ssl";
    ours.write(script, [&ours.read(script)[..], b"\nexport variable added_by_the_benchmark;\n"].concat());
    package("after a script's edit");
}
