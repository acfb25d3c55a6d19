//! The real Tauri window, driven through tauri-driver. `cargo build` must have made the program first.
#![cfg(target_os = "linux")]

use anyhow::{Context, Result};
use roshid_app::{Options, setup};
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::programs::find_program;
use roshid_tests::window::{ENTER, F8, VirtualDisplay};
use roshid_tests::{OWNER, PASSWORD, TestServer, TillTestExt, wait_until};
use roshid_till::{catalog, queue, reports};

#[tokio::test(flavor = "multi_thread")]
async fn an_offline_sale_survives_a_kill_and_syncs_once_automatically() -> Result<()> {
    let mut server = TestServer::start().await;
    let data_directory = tempfile::tempdir()?;
    let app = roshid_app::open_app(data_directory.path(), Options { background: false, ..Options::default() }).await;
    setup::sign_in(&app, &server.get_url(), OWNER, PASSWORD).await?;
    let till = app.get_till().await?;
    runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
    catalog::import_products(&till, "sku,name,price\nRICE,Rice 1 kg,70\n".into(), Default::default()).await?;
    runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
    server.stop().await;

    let display = VirtualDisplay::start().await?;
    let window = display.open(&find_program("roshid"), data_directory.path()).await?;
    window.wait_for_text("#entry:focus", "").await?;
    window.press_keys(&format!("rice{ENTER}")).await?;
    window.wait_for_text("[data-line]", "Rice 1 kg").await?;
    assert!(window.launch_second_instance()?.success(), "a second launch must activate the first window and exit");
    window.kill().await?;

    let window = display.open(&find_program("roshid"), data_directory.path()).await?;
    window.wait_for_text("[data-line]", "Rice 1 kg").await.context("the open cart survives a crash")?;
    window.press_keys(F8).await?;
    window.wait_for_text("main", "A1-000001").await?;
    window.kill().await?;
    assert_eq!(server.get_sales_totals().await, (0, 0));
    assert!(!queue::is_queue_empty(&till).await?);

    let window = display.open(&find_program("roshid"), data_directory.path()).await?;
    window.wait_for_text("#entry", "").await?;
    server.resume();
    wait_until("the queue is empty", async || queue::is_queue_empty(&till).await.is_ok_and(|empty| empty)).await;
    assert_eq!(server.get_sales_totals().await, (1, 7000));
    assert_eq!(reports::get_summary(&till, Default::default()).await?.sales, 1);
    window.kill().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_till_whose_database_is_destroyed_rebuilds_it_from_the_embedded_server_and_reports_it() -> Result<()> {
    let data_directory = tempfile::tempdir()?;
    let app = roshid_app::open_app(data_directory.path(), Options { background: false, ..Options::default() }).await;
    setup::start_shop(&app, "Corner shop", "BD", "Rahim", "2468").await?;
    let till = app.get_till().await?;
    till.create_product("RICE", "70", "100").await;
    for _ in 0..3 {
        till.create_sale("RICE", 1).await;
    }
    runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
    app.close().await;
    std::fs::write(roshid_till::get_shop_path(data_directory.path(), till.shop_id), [0xab; 8192])?;

    let display = VirtualDisplay::start().await?;
    let window = display.open(&find_program("roshid"), data_directory.path()).await?;
    window.wait_for_text("h1", "Damage was found on the disk").await?;
    window.wait_for_text(".strong dd", "3").await?;
    window.wait_for_text("button:focus", "Continue").await?;
    window.press_keys(ENTER).await?;
    window.wait_for_text("input:focus", "").await?;
    window.press_keys(&format!("2468{ENTER}")).await?;
    window.wait_for_text("[role=alert]", "may be failing").await?;
    window.kill().await
}
