//! Measures release builds beside the alternatives. `scripts/bench` runs it; docs/speed.md has the method.

mod baselines;
mod checkout;
mod commands;
mod programs;
mod relay;
mod report;
mod shops;
mod sync;
mod window;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use crate::baselines::{Baselines, Inputs};
use crate::shops::Shops;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Arguments {
    /// Build the two shops in DIR, or reuse the ones there, and keep them
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Skip the alternatives
    #[arg(long)]
    alone: bool,
    /// The parts to run; all if none is given
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Sync,
    Counter,
    Commands,
    Window,
    Server,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Arguments { keep, alone, parts } = Arguments::parse();
    let is_selected = |part| parts.is_empty() || parts.contains(&part);
    let inputs = Inputs::load()?;
    let baselines = Baselines { is_skipped: alone };
    if is_selected(Part::Sync) {
        sync::measure(&inputs, &baselines).await?;
    }
    if [Part::Counter, Part::Commands, Part::Window].into_iter().any(is_selected) {
        let temporary_directory = tempfile::tempdir()?;
        let shops = Shops::build(keep.as_deref().unwrap_or(temporary_directory.path()), &inputs).await?;
        if is_selected(Part::Counter) {
            checkout::measure(&shops, &inputs, &baselines).await?;
        }
        if is_selected(Part::Commands) {
            commands::measure(&shops, &inputs).await?;
        }
        if is_selected(Part::Window) {
            window::measure(&shops, &inputs).await?;
        }
    }
    if is_selected(Part::Server) {
        report::print_heading("The server, on SQLite and then on PostgreSQL");
        let load = programs::get_program_path("examples/load")?;
        ensure!(std::process::Command::new(&load).status()?.success(), "the load on SQLite failed");
        ensure!(
            std::process::Command::new("scripts/with-postgres").arg(load).status()?.success(),
            "the load on PostgreSQL failed"
        );
    }
    Ok(())
}
