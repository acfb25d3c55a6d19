//! Pushing a backlog: batch halving, poison records, Retry-After, collapsed edits and the drain lock.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use roshid_outbox::SystemEnvironment;
use roshid_sync::connector::{NetworkConnector, REQUEST_TIMEOUT};
use roshid_sync::runner;
use roshid_tests::{ProxyAction, TillTestExt, wait_until};
use roshid_till::queue::QueueList::Waiting;
use roshid_till::{DataDirectory, Dependencies, catalog};
use tokio::sync::broadcast;

use crate::shop::{Shop, build_name_form, build_price_form, compute_rice_totals, repeat_queue_state, sell_rice};

fn list_batch_sizes(shop: &Shop) -> Vec<usize> {
    shop.proxy.list_upload_requests().iter().map(|request| request.uploads.len()).collect()
}

#[tokio::test]
async fn a_batch_that_is_too_large_is_halved_until_it_fits_and_later_ones_grow_again() {
    let shop = Shop::open().await;
    for (status, sale_count) in [(413, 32), (502, 64)] {
        sell_rice(&shop.till, 16).await;
        shop.proxy.set_upload_rule(move |request| {
            if request.uploads.len() > 1 { ProxyAction::forge(status, "") } else { ProxyAction::Forward }
        });
        shop.till.sync_fully().await;
        let sent = shop.proxy.list_upload_requests();
        let first_single_index = sent.iter().position(|request| request.path == "/pos/sales").unwrap();
        assert!(
            first_single_index >= 3
                && list_batch_sizes(&shop)[..=first_single_index].windows(2).all(|pair| pair[1] == pair[0] / 2)
        );

        sell_rice(&shop.till, 16).await;
        shop.proxy.clear_rule();
        shop.assert_converged(&[], compute_rice_totals(sale_count)).await;
        assert!(list_batch_sizes(&shop).iter().any(|size| *size >= 4), "{:?}", list_batch_sizes(&shop));
    }
}

#[tokio::test]
async fn a_request_with_no_response_times_out_and_leaves_the_sales_waiting() {
    let shop = Shop::open().await;
    sell_rice(&shop.till, 2).await;
    shop.proxy.set_rule(|_| ProxyAction::Hang);
    runner::sync_once(shop.till.sync_client(), Duration::from_millis(200)).await.unwrap();
    assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(2, Waiting, "TIMED_OUT"));
    shop.proxy.clear_rule();
    shop.assert_converged(&[], compute_rice_totals(2)).await;
}

#[tokio::test]
async fn a_poison_sale_is_marked_stuck_with_its_last_error_while_the_others_sync() {
    let shop = Shop::open().await;
    let poison = shop.till.create_sale("RICE", 1).await.uuid;
    shop.proxy.set_upload_rule(move |request| {
        let has_poison = request.uploads.iter().any(|upload| upload.uuid == poison);
        if has_poison { ProxyAction::forge(500, r#"{"detail":"internal error"}"#) } else { ProxyAction::Forward }
    });
    for round in 1..=5 {
        sell_rice(&shop.till, 3).await;
        assert_eq!(shop.till.try_sync().await.pushed_count, 3);
        let queue = shop.till.list_queue_items().await;
        assert_eq!((queue.len(), queue[0].uuid, queue[0].list, queue[0].stuck), (1, poison, Waiting, round == 5));
        assert!(queue[0].detail.as_ref().unwrap().contains("internal error"));
    }
    shop.proxy.clear_rule();
    shop.assert_converged(&[], compute_rice_totals(16)).await;
}

#[tokio::test]
async fn retry_after_is_honoured_even_if_another_sale_is_made() {
    let shop = Shop::open().await;
    let mut throttle_response =
        Some(ProxyAction::Forge { status: 429, headers: vec![("retry-after", "3".into())], body: String::new() });
    shop.proxy.set_upload_rule(move |_| throttle_response.take().unwrap_or(ProxyAction::Forward));
    let _background = shop.till.spawn_sync_loop();
    shop.till.create_sale("RICE", 1).await;
    wait_until("the first attempt is made", async || !shop.proxy.list_upload_requests().is_empty()).await;
    shop.till.create_sale("RICE", 1).await;
    wait_until("both sales sync", async || shop.till.list_queue_items().await.is_empty()).await;
    let attempts = shop.proxy.list_upload_requests();
    assert!(attempts[1].received_at - attempts[0].received_at >= Duration::from_secs(3));
}

#[tokio::test]
async fn a_pull_honours_retry_after_too() {
    let shop = Shop::open().await;
    shop.proxy.set_rule(|_| ProxyAction::Forge {
        status: 503,
        headers: vec![("retry-after", "3".into())],
        body: String::new(),
    });
    let _background = shop.till.spawn_sync_loop();
    let list_pulls = || {
        shop.proxy.list_requests().into_iter().filter(|request| request.path.contains("changes")).collect::<Vec<_>>()
    };
    wait_until("the pull is retried", async || list_pulls().len() > 1).await;
    assert!(list_pulls()[1].received_at - list_pulls()[0].received_at >= Duration::from_secs(3));
}

#[tokio::test]
async fn unsent_edits_collapse_into_one_and_a_possibly_delivered_edit_does_not() {
    let mut shop = Shop::open().await;
    let other = shop.add_till().await;
    shop.server.stop().await;
    for form in [build_name_form("One"), build_price_form("80"), build_name_form("Two")] {
        other.change_product(shop.rice, form).await;
        other.try_sync().await;
        assert_eq!(other.list_queue_items().await.len(), 1);
    }
    shop.server.resume();
    shop.assert_converged(&[&other], compute_rice_totals(0)).await;
    let rice = catalog::get_product(&shop.till, shop.rice).await.unwrap().product;
    assert_eq!((rice.name.as_str(), rice.price.map(|price| price.0)), ("Two", Some(8000)));

    shop.proxy.set_upload_rule(|_| ProxyAction::DropResponse);
    shop.till.change_product(shop.rice, build_name_form("Three")).await;
    shop.till.try_sync().await;
    shop.till.change_product(shop.rice, build_name_form("Four")).await;
    assert_eq!(shop.till.list_queue_items().await.len(), 2);
}

#[tokio::test]
async fn three_concurrent_syncs_of_one_database_send_each_sale_once() {
    let shop = Shop::open().await;
    sell_rice(&shop.till, 20).await;
    let dependencies = Dependencies { environment: Arc::new(SystemEnvironment), connector: Arc::new(NetworkConnector) };
    let data_directories = join_all(
        [(); 3]
            .map(|()| DataDirectory::open(shop.till.get_data_path(), dependencies.clone(), broadcast::Sender::new(1))),
    );
    let tills: Vec<_> =
        data_directories.await.into_iter().map(|data_directory| data_directory.unwrap().get_till().unwrap()).collect();
    shop.proxy.clear_rule();
    let outcome = join_all(tills.iter().map(|till| runner::sync_once(till.sync_client(), REQUEST_TIMEOUT))).await;
    assert!(outcome.into_iter().all(|outcome| outcome.unwrap().is_pull_complete));
    assert_eq!(list_batch_sizes(&shop), [20]);
    shop.assert_converged(&[], compute_rice_totals(20)).await;
}
