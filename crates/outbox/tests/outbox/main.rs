//! Tests of the outbox's pure functions, and of a note-taking app that uses it with a mock server.

#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod backoff;
mod classifier;
mod draining;
mod editing;
mod migrations;
mod notes;
mod timeouts;
