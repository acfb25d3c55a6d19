//! The bound on every list.

/// The most rows that one request for a list returns.
pub const MAX_PAGE_SIZE: u32 = 1000;
