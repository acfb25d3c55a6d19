//! The X and Z reports, and the list of shifts.

use std::collections::BTreeMap;

use roshid_domain::pricing::{TaxAtRate, Totals};
use roshid_domain::records::{Body, CASH, CashMovement, EXCHANGE, Effects, ReceiptDirection, ReceiptEffect, Record};
use roshid_domain::statements::{CashEntry, ShiftClosing, ShiftReport, TenderTotals};
use roshid_domain::{Millis, Money, Rate};
use roshid_store::aggregate::Dimension;
use roshid_store::{ReadTransaction, Result, ShopConfig, records};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use crate::aggregates::expected_cash_sql;
use crate::paging::MAX_PAGE_SIZE;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ShiftSummary {
    pub uuid: Uuid,
    pub till_code: String,
    pub opened_at: Millis,
    pub opened_by: String,
    pub closed_at: Option<Millis>,
    /// Counted less expected, once it is closed.
    pub difference: Option<Money>,
}

/// `records` are those of `shift`, in order of time.
pub fn build_shift_report(shift: Uuid, records: &[Record], shop: &ShopConfig) -> ShiftReport {
    let mut report = ShiftReport { shift, ..ShiftReport::default() };
    let mut taxes = BTreeMap::new();
    let mut tenders = BTreeMap::from([(CASH, TenderTotals::default())]);
    for record in records {
        let effects = record.get_effects();
        report.expected_cash += effects.get_drawer_change();
        if let Some(receipt) = &effects.receipt {
            add_receipt(&mut report, &mut taxes, receipt, effects.amount);
        }
        for movement in &effects.tender_movements {
            let totals = tenders.entry(movement.method).or_default();
            totals.net += movement.amount;
            *select_tender_column(totals, &effects) += movement.amount;
        }
        add_drawer_event(&mut report, record, shop);
    }
    report.taxes = taxes.into_values().collect();
    if let Some(closing) = &mut report.closing {
        closing.difference = closing.counted - report.expected_cash;
    }
    report.tenders =
        tenders.into_iter().map(|(method, totals)| TenderTotals { method: method.into(), ..totals }).collect();
    let get_index = |method: &str| shop.settings.tenders.iter().position(|tender| tender.method == method);
    report.tenders.sort_by_key(|totals| (totals.method == EXCHANGE, get_index(&totals.method).unwrap_or(usize::MAX)));
    report
}

fn add_receipt(report: &mut ShiftReport, taxes: &mut BTreeMap<Rate, TaxAtRate>, receipt: &ReceiptEffect, total: Money) {
    match receipt.direction {
        ReceiptDirection::Sale { .. } => {
            report.sales += 1;
            report.sales_total += total;
            report.discounts += receipt.lines.iter().map(|line| line.get_total_discount()).sum();
        }
        ReceiptDirection::Refund => {
            report.refunds += 1;
            report.refunds_total += total;
        }
    }
    let sign = receipt.direction.get_sign();
    report.rounding += receipt.rounding.multiply_ratio(sign, 1);
    for TaxAtRate { rate, net, tax } in Totals::from_lines(receipt.lines.iter().copied(), receipt.tax_added).taxes {
        let sum = taxes.entry(rate).or_insert(TaxAtRate { rate, net: Money::ZERO, tax: Money::ZERO });
        sum.net += net.multiply_ratio(sign, 1);
        sum.tax += tax.multiply_ratio(sign, 1);
    }
}

fn select_tender_column<'t>(totals: &'t mut TenderTotals, effects: &Effects) -> &'t mut Money {
    if effects.receipt.as_ref().is_some_and(|receipt| receipt.direction == ReceiptDirection::Refund) {
        &mut totals.refunds
    } else if effects.original_sale.is_some() {
        &mut totals.sales
    } else if effects.due_change.is_some() {
        &mut totals.payments
    } else {
        &mut totals.other
    }
}

/// The records that the report shows individually: the opening, each cash movement and the closing.
fn add_drawer_event(report: &mut ShiftReport, record: &Record, shop: &ShopConfig) {
    if let Body::ShiftOpen(open) = &record.body {
        report.till_code = open.till_code.clone();
        report.float = open.float;
        report.opened_at = record.at;
        report.opened_by = shop.get_staff_name(record.staff);
    } else if let Body::CashMovement(CashMovement { amount, reason, note, .. }) = &record.body {
        report.cash_entries.push(CashEntry { at: record.at, amount: *amount, reason: *reason, note: note.clone() });
    } else if let Body::ShiftClose(close) = &record.body {
        report.closing = Some(ShiftClosing {
            at: record.at,
            by: shop.get_staff_name(record.staff),
            counted: close.counted,
            difference: Money::ZERO,
            denominations: close.denominations.clone(),
            note: close.note.clone(),
        });
    }
}

/// Every till's shifts, latest first.
pub async fn list_shifts(transaction: &mut ReadTransaction<'_>, offset: u32, limit: u32) -> Result<Vec<ShiftSummary>> {
    let select = concat!(
        "SELECT opening.record, closing.at, closing.amount - ",
        expected_cash_sql!("opening.shift"),
        " FROM (SELECT * FROM entries WHERE kind = 'shift_open' AND kind != 'sale' AND NOT void
                ORDER BY date DESC, at DESC LIMIT ?2 OFFSET ?3) AS opening
          LEFT JOIN entries AS closing ON closing.record = (
            SELECT max(record) FROM entries WHERE shift = opening.shift AND kind = 'shift_close' AND NOT void)"
    );
    let select = sqlx::query_as(select).bind(Dimension::Drawer).bind(limit.min(MAX_PAGE_SIZE)).bind(offset);
    let rows: Vec<(i64, Option<Millis>, Option<i64>)> = select.fetch_all(transaction.connection()).await?;
    let seqs: Vec<i64> = rows.iter().map(|(seq, ..)| *seq).collect();
    let openings = records::list_records(transaction, &seqs).await?;
    let summaries = openings.into_iter().zip(rows).map(|(opening, (_, closed_at, difference))| {
        let ShiftReport { shift, till_code, opened_at, opened_by, .. } =
            build_shift_report(opening.uuid, &[opening], &transaction.shop);
        ShiftSummary { uuid: shift, till_code, opened_at, opened_by, closed_at, difference: difference.map(Money) }
    });
    Ok(summaries.collect())
}
