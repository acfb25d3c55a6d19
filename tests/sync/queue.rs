//! Only an acknowledgement removes a sale from the queue, and any other response leaves it in the correct list.

use std::process::Stdio;
use std::time::Duration;

use roshid_domain::ErrorCode;
use roshid_server::PolicyChange;
use roshid_tests::programs::{build_command, find_program, run_for_stdout};
use roshid_tests::{
    OWNER, PASSWORD, Proxy, ProxyAction, RecordedRequest, SHOP, TestTill, TillTestExt, Upload, build_plain_settings,
    build_upload_response, wait_until,
};
use roshid_till::queue::QueueList::{Blocked, Failed, Waiting};
use roshid_till::queue::{self, ResolutionAction};
use roshid_till::{catalog, enrollment};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};
use uuid::Uuid;

use crate::shop::{Shop, build_name_form, compute_rice_totals, repeat_queue_state, seed_shop, sell_rice};

#[tokio::test]
async fn a_redirect_blocks_the_sale_and_the_server_logs_no_request_for_its_target() {
    let directory = tempfile::tempdir().unwrap();
    let build_server_command = |arguments: &[&str]| {
        let mut process = build_command(find_program("roshid-server"));
        process.arg("--database").arg(directory.path().join("server.db")).args(arguments).env("ROSHID_LOG", "info");
        process
    };
    run_for_stdout(&mut build_server_command(&["account", "add", OWNER])).await;
    run_for_stdout(&mut build_server_command(&["shop", "add", SHOP, "--owner", OWNER, "--currency", "BDT"])).await;
    let log = directory.path().join("log");
    let mut serving = build_server_command(&["serve", "--listen", "127.0.0.1:0"]);
    let mut serving = serving.stdout(Stdio::piped()).stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap();
    let listening = BufReader::new(serving.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let url = listening.trim_start_matches("listening on ");
    let count_requests =
        |path: &str| std::fs::read_to_string(&log).unwrap().matches(&format!(r#""path":"{path}""#)).count();

    let proxy = Proxy::start(url).await;
    let till = TestTill::join(&proxy.url).await;
    seed_shop(&till).await;
    till.sync_fully().await;
    for (queued_count, status) in (1..).zip([302, 301, 303, 307, 308]) {
        let headers = vec![("location", format!("{url}/health"))];
        proxy.set_upload_rule(move |_| ProxyAction::Forge { status, headers: headers.clone(), body: String::new() });
        till.create_sale("RICE", 1).await;
        till.try_sync().await;
        assert_eq!(till.list_queued_sales().await, repeat_queue_state(queued_count, Blocked, "REDIRECTED"));
    }
    assert_eq!(count_requests("/health"), 0);

    // Control: the redirect target responds with 200, and the log does record a request for it.
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    assert_eq!(client.get(format!("{url}/health")).send().await.unwrap().status(), 200);
    assert_eq!(count_requests("/health"), 1);
    proxy.clear_rule();
    till.sync_fully().await;
}

#[tokio::test]
async fn a_200_that_is_not_its_acknowledgement_leaves_a_sale_waiting() {
    let forgeries: [fn(&RecordedRequest) -> ProxyAction; 5] = [
        |_| ProxyAction::forge(200, ""),
        |_| ProxyAction::forge(200, "<h1>Log in to Wi-Fi</h1>"),
        |request| ProxyAction::forge(200, String::from_utf8_lossy(&request.uploads[0].bytes)),
        |request| {
            let acknowledge_other_uuid =
                |upload: &Upload| (200, Upload { uuid: Uuid::new_v4(), ..upload.clone() }.build_acknowledgement(7));
            ProxyAction::forge(200, build_upload_response(&request.path, &request.uploads, acknowledge_other_uuid).1)
        },
        |_| ProxyAction::TruncateResponse,
    ];
    let shop = Shop::open().await;
    for (forgery, queued_count) in forgeries.into_iter().flat_map(|forgery| [(forgery, 1), (forgery, 3)]) {
        sell_rice(&shop.till, queued_count).await;
        shop.proxy.set_upload_rule(forgery);
        shop.till.try_sync().await;
        assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(queued_count, Waiting, "NOT_A_RECEIPT"));
        shop.proxy.clear_rule();
        shop.till.sync_fully().await;
    }
    shop.assert_converged(&[], compute_rice_totals(20)).await;
}

#[tokio::test]
async fn a_sale_whose_response_is_lost_is_on_the_server_once() {
    let shop = Shop::open().await;
    for (queued_count, sale_count) in [(1, 1), (3, 4)] {
        sell_rice(&shop.till, queued_count).await;
        shop.proxy.set_upload_rule(|_| ProxyAction::DropResponse);
        shop.till.try_sync().await;
        assert_eq!(shop.server.get_sales_totals().await, compute_rice_totals(sale_count));
        assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(queued_count, Waiting, "CONNECTION_LOST"));
        shop.proxy.clear_rule();
        shop.assert_converged(&[], compute_rice_totals(sale_count)).await;
    }
}

#[tokio::test]
async fn a_frozen_shops_sales_are_blocked_cannot_be_removed_and_sync_unchanged_when_it_is_unfrozen() {
    let shop = Shop::open().await;
    let frozen = |frozen| PolicyChange { frozen: Some(frozen), ..PolicyChange::default() };
    shop.server.change_policy(frozen(true)).await;
    let sale = shop.till.create_sale("RICE", 1).await.uuid;
    let before = queue::export_queue(&shop.till.data_directory, None).await.unwrap().contents.0;
    // First the real server's response, and then other statuses with the same code.
    for status in [None, Some(402), Some(403), Some(422)] {
        let problem = json!({ "code": "SUBSCRIPTION_FROZEN", "uuid": sale });
        shop.proxy.set_upload_rule(move |_| {
            status.map_or(ProxyAction::Forward, |status| ProxyAction::forge(status, &problem))
        });
        shop.till.try_sync().await;
        assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(1, Blocked, "SUBSCRIPTION_FROZEN"));
        let dismissed =
            queue::resolve_record(&shop.till, sale, &ResolutionAction::Dismiss { money_kept: false }, "tidying up")
                .await;
        assert_eq!(dismissed.unwrap_err().0.code, ErrorCode::NotFailed);
    }
    shop.server.change_policy(frozen(false)).await;
    shop.proxy.clear_rule();
    shop.assert_converged(&[], compute_rice_totals(1)).await;
    assert_eq!(shop.proxy.list_upload_requests()[0].uploads[0].bytes, before.trim_ascii_end());
}

#[tokio::test]
async fn a_plan_limit_blocks_only_the_sales_beyond_it() {
    let shop = Shop::open().await;
    let limit = |limit| PolicyChange { sale_limit: Some(limit), ..PolicyChange::default() };
    shop.server.change_policy(limit(Some(2))).await;
    sell_rice(&shop.till, 5).await;
    shop.till.change_product(shop.rice, build_name_form("Miniket")).await;
    shop.till.try_sync().await;
    assert_eq!(
        (shop.till.list_queued_sales().await, shop.till.list_queue_items().await.len()),
        (repeat_queue_state(3, Blocked, "PLAN_LIMIT"), 3)
    );
    shop.server.change_policy(limit(None)).await;
    shop.assert_converged(&[], compute_rice_totals(5)).await;
}

#[tokio::test]
async fn queued_sales_stay_listed_under_other_accounts_and_sync_only_to_their_own_shop() {
    let mut shop = Shop::open().await;
    sell_rice(&shop.till, 5).await;
    shop.server.add_account("new", PASSWORD).await.unwrap();
    assert_eq!(shop.till.sign_in(&shop.proxy.url, "new").await.unwrap_err().0.code, ErrorCode::ShopRequired);
    assert_eq!(shop.till.list_queued_sales().await.len(), 5);

    enrollment::sign_out(&shop.till.data_directory).await.unwrap();
    shop.till.try_sync().await;
    assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(5, Blocked, "SIGNED_OUT"));

    shop.server.open_shop("rival", "rival", &build_plain_settings("Rival")).await;
    shop.till.sign_in(&shop.proxy.url, "rival").await.unwrap();
    shop.till.restart(|_| ()).await;
    shop.till.try_sync().await;
    assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(5, Blocked, "WRONG_SHOP"));
    assert_eq!(shop.server.get_shop("rival").await.unwrap().record_count, 1, "it holds its settings and nothing else");

    shop.till.sign_in(&shop.proxy.url, OWNER).await.unwrap();
    shop.assert_converged(&[], compute_rice_totals(5)).await;
}

#[tokio::test]
async fn of_five_sales_the_refused_second_fails_and_the_other_four_sync() {
    let shop = Shop::open().await;
    shop.refuse_oversells().await;
    shop.till.create_sale("RICE", 1).await;
    let oversold = shop.till.create_sale("OIL", 2).await.uuid;
    sell_rice(&shop.till, 3).await;
    assert_eq!(shop.till.try_sync().await.pushed_count, 4);
    assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(1, Failed, "OUT_OF_STOCK"));
    assert_eq!(
        (shop.till.list_queue_items().await[0].uuid, shop.server.get_sales_totals().await),
        (oversold, compute_rice_totals(4))
    );
}

#[tokio::test]
async fn of_two_edits_that_reach_the_server_in_reverse_order_the_later_one_wins() {
    let shop = Shop::open().await;
    let is_first = |upload: &Upload| String::from_utf8_lossy(&upload.bytes).contains("First");
    shop.proxy.set_upload_rule(move |request| {
        if request.uploads.iter().any(is_first) { ProxyAction::forge(504, "") } else { ProxyAction::Forward }
    });
    for (name, pushed) in [("First", 0), ("Second", 1)] {
        shop.till.change_product(shop.rice, build_name_form(name)).await;
        assert_eq!(shop.till.try_sync().await.pushed_count, pushed);
    }
    shop.proxy.clear_rule();
    assert_eq!(shop.till.try_sync().await.pushed_count, 1);
    let other = shop.add_till().await;
    assert_eq!(catalog::get_product(&other, shop.rice).await.unwrap().product.name, "Second");
    shop.assert_converged(&[&other], compute_rice_totals(0)).await;
}

#[tokio::test]
async fn a_sale_is_retried_automatically_after_one_server_error() {
    let shop = Shop::open().await;
    let mut error = Some(ProxyAction::forge(502, "<h1>Bad gateway</h1>"));
    shop.proxy.set_upload_rule(move |_| error.take().unwrap_or(ProxyAction::Forward));
    let _background = shop.till.spawn_sync_loop();
    shop.till.create_sale("RICE", 1).await;
    wait_until("the sale syncs", async || shop.till.list_queue_items().await.is_empty()).await;
    let attempts = shop.proxy.list_upload_requests();
    assert_eq!((attempts.len(), shop.server.get_sales_totals().await), (2, compute_rice_totals(1)));
    assert!(
        attempts[1].received_at - attempts[0].received_at < Duration::from_secs(45),
        "it waited for the idle timer, not one back-off"
    );
}

#[tokio::test]
async fn sales_made_while_the_server_is_down_sync_automatically_when_it_returns() {
    let mut shop = Shop::open().await;
    let till = shop.add_till().await;
    shop.server.stop().await;
    let _background = till.spawn_sync_loop();
    sell_rice(&till, 3).await;
    wait_until("the queue shows UNREACHABLE", async || {
        till.list_queued_sales().await == repeat_queue_state(3, Waiting, "UNREACHABLE")
    })
    .await;
    shop.server.resume();
    wait_until("the sales sync", async || till.list_queue_items().await.is_empty()).await;
    assert_eq!(shop.server.get_sales_totals().await, compute_rice_totals(3));
}
