//! Zips that leave the shop: everything in open formats, and a bundle for whoever gives support.

use std::fs;
use std::io::{BufWriter, Cursor, Write};
use std::path::{Path, PathBuf};

use roshid_backup::{build_zip_options, map_zip_error, require_directory};
use roshid_domain::Result;
use roshid_sync::status;
use roshid_till::files::{Download, FileContents};
use roshid_till::{export, queue, settings};
use serde_json::json;
use zip::ZipWriter;

use crate::app::App;
use crate::logging;

/// Writes one zip of CSV and JSON Lines files into `directory`, and returns its path.
pub async fn export_everything(app: &App, directory: &Path) -> Result<PathBuf> {
    require_directory(directory)?;
    let (till, temporary_file) = (app.get_till().await?, tempfile::NamedTempFile::new_in(directory)?);
    let mut zip = ZipWriter::new(BufWriter::new(temporary_file.reopen()?));
    let mut add = |name: String, bytes: Vec<u8>| {
        zip.start_file(name, build_zip_options()).map_err(map_zip_error)?;
        Ok(zip.write_all(&bytes)?)
    };
    export::export_everything(&till, &mut add).await?;
    zip.finish().map_err(map_zip_error)?.flush()?;
    let path = directory.join(format!("roshid-export-{}.zip", settings::get_overview(&till).await?.today));
    roshid_store::files::persist_atomically(temporary_file, &path)?;
    Ok(path)
}

/// The logs, and counts and codes that say how the till stands. No record, token, PIN or password is in it.
pub async fn export_support_bundle(app: &App) -> Result<Download> {
    let state = async {
        let data = app.get_data().await?;
        let till = data.get_till()?;
        let (overview, sync, queue) = (
            settings::get_overview(&till).await?,
            status::get_sync_state(till.sync_client()).await?,
            queue::get_queue_summary(&data.tills).await?,
        );
        let groups: Vec<_> =
            queue.groups.iter().map(|group| json!([group.list, group.code, group.totals.records])).collect();
        Ok::<_, roshid_domain::Error>(json!({
            "till": overview.till_code,
            "server": overview.server,
            "signed_in": overview.signed_in,
            "server_error": data.embedded_server.get_error().await,
            "sync_error": sync.error,
            "last_contact": sync.last_contact,
            "pulled": [sync.pulled, sync.logged],
            "clock": sync.clock,
            "disk": sync.disk,
            "queue": groups,
            "backup_error": data.backups.get_state().error,
        }))
    };
    let state = state.await.unwrap_or_else(|error| json!({ "error": error }));
    let about = json!({ "version": env!("CARGO_PKG_VERSION"), "system": std::env::consts::OS, "state": state });
    let mut files = vec![("about.json".to_owned(), serde_json::to_vec_pretty(&about)?)];
    for log in fs::read_dir(logging::get_log_directory(&app.directory)).into_iter().flatten().flatten() {
        files.push((format!("logs/{}", log.file_name().to_string_lossy()), fs::read(log.path())?));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, build_zip_options()).map_err(map_zip_error)?;
        zip.write_all(&bytes)?;
    }
    Ok(Download {
        name: "roshid-support.zip".into(),
        contents: FileContents(zip.finish().map_err(map_zip_error)?.into_inner()),
    })
}
