//! The till without a window, for support, migration and scripts. docs/command-line.md describes it.

mod access;
mod arguments;
mod catalog;
mod queue;
mod recovery;
mod reports;
mod sell;
mod serve;
mod status;
mod terminal;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use roshid_app::{App, Options};
use roshid_store::maintenance;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_till::reports::Period;
use roshid_till::{enrollment, settings};

use crate::arguments::{Action, Arguments};
use crate::terminal::print_line;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    let Arguments { data, action } = Arguments::parse();
    let options = match &action {
        Action::Serve { share_address, .. } => {
            roshid_app::logging::start_logging(&data);
            Options { share_address: *share_address, ..Options::default() }
        }
        Action::Restore { .. } => Options { background: false, recovers_on_open: false, ..Options::default() },
        _ => Options { background: false, ..Options::default() },
    };
    let app = roshid_app::open_app(&data, options).await;
    let outcome = unlock_and_run(&app, action).await;
    // Neither can change the outcome, which says if the data cannot be opened.
    let _ = recovery::print_recovery_report(&app);
    let _ = status::print_warnings(&app).await;
    app.close().await;
    outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no error worth a message.
        if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != std::io::ErrorKind::BrokenPipe) {
            eprintln!("roshid-cli: {}", terminal::sanitize_text(&format!("{error:#}")));
        }
        ExitCode::FAILURE
    })
}

async fn unlock_and_run(app: &App, action: Action) -> Result<ExitCode> {
    match action {
        Action::Restore { .. } => access::unlock_unless_damaged(app).await?,
        _ if action.needs_pin() => {
            recovery::retry_after_repair(app, false, async || access::unlock_till(app).await).await?
        }
        _ => {}
    }
    if action.is_repeatable() {
        recovery::retry_after_repair(app, action.needs_pin(), async || run_action(app, action.clone()).await).await
    } else {
        run_action(app, action).await
    }
}

async fn run_action(app: &App, action: Action) -> Result<ExitCode> {
    match action {
        Action::Start { name, country, owner } => {
            let code = roshid_app::setup::start_shop(
                app,
                &name,
                &country,
                &owner,
                &terminal::read_secret("ROSHID_PIN", "The owner's PIN")?,
            )
            .await?;
            recovery::show_and_confirm_code(app, &code).await?;
        }
        Action::SignIn { url, login } => {
            roshid_app::setup::sign_in(app, &url, &login, &terminal::read_secret("ROSHID_PASSWORD", "Password")?)
                .await?;
            finish_joining(app).await?;
        }
        Action::Pair { code, address } => {
            roshid_app::setup::pair_till(app, address, &code).await?;
            finish_joining(app).await?;
        }
        Action::SignOut => enrollment::sign_out(&app.get_data().await?.tills).await?,
        Action::TakeOver => roshid_app::setup::take_over(app, &recovery::read_recovery_code()?).await?,
        Action::MoveTo { url, login } => {
            roshid_app::setup::move_shop(app, &url, &login, &terminal::read_secret("ROSHID_PASSWORD", "Password")?)
                .await?
        }
        Action::Import { listing, file, decimal_mark } => {
            catalog::import_file(&*app.get_till().await?, listing, &file, decimal_mark).await?
        }
        Action::Export { listing, xlsx } => catalog::export_file(&*app.get_till().await?, listing, xlsx).await?,
        Action::Search { text, json } => catalog::search_products(&*app.get_till().await?, &text, json).await?,
        Action::Sell { file } => sell::sell_orders(app, &file).await?,
        Action::Sync { timeout } => return queue::run_sync(app, timeout).await,
        Action::Queue { action: Some(action), .. } => queue::run_queue_action(&*app.get_till().await?, action).await?,
        Action::Queue { action: None, json } => queue::print_queue(app, json).await?,
        Action::Report { from, to, json } => {
            reports::print_summary(&*app.get_till().await?, Period { from, to }, json).await?
        }
        Action::Backup { second_place } => recovery::create_backup(app, second_place).await?,
        Action::Restore { file, preview } => recovery::restore_backup(app, file, preview).await?,
        Action::Verify => return recovery::verify_data(app).await,
        Action::RecoveryCode(action) => recovery::manage_recovery_code(app, action).await?,
        Action::Clock { set } => status::run_clock(&*app.get_till().await?, set).await?,
        Action::ExportAll { directory } => {
            print_line(roshid_app::bundles::export_everything(app, &directory).await?.display())?
        }
        Action::Rebuild => maintenance::rebuild_projections(app.get_till().await?.store()).await?,
        Action::Serve { listen, ui, .. } => serve::serve_commands(app.clone(), listen, ui).await?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn finish_joining(app: &App) -> Result<()> {
    let till = app.get_till().await?;
    if let Some(error) =
        status::with_pull_progress(app, runner::pull_catalog(till.sync_client(), REQUEST_TIMEOUT)).await?
    {
        bail!("signed in, but the catalogue did not arrive ({}); run sync", error.detail);
    }
    let overview = settings::get_overview(&till).await?;
    eprintln!("This is till {} of {}.", overview.till_code, terminal::sanitize_text(&overview.shop_name));
    Ok(())
}
