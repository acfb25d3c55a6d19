//! Running the real `roshid-cli` and `roshid-server`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::{Value, json};
use tokio::process::Command;
use uuid::Uuid;

use crate::PASSWORD;

pub const PIN: &str = "2468";

/// The path of a program of this workspace, in the nearest ancestor directory of the test binary that has it.
pub fn find_program(name: &str) -> PathBuf {
    let test_binary = std::env::current_exe().expect("the test binary has a path");
    let file_name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let mut candidates = test_binary.ancestors().map(|directory| directory.join(&file_name));
    candidates.find(|path| path.is_file()).unwrap_or_else(|| panic!("{name} is not built; run cargo build"))
}

/// The process is killed when its handle is dropped, so it cannot outlive the test.
pub fn build_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("ROSHID_PASSWORD", PASSWORD).env("ROSHID_PIN", PIN).stdin(Stdio::null()).kill_on_drop(true);
    command
}

pub fn build_cli_command(data_directory: &Path, arguments: &[&str]) -> Command {
    build_wrapped_cli_command(&[], data_directory, arguments)
}

/// `wrapper` is a program with its options, which runs the rest of its command line.
pub fn build_wrapped_cli_command(wrapper: &[&str], data_directory: &Path, arguments: &[&str]) -> Command {
    let cli_path = find_program("roshid-cli");
    let mut command_line =
        wrapper.iter().map(OsStr::new).chain([cli_path.as_os_str(), OsStr::new("--data"), data_directory.as_os_str()]);
    let mut command = build_command(command_line.next().expect("a program"));
    command.args(command_line).args(arguments);
    command
}

/// Returns standard output. Panics unless `command` succeeds.
pub async fn run_for_stdout(command: &mut Command) -> String {
    let output = command.output().await.expect("the program starts");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// Writes an input file for `roshid-cli sell`: `count` orders of one RICE, each with its own uuid.
pub fn write_order_file(count: usize) -> tempfile::TempPath {
    let build_order =
        || json!({ "uuid": Uuid::new_v4(), "lines": [{ "code": "RICE" }], "tenders": [{ "method": "cash" }] });
    let file = tempfile::NamedTempFile::new().expect("a temporary file").into_temp_path();
    std::fs::write(&file, (0..count).map(|_| format!("{}\n", build_order())).collect::<String>())
        .expect("the order file is written");
    file
}

pub fn parse_json_lines(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).expect("each output line is JSON")).collect()
}
