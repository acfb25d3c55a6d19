//! A restore, an upgrade or a take-over that is killed loses nothing and can be completed.

use std::fs;
use std::path::{Path, PathBuf};

use futures_util::{StreamExt, stream};
use roshid_tests::copy_directory;
use roshid_tests::programs::{build_command, run_for_stdout};
use tempfile::TempDir;

use crate::cli_till::{CliTill, build_damaged_shop};

/// Set it to kill at every write, which takes about half an hour. Otherwise the kills are spread evenly.
const EXHAUSTIVE_VARIABLE: &str = "ROSHID_TEST_EVERY_WRITE";
const SAMPLED_KILL_COUNT: usize = 30;

async fn build_preload_library(directory: &Path) -> PathBuf {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/sync/recovery/kill_at_write.c");
    let library = directory.join("kill.so");
    run_for_stdout(build_command("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&library)).await;
    library
}

/// Runs a command on copies of `original`, killed at one write after another, and passes each copy to `check` with the
/// number of that write.
async fn kill_at_each_write(
    original: &CliTill,
    arguments: &[&str],
    recovery_code: &str,
    check: impl AsyncFn(CliTill, usize),
) {
    let temporary_directory = TempDir::new().unwrap();
    let library = build_preload_library(temporary_directory.path()).await;
    let log = temporary_directory.path().join("writes");
    let run_on_copy = async |variable: &str, value: &str| {
        let copy = CliTill::new_empty();
        copy_directory(original.get_directory(), copy.get_directory()).unwrap();
        let mut command = copy.build_command(arguments);
        command.env("LD_PRELOAD", &library).env("ROSHID_RECOVERY_CODE", recovery_code).env(variable, value);
        (command.output().await.unwrap().status, copy)
    };
    assert!(run_on_copy("WRITE_LOG", &log.to_string_lossy()).await.0.success());
    let calls = fs::read_to_string(log).unwrap();
    let is_exhaustive = std::env::var_os(EXHAUSTIVE_VARIABLE).is_some();
    // Database writes between two flushes are nearly equivalent, so a sample omits them.
    let write_numbers: Vec<usize> = (1..)
        .zip(calls.lines())
        .filter(|(_, call)| is_exhaustive || *call != "pwrite64")
        .map(|(write_number, _)| write_number)
        .collect();
    let step = if is_exhaustive { 1 } else { write_numbers.len().div_ceil(SAMPLED_KILL_COUNT) };
    let kill_and_check = async |write_number: usize| {
        let (status, copy) = run_on_copy("KILL_AT_WRITE", &write_number.to_string()).await;
        check(copy, write_number).await;
        status.code().is_none()
    };
    let outcomes: Vec<bool> =
        stream::iter(write_numbers.into_iter().step_by(step)).map(&kill_and_check).buffer_unordered(2).collect().await;
    let kill_count = outcomes.iter().filter(|was_killed| **was_killed).count();
    println!("killed at {kill_count} of {} writes", calls.lines().count());
    assert!(kill_count * 10 >= outcomes.len() * 9, "only {kill_count} of {} runs were killed", outcomes.len());
}

#[tokio::test]
async fn a_restore_that_is_killed_at_any_write_loses_nothing() {
    let (till, recovery_code, backup) = build_damaged_shop().await;
    kill_at_each_write(&till, &["restore", &backup], &recovery_code, async |copy, write_number| {
        // A user may either restore again or continue.
        let arguments: &[&str] = if write_number % 2 == 0 { &["restore", &backup] } else { &["verify"] };
        copy.run(arguments).await;
        copy.assert_sales(24).await;
        copy.assert_server_sales(24).await;
    })
    .await;
}

#[tokio::test]
async fn an_upgrade_that_is_killed_at_any_write_still_recovers_what_a_0_1_0_restore_dropped() {
    let till = CliTill::new_empty();
    let fixture = roshid_tests::fixtures::extract_fixture("0.1.0/lossy-restore.zip");
    copy_directory(fixture.path(), till.get_directory()).unwrap();
    kill_at_each_write(&till, &["report"], "", async |copy, write_number| {
        assert_eq!(copy.run_json(&["report", "--json"]).await["sales"], 60, "killed at write {write_number}");
    })
    .await;
}

#[tokio::test]
async fn a_take_over_that_is_killed_at_any_write_can_be_finished() {
    let (till, mut server) = CliTill::start_hosted().await;
    let recovery_code = till.run(&["recovery-code", "new"]).await.trim().to_owned();
    till.sell(5).await;
    till.run(&["sync"]).await;
    server.stop().await;
    kill_at_each_write(&till, &["take-over"], &recovery_code, async |copy, _| {
        // Either the till still uses the old server, or the take-over is completed at its next start.
        if !copy.build_command(&["sync"]).output().await.unwrap().status.success() {
            run_for_stdout(copy.build_command(&["take-over"]).env("ROSHID_RECOVERY_CODE", &recovery_code)).await;
        }
        copy.assert_server_sales(5).await;
    })
    .await;
}
