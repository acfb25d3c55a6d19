//! Sending jobs to printers.

#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod delivery;
mod loopback;
