//! Creating backups: their order, retention and encryption, and the copy in the second place.

use std::fs;
use std::io::Read;
use std::path::Path;

use futures_util::future::join_all;
use roshid_app::backups;
use roshid_backup::{Backups, DamagePolicy};
use roshid_outbox::{Clock as _, SystemEnvironment};
use roshid_store::files::list_directory;
use roshid_tests::damage::connect;
use roshid_tests::fixtures::extract_fixture;
use roshid_tests::programs::{build_cli_command, run_for_stdout};
use roshid_tests::{DAY, TillTestExt, list_file_names};
use tempfile::TempDir;

use crate::cli_till::CliTill;
use crate::computer::Computer;

const AGE_HEADER: &[u8] = b"age-encryption.org/v1\n";

/// The file's bytes, and those of its members if it is a zip.
fn read_contents(path: &Path) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    if let Ok(mut zip) = zip::ZipArchive::new(fs::File::open(path).unwrap()) {
        (0..zip.len()).for_each(|index| drop(zip.by_index(index).unwrap().read_to_end(&mut bytes)));
    }
    bytes
}

async fn read_token(till: &CliTill) -> String {
    sqlx::query_scalar("SELECT token FROM till").fetch_one(&mut connect(&till.get_database_path()).await).await.unwrap()
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

#[tokio::test]
async fn retention_keeps_a_week_of_days_and_three_months_whatever_is_dated_2099() {
    let (till, _) = CliTill::start_shop("Corner shop").await;
    let first = till.back_up().await;
    let directory = till.get_directory().join("backups");
    let prefix = list_file_names(&directory)[0][.."roshid-backup-abcdef".len()].to_owned();
    let build_name = |date: &str| format!("{prefix}-{date}-120000000.zip");
    let mut kept = ["02-20", "03-03", "03-04", "03-05", "03-06", "03-07", "03-08"]
        .map(|day| build_name(&format!("2026-{day}")))
        .to_vec();
    kept.extend((1..=7).map(|day| build_name(&format!("2099-01-0{day}"))));
    kept.extend(["roshid-backup-others-2019-01-01-120000000.zip".into(), "notes.txt".into()]);
    let expired = ["2026-01-31", "2026-02-10", "2026-03-01", "2026-03-02"].map(build_name);
    for name in kept.iter().chain(&expired) {
        fs::write(directory.join(name), "old").unwrap();
    }
    // Which day and month the first backup fell in must not matter.
    fs::remove_file(first).unwrap();
    let newest = till.back_up().await;
    kept.push(Path::new(&newest).file_name().unwrap().to_string_lossy().into());
    kept.sort();
    assert_eq!(list_file_names(&directory), kept);
    let listed = Backups::new(till.get_directory()).get_status(SystemEnvironment.now()).backups;
    assert_eq!(
        (listed[0].path.as_path(), listed[1].path.clone()),
        (newest.as_ref(), directory.join(build_name("2026-03-08")))
    );
}

#[tokio::test]
async fn backups_keep_their_creation_order_when_the_clock_is_set_back() {
    let (till, _) = CliTill::start_shop("Corner shop").await;
    let backups = Backups::new(till.get_directory());
    let mut paths = Vec::new();
    for days_ahead in [0, 200, 1] {
        let now = SystemEnvironment.now() + days_ahead * DAY;
        let backup = backups.create(DamagePolicy::Refuse, now).await.unwrap().unwrap();
        paths.insert(0, backup.path);
    }
    assert_eq!(
        backups.get_status(SystemEnvironment.now()).backups.into_iter().map(|backup| backup.path).collect::<Vec<_>>(),
        paths
    );
}

#[tokio::test]
async fn the_pre_upgrade_backup_is_exempt_from_retention_and_restores() {
    let data_directory = extract_fixture("0.1.0/main-computer.zip");
    run_for_stdout(&mut build_cli_command(data_directory.path(), &["backup"])).await;
    let backups = Backups::new(data_directory.path());
    for days_ahead in (0..9).map(|month| month * 31) {
        backups.create(DamagePolicy::Refuse, SystemEnvironment.now() + days_ahead * DAY).await.unwrap();
    }
    let paths = list_directory(&data_directory.path().join("backups"));
    let upgrade_backup = paths.iter().find(|path| path.to_string_lossy().contains("upgrade")).unwrap();
    let new_computer = CliTill::new_empty();
    run_for_stdout(new_computer.build_command(&["restore"]).arg(upgrade_backup)).await;
    let expected = roshid_tests::fixtures::read_expected("0.1.0", "main-computer");
    assert_eq!(new_computer.run_json(&["report", "--json"]).await["total"], expected["report"]["total"]);
}

#[tokio::test]
async fn concurrent_backups_all_succeed() {
    let (till, _) = CliTill::start_shop("Corner shop").await;
    let mut paths = join_all((0..6).map(|_| till.back_up())).await;
    paths.sort();
    paths.dedup();
    assert!(paths.len() == 6 && paths.iter().all(|path| Path::new(path).exists()), "{paths:?}");
}

#[tokio::test]
async fn a_copy_is_encrypted_and_opens_elsewhere_only_with_the_code_that_it_was_made_under() {
    let (till, old_code) = CliTill::start_shop("Corner shop").await;
    let usb_drive = TempDir::new().unwrap();
    till.sell(2).await;
    let new_code = till.run(&["recovery-code", "new"]).await.trim().to_owned();
    run_for_stdout(till.build_command(&["backup", "--second-place"]).arg(usb_drive.path())).await;
    let copy = list_directory(usb_drive.path()).remove(0);
    let contents = read_contents(&copy);
    assert!(
        contents.starts_with(AGE_HEADER)
            && !contains(&contents, &read_token(&till).await)
            && !contains(&contents, "argon2")
    );
    run_for_stdout(till.build_command(&["restore"]).arg(&copy)).await;

    let new_computer = CliTill::new_empty();
    let copy = copy.to_string_lossy();
    assert!(new_computer.run_for_stderr(&["restore", &copy], 1).await.contains("ROSHID_RECOVERY_CODE"));
    let rejected_restore =
        new_computer.build_command(&["restore", &copy]).env("ROSHID_RECOVERY_CODE", old_code).output().await.unwrap();
    assert!(contains(&rejected_restore.stderr, "not the one that this backup was made under"));
    run_for_stdout(new_computer.build_command(&["restore", &copy]).env("ROSHID_RECOVERY_CODE", new_code)).await;
    new_computer.assert_sales(2).await;
}

#[tokio::test]
async fn a_hosted_shop_is_backed_up_without_its_token_until_it_has_a_code_and_then_every_copy_is_encrypted() {
    let (till, _server) = CliTill::start_hosted().await;
    let usb_drive = TempDir::new().unwrap();
    till.sell(2).await;
    let stderr = till.run_for_stderr(&["backup", "--second-place", &usb_drive.path().to_string_lossy()], 0).await;
    assert!(stderr.contains("not encrypted") && stderr.contains("same disk"), "{stderr}");
    let contents = read_contents(&list_directory(usb_drive.path())[0]);
    assert!(contains(&contents, "A1-000002") && !contains(&contents, &read_token(&till).await));

    let code = till.run(&["recovery-code", "new"]).await.trim().to_owned();
    till.sell(1).await;
    till.back_up().await;
    let copies = list_directory(usb_drive.path());
    assert!(copies.len() == 2 && copies.iter().all(|copy| fs::read(copy).unwrap().starts_with(AGE_HEADER)));
    let new_computer = CliTill::new_empty();
    run_for_stdout(new_computer.build_command(&["restore"]).arg(&copies[0]).env("ROSHID_RECOVERY_CODE", code)).await;
    new_computer.assert_sales(2).await;
}

#[tokio::test]
async fn a_missing_second_place_is_reported_and_the_local_backup_is_still_made() {
    use roshid_domain::ErrorCode::{PlaceInside, PlaceMissing};
    let computer = Computer::new().await;
    let drive = TempDir::new().unwrap();
    computer.start_shop().await;
    let app = &computer.app;
    let usb_drive = drive.path().join("stick");
    assert_eq!(backups::set_second_place(app, Some(usb_drive.clone()), false).await.unwrap_err().code, PlaceMissing);
    assert_eq!(
        backups::set_second_place(app, Some(computer.directory.path().join("shops")), false).await.unwrap_err().code,
        PlaceInside
    );
    fs::create_dir(&usb_drive).unwrap();
    backups::set_second_place(app, Some(usb_drive.clone()), false).await.unwrap();
    let copied = backups::create_and_copy_backup(app).await.unwrap().at;

    fs::remove_dir_all(&usb_drive).unwrap();
    computer.get_till().await.create_sale("RICE", 1).await;
    assert_eq!(backups::create_and_copy_backup(app).await.unwrap_err().code, PlaceMissing);
    let status = backups::get_backup_status(app).await.unwrap();
    assert_eq!((status.state.copied, status.state.error.unwrap().code), (Some(copied), PlaceMissing));
    assert!(status.backups[0].at > copied && !usb_drive.exists());

    fs::create_dir(&usb_drive).unwrap();
    backups::create_and_copy_backup(app).await.unwrap();
    assert_eq!(
        (backups::get_backup_status(app).await.unwrap().state.error, list_file_names(&usb_drive).len()),
        (None, 1)
    );
}
