//! A wrong clock causes a warning and corrupts no data.

use roshid_app::repair;
use roshid_domain::Quantity;
use roshid_outbox::{Clock as _, SystemEnvironment};
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::status;
use roshid_tests::{DAY, MINUTE, ProxyAction, TillTestExt, wait_until};
use roshid_till::{Till, catalog, sales, settings};

use crate::computer::{Computer, start_paired_computers};
use crate::shop::{RICE_PRICE, Shop, build_name_form, build_stock_form, compute_rice_totals};

#[tokio::test]
async fn a_clock_three_days_slow_causes_a_warning_and_records_get_the_servers_time() {
    let shop = Shop::open().await;
    assert_eq!(status::get_sync_state(shop.till.sync_client()).await.unwrap().clock.wrong_by, None);
    shop.till.clock.shift(-3 * DAY);
    shop.till.sync_fully().await;
    let wrong_by = status::get_sync_state(shop.till.sync_client()).await.unwrap().clock.wrong_by.unwrap();
    assert!((wrong_by - 3 * DAY).abs() < 5 * MINUTE);
    shop.till.create_sale("RICE", 1).await;
    assert!((shop.till.list_queue_items().await[0].at.unwrap() - SystemEnvironment.now()).abs() < 5 * MINUTE);
}

#[tokio::test]
async fn a_clock_set_back_mid_shift_corrupts_no_receipt_number_edit_or_stock() {
    let shop = Shop::open().await;
    shop.till.change_product(shop.rice, build_name_form("Earlier")).await;
    shop.till.create_sale("RICE", 1).await;
    shop.till.change_product(shop.rice, build_stock_form("10")).await;
    shop.till.sync_fully().await;
    shop.till.clock.shift(-3 * DAY);
    assert!(status::get_sync_state(shop.till.sync_client()).await.unwrap().clock.wrong_by.is_some());
    shop.till.change_product(shop.rice, build_name_form("Later")).await;
    assert_eq!(shop.till.create_sale("RICE", 2).await.number, "A1-000002");

    let other = shop.add_till().await;
    shop.assert_converged(&[&other], (2, 3 * RICE_PRICE)).await;
    let rice = catalog::get_product(&other, shop.rice).await.unwrap();
    assert_eq!((rice.product.name.as_str(), rice.stock), ("Later", Some(Quantity(8000))));
}

#[tokio::test]
async fn retries_continue_when_the_clock_is_set_back_during_a_backoff() {
    let shop = Shop::open().await;
    let mut error = Some(ProxyAction::forge(503, ""));
    let clock = shop.till.clock.clone();
    shop.proxy
        .set_upload_rule(move |_| error.take().inspect(|_| clock.shift(-400 * DAY)).unwrap_or(ProxyAction::Forward));
    let _background = shop.till.spawn_sync_loop();
    shop.till.create_sale("RICE", 1).await;
    wait_until("the sale syncs", async || shop.server.get_sales_totals().await == compute_rice_totals(1)).await;
}

const YEAR_2001: i64 = 978_307_200_000;
const YEAR_2099: i64 = 4_070_908_800_000;

/// Makes a sale, and returns the absolute difference between its timestamp and `true_time`.
async fn measure_sale_time_error(till: &Till, true_time: i64) -> i64 {
    let filter =
        roshid_till::sales::ReceiptFilter { uuid: Some(till.create_sale("RICE", 1).await.uuid), ..Default::default() };
    (sales::list_receipts(till, &filter, 0, 1).await.unwrap().receipts[0].at - true_time).abs()
}

#[tokio::test]
async fn a_main_computer_that_boots_in_2001_or_2099_is_the_one_warned_and_takes_the_other_tills_date() {
    for wrong_time in [YEAR_2001, YEAR_2099] {
        let (mut main, _, second) = start_paired_computers().await;
        main.app.close().await;
        for clock in [&main.clock, &second.clock] {
            clock.reboot_after(DAY);
        }
        main.clock.set(wrong_time);
        main.reopen().await;
        repair::sync_with_repair(&second.app, REQUEST_TIMEOUT).await.unwrap();
        let main_till = main.get_till().await;
        let second_till = second.get_till().await;
        wait_until("the main computer has the date", async || !main_till.store().get_clock_status().is_suspect).await;

        assert!(status::get_sync_state(main_till.sync_client()).await.unwrap().clock.wrong_by.is_some());
        let status = status::get_sync_state(second_till.sync_client()).await.unwrap().clock;
        assert_eq!((status.is_suspect, status.wrong_by, status.peer_time), (false, None, None));
        for till in [main_till, second_till] {
            assert!(measure_sale_time_error(&till, SystemEnvironment.now() + DAY).await < 5 * MINUTE);
        }
    }
}

#[tokio::test]
async fn a_single_till_whose_clock_resets_keeps_selling_and_prompts_for_the_date_at_every_boot() {
    let mut computer = Computer::new().await;
    computer.start_shop().await;
    for day in [1, 2] {
        computer.app.close().await;
        computer.clock.reboot_after(0);
        computer.clock.set(YEAR_2001);
        computer.reopen().await;
        let till = computer.get_till().await;
        assert!(status::get_sync_state(till.sync_client()).await.unwrap().clock.is_suspect);
        assert!(
            measure_sale_time_error(&till, SystemEnvironment.now() + (day - 1) * (DAY + 10 * MINUTE)).await
                < 5 * MINUTE
        );

        let true_time = SystemEnvironment.now() + day * DAY;
        let in_dhaka = chrono::DateTime::from_timestamp_millis(true_time + 6 * 60 * MINUTE).unwrap().naive_utc();
        let year_2001 = chrono::NaiveDate::from_ymd_opt(2001, 1, 1).unwrap();
        assert!(settings::set_time(&till, year_2001, in_dhaka.time()).await.is_err());
        settings::set_time(&till, in_dhaka.date(), in_dhaka.time()).await.unwrap();
        assert!(!status::get_sync_state(till.sync_client()).await.unwrap().clock.is_suspect);
        computer.clock.advance(10 * MINUTE);
        assert!(measure_sale_time_error(&till, true_time + 10 * MINUTE).await < 5 * MINUTE);
    }
}

#[tokio::test]
async fn a_servers_wrong_time_does_not_propagate_to_its_tills() {
    for wrong_time in [YEAR_2001, YEAR_2099, SystemEnvironment.now() + 400 * DAY] {
        let shop = Shop::open().await;
        shop.server.clock.set(wrong_time);
        shop.till.sync_fully().await;
        assert!(status::get_sync_state(shop.till.sync_client()).await.unwrap().clock.peer_time.is_some());
        assert!(measure_sale_time_error(&shop.till, SystemEnvironment.now()).await < 5 * MINUTE);
    }
}

#[tokio::test]
async fn a_clock_corrected_while_offline_gives_correct_timestamps() {
    for (error, hours_off) in
        [(-3 * DAY, 0), (3 * DAY, 0), (90 * MINUTE, 0), (-400 * DAY, 10), (3 * DAY, 10), (-3 * DAY, 10)]
    {
        let shop = Shop::open().await;
        shop.till.clock.shift(error);
        shop.till.sync_fully().await;
        shop.till.clock.shift(-error);
        if hours_off > 0 {
            shop.till.clock.reboot_after(hours_off * 60 * MINUTE);
        }
        let true_time = SystemEnvironment.now() + hours_off * 60 * MINUTE;
        assert!(measure_sale_time_error(&shop.till, true_time).await < 5 * MINUTE, "{error}, {hours_off}");
    }
}

#[tokio::test]
async fn a_record_dated_in_the_future_does_not_make_a_count_hide_another_tills_later_sale() {
    // A jump to 2099 is rejected as implausible, but one of 200 days may be a shop that was closed.
    for (jump, is_count) in
        [(YEAR_2099 - SystemEnvironment.now(), false), (200 * DAY, false), (3 * DAY, false), (200 * DAY, true)]
    {
        let shop = Shop::open().await;
        shop.refuse_oversells().await;
        let offline_till = shop.add_till().await;
        shop.till.clock.shift(jump);
        shop.till.create_sale("RICE", 1).await;
        if is_count {
            shop.till.change_product(shop.rice, build_stock_form("9000")).await;
        }
        shop.till.clock.shift(-jump);
        shop.till.change_product(shop.rice, build_stock_form("400")).await;
        offline_till.clock.advance(2 * MINUTE);
        offline_till.create_sale("RICE", 7).await;

        shop.assert_converged(&[&offline_till, &shop.add_till().await], (2, 8 * RICE_PRICE)).await;
        assert_eq!(
            catalog::get_product(&offline_till, shop.rice).await.unwrap().stock,
            Some(Quantity(393_000)),
            "{jump}"
        );
    }
}

/// Only Linux reads its root certificates from `SSL_CERT_FILE`.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_certificate_is_validated_against_the_manually_set_date_and_not_the_system_clock() {
    use roshid_tests::programs::{build_cli_command, build_command, find_program, run_for_stdout};
    use tokio::io::AsyncBufReadExt;

    let directory = tempfile::tempdir().unwrap();
    let mut parameters = rcgen::CertificateParams::new(["127.0.0.1".into()]).unwrap();
    parameters.not_before = rcgen::date_time_ymd(2061, 1, 1);
    parameters.not_after = rcgen::date_time_ymd(2061, 4, 1);
    let key = rcgen::KeyPair::generate().unwrap();
    std::fs::write(directory.path().join("cert.pem"), parameters.self_signed(&key).unwrap().pem()).unwrap();
    std::fs::write(directory.path().join("key.pem"), key.serialize_pem()).unwrap();
    let build_server_command = |arguments: &str| {
        let mut server = build_command(find_program("roshid-server"));
        server.current_dir(directory.path()).args(["--database", "server.db"]).args(arguments.split(' '));
        server
    };
    run_for_stdout(&mut build_server_command("account add owner")).await;
    let mut serve = build_server_command("serve --listen 127.0.0.1:0 --tls-cert cert.pem --tls-key key.pem");
    let mut server = serve.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = tokio::io::BufReader::new(server.stdout.take().unwrap()).lines();
    let url = lines.next_line().await.unwrap().unwrap().replace("listening on ", "");

    let build_till_command = |arguments: &[&str]| {
        let mut till = build_cli_command(&directory.path().join("till"), arguments);
        till.env("SSL_CERT_FILE", directory.path().join("cert.pem"));
        till
    };
    run_for_stdout(&mut build_till_command(&["start", "Corner", "--country", "BD"])).await;
    let rejected_move = build_till_command(&["move-to", &url, "owner"]).output().await.unwrap();
    assert!(String::from_utf8_lossy(&rejected_move.stderr).contains("certificate") && !rejected_move.status.success());
    run_for_stdout(&mut build_till_command(&["clock", "--set", "2061-02-01 09:00"])).await;
    run_for_stdout(&mut build_till_command(&["move-to", &url, "owner"])).await;
}

#[tokio::test]
async fn data_from_0_1_0_that_is_first_opened_with_a_clock_years_ahead_asks_for_the_date() {
    let data_directory = roshid_tests::fixtures::extract_fixture("0.1.0/main-computer.zip");
    let clock = std::sync::Arc::new(roshid_tests::Clock::default());
    let [fixture_time, year_2050] = ["2027-01-08T12:00:00Z", "2050-01-01T00:00:00Z"]
        .map(|time| time.parse::<chrono::DateTime<chrono::Utc>>().unwrap());
    clock.set(year_2050.timestamp_millis());
    let options = roshid_app::Options { background: false, environment: clock, ..Default::default() };
    let status =
        roshid_app::open_app(data_directory.path(), options).await.get_till().await.unwrap().store().get_clock_status();
    assert!(status.is_suspect && (status.now - fixture_time.timestamp_millis()).abs() < DAY, "{status:?}");
}
