//! Documents as screen blocks, ESC/POS and PDF.

#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod decoder;
mod escpos;
mod fixtures;
mod formats;
mod layouts;
mod pdf;
