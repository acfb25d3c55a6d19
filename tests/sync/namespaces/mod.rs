//! Tests that change network interfaces or mounts, each in Linux namespaces of its own.
//!
//! Not every machine allows `unshare`, so they are `#[ignore]`d, and fail if they are run without it. `scripts/test`
//! selects them by this module's name.

mod discovery;
mod full_disk;

use roshid_tests::programs::{build_command, run_for_stdout};

/// Set in the child process that runs inside the namespaces.
const CHILD_VARIABLE: &str = "ROSHID_TEST_IN_NAMESPACES";

/// Reruns the calling test in a child process with new user, network and mount namespaces, and awaits `body` there.
async fn run_in_namespaces(body: impl Future<Output = ()>) {
    if std::env::var_os(CHILD_VARIABLE).is_some() {
        run_shell("ip link set lo up").await;
        return body.await;
    }
    let test_name = std::thread::current().name().expect("a test's thread has the test's name").to_owned();
    let test_binary = std::env::current_exe().expect("the test binary has a path");
    let mut child = build_command("unshare");
    child.args(["--map-root-user", "--net", "--mount"]).arg(test_binary);
    child.args(["--exact", &test_name, "--include-ignored", "--nocapture"]).env(CHILD_VARIABLE, "1");
    let stdout = run_for_stdout(&mut child).await;
    assert!(stdout.contains(" 1 passed"), "the child process did not run {test_name}: {stdout}");
}

async fn run_shell(script: &str) {
    run_for_stdout(build_command("sh").args(["-ec", script])).await;
}
