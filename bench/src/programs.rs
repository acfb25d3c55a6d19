//! The built programs, run as a user runs them.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use roshid_app::{App, Options};
use roshid_tests::{OWNER, PASSWORD, SHOP};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub fn get_program_path(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

fn build_command(name: &str, data_option: [&str; 2], arguments: &[&str]) -> Result<Command> {
    let mut command = Command::new(get_program_path(name)?);
    command
        .args(data_option)
        .args(arguments)
        .env("ROSHID_PASSWORD", PASSWORD)
        .env("ROSHID_SHARE_ADDRESS", "127.0.0.1")
        .kill_on_drop(true);
    Ok(command)
}

async fn run_to_completion(mut command: Command) -> Result<Vec<u8>> {
    let output = command.output().await?;
    ensure!(
        output.status.success(),
        "{:?} failed: {}",
        command.as_std().get_args(),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}

/// Starts a server process, and returns it with the address that it prints.
async fn spawn_server(mut command: Command) -> Result<(Child, String)> {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let line = BufReader::new(child.stdout.take().context("stdout is not piped")?)
        .lines()
        .next_line()
        .await?
        .context("the program exited before printing its address")?;
    Ok((child, line.rsplit(' ').next().unwrap_or_default().to_owned()))
}

pub async fn run_cli(data_directory: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    run_to_completion(build_command("roshid-cli", ["--data", &data_directory.to_string_lossy()], arguments)?).await
}

pub async fn start_cli_serve(data_directory: &Path) -> Result<(Child, String)> {
    spawn_server(build_command("roshid-cli", ["--data", &data_directory.to_string_lossy()], &["serve"])?).await
}

pub struct Server {
    _process: Child,
    database: String,
    pub url: String,
}

impl Server {
    /// Starts a server with one shop, which is created if `database` does not exist.
    pub async fn start(database: &Path) -> Result<Self> {
        let is_new = !database.exists();
        let database = database.to_string_lossy().into_owned();
        let build_server_command =
            |arguments: &[&str]| build_command("roshid-server", ["--database", &database], arguments);
        if is_new {
            run_to_completion(build_server_command(&["account", "add", OWNER])?).await?;
            run_to_completion(build_server_command(&["shop", "add", SHOP, "--owner", OWNER, "--currency", "BDT"])?)
                .await?;
        }
        let (_process, url) = spawn_server(build_server_command(&["serve", "--listen", "127.0.0.1:0"])?).await?;
        Ok(Self { _process, database, url })
    }

    pub async fn count_sales(&self) -> Result<u64> {
        let stdout = run_to_completion(build_command(
            "roshid-server",
            ["--database", &self.database],
            &["shop", "show", SHOP, "--json"],
        )?)
        .await?;
        serde_json::from_slice::<Value>(&stdout)?["sales"].as_u64().context("no count of sales")
    }
}

/// Opens the app in this process, without background tasks.
pub async fn open_app(data_directory: &Path) -> App {
    roshid_app::open_app(data_directory, Options { background: false, ..Options::default() }).await
}

/// Runs one of the window's commands, including its JSON serialization.
pub async fn run_json_command(app: &App, command: &str, args: &Value) -> Result<Value> {
    let request = json!({ "command": command, "args": args }).to_string();
    let response = roshid_app::run_command(app, request.as_bytes()).await.context(command.to_owned())?;
    Ok(serde_json::from_str(response.get())?)
}
