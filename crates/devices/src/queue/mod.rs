//! The operating system's print queues: the Windows spooler, or CUPS elsewhere.

#[cfg(not(windows))]
mod cups;
#[cfg(windows)]
mod spooler;

#[cfg(not(windows))]
pub(crate) use self::cups::{list_queues, submit_job};
#[cfg(windows)]
pub(crate) use self::spooler::{list_queues, submit_job};
