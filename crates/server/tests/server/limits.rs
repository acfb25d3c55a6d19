//! Requests that are too large or malformed.

use reqwest::Method;
use roshid_protocol::{MAX_BATCH_BYTES, MAX_BATCH_RECORDS, SignInRequest, TillRegistration};
use serde_json::json;

use crate::client::{TestResponse, build_registration, build_sign_in_request, encode_batch};
use crate::environment::{OWNER, TestEnvironment, test_on_each_database};

const ZSTD: &[(&str, &str)] = &[("content-encoding", "zstd")];

test_on_each_database!(a_body_over_its_limit_is_rejected_entirely);
async fn a_body_over_its_limit_is_rejected_entirely(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let sale_line = encode_batch([&till.create_sale()]);
    let too_many_lines = [&sale_line[..], &b"x y\n".repeat(MAX_BATCH_RECORDS)].concat();
    let too_many_bytes = [sale_line.clone(), vec![b' '; MAX_BATCH_BYTES]].concat();
    // A gibibyte once decompressed.
    let highly_compressed = zstd::bulk::compress(&too_many_bytes, 1).unwrap().repeat(128);
    for (path, headers, body) in [
        ("/pos/batch", &[][..], &too_many_lines),
        ("/pos/batch", &[], &too_many_bytes),
        ("/pos/batch", ZSTD, &highly_compressed),
        ("/pos/sales", &[], &too_many_bytes),
        ("/pos/status", &[], &too_many_bytes),
        ("/auth/sign-in", &[], &too_many_bytes),
    ] {
        assert_eq!(till.client.post_bytes(path, headers, &body[..]).await.get_outcome(), "413 TOO_LARGE", "{path}");
    }
    assert_eq!(environment.get_totals().await.0, 0);
    assert_eq!(
        till.client.post_bytes("/pos/batch", &[], &too_many_bytes[..MAX_BATCH_BYTES]).await.list_outcomes(),
        ["200"]
    );
}

test_on_each_database!(an_unauthenticated_large_batch_still_gets_its_error_response);
async fn an_unauthenticated_large_batch_still_gets_its_error_response(environment: &TestEnvironment) {
    assert_eq!(
        environment.client.post_bytes("/pos/batch", &[], vec![0; MAX_BATCH_BYTES]).await.get_outcome(),
        "401 SIGNED_OUT"
    );
}

test_on_each_database!(a_malformed_request_gets_a_coded_problem);
async fn a_malformed_request_gets_a_coded_problem(environment: &TestEnvironment) {
    let till = environment.sign_in_owner_till(1).await;
    let compressed = zstd::bulk::compress(&encode_batch(&till.create_sales(3)), 1).unwrap();
    let build_named_request = |name: &str| SignInRequest {
        till: TillRegistration { name: name.into(), ..build_registration(2) },
        ..build_sign_in_request(OWNER, 2)
    };
    let mut attach_request = json!(build_sign_in_request(OWNER, 2));
    attach_request["attach"] = json!({"id": "0000000000000005", "name": "Shop", "currency": "no such"});
    for response in [
        till.client.post_bytes("/pos/batch", ZSTD, "not zstd").await,
        till.client.post_bytes("/pos/batch", ZSTD, &compressed[..compressed.len() - 9]).await,
        till.client.post_bytes("/pos/batch", &[("content-encoding", "br")], "").await,
        till.client.post_bytes("/pos/sales", ZSTD, compressed).await,
        till.client.post_bytes("/pos/status", &[], "{").await,
        till.client.post_bytes("/auth/sign-in", &[], "[".repeat(10_000)).await,
        till.client.post("/auth/sign-in", &build_sign_in_request("nul\0", 2)).await,
        till.client.post("/auth/sign-in", &build_sign_in_request(OWNER, 0)).await,
        till.client.post("/auth/sign-in", &build_named_request("nul\0")).await,
        till.client.post("/auth/sign-in", &build_named_request(&"long".repeat(100))).await,
        till.client.post("/auth/sign-in", &attach_request).await,
        till.client.post("/auth/tills/%ff/revoke", &()).await,
    ] {
        assert_eq!(response.get_outcome(), "400 BAD_REQUEST");
    }
    for path in ["/", "/health/", "/pos/sales/", "/auth"] {
        assert_eq!(till.client.get(path).await.get_outcome(), "404 NOT_FOUND");
    }
    for (method, path) in [(Method::GET, "/pos/sales"), (Method::DELETE, "/pos/changes"), (Method::PUT, "/health")] {
        assert_eq!(
            TestResponse::receive(till.client.build_request(method, path)).await.get_outcome(),
            "405 METHOD_NOT_ALLOWED"
        );
    }
    assert_eq!(till.get_whole_log().await.ids, [1]);
}
