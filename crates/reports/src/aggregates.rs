//! Summing the `aggregates` projection over a period.

use roshid_domain::{Money, Quantity};
use roshid_store::Result;
use roshid_store::aggregate::{Aggregate, Dimension};
use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteConnection};

use crate::period::Period;

/// A select whose first columns are those that `read_aggregate` expects.
macro_rules! select_sums {
    ($rest:literal) => {
        concat!("SELECT sum(count), sum(quantity), sum(amount), sum(tax), sum(discount), sum(cost), sum(costed)", $rest)
    };
}

/// An SQL expression for the cash that the drawer of `$shift` should hold. Bind `Dimension::Drawer` as `?1`.
macro_rules! expected_cash_sql {
    ($shift:literal) => {
        concat!(
            "coalesce((SELECT amount FROM aggregates WHERE (dimension, period, id, name) = (?1, 0, 0, hex(",
            $shift,
            "))), 0)"
        )
    };
}

pub(crate) use expected_cash_sql;

pub(crate) struct Group {
    pub id: i64,
    pub name: String,
    pub aggregate: Aggregate,
}

/// How many day numbers (yyyymmdd) one row covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateUnit {
    Day = 1,
    Month = 100,
}

fn read_aggregate(row: &SqliteRow) -> sqlx::Result<Aggregate> {
    let read_column = |index: usize| row.try_get::<Option<i64>, _>(index).map(Option::unwrap_or_default);
    Ok(Aggregate {
        count: read_column(0)?,
        quantity: Quantity(read_column(1)?),
        amount: Money(read_column(2)?),
        tax: Money(read_column(3)?),
        discount: Money(read_column(4)?),
        cost: Money(read_column(5)?),
        costed: Money(read_column(6)?),
    })
}

pub(crate) async fn sum_dimension(
    connection: &mut SqliteConnection,
    dimension: Dimension,
    period: Period,
) -> Result<Aggregate> {
    let days = period.to_day_range()?;
    let select = sqlx::query(select_sums!(" FROM aggregates WHERE dimension = ? AND period BETWEEN ? AND ?"));
    Ok(read_aggregate(&select.bind(dimension).bind(days.first).bind(days.last).fetch_one(connection).await?)?)
}

/// By id and name. Groups that sum to zero are left out.
pub(crate) async fn list_groups(
    connection: &mut SqliteConnection,
    dimension: Dimension,
    period: Period,
) -> Result<Vec<Group>> {
    let days = period.to_day_range()?;
    let select = sqlx::query(select_sums!(
        ", id, name FROM aggregates WHERE dimension = ? AND period BETWEEN ? AND ? GROUP BY id, name"
    ));
    let mut groups = Vec::new();
    for row in select.bind(dimension).bind(days.first).bind(days.last).fetch_all(connection).await? {
        groups.push(Group { id: row.try_get("id")?, name: row.try_get("name")?, aggregate: read_aggregate(&row)? });
    }
    groups.retain(|group| !group.aggregate.is_zero());
    Ok(groups)
}

/// Each with its day number, or its month's (yyyymm00).
pub(crate) async fn list_by_date(
    connection: &mut SqliteConnection,
    dimension: Dimension,
    period: Period,
    unit: DateUnit,
) -> Result<Vec<(i64, Aggregate)>> {
    let days = period.to_day_range()?;
    let select = sqlx::query(select_sums!(
        ", period / ?1 * ?1 AS date FROM aggregates WHERE dimension = ?2 AND period BETWEEN ?3 AND ?4 GROUP BY date"
    ));
    let rows = select.bind(unit as i64).bind(dimension).bind(days.first).bind(days.last).fetch_all(connection).await?;
    rows.iter().map(|row| Ok((row.try_get("date")?, read_aggregate(row)?))).collect()
}
