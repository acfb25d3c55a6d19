//! Fix and Dismiss apply once, whenever the original arrives and however often the till is restored.

use roshid_domain::ErrorCode;
use roshid_tests::{ProxyAction, TillTestExt, build_upload_response};
use roshid_till::queue::{self, ResolutionAction};
use serde_json::json;
use uuid::Uuid;

use crate::shop::{Shop, compute_rice_totals};

/// Forges a rejection of every queued record, which the server never receives.
async fn forge_rejections(shop: &Shop) {
    shop.proxy.set_upload_rule(|request| {
        let build_rejection =
            |upload: &roshid_tests::Upload| (422, json!({ "code": "OUT_OF_STOCK", "uuid": upload.uuid }));
        let (status, body) = build_upload_response(&request.path, &request.uploads, build_rejection);
        ProxyAction::forge(status, body)
    });
    shop.till.try_sync().await;
}

async fn resolve_and_sync(shop: &Shop, failed_uuid: Uuid, action: ResolutionAction) {
    queue::resolve_record(&shop.till, failed_uuid, &action, "checked").await.expect("the record is resolved");
    shop.proxy.clear_rule();
    shop.till.try_sync().await;
}

/// A second resolution of one record is rejected, since the server has the first.
async fn dismiss_second_resolution(shop: &Shop, kind: &str) {
    let queue = shop.till.list_queue_items().await;
    let rejected: Vec<_> = queue.iter().map(|item| (item.kind.as_str(), item.code.as_deref())).collect();
    assert_eq!(rejected, [(kind, Some("KEY_REUSED"))]);
    let result = queue::resolve_record(&shop.till, queue[0].uuid, &ResolutionAction::Override, "checked").await;
    assert_eq!(result.expect_err("a second fix").0.code, ErrorCode::DecidedTwice);
    resolve_and_sync(shop, queue[0].uuid, ResolutionAction::Dismiss { money_kept: true }).await;
}

#[tokio::test]
async fn a_fixed_sale_counts_once_whether_its_original_arrives_before_or_after() {
    let shop = Shop::open().await;
    let other = shop.add_till().await;
    for (sale_count, arrives_first) in [(1, true), (2, false)] {
        let sale = shop.till.create_sale("RICE", 1).await.uuid;
        forge_rejections(&shop).await;
        let original = shop.proxy.list_upload_requests().remove(0);
        if arrives_first {
            shop.proxy.deliver(&original).await;
            other.sync_fully().await;
        }
        resolve_and_sync(&shop, sale, ResolutionAction::Override).await;
        assert_eq!(shop.proxy.deliver(&original).await, 200);
        shop.assert_converged(&[&other], compute_rice_totals(sale_count)).await;
    }
}

#[tokio::test]
async fn a_sale_dismissed_before_and_after_a_restore_has_its_money_kept_once() {
    let mut shop = Shop::open().await;
    let sale = shop.till.create_sale("RICE", 1).await.uuid;
    forge_rejections(&shop).await;
    let copy = shop.till.copy_data().await;
    resolve_and_sync(&shop, sale, ResolutionAction::Dismiss { money_kept: true }).await;
    shop.till.restore(&copy).await;
    resolve_and_sync(&shop, sale, ResolutionAction::Dismiss { money_kept: true }).await;
    dismiss_second_resolution(&shop, "dismissal").await;
    shop.assert_converged(&[&shop.add_till().await], compute_rice_totals(0)).await;
}

#[tokio::test]
async fn a_restored_till_applies_the_fix_that_it_has_pulled() {
    let mut shop = Shop::open().await;
    let sale = shop.till.create_sale("RICE", 1).await.uuid;
    let copy = shop.till.copy_data().await;
    forge_rejections(&shop).await;
    resolve_and_sync(&shop, sale, ResolutionAction::Override).await;
    shop.till.restore(&copy).await;
    // It pulls the first fix while the original is still waiting.
    shop.proxy.set_upload_rule(|_| ProxyAction::forge(503, ""));
    shop.till.try_sync().await;
    forge_rejections(&shop).await;
    resolve_and_sync(&shop, sale, ResolutionAction::Override).await;
    shop.assert_converged(&[&shop.add_till().await], compute_rice_totals(1)).await;
}

#[tokio::test]
async fn a_sale_fixed_before_and_after_a_restore_counts_once() {
    let mut shop = Shop::open().await;
    let sale = shop.till.create_sale("RICE", 1).await.uuid;
    forge_rejections(&shop).await;
    let copy = shop.till.copy_data().await;
    resolve_and_sync(&shop, sale, ResolutionAction::Override).await;
    shop.till.restore(&copy).await;
    resolve_and_sync(&shop, sale, ResolutionAction::Override).await;
    dismiss_second_resolution(&shop, "sale").await;
    shop.assert_converged(&[&shop.add_till().await], compute_rice_totals(1)).await;
}

#[tokio::test]
async fn a_fix_of_a_failed_fix_also_voids_the_original_sale() {
    let shop = Shop::open().await;
    let sale = shop.till.create_sale("RICE", 1).await.uuid;
    forge_rejections(&shop).await;
    let original = shop.proxy.list_upload_requests().remove(0);
    queue::resolve_record(&shop.till, sale, &ResolutionAction::Override, "checked").await.unwrap();
    forge_rejections(&shop).await;
    let [first_fix] = &shop.till.list_queue_items().await[..] else { panic!("a fix is one record") };
    resolve_and_sync(&shop, first_fix.uuid, ResolutionAction::Override).await;
    assert_eq!(shop.proxy.deliver(&original).await, 200);
    shop.assert_converged(&[&shop.add_till().await], compute_rice_totals(1)).await;
}
