//! The reports that group a period's sales.

use std::collections::BTreeMap;

use chrono::Months;
use roshid_domain::{Money, ProductId, Rate, StaffId, TillId};
use roshid_store::aggregate::{Aggregate, Dimension, from_day_number};
use roshid_store::projections::product_aggregates::sum_by_product;
use roshid_store::{ReadTransaction, Result};
use sqlx::SqliteConnection;

use crate::aggregates::{DateUnit, Group, list_by_date, list_groups, sum_dimension};
use crate::period::Period;
use crate::receipts::ReceiptFilter;
use crate::report::{Column, Note, Report, RowLabel, ValueType, list_product_labels};
use crate::summary::get_summary;

const SALE_COUNT_COLUMN: Column = Column::new("sales", ValueType::Count);
const PROFIT_COLUMNS: [Column; 5] = [
    Column::new("net", ValueType::Money),
    Column::new("discounts", ValueType::Money),
    Column::new("tax", ValueType::Money),
    Column::new("cost", ValueType::Money),
    Column::new("profit", ValueType::Money),
];

#[derive(Default)]
struct DateFigures {
    sale_count: i64,
    refunded: Money,
    net: Aggregate,
}

fn get_profit_values(aggregate: Aggregate) -> [Option<i64>; PROFIT_COLUMNS.len()] {
    let is_cost_known = !aggregate.costed.is_zero() || !aggregate.cost.is_zero();
    let cost = is_cost_known.then_some(aggregate.cost);
    let profit = cost.map(|cost| aggregate.costed - cost);
    [Some(aggregate.amount), Some(aggregate.discount), Some(aggregate.tax), cost, profit].map(|amount| Some(amount?.0))
}

fn prepend_item<T>(first: T, rest: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    std::iter::once(first).chain(rest)
}

async fn add_uncosted_note(connection: &mut SqliteConnection, period: Period, mut report: Report) -> Result<Report> {
    let uncosted = get_summary(connection, period).await?.uncosted;
    report.notes.extend((!uncosted.is_zero()).then_some(Note::UncostedSales(uncosted)));
    Ok(report)
}

pub(crate) async fn build_by_date(connection: &mut SqliteConnection, period: Period, unit: DateUnit) -> Result<Report> {
    let mut dates = BTreeMap::<i64, DateFigures>::new();
    for (date, sales) in list_by_date(connection, Dimension::Sales, period, unit).await? {
        dates.insert(date, DateFigures { sale_count: sales.count, refunded: Money::ZERO, net: sales });
    }
    for (date, refunds) in list_by_date(connection, Dimension::Refunds, period, unit).await? {
        let figures = dates.entry(date).or_default();
        figures.refunded = refunds.amount;
        figures.net.accumulate(refunds, -1);
    }
    let mut report =
        Report::new(prepend_item(SALE_COUNT_COLUMN, PROFIT_COLUMNS).chain([Column::new("refunds", ValueType::Money)]));
    for (date, DateFigures { sale_count, refunded, net }) in dates {
        let Some(first_day) = from_day_number(date) else { continue };
        let (label, last_day) = match unit {
            DateUnit::Day => (RowLabel::Day(first_day), Some(first_day)),
            DateUnit::Month => {
                let next_month = first_day.checked_add_months(Months::new(1));
                (RowLabel::Month(first_day), next_month.and_then(|date| date.pred_opt()))
            }
        };
        let row_period = Period {
            from: period.from.max(Some(first_day)),
            to: period.to.map_or(last_day, |to| last_day.min(Some(to))),
        };
        let values = prepend_item(Some(sale_count), get_profit_values(net)).chain([Some(refunded.0)]);
        report.add_row(label, values).receipts = Some(row_period.into());
    }
    add_uncosted_note(connection, period, report).await
}

pub(crate) async fn build_by_hour(connection: &mut SqliteConnection, period: Period) -> Result<Report> {
    let mut report = Report::new([SALE_COUNT_COLUMN, Column::new("amount", ValueType::Money)]);
    for Group { id: hour, aggregate, .. } in list_groups(connection, Dimension::Hour, period).await? {
        report.add_row(RowLabel::Hour(hour), [Some(aggregate.count), Some(aggregate.amount.0)]);
    }
    let refunded = get_summary(connection, period).await?.refunded;
    report.notes.extend((!refunded.is_zero()).then_some(Note::BeforeRefunds(refunded)));
    Ok(report)
}

pub(crate) async fn build_by_cashier(transaction: &mut ReadTransaction<'_>, period: Period) -> Result<Report> {
    let mut report = Report::new(prepend_item(SALE_COUNT_COLUMN, PROFIT_COLUMNS));
    for Group { id, aggregate, .. } in list_groups(transaction, Dimension::Staff, period).await? {
        let label = RowLabel::OptionalName(transaction.shop.get_staff_name(Some(StaffId(id))));
        let row = report.add_row(label, prepend_item(Some(aggregate.count), get_profit_values(aggregate)));
        row.receipts = ReceiptFilter::for_staff(StaffId(id), period);
    }
    report.sort_descending(1);
    add_uncosted_note(transaction, period, report).await
}

pub(crate) async fn build_by_till(connection: &mut SqliteConnection, period: Period) -> Result<Report> {
    let mut report = Report::new(prepend_item(SALE_COUNT_COLUMN, PROFIT_COLUMNS));
    for Group { id, name, aggregate } in list_groups(connection, Dimension::Till, period).await? {
        let row =
            report.add_row(RowLabel::Name(name), prepend_item(Some(aggregate.count), get_profit_values(aggregate)));
        row.receipts = Some(ReceiptFilter { till: Some(TillId(id)), ..period.into() });
    }
    report.sort_descending(1);
    add_uncosted_note(connection, period, report).await
}

pub(crate) async fn build_by_tender(connection: &mut SqliteConnection, period: Period) -> Result<Report> {
    let mut report = Report::new([Column::new("times", ValueType::Count), Column::new("amount", ValueType::Money)]);
    let mut rounding = -get_summary(connection, period).await?.net;
    for Group { name, aggregate, .. } in list_groups(connection, Dimension::Tender, period).await? {
        rounding += aggregate.amount;
        report.add_row(RowLabel::Tender(name), [Some(aggregate.count), Some(aggregate.amount.0)]);
    }
    report.notes.extend((!rounding.is_zero()).then_some(Note::Rounding(rounding)));
    report.sort_descending(1);
    Ok(report)
}

pub(crate) async fn build_by_tax_rate(connection: &mut SqliteConnection, period: Period) -> Result<Report> {
    let mut report = Report::new(["taxable", "tax", "net"].map(|id| Column::new(id, ValueType::Money)));
    for Group { id, aggregate: Aggregate { amount, tax, .. }, .. } in
        list_groups(connection, Dimension::Tax, period).await?
    {
        report.add_row(RowLabel::TaxRate(Rate(id)), [amount - tax, tax, amount].map(|amount| Some(amount.0)));
    }
    Ok(report)
}

pub(crate) async fn build_by_product(
    connection: &mut SqliteConnection,
    period: Period,
    limit: usize,
) -> Result<Report> {
    let mut report = Report::new(prepend_item(Column::new("quantity", ValueType::Quantity), PROFIT_COLUMNS));
    let aggregates = sum_by_product(connection, period.to_day_range()?).await?;
    let mut ranking: Vec<_> = aggregates.iter().map(|(id, aggregate)| (-aggregate.amount, ProductId(*id))).collect();
    ranking.sort_unstable();
    let ids: Vec<ProductId> = ranking.into_iter().take(limit + 1).map(|(_, id)| id).collect();
    for (&id, label) in ids.iter().zip(list_product_labels(connection, &ids).await?) {
        let aggregate = aggregates[&id.0];
        let row = report.add_row(label, prepend_item(Some(aggregate.quantity.0), get_profit_values(aggregate)));
        row.receipts = Some(ReceiptFilter { product: Some(id), ..period.into() });
    }
    report.total =
        prepend_item(None, get_profit_values(sum_dimension(connection, Dimension::Till, period).await?)).collect();
    add_uncosted_note(connection, period, report).await
}

/// By each product's category today.
pub(crate) async fn build_by_category(connection: &mut SqliteConnection, period: Period) -> Result<Report> {
    let mut by_product = sum_by_product(connection, period.to_day_range()?).await?;
    // In two parts, so that each reads an index alone.
    let select = "SELECT category, json_group_array(id) FROM products WHERE category != '' AND NOT archived GROUP BY 1
                  UNION ALL SELECT category, json_group_array(id) FROM products WHERE archived = 1 GROUP BY 1";
    let members: Vec<(String, String)> = sqlx::query_as(select).fetch_all(&mut *connection).await?;
    let mut by_category = BTreeMap::<String, Aggregate>::new();
    for (category, ids) in members {
        let total = by_category.entry(category).or_default();
        for id in serde_json::from_str::<Vec<i64>>(&ids)? {
            total.accumulate(by_product.get_mut(&id).map(std::mem::take).unwrap_or_default(), 1);
        }
    }
    let uncategorized = by_category.entry(String::new()).or_default();
    by_product.into_values().for_each(|aggregate| uncategorized.accumulate(aggregate, 1));
    let mut report = Report::new(PROFIT_COLUMNS);
    for (category, aggregate) in by_category.into_iter().filter(|(_, aggregate)| !aggregate.is_zero()) {
        report.add_row(RowLabel::OptionalName(category), get_profit_values(aggregate));
    }
    report.sort_descending(0);
    add_uncosted_note(connection, period, report).await
}
