//! The command line's grammar.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use chrono::{NaiveDate, NaiveDateTime};
use clap::{Parser, Subcommand, ValueEnum};
use uuid::Uuid;

/// The Roshid till without a window.
///
/// Passwords come from a prompt or ROSHID_PASSWORD. Once a shop has staff, a PIN comes from a prompt or ROSHID_PIN.
#[derive(Parser)]
#[command(name = "roshid-cli", version)]
pub struct Arguments {
    /// The till's data directory
    #[arg(long, env = "ROSHID_DATA", value_name = "DIR")]
    pub data: PathBuf,
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Clone, Subcommand)]
pub enum Action {
    /// Start a shop on this computer, and print its recovery code
    Start {
        name: String,
        /// Two letters, such as BD
        #[arg(long)]
        country: String,
        /// The owner's name
        #[arg(long, default_value = "Owner")]
        owner: String,
    },
    /// Join the account's shop, and pull its settings and catalogue
    SignIn { url: String, login: String },
    /// Join a shop's main computer with a pairing code
    Pair {
        code: String,
        /// Where it is, if it cannot be found on the network
        #[arg(long)]
        address: Option<String>,
    },
    /// Forget the server's token. The queue is kept
    SignOut,
    /// Make this the main computer, with the recovery code (a prompt, or ROSHID_RECOVERY_CODE)
    TakeOver,
    /// Move the shop to a hosted server, which the next sync fills
    MoveTo { url: String, login: String },
    /// Read a CSV or xlsx file: all of it or nothing
    Import {
        listing: Listing,
        file: PathBuf,
        /// Which sign starts the decimals, where the file leaves it open
        #[arg(long)]
        decimal_mark: Option<Mark>,
    },
    /// Write CSV to standard output
    Export {
        listing: Listing,
        /// Write xlsx instead
        #[arg(long)]
        xlsx: bool,
    },
    /// Find products, best first
    Search {
        text: String,
        #[arg(long)]
        json: bool,
    },
    /// Ring one sale for each line of JSON in a file, or - for standard input
    Sell { file: PathBuf },
    /// Push and pull until nothing more can move. Exits 3 if something is left
    Sync {
        /// For each request
        #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
        timeout: Duration,
    },
    /// List what the server does not have yet
    Queue {
        #[command(subcommand)]
        action: Option<QueueAction>,
        #[arg(long)]
        json: bool,
    },
    /// Add up the sales of all tills
    Report {
        /// The first business date, as 2027-01-31
        #[arg(long)]
        from: Option<NaiveDate>,
        /// The last business date
        #[arg(long)]
        to: Option<NaiveDate>,
        #[arg(long)]
        json: bool,
    },
    /// Make a checked backup, and print its path
    Backup {
        /// Copy this and every later backup here too
        #[arg(long, value_name = "DIR")]
        second_place: Option<PathBuf>,
    },
    /// Add a backup's records to whatever this computer can still read. An encrypted backup from another computer
    /// needs the recovery code (a prompt, or ROSHID_RECOVERY_CODE)
    Restore {
        file: PathBuf,
        /// Say what would be found, and change nothing
        #[arg(long)]
        preview: bool,
    },
    /// Check every page, record and figure, and repair damage. Exits 1 if a record has no good copy
    Verify,
    /// Make or confirm the code that opens encrypted backups
    #[command(subcommand)]
    RecoveryCode(RecoveryCodeAction),
    /// Print the time that records get, or correct it
    Clock {
        /// The right time in the shop's time zone, as "2027-01-31 14:30"
        #[arg(long, value_name = "TIME", value_parser = parse_local_time)]
        set: Option<NaiveDateTime>,
    },
    /// Write everything as CSV and JSON Lines, in one zip in this directory, and print its path
    ExportAll { directory: PathBuf },
    /// Derive the books afresh from the records
    Rebuild,
    /// Serve the window's commands over HTTP on this computer, and print the address with its token
    Serve {
        #[arg(long, default_value = "127.0.0.1:0")]
        listen: SocketAddr,
        /// The built UI
        #[arg(long, value_name = "DIR")]
        ui: Option<PathBuf>,
        /// Where other tills are served once the owner lets them join
        #[arg(long, env = "ROSHID_SHARE_ADDRESS", default_value = "0.0.0.0")]
        share_address: IpAddr,
    },
}

#[derive(Clone, Subcommand)]
pub enum QueueAction {
    /// Send a failed record again, unchanged
    Retry { uuid: Uuid },
    /// Replace a failed record with a copy that a manager has approved
    Fix {
        uuid: Uuid,
        #[arg(long)]
        reason: String,
    },
    /// Leave a failed record out of the books
    Dismiss {
        uuid: Uuid,
        #[arg(long)]
        reason: String,
        /// The shop kept the money
        #[arg(long)]
        money_kept: bool,
    },
}

#[derive(Clone, Copy, Subcommand)]
pub enum RecoveryCodeAction {
    /// Print a new code, in place of any other
    New,
    /// Show that you have the present code (a prompt, or ROSHID_RECOVERY_CODE)
    Confirm,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Listing {
    Products,
    Customers,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mark {
    Point,
    Comma,
}

impl Action {
    pub fn needs_pin(&self) -> bool {
        !matches!(self, Self::Start { .. } | Self::TakeOver | Self::Sync { .. } | Self::Serve { .. } | Self::Verify)
    }

    /// Whether it can be run again from the start after a repair. `sell` repeats only the line that met the damage.
    pub fn is_repeatable(&self) -> bool {
        !matches!(self, Self::Sell { .. } | Self::Restore { .. } | Self::Serve { .. } | Self::Verify)
    }
}

fn parse_seconds(input: &str) -> Result<Duration, &'static str> {
    let seconds = input.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, and at most a day")
}

fn parse_local_time(input: &str) -> Result<NaiveDateTime, &'static str> {
    NaiveDateTime::parse_from_str(&input.replace('T', " "), "%Y-%m-%d %H:%M")
        .or(Err("give a time as \"2027-01-31 14:30\""))
}
