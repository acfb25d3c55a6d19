//! A client that speaks the protocol as a till does, for the tests and the benchmark.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;
use reqwest::header::HeaderMap;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder};
use roshid_domain::records::{Body, Record, SerializedRecord};
use roshid_domain::{Millis, TillId};
use roshid_protocol::{
    AuthResponse, ChangesQuery, Cursor, PageHeader, QueueCounts, SignInRequest, TillRegistration, TillStatus,
    read_lines, write_line,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use uuid::Uuid;

use crate::record_bodies::{RICE, build_sale};

pub const PASSWORD: &str = "a long test password";
/// 15 January 2027.
pub const START_TIME: Millis = 1_800_000_000_000;

pub fn create_client_builder() -> ClientBuilder {
    #[expect(deprecated, reason = "it is the provider that the server uses")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).tls_certs_only([])
}

/// Sends requests to `urls` in round-robin order.
#[derive(Clone)]
pub struct HttpClient {
    pub urls: Vec<String>,
    pub token: Option<String>,
    http: Client,
    request_count: Arc<AtomicUsize>,
}

pub struct TestResponse {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl TestResponse {
    /// Also asserts that an error response is a well-formed problem.
    pub async fn receive(request: RequestBuilder) -> Self {
        let received = request.send().await.unwrap();
        let status = received.status().as_u16();
        let headers = received.headers().clone();
        let response = Self { status, headers, body: received.bytes().await.unwrap() };
        if status >= 300 {
            assert_eq!(response.headers["content-type"], "application/problem+json");
            assert!(status >= 400 && response.parse_json()["status"] == status);
        }
        response
    }

    pub fn parse_json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn parse_success<T: DeserializeOwned>(&self) -> T {
        assert_eq!(self.get_outcome(), "200");
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The status and any problem code: `200` or `422 INVALID`.
    pub fn get_outcome(&self) -> String {
        format_outcome(self.status, &if self.status < 300 { Value::Null } else { self.parse_json() })
    }

    /// The outcome of each record in a batch response.
    #[track_caller]
    pub fn list_outcomes(&self) -> Vec<String> {
        let to_outcome = |result: &Value| format_outcome(result["status"].as_u64().unwrap() as u16, &result["body"]);
        self.parse_success::<Value>()["results"].as_array().unwrap().iter().map(to_outcome).collect()
    }
}

fn format_outcome(status: u16, body: &Value) -> String {
    body["code"].as_str().map_or(status.to_string(), |code| format!("{status} {code}"))
}

impl HttpClient {
    pub fn new(urls: Vec<String>) -> Self {
        Self { urls, token: None, http: create_client_builder().build().unwrap(), request_count: Arc::default() }
    }

    pub fn build_request(&self, method: Method, path: &str) -> RequestBuilder {
        let url = &self.urls[self.request_count.fetch_add(1, Ordering::Relaxed) % self.urls.len()];
        let request = self.http.request(method, format!("{url}{path}"));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn get(&self, path: &str) -> TestResponse {
        TestResponse::receive(self.build_request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: &impl Serialize) -> TestResponse {
        self.post_bytes(path, &[], serde_json::to_vec(body).unwrap()).await
    }

    pub async fn post_bytes(&self, path: &str, headers: &[(&str, &str)], body: impl Into<Vec<u8>>) -> TestResponse {
        let request = self.build_request(Method::POST, path).body(body.into());
        TestResponse::receive(headers.iter().fold(request, |request, (name, value)| request.header(*name, *value)))
            .await
    }

    pub async fn sign_in(&self, login: &str, till: i64) -> Till {
        self.to_till(till, &self.post("/auth/sign-in", &build_sign_in_request(login, till)).await)
    }

    #[track_caller]
    pub fn to_till(&self, till: i64, response: &TestResponse) -> Till {
        let auth: AuthResponse = response.parse_success();
        Till { client: Self { token: Some(auth.token.clone()), ..self.clone() }, id: TillId(till), auth }
    }
}

pub fn build_registration(till: i64) -> TillRegistration {
    TillRegistration { id: TillId(till), name: format!("Counter {till}"), codes: Default::default() }
}

pub fn build_sign_in_request(login: &str, till: i64) -> SignInRequest {
    SignInRequest { login: login.into(), password: PASSWORD.into(), till: build_registration(till), attach: None }
}

pub fn encode_batch<'a>(records: impl IntoIterator<Item = &'a SerializedRecord>) -> Vec<u8> {
    let mut body = Vec::new();
    for serialized in records {
        write_line(&mut body, serialized.record.uuid, &serialized.bytes);
    }
    body
}

pub fn build_query_after(cursor: Cursor) -> ChangesQuery {
    ChangesQuery { after: cursor.id, hash: Some(cursor.hash), ..ChangesQuery::default() }
}

pub struct Page {
    pub header: PageHeader,
    pub ids: Vec<i64>,
    pub records: Vec<Vec<u8>>,
}

#[derive(Clone)]
pub struct Till {
    pub client: HttpClient,
    pub id: TillId,
    pub auth: AuthResponse,
}

impl Till {
    pub fn create_record_at(&self, at: Millis, body: impl Into<Body>) -> SerializedRecord {
        let uuid = Uuid::now_v7();
        let date = Default::default();
        let mut body = body.into();
        if let Body::Sale(sale) = &mut body {
            sale.number.till.clone_from(&self.auth.code);
        }
        Record { uuid, shop: self.auth.shop.id, till: self.id, staff: None, at, date, resolves: None, body }
            .serialize_record()
            .unwrap()
    }

    pub fn create_record(&self, body: impl Into<Body>) -> SerializedRecord {
        self.create_record_at(START_TIME, body)
    }

    pub fn create_dismissal(&self, original: &SerializedRecord) -> SerializedRecord {
        let mut sale = self.create_sale();
        sale.record.body = roshid_domain::records::Dismissal::default().into();
        crate::record_bodies::add_resolution(sale, original)
    }

    pub fn create_sale(&self) -> SerializedRecord {
        self.create_record(build_sale(&[(RICE, 1)]))
    }

    pub fn create_sales(&self, count: usize) -> Vec<SerializedRecord> {
        (0..count).map(|_| self.create_sale()).collect()
    }

    pub async fn send_record(&self, serialized: &SerializedRecord) -> TestResponse {
        let key = serialized.record.uuid.to_string();
        self.client
            .post_bytes(serialized.record.kind().get_route(), &[("idempotency-key", &key)], &serialized.bytes[..])
            .await
    }

    pub async fn send_batch<'a>(&self, records: impl IntoIterator<Item = &'a SerializedRecord>) -> Vec<String> {
        self.client.post_bytes("/pos/batch", &[], encode_batch(records)).await.list_outcomes()
    }

    /// Sends a batch, and asserts that every record is accepted.
    pub async fn append_records<'a>(&self, records: impl IntoIterator<Item = &'a SerializedRecord>) {
        for outcome in self.send_batch(records).await {
            assert_eq!(outcome, "200");
        }
    }

    pub async fn request_changes(&self, query: &ChangesQuery) -> TestResponse {
        self.client.get(&format!("/pos/changes?{}", query.to_query_string())).await
    }

    pub async fn get_page(&self, query: &ChangesQuery) -> Page {
        let response = self.request_changes(query).await;
        assert_eq!(response.get_outcome(), "200");
        let header_length = response.body.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        let (header, lines) = response.body.split_at(header_length);
        let (ids, records) = read_lines(lines).map(|(id, bytes)| (id.parse::<i64>().unwrap(), bytes.to_vec())).unzip();
        let page = Page { header: serde_json::from_slice(header).unwrap(), ids, records };
        assert_eq!(page.header.records, page.ids.len());
        page
    }

    pub async fn get_whole_log(&self) -> Page {
        self.get_page(&ChangesQuery::default()).await
    }

    pub async fn report_status(&self, queue: QueueCounts) -> Vec<TillStatus> {
        self.client.post("/pos/status", &queue).await.parse_success::<roshid_protocol::ShopStatus>().tills
    }

    pub async fn revoke_till(&self, till: TillId) -> String {
        self.client.post(&format!("/auth/tills/{till}/revoke"), &()).await.get_outcome()
    }
}
