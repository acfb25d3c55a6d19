//! Every command that a screen can give, in a file for each feature. The screens' TypeScript is generated from these.
//!
//! A `uuid` argument is made when its form opens, so that submitting the form twice counts once.

mod macros;

use roshid_domain::{ErrorCode, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

use self::macros::command_groups;
use crate::app::App;
use crate::repair::repair_damage;

mod accounts;
mod backups;
mod catalog;
mod customers;
mod demo;
mod documents;
mod inventory;
mod reports;
mod returns;
mod sales;
mod settings;
mod setup;
mod shifts;
mod staff;
mod sync;

command_groups!(
    accounts, backups, catalog, customers, demo, documents, inventory, reports, returns, sales, settings, setup,
    shifts, staff, sync
);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request<'a> {
    command: String,
    #[serde(borrow)]
    args: &'a RawValue,
}

/// Runs `request`, which is `{"command": NAME, "args": {…}}`. If the command meets damage, that is repaired, and the
/// command runs once more unless the repair has reopened the data, which locks the till.
pub async fn run_command(app: &App, request: &[u8]) -> Result<Box<RawValue>> {
    let Request { command, args } = serde_json::from_slice(request)?;
    let run = async || match start_command(app, &command, args) {
        Some(running) => running.await,
        None => Err(ErrorCode::Invalid.with_detail(format!("unknown command {command:.60?}"))),
    };
    // Waiting for the data here would keep a recovery's progress from the screen.
    let data = app.data.try_read().ok().and_then(|data| data.clone().ok());
    match (run().await, data) {
        (Err(error), Some(data)) if error.is_damage() => {
            repair_damage(app, error.code).await?;
            if data.is_closed() { Err(error) } else { run().await }
        }
        (result, _) => result,
    }
}
