//! `serve`: the window's commands over HTTP, for a browser on this computer. A random token guards each launch.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response, Sse, sse};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use axum_extra::TypedHeader;
use axum_extra::headers::Authorization;
use axum_extra::headers::authorization::Bearer;
use futures_util::{StreamExt, stream};
use roshid_app::App;
use roshid_domain::{Digest, Error, ErrorCode};
use serde::Deserialize;
use tower_http::services::ServeDir;
use uuid::Uuid;

use crate::terminal::print_line;

/// Room for the largest file that can be imported, in base64.
const MAX_COMMAND_BYTES: usize = roshid_spreadsheets::MAX_FILE_BYTES / 2 * 3;

#[derive(Clone)]
struct ServeState {
    app: App,
    /// Digests are compared, so that the time taken says nothing about the token.
    token: Digest,
}

/// `EventSource` cannot send a header.
#[derive(Deserialize)]
struct EventsQuery {
    token: Option<String>,
}

impl ServeState {
    fn is_authorized(&self, token: Option<&str>) -> bool {
        token.is_some_and(|token| Digest::compute(token.as_bytes()) == self.token)
    }
}

pub async fn serve_commands(app: App, listen: SocketAddr, ui: Option<PathBuf>) -> Result<()> {
    ensure!(listen.ip().is_loopback(), "the till's commands are served to this computer only; listen on 127.0.0.1");
    let token = Uuid::new_v4().simple().to_string();
    let mut router = Router::new().route("/api/command", post(handle_command)).route("/api/events", get(stream_events));
    if let Some(ui) = ui {
        router = router.fallback_service(ServeDir::new(ui));
    }
    let router = router.with_state(ServeState { app, token: Digest::compute(token.as_bytes()) });
    let listener = tokio::net::TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
    print_line(format!("http://{}/#{token}", listener.local_addr()?))?;
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    tokio::select! {
        result = axum::serve(listener, router) => Ok(result?),
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}

fn build_error_response(status: StatusCode, error: Error) -> Response {
    (status, Json(error)).into_response()
}

fn build_unauthorized_response() -> Response {
    build_error_response(
        StatusCode::UNAUTHORIZED,
        ErrorCode::SignedOut.with_detail("open the address that roshid-cli printed, with its token"),
    )
}

async fn handle_command(
    State(state): State<ServeState>,
    bearer: Option<TypedHeader<Authorization<Bearer>>>,
    body: Body,
) -> Response {
    if !state.is_authorized(bearer.as_ref().map(|header| header.token())) {
        return build_unauthorized_response();
    }
    let Ok(body) = to_bytes(body, MAX_COMMAND_BYTES).await else {
        let limit = format!("{} MB", roshid_spreadsheets::MAX_FILE_BYTES >> 20);
        return build_error_response(
            StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::FileTooLarge.with_subject(&limit, format!("a file may be at most {limit}")),
        );
    };
    // In a task of its own, a command finishes even if the browser goes away.
    let running = tokio::spawn(async move { roshid_app::run_command(&state.app, &body).await });
    match running.await {
        Ok(Ok(reply)) => Json(reply).into_response(),
        Ok(Err(error)) => build_error_response(StatusCode::UNPROCESSABLE_ENTITY, error),
        Err(error) => build_error_response(StatusCode::INTERNAL_SERVER_ERROR, ErrorCode::Storage.with_detail(error)),
    }
}

async fn stream_events(State(state): State<ServeState>, Query(query): Query<EventsQuery>) -> Response {
    if !state.is_authorized(query.token.as_deref()) {
        return build_unauthorized_response();
    }
    let batches = stream::unfold(state.app.subscribe(), async |mut events| {
        Some((roshid_app::receive_events(&mut events).await?, events))
    });
    let events = batches
        .flat_map(stream::iter)
        .map(|event| sse::Event::default().data(serde_json::json!(event).as_str().unwrap_or_default()));
    // The first bytes tell the browser that the stream is open.
    Sse::new(stream::iter([sse::Event::default().comment("open")]).chain(events).map(Ok::<_, Infallible>))
        .into_response()
}
