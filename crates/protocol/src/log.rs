//! Pushing records to a shop's log, and pulling pages of it.

use std::io::Write;
use std::ops::RangeInclusive;

use roshid_domain::{Digest, ErrorCode, Result, ShopId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

/// The maximum number of records in one batch.
pub const MAX_BATCH_RECORDS: usize = 5000;
/// The maximum size of one batch, after decompression.
pub const MAX_BATCH_BYTES: usize = 8 << 20;
/// The maximum number of ids that one page of the log covers, excluding skipped ones.
pub const MAX_PAGE_RECORDS: usize = 5000;
/// A page ends with the record that takes it past this many bytes.
pub const MAX_PAGE_BYTES: usize = 4 << 20;
/// The maximum number of ranges in `skip`, which keeps the URL short enough for any proxy.
pub const MAX_SKIP_RANGES: usize = 64;
/// The longest long poll, in seconds: under the idle limit of common proxies.
pub const MAX_WAIT_SECONDS: u64 = 25;

/// Sent as `true` with records that the server had logged before it was restored.
pub const RESTORE_HEADER: &str = "roshid-restore";
/// The type of a batch and of a page: lines of a label, a space and a record's bytes.
pub const LINES_TYPE: &str = "application/vnd.roshid.lines";

/// Proof that a record is in the log. It is sent under the record's kind: `{"sale": {…}}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Receipt)]
pub struct Acknowledgement {
    /// The record's position in its shop's log, from 1, without gaps.
    pub id: i64,
    pub uuid: Uuid,
    pub digest: Digest,
}

/// A position in a shop's log, with the running hash of everything up to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Cursor {
    pub id: i64,
    pub hash: Digest,
}

/// The query of `GET /pos/changes`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct ChangesQuery {
    /// The cursor's id.
    pub after: i64,
    /// The cursor's hash. If it is given and the log disagrees, the response is 409 `CURSOR_UNKNOWN`.
    pub hash: Option<Digest>,
    /// Ids to leave out because the till has them, as ascending ranges: `5-9,12-12`.
    pub skip: String,
    /// Leaves out everything but edits.
    pub edits: bool,
    /// Seconds to wait if there is nothing after the cursor.
    pub wait: u64,
    /// The most records to return, for a link too slow for a full page.
    pub limit: Option<usize>,
}

impl ChangesQuery {
    pub fn with_skip_ranges(self, ranges: &[RangeInclusive<i64>]) -> Self {
        let ranges: Vec<String> = ranges.iter().map(|range| format!("{}-{}", range.start(), range.end())).collect();
        Self { skip: ranges.join(","), ..self }
    }

    pub fn parse_skip_ranges(&self) -> Result<Vec<RangeInclusive<i64>>> {
        let parse_range = |text: &str| {
            let (start, end) = text.split_once('-')?;
            Some(start.parse().ok()?..=end.parse().ok()?)
        };
        let are_valid = |ranges: &Vec<RangeInclusive<i64>>| {
            let is_ascending = ranges.array_windows().all(|[range, next]| range.end() < next.start());
            ranges.len() <= MAX_SKIP_RANGES && is_ascending && !ranges.iter().any(RangeInclusive::is_empty)
        };
        let ranges: Option<Vec<_>> =
            self.skip.split_terminator(',').take(MAX_SKIP_RANGES + 1).map(parse_range).collect();
        ranges.filter(are_valid).ok_or_else(|| {
            ErrorCode::Invalid
                .with_detail(format!("skip is at most {MAX_SKIP_RANGES} ascending ranges such as 5-9,12-12"))
        })
    }

    pub fn to_query_string(&self) -> String {
        // It fails only for nested values, and the query has none.
        serde_urlencoded::to_string(self).unwrap_or_default()
    }
}

/// The first line of a page. Each further line is an id, a space and that record's bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = PageHead)]
pub struct PageHeader {
    pub shop: ShopId,
    /// Where the page ends, counting what was left out.
    pub next: Cursor,
    /// The last id in the log.
    pub last: i64,
    /// How many lines follow.
    pub records: usize,
    /// The server's clock.
    pub now: i64,
    /// The server's clock is suspect, so `now` must not be adopted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clock_suspect: bool,
}

/// What a page has in place of a record whose stored bytes fail their digest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DamagedRecord {
    /// The record's true digest, which the running hash includes.
    pub damaged: Digest,
}

/// Appends one line of a batch or a page.
pub fn write_line(output: &mut Vec<u8>, label: impl std::fmt::Display, record: &[u8]) {
    // Writing to a vector cannot fail.
    let _ = write!(output, "{label} ");
    output.extend_from_slice(record);
    output.push(b'\n');
}

/// Splits a batch or the rest of a page into labels and records. A last line without a newline is truncated, and is
/// omitted.
pub fn read_lines(body: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', body).map(move |end| {
        let line = &body[std::mem::replace(&mut start, end + 1)..end];
        let (label, record) =
            memchr::memchr(b' ', line).map_or((line, &[][..]), |space| (&line[..space], &line[space + 1..]));
        (str::from_utf8(label).unwrap_or_default(), record)
    })
}
