//! Turning an endpoint into a transport. The simulation and the embedded server supply their own connectors.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use roshid_domain::{Digest, ErrorCode};
use roshid_outbox::transport::{HttpTransport, Transport};
use roshid_store::clock::SharedClock;
use roshid_store::enrollment::Enrollment;
use roshid_store::{Error, Result};

use crate::address::{is_loopback, parse_server_url};
use crate::tls::{CertificateTrust, build_tls_config};

/// Long enough for a full batch on a slow link; a slower one gets smaller batches.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Endpoint {
    pub address: String,
    pub trust: CertificateTrust,
    pub token: Option<String>,
    /// What the server's certificate is checked against.
    pub clock: SharedClock,
}

impl Endpoint {
    pub(crate) fn from_enrollment(enrollment: Enrollment, clock: &SharedClock) -> Result<Self> {
        let pinned = enrollment.certificate.as_deref().map(str::parse::<Digest>).transpose()?;
        let trust = pinned.map_or(CertificateTrust::Public, CertificateTrust::Pinned);
        Ok(Self { address: enrollment.address, trust, token: enrollment.token, clock: clock.clone() })
    }

    pub fn get_pinned_certificate(&self) -> Option<Digest> {
        if let CertificateTrust::Pinned(digest) = self.trust { Some(digest) } else { None }
    }
}

pub trait Connector: Send + Sync {
    fn connect(&self, endpoint: &Endpoint, timeout: Duration) -> Result<Arc<dyn Transport>>;
}

pub struct NetworkConnector;

impl Connector for NetworkConnector {
    fn connect(&self, endpoint: &Endpoint, timeout: Duration) -> Result<Arc<dyn Transport>> {
        let url = parse_server_url(&endpoint.address)?;
        let tls =
            build_tls_config(&endpoint.trust, &endpoint.clock, url.scheme() == "https").map_err(build_tls_error)?;
        let mut builder = reqwest::Client::builder().user_agent(concat!("roshid/", env!("CARGO_PKG_VERSION")));
        if !matches!(endpoint.trust, CertificateTrust::Public) || is_loopback(&url) {
            builder = builder.no_proxy();
        }
        let transport =
            HttpTransport::new(builder.tls_backend_preconfigured(tls), &url, endpoint.token.clone(), timeout);
        Ok(Arc::new(transport.map_err(build_tls_error)?))
    }
}

fn build_tls_error(cause: impl Display) -> Error {
    ErrorCode::Certificate.with_detail(format!("TLS could not be set up: {cause}")).into()
}
