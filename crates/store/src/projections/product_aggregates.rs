//! Sales less refunds for each product, by day, by month and by year.
//!
//! Each period is one packed list, so a report over a large catalogue reads a few values rather than a million rows.
//! Rewriting those lists would slow every sale, so receipts are compacted into them a few thousand at a time, and a
//! reader adds the later ones.

use std::collections::BTreeMap;

use chrono::{Datelike, Months, NaiveDate};
use futures_util::TryStreamExt;
use rayon::prelude::*;
use roshid_domain::ErrorCode;
use roshid_domain::records::Record;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection, clear_tables};
use crate::aggregate::{Aggregate, DayRange, from_day_number, to_day_number};
use crate::error::{Error, Result};
use crate::records::RecordRow;
use crate::sqlite::encode_id_list;

/// A compaction runs whenever `seq` passes a multiple of this, so a reader never has more records to add.
const COMPACTION_INTERVAL: i64 = 2048;

/// It keeps the order of the first list added, which is that of the later ones, so adding them reads memory in sequence.
pub type AggregatesByProduct = indexmap::IndexMap<i64, Aggregate, foldhash::fast::RandomState>;

pub(super) struct ProductAggregates;

impl Projection for ProductAggregates {
    // Its rows depend on when it was last compacted, so they are compared through `sum_by_product`.
    const TABLES: &'static [ProjectedTable] = &[ProjectedTable { name: "product_aggregates", compared_rows: "0" }];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        let is_due = (batch.first_seq - 1) / COMPACTION_INTERVAL != batch.last_seq / COMPACTION_INTERVAL;
        if is_due { compact_aggregates(connection).await } else { Ok(()) }
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        let compacted_seq: i64 =
            sqlx::query_scalar("SELECT compacted_seq FROM till").fetch_one(&mut *connection).await?;
        if voided.effects.receipt.is_some() && voided.seq <= compacted_seq {
            merge_into_periods(connection, std::slice::from_ref(voided.record), -1).await?;
        }
        Ok(())
    }

    async fn clear(connection: &mut SqliteConnection) -> Result<()> {
        sqlx::query("UPDATE till SET compacted_seq = 0").execute(&mut *connection).await?;
        clear_tables(connection, Self::TABLES).await
    }
}

/// The periods that contain `date`: its day, its month (yyyymm00) and its year (yyyy0000).
fn list_periods(date: NaiveDate) -> [i64; 3] {
    let day = to_day_number(date);
    [day, day / 100 * 100, day / 10_000 * 10_000]
}

/// The fewest days, months and years that cover `first..=last`.
fn list_covering_periods(first: NaiveDate, last: NaiveDate) -> Vec<i64> {
    let (mut periods, mut next_date) = (Vec::new(), Some(first));
    while let Some(date) = next_date.filter(|date| *date <= last) {
        let [day, month, year] = list_periods(date);
        let skip_months =
            |count| date.checked_add_months(Months::new(count)).filter(|end| end.pred_opt() <= Some(last));
        if let Some(end) = skip_months(12).filter(|_| date.ordinal() == 1) {
            periods.push(year);
            next_date = Some(end);
        } else if let Some(end) = skip_months(1).filter(|_| date.day() == 1) {
            periods.push(month);
            next_date = Some(end);
        } else {
            periods.push(day);
            next_date = date.succ_opt();
        }
    }
    periods
}

/// Each line's product and aggregate, with a refund's negated.
fn list_line_aggregates(record: &Record) -> Vec<(i64, Aggregate)> {
    let Some(receipt) = record.get_effects().receipt else { return Vec::new() };
    let aggregates = receipt.lines.iter().map(|line| {
        let mut signed = Aggregate::default();
        signed.accumulate(Aggregate::from_line(line, &receipt), receipt.direction.get_sign());
        (line.product.0, signed)
    });
    aggregates.collect()
}

fn add_lines(aggregates: &mut AggregatesByProduct, lines: &[(i64, Aggregate)], sign: i64) {
    for &(product, aggregate) in lines {
        aggregates.entry(product).or_default().accumulate(aggregate, sign);
    }
}

fn add_packed(aggregates: &mut AggregatesByProduct, mut packed: &[u8]) -> Result<()> {
    while !packed.is_empty() {
        let (line, rest) = postcard::take_from_bytes(packed).map_err(build_damage_error)?;
        add_lines(aggregates, &[line], 1);
        packed = rest;
    }
    Ok(())
}

/// In order and without zeros, so that the same records give the same bytes on every till.
fn pack_aggregates(aggregates: AggregatesByProduct) -> Result<Vec<u8>> {
    let mut entries: Vec<_> = aggregates.into_iter().filter(|(_, aggregate)| !aggregate.is_zero()).collect();
    entries.sort_unstable_by_key(|(product, _)| *product);
    let mut packed = Vec::new();
    entries.iter().try_for_each(|entry| postcard::to_extend(entry, &mut packed)).map_err(build_damage_error)?;
    Ok(packed)
}

fn build_damage_error(cause: impl std::fmt::Display) -> Error {
    let detail = format!("product_aggregates cannot be read ({cause}); run roshid-cli rebuild");
    ErrorCode::DatabaseDamaged.with_detail(detail).into()
}

async fn list_uncompacted_receipts(connection: &mut SqliteConnection, days: DayRange) -> Result<Vec<Record>> {
    let select = "SELECT seq, uuid, digest, bytes FROM entries NOT INDEXED CROSS JOIN records ON seq = record
                  WHERE record > (SELECT compacted_seq FROM till) AND series IS NOT NULL AND NOT void AND date BETWEEN ? AND ?";
    let rows: Vec<RecordRow> = sqlx::query_as(select).bind(days.first).bind(days.last).fetch_all(connection).await?;
    rows.into_par_iter().map(RecordRow::into_record).collect()
}

async fn merge_into_periods(connection: &mut SqliteConnection, receipts: &[Record], sign: i64) -> Result<()> {
    let mut periods = BTreeMap::<i64, AggregatesByProduct>::new();
    for receipt in receipts {
        let lines = list_line_aggregates(receipt);
        for period in list_periods(receipt.date) {
            add_lines(periods.entry(period).or_default(), &lines, sign);
        }
    }
    for (period, mut aggregates) in periods {
        let select = sqlx::query_scalar("SELECT packed FROM product_aggregates WHERE period = ?").bind(period);
        let packed: Option<Vec<u8>> = select.fetch_optional(&mut *connection).await?;
        add_packed(&mut aggregates, &packed.unwrap_or_default())?;
        let replace = sqlx::query("REPLACE INTO product_aggregates VALUES (?, ?)").bind(period);
        replace.bind(pack_aggregates(aggregates)?).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(crate) async fn compact_aggregates(connection: &mut SqliteConnection) -> Result<()> {
    let receipts = list_uncompacted_receipts(connection, DayRange { first: i64::MIN, last: i64::MAX }).await?;
    merge_into_periods(connection, &receipts, 1).await?;
    let update = "UPDATE till SET compacted_seq = (SELECT coalesce(max(record), 0) FROM entries)";
    sqlx::query(update).execute(connection).await?;
    Ok(())
}

/// Each product's aggregate over `days`. Those that are zero are left out.
pub async fn sum_by_product(connection: &mut SqliteConnection, days: DayRange) -> Result<AggregatesByProduct> {
    let select = "SELECT (SELECT min(period) FROM product_aggregates), (SELECT max(period) FROM product_aggregates)";
    let (first_year, last_day): (Option<i64>, Option<i64>) = sqlx::query_as(select).fetch_one(&mut *connection).await?;
    let first = first_year.and_then(|year| from_day_number(days.first.max(year + 101)));
    // An end beyond all that is stored is moved to the end of the last stored year, which one period then covers.
    let last = last_day
        .and_then(|day| from_day_number(if days.last < day { days.last } else { day / 10_000 * 10_000 + 1231 }));
    let periods = first.zip(last).map(|(first, last)| list_covering_periods(first, last)).unwrap_or_default();
    let select =
        sqlx::query_scalar("SELECT packed FROM product_aggregates WHERE period IN (SELECT value FROM json_each(?))");
    let mut packed_lists = select.bind(encode_id_list(periods)).fetch(&mut *connection);
    let mut aggregates = AggregatesByProduct::default();
    while let Some::<Vec<u8>>(packed) = packed_lists.try_next().await? {
        add_packed(&mut aggregates, &packed)?;
    }
    drop(packed_lists);
    for receipt in list_uncompacted_receipts(connection, days).await? {
        add_lines(&mut aggregates, &list_line_aggregates(&receipt), 1);
    }
    aggregates.retain(|_, aggregate| !aggregate.is_zero());
    Ok(aggregates)
}
