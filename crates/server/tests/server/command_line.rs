//! The `roshid-server` program, as an operator uses it.

use std::process::Stdio;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::client::{HttpClient, PASSWORD};

pub struct ServerProgram(pub tempfile::TempDir);

impl ServerProgram {
    pub async fn with_shop() -> Self {
        let program = Self(tempfile::tempdir().unwrap());
        program.run("account add owner").await.unwrap();
        program.run("shop add corner --owner owner --currency BDT --timezone Asia/Dhaka").await.unwrap();
        program
    }

    pub fn build_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roshid-server"));
        command.current_dir(&self.0).args(["--database", "server.db"]).args(arguments.split(' '));
        command.env("ROSHID_PASSWORD", PASSWORD).env_remove("ROSHID_LOG");
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    }

    /// Standard output if it succeeds, and standard error if not.
    pub async fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self.build_command(arguments).output().await.unwrap();
        let to_text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(to_text(output.stdout)) } else { Err(to_text(output.stderr)) }
    }

    pub async fn serve(&self) -> (Child, String) {
        let mut child = self.build_command("serve --listen 127.0.0.1:0").spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
        (child, line.strip_prefix("listening on ").unwrap().into())
    }
}

#[tokio::test]
async fn policies_change_while_serving_and_acknowledged_records_survive_a_kill() {
    let program = ServerProgram::with_shop().await;
    let (mut server, url) = program.serve().await;
    let mut till = HttpClient::new(vec![url]).sign_in("owner", 1).await;
    let sales = till.create_sales(2);
    program.run("shop set corner --sale-limit 1 --refuse-oversell true").await.unwrap();
    assert_eq!(till.send_batch(&sales).await, ["200", "422 PLAN_LIMIT"]);
    program.run("shop set corner --sale-limit none").await.unwrap();
    let receipt = till.send_record(&sales[1]).await.parse_success::<Value>();
    server.kill().await.unwrap();

    let shop: Value = serde_json::from_str(&program.run("shop show corner --json").await.unwrap()).unwrap();
    assert_eq!(json!([shop["sales"], shop["total"], shop["refuse_oversell"]]), json!([2, "140.00", true]));
    assert_eq!(program.run("shop list").await.unwrap(), format!("corner\t{}\towner\t2\t140.00\n", till.auth.shop.id));
    let (_server, url) = program.serve().await;
    till.client.urls = vec![url];
    assert_eq!(till.send_record(&sales[1]).await.parse_success::<Value>(), receipt);
    program.run("account set owner --shop none").await.unwrap();
    assert_eq!(till.send_record(&till.create_sale()).await.get_outcome(), "403 SHOP_REQUIRED");
}

#[tokio::test]
#[cfg_attr(not(unix), ignore = "needs SIGTERM")]
async fn requests_are_logged_as_json_without_secrets_and_sigterm_exits_cleanly() {
    let program = ServerProgram::with_shop().await;
    let (server, url) = program.serve().await;
    let till = HttpClient::new(vec![url]).sign_in("owner", 1).await;
    till.client.get("/onboarding?secret=1").await;
    Command::new("sh").args(["-c", &format!("kill -TERM {}", server.id().unwrap())]).status().await.unwrap();
    let output = server.wait_with_output().await.unwrap();
    assert!(output.status.success());

    let log = String::from_utf8(output.stderr).unwrap();
    assert!([PASSWORD, &till.auth.token, "secret"].iter().all(|secret| !log.contains(secret)));
    let entries = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let requests = entries.filter(|entry| entry["message"] == "request");
    let requests = requests.map(|entry| json!([entry["method"], entry["path"], entry["status"], entry["code"]]));
    let expected = json!([["POST", "/auth/sign-in", 200, null], ["GET", "/onboarding", 404, "NOT_FOUND"]]);
    assert_eq!(requests.collect::<Value>(), expected);
}

#[tokio::test]
async fn an_invalid_command_fails_and_names_the_cause() {
    let program = ServerProgram::with_shop().await;
    program.run("account add other").await.unwrap();
    for (arguments, expected_text) in [
        ("serve --listen 127.0.0.1:0 --tls-cert none.pem --tls-key none.key", "none.pem"),
        ("account add OWNER", "account owner already exists"),
        ("account password nobody", "account nobody not found"),
        ("account set other --shop nowhere", "shop nowhere not found"),
        ("shop add corner --owner other --currency BDT", "shop corner already exists"),
        ("shop add second --owner owner --currency BDT", "already belongs to a shop"),
        ("shop add second --owner other --currency XYZ", "ISO 4217"),
        ("shop set corner --sale-limit many", "a whole number, or none"),
        ("backup server.db", "server.db"),
    ] {
        let message = program.run(arguments).await.unwrap_err();
        assert!(message.contains(expected_text), "{arguments}: {message}");
    }
    assert_eq!(program.run("shop list").await.unwrap().lines().count(), 1);
}

#[tokio::test]
async fn plain_http_beyond_loopback_needs_a_proxy() {
    // The damaged database stops any command that passes the check, so no socket is ever opened.
    let program = ServerProgram(tempfile::tempdir().unwrap());
    std::fs::write(program.0.path().join("server.db"), "").unwrap();
    assert!(program.run("serve --listen 0.0.0.0:0").await.unwrap_err().contains("--behind-proxy"));
    assert!(program.run("serve --listen 0.0.0.0:0 --behind-proxy").await.unwrap_err().contains("is damaged"));
}
