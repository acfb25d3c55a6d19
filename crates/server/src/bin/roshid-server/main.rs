//! `roshid-server`: serves shops, and manages their accounts and policies. docs/hosting.md is its manual.

mod admin;
mod recovery;
mod serve;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use roshid_server::{Options, Server};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The server for Roshid tills: accounts, and one log for each shop.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A SQLite file, or a postgres:// address
    #[arg(long, value_name = "DB", env = "ROSHID_DATABASE", hide_env_values = true)]
    database: String,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Open(OpenCommand),
    /// Rebuild a damaged SQLite database from whatever can be read of it, and of any backups
    Recover {
        /// Backups to take missing records from, newest first
        #[arg(value_name = "BACKUP")]
        backups: Vec<PathBuf>,
    },
}

/// The commands that open the database. Any number of them can run at once.
#[derive(Subcommand)]
enum OpenCommand {
    /// Serve tills until stopped
    Serve(serve::ServeCommand),
    /// Add and change accounts
    #[command(subcommand)]
    Account(admin::AccountCommand),
    /// Add, change and show shops
    #[command(subcommand)]
    Shop(admin::ShopCommand),
    /// Write a checked copy of a SQLite database to a new file
    Backup { file: PathBuf },
    /// Check every page and record, and repair what can be repaired
    Verify,
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("roshid-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(Arguments { database, command }: Arguments) -> anyhow::Result<()> {
    let command = match command {
        Command::Recover { backups } => return recovery::recover_database(&database, backups).await,
        Command::Open(command) => command,
    };
    let result = open_and_run(&database, command).await;
    result.map_err(|error| recovery::add_next_step(&database, error))
}

async fn open_and_run(database: &str, command: OpenCommand) -> anyhow::Result<()> {
    // For any other command, a missing file means a mistyped path.
    let create_if_missing =
        matches!(command, OpenCommand::Serve(_) | OpenCommand::Account(admin::AccountCommand::Add { .. }));
    let mut options = Options { create_if_missing, ..Options::default() };
    match &command {
        OpenCommand::Serve(serve) => options.metrics_token = serve.initialize_process()?,
        _ => options.postgres_timeout = None,
    }
    let _lock = recovery::lock_shared(database, create_if_missing).await?;
    let server = Server::open(database, options).await?;
    let result = match command {
        OpenCommand::Serve(serve) => serve.run(&server).await,
        OpenCommand::Account(account) => account.run(&server).await,
        OpenCommand::Shop(shop) => shop.run(&server).await,
        OpenCommand::Backup { file } => server.create_backup(file).await.map_err(Into::into),
        OpenCommand::Verify => verify::verify_now(&server, database).await,
    };
    server.close().await;
    result
}
