//! The simulated network between the tills and the server's real router. It records every acknowledgement that the
//! server sends, whatever response the till receives.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use futures_util::future::BoxFuture;
use roshid_outbox::transport::{Method, Request, Response, Transport, TransportError, TransportResult};
use roshid_protocol::Acknowledgement;
use roshid_sync::connector::{Connector, Endpoint};
use serde::Deserialize;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

use super::machine::Machine;
use super::network_faults::NetworkFault;
use super::rng::Rng;
use super::{EventCounts, TILL_COUNT, lock_mutex};
use crate::BATCH_PATH;

/// The number of past responses that a swapped one is drawn from.
const RESPONSE_HISTORY_SIZE: usize = 12;

#[derive(Debug, Clone, Copy)]
pub enum NetworkCondition {
    Reliable,
    /// A request meets a random fault with probability 1 in this number.
    Flaky(usize),
    /// Every request meets this fault.
    Failing(NetworkFault),
}

/// A request and its bearer token.
pub type PendingRequest = (Request, Option<String>);

pub struct Network {
    pub state: Mutex<NetworkState>,
    /// The server finishes a request even if the till that sent it crashes.
    request_tasks: TaskTracker,
}

pub struct NetworkState {
    pub router: Router,
    pub conditions: [NetworkCondition; TILL_COUNT],
    /// The server's acknowledgements that the model has not yet applied, each with its record's kind.
    pub acknowledgements: Vec<(String, Acknowledgement)>,
    /// Whether a pull has met a fault since this was last cleared.
    pub had_pull_fault: bool,
    pub event_counts: EventCounts,
    rng: Rng,
    delayed_requests: Vec<PendingRequest>,
    past_responses: VecDeque<Response>,
}

impl Network {
    pub fn new(router: Router, rng: Rng) -> Arc<Self> {
        let state = NetworkState {
            router,
            conditions: [NetworkCondition::Reliable; TILL_COUNT],
            acknowledgements: Vec::new(),
            had_pull_fault: false,
            event_counts: EventCounts::default(),
            rng,
            delayed_requests: Vec::new(),
            past_responses: VecDeque::new(),
        };
        Arc::new(Self { state: state.into(), request_tasks: TaskTracker::new() })
    }

    /// Waits until the server is handling no request.
    pub async fn wait_until_idle(&self) {
        self.request_tasks.close();
        self.request_tasks.wait().await;
    }

    /// Delivers a random delayed request. Returns false if there is none.
    pub async fn deliver_delayed_request(&self) -> bool {
        let delayed = {
            let NetworkState { rng, delayed_requests, .. } = &mut *lock_mutex(&self.state);
            rng.remove_random(delayed_requests)
        };
        let Some(pending) = delayed else { return false };
        self.deliver(&pending).await;
        true
    }

    pub async fn deliver(&self, (request, token): &PendingRequest) -> Response {
        let headers = request.headers.iter().map(|(name, value)| (*name, (*value).to_owned()));
        let key = request.key.map(|key| ("idempotency-key", key.to_string()));
        let bearer = token.as_ref().map(|token| ("authorization", format!("Bearer {token}")));
        let head = axum::http::Request::builder().method(request.method.clone()).uri(&request.path);
        let head = headers.chain(key).chain(bearer).fold(head, |head, (name, value)| head.header(name, value));
        let router = lock_mutex(&self.state).router.clone();
        let http_request = head.body(Body::from(request.body.clone())).expect("a valid request");
        let Ok(http_response) = router.oneshot(http_request).await;
        let status = http_response.status().as_u16();
        let body = to_bytes(http_response.into_body(), usize::MAX).await.expect("a complete response");
        let response = Response { status, retry_after: None, body };
        if is_record_request(request) {
            let mut state = lock_mutex(&self.state);
            state.acknowledgements.extend(parse_acknowledgements(request, &response));
            state.past_responses.push_front(response.clone());
            state.past_responses.truncate(RESPONSE_HISTORY_SIZE);
        }
        response
    }
}

fn is_status_request(request: &Request) -> bool {
    request.path == "/pos/status"
}

fn is_record_request(request: &Request) -> bool {
    request.path.starts_with("/pos/") && !is_status_request(request)
}

fn parse_acknowledgements(request: &Request, response: &Response) -> Vec<(String, Acknowledgement)> {
    #[derive(Deserialize)]
    struct Batch {
        results: Vec<BatchResult>,
    }
    #[derive(Deserialize)]
    struct BatchResult {
        body: Box<serde_json::value::RawValue>,
    }
    let parse_body =
        |body: &[u8]| serde_json::from_slice::<BTreeMap<String, Acknowledgement>>(body).unwrap_or_default();
    match serde_json::from_slice(&response.body) {
        _ if request.method == Method::GET => Vec::new(),
        Ok(Batch { results }) if request.path == BATCH_PATH => {
            results.iter().flat_map(|result| parse_body(result.body.get().as_bytes())).collect()
        }
        _ => parse_body(&response.body).into_iter().collect(),
    }
}

/// One till's connection to the network.
#[derive(Clone)]
pub struct SimulatedConnector {
    pub network: Arc<Network>,
    pub machine: Arc<Machine>,
    pub till_index: usize,
}

impl Connector for SimulatedConnector {
    fn connect(&self, endpoint: &Endpoint, _: Duration) -> roshid_till::Result<Arc<dyn Transport>> {
        Ok(Arc::new(Connection { connector: self.clone(), token: endpoint.token.clone() }))
    }
}

struct Connection {
    connector: SimulatedConnector,
    token: Option<String>,
}

impl Transport for Connection {
    fn send(&self, request: Request) -> BoxFuture<'_, TransportResult> {
        Box::pin(self.connector.send_request((request, self.token.clone())))
    }
}

impl SimulatedConnector {
    /// Every random draw precedes the first await, so the outcome does not depend on thread scheduling.
    async fn send_request(&self, pending: PendingRequest) -> TransportResult {
        // A status request runs concurrently with a pull, so it must draw no random number.
        let (fault, delivery_count, swapped) =
            if is_status_request(&pending.0) { (NetworkFault::NoFault, 1, None) } else { self.draw_fault(&pending) };
        let network = self.network.clone();
        let request = pending.0.clone();
        let server_task = self.network.request_tasks.spawn(async move {
            let mut response = None;
            for _ in 0..delivery_count {
                response = Some(network.deliver(&pending).await);
            }
            response
        });
        if !is_status_request(&request) {
            self.machine.pass_crash_point();
        }
        let response = server_task.await.expect("the server does not panic").ok_or(TransportError::TimedOut);
        match fault {
            NetworkFault::NoFault | NetworkFault::Duplicated | NetworkFault::Dropped | NetworkFault::Delayed => {
                response
            }
            NetworkFault::Unreachable => Err(TransportError::Unreachable("no route".into())),
            NetworkFault::ResponseLost => Err(TransportError::Broken("reset".into())),
            NetworkFault::ResponseTruncated => response
                .map(|complete| Response { body: complete.body.slice(..complete.body.len() * 2 / 3), ..complete }),
            NetworkFault::ResponseSwapped => swapped.ok_or(TransportError::TimedOut),
            NetworkFault::Forged(forgery) => Ok(forgery.forge_response(&request)),
        }
    }

    /// Returns the request's fault, the number of copies that reach the server now, and an earlier response.
    fn draw_fault(&self, pending: &PendingRequest) -> (NetworkFault, usize, Option<Response>) {
        let NetworkState { conditions, rng, delayed_requests, past_responses, event_counts, had_pull_fault, .. } =
            &mut *lock_mutex(&self.network.state);
        let fault = match conditions[self.till_index] {
            NetworkCondition::Flaky(odds) if rng.one_in(odds) => NetworkFault::choose_random(rng),
            NetworkCondition::Failing(fault) => fault,
            _ => NetworkFault::NoFault,
        };
        event_counts.increment(fault.get_event_name());
        *had_pull_fault |= fault != NetworkFault::NoFault && pending.0.method == Method::GET;
        if matches!(fault, NetworkFault::Delayed | NetworkFault::Duplicated) {
            delayed_requests.push(pending.clone());
        }
        let delivery_count = match fault {
            NetworkFault::Unreachable | NetworkFault::Dropped | NetworkFault::Delayed => 0,
            NetworkFault::NoFault | NetworkFault::ResponseLost | NetworkFault::ResponseTruncated => 1,
            NetworkFault::Duplicated => 2,
            NetworkFault::ResponseSwapped | NetworkFault::Forged(_) => rng.next_below(2),
        };
        (fault, delivery_count, past_responses.get(rng.next_below(past_responses.len())).cloned())
    }
}
