//! Requests, responses, and the trait that sends them. A simulation implements it without a network.

use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use reqwest::Method;
use reqwest::header::CONTENT_TYPE;
use uuid::Uuid;

#[derive(Debug, Clone)]
pub struct Request {
    pub method: Method,
    /// The path and query, relative to the server's base URL.
    pub path: String,
    /// The idempotency key of a queued entry. If it is `None`, a POST, PUT or PATCH gets a random key.
    pub key: Option<Uuid>,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: Bytes,
    /// The duration of a long poll, which is added to the timeout.
    pub hold_time: Duration,
}

impl Request {
    pub fn get(path: impl Into<String>) -> Self {
        Self {
            method: Method::GET,
            path: path.into(),
            key: None,
            headers: Vec::new(),
            body: Bytes::new(),
            hold_time: Duration::ZERO,
        }
    }

    pub fn post(path: impl Into<String>, content_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self {
            method: Method::POST,
            headers: vec![(CONTENT_TYPE.as_str(), content_type)],
            body: body.into(),
            ..Self::get(path)
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub retry_after: Option<Duration>,
    pub body: Bytes,
}

/// The reason that no complete response was received.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TransportError {
    /// No connection was made, so nothing was sent.
    #[error("{0}")]
    Unreachable(String),
    /// The TLS handshake failed, so nothing was sent.
    #[error("{0}")]
    Certificate(String),
    #[error("the request timed out")]
    TimedOut,
    #[error("{0}")]
    Broken(String),
}

pub type TransportResult = Result<Response, TransportError>;

pub trait Transport: Send + Sync {
    fn send(&self, request: Request) -> BoxFuture<'_, TransportResult>;
}
