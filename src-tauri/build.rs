//! Builds the UI, which the program embeds, so that a plain `cargo build` or `cargo install` gives a working till.

use std::path::Path;
use std::process::Command;

fn main() {
    for source in ["ui/src", "ui/index.html", "package-lock.json"] {
        println!("cargo::rerun-if-changed={source}");
    }
    if !Path::new("node_modules").exists() {
        run_npm(&["ci"]);
    }
    run_npm(&["run", "build"]);
    tauri_build::build();
}

fn run_npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).stdout(std::io::stderr()).status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "`npm {}` failed; Node 26 or later is needed",
        arguments.join(" ")
    );
}
