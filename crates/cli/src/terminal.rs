//! Secrets from the environment or the terminal, and text that is safe to show on one.

use std::io::{IsTerminal, Write};

use anyhow::{Context, Result, ensure};

pub fn read_secret(variable: &str, prompt: &str) -> Result<String> {
    if let Ok(secret) = std::env::var(variable) {
        return Ok(secret);
    }
    ensure!(std::io::stderr().is_terminal(), "{prompt} is needed: set {variable}, or run this in a terminal");
    rpassword::prompt_password(format!("{prompt}: ")).with_context(|| format!("could not ask; set {variable}"))
}

/// Names may hold escape sequences, which a terminal would obey.
pub fn sanitize_text(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}

/// One line of results. Unlike `println!`, it does not panic when the reader has gone.
pub fn print_line(line: impl std::fmt::Display) -> std::io::Result<()> {
    std::io::stdout().lock().write_all(format!("{line}\n").as_bytes())
}
