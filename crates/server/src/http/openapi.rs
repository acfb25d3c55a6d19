//! The OpenAPI document, generated from the handlers and the protocol's types.

use std::sync::LazyLock;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use roshid_domain::records::{self, Body, Kind};
use roshid_protocol::{PageHeader, Problem};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};

use super::response::{JSON_TYPE, PROBLEM_TYPE};
use super::{auth, changes, monitoring, status};

#[derive(OpenApi)]
#[openapi(
    info(title = "Roshid server", version = "1", description = "docs/protocol.md specifies these routes."),
    paths(
        auth::sign_in, auth::sign_out, auth::create_invitation, auth::pair_till, auth::revoke_till,
        status::report_status, super::records::append_record, super::records::append_batch, changes::get_changes,
        monitoring::get_health, monitoring::get_metrics, serve_document,
    ),
    components(schemas(
        Problem, PageHeader, Body,
        records::Product, records::Customer, records::Supplier, records::Staff, records::Settings,
    )),
    security(("token" = [])),
)]
struct Routes;

/// The document as JSON.
pub fn get_openapi_document() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| build_document().to_pretty_json().unwrap_or_default() + "\n");
    &TEXT
}

fn build_document() -> utoipa::openapi::OpenApi {
    let mut document = Routes::openapi();
    let paths = &mut document.paths.paths;
    let record_route = paths.remove("/pos/{kind}").unwrap_or_default();
    for kind in Kind::ALL {
        let mut item = record_route.clone();
        item.post.iter_mut().for_each(|post| post.operation_id = Some(format!("add_{}", kind.as_str())));
        paths.insert(kind.get_route().into(), item);
    }
    for operation in paths.values_mut().flat_map(|item| item.get.iter_mut().chain(&mut item.post)) {
        operation.tags = None;
        operation.responses.responses.insert("default".into(), Ref::from_response_name("Problem").into());
    }
    let components = document.components.get_or_insert_default();
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let problem = ResponseBuilder::new().description("Any error").content(PROBLEM_TYPE, problem);
    components.responses.insert("Problem".into(), problem.into());
    components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    document
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", operation_id = "openapi", security(()),
    responses((status = 200, description = "The document", body = Object)))]
pub async fn serve_document() -> impl IntoResponse {
    ([(CONTENT_TYPE, JSON_TYPE)], get_openapi_document())
}
