//! Runs the simulation for consecutive seeds, and prints the options that replay the first failing run.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use roshid_tests::simulation::{EventCounts, Mutation, RunConfig, run_simulation};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs three tills and their server under injected faults, and checks their projections against a model.
///
/// With neither --sales nor --seconds, it runs one seed. Its data is written under TMPDIR.
#[derive(Parser)]
#[command(name = "roshid-simulate")]
struct Arguments {
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Continue with further seeds until this many sales were made
    #[arg(long, default_value_t = 0)]
    sales: u64,
    /// Continue with further seeds until this many seconds have elapsed
    #[arg(long, default_value_t = 0)]
    seconds: u64,
    /// The maximum number of consecutive sales on one till
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    rush: u16,
    /// Inject a known bug, which should make a run fail
    #[arg(long)]
    plant: Option<Mutation>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<ExitCode> {
    let Arguments { seed: first_seed, sales, seconds, rush, plant } = Arguments::parse();
    let start_time = Instant::now();
    let mut event_counts = EventCounts::default();
    for seed in first_seed..=u64::MAX {
        let directory = tempfile::tempdir()?;
        match run_simulation(RunConfig { seed, max_burst_size: rush.into(), mutation: plant }, directory.path()).await {
            Ok(outcome) => {
                event_counts.add_all(&outcome.event_counts);
                eprintln!(
                    "seed {seed}: log {:.12}, {} sales so far",
                    outcome.log_hash.to_string(),
                    event_counts.get_count("sales")
                );
            }
            Err(violation) => {
                println!("FAILED with --seed {seed} --rush {rush}: {violation:#}");
                return Ok(ExitCode::FAILURE);
            }
        }
        if event_counts.get_count("sales") >= sales && start_time.elapsed() >= Duration::from_secs(seconds) {
            println!("Seeds {first_seed} to {seed} passed in {} s. Event counts:", start_time.elapsed().as_secs());
            break;
        }
    }
    for (name, count) in &event_counts.0 {
        println!("{count:>10} {name}");
    }
    Ok(ExitCode::SUCCESS)
}
