//! An HTTP proxy on loopback that forwards requests to a server, or injects the faults that a test selects.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT_ENCODING, HOST};
use axum::response::Response;
use axum::serve::ListenerExt;
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::net::TcpListener;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use crate::{Upload, parse_uploads};

/// A request as the proxy received it.
#[derive(Debug, Clone)]
pub struct RecordedRequest {
    pub received_at: Instant,
    /// Includes the query string.
    pub path: String,
    pub uploads: Vec<Upload>,
    request: axum::http::Request<Bytes>,
}

#[derive(Debug, Clone)]
pub enum ProxyAction {
    Forward,
    /// Responds without forwarding the request.
    Forge {
        status: u16,
        headers: Vec<(&'static str, String)>,
        body: String,
    },
    /// Forwards the request, and breaks the connection before the response body.
    DropResponse,
    /// Forwards the request, and responds with the first half of the body as a complete response.
    TruncateResponse,
    /// Neither forwards the request nor responds.
    Hang,
}

impl ProxyAction {
    pub fn forge(status: u16, body: impl ToString) -> Self {
        Self::Forge { status, headers: Vec::new(), body: body.to_string() }
    }
}

type Rule = Box<dyn FnMut(&RecordedRequest) -> ProxyAction + Send>;

struct ProxyState {
    upstream: String,
    client: reqwest::Client,
    rule: Mutex<Rule>,
    log: Mutex<Vec<RecordedRequest>>,
}

pub struct Proxy {
    pub url: String,
    state: Arc<ProxyState>,
    _server_task: AbortOnDropHandle<std::io::Result<()>>,
}

impl Proxy {
    pub async fn start(upstream: &str) -> Self {
        let state = Arc::new(ProxyState {
            upstream: upstream.into(),
            client: build_http_client(),
            rule: Mutex::new(Box::new(|_| ProxyAction::Forward)),
            log: Mutex::default(),
        });
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.expect("a port on loopback");
        let url = format!("http://{}", listener.local_addr().expect("a bound socket"));
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        let serving = axum::serve(listener, Router::new().fallback(handle_request).with_state(state.clone()));
        Self { url, state, _server_task: AbortOnDropHandle::new(tokio::spawn(serving.into_future())) }
    }

    /// Makes `rule` choose the action for every request, and clears the request log.
    pub fn set_rule(&self, rule: impl FnMut(&RecordedRequest) -> ProxyAction + Send + 'static) {
        *self.state.rule.lock().expect("no rule has panicked") = Box::new(rule);
        self.state.log.lock().expect("the request log is not poisoned").clear();
    }

    /// Like `set_rule`, for the requests that carry records. Other requests are forwarded.
    pub fn set_upload_rule(&self, mut rule: impl FnMut(&RecordedRequest) -> ProxyAction + Send + 'static) {
        self.set_rule(move |recorded| if recorded.uploads.is_empty() { ProxyAction::Forward } else { rule(recorded) });
    }

    pub fn clear_rule(&self) {
        self.set_rule(|_| ProxyAction::Forward);
    }

    /// The requests since the rule last changed.
    pub fn list_requests(&self) -> Vec<RecordedRequest> {
        self.state.log.lock().expect("the request log is not poisoned").clone()
    }

    /// The requests since the rule last changed that carried records.
    pub fn list_upload_requests(&self) -> Vec<RecordedRequest> {
        self.list_requests().into_iter().filter(|recorded| !recorded.uploads.is_empty()).collect()
    }

    /// Forwards a recorded request now, and returns the response status.
    pub async fn deliver(&self, recorded: &RecordedRequest) -> u16 {
        self.state.forward(recorded).await.expect("the server responds").0
    }
}

impl ProxyState {
    async fn forward(&self, recorded: &RecordedRequest) -> reqwest::Result<(u16, Bytes)> {
        let mut headers = recorded.request.headers().clone();
        headers.remove(HOST);
        headers.remove(ACCEPT_ENCODING);
        let outgoing =
            self.client.request(recorded.request.method().clone(), format!("{}{}", self.upstream, recorded.path));
        let response = outgoing.headers(headers).body(recorded.request.body().clone()).send().await?;
        Ok((response.status().as_u16(), response.bytes().await?))
    }
}

async fn handle_request(State(state): State<Arc<ProxyState>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.to_string();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let uploads = if body.is_empty() { Vec::new() } else { parse_uploads(&path, &body) };
    let recorded = RecordedRequest {
        received_at: Instant::now(),
        path,
        uploads,
        request: axum::http::Request::from_parts(head, body),
    };
    state.log.lock().expect("the request log is not poisoned").push(recorded.clone());
    let action = state.rule.lock().expect("no rule has panicked")(&recorded);
    let response = match action {
        ProxyAction::Hang => std::future::pending().await,
        ProxyAction::Forge { status, headers, body } => {
            let mut builder = Response::builder();
            for (name, value) in headers {
                builder = builder.header(name, value);
            }
            builder.status(status).body(body.into())
        }
        _ => {
            let (status, body) = state.forward(&recorded).await.unwrap_or((502, Bytes::new()));
            Response::builder().status(status).body(match action {
                ProxyAction::DropResponse => {
                    Body::from_stream(stream::iter([()]).map(|()| Err::<Bytes, _>(std::io::Error::other("lost"))))
                }
                ProxyAction::TruncateResponse => body.slice(..body.len() / 2).into(),
                _ => body.into(),
            })
        }
    };
    response.expect("a valid response")
}

/// A client for plain HTTP on loopback. It pools no connections, since a server restart would leave them stale.
fn build_http_client() -> reqwest::Client {
    #[expect(deprecated, reason = "it is the provider that the till and the server use")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).tls_certs_only([]);
    builder.redirect(reqwest::redirect::Policy::none()).build().expect("an HTTP client")
}
