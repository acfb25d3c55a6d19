//! Zeroed pages and destroyed files: every record that is readable in any source is recovered, and the rest are
//! reported.

use std::fs;

use roshid_tests::TillTestExt;
use roshid_tests::damage::{find_readable_records, overwrite_bytes, zero_page};
use roshid_tests::fixtures::{extract_fixture, read_expected};
use roshid_tests::programs::{build_cli_command, run_for_stdout};
use roshid_till::sales;

use crate::cli_till::CliTill;
use crate::shop::compute_rice_totals;

#[tokio::test]
async fn a_restore_over_a_bad_page_keeps_the_500_sales_that_the_embedded_server_holds() {
    let (till, _) = CliTill::start_shop("Corner shop").await;
    let backup = till.back_up().await;
    till.sell(500).await;
    till.run(&["sync"]).await;
    zero_page(&till.get_database_path(), "records", 1.0).await;
    let damaged_file = fs::read(till.get_database_path()).unwrap();

    let stderr = till.run_for_stderr(&["restore", &backup], 0).await;
    assert!(stderr.contains("0 sales in the backup, 500 newer on this computer, 0 records unreadable"), "{stderr}");
    till.assert_sales(500).await;
    till.assert_server_sales(500).await;
    let kept_in = stderr.lines().find_map(|line| line.strip_prefix("The files that were replaced are kept in "));
    let shops = std::path::Path::new(kept_in.unwrap().trim_end_matches('.')).join("shops");
    assert!(fs::read(shops.join(till.get_database_path().file_name().unwrap())).unwrap() == damaged_file);
}

#[tokio::test]
async fn unsent_sales_survive_damage_to_the_header_and_to_any_other_table() {
    for damaged_part in ["header", "first page", "outbox", "log", "till", "entries", "records_by_uuid", "sqlite_schema"]
    {
        let (till, server) = CliTill::start_hosted().await;
        let backup = till.back_up().await;
        let last_number = till.sell(30).await["number"].clone();
        match damaged_part {
            "header" => overwrite_bytes(&till.get_database_path(), 0, &[0; 100]),
            "first page" => overwrite_bytes(&till.get_database_path(), 0, &[0; 4096]),
            table => drop(zero_page(&till.get_database_path(), table, 0.0).await),
        }
        till.run(&["restore", &backup]).await;
        till.assert_sales(30).await;
        let next_number = till.sell(1).await["number"].as_str().unwrap().to_owned();
        assert!(last_number == "A1-000030" && next_number.starts_with('A') && !next_number.starts_with("A1-"));
        till.run(&["sync"]).await;
        assert_eq!(server.get_sales_totals().await, compute_rice_totals(31), "{damaged_part}");
    }
}

#[tokio::test]
async fn a_bad_page_under_unsent_sales_blocks_no_other_and_each_lost_one_can_be_dismissed() {
    let (till, server) = CliTill::start_hosted().await;
    till.sell(205).await;
    let records_before = find_readable_records(till.get_directory());
    zero_page(&till.get_database_path(), "records", 0.5).await;
    let lost_records: Vec<_> =
        records_before.difference(&find_readable_records(till.get_directory())).copied().collect();
    let lost_count = lost_records.len();
    assert!(lost_count > 0);

    let stderr = till.run_for_stderr(&["sync"], 3).await;
    assert!(
        stderr.contains(&format!("{lost_count} records unreadable")) && stderr.contains("may be failing"),
        "{stderr}"
    );
    assert_eq!(server.get_sales_totals().await, compute_rice_totals(205 - lost_count as i64));
    let queue = till.run_json(&["queue", "--json"]).await;
    assert_eq!((&queue["failed"], &queue["items"][0]["code"]), (&lost_count.into(), &"DAMAGED".into()));
    till.run_for_stderr(&["verify"], 1).await;

    for (uuid, _) in lost_records {
        let stderr = till.run_for_stderr(&["queue", "fix", &uuid.to_string(), "--reason", "test"], 1).await;
        assert!(stderr.contains("no readable copy"), "{stderr}");
        till.run(&["queue", "dismiss", &uuid.to_string(), "--reason", "rung again"]).await;
    }
    till.sell(lost_count).await;
    till.run(&["sync"]).await;
    till.run(&["verify"]).await;
    till.assert_sales(205).await;
    assert_eq!(server.get_sales_totals().await, compute_rice_totals(205));
}

#[tokio::test]
async fn a_hosted_till_with_no_backup_rebuilds_from_its_server_whatever_is_left_of_its_file() {
    for remaining_fraction in [Some(0.5), Some(0.0), None] {
        let (till, server) = CliTill::start_hosted().await;
        till.sell(40).await;
        till.run(&["sync"]).await;
        let path = till.get_database_path();
        let bytes = fs::read(till.get_database_path()).unwrap();
        match remaining_fraction {
            Some(fraction) => fs::write(path, &bytes[..(bytes.len() as f64 * fraction) as usize]).unwrap(),
            None => fs::remove_file(path).unwrap(),
        }
        till.assert_sales(40).await;
        assert!(till.sell(1).await["number"].as_str().unwrap().starts_with('A'));
        till.run(&["sync"]).await;
        assert_eq!(server.get_sales_totals().await, compute_rice_totals(41));
    }
}

#[tokio::test]
async fn a_main_computer_rebuilds_its_till_from_its_server_and_its_server_from_its_till() {
    let (till, _) = CliTill::start_shop("Corner shop").await;
    till.sell(20).await;
    till.run(&["sync"]).await;
    fs::remove_dir_all(till.get_directory().join("shops")).unwrap();
    till.assert_sales(20).await;

    till.sell(5).await;
    zero_page(&till.get_server_path(), "records", 0.0).await;
    till.back_up().await;
    till.assert_server_sales(25).await;

    fs::write(till.get_server_path(), [0x55; 20_000]).unwrap();
    till.assert_server_sales(25).await;
    fs::remove_file(till.get_server_path()).unwrap();
    till.assert_server_sales(25).await;
}

#[tokio::test]
async fn an_upgrade_recovers_the_sales_that_a_0_1_0_restore_dropped() {
    let data_directory = extract_fixture("0.1.0/lossy-restore.zip");
    let expected = read_expected("0.1.0", "lossy-restore");
    assert_eq!(expected["report"]["sales"], 0);
    run_for_stdout(&mut build_cli_command(data_directory.path(), &["sync"])).await;
    let report: serde_json::Value = serde_json::from_str(
        &run_for_stdout(&mut build_cli_command(data_directory.path(), &["report", "--json"])).await,
    )
    .unwrap();
    for figure in ["sales", "total"] {
        assert_eq!(report[figure], expected["report_before_restore"][figure]);
    }
}

#[tokio::test]
async fn a_changed_byte_in_the_write_ahead_log_of_a_killed_till_hides_no_later_sale() {
    // In the log's salts, in its first frame's header, in that frame's page, and far into the log.
    for offset in [17, 41, 1000, 200_000] {
        let (till, server) = CliTill::start_hosted().await;
        // While another connection is open, the write-ahead log is not checkpointed.
        let mut reader = roshid_tests::damage::connect(&till.get_database_path()).await;
        sqlx::query("SELECT * FROM till").execute(&mut reader).await.unwrap();
        for _ in 0..12 {
            till.sell(1).await;
        }
        let killed = CliTill::new_empty();
        roshid_tests::copy_directory(till.get_directory(), killed.get_directory()).unwrap();
        std::fs::remove_file(killed.get_database_path().with_extension("db-shm")).unwrap();
        let wal_path = killed.get_database_path().with_extension("db-wal");
        overwrite_bytes(&wal_path, offset as u64, &[!std::fs::read(&wal_path).unwrap()[offset]]);

        killed.assert_sales(12).await;
        killed.run(&["sync"]).await;
        assert_eq!(server.get_sales_totals().await, compute_rice_totals(12), "offset {offset}");
    }
}

#[tokio::test]
async fn with_every_database_deleted_recovery_uses_the_second_place_or_prompts_for_a_backup() {
    for is_drive_mounted in [true, false] {
        let (till, _) = CliTill::start_shop("Corner").await;
        let usb_drive = tempfile::tempdir().unwrap();
        let second_place = usb_drive.path().join("in");
        let unplugged = usb_drive.path().join("out");
        std::fs::create_dir(&second_place).unwrap();
        till.sell(3).await;
        till.run(&["backup", "--second-place", second_place.to_str().unwrap()]).await;
        std::fs::remove_dir_all(till.get_directory().join("backups")).unwrap();
        for database in [till.get_database_path(), till.get_server_path()] {
            std::fs::remove_file(database).unwrap();
        }
        if !is_drive_mounted {
            std::fs::rename(&second_place, &unplugged).unwrap();
            assert!(till.run_for_stderr(&["report"], 1).await.contains("restore a backup"));
            let backup = &roshid_store::files::list_directory(&unplugged)[0];
            till.run(&["restore", backup.to_str().unwrap()]).await;
        }
        till.sell(1).await;
        till.run(&["sync"]).await;
        till.assert_sales(4).await;
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_database_that_is_deleted_while_open_takes_no_more_sales_and_loses_none() {
    let (cli_till, server) = CliTill::start_hosted().await;
    let options = roshid_app::Options { background: false, ..Default::default() };
    let app = roshid_app::open_app(cli_till.get_directory(), options).await;
    let till = app.get_till().await.unwrap();
    till.create_sale("RICE", 1).await;
    let cart = sales::submit_item_entry(&till, "RICE", false).await.and(sales::get_cart(&till).await).unwrap().uuid;
    for extension in ["db", "db-wal", "db-shm"] {
        std::fs::remove_file(cli_till.get_database_path().with_extension(extension)).unwrap();
    }
    let request =
        serde_json::json!({ "command": "pay_cart", "args": { "cart": cart, "tenders": [{ "method": "cash" }] } });
    assert!(roshid_app::run_command(&app, request.to_string().as_bytes()).await.unwrap_err().is_damage());
    roshid_app::run_command(&app, request.to_string().as_bytes()).await.unwrap();
    app.close().await;
    cli_till.run(&["sync"]).await;
    assert_eq!(server.get_sales_totals().await, compute_rice_totals(2));
}
