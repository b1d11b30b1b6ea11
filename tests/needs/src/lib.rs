//! Rust's test runner cannot skip a test that has started, so what a test needs is looked for when it is compiled.

use proc_macro::TokenStream;
use std::process::{Command, Stdio};

/// Ignores a test unless each listed thing is there, as in `#[needs(VAULTBAKE_CORPUS, ffmpeg)]`.
///
/// A name in capitals is an environment variable, and any other is one that `probe` knows. The reason lists what is
/// missing, in the form that `tools/check-skips.js` reads.
#[proc_macro_attribute]
pub fn needs(list: TokenStream, test: TokenStream) -> TokenStream {
    // `#[test]` looks for `#[ignore]` as it expands, so it has to expand after this.
    assert!(test.to_string().contains("#[test]"), "put `#[needs]` above `#[test]`");
    let list = list.to_string();
    let (variables, probed): (Vec<&str>, Vec<&str>) =
        list.split(',').map(str::trim).partition(|name| name.starts_with("VAULTBAKE_"));
    let unset = variables.iter().filter(|variable| std::env::var_os(variable).is_none());
    let missing: Vec<&str> = unset.chain(probed.iter().filter(|name| !probe(name))).copied().collect();

    // Cargo compiles a program again when a variable that it reads with `option_env!` changes.
    let mut code: String =
        variables.iter().map(|name| format!("const _: Option<&str> = option_env!({name:?});")).collect();
    if !missing.is_empty() {
        code += &format!("#[ignore = \"needs {}\"]", missing.join(", "));
    } else if !probed.is_empty() {
        // A probe of the system that compiles says nothing about another system that runs the test.
        let (host, names) = (std::env::consts::OS, probed.join(", "));
        code += &format!("#[cfg_attr(not(target_os = {host:?}), ignore = \"needs {names}\")]");
    }
    let mut output: TokenStream = code.parse().expect("the names are identifiers");
    output.extend(test);
    output
}

fn probe(name: &str) -> bool {
    let succeeds = |program: &str, arguments: &[&str]| output_of(program, arguments).is_some();
    match name {
        "ffmpeg" => succeeds("ffmpeg", &["-version"]),
        "git" => succeeds("git", &["--version"]),
        "gnu_gcc" => cfg!(target_os = "linux") && gcc_is_gnus(),
        "private_mounts" => succeeds("unshare", &["-Urm", "mount", "-t", "tmpfs", "tmpfs", "."]),
        "private_watch_limit" => {
            succeeds("unshare", &["-Ur", "sh", "-c", "echo 1 > /proc/sys/user/max_inotify_watches"])
        }
        // Root may write to any file, unless it gives up that capability.
        "file_permissions" => {
            output_of("id", &["-u"]).is_none_or(|user| user.trim() != "0")
                || succeeds("setpriv", &["--bounding-set=-dac_override", "--inh-caps=-all", "true"])
        }
        _ => panic!("`{name}` is neither a VAULTBAKE_ variable nor something that tests/needs can probe"),
    }
}

/// Clang answers to the name `gcc` on some systems, and preprocesses some corners differently.
fn gcc_is_gnus() -> bool {
    let macros = output_of("gcc", &["-dM", "-E", "-x", "c", "-"]);
    macros.is_some_and(|macros| macros.contains("__GNUC__") && !macros.contains("__clang__"))
}

/// Returns what the program prints, provided that it starts and succeeds.
fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
