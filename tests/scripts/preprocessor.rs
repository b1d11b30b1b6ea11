//! Compares the preprocessor's tokens with those of `gcc -E`.

use crate::common::Project;
use std::process::Command;
use vaultbake_test_needs::needs;

/// Splits text as C does, roughly but alike for both sides, leaving out `#line` and `#pragma`.
pub fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
    let mut tokens = Vec::new();
    for line in text.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#")) {
        let mut rest = line.trim_ascii();
        while let Some(first) = rest.first() {
            let mut length = rest.iter().take_while(|byte| is_word(byte)).count().max(1);
            if *first == b'"' {
                while length < rest.len() && rest[length] != b'"' {
                    length += if rest[length] == b'\\' { 2 } else { 1 };
                }
                length = (length + 1).min(rest.len());
            }
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_ascii_start();
        }
    }
    tokens
}

/// Returns how many of the sources gcc accepts. We must refuse the others.
fn compare(sources: &[String]) -> usize {
    let project =
        Project::with(&[("once.h", "#pragma once\nonce\n"), ("sub/a.h", "#include \"b.h\"\n"), ("sub/b.h", "b\n")]);
    sources.iter().enumerate().for_each(|(index, source)| project.write(&format!("s{index}.ssl"), source));
    project.run(&["compile", "-P", "."]);
    let mut accepted = 0;
    for (index, source) in sources.iter().enumerate() {
        let mut gcc = Command::new("gcc");
        gcc.args(["-E", "-x", "c", "-P", "-w", &format!("s{index}.ssl")]).current_dir(project.path(""));
        let theirs = gcc.output().unwrap();
        let ours = std::fs::read(project.path(&format!("s{index}.preprocessed.ssl"))).ok();
        let spelled = |text: &[u8]| String::from_utf8(tokens(text).join(&b' ')).unwrap();
        // We keep both tokens of a bad `##`, as sslc's own preprocessor does.
        if !String::from_utf8_lossy(&theirs.stderr).contains("pasting") {
            assert_eq!(
                ours.as_deref().map(spelled),
                theirs.status.success().then(|| spelled(&theirs.stdout)),
                "{source}"
            );
        }
        accepted += usize::from(theirs.status.success());
    }
    accepted
}

#[needs(gnu_gcc)]
#[test]
fn the_hard_corners_of_c() {
    let sources = [
        "#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)",
        "#define x x + y\n#define y x - y\nx y",
        "#define s(x) #x\ns( a  +\n b ) s(\"q\\n\" 'c') s() s(a/**/b)",
        "#define j(a,b,c) a ## b ## c\nj(1,2,3) j(,4,5) j(6,,7) j(,,) j(x,,)",
        "#define h # ## #\n#define m(a) # a\n#define i(a) m(a)\n#define k(c, d) i(c h d)\nk(x, y)",
        "#define v(a, ...) a:__VA_ARGS__:#__VA_ARGS__\nv(1) v(1,2) v(1, (2,3), 4)",
        "#define v(a, rest...) f(a, ## rest)\nv(1) v(1, 2)",
        "#define v(...) f(0 __VA_OPT__(,) __VA_ARGS__)\n#define e\nv() v(1) v(e)",
        "#define f() 1\n#define l (\nf l ) f\n\n() f + f",
        "#define id(x) x\n#define two(a, b) b a\nid(two)(1, 2) id(id)(3) id(id(4))",
        "#define f(x) [x]\nf(\n#ifdef f\n1\n#else\n2\n#endif\n)",
        "#define f(x, y) [x y]\nf(a,\n#define a 1\n#undef f\nf) f(2, 3)",
        "#define e\n#define o  1\n#define s(x) #x\n#define t(x) s(x)\nt(+o) t(+ o) t(+ e-) t(+e-)",
        "#if -1 > 0u && (2 || 1 / 0) && 'a' == 97 && 010 == 8 && (1 ? 2 : 3) == 2 && ~0 == -1\nyes\n#endif",
        "#define D defined(D)\n#if D && !defined X && X == 0\nyes\n#elif 1 / 0\nno\n#endif",
        "#if 0\n#bogus it's prose\n#if 1\n#else\n#endif\n#else\nyes\n#endif",
        "#include \"once.h\"\n#include \"once.h\"\n#define H \"sub/a.h\"\n#include H",
        "#define a 1\n#pragma push_macro(\"a\")\n#undef a\na\n#pragma pop_macro(\"a\")\na",
        "__LINE__\n#define l __LINE__\nl __COUNTER__ __COUNTER__\n#line 50\nl",
        "#def\\\nine a\\\nb 1 /* a\nb */ 2 // c \\\n3\nab",
    ];
    assert_eq!(compare(&sources.map(|source| format!("{source}\n"))), sources.len());
}

#[needs(gnu_gcc)]
#[test]
fn generated_macros() {
    fn soup(random: &mut fastrand::Rng, words: &[&str], depth: usize) -> String {
        let part = |random: &mut fastrand::Rng| match random.usize(..if depth == 0 { 5 } else { 8 }) {
            5 => format!("f({})", soup(random, words, depth - 1)),
            6 => format!("g({},{})", soup(random, words, depth - 1), soup(random, words, depth - 1)),
            7 => format!("({})", soup(random, words, depth - 1)),
            _ => random.choice(words).unwrap().to_string(),
        };
        (0..random.usize(..4)).map(|_| part(random) + " ").collect()
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut source = || {
        let plain = ["o", "p", "f", "g", "v", "1", "+", "z", "v(1,o)"];
        let with = |more: &[&'static str]| [&plain[..], more].concat();
        let lines = [
            ("#define o", with(&[])),
            ("#define p", with(&[])),
            ("#define f(a)", with(&["a", "a", "#a", "z##a"])),
            ("#define g(a,b)", with(&["a", "b", "a##b", "#b"])),
            ("#define v(...)", with(&["__VA_ARGS__", "#__VA_ARGS__"])),
            ("x", with(&[])),
            ("y", with(&[])),
        ];
        lines.map(|(start, words)| format!("{start} {}\n", soup(&mut random, &words, 2))).concat()
    };
    assert!(compare(&(0..150).map(|_| source()).collect::<Vec<_>>()) > 50);
}
