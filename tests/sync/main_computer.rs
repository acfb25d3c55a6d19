//! A shop with an embedded server, over TLS on loopback: pairing, revocation, take-over and moving to a hosted server.

use std::net::SocketAddr;

use roshid_app::setup;
use roshid_domain::ErrorCode;
use roshid_server::Server;
use roshid_sync::address::SHARING_PORT;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::{OWNER, PASSWORD, TestServer, TillTestExt, wait_until};
use roshid_till::queue::QueueList::{Blocked, Waiting};
use roshid_till::{enrollment, settings};
use serde_json::json;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tower::ServiceExt;

use crate::computer::{Computer, allocate_loopback_address, start_paired_computers};
use crate::shop::compute_rice_totals;

/// A real server with another certificate.
struct Impostor {
    server: Server,
    _directory: TempDir,
}

impl Impostor {
    async fn start(address: SocketAddr) -> Self {
        let directory = TempDir::new().expect("a temporary directory");
        let options = roshid_server::Options { metrics_token: Some("token".into()), ..Default::default() };
        let server = Server::open(&directory.path().join("db").to_string_lossy(), options).await.expect("a server");
        let socket = TcpListener::bind(address).await.expect("the address");
        let tls = server.get_or_create_certificate().await;
        let serving = server.clone();
        tokio::spawn(async move { serving.serve(socket, Some(tls.expect("a certificate")), Default::default()).await });
        Self { server, _directory: directory }
    }

    async fn assert_no_requests(&self) {
        let mut has_counted_request = Vec::new();
        for _ in 0..2 {
            let request = axum::http::Request::get("/metrics").header("authorization", "Bearer token");
            let Ok(response) =
                self.server.build_router().oneshot(request.body(String::new()).expect("a request")).await;
            let metrics = axum::body::to_bytes(response.into_body(), usize::MAX).await.expect("the metrics");
            has_counted_request.push(String::from_utf8_lossy(&metrics).contains("route="));
        }
        assert_eq!(
            has_counted_request,
            [false, true],
            "the first request that the impostor counts must be the first /metrics request"
        );
    }
}

#[tokio::test]
async fn sales_sync_both_ways_between_paired_computers() {
    let (main, _, second) = start_paired_computers().await;
    assert_eq!([main.sell_rice(1).await, second.sell_rice(1).await], [["A1-000001"], ["B1-000001"]]);
    main.wait_for_sales(2).await;
    second.wait_for_sales(2).await;
}

#[tokio::test]
async fn a_mistyped_code_pairs_nothing_and_the_right_one_pairs_once() {
    let main = Computer::new().await;
    let second = Computer::new().await;
    let third = Computer::new().await;
    main.start_shop().await;
    let code = main.create_pairing_code().await;
    let mistyped = format!("{}{}", u8::from(code.starts_with('0')), &code[1..]);
    assert_eq!(second.pair(main.address, &mistyped).await, Err(ErrorCode::WrongPairingCode));
    assert_eq!(second.pair(main.address, &code).await, Ok(()));
    assert_eq!(third.pair(main.address, &code).await, Err(ErrorCode::WrongPairingCode));
    assert_eq!(third.app.get_till().await.err().map(|error| error.code), Some(ErrorCode::NoShop));
}

#[tokio::test]
async fn a_man_in_the_middle_with_another_certificate_never_receives_the_pairing_code() {
    let main = Computer::new().await;
    let second = Computer::new().await;
    main.start_shop().await;
    let code = main.create_pairing_code().await;
    let impostor_address = (allocate_loopback_address(), SHARING_PORT).into();
    let impostor = Impostor::start(impostor_address).await;
    assert_eq!(second.pair(impostor_address, &code).await, Err(ErrorCode::WrongPairingCode));
    impostor.assert_no_requests().await;
    assert_eq!(second.pair(main.address, &code).await, Ok(()));
}

#[tokio::test]
async fn an_impostor_at_the_main_computers_address_gets_no_token_and_no_sale() {
    let (main, _, second) = start_paired_computers().await;
    main.app.close().await;
    let impostor = Impostor::start(main.address).await;
    second.sell_rice(1).await;
    second.wait_for_queue_state(Waiting, "CERTIFICATE").await;
    let result = second.run("set_server_address", json!({ "address": main.address })).await;
    assert_eq!(result.unwrap_err().code, ErrorCode::Certificate);
    impostor.assert_no_requests().await;
}

#[tokio::test]
async fn a_revoked_till_keeps_its_sales_for_when_it_is_paired_again() {
    let (main, _, second) = start_paired_computers().await;
    let second_id = settings::get_overview(&*second.get_till().await).await.unwrap().till;
    enrollment::revoke_till(&*main.get_till().await, second_id).await.unwrap();
    second.sell_rice(2).await;
    second.wait_for_queue_state(Blocked, "TILL_REVOKED").await;
    assert_eq!(main.get_till().await.get_sales_totals().await, compute_rice_totals(0));
    second.join(&main).await;
    assert_eq!(second.sell_rice(1).await, ["B1-000003"]);
    main.wait_for_sales(3).await;
}

#[tokio::test]
async fn a_second_till_takes_over_from_a_lost_main_computer_with_every_sale_that_it_had_pulled() {
    let (main, recovery_code, second) = start_paired_computers().await;
    main.sell_rice(3).await;
    second.sell_rice(2).await;
    second.wait_for_sales(5).await;
    main.app.close().await;
    second.sell_rice(1).await;

    assert_eq!(setup::take_over(&second.app, "1111").await.unwrap_err().code, ErrorCode::WrongRecoveryCode);
    setup::take_over(&second.app, &recovery_code).await.unwrap();
    runner::sync_once(second.get_till().await.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    let third = Computer::new().await;
    third.join(&second).await;
    third.wait_for_sales(6).await;
    assert_eq!([second.sell_rice(1).await, third.sell_rice(1).await], [["B1-000004"], ["C1-000001"]]);
}

#[tokio::test]
async fn a_shop_moves_to_a_hosted_server_with_its_history_and_its_tills_follow() {
    let (main, _, second) = start_paired_computers().await;
    main.sell_rice(2).await;
    second.sell_rice(2).await;
    main.wait_for_sales(4).await;
    let hosted = TestServer::start().await;
    setup::move_shop(&main.app, &hosted.get_url(), OWNER, PASSWORD).await.unwrap();
    second.sell_rice(1).await;
    wait_until("the hosted server has the history", async || hosted.get_sales_totals().await == compute_rice_totals(4))
        .await;

    setup::sign_in(&second.app, &hosted.get_url(), OWNER, PASSWORD).await.unwrap();
    main.wait_for_sales(5).await;
    second.wait_for_sales(5).await;
    assert_eq!(hosted.get_sales_totals().await, compute_rice_totals(5));
}
