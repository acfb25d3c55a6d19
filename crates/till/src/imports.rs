//! What the product and customer imports share. An import is one transaction, and repeating it changes nothing.

use std::fmt::Display;

use roshid_domain::records::{Edit, Entity};
use roshid_domain::{Currency, Error, ErrorCode};
use roshid_spreadsheets::{ParseResult, Review, Sheet};
use roshid_store::Result;
use roshid_store::edits::EntityUpdate;
use serde::Serialize;
use ts_rs::TS;

use crate::till::Till;

/// What an import does, or would do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct ImportCounts {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// Products whose stock, or customers whose opening due, the file sets.
    pub figures_set: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ImportPreview {
    pub review: Review,
    /// `null` while there is a problem or a rejection.
    pub counts: Option<ImportCounts>,
    /// Why the till would refuse a file that parses, such as an unknown SKU with no name. Its subject is the row.
    pub rejection: Option<Error>,
}

/// An entity as the database holds it, or a default one that a row will create.
pub(crate) struct ImportTarget<E: Entity> {
    pub state: Edit<E>,
    pub current: E,
}

impl<E: Entity> ImportTarget<E> {
    pub fn from_state(state: Edit<E>) -> Result<Self> {
        Ok(Self { current: state.to_entity()?, state })
    }

    pub fn new_empty(id: E::Id) -> Self {
        Self { state: Edit::new_empty(id), current: E::default() }
    }
}

impl ImportCounts {
    /// Counts a row that leaves `target` as `imported`. Returns the update, if that is a change.
    pub(crate) fn count_row<E: Entity + PartialEq>(
        &mut self,
        target: ImportTarget<E>,
        imported: E,
    ) -> Option<EntityUpdate<E>> {
        if imported == target.current {
            self.unchanged += 1;
            return None;
        }
        if target.state.fields.is_empty() {
            self.added += 1;
        } else {
            self.changed += 1;
        }
        Some(EntityUpdate { state: target.state, target: imported })
    }
}

impl ImportPreview {
    pub(crate) fn new(review: Review, planned_counts: Result<ImportCounts>) -> Self {
        let (counts, rejection) = match planned_counts {
            _ if review.problem_count > 0 => (None, None),
            Ok(counts) => (Some(counts), None),
            Err(error) => (None, Some(error.into())),
        };
        Self { review, counts, rejection }
    }
}

pub(crate) fn build_row_error(row_number: u32, detail: impl Display) -> roshid_store::Error {
    ErrorCode::BadFile.with_subject(row_number, format!("row {row_number}: {detail}")).into()
}

/// Reads `file` on a blocking thread, with no transaction open. Only a manager may import.
pub(crate) async fn parse_file<Row: Send + 'static>(
    till: &Till,
    file: Vec<u8>,
    parse: impl FnOnce(&Sheet, &Currency) -> ParseResult<Row> + Send + 'static,
) -> Result<ParseResult<Row>> {
    let shop = till.begin_manager_read().await?.shop;
    tokio::task::spawn_blocking(move || Ok(parse(&Sheet::read(&file)?, &shop.settings.currency))).await?
}
