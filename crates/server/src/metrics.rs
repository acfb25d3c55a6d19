//! Prometheus metrics. Labels are routes and codes, never shops, so they have low cardinality and identify nobody.

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use roshid_protocol::Acknowledgement;

use crate::api_error::ApiResult;
use crate::database::DamageMonitor;

/// In seconds: from a fast commit to the longest poll.
const LATENCY_BUCKETS: [f64; 10] = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, 30.0];

pub struct Metrics {
    registry: Registry,
    request_seconds: Family<RequestLabels, Histogram, fn() -> Histogram>,
    logged_records: Counter,
    rejected_records: Family<RejectionLabels, Counter>,
    waiting_polls: Gauge,
    body_bytes: Gauge,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: String,
    status: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RejectionLabels {
    code: &'static str,
}

/// Counts a poll as waiting until it is dropped.
pub struct WaitingPollGuard<'a>(&'a Gauge);

impl Drop for WaitingPollGuard<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Metrics {
    pub fn new(damage: &DamageMonitor) -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("roshid"),
            request_seconds: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            logged_records: Counter::default(),
            rejected_records: Family::default(),
            waiting_polls: Gauge::default(),
            body_bytes: Gauge::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("request_seconds", "Response time, by route and status", metrics.request_seconds.clone());
        registry.register("records_logged", "Records appended to logs", metrics.logged_records.clone());
        registry.register("records_refused", "Records rejected, by code", metrics.rejected_records.clone());
        registry.register("records_damaged", "Stored records found damaged", damage.damaged_records.clone());
        registry.register("records_repaired", "Damaged records repaired", damage.repaired_records.clone());
        registry.register("polls_waiting", "Long polls that are waiting", metrics.waiting_polls.clone());
        registry.register("body_bytes", "Memory held by request and response bodies", metrics.body_bytes.clone());
        metrics
    }

    pub fn observe_request(&self, route: String, status: u16, seconds: f64) {
        self.request_seconds.get_or_create(&RequestLabels { route, status }).observe(seconds);
    }

    pub fn count_logged_records(&self, record_count: usize) {
        self.logged_records.inc_by(record_count as u64);
    }

    pub fn count_rejected_records(&self, results: &[ApiResult<Acknowledgement>]) {
        for error in results.iter().filter_map(|result| result.as_ref().err()) {
            let labels = RejectionLabels { code: error.problem.code.into() };
            self.rejected_records.get_or_create(&labels).inc();
        }
    }

    pub fn track_waiting_poll(&self) -> WaitingPollGuard<'_> {
        self.waiting_polls.inc();
        WaitingPollGuard(&self.waiting_polls)
    }

    pub fn set_body_bytes(&self, byte_count: usize) {
        self.body_bytes.set(byte_count as i64);
    }

    /// In the OpenMetrics text format.
    pub fn encode_text(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
