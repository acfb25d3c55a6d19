//! The pairing code.

#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod pairing;
