//! `roshid-cli` on valid input and on each kind of invalid input. Build it first.

use std::fs;
use std::process::Command;

use roshid_domain::records::MAX_RECORD_BYTES;
use roshid_tests::programs::find_program;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A working directory, with a shop in its subdirectory `data`.
struct CliSession(TempDir);

struct CliOutput {
    code: i32,
    stdout: String,
    stderr: String,
}

impl CliOutput {
    #[track_caller]
    fn expect_success(self) -> String {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn assert_failure(&self, code: i32, expected_message: &str) {
        assert!(
            self.code == code && self.stderr.contains(expected_message),
            "expected {expected_message:?}; exit {}: {}",
            self.code,
            self.stderr
        );
        assert!(self.stderr.len() < 1000, "{:.2000}", self.stderr);
    }
}

impl CliSession {
    fn with_shop() -> Self {
        let session = Self(TempDir::new().unwrap());
        session.run("report").assert_failure(1, "has not joined a shop");
        session.run("start Mudi --country GB").expect_success();
        session
            .run_with_file("import products", "sku,name,price,stock\nTEA,Tea,2.55,10\nVEG,Greens,variable,\n")
            .expect_success();
        session
    }

    fn run_with_pin(&self, pin: Option<&str>, arguments: &str) -> CliOutput {
        let mut command = Command::new(find_program("roshid-cli"));
        command.current_dir(&self.0).env_remove("ROSHID_PIN").envs(pin.map(|pin| ("ROSHID_PIN", pin)));
        let output = command.args(["--data", "data"]).args(arguments.split(' ')).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        CliOutput { code: output.status.code().unwrap(), stdout, stderr }
    }

    fn run(&self, arguments: &str) -> CliOutput {
        self.run_with_pin(Some("1111"), arguments)
    }

    fn run_with_file(&self, arguments: &str, file: impl AsRef<[u8]>) -> CliOutput {
        fs::write(self.0.path().join("input"), file).unwrap();
        self.run(&format!("{arguments} input"))
    }

    fn run_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).expect_success()).unwrap()
    }
}

fn build_order(code: &str, quantity: &str) -> Value {
    json!({ "lines": [{ "code": code, "quantity": quantity }], "tenders": [{ "method": "cash", "amount": "20" }] })
}

#[test]
fn a_repeated_uuid_returns_the_same_result_and_is_rejected_with_other_lines() {
    let session = CliSession::with_shop();
    let uuid = "3f0e5b1c-52c7-4d7e-9a53-0d1b6f1f7a11";
    let sell = |quantity| {
        let mut order = build_order("TEA", quantity);
        order["uuid"] = json!(uuid);
        session.run_with_file("sell", order.to_string())
    };
    let first_stdout = sell("6").expect_success();
    let expected = json!({ "uuid": uuid, "number": "A1-000001", "total": "15.30", "change": "4.70" });
    assert_eq!(serde_json::from_str::<Value>(&first_stdout).unwrap(), expected);
    session.run_with_file("import products", "sku,price\nTEA,3\n").expect_success();
    assert_eq!(sell("6").expect_success(), first_stdout);
    sell("5").assert_failure(1, "sold already");
    assert_eq!(session.run_json("search tea")[0]["stock"], "4");
    assert_eq!(
        session.run_json("queue")["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "sale").count(),
        1
    );
    session.run("sync").expect_success();
    assert_eq!(
        (&session.run_json("queue")["waiting"], &session.run_json("report")["total"]),
        (&json!(0), &json!("15.30"))
    );
}

#[test]
fn sell_stops_at_the_first_invalid_line_reports_it_and_keeps_the_earlier_sales() {
    let session = CliSession::with_shop();
    let valid_line = build_order("TEA", "1").to_string();
    let invalid_lines = [
        (build_order("COFFEE", "1").to_string(), "no product has the code \"COFFEE\""),
        (build_order("TEA", "0").to_string(), "above 0"),
        (build_order("TEA", "8941100500019").to_string(), "at most 100000"),
        (build_order("TEA", "two").to_string(), "not a number"),
        (build_order("TEA", "8").to_string(), "0.40 short"),
        (build_order("VEG", "1").to_string(), "open price"),
        (valid_line.replace("cash", "cheque"), "does not take"),
        (valid_line.replace("quantity", "qty"), "qty"),
        (valid_line.replace("quantity", &"q".repeat(100_000)), "not a sale in JSON"),
        (r#"{"lines":[],"tenders":[]}"#.into(), "nothing to sell"),
        (valid_line[..30].into(), "not a sale in JSON"),
        ("[".repeat(100_000), "not a sale in JSON"),
        ("x".repeat(MAX_RECORD_BYTES + 1), "longer than"),
    ];
    for (line, expected_message) in &invalid_lines {
        let output = session.run_with_file("sell", format!("{valid_line}\n\n{line}\n{valid_line}\n"));
        output.assert_failure(1, expected_message);
        assert!(
            output.stderr.contains("line 3:") && output.stdout.lines().count() == 1,
            "{}{}",
            output.stdout,
            output.stderr
        );
    }
    assert_eq!(session.run_json("report")["sales"], invalid_lines.len());
    let next = session.run_with_file("sell", valid_line).expect_success();
    assert!(next.contains(&format!("A1-{:06}", invalid_lines.len() + 1)), "a rejected sale must leave no gap: {next}");
}

#[test]
fn a_missing_file_a_wrong_pin_or_an_invalid_option_is_reported_and_changes_nothing() {
    let session = CliSession::with_shop();
    let before = (session.run("export products").expect_success(), session.run_json("queue"));
    for arguments in ["sell", "import products", "import customers", "restore", "export-all"] {
        session.run(&format!("{arguments} absent")).assert_failure(1, "absent");
    }
    session.run_with_file("import products", "sku,name,price\nTEA,Tea,9\nPEN,Pen,cheap\n").assert_failure(1, "row 3");
    session.run_with_file("import products", "").assert_failure(1, "nothing was imported");
    session.run_with_file("restore", "a letter").assert_failure(1, "cannot be restored");
    session.run_with_pin(Some("0000"), "report").assert_failure(1, "the PIN is wrong");
    session.run_with_pin(None, "report").assert_failure(1, "ROSHID_PIN");
    session.run("report --from 2030-02-30").assert_failure(2, "--from");
    session.run("report --from 2030-02-02 --to 2030-02-01").assert_failure(1, "ends before it begins");
    session.run("sync --timeout 0").assert_failure(2, "--timeout");
    session.run("queue retry 3f0e5b1c-52c7-4d7e-9a53-0d1b6f1f7a11").assert_failure(1, "not among the failed");
    session.run("start Again --country GB").assert_failure(1, "has a shop already");
    assert_eq!((session.run("export products").expect_success(), session.run_json("queue")), before);
}

#[test]
fn a_destroyed_database_is_set_aside_and_rebuilt_from_the_backups_by_the_next_command() {
    let session = CliSession::with_shop();
    session.run_with_file("sell", build_order("TEA", "2").to_string()).expect_success();
    session.run("backup").expect_success();
    let shop = fs::read_to_string(session.0.path().join("data/current-shop")).unwrap();
    let database = session.0.path().join(format!("data/shops/{}.db", shop.trim()));
    fs::write(&database, [0xab; 8192]).unwrap();
    session.run_with_file("sell", build_order("TEA", "2").to_string()).expect_success();
    assert_eq!(session.run_json("report")["total"], "10.20");
    let directories = roshid_store::files::list_directory(&session.0.path().join("data"));
    let set_aside = directories.iter().find(|path| path.to_string_lossy().contains("before-restore-")).unwrap();
    assert_eq!(fs::read(set_aside.join(format!("shops/{}.db", shop.trim()))).unwrap(), [0xab; 8192]);
}
