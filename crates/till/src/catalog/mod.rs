//! Products: finding, editing, repricing, labels, import, export and merging.

mod edit;
mod export;
mod import;
mod labels;
mod list;
mod merge;
mod repricing;

pub use self::edit::*;
pub use self::export::*;
pub use self::import::*;
pub use self::labels::*;
pub use self::list::*;
pub use self::merge::*;
pub use self::repricing::*;
