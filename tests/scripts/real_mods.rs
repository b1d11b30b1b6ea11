//! Compiles a real mod's scripts, from `VAULTBAKE_SCRIPTS`, and compares the results with those of gcc and of the
//! native sslc in `VAULTBAKE_SSLC`.

use crate::common::real_scripts::RealScripts;
use crate::common::{Run, given};
use crate::preprocessor::tokens;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::Path;
use vaultbake_test_needs::needs;

/// Returns the scripts, without those that gcc refuses.
fn preprocessed() -> RealScripts {
    let mut real = RealScripts::open(given("VAULTBAKE_SCRIPTS"));
    let refused: Vec<String> =
        real.scripts.par_iter().filter(|(stem, _)| !real.gcc(stem)).map(|(stem, _)| stem.clone()).collect();
    println!("gcc refuses {} of {}: {refused:?}", refused.len(), real.scripts.len());
    real.scripts.retain(|stem, _| !refused.contains(stem));
    assert!(!real.scripts.is_empty());
    real
}

fn ours(real: &RealScripts, stem: &str) -> Option<Vec<u8>> {
    std::fs::read(real.scratch.path(&format!("ours/{stem}.int"))).ok()
}

#[needs(VAULTBAKE_SCRIPTS, gnu_gcc)]
#[test]
fn our_tokens_are_gccs() {
    let real = preprocessed();
    Run::from(real.compile(&["-P"]).output().unwrap()).expect(0);
    let differs =
        |stem: &&String| tokens(&ours(&real, stem).unwrap()) != tokens(&real.scratch.read(&format!("{stem}.i")));
    assert_eq!(real.scripts.keys().filter(differs).collect::<Vec<_>>(), [""; 0]);
}

#[needs(VAULTBAKE_SCRIPTS, VAULTBAKE_SSLC, gnu_gcc)]
#[test]
fn our_bytes_are_sslcs() {
    let (sslc, real) = (given("VAULTBAKE_SSLC"), preprocessed());
    for flags in ["-O0", "-O1", "-O2"].into_iter().flat_map(|level| [[level, "-q"], [level, "-s"]]) {
        let diagnostics = Run::from(real.compile(&flags).output().unwrap()).events("diagnostic");
        let warned: BTreeSet<String> = (diagnostics.iter().filter(|warning| warning["code"] == "differs-from-sslc"))
            .map(|warning| {
                Path::new(warning["file"].as_str().unwrap()).file_stem().unwrap().to_string_lossy().to_lowercase()
            })
            .collect();
        let compared = real.scripts.par_iter().map(|(stem, _)| (stem, real.sslc(&sslc, &flags, &format!("{stem}.i"))));
        let compared: Vec<_> = compared.collect();
        let different = compared.iter().filter(|(stem, theirs)| *theirs != ours(&real, stem));
        let different: BTreeSet<String> = different.map(|(stem, _)| stem.to_string()).collect();
        let compiled = compared.iter().filter(|(_, theirs)| theirs.is_some()).count();
        println!("{flags:?}: sslc compiles {compiled} of {}; ours differ for {different:?}", compared.len());
        assert_eq!(different, warned);
    }
}

#[needs(VAULTBAKE_SCRIPTS, VAULTBAKE_SSLC, gnu_gcc)]
#[test]
fn with_one_token_deleted_or_swapped_we_reject_what_sslc_rejects() {
    let (sslc, real) = (given("VAULTBAKE_SSLC"), preprocessed());
    let mut random = fastrand::Rng::with_seed(7);
    let names: Vec<String> = (real.scripts.keys())
        .filter_map(|stem| {
            let text = real.scratch.read(&format!("{stem}.i"));
            let mut places = tokens(&text)
                .into_iter()
                .map(|token| {
                    let start = token.as_ptr().addr() - text.as_ptr().addr();
                    start..start + token.len()
                })
                .collect::<Vec<_>>();
            let at = random.usize(..places.len().checked_sub(1).filter(|&last| last > 0)?);
            let (second, first) = (places.remove(at + 1), places.remove(at));
            let moved: &[u8] = if random.bool() { &text[first.clone()] } else { b"" };
            let parts =
                [&text[..first.start], b" ", &text[first.end..second.end], b" ", moved, b" ", &text[second.end..]];
            real.scratch.write(&format!("mutant-{stem}.ssl"), parts.concat());
            Some(format!("mutant-{stem}"))
        })
        .collect();
    real.scratch.run(&["compile", "-O1", "mutant-*.ssl"]);
    let verdicts: Vec<_> = (names.par_iter())
        .map(|name| {
            let ours = std::fs::read(real.scratch.path(&format!("{name}.int"))).ok();
            (name, ours, real.sslc(&sslc, &["-O1"], &format!("{name}.ssl")))
        })
        .collect();
    let rejected = verdicts.iter().filter(|(_, _, theirs)| theirs.is_none()).count();
    println!("sslc rejects {rejected} of {} mutants", verdicts.len());
    let disputed: Vec<_> = verdicts.iter().filter(|(_, ours, theirs)| ours != theirs).collect();
    for (name, ours, theirs) in &disputed {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.ssl"));
        std::fs::write(&kept, real.scratch.read(&format!("{name}.ssl"))).unwrap();
        println!("{}: we accept: {}; sslc accepts: {}", kept.display(), ours.is_some(), theirs.is_some());
    }
    assert!(disputed.is_empty() && rejected > verdicts.len() / 2);
}
