//! Restoring a backup adds to the existing data.

use std::fs;
use std::io::Write;

use roshid_app::{backups, recovery, recovery_code};
use roshid_domain::ErrorCode;
use roshid_store::files::list_directory;
use roshid_store::maintenance;
use roshid_tests::TillTestExt;
use roshid_tests::programs::run_for_stdout;
use roshid_till::sales::{self, CartChange};
use roshid_till::shifts;
use serde_json::json;
use tempfile::TempDir;

use crate::cli_till::CliTill;
use crate::computer::Computer;
use crate::shop::compute_rice_totals;

async fn park_cart(computer: &Computer) {
    sales::submit_item_entry(&*computer.get_till().await, "7*RICE", false).await.unwrap();
    sales::change_cart(&*computer.get_till().await, CartChange::Park).await.unwrap();
}

#[tokio::test]
async fn a_restore_on_a_new_computer_has_the_projections_the_carts_and_the_device_settings() {
    let old_computer = Computer::new().await;
    let new_computer = Computer::new().await;
    let recovery_code = old_computer.start_shop().await;
    recovery_code::confirm_recovery_code(&old_computer.app, &recovery_code).await.unwrap();
    old_computer.sell_rice(2).await;
    park_cart(&old_computer).await;
    let settings = json!({ "printer": null, "automatic": false, "drawer": true });
    old_computer.run("save_device_settings", json!({ "settings": settings })).await.unwrap();
    let backup = backups::create_and_copy_backup(&old_computer.app).await.unwrap().path;
    let projections = maintenance::dump_projections(old_computer.get_till().await.store()).await;
    old_computer.app.close().await;

    let preview =
        recovery::preview_restore(&new_computer.app, backup.clone(), Some(recovery_code.clone())).await.unwrap();
    let findings = preview.findings;
    assert_eq!(
        (findings.shop_name.as_str(), findings.backup_sale_count, findings.newer_sale_count),
        ("Corner shop", 2, 0)
    );
    assert_eq!((findings.adopted_till_code.as_deref(), preview.becomes_main_computer), (Some("A"), true));
    assert_eq!(new_computer.run("get_session", json!({})).await.unwrap()["stage"], "first_run");

    assert_eq!(recovery::restore_backup(&new_computer.app, backup, Some(recovery_code)).await.unwrap().kept_in, None);
    assert_eq!(new_computer.run("get_cart", json!({})).await.unwrap_err().code, ErrorCode::Locked);
    new_computer.unlock().await;
    assert_eq!(maintenance::dump_projections(new_computer.get_till().await.store()).await, projections);
    assert_eq!(sales::list_parked_carts(&*new_computer.get_till().await).await.unwrap()[0].total.0, 49_000);
    let session = new_computer.run("get_session", json!({})).await.unwrap();
    assert_eq!((&session["device_settings"], &session["key_state"]), (&settings, &json!("confirmed")));
    assert!(!new_computer.sell_rice(1).await[0].starts_with("A1-"), "a restored till starts a new series");
    new_computer.wait_for_sales(3).await;
}

#[tokio::test]
async fn restoring_over_newer_data_twice_loses_no_sale_no_shift_and_no_cart() {
    let computer = Computer::new().await;
    computer.start_shop().await;
    computer.sell_rice(2).await;
    let backup = backups::create_and_copy_backup(&computer.app).await.unwrap().path;
    let till = computer.get_till().await;
    shifts::close_shift(&till, till.generate_uuid(), &Default::default(), "").await.unwrap();
    shifts::open_shift(&till, till.generate_uuid(), "500").await.unwrap();
    computer.sell_rice(3).await;
    park_cart(&computer).await;
    let projections = maintenance::dump_projections(till.store()).await;
    let shift = shifts::get_open_shift(&till).await;
    let findings = recovery::preview_restore(&computer.app, backup.clone(), None).await.unwrap().findings;
    assert_eq!((findings.backup_sale_count, findings.newer_sale_count, findings.adopted_till_code), (2, 3, None));

    for _ in 0..2 {
        let report = recovery::restore_backup(&computer.app, backup.clone(), None).await.unwrap();
        assert_eq!((report.sale_count, report.kept_in), (5, None));
        assert_eq!(
            recovery::restore_backup(&computer.app, backup.clone(), None).await.unwrap_err().code,
            ErrorCode::Locked
        );
        computer.unlock().await;
    }
    let till = computer.get_till().await;
    assert_eq!(
        (maintenance::dump_projections(till.store()).await, shifts::get_open_shift(&till).await),
        (projections, shift)
    );
    assert_eq!(sales::list_parked_carts(&till).await.unwrap().len(), 1);
    assert_eq!(computer.sell_rice(1).await, ["A1-000006"]);
    computer.wait_for_sales(6).await;
}

#[tokio::test]
async fn a_restore_from_the_command_line_is_refused_while_the_window_is_open() {
    let computer = Computer::new().await;
    computer.start_shop().await;
    let backup = backups::create_and_copy_backup(&computer.app).await.unwrap().path;
    computer.sell_rice(4).await;
    let restore = roshid_tests::programs::build_cli_command(computer.directory.path(), &["restore"])
        .arg(backup)
        .output()
        .await
        .unwrap();
    assert!(
        restore.status.code() == Some(1) && String::from_utf8_lossy(&restore.stderr).contains("has this data open")
    );
    computer.sell_rice(5).await;
    computer.wait_for_sales(9).await;
}

#[tokio::test]
async fn restoring_another_shops_backup_names_both_shops_and_keeps_the_waiting_sale_listed() {
    let ((other, recovery_code), (till, _)) =
        tokio::join!(CliTill::start_shop("Pharmacy"), CliTill::start_shop("Grocery"));
    other.sell(2).await;
    let other_backup = other.back_up().await;
    let own_backup = till.back_up().await;
    let waiting_sale = till.sell(1).await;

    let mut preview = till.build_command(&["restore", "--preview", &other_backup]);
    let preview = run_for_stdout(preview.env("ROSHID_RECOVERY_CODE", &recovery_code)).await;
    assert!(preview.contains("Pharmacy opens in place of Grocery"), "{preview}");
    run_for_stdout(till.build_command(&["restore", &other_backup]).env("ROSHID_RECOVERY_CODE", &recovery_code)).await;
    till.run_for_stderr(&["sync"], 3).await;
    till.assert_sales(2).await;
    let queue = till.run_json(&["queue", "--json"]).await;
    let item = queue["items"].as_array().unwrap().iter().find(|item| item["uuid"] == waiting_sale["uuid"]).unwrap();
    assert_eq!((&item["state"], &item["code"]), (&"blocked".into(), &"WRONG_SHOP".into()));

    till.run(&["restore", &own_backup]).await;
    till.assert_sales(1).await;
    till.assert_server_sales(1).await;
}

#[tokio::test]
async fn a_file_that_is_not_a_backup_is_rejected_and_changes_nothing() {
    let computer = Computer::new().await;
    let directory = TempDir::new().unwrap();
    computer.start_shop().await;
    computer.sell_rice(2).await;
    let backup_bytes = fs::read(backups::create_and_copy_backup(&computer.app).await.unwrap().path).unwrap();
    let build_zip = |name: &str| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&[b'x'; 5000]).unwrap();
        zip.finish().unwrap().into_inner()
    };
    let mut files = vec![
        Vec::new(),
        "a letter".into(),
        "age-encryption.org/v1\n".into(),
        backup_bytes[..backup_bytes.len() / 2].into(),
    ];
    files.extend(["photo.jpg", "../beside", "current-shop", "shops/00000000000000ff.db"].map(build_zip));
    let list_subdirectories =
        || list_directory(computer.directory.path()).into_iter().filter(|path| path.is_dir()).collect::<Vec<_>>();
    let directories_before = list_subdirectories();
    let path = directory.path().join("backup.zip");
    for (index, bytes) in files.into_iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            recovery::preview_restore(&computer.app, path.clone(), None).await.unwrap_err().code,
            ErrorCode::BadBackup,
            "{index}"
        );
        assert_eq!(
            recovery::restore_backup(&computer.app, path.clone(), None).await.unwrap_err().code,
            ErrorCode::BadBackup,
            "{index}"
        );
        computer.unlock().await;
    }
    assert_eq!(
        (list_subdirectories(), computer.get_till().await.get_sales_totals().await),
        (directories_before, compute_rice_totals(2))
    );
}

#[tokio::test]
async fn a_damaged_backup_restores_its_readable_records_and_reports_the_damage() {
    let (till, _server) = CliTill::start_hosted().await;
    till.sell(20).await;
    let backup = till.back_up().await;
    let mut zip = zip::ZipArchive::new(fs::File::open(&backup).unwrap()).unwrap();
    let database_index =
        (0..zip.len()).find(|index| zip.by_index(*index).unwrap().name().unwrap().ends_with(".db")).unwrap();
    let database = zip.by_index(database_index).unwrap();
    let last_bytes = database.data_start().unwrap() + database.compressed_size() - 8;
    roshid_tests::damage::overwrite_bytes(backup.as_ref(), last_bytes, &[0xff; 8]);

    let new_computer = CliTill::new_empty();
    assert!(new_computer.run_for_stderr(&["restore", &backup], 0).await.contains("The backup is damaged"));
    new_computer.assert_sales(20).await;
}
