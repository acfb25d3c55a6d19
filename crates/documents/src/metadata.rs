//! Printed values that are not members of a record.

use crate::formatter::Formatter;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PrintMetadata {
    /// The name of the record's author; empty to omit it.
    pub cashier: String,
    /// A reprint.
    pub copy: bool,
    /// Dismissed or replaced.
    pub void: bool,
}

impl PrintMetadata {
    /// The status banner: VOID, COPY, both or neither.
    pub(crate) fn format_status(&self, formatter: Formatter) -> String {
        let message_ids = [self.void.then_some("void"), self.copy.then_some("copy")].into_iter().flatten();
        message_ids.map(|message_id| formatter.translate(message_id)).collect::<Vec<_>>().join(" · ")
    }
}
