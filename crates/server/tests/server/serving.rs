//! TLS, shutdown, metrics and the OpenAPI document.

use reqwest::tls::TlsInfo;
use roshid_domain::Digest;
use roshid_domain::records::Kind;
use roshid_server::{Error, Tls};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::client::create_client_builder;
use crate::environment::{SHOP, TestEnvironment, test_on_each_database};
use crate::isolation::list_operations;
use crate::pages::build_poll_query;

test_on_each_database!(a_second_listener_serves_tls_with_the_certificate_that_it_was_given);
async fn a_second_listener_serves_tls_with_the_certificate_that_it_was_given(environment: &TestEnvironment) {
    let directory = tempfile::tempdir().unwrap();
    let certificate = directory.path().join("certificate.pem");
    let key = directory.path().join("key.pem");
    let generated = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    std::fs::write(&certificate, generated.cert.pem()).unwrap();
    std::fs::write(&key, rcgen::KeyPair::generate().unwrap().serialize_pem()).unwrap();
    assert!(matches!(Tls::from_pem_files(&certificate, &key), Err(Error::Certificate(_))));
    std::fs::write(&key, generated.signing_key.serialize_pem()).unwrap();

    for tls in [
        Tls::from_pem_files(&certificate, &key).unwrap(),
        environment.server.get_or_create_certificate().await.unwrap(),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let shutdown = environment.shutdown.child_token();
        let url = format!("https://{}/health", listener.local_addr().unwrap());
        tokio::join!(environment.server.serve(listener, Some(tls.clone()), shutdown.clone()), async {
            let unverifying_client =
                create_client_builder().tls_danger_accept_invalid_certs(true).tls_info(true).build().unwrap();
            let response = unverifying_client.get(url).send().await.unwrap().error_for_status().unwrap();
            let peer_certificate = response.extensions().get::<TlsInfo>().unwrap().peer_certificate().unwrap();
            assert_eq!(Digest::compute(peer_certificate), tls.fingerprint());
            shutdown.cancel();
        });
    }
    assert_eq!(environment.client.get("/health").await.status, 200);
}

test_on_each_database!(shutdown_completes_waiting_polls);
async fn shutdown_completes_waiting_polls(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let query = build_poll_query(&till).await;
    let (page, ()) = tokio::join!(till.get_page(&query), async {
        environment.wait_for_polls(1).await;
        environment.shutdown.cancel();
    });
    assert_eq!((page.header.next.id, page.ids), (1, vec![]));
}

test_on_each_database!(a_truncated_body_logs_nothing_and_is_retryable);
async fn a_truncated_body_logs_nothing_and_is_retryable(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let body = crate::client::encode_batch(&till.create_sales(2));
    let mut stream = TcpStream::connect(environment.client.urls[0].trim_start_matches("http://")).await.unwrap();
    let token = &till.auth.token;
    let length = body.len() + 1;
    let head = format!("POST /pos/batch HTTP/1.1\r\nauthorization: Bearer {token}\r\ncontent-length: {length}\r\n\r\n");
    stream.write_all(&[head.as_bytes(), &body].concat()).await.unwrap();
    stream.shutdown().await.unwrap();
    let mut response_text = String::new();
    stream.read_to_string(&mut response_text).await.unwrap();
    assert!(response_text.is_empty() || response_text.starts_with("HTTP/1.1 408"), "{response_text}");
    assert_eq!(environment.get_totals().await.0, 0);
}

test_on_each_database!(metrics_are_for_the_operator_and_name_no_shop);
async fn metrics_are_for_the_operator_and_name_no_shop(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    environment.set_sale_limit(Some(2)).await;
    till.send_batch(&till.create_sales(3)).await;
    for client in [&environment.client, &till.client] {
        assert_eq!(client.get("/metrics").await.get_outcome(), "404 NOT_FOUND");
    }
    assert_eq!(environment.get_metric("roshid_records_logged_total").await, 2);
    assert_eq!(environment.get_metric(r#"roshid_records_refused_total{code="PLAN_LIMIT"}"#).await, 1);
    assert_eq!(environment.get_metric(r#"roshid_request_seconds_count{route="/pos/batch",status="200"}"#).await, 1);
    let text = environment.get_metrics_text().await;
    assert!(!text.contains(SHOP) && !text.contains(&till.auth.shop.id.to_string()));
}

test_on_each_database!(the_served_openapi_document_equals_the_one_in_docs);
async fn the_served_openapi_document_equals_the_one_in_docs(environment: &TestEnvironment) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/openapi.json");
    if std::env::var_os("ROSHID_UPDATE").is_some() {
        std::fs::write(path, roshid_server::get_openapi_document()).unwrap();
    }
    let documented: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let served = environment.client.get("/openapi.json").await.parse_success::<Value>();
    assert!(served == documented, "run this test with ROSHID_UPDATE=1 to rewrite docs/openapi.json");
}

#[test]
fn the_openapi_document_has_every_route_and_every_schema_that_it_names() {
    let route_calls = include_str!("../../src/http/router.rs").split(".route(\"").skip(1);
    let routes = route_calls.filter_map(|rest| rest.split('"').next()).filter(|path| *path != "/pos/{kind}");
    let mut routes = Vec::from_iter(routes.chain(Kind::ALL.iter().map(|kind| kind.get_route())));
    routes.sort_unstable();
    assert_eq!(Vec::from_iter(list_operations().into_iter().map(|(_, path, _)| path)), routes);

    let document: Value = serde_json::from_str(roshid_server::get_openapi_document()).unwrap();
    for reference in
        roshid_server::get_openapi_document().split("\"$ref\": \"#").skip(1).filter_map(|rest| rest.split('"').next())
    {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
}
