//! The sync queue as people review it: what is waiting, blocked or failed, and Retry, Fix and Dismiss.

mod corrected_sale;
mod items;
mod resolutions;
mod summary;

pub use self::corrected_sale::CorrectedLine;
pub use self::items::*;
pub use self::resolutions::*;
pub use self::summary::*;
