//! The HTTP transport. Redirects are never followed, and every wait and buffer is bounded.

use std::error::Error as _;
use std::time::Duration;

use futures_util::future::BoxFuture;
use reqwest::header::{DATE, HeaderMap, RETRY_AFTER};
use reqwest::{ClientBuilder, Method, Url, redirect};
use uuid::Uuid;

use super::interface::{Request, Response, Transport, TransportError, TransportResult};

/// The maximum size of a response body, after decompression.
pub const MAX_RESPONSE_BYTES: usize = 32 << 20;
/// A reachable server accepts a connection within this time, even on a poor link.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// The total timeout for a response body: 4 MiB at 5 KB/s.
const BODY_TIMEOUT: Duration = Duration::from_secs(15 * 60);
const KEY_HEADER: &str = "idempotency-key";

/// A `Transport` that sends HTTP requests to one server.
pub struct HttpTransport {
    client: reqwest::Client,
    base_url: String,
    token: Option<String>,
    timeout: Duration,
}

impl HttpTransport {
    /// `builder` has the host's TLS and proxy configuration. `token` is sent only to `base_url`.
    pub fn new(
        builder: ClientBuilder,
        base_url: &Url,
        token: Option<String>,
        timeout: Duration,
    ) -> reqwest::Result<Self> {
        // Following a redirect turns a POST into a GET, whose 200 does not acknowledge the entry.
        let client =
            builder.redirect(redirect::Policy::none()).connect_timeout(CONNECT_TIMEOUT).tcp_nodelay(true).build()?;
        Ok(Self { client, base_url: base_url.as_str().trim_end_matches('/').to_owned(), token, timeout })
    }

    async fn send_request(&self, request: Request) -> TransportResult {
        let has_body = [Method::POST, Method::PUT, Method::PATCH].contains(&request.method);
        let mut builder = self.client.request(request.method, format!("{}{}", self.base_url, request.path));
        let head_timeout = self.timeout.saturating_add(request.hold_time);
        builder = builder.timeout(head_timeout.saturating_add(BODY_TIMEOUT));
        if has_body {
            builder =
                builder.header(KEY_HEADER, request.key.unwrap_or_else(Uuid::new_v4).to_string()).body(request.body);
        }
        if let Some(token) = &self.token {
            builder = builder.bearer_auth(token);
        }
        for (name, value) in request.headers {
            builder = builder.header(name, value);
        }
        let mut response = await_with_timeout(head_timeout, builder.send()).await?;
        let mut body = Vec::new();
        // The timeout applies to each read, so a slow response that makes progress is not discarded.
        while let Some(chunk) = await_with_timeout(self.timeout, response.chunk()).await? {
            if body.len() + chunk.len() > MAX_RESPONSE_BYTES {
                return Err(TransportError::Broken(format!(
                    "the response body is larger than {MAX_RESPONSE_BYTES} bytes"
                )));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Response {
            status: response.status().as_u16(),
            retry_after: parse_retry_after(response.headers()),
            body: body.into(),
        })
    }
}

impl Transport for HttpTransport {
    fn send(&self, request: Request) -> BoxFuture<'_, TransportResult> {
        Box::pin(self.send_request(request))
    }
}

async fn await_with_timeout<T>(
    timeout: Duration,
    future: impl Future<Output = reqwest::Result<T>>,
) -> Result<T, TransportError> {
    tokio::time::timeout(timeout, future).await.map_err(|_| TransportError::TimedOut)?.map_err(map_request_error)
}

/// Parses seconds or an HTTP date. A date is relative to the `Date` header, since the local clock may be wrong.
fn parse_retry_after(headers: &HeaderMap) -> Option<Duration> {
    let get_text = |name| headers.get(name)?.to_str().ok();
    let get_date = |name| httpdate::parse_http_date(get_text(name)?).ok();
    let seconds = get_text(RETRY_AFTER)?.trim().parse().ok().map(Duration::from_secs);
    seconds.or_else(|| get_date(RETRY_AFTER)?.duration_since(get_date(DATE)?).ok())
}

fn map_request_error(error: reqwest::Error) -> TransportError {
    let list_causes = || std::iter::successors(error.source(), |&cause| cause.source());
    let detail = list_causes().last().map_or_else(|| error.to_string(), ToString::to_string);
    if error.is_connect() {
        if list_causes().any(is_tls_error) {
            TransportError::Certificate(detail)
        } else {
            TransportError::Unreachable(detail)
        }
    } else if error.is_timeout() {
        TransportError::TimedOut
    } else {
        TransportError::Broken(detail)
    }
}

/// `io::Error::source` skips the error that it wraps, so that one is inspected with `get_ref`.
fn is_tls_error(error: &(dyn std::error::Error + 'static)) -> bool {
    let wrapped = error.downcast_ref::<std::io::Error>().and_then(std::io::Error::get_ref);
    error.is::<rustls::Error>() || wrapped.is_some_and(|inner| is_tls_error(inner))
}
