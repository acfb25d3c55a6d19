//! Selling, restoring and backing up on a small tmpfs that is full.

use std::fs;
use std::path::Path;

use roshid_tests::programs::{build_cli_command, parse_json_lines, run_for_stdout, write_order_file};
use roshid_tests::{copy_directory, list_file_names};
use tempfile::TempDir;

use super::{run_in_namespaces, run_shell};
use crate::cli_till::{CliTill, build_damaged_shop};
use crate::shop::Shop;

#[tokio::test]
#[ignore = "needs unshare to create user, network and mount namespaces"]
async fn a_sale_on_a_full_disk_fails_with_a_clear_error_and_none_is_lost() {
    run_in_namespaces(async {
        run_shell("mount -t tmpfs -o size=4m none /run").await;
        let shop = Shop::open().await;
        let data_path = Path::new("/run/till");
        let filler_path = Path::new("/run/ballast");
        shop.till.data_directory.close().await;
        copy_directory(shop.till.get_data_path(), data_path).unwrap();
        let order_file = write_order_file(60);
        let mut confirmed = String::new();
        // First with no space even to open the database, and then with space for a few sales.
        for free_bytes in [0, 400_000] {
            assert!(fs::write(filler_path, vec![0; 4 << 20]).is_err());
            let filler = fs::File::options().write(true).open(filler_path).unwrap();
            filler.set_len(filler.metadata().unwrap().len() - free_bytes).unwrap();
            let output = build_cli_command(data_path, &["sell"]).arg(&order_file).output().await.unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && stderr.contains("disk is full"), "{stderr}");
            confirmed = String::from_utf8(output.stdout).unwrap();
            assert_eq!(confirmed.is_empty(), free_bytes == 0);
        }
        fs::remove_file(filler_path).unwrap();
        run_for_stdout(&mut build_cli_command(data_path, &["sync"])).await;
        assert_eq!(
            shop.server.get_sales_totals().await,
            crate::shop::compute_rice_totals(parse_json_lines(&confirmed).len() as i64)
        );
        let stdout = run_for_stdout(build_cli_command(data_path, &["sell"]).arg(&order_file)).await;
        assert!(
            stdout.starts_with(&confirmed) && stdout.contains("-000060"),
            "the numbers have a gap, or changed: {stdout}"
        );
    })
    .await;
}

#[tokio::test]
#[ignore = "needs unshare to create user, network and mount namespaces"]
async fn a_restore_on_a_full_disk_reports_it_and_recovers_everything_once_there_is_free_space() {
    run_in_namespaces(async {
        let (till, _, backup) = build_damaged_shop().await;
        run_shell("mount -t tmpfs -o size=8m none /run").await;
        let data_path = Path::new("/run/till");
        let filler_path = Path::new("/run/ballast");
        let mut failure_count = 0;
        for free_bytes in [0, 300_000, 700_000, 1_000_000, 1_400_000, 2_000_000] {
            copy_directory(till.get_directory(), data_path).unwrap();
            assert!(fs::write(filler_path, vec![0; 8 << 20]).is_err());
            let filler = fs::File::options().write(true).open(filler_path).unwrap();
            filler.set_len(filler.metadata().unwrap().len() - free_bytes).unwrap();
            let attempt = build_cli_command(data_path, &["restore", &backup]).output().await.unwrap();
            let stderr = String::from_utf8_lossy(&attempt.stderr);
            assert!(attempt.status.success() || stderr.contains("disk is full"), "{free_bytes}: {stderr}");
            failure_count += usize::from(!attempt.status.success());

            drop(filler);
            fs::remove_file(filler_path).unwrap();
            run_for_stdout(&mut build_cli_command(data_path, &["restore", &backup])).await;
            assert!(
                run_for_stdout(&mut build_cli_command(data_path, &["report", "--json"]))
                    .await
                    .contains(r#""sales":24"#),
                "{free_bytes}"
            );
            run_for_stdout(&mut build_cli_command(data_path, &["sync"])).await;
        }
        assert!(failure_count >= 4);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs unshare to create user, network and mount namespaces"]
async fn a_full_usb_drive_loses_its_oldest_copies_first_and_an_unmounted_one_is_reported_missing() {
    run_in_namespaces(async {
        let (till, _) = CliTill::start_shop("Corner shop").await;
        let mount_point = TempDir::new().unwrap();
        let usb_drive = mount_point.path().to_string_lossy();
        let size = fs::metadata(till.back_up().await).unwrap().len();
        run_shell(&format!(
            "mount -t tmpfs -o size={} none {usb_drive}; echo photo > {usb_drive}/photo.jpg",
            size * 3 + 40_000
        ))
        .await;
        let back_up = async |exit_code| till.run_for_stderr(&["backup", "--second-place", &usb_drive], exit_code).await;
        for _ in 0..6 {
            assert!(!back_up(0).await.contains("same disk"));
        }
        let names = list_file_names(mount_point.path());
        assert!(names.len() <= 4 && names[0] == "photo.jpg" && names.last().unwrap().contains("-n7."), "{names:?}");

        run_shell(&format!("cd {usb_drive}; ls roshid* | head -n -1 | xargs rm; cat /dev/zero > film.mp4 || true"))
            .await;
        assert!(back_up(1).await.contains("no room for another backup"));
        assert_eq!(list_file_names(mount_point.path()), ["film.mp4", "photo.jpg", names.last().unwrap()]);

        run_shell(&format!("umount {usb_drive}")).await;
        assert!(back_up(1).await.contains("is the drive plugged in?"));
        assert_eq!(list_file_names(mount_point.path()), [""; 0]);
    })
    .await;
}
