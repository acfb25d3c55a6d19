//! A minimal host of the outbox, a note-taking app, and its mock server.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use roshid_outbox::classify::{BlockingCodes, EntryIdentity};
use roshid_outbox::lists::{self, EntryFilter, ListedEntry};
use roshid_outbox::queue::{self, Entry};
use roshid_outbox::transport::HttpTransport;
use roshid_outbox::{BackoffPolicy, Clock, Delivery, DrainReport, Host, Outbox, Protocol, RandomSource};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{SqliteConnection, SqlitePool};
use tempfile::TempDir;
use uuid::Uuid;

pub struct Notes(SqlitePool);

impl Host for Notes {
    const PROTOCOL: Protocol = Protocol {
        batch_path: "/batch",
        batch_type: "text/plain",
        max_batch_entries: 16,
        max_batch_bytes: 1000,
        resent_header: "resent",
        codes: BlockingCodes { block_all: &["CLOSED"], block_one: &["QUOTA"] },
    };

    fn get_path(&self, kind: &str) -> String {
        format!("/{kind}")
    }

    async fn read_bodies(&self, items: &[i64]) -> sqlx::Result<Vec<Vec<u8>>> {
        let select =
            "SELECT CAST(text AS BLOB) FROM json_each(?) AS requested CROSS JOIN notes ON item = requested.value";
        sqlx::query_scalar(select).bind(json!(items).to_string()).fetch_all(&self.0).await
    }

    async fn record_deliveries(&self, db: &mut SqliteConnection, deliveries: &[Delivery]) -> sqlx::Result<()> {
        for Delivery { item, id, .. } in deliveries {
            sqlx::query("UPDATE notes SET id = ? WHERE item = ?").bind(id).bind(item).execute(&mut *db).await?;
        }
        Ok(())
    }
}

/// A clock that only the test advances, and a constant random number that gives zero jitter.
#[derive(Default)]
pub struct FakeEnvironment(pub AtomicI64);

impl Clock for FakeEnvironment {
    fn now(&self) -> i64 {
        self.0.load(Relaxed)
    }

    fn get_uptime(&self) -> i64 {
        0
    }
}

impl RandomSource for FakeEnvironment {
    fn next_u64(&self) -> u64 {
        1000
    }
}

/// Given the notes of a request, returns the status with which to reject it, if any.
type RequestFilter = Box<dyn FnMut(&[String]) -> Option<u16> + Send>;

/// Rejects a note that starts with a capital letter, with the note's text as the error code.
#[derive(Default)]
pub struct Server {
    pub request_filter: Option<RequestFilter>,
    /// The notes of each request.
    pub requests: Vec<Vec<String>>,
    pub stored_notes: Vec<String>,
    ids: BTreeMap<String, usize>,
}

impl Server {
    fn filter_request(&mut self, notes: Vec<String>) -> Result<(), StatusCode> {
        let error_status = self.request_filter.as_mut().and_then(|request_filter| request_filter(&notes));
        self.requests.push(notes);
        error_status.map_or(Ok(()), |status| Err(StatusCode::from_u16(status).unwrap()))
    }

    fn store_note(&mut self, key: &str, note: &str) -> (StatusCode, Value) {
        if note.starts_with(|character: char| character.is_ascii_uppercase()) {
            return (StatusCode::UNPROCESSABLE_ENTITY, json!({ "code": note, "uuid": key }));
        }
        let id = self.ids.entry(key.into()).or_insert_with(|| {
            self.stored_notes.push(note.into());
            self.stored_notes.len()
        });
        (StatusCode::OK, json!({ "id": id, "uuid": key, "digest": const_hex::encode(Sha256::digest(note)) }))
    }
}

type SharedServer = Arc<Mutex<Server>>;
type HandlerResult = Result<(StatusCode, Json<Value>), StatusCode>;

async fn handle_note(State(server): State<SharedServer>, headers: HeaderMap, note: String) -> HandlerResult {
    let mut server = server.lock().unwrap();
    server.filter_request(vec![note.clone()])?;
    let (status, body) = server.store_note(headers["idempotency-key"].to_str().unwrap(), &note);
    Ok((status, Json(body)))
}

async fn handle_batch(State(server): State<SharedServer>, body: Bytes) -> HandlerResult {
    let text = String::from_utf8(zstd::decode_all(&body[..]).unwrap()).unwrap();
    let lines: Vec<_> = text.lines().filter_map(|line| line.split_once(' ')).collect();
    let mut server = server.lock().unwrap();
    server.filter_request(lines.iter().map(|(_, note)| (*note).into()).collect())?;
    let results = lines.iter().map(|(key, note)| {
        let (status, body) = server.store_note(key, note);
        json!({ "uuid": key, "status": status.as_u16(), "body": body })
    });
    Ok((StatusCode::OK, Json(json!({ "results": results.collect::<Vec<_>>() }))))
}

pub struct App {
    pub outbox: Outbox<Notes>,
    pub http: HttpTransport,
    pub db: SqlitePool,
    pub clock: Arc<FakeEnvironment>,
    server: SharedServer,
    _directory: TempDir,
}

impl App {
    pub async fn start() -> Self {
        let directory = TempDir::new().unwrap();
        let server = SharedServer::default();
        let clock = Arc::<FakeEnvironment>::default();
        let options = SqliteConnectOptions::new().filename(directory.path().join("notes.db")).create_if_missing(true);
        let db = SqlitePoolOptions::new().max_connections(1).connect_lazy_with(options.pragma("journal_mode", "WAL"));
        roshid_outbox::run_migrations(&db).await.unwrap();
        let create = sqlx::query("CREATE TABLE notes (item INTEGER PRIMARY KEY, text TEXT NOT NULL, id INTEGER)");
        create.execute(&db).await.unwrap();

        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let routes = Router::new()
            .route("/note", post(handle_note))
            .route("/batch", post(handle_batch))
            .with_state(server.clone());
        tokio::spawn(axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), routes).into_future());

        let http = build_transport(address, Duration::from_secs(120));
        let outbox = Outbox::new(Notes(db.clone()), db.clone(), directory.path().join("notes.lock"), clock.clone());
        Self { outbox, http, db, clock, server, _directory: directory }
    }

    pub fn lock_server(&self) -> MutexGuard<'_, Server> {
        self.server.lock().unwrap()
    }

    pub fn set_request_filter(&self, request_filter: impl FnMut(&[String]) -> Option<u16> + Send + 'static) {
        self.lock_server().request_filter = Some(Box::new(request_filter));
    }

    /// Saves a note and queues it, in one transaction, and returns its item. Its route key is its text.
    pub async fn write_note(&self, text: &str) -> i64 {
        let mut db = self.db.begin().await.unwrap();
        let save = sqlx::query_scalar("INSERT INTO notes (text) VALUES (?) RETURNING item").bind(text);
        let item = save.fetch_one(&mut *db).await.unwrap();
        let identity = EntryIdentity { key: Uuid::new_v4(), digest: Sha256::digest(text).into() };
        let (kind, route_key) = ("note".into(), Some(text.into()));
        let entry = Entry { item, identity, size: text.len(), kind, amount: 1, route_key, resent: false };
        queue::push_entries(&mut db, &[entry]).await.unwrap();
        db.commit().await.unwrap();
        self.outbox.signal().notify_changed();
        item
    }

    /// Writes notes that are the numbers from 0, and returns them.
    pub async fn write_notes(&self, count: usize) -> Vec<String> {
        let notes: Vec<String> = (0..count).map(|number| number.to_string()).collect();
        for note in &notes {
            self.write_note(note).await;
        }
        notes
    }

    pub async fn drain(&self) -> DrainReport {
        self.outbox.drain(&self.http, BackoffPolicy::Ignore).await.unwrap()
    }

    /// Advances the clock by `seconds`, and drains with backoff delays applied.
    pub async fn drain_after(&self, seconds: i64) -> DrainReport {
        self.clock.0.fetch_add(seconds * 1000, Relaxed);
        self.outbox.drain(&self.http, BackoffPolicy::Apply).await.unwrap()
    }

    pub async fn acquire_connection(&self) -> sqlx::pool::PoolConnection<sqlx::Sqlite> {
        self.db.acquire().await.unwrap()
    }

    pub async fn list_entries(&self) -> Vec<ListedEntry> {
        lists::list_entries(&mut *self.acquire_connection().await, &EntryFilter::default()).await.unwrap()
    }
}

pub fn build_transport(address: SocketAddr, timeout: Duration) -> HttpTransport {
    #[expect(deprecated, reason = "it is the one provider that is built")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]);
    HttpTransport::new(client, &format!("http://{address}").parse().unwrap(), None, timeout).unwrap()
}
