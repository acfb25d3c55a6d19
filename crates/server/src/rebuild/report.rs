//! The result of a rebuild.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RebuildReport {
    /// The records in the new database.
    pub record_count: u64,
    /// Records that a source shows to have existed, and of which no source has a good copy. It is a lower bound.
    pub unreadable_count: u64,
    /// Whether each access table was wholly readable in some source. False if there is no source.
    pub access_is_complete: bool,
}
