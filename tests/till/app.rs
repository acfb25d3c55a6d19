//! The app in a temporary directory, and commands sent to it as JSON, as the UI sends them.

use std::io::{Cursor, Read};
use std::net::Ipv4Addr;
use std::path::Path;

use roshid_app::{App, Options};
use roshid_domain::Error;
use serde_json::{Value, json};

/// Opens the app without background tasks, listening only on loopback.
pub async fn open_test_app(directory: &Path) -> App {
    roshid_app::open_app(
        directory,
        Options { background: false, share_address: Ipv4Addr::LOCALHOST.into(), ..Options::default() },
    )
    .await
}

pub async fn run_json_command(app: &App, name: &str, args: Value) -> Result<Value, Error> {
    let request = json!({ "command": name, "args": args }).to_string();
    let response = roshid_app::run_command(app, request.as_bytes()).await.inspect_err(|error| {
        let is_malformed = error.detail.starts_with("unknown command") || error.detail.contains(" at line 1 column ");
        assert!(!is_malformed, "{name}: {error}");
    })?;
    Ok(serde_json::from_str(response.get()).unwrap())
}

/// The name and text of each file in a zip.
pub fn unzip(bytes: &[u8]) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read_member = |index| {
        let mut file = zip.by_index(index).ok()?;
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        Some((file.name().unwrap().into_owned(), text))
    };
    (0..).map_while(read_member).collect()
}
