//! Sending one request and receiving its response.

mod http;
mod interface;

pub use reqwest::Method;

pub use self::http::{HttpTransport, MAX_RESPONSE_BYTES};
pub use self::interface::{Request, Response, Transport, TransportError, TransportResult};
