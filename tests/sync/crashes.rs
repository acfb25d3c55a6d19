//! A till whose process is killed, or whose sync future is dropped, at any point.

use std::collections::HashSet;
use std::future::poll_fn;
use std::pin::pin;
use std::process::Stdio;
use std::sync::Arc;
use std::task::Poll;

use roshid_sync::status;
use roshid_tests::programs::{build_cli_command, parse_json_lines, run_for_stdout, write_order_file};
use roshid_tests::{ProxyAction, TillTestExt};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::Notify;

use crate::shop::{Shop, compute_rice_totals, sell_rice};

/// Drops `future` after `wakeup_count` wakeups. Returns false if it had not completed by then.
async fn completes_within(mut wakeup_count: usize, future: impl Future) -> bool {
    let mut future = pin!(future);
    poll_fn(|context| match future.as_mut().poll(context) {
        Poll::Pending if wakeup_count > 0 => {
            wakeup_count -= 1;
            Poll::Pending
        }
        polled => Poll::Ready(polled.is_ready()),
    })
    .await
}

#[tokio::test]
async fn a_crash_at_any_point_of_a_pulled_page_skips_no_record_and_applies_none_twice() {
    let mut shop = Shop::open().await;
    let other = shop.add_till().await;
    sell_rice(&other, 20).await;
    other.sync_fully().await;
    let before = status::get_sync_state(shop.till.sync_client()).await.unwrap().pulled;
    for wakeup_count in 0.. {
        let is_complete = completes_within(wakeup_count, shop.till.try_sync()).await;
        shop.till.restart(|_| ()).await;
        let has_cursor_advanced = status::get_sync_state(shop.till.sync_client()).await.unwrap().pulled > before;
        assert_eq!(
            shop.till.get_sales_totals().await,
            compute_rice_totals(if has_cursor_advanced { 20 } else { 0 }),
            "after {wakeup_count} wakings"
        );
        if is_complete {
            break;
        }
    }
    shop.assert_converged(&[&other], compute_rice_totals(20)).await;
}

#[tokio::test]
async fn a_sync_dropped_at_any_point_blocks_no_sale_and_loses_none() {
    let shop = Shop::open().await;
    let mut sale_count = 0;
    loop {
        shop.till.create_sale("RICE", 1).await;
        sale_count += 1;
        if completes_within(sale_count, shop.till.try_sync()).await {
            break;
        }
    }
    shop.assert_converged(&[], compute_rice_totals(sale_count as i64)).await;
}

#[tokio::test]
async fn sigkill_while_selling_and_syncing_neither_loses_nor_duplicates_a_confirmed_sale() {
    const ORDER_COUNT: usize = 40;
    let shop = Shop::open().await;
    let mut numbers = HashSet::new();
    let data_path = shop.till.get_data_path();
    shop.till.data_directory.close().await;
    for round in 0..5 {
        let order_file = write_order_file(ORDER_COUNT);
        let mut seller =
            build_cli_command(data_path, &["sell"]).arg(&order_file).stdout(Stdio::piped()).spawn().unwrap();
        let mut reader = BufReader::new(seller.stdout.take().unwrap());
        let mut stdout = String::new();
        for _ in 0..=round * 5 {
            reader.read_line(&mut stdout).await.unwrap();
        }
        seller.kill().await.unwrap();
        reader.read_to_string(&mut stdout).await.unwrap();
        let stored_count = parse_json_lines(
            &run_for_stdout(&mut build_cli_command(data_path, &["report", "--json"])).await,
        )[0]["sales"]
            .as_u64()
            .unwrap();
        assert!(stored_count as usize >= numbers.len() + stdout.lines().count());

        // It is killed when its first, second or third request reaches the proxy: before or just after the server
        // receives it.
        let reached = Arc::new(Notify::new());
        let mut requests = 0;
        let trigger = reached.clone();
        shop.proxy.set_rule(move |_| {
            requests += 1;
            if requests > round % 3 {
                trigger.notify_one();
            }
            if round == 0 { ProxyAction::Hang } else { ProxyAction::Forward }
        });
        let mut syncer = build_cli_command(data_path, &["sync"]).stderr(Stdio::null()).spawn().unwrap();
        reached.notified().await;
        syncer.kill().await.unwrap();

        let repeated_stdout = run_for_stdout(build_cli_command(data_path, &["sell"]).arg(&order_file)).await;
        assert!(repeated_stdout.starts_with(&stdout), "a confirmed sale has a different result when repeated");
        numbers.extend(parse_json_lines(&repeated_stdout).iter().map(|result| result["number"].to_string()));
    }
    shop.proxy.clear_rule();
    run_for_stdout(&mut build_cli_command(data_path, &["sync"])).await;
    assert_eq!(
        (numbers.len(), shop.server.get_sales_totals().await),
        (5 * ORDER_COUNT, compute_rice_totals(5 * ORDER_COUNT as i64))
    );
}

/// A killed process's writes stay in the page cache. Only this order of system calls also survives a power failure.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_sales_result_is_printed_only_after_its_fsync() {
    let shop = Shop::open().await;
    let trace = tempfile::NamedTempFile::new().unwrap();
    shop.till.data_directory.close().await;
    let order_file = write_order_file(5);
    // With -z, each call is shown once, when it has returned.
    let strace =
        ["strace", "-fyz", "-s9000", "-etrace=write,pwrite64,fsync,fdatasync", "-o", trace.path().to_str().unwrap()];
    let stdout = run_for_stdout(
        roshid_tests::programs::build_wrapped_cli_command(&strace, shop.till.get_data_path(), &["sell"])
            .arg(&order_file),
    )
    .await;
    let trace = std::fs::read_to_string(trace.path()).unwrap();
    let calls: Vec<&str> = trace.lines().collect();
    let is_call = |call: &str, name: &str, substring: &str| {
        call.split(',').next().unwrap().contains(name) && call.contains(substring)
    };
    assert_eq!(parse_json_lines(&stdout).len(), 5);
    for result in parse_json_lines(&stdout) {
        let uuid = result["uuid"].as_str().unwrap();
        let before = &calls[..calls.iter().position(|call| is_call(call, "write(1<", uuid)).unwrap()];
        let wal_calls: Vec<_> = before.iter().filter(|call| is_call(call, ".db-wal>", "")).collect();
        assert!(
            wal_calls.iter().any(|call| is_call(call, "pwrite64(", uuid)),
            "{uuid} was confirmed before it was written"
        );
        assert!(
            is_call(wal_calls.last().unwrap(), "sync(", ""),
            "{uuid} was confirmed before the write-ahead log was synced"
        );
    }
}
