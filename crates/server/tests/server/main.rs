//! Tests of the server over loopback sockets, on SQLite and on PostgreSQL with two servers that share one database.
//!
//! The PostgreSQL tests are ignored by default. Run them with
//! `scripts/with-postgres cargo test -p roshid-server -- --include-ignored`.

#![allow(clippy::unwrap_used)]

mod authentication;
mod client;
mod command_line;
mod damage;
mod database_file;
mod embedding;
mod environment;
mod failover;
mod idempotency;
mod isolation;
mod limits;
mod memory;
mod pages;
mod pairing;
mod policies;
mod rebuilds;
mod record_bodies;
mod recovery_commands;
mod redatings;
mod serving;
mod stock;
mod storage;
