//! The timeout and the error for a printer that stops accepting data.

use std::io;
use std::time::Duration;

/// A printer that accepts no data for this long is assumed to be jammed or out of paper.
pub(crate) const STALL_TIMEOUT: Duration = Duration::from_secs(15);

pub(crate) fn build_stall_error() -> io::Error {
    io::Error::other("the printer stopped accepting data; check its paper and cover")
}
