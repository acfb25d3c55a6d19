//! The full export and the support bundle.

use std::fs;

use roshid_app::{App, bundles, setup};
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::TillTestExt;
use tempfile::TempDir;

use crate::app::{self, unzip};

const PIN: &str = "80417263";

/// Returns a main computer with one synced and one waiting sale, its directory and its recovery code.
async fn start_shop_with_sales() -> (App, TempDir, String) {
    let directory = TempDir::new().unwrap();
    let app = app::open_test_app(directory.path()).await;
    let code = setup::start_shop(&app, "Mudi", "BD", "Owner", PIN).await.unwrap();
    let till = app.get_till().await.unwrap();
    till.create_product("TEA", "10", "100").await;
    till.create_sale("TEA", 1).await;
    runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    till.create_sale("TEA", 2).await;
    (app, directory, code)
}

#[tokio::test]
async fn the_full_export_and_the_support_bundle_hold_no_secret() {
    let (app, _data_directory, code) = start_shop_with_sales().await;
    let output_directory = TempDir::new().unwrap();
    let export = unzip(&fs::read(bundles::export_everything(&app, output_directory.path()).await.unwrap()).unwrap());
    let names: Vec<_> = export.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["products.csv", "customers.csv", "records-001.jsonl", "receipt-lines-001.csv"]);
    assert_eq!(export[3].1.matches("TEA").count(), 2);
    let bundle = unzip(&bundles::export_support_bundle(&app).await.unwrap().contents.0);
    assert!(bundle[0].1.contains("version") && !bundle[0].1.contains("TEA"));
    let token = app.get_till().await.unwrap().sync_client().get_endpoint().await.unwrap().token.unwrap();
    for (name, text) in export.iter().chain(&bundle) {
        for secret in ["argon2", PIN, &token, &code, &code.replace('-', "")] {
            assert!(!text.contains(secret), "{name} holds {secret}");
        }
    }
}
