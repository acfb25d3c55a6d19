//! Reads a SQLite file without SQLite, which gives up at the first bad page and cannot open a file with a bad header.
//!
//! Nothing here writes to the file. It follows <https://www.sqlite.org/fileformat2.html>, for UTF-8 databases with no
//! reserved bytes in a page. Any bytes at all are safe input: what cannot be decoded is skipped and reported.

mod cells;
mod pages;
mod records;
mod tables;
mod wal;

pub use self::cells::{Row, Value};
pub use self::pages::RawDatabase;
pub use self::records::{RecordIndex, RecordLayout, RecordLocation};
pub use self::tables::insert_rows;
pub use self::wal::has_damaged_wal;
