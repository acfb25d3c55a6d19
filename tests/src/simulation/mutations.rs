//! Known bugs, injected at a till's network and disk boundaries to show that the simulation detects them.
//!
//! The product's code is unchanged. Each mutation makes the till's observable behaviour that of a till with the bug.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use futures_util::future::BoxFuture;
use roshid_domain::Digest;
use roshid_outbox::transport::{Request, Response, Transport, TransportResult};
use roshid_protocol::{PageHeader, write_line};
use roshid_store::files::move_database;
use roshid_sync::connector::{Connector, Endpoint};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use uuid::Uuid;

use super::lock_mutex;
use super::network_faults::build_response;
use crate::damage::connect;
use crate::server::DATABASE_FILE_NAME;
use crate::{BATCH_PATH, Upload, build_upload_response, parse_uploads};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mutation {
    /// Any 2xx response is treated as an acknowledgement
    #[value(name = "any-2xx")]
    Any2xx,
    /// A resent sale gets a new idempotency key
    NewKey,
    /// The cursor is saved before its page
    EarlyCursor,
    /// A restore ignores the embedded server
    IgnoredServer,
    /// The digest is not checked
    UncheckedDigest,
}

/// Hides the embedded server's database from a recovery until it is dropped.
pub struct HiddenServer(PathBuf);

pub fn hide_server(data_directory: &Path) -> Result<HiddenServer> {
    move_database(&data_directory.join(DATABASE_FILE_NAME), &data_directory.join("hidden"))?;
    Ok(HiddenServer(data_directory.to_owned()))
}

impl Drop for HiddenServer {
    fn drop(&mut self) {
        move_database(&self.0.join("hidden"), &self.0.join(DATABASE_FILE_NAME))
            .expect("the server's database is moved back");
    }
}

/// Recomputes the digest of record `seq`, so that its changed bytes pass every check.
pub async fn restamp_digest(database: &Path, seq: i64) -> Result<()> {
    let mut db = connect(database).await;
    let bytes: Vec<u8> =
        sqlx::query_scalar("SELECT bytes FROM records WHERE seq = ?").bind(seq).fetch_one(&mut db).await?;
    let update =
        sqlx::query("UPDATE records SET digest = ?1 WHERE seq = ?2; UPDATE outbox SET digest = ?1 WHERE item = ?2");
    update.bind(&Digest::compute(&bytes).0[..]).bind(seq).execute(&mut db).await?;
    Ok(db.close().await?)
}

#[derive(Default)]
struct MutationState {
    sent_uuids: HashSet<Uuid>,
    last_id: i64,
    /// The header of the page that the till is storing, and the cursor that it was requested with.
    pending_page: Option<(PageHeader, i64)>,
}

#[derive(Clone)]
pub struct MutatedConnector {
    mutation: Mutation,
    inner: Arc<dyn Connector>,
    state: Arc<Mutex<MutationState>>,
}

impl MutatedConnector {
    pub fn new(mutation: Mutation, inner: Arc<dyn Connector>) -> Self {
        Self { mutation, inner, state: Arc::default() }
    }

    /// Leaves the database as a crash would if the cursor had a commit of its own, before the page's.
    pub async fn handle_crash(&self, directory: &Path) -> Result<()> {
        let Some((PageHeader { shop, next, .. }, from)) = lock_mutex(&self.state).pending_page.take() else {
            return Ok(());
        };
        let file = directory.join(format!("shops/{shop}.db"));
        if file.exists() {
            let mut db = SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(file)).await?;
            let save = sqlx::query("UPDATE till SET cursor_id = ?, cursor_hash = ? WHERE cursor_id = ?");
            save.bind(next.id).bind(&next.hash.0[..]).bind(from).execute(&mut db).await?;
            db.close().await?;
        }
        Ok(())
    }
}

impl Connector for MutatedConnector {
    fn connect(&self, endpoint: &Endpoint, timeout: Duration) -> roshid_till::Result<Arc<dyn Transport>> {
        Ok(Arc::new(MutatedTransport {
            mutated_connector: self.clone(),
            inner: self.inner.connect(endpoint, timeout)?,
        }))
    }
}

struct MutatedTransport {
    mutated_connector: MutatedConnector,
    inner: Arc<dyn Transport>,
}

impl Transport for MutatedTransport {
    fn send(&self, request: Request) -> BoxFuture<'_, TransportResult> {
        match self.mutated_connector.mutation {
            Mutation::Any2xx => Box::pin(self.acknowledge_any_2xx(request)),
            Mutation::NewKey => Box::pin(self.change_keys(request)),
            Mutation::EarlyCursor => Box::pin(self.track_pages(request)),
            Mutation::IgnoredServer | Mutation::UncheckedDigest => self.inner.send(request),
        }
    }
}

impl MutatedTransport {
    async fn acknowledge_any_2xx(&self, request: Request) -> TransportResult {
        let uploads = parse_uploads(&request.path, &request.body);
        let response = self.inner.send(request.clone()).await?;
        let text = String::from_utf8_lossy(&response.body);
        let is_recognized = text.contains(r#""code":"#)
            || uploads.iter().all(|upload| text.contains(&upload.compute_digest().to_string()));
        if is_recognized || !(200..300).contains(&response.status) {
            return Ok(response);
        }
        let mut state = lock_mutex(&self.mutated_connector.state);
        Ok(build_response(build_upload_response(&request.path, &uploads, |upload| {
            state.last_id += 1;
            (200, upload.build_acknowledgement(i64::from(u32::MAX) + state.last_id))
        })))
    }

    async fn change_keys(&self, mut request: Request) -> TransportResult {
        let mut lines = Vec::new();
        let mut renamed = Vec::new();
        for mut upload in parse_uploads(&request.path, &request.body) {
            let mut state = lock_mutex(&self.mutated_connector.state);
            if upload.kind == "sale" && !state.sent_uuids.insert(upload.uuid) {
                state.last_id += 1;
                let uuid = Uuid::new_v5(&upload.uuid, &state.last_id.to_le_bytes());
                let bytes =
                    String::from_utf8_lossy(&upload.bytes).replacen(&upload.uuid.to_string(), &uuid.to_string(), 1);
                let rekeyed = Upload { uuid, bytes: bytes.into(), ..upload.clone() };
                renamed.push((uuid.to_string(), upload.uuid.to_string()));
                renamed.push((rekeyed.compute_digest().to_string(), upload.compute_digest().to_string()));
                upload = rekeyed;
            }
            write_line(&mut lines, upload.uuid, &upload.bytes);
            (request.key, request.body) = (Some(upload.uuid), upload.bytes);
        }
        if request.path == BATCH_PATH {
            request.body = zstd::encode_all(&lines[..], 0).expect("compressing in memory").into();
        }
        let response = self.inner.send(request).await?;
        let text = String::from_utf8_lossy(&response.body).into_owned();
        Ok(Response { body: renamed.iter().fold(text, |text, (new, old)| text.replace(new, old)).into(), ..response })
    }

    async fn track_pages(&self, request: Request) -> TransportResult {
        let after = request.path.strip_prefix("/pos/changes?after=").filter(|query| query.contains("edits=false"));
        let Some(after) = after.and_then(|query| query.split('&').next()?.parse().ok()) else {
            return self.inner.send(request).await;
        };
        lock_mutex(&self.mutated_connector.state).pending_page = None;
        let response = self.inner.send(request).await?;
        let header =
            response.body.split(|byte| *byte == b'\n').next().and_then(|header| serde_json::from_slice(header).ok());
        let is_complete =
            |header: &PageHeader| response.body.iter().filter(|byte| **byte == b'\n').count() == header.records + 1;
        lock_mutex(&self.mutated_connector.state).pending_page =
            header.filter(is_complete).map(|header| (header, after));
        Ok(response)
    }
}
