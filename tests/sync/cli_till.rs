//! A data directory that is used only through `roshid-cli`, with RICE at 70.00.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use roshid_tests::damage::zero_page;
use roshid_tests::programs::{build_cli_command, run_for_stdout, write_order_file};
use roshid_tests::{OWNER, TestServer};
use serde_json::Value;
use tempfile::TempDir;
use tokio::process::Command;

pub struct CliTill {
    directory: TempDir,
}

impl CliTill {
    pub fn new_empty() -> Self {
        Self { directory: TempDir::new().expect("a temporary directory") }
    }

    /// A main computer, and its recovery code.
    pub async fn start_shop(name: &str) -> (Self, String) {
        let till = Self::new_empty();
        let recovery_code = till.run(&["start", name, "--country", "BD"]).await.trim().to_owned();
        till.import_rice().await;
        (till, recovery_code)
    }

    pub async fn join(server: &TestServer) -> Self {
        let till = Self::new_empty();
        till.run(&["sign-in", &server.get_url(), OWNER]).await;
        till
    }

    /// A hosted shop's first till, with its catalog synced.
    pub async fn start_hosted() -> (Self, TestServer) {
        let server = TestServer::start().await;
        let till = Self::join(&server).await;
        till.import_rice().await;
        till.run(&["sync"]).await;
        (till, server)
    }

    async fn import_rice(&self) {
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        fs::write(&file, "sku,name,price,stock\nRICE,Rice 1 kg,70.00,100000\n").expect("the catalog is written");
        run_for_stdout(self.build_command(&["import", "products"]).arg(file.path())).await;
    }

    pub fn get_directory(&self) -> &Path {
        self.directory.path()
    }

    pub fn get_database_path(&self) -> PathBuf {
        let shop = fs::read_to_string(self.get_directory().join("current-shop")).expect("the till has a shop");
        self.get_directory().join(format!("shops/{}.db", shop.trim()))
    }

    pub fn get_server_path(&self) -> PathBuf {
        self.get_directory().join("server.db")
    }

    pub fn build_command(&self, arguments: &[&str]) -> Command {
        build_cli_command(self.get_directory(), arguments)
    }

    /// Standard output. The command must succeed.
    pub async fn run(&self, arguments: &[&str]) -> String {
        run_for_stdout(&mut self.build_command(arguments)).await
    }

    /// Standard error. The command must end with `exit_code`.
    pub async fn run_for_stderr(&self, arguments: &[&str], exit_code: i32) -> String {
        let Output { status, stderr, .. } = self.build_command(arguments).output().await.expect("roshid-cli starts");
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        assert_eq!(status.code(), Some(exit_code), "{arguments:?}: {stderr}");
        stderr
    }

    pub async fn run_json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(arguments).await).expect("the output is JSON")
    }

    /// Makes `count` sales of one RICE, and returns the last result.
    pub async fn sell(&self, count: usize) -> Value {
        let orders_path = write_order_file(count);
        let stdout = run_for_stdout(self.build_command(&["sell"]).arg(&orders_path)).await;
        serde_json::from_str(stdout.lines().last().expect("a result line")).expect("the result is JSON")
    }

    pub async fn back_up(&self) -> String {
        self.run(&["backup"]).await.trim().to_owned()
    }

    /// Asserts that the report has exactly `count` sales of 70.00.
    pub async fn assert_sales(&self, count: usize) {
        let report = self.run_json(&["report", "--json"]).await;
        assert_eq!((&report["sales"], &report["total"]), (&count.into(), &format!("{}.00", count * 70).into()));
    }

    /// Syncs, and asserts that the embedded server has `count` sales.
    pub async fn assert_server_sales(&self, count: u64) {
        self.run(&["sync"]).await;
        let server = roshid_server::Server::open(&self.get_server_path().to_string_lossy(), Default::default()).await;
        let server = server.expect("the embedded server opens");
        assert_eq!(server.list_shops().await.expect("its shops")[0].sale_count, count);
        server.close().await;
    }
}

/// A main computer with a bad page in each database. Of its 24 sales, some are only in its backup or its server, and
/// 4 only in its till's database. Returns its recovery code and the backup too.
pub async fn build_damaged_shop() -> (CliTill, String, String) {
    let (till, recovery_code) = CliTill::start_shop("Corner shop").await;
    till.sell(10).await;
    let backup = till.back_up().await;
    till.sell(10).await;
    till.run(&["sync"]).await;
    till.sell(4).await;
    zero_page(&till.get_database_path(), "records", 0.5).await;
    zero_page(&till.get_server_path(), "records", 0.0).await;
    (till, recovery_code, backup)
}
