//! Tests `decompile --asm`, and that `encode` gives the same bytes back.

use crate::common::Project;
use crate::{FERRY, KEY, assemble, assert_has, compile, edit_listing, with_script};

#[test]
fn a_listing_has_labels_and_cross_references() {
    let project =
        with_script("variable n; procedure add begin n := 1; end procedure start begin if (n) then call add; end");
    insta::assert_snapshot!(project.run(&["decompile", "--asm", KEY]).expect(0).stdout);
}

#[test]
fn code_can_be_added_since_addresses_are_labels() {
    let project = with_script(FERRY);
    edit_listing(&project, "push_base\npush 0\n", "push_base\npush 0\npush_string \"aboard \"\ndisplay_msg\n");
    let run = project.run(&["run", &format!("data/{KEY}")]).expect(0);
    assert_eq!(run.lines(), ["aboard ", "aboard 0", "fare 6"]);
}

/// Whatever its bytes, a file is refused at an offset, or its listing gives it back.
#[test]
fn any_file_whose_tables_fit_assembles_back() {
    let project = Project::new();
    let good = compile(&project, include_str!("constructs.ssl"), &["-O0"]);
    let mut random = fastrand::Rng::with_seed(7);
    let damage = |number| {
        let mut bytes = good.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            match random.u8(..8) {
                0 => bytes.insert(at, random.u8(..)),
                1 => bytes.truncate(at.max(1)),
                2 => bytes.extend([random.u8(..); 3]),
                3 => bytes[at] = random.u8(..),
                _ => bytes[at] ^= 1 << random.u8(..4),
            }
        }
        project.write(&format!("in/{number}.int"), &bytes);
        bytes
    };
    let files: Vec<Vec<u8>> = (0..300).map(damage).collect();
    let errors = project.run(&["decompile", "in", "--asm", "-o", "asm"]).expect(1).stderr.replace('\\', "/");
    let ssl_errors = project.run(&["decompile", "in", "-o", "ssl"]).expect(1).stderr.replace('\\', "/");
    let mut listed = 0;
    for (number, bytes) in files.iter().enumerate() {
        let refusal = format!("/{number}.int, offset");
        assert!(project.path(&format!("ssl/{number}.ssl")).exists() || ssl_errors.contains(&refusal), "{number}");
        if project.path(&format!("asm/{number}.asm")).exists() {
            assert!(assemble(&project, project.read(&format!("asm/{number}.asm"))) == *bytes, "{number}");
            listed += 1;
        } else {
            assert_has(&errors, &[&refusal]);
        }
    }
    assert!(listed > 200, "{listed}");
}

#[test]
fn a_listing_may_be_saved_as_windows_saves_it() {
    let project = with_script(FERRY);
    let listing =
        project.run(&["decompile", "--asm", KEY]).expect(0).stdout.replace('\n', "\r\n").replace("push", "PUSH");
    let utf16: Vec<u8> = format!("\u{FEFF}{listing}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{FEFF}{listing}").into_bytes(), utf16] {
        assert!(assemble(&project, saved) == project.read(&format!("data/{KEY}")));
    }
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    let project = Project::new();
    let mistakes = [
        ("displaymsg", "did you mean `display_msg`"),
        ("push nowhere", "no label or `.define`"),
        ("push 0x100000000", "not a number of 32 bits"),
        ("push_string \"new\"", "needs a `.text` line"),
        ("push_string \"open", "not closed"),
        ("jump here", "takes no operand"),
        ("here: noop", "already defined"),
        (".names", "has no `.end`"),
        (".format 2", "reads only"),
    ];
    for (line, problem) in mistakes {
        project.write("x.asm", format!(".format 1\nhere:\n{line}\n"));
        assert_has(&project.run(&["encode", "x.asm", "-o", "x.int"]).expect(1).stderr, &[problem, "x.asm:3:"]);
        assert!(!project.path("x.int").exists());
    }
}
