//! Copies a SQLite database to a temporary file, and renames the copy once it is verified.

use std::path::Path;
use std::time::Duration;

use crate::context::Context;
use crate::database::files;
use crate::error::{Error, Result};
use crate::log;
use crate::options::Options;

pub async fn create_backup(context: &Context, path: &Path) -> Result<()> {
    let path = std::path::absolute(path).map_err(|error| Error::from_io_error(path.display(), error))?;
    let temporary_path = context.database.copy_to_temporary_file(&path).await?;
    let options = Options { create_if_missing: false, ..Options::default() };
    let copy = Context::open(files::get_address(&temporary_path)?, options).await?;
    let copy_report = log::verify_records(&copy, Duration::ZERO).await;
    copy.close().await;
    if copy_report.is_err() || copy.database.damage.take_unreported_count() > 0 {
        log::verify_records(context, Duration::ZERO).await?;
    }
    copy_report?;
    files::require_checkpointed(&temporary_path)?;
    files::persist_without_overwrite(temporary_path, &path).map_err(|error| Error::from_io_error(path.display(), error))
}
