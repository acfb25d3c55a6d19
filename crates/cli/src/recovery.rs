//! `backup`, `restore`, `verify` and `recovery-code`, and the repair that any command may need.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use chrono::DateTime;
use roshid_app::{App, Verification};
use roshid_backup::KeyState;
use roshid_backup::recovery::{RecoveryFindings, RecoveryReport};
use roshid_domain::{Error, ErrorCode};

use crate::access::{self, get_damage};
use crate::arguments::RecoveryCodeAction;
use crate::terminal::{self, print_line, sanitize_text};

const RECOVERY_CODE_VARIABLE: &str = "ROSHID_RECOVERY_CODE";
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

pub fn read_recovery_code() -> Result<String> {
    terminal::read_secret(RECOVERY_CODE_VARIABLE, "The recovery code")
}

/// Runs `task`, and runs it once more after a repair if it meets damage.
pub async fn retry_after_repair<T>(app: &App, needs_pin: bool, task: impl AsyncFn() -> Result<T>) -> Result<T> {
    let error = match task().await {
        // Data that could not be opened has been through a recovery already.
        Err(error) if get_damage(&error).is_some() && app.get_till().await.is_ok() => error,
        result => return result,
    };
    eprintln!("roshid-cli: {}; repairing", sanitize_text(&error.root_cause().to_string()));
    with_progress(
        app,
        roshid_app::repair::repair_damage(app, get_damage(&error).unwrap_or(ErrorCode::DatabaseDamaged)),
    )
    .await?;
    if needs_pin {
        access::unlock_till(app).await?;
    }
    task().await
}

async fn with_progress<T>(app: &App, task: impl Future<Output = T>) -> T {
    let reporting = async {
        loop {
            tokio::time::sleep(PROGRESS_INTERVAL).await;
            match app.get_recovery_progress() {
                Some(progress) if progress.total_count > 0 => {
                    eprintln!("Recovering: {} of {} records.", progress.done_count, progress.total_count);
                }
                Some(_) => eprintln!("Recovering: reading every copy."),
                None => {}
            }
        }
    };
    tokio::select! { result = task => result, never = reporting => never }
}

pub async fn create_backup(app: &App, second_place: Option<PathBuf>) -> Result<()> {
    let current_destination = roshid_app::backups::get_backup_status(app).await?.state.second_place;
    // Naming the same directory again must not erase what is known of the drive that it was on.
    if let Some(directory) = second_place.filter(|directory| std::path::absolute(directory).ok() != current_destination)
    {
        roshid_app::backups::set_second_place(app, Some(directory), false).await?;
    }
    if let Ok(code) = std::env::var(RECOVERY_CODE_VARIABLE)
        && roshid_app::recovery_code::get_key_state(&*app.get_data().await?).await? != KeyState::Confirmed
        && let Err(error) = roshid_app::recovery_code::confirm_recovery_code(app, &code).await
    {
        eprintln!("{RECOVERY_CODE_VARIABLE} was not accepted: {error}.");
    }
    match roshid_app::recovery_code::get_key_state(&*app.get_data().await?).await? {
        KeyState::Confirmed => {}
        KeyState::Outdated => {
            eprintln!("This backup opens with an earlier recovery code. Run: roshid-cli recovery-code confirm")
        }
        KeyState::Unconfirmed => eprintln!(
            "This backup is not encrypted. Run: roshid-cli recovery-code confirm, or with no code, recovery-code new"
        ),
    }
    print_line(roshid_app::backups::create_backup(app).await?.path.display())?;
    roshid_app::backups::copy_backup(app).await?;
    let state = roshid_backup::Backups::new(&app.get_data_directory()).get_state();
    if state.is_same_disk == Some(true) && !state.is_synced {
        eprintln!("The second place is on the same disk as the data. It is safe only if it syncs to somewhere else.");
    }
    Ok(())
}

pub async fn restore_backup(app: &App, file: PathBuf, is_preview: bool) -> Result<()> {
    let run = async |recovery_code: Option<String>| {
        if is_preview {
            Ok(Some(roshid_app::recovery::preview_restore(app, file.clone(), recovery_code).await?))
        } else {
            with_progress(app, roshid_app::recovery::restore_backup(app, file.clone(), recovery_code))
                .await
                .map(|_| None)
        }
    };
    let preview = match run(None).await {
        Err(Error { code: ErrorCode::RecoveryCodeRequired, .. }) => {
            access::unlock_unless_damaged(app).await?;
            run(Some(read_recovery_code()?)).await?
        }
        result => result?,
    };
    Ok(preview.iter().try_for_each(|preview| print_line(describe_findings(&preview.findings).join("\n")))?)
}

pub async fn verify_data(app: &App) -> Result<ExitCode> {
    let Verification { record_count, repaired_count, unreadable_count } =
        with_progress(app, roshid_app::repair::verify_data(app)).await?;
    print_line(format!(
        "{record_count} records checked, {repaired_count} repairs made, {unreadable_count} records unreadable."
    ))?;
    Ok(if unreadable_count == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub async fn manage_recovery_code(app: &App, action: RecoveryCodeAction) -> Result<()> {
    match action {
        RecoveryCodeAction::New => {
            show_and_confirm_code(app, &roshid_app::recovery_code::propose_recovery_code(app).await?).await
        }
        RecoveryCodeAction::Confirm => {
            Ok(roshid_app::recovery_code::confirm_recovery_code(app, &read_recovery_code()?).await?)
        }
    }
}

/// A person at a terminal types the code back. A script has it once it is printed.
pub async fn show_and_confirm_code(app: &App, code: &str) -> Result<()> {
    eprintln!("Write this recovery code down. It cannot be shown again.");
    print_line(code)?;
    let is_interactive = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    let input = if is_interactive { rpassword::prompt_password("Type it from your note: ")? } else { code.into() };
    Ok(roshid_app::recovery_code::confirm_recovery_code(app, &input).await?)
}

/// Prints the report of any recovery that this command ran.
pub fn print_recovery_report(app: &App) -> Result<()> {
    let Some(RecoveryReport { findings, sale_count, is_till_rebuilt, is_server_rebuilt, kept_in, .. }) =
        app.take_recovery_report()
    else {
        return Ok(());
    };
    let mut lines = describe_findings(&findings);
    lines.extend(is_till_rebuilt.then(|| "The till's database was damaged, and has been rebuilt.".into()));
    lines.extend(is_server_rebuilt.then(|| "The built-in server's database was damaged, and has been rebuilt.".into()));
    lines.extend(kept_in.map(|directory| format!("The files that were replaced are kept in {}.", directory.display())));
    lines.push(format!("The books now hold {}.", format_count(sale_count, "sale")));
    eprintln!("{}", lines.join("\n"));
    Ok(roshid_app::recovery::dismiss_recovery_report(app)?)
}

fn describe_findings(findings: &RecoveryFindings) -> Vec<String> {
    let RecoveryFindings { backup_sale_count, newer_sale_count, unreadable_count, .. } = findings;
    let shop_name = sanitize_text(&findings.shop_name);
    let date =
        findings.backup_at.and_then(DateTime::from_timestamp_millis).map(|time| time.format(", %F %R UTC").to_string());
    let sales = if findings.has_backup {
        format!(
            "{}: {} in the backup, {newer_sale_count} newer on this computer",
            date.unwrap_or_default(),
            format_count(*backup_sale_count as u64, "sale")
        )
    } else {
        format!(": {} on this computer", format_count(*newer_sale_count as u64, "sale"))
    };
    let mut lines =
        vec![format!("{shop_name}{sales}, {} unreadable.", format_count(*unreadable_count as u64, "record"))];
    lines
        .extend(findings.is_backup_damaged.then(|| "The backup is damaged, and only part of it could be read.".into()));
    lines.extend(findings.has_unknown_loss.then(|| {
        "The damage also took the list of unsent records, so any that had not reached the server may be missing.".into()
    }));
    lines.extend(
        findings.adopted_till_code.iter().map(|code| format!("This computer becomes till {}.", sanitize_text(code))),
    );
    lines.extend(findings.other_shop_name.iter().map(|other| {
        format!("{shop_name} opens in place of {}, whose data and queue stay on this computer.", sanitize_text(other))
    }));
    lines
}

fn format_count(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
