//! Builds a project from Rust: `cargo run --example build -- config.toml`

use std::process::ExitCode;

fn main() -> Result<ExitCode, vaultbake::Problem> {
    let config = std::env::args_os().nth(1).unwrap_or("config.toml".into());
    let summary = vaultbake::Build::new().config(config).run()?;
    for problem in &summary.problems {
        eprintln!("{problem}");
    }
    println!("{} built, {} cached, {} failed", summary.built, summary.cached, summary.failed);
    Ok(if summary.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
