//! Fixtures for the tests that cross crates: a real server, a real till, a fault-injecting proxy and the simulation.

mod clock;
pub mod damage;
mod directories;
pub mod fixtures;
pub mod postgres;
pub mod programs;
mod proxy;
mod server;
pub mod simulation;
mod till;
mod uploads;
mod wait;
#[cfg(target_os = "linux")]
pub mod window;

pub use crate::clock::{Clock, DAY, MINUTE};
pub use crate::directories::{clear_directory, copy_directory, list_file_names, restore_directory};
pub use crate::proxy::{Proxy, ProxyAction, RecordedRequest};
pub use crate::server::{OWNER, PASSWORD, SHOP, TestServer, build_plain_settings};
pub use crate::till::{TestTill, TillTestExt, build_single_tender};
pub use crate::uploads::{BATCH_PATH, Upload, build_upload_response, parse_uploads};
pub use crate::wait::{TEST_TIMEOUT, wait_until};
