//! Raw jobs for CUPS, through its command-line tools.

use std::io::{self, Write};
use std::process::{Command, Stdio};

pub(crate) fn submit_job(name: &str, bytes: &[u8]) -> io::Result<()> {
    let mut lp = Command::new("lp")
        .args(["-d", name, "-o", "raw", "-t", "Roshid"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| io::Error::other(format!("CUPS's lp could not be started: {error}")))?;
    let written = lp.stdin.take().map_or(Ok(()), |mut input| input.write_all(bytes));
    let output = lp.wait_with_output()?;
    // If lp rejects the job, the write fails too, and lp's stderr is the more specific error.
    if output.status.success() {
        return written;
    }
    Err(io::Error::other(format!("{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status)))
}

pub(crate) fn list_queues() -> io::Result<Vec<String>> {
    let listing = Command::new("lpstat").arg("-e").output()?;
    Ok(String::from_utf8_lossy(&listing.stdout).lines().map(str::to_owned).collect())
}
