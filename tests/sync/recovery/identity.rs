//! A restore does not revert the till's identity, its server, revocations or the recovery code. A shop has one main
//! computer, and its tills are notified when that changes.

use std::fs;

use roshid_app::{backups, recovery, recovery_code, repair, setup};
use roshid_domain::ErrorCode;
use roshid_sync::status;
use roshid_tests::damage::{overwrite_bytes, zero_page};
use roshid_tests::{OWNER, PASSWORD, TestServer, TillTestExt, wait_until};
use roshid_till::queue::QueueList::Blocked;
use roshid_till::{auth, enrollment, settings};
use serde_json::json;

use crate::cli_till::CliTill;
use crate::computer::{Computer, start_paired_computers};
use crate::shop::compute_rice_totals;

#[tokio::test]
async fn a_backup_from_before_a_move_does_not_take_the_till_off_its_hosted_server() {
    for is_damaged in [false, true] {
        let (till, _) = CliTill::start_shop("Corner shop").await;
        let hosted = TestServer::start().await;
        let backup = till.back_up().await;
        till.run(&["move-to", &hosted.get_url(), OWNER]).await;
        till.run(&["sync"]).await;
        if is_damaged {
            fs::write(till.get_database_path(), [0; 50_000]).unwrap();
        }
        till.run(&["restore", &backup]).await;
        till.sell(1).await;
        till.run(&["sync"]).await;
        assert_eq!(hosted.get_sales_totals().await, compute_rice_totals(1));
    }
}

#[tokio::test]
async fn the_main_computers_backup_does_not_turn_till_b_into_till_a() {
    let (main, _, second) = start_paired_computers().await;
    main.sell_rice(2).await;
    let backup = backups::create_and_copy_backup(&main.app).await.unwrap().path;
    recovery::restore_backup(&second.app, backup, None).await.unwrap();
    second.unlock().await;
    assert_eq!(second.sell_rice(1).await, ["B1-000001"]);
    assert!(!second.directory.path().join("server.db").exists());
    main.wait_for_sales(3).await;
    second.wait_for_sales(3).await;
}

#[tokio::test]
async fn a_revocation_and_a_new_recovery_code_survive_a_restore() {
    for damage in ["none", "a page of the server's log", "the server's whole file"] {
        let (mut main, old_code, second) = start_paired_computers().await;
        let backup = backups::create_and_copy_backup(&main.app).await.unwrap().path;
        let second_id = settings::get_overview(&*second.get_till().await).await.unwrap().till;
        enrollment::revoke_till(&*main.get_till().await, second_id).await.unwrap();
        let new_code = recovery_code::propose_recovery_code(&main.app).await.unwrap();
        recovery_code::confirm_recovery_code(&main.app, &new_code).await.unwrap();
        main.app.close().await;
        let server_path = main.directory.path().join("server.db");
        match damage {
            "a page of the server's log" => drop(zero_page(&server_path, "records", 0.0).await),
            "the server's whole file" => overwrite_bytes(&server_path, 0, &vec![0; 400_000]),
            _ => {}
        }
        main.reopen().await;
        recovery::restore_backup(&main.app, backup, None).await.unwrap();

        second.sell_rice(1).await;
        second.get_till().await.sync_client().request_sync();
        second.wait_for_queue_state(Blocked, "TILL_REVOKED").await;
        let authorize = async |code: &str| second.run("authorize_till", json!({ "recovery_code": code })).await;
        assert_eq!(authorize(&old_code).await.unwrap_err().code, ErrorCode::WrongRecoveryCode, "{damage}");
        assert!(auth::verify_recovery_code(&*main.get_till().await, &old_code).await.is_err());
        main.unlock().await;
        auth::verify_recovery_code(&*main.get_till().await, &new_code).await.unwrap();
    }
}

#[tokio::test]
async fn the_main_computer_refuses_its_own_pairing_code_and_keeps_serving() {
    let main = Computer::new().await;
    let second = Computer::new().await;
    main.start_shop().await;
    let code = main.create_pairing_code().await;
    assert_eq!(main.pair(main.address, &code).await, Err(ErrorCode::OwnPairingCode));
    assert_eq!(second.pair(main.address, &code).await, Ok(()));
    main.sell_rice(1).await;
    main.wait_for_sales(1).await;
}

#[tokio::test]
async fn a_replaced_main_computer_is_warned_when_it_restarts_and_can_sync_its_sales() {
    let (mut old_main, recovery_code, second) = start_paired_computers().await;
    old_main.app.close().await;
    setup::take_over(&second.app, &recovery_code).await.unwrap();
    old_main.reopen().await;
    old_main.sell_rice(2).await;
    let get_replacement = async || {
        repair::sync_with_repair(&second.app, roshid_sync::connector::REQUEST_TIMEOUT).await.unwrap();
        status::refresh_tills(old_main.get_till().await.sync_client()).await.unwrap();
        status::get_sync_state(old_main.get_till().await.sync_client()).await.unwrap().replaced_by
    };
    assert_eq!(get_replacement().await.as_deref(), Some("B"));

    old_main.join(&second).await;
    second.wait_for_sales(2).await;
    assert_eq!(get_replacement().await, None);
}

#[tokio::test]
async fn after_a_move_a_paired_till_is_given_the_new_server_address() {
    let (main, _, second) = start_paired_computers().await;
    let hosted = TestServer::start().await;
    setup::move_shop(&main.app, &hosted.get_url(), OWNER, PASSWORD).await.unwrap();
    second.sell_rice(1).await;
    second.wait_for_queue_state(Blocked, "SHOP_MOVED").await;
    let till = second.get_till().await;
    let get_subject =
        async || status::get_sync_state(till.sync_client()).await.unwrap().error.and_then(|error| error.subject);
    wait_until("the new address is shown", async || get_subject().await == Some(format!("{}/", hosted.get_url())))
        .await;
    setup::sign_in(&second.app, &hosted.get_url(), OWNER, PASSWORD).await.unwrap();
    main.wait_for_sales(1).await;
}

#[tokio::test]
async fn a_till_reports_sales_that_a_restored_main_computer_lacks_and_the_recovery_code_authorizes_sending_them() {
    let (mut main, recovery_code, second) = start_paired_computers().await;
    let usb_drive = tempfile::TempDir::new().unwrap();
    fs::copy(backups::create_and_copy_backup(&main.app).await.unwrap().path, usb_drive.path().join("backup.zip"))
        .unwrap();
    main.sell_rice(2).await;
    second.wait_for_sales(2).await;
    main.app.close().await;
    roshid_tests::clear_directory(main.directory.path()).unwrap();
    let mut restore = roshid_tests::programs::build_cli_command(main.directory.path(), &["restore"]);
    roshid_tests::programs::run_for_stdout(restore.arg(usb_drive.path().join("backup.zip"))).await;
    main.reopen().await;
    assert_eq!(main.get_till().await.get_sales_totals().await, compute_rice_totals(0));

    second.get_till().await.sync_client().request_sync();
    second.wait_for_queue_state(Blocked, "OWNER_REQUIRED").await;
    let items = second.run("list_queue_items", json!({ "list": "blocked", "limit": 10 })).await.unwrap();
    assert_eq!(items[0]["is_relayed"], true);
    second.run("authorize_till", json!({ "recovery_code": recovery_code })).await.unwrap();
    main.wait_for_sales(2).await;
}
