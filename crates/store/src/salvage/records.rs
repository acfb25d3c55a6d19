//! Finds every record in a file that matches its digest, however little of the file's structure is left.

use std::collections::HashSet;
use std::ops::Range;

use memchr::memmem;
use roshid_domain::{Digest, integrity};
use serde::de::IgnoredAny;

use super::cells::{BtreePage, Row};
use super::pages::{PageAddress, RawDatabase};
use super::tables::CellAddress;

/// How every record that Roshid serializes begins.
const RECORD_PREFIX: &[u8] = br#"{"uuid":""#;
/// In both layouts, a row's digest starts at most this many bytes before its record.
const DIGEST_DISTANCE: usize = 64;
/// Correcting a byte takes up to seconds, and damage that reaches this many records is not single bytes.
const MAX_CORRECTION_ATTEMPTS: usize = 20;

/// Which columns of the `records` table hold what.
#[derive(Debug, Clone, Copy)]
pub struct RecordLayout {
    pub page_size: usize,
    /// The column that orders the records; the rowid if `None`.
    position_column: Option<usize>,
    digest_column: usize,
    bytes_column: usize,
}

impl RecordLayout {
    pub const TILL: Self = Self { page_size: 4096, position_column: None, digest_column: 2, bytes_column: 4 };
    pub const SERVER: Self = Self { page_size: 8192, position_column: Some(1), digest_column: 5, bytes_column: 7 };
}

#[derive(Debug, Clone)]
enum Source {
    Cell(CellAddress),
    /// Bytes in a page that no readable cell points to.
    Fragment(PageAddress, Range<usize>),
    Memory(Vec<u8>),
}

#[derive(Debug, Clone)]
pub struct RecordLocation {
    pub digest: Digest,
    /// A till's `seq` or a server's `id`. `i64::MAX` if it was lost with its row.
    pub position: i64,
    /// False if the record was found by searching pages, and SQLite would not return it.
    pub is_in_table: bool,
    source: Source,
}

pub struct RecordIndex {
    layout: RecordLayout,
    /// One for each distinct record that matches its digest, ordered by position.
    pub locations: Vec<RecordLocation>,
    /// The stored digests of rows whose bytes do not match, and of which the file has no other copy.
    pub corrupt_digests: Vec<Digest>,
    /// Whether every row of the table was reachable and matched its digest as stored.
    pub is_intact: bool,
}

struct IndexBuilder<'a> {
    index: RecordIndex,
    found_digests: HashSet<Digest>,
    correction_attempts: usize,
    inspect: &'a mut dyn FnMut(Digest, &[u8]),
}

impl RawDatabase {
    /// `inspect` sees each distinct verified record once, in no particular order.
    pub fn build_contains_predicate(
        &mut self,
        layout: RecordLayout,
        inspect: &mut dyn FnMut(Digest, &[u8]),
    ) -> RecordIndex {
        let index = RecordIndex { layout, locations: Vec::new(), corrupt_digests: Vec::new(), is_intact: true };
        let mut builder = IndexBuilder { index, found_digests: HashSet::new(), correction_attempts: 0, inspect };
        let is_reachable = self.visit_table_cells("records", &mut |row, address| builder.add_row(&row, address, true));
        let referenced_count = builder.index.locations.len();
        if !is_reachable || !builder.index.is_intact || !builder.index.corrupt_digests.is_empty() {
            self.visit_all_leaves(&mut |row, address| builder.add_row(&row, address, false));
            for address in self.list_page_addresses() {
                builder.add_fragments(&self.read_page_at(address).unwrap_or_default(), address);
            }
        }
        let IndexBuilder { mut index, found_digests, .. } = builder;
        index.is_intact &= is_reachable;
        index.locations[..referenced_count].iter_mut().for_each(|location| location.is_in_table = true);
        index.corrupt_digests.retain(|digest| !found_digests.contains(digest));
        index.locations.sort_by_key(|location| location.position);
        index
    }

    /// The record's bytes, verified again. `None` if a failing disk now returns something else.
    pub fn read_record(&self, index: &RecordIndex, location: &RecordLocation) -> Option<Vec<u8>> {
        let bytes = match &location.source {
            Source::Cell(address) => {
                let row = BtreePage::read(self, address.page_number)?.read_row(self, address.index)?;
                row.get_blob(index.layout.bytes_column)?.to_vec()
            }
            Source::Fragment(address, range) => self.read_page_at(*address)?.get(range.clone())?.to_vec(),
            Source::Memory(bytes) => bytes.clone(),
        };
        (Digest::compute(&bytes) == location.digest).then_some(bytes)
    }
}

impl RecordIndex {
    /// Keeps only the records that are outside the table, in memory, so that `database` can be closed. Returns the
    /// digests of the others.
    pub fn take_table_records(&mut self, database: &RawDatabase) -> Vec<Digest> {
        let table_records = self.locations.extract_if(.., |location| location.is_in_table);
        let digests = table_records.map(|location| location.digest).collect();
        let load = |location: &RecordLocation| {
            Some(RecordLocation { source: Source::Memory(database.read_record(self, location)?), ..location.clone() })
        };
        self.locations = self.locations.iter().filter_map(load).collect();
        digests
    }
}

impl IndexBuilder<'_> {
    fn add_record(&mut self, bytes: &[u8], digest: Digest, position: i64, source: Source) {
        if self.found_digests.insert(digest) {
            (self.inspect)(digest, bytes);
            self.index.locations.push(RecordLocation { digest, position, is_in_table: false, source });
        }
    }

    /// Unless `is_in_table`, the row may belong to any table, so a mismatch is not evidence of a lost record.
    fn add_row(&mut self, row: &Row, address: CellAddress, is_in_table: bool) {
        let RecordLayout { position_column, digest_column, bytes_column, .. } = self.index.layout;
        let digest = row.get_blob(digest_column).and_then(|digest| Digest::try_from(digest).ok());
        let Some((digest, bytes)) = digest.zip(row.get_blob(bytes_column)) else {
            self.index.is_intact &= !is_in_table;
            return;
        };
        let position = position_column.map_or(Some(row.rowid), |column| row.get_integer(column)).unwrap_or(i64::MAX);
        if Digest::compute(bytes) == digest {
            return self.add_record(bytes, digest, position, Source::Cell(address));
        }
        if !is_in_table {
            return;
        }
        // Empty bytes mark a record that is in quarantine already.
        self.index.is_intact &= bytes.is_empty();
        self.correction_attempts += usize::from(!bytes.is_empty());
        let may_correct = self.correction_attempts <= MAX_CORRECTION_ATTEMPTS;
        match may_correct.then(|| integrity::correct_record(bytes, digest)).flatten() {
            Some(corrected) => {
                let source = Source::Memory(corrected.clone());
                self.add_record(&corrected, Digest::compute(&corrected), position, source);
            }
            None => self.index.corrupt_digests.push(digest),
        }
    }

    /// SQLite leaves copies of rows in the unused parts of pages, and a page with a bad header still has its cells.
    fn add_fragments(&mut self, page: &[u8], address: PageAddress) {
        for start in memmem::find_iter(page, RECORD_PREFIX) {
            let mut values = serde_json::Deserializer::from_slice(&page[start..]).into_iter::<IgnoredAny>();
            if !matches!(values.next(), Some(Ok(_))) {
                continue;
            }
            let range = start..start + values.byte_offset();
            let (bytes, preceding_bytes) = (&page[range.clone()], &page[start.saturating_sub(DIGEST_DISTANCE)..start]);
            let digest = Digest::compute(bytes);
            if memmem::find(preceding_bytes, &digest.0).is_some() {
                let source = Source::Fragment(address, range);
                self.add_record(bytes, digest, i64::MAX, source);
            }
        }
    }
}
