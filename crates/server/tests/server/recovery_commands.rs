//! `roshid-server verify` and `roshid-server recover`.

use std::time::Duration;

use crate::client::HttpClient;
use crate::command_line::ServerProgram;
use crate::storage::{change_all_amounts, change_price, checkpoint_wal, destroy_root_page, set_column};

fn get_path(program: &ServerProgram, name: &str) -> String {
    program.0.path().join(name).to_str().unwrap().to_owned()
}

/// Leaves 200 sales, mostly in the write-ahead log of a server that was killed.
async fn create_killed_server() -> ServerProgram {
    let program = ServerProgram::with_shop().await;
    let (mut server, url) = program.serve().await;
    let till = HttpClient::new(vec![url]).sign_in("owner", 1).await;
    till.append_records(&till.create_sales(200)).await;
    server.kill().await.unwrap();
    program
}

async fn assert_recovers(program: &ServerProgram) {
    let report = program.run("recover").await.unwrap();
    assert!(report.contains("records: 201\nknown to be unreadable: 0\n"), "{report}");
    assert!(program.run("shop list").await.unwrap().ends_with("\towner\t200\t14000.00\n"));
}

#[tokio::test]
async fn verify_runs_beside_a_server_and_recover_waits_until_that_has_stopped() {
    let program = ServerProgram::with_shop().await;
    let (mut server, url) = program.serve().await;
    let till = HttpClient::new(vec![url]).sign_in("owner", 1).await;
    let database = get_path(&program, "server.db");
    let sales = till.create_sales(3);
    till.append_records(&sales).await;
    program.run("backup copy.db").await.unwrap();
    set_column(&database, 2, "bytes", &change_price(&sales[0].bytes)).await;
    assert_eq!(program.run("verify").await.unwrap(), "records: 4\nrepaired: 1\ndamaged: 0\n");

    set_column(&database, 3, "bytes", &change_all_amounts(&sales[1].bytes)).await;
    let output = program.build_command("verify").output().await.unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"records: 4\nrepaired: 0\ndamaged: 1\n"[..]));
    assert!(str::from_utf8(&output.stderr).unwrap().contains("roshid-server recover"));
    assert!(program.run("recover").await.unwrap_err().contains("is in use"));

    server.kill().await.unwrap();
    // The write-ahead log has an earlier copy of the page, which a recovery would find.
    checkpoint_wal(&database).await;
    assert!(program.run("recover mistyped.db").await.unwrap_err().contains("mistyped.db"));
    assert!(program.run("recover").await.unwrap().contains("records: 3\nknown to be unreadable: 1\n"));
    assert!(program.run("recover copy.db").await.unwrap().contains("records: 4\nknown to be unreadable: 0\n"));
    assert_eq!(program.run("verify").await.unwrap(), "records: 4\nrepaired: 0\ndamaged: 0\n");
}

#[tokio::test]
async fn damaged_pages_name_recover_which_keeps_the_damaged_file() {
    let program = create_killed_server().await;
    let database = get_path(&program, "server.db");
    checkpoint_wal(&database).await;
    destroy_root_page(&database, "records").await;
    let damaged_bytes = std::fs::read(&database).unwrap();
    assert!(program.run("verify").await.unwrap_err().contains("roshid-server recover"));
    assert_recovers(&program).await;
    assert!(std::fs::read(get_path(&program, "server.db.damaged-1")).unwrap() == damaged_bytes);
}

#[tokio::test]
async fn an_interrupted_move_blocks_other_commands_until_recover_is_run_again() {
    for moved_suffixes in [&[][..], &["-shm", "-wal"], &["-shm", "-wal", ""]] {
        let program = create_killed_server().await;
        std::fs::write(get_path(&program, "server.db.recovering"), "").unwrap();
        for suffix in moved_suffixes {
            let [from, to] = ["server.db", "server.db.damaged-1"].map(|name| get_path(&program, name) + suffix);
            std::fs::rename(from, to).unwrap();
        }
        assert!(program.run("serve --listen 127.0.0.1:0").await.unwrap_err().contains("did not finish"));
        assert_recovers(&program).await;
    }
}

#[tokio::test]
async fn recover_loses_nothing_however_often_it_is_killed() {
    let program = create_killed_server().await;
    for delay in (0..20).map(|step| Duration::from_millis(step * step)) {
        let mut recovery = program.build_command("recover").spawn().unwrap();
        tokio::time::sleep(delay).await;
        recovery.kill().await.unwrap();
    }
    assert_recovers(&program).await;
}
