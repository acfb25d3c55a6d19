//! The HTTP interface. Handlers only decode requests and encode responses.

mod auth;
mod bearer;
mod blocking;
mod changes;
mod encoding;
mod listener;
mod monitoring;
mod openapi;
mod records;
mod request_body;
mod response;
mod router;
mod status;
mod write_timeout;

pub use self::listener::serve;
pub use self::openapi::get_openapi_document;
pub use self::router::build_router;
