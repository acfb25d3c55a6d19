//! The files that released versions wrote. tests/fixtures/README.md describes them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

/// `name` is relative to tests/fixtures, such as `0.1.0/backup.zip`.
pub fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub fn extract_fixture(name: &str) -> TempDir {
    let directory = TempDir::new().expect("a temporary directory");
    let file = File::open(get_fixture_path(name)).expect("the fixture exists");
    zip::ZipArchive::new(file).and_then(|mut zip| zip.extract(directory.path())).expect("the fixture is a zip");
    directory
}

/// What `version` reported about the fixture called `key`.
pub fn read_expected(version: &str, key: &str) -> Value {
    let json = fs::read(get_fixture_path(&format!("{version}/expected.json"))).expect("expected.json exists");
    serde_json::from_slice::<Value>(&json).expect("expected.json is JSON")[key].take()
}
