//! The output stays whole when a build is killed, runs out of disk or is tampered with, and the next run heals the
//! rest.

use crate::common::{Project, outputs};
use crate::{broken_output, rounds, script};
use std::process::Stdio;
use std::time::Instant;
#[cfg(target_os = "linux")]
use vaultbake_test_needs::needs;

fn assert_next_build_is_clean(project: &Project) {
    project.build(&[]).expect(0);
    let clean = Project::new();
    project.build(&["--out", clean.path("").to_str().unwrap()]).expect(0);
    let [healed, clean] = [project.path("out"), clean.path("")].map(|out| outputs(&out));
    assert_eq!(Vec::from_iter(healed.keys()), Vec::from_iter(clean.keys()));
    assert!(healed == clean);
}

fn write_version(project: &Project, version: usize) {
    for index in 0..40 {
        project.write(&format!("text/{}/{index}.msg", index % 4), format!("{{1}}{{}}{{{version} {index}}}"));
        project.write(&format!("s{index}.ssl"), script(&format!("{version}{index}")));
    }
}

#[test]
fn kills_at_random_moments() {
    let project = Project::new();
    write_version(&project, 0);
    let started = Instant::now();
    project.build(&[]).expect(0);
    let (mut length, mut random) = (started.elapsed(), fastrand::Rng::with_seed(9));
    let (mut kills, mut version) = (0, 0);
    while kills < rounds("VAULTBAKE_KILLS", 25) {
        version += 1;
        write_version(&project, version);
        if random.u8(..8) == 0 {
            project.remove("out");
        }
        let mut build = project.command(&["build"]).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(length.mul_f64(random.f64()));
        build.kill().unwrap();
        // Only a kill that came before the end counts; the window follows the machine's pace.
        let was_killed = !build.wait().unwrap().success();
        length = length.mul_f64(if was_killed { 1.03 } else { 0.8 });
        kills += usize::from(was_killed);
        if project.path("out/manifest.json").exists() {
            assert_eq!(broken_output(&project), None);
        }
        assert_next_build_is_clean(&project);
    }
}

#[test]
fn lost_or_damaged_outputs_and_caches_are_healed() {
    let project = Project::new();
    write_version(&project, 0);
    project.build(&[]).expect(0);
    let file = |key: &str| format!("out/{}", project.assets()[key]["file"].as_str().unwrap());
    project.remove(&file("scripts/s1.int"));
    project.write(&file("scripts/s2.int"), "torn");
    assert_eq!(project.build(&[]).built()["built"], 2);

    let mut index = project.read("out/.cache/index");
    index[100] ^= 1;
    for damaged in [".cache/index", ".cache/ledger", "manifest.json"] {
        for bytes in [&index[..], &index[..50], b""] {
            project.write(&format!("out/{damaged}"), bytes);
            assert_next_build_is_clean(&project);
        }
    }
}

#[test]
fn files_that_we_did_not_write_are_left_alone() {
    let theirs = ["out/readme.txt", "out/text/0/mine.0123456789abcdef.json"];
    let project = Project::with(&theirs.map(|file| (file, "theirs")));
    write_version(&project, 0);
    project.build(&[]).expect(0);
    project.write("out/.cache/ledger", "readme.txt\n../s1.ssl\n../kept.0123456789abcdef.json\n");
    project.write("kept.0123456789abcdef.json", "theirs");
    project.remove("text");
    project.build(&[]).expect(0);
    assert!(theirs.iter().chain(&["s1.ssl", "kept.0123456789abcdef.json"]).all(|file| project.path(file).exists()));
    assert!(!project.path("out/text/1").exists());

    project.write("site/manifest.json", "{\"name\": \"a web app\"}");
    assert!(project.build(&["--out", "site"]).expect(2).stdout.contains("not vaultbake's"));
}

/// The small disk is a mount in a namespace of the test's own.
#[cfg(target_os = "linux")]
#[needs(private_mounts)]
#[test]
fn a_full_disk_keeps_the_old_manifest() {
    let project = Project::new();
    write_version(&project, 0);
    let steps = r#"mkdir disk && mount -t tmpfs -o size=1m tmpfs disk || exit 77
        "$0" build --out disk || exit 9
        head -c 2000000 /dev/zero > disk/filler
        truncate -s -40K disk/filler
        sed -i 's/(0/(1/' *.ssl
        "$0" build --out disk; status=$?
        rm disk/filler; cp -r disk out; exit $status"#;
    let mut command = std::process::Command::new("unshare");
    command.args(["-Urm", "sh", "-c", steps, crate::common::BINARY]).current_dir(project.path(""));
    let output = command.output().unwrap();
    assert!(crate::common::Run::from(output).expect(1).stderr.contains("No space left"));
    assert_eq!(broken_output(&project), None);
    assert_next_build_is_clean(&project);
}
