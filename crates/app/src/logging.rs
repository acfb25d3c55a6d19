//! Logs in the data directory, a file a day. They hold codes and counts: no token, PIN, password or record.

use std::path::{Path, PathBuf};

use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::EnvFilter;

const DEFAULT_FILTER: &str = "warn,roshid_store=info,roshid_sync=info,roshid_till=info,roshid_app=info";
const RETENTION_DAYS: usize = 14;

pub fn get_log_directory(data_directory: &Path) -> PathBuf {
    data_directory.join("logs")
}

/// A till that cannot log still sells, so a failure here is ignored.
pub fn start_logging(data_directory: &Path) {
    let appender =
        RollingFileAppender::builder().rotation(Rotation::DAILY).filename_suffix("log").max_log_files(RETENTION_DAYS);
    if roshid_store::files::create_private_directory(&get_log_directory(data_directory)).is_ok()
        && let Ok(appender) = appender.build(get_log_directory(data_directory))
    {
        let filter = EnvFilter::try_from_env("ROSHID_LOG").unwrap_or_else(|_| DEFAULT_FILTER.into());
        let _ = tracing_subscriber::fmt().with_env_filter(filter).with_ansi(false).with_writer(appender).try_init();
    }
}
