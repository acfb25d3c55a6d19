//! The till and its server over real sockets, with network and disk faults.
//!
//! Some tests run `roshid-cli` and `roshid-server`, so build those first.

mod batches;
mod cli_till;
mod clocks;
mod computer;
#[cfg(unix)]
mod crashes;

mod main_computer;
#[cfg(target_os = "linux")]
mod namespaces;

mod convergence;
mod queue;
mod recovery;
mod resolutions;
mod restores;
mod shop;
mod simulation;
mod storage;
mod unreliable_network;
