use crate::common::{Project, files_below, repository};
use crate::dat::{TestEntry, dat1, dat2, deflated, said, stored};
use vaultbake_schemas::dat::{dat1 as first, dat2 as second};

/// Both `unpack` and `build` say `complaint` of a bad entry, and go on with the good one.
#[track_caller]
fn assert_refused(archive: Vec<u8>, complaint: &str) {
    let project = Project::new();
    project.write("in/bad.dat", archive);
    for arguments in [&["unpack", "in/bad.dat", "-o", "in/deep/target"][..], &["build", "in/bad.dat"]] {
        let run = project.run(arguments).expect(1);
        assert!(run.stderr.contains(complaint) && run.stderr.contains("bad.dat"), "{complaint}: {}", run.stderr);
    }
    assert_eq!(said(&project, "a"), ["good"]);
    project.remove("out");
    assert_eq!(files_below(&project.path("")), ["in/bad.dat", "in/deep/target/a.msg"].map(|path| project.path(path)));
}

fn beside_a_good_one(bad: TestEntry) -> [TestEntry; 2] {
    [stored("a.msg", "{1}{}{good}"), bad]
}

#[test]
fn paths_that_leave_the_target_or_are_no_files_on_windows_are_refused() {
    for (path, complaint) in [
        ("..\\up.msg", "climbs"),
        ("x/../../up.msg", "climbs"),
        ("\\root.msg", "absolute"),
        ("C:\\drive.msg", "absolute"),
        ("text\\CON.msg", "reserves"),
        ("lpt1\\b.msg", "reserves"),
        ("b.msg:stream", "does not allow ':'"),
        ("b\0.msg", "does not allow '\\0'"),
        (".. \\b.msg", "ends in a dot or a space"),
    ] {
        assert_refused(dat2(&beside_a_good_one(stored(path, "{1}{}{bad}"))), complaint);
    }
    assert_refused(dat1(".", &beside_a_good_one(stored("..\\up.msg", ""))), "climbs");
}

#[test]
fn an_entry_must_inflate_to_its_stated_size() {
    let stating = |size| dat2(&beside_a_good_one(TestEntry { size, ..deflated("b.msg", [b' '; 100_000]) }));
    assert_refused(stating(10), "inflates past its stated size of 10 bytes");
    assert_refused(stating(100_001), "inflates to 100000 bytes");
    assert_refused(stating(u32::MAX), "larger than the limit");
    assert_refused(dat2(&beside_a_good_one(TestEntry { is_compressed: true, ..stored("b.msg", "junk") })), "damaged");
    assert_refused(dat2(&beside_a_good_one(TestEntry { size: 9999, ..stored("b.msg", "") })), "past the end");
    let copy_of_18 = TestEntry { is_compressed: true, size: 17, ..stored("b.msg", [0, 0, 15]) };
    assert_refused(dat1(".", &beside_a_good_one(copy_of_18)), "inflates past");
}

fn samples() -> [Vec<u8>; 3] {
    let case = |path| std::fs::read(repository("tests/cases").join(path)).unwrap();
    // A stored sprite makes a DAT2 begin with a small big-endian number, as a DAT1 does.
    [case("dat/fo1_blocks.dat"), case("dat/install/MASTER.DAT"), dat2(&[stored("a.frm", case("art/flame.frm"))])]
}

#[test]
fn a_truncated_archive_is_an_error() {
    let project = Project::new();
    for whole in samples() {
        for length in (0..whole.len()).rev().step_by(whole.len() / 12).chain([0]) {
            project.write("cut.dat", &whole[..length]);
            let run = project.run(&["unpack", "cut.dat", "-o", "target"]).expect(1);
            assert!(run.stderr.contains("error[malformed]") && run.stderr.contains("cut.dat"), "{}", run.stderr);
            assert!(!project.path("target").exists());
        }
    }
    assert_eq!(project.build(&["cut.dat"]).expect(1).events("diagnostic")[0]["offset"], 0);
    project.write("cut.dat", [&[0; 32][..], &[8, 0, 0, 0, 16, 0, 0, 0]].concat());
    project.build(&["cut.dat"]).expect(1);
}

#[test]
fn a_scrambled_directory_is_refused_or_stays_inside_its_file() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(6), 0);
    for whole in samples() {
        for _ in 0..2000 {
            let mut bytes = whole.clone();
            (0..3).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
            let length = bytes.len() as u64;
            match first::entries(&bytes, length) {
                Ok(entries) => assert!(entries.iter().all(|entry| entry.end() <= length)),
                Err(error) => assert!(error.offset <= length + 8, "{error:?}"),
            }
            if let Some(footer) = second::Footer::from_bytes(&bytes[bytes.len() - 8..], length) {
                let directory = footer.directory(length);
                refused += usize::from(
                    footer.entries(&bytes[directory.start as usize..directory.end as usize], length).is_err(),
                );
            }
        }
    }
    assert!(refused > 0);
}

#[test]
#[cfg(unix)]
fn a_link_in_the_target_is_not_followed_out_of_it() {
    let project = Project::with(&[("elsewhere/keep", "mine"), ("target/.keep", "")]);
    std::os::unix::fs::symlink("../elsewhere", project.path("target/art")).unwrap();
    std::os::unix::fs::symlink("../elsewhere/keep", project.path("target/file")).unwrap();
    project.write("a.dat", dat2(&[stored("art\\new", "x"), stored("file", "x")]));
    project.run(&["unpack", "a.dat", "-o", "target", "--force"]).expect(1);
    assert_eq!(files_below(&project.path("elsewhere")), [project.path("elsewhere/keep")]);
    assert_eq!(project.text("elsewhere/keep"), "mine");
}
