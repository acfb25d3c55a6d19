//! Running sums by day and `Dimension`, so that no report has to read the sales themselves.

use std::collections::BTreeMap;

use roshid_domain::records::{Outgoing, ReceiptDirection, ReceiptEffect, Record};
use roshid_outbox::rows::insert_rows;
use sqlx::SqliteConnection;

use super::projection::{Batch, ProjectedRecord, ProjectedTable, Projection};
use crate::aggregate::{Aggregate, Dimension, to_day_number};
use crate::error::Result;

/// The period of a dimension that is not kept by day.
const ALL_TIME: i64 = 0;

pub(super) struct Aggregates;

impl Projection for Aggregates {
    const TABLES: &'static [ProjectedTable] = &[ProjectedTable {
        name: "aggregates",
        compared_rows: "(count, quantity, amount, tax, discount, cost, costed) != (0, 0, 0, 0, 0, 0, 0)",
    }];

    async fn apply(connection: &mut SqliteConnection, batch: &Batch<'_>) -> Result<()> {
        accumulate_facts(connection, &batch.facts, 1).await
    }

    async fn revert(connection: &mut SqliteConnection, voided: &ProjectedRecord<'_>, _: i64) -> Result<()> {
        accumulate_facts(connection, std::slice::from_ref(voided), -1).await
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AggregateKey {
    dimension: Dimension,
    period: i64,
    id: i64,
    name: String,
}

struct AggregateBuilder {
    aggregates: BTreeMap<AggregateKey, Aggregate>,
    /// The day number of the fact that is being added.
    day: i64,
    /// 1 to apply, or -1 to revert.
    sign: i64,
}

impl AggregateBuilder {
    fn add_signed(&mut self, dimension: Dimension, id: i64, name: &str, aggregate: Aggregate, sign: i64) {
        let period = if dimension == Dimension::Drawer { ALL_TIME } else { self.day };
        let key = AggregateKey { dimension, period, id, name: name.to_owned() };
        self.aggregates.entry(key).or_default().accumulate(aggregate, sign * self.sign);
    }

    fn add_aggregate(&mut self, dimension: Dimension, id: i64, name: &str, aggregate: Aggregate) {
        self.add_signed(dimension, id, name, aggregate, 1);
    }

    fn add_receipt(&mut self, record: &Record, receipt: &ReceiptEffect) {
        let sign = receipt.direction.get_sign();
        let mut total = Aggregate::default();
        for line in &receipt.lines {
            let aggregate = Aggregate::from_line(line, receipt);
            total.accumulate(aggregate, 1);
            self.add_signed(Dimension::Tax, line.tax_rate.0, "", aggregate, sign);
        }
        // These count sales, and a refund does not lower that count.
        let net = Aggregate { count: sign.max(0), ..total };
        self.add_signed(Dimension::Staff, record.staff.unwrap_or_default().0, "", net, sign);
        self.add_signed(Dimension::Till, record.till.0, &receipt.number.till, net, sign);
        total.count = 1;
        match receipt.direction {
            ReceiptDirection::Sale { hour } => {
                self.add_aggregate(Dimension::Sales, 0, "", total);
                self.add_aggregate(Dimension::Hour, hour.into(), "", total);
            }
            ReceiptDirection::Refund => self.add_aggregate(Dimension::Refunds, 0, "", total),
        }
    }

    fn add_fact(&mut self, ProjectedRecord { record, effects, .. }: &ProjectedRecord) {
        self.day = to_day_number(record.date);
        if let Some(receipt) = &effects.receipt {
            self.add_receipt(record, receipt);
        }
        if effects.original_sale.is_some() {
            let count = effects.receipt.as_ref().map_or(0, |receipt| receipt.direction.get_sign().max(0));
            for movement in &effects.tender_movements {
                let aggregate = Aggregate { count, ..Aggregate::from_amount(movement.amount) };
                self.add_aggregate(Dimension::Tender, 0, movement.method, aggregate);
            }
        }
        if let Some(exception) = effects.exception {
            let staff = record.staff.unwrap_or_default().0;
            self.add_aggregate(
                Dimension::Exception,
                staff,
                exception.kind.as_str(),
                Aggregate::from_amount(exception.amount),
            );
        }
        match effects.outgoing {
            Some(Outgoing::Cash { reason, amount }) => {
                self.add_aggregate(Dimension::Cash, 0, reason.into(), Aggregate::from_amount(amount))
            }
            Some(Outgoing::Wastage { cost }) => {
                self.add_aggregate(Dimension::Wasted, 0, "", Aggregate::from_amount(cost))
            }
            None => {}
        }
        let drawer_change = effects.get_drawer_change();
        if let Some(shift) = effects.shift.filter(|_| !drawer_change.is_zero()) {
            self.add_aggregate(
                Dimension::Drawer,
                0,
                &format!("{:X}", shift.simple()),
                Aggregate::from_amount(drawer_change),
            );
        }
    }
}

async fn accumulate_facts(connection: &mut SqliteConnection, facts: &[ProjectedRecord<'_>], sign: i64) -> Result<()> {
    let mut builder = AggregateBuilder { aggregates: BTreeMap::new(), day: 0, sign };
    facts.iter().for_each(|fact| builder.add_fact(fact));
    let rows: Vec<_> = builder.aggregates.into_iter().collect();
    let on_conflict = "ON CONFLICT DO UPDATE SET count = count + excluded.count, quantity = quantity + excluded.quantity,
                       amount = amount + excluded.amount, tax = tax + excluded.tax, discount = discount + excluded.discount,
                       cost = cost + excluded.cost, costed = costed + excluded.costed";
    insert_rows(connection, ("INSERT INTO aggregates", on_conflict), &rows, |mut row, (key, aggregate)| {
        row.push_bind(key.dimension).push_bind(key.period).push_bind(key.id).push_bind(&key.name);
        row.push_bind(aggregate.count).push_bind(aggregate.quantity.0).push_bind(aggregate.amount.0);
        row.push_bind(aggregate.tax.0).push_bind(aggregate.discount.0);
        row.push_bind(aggregate.cost.0).push_bind(aggregate.costed.0);
    })
    .await?;
    Ok(())
}
