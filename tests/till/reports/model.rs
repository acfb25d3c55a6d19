//! The expected contents of each report, summed directly from the records, with no aggregates.

use std::collections::BTreeMap;

use roshid_domain::records::{AuditAction, Body, CASH, DueChange, Line, Party, Product, Record, StockReason};
use roshid_domain::{ProductId, StaffId};
use roshid_till::reports::{Period, ReportKind};

/// Values by row label, then by column id.
pub type ExpectedTable = BTreeMap<String, BTreeMap<&'static str, i64>>;

pub struct ReportModel {
    /// Without those that were dismissed or replaced.
    pub records: Vec<Record>,
    pub products: BTreeMap<ProductId, Product>,
    pub staff: BTreeMap<StaffId, String>,
}

fn add_value(table: &mut ExpectedTable, row: impl ToString, column: &'static str, value: i64) {
    *table.entry(row.to_string()).or_default().entry(column).or_default() += value;
}

fn sum_cash(record: &Record) -> i64 {
    let float = if let Body::ShiftOpen(open) = &record.body { open.float.0 } else { 0 };
    let movements = record.get_effects().tender_movements;
    let cash_movements = movements.iter().filter(|movement| movement.method == CASH);
    float + cash_movements.map(|movement| movement.amount.0).sum::<i64>()
}

impl ReportModel {
    pub fn compute_table(&self, kind: ReportKind, period: Period) -> ExpectedTable {
        let is_in_period = |record: &&Record| {
            period.from.is_none_or(|from| from <= record.date) && period.to.is_none_or(|to| record.date <= to)
        };
        let mut table = ExpectedTable::new();
        match kind {
            ReportKind::CustomerDues | ReportKind::SupplierDues => {
                for DueChange { party, amount: change, .. } in
                    self.records.iter().filter_map(|record| record.get_effects().due_change)
                {
                    if matches!(party, Party::Customer(_)) == (kind == ReportKind::CustomerDues) {
                        add_value(&mut table, i64::from(party), "due", change.0);
                    }
                }
                table.retain(|_, row| row["due"] > 0);
            }
            ReportKind::StockValue => self.add_stock_value(&mut table),
            _ => self.records.iter().filter(is_in_period).for_each(|record| self.add_record(&mut table, kind, record)),
        }
        table
    }

    fn add_record(&self, table: &mut ExpectedTable, kind: ReportKind, record: &Record) {
        match (kind, &record.body) {
            (ReportKind::Hour, Body::Sale(sale)) => {
                let hour_in_dhaka = format!("{:02}:00", (record.at / 3_600_000 + 6) % 24);
                add_value(table, &hour_in_dhaka, "sales", 1);
                add_value(table, &hour_in_dhaka, "amount", sale.total.0);
            }
            (ReportKind::Tender, Body::Sale(_) | Body::Refund(_) | Body::TenderCorrection(_)) => {
                for movement in record.get_effects().tender_movements {
                    add_value(table, movement.method, "amount", movement.amount.0);
                    add_value(table, movement.method, "times", matches!(record.body, Body::Sale(_)).into());
                }
            }
            (ReportKind::Expenses, body) => {
                let (row, amount) = match body {
                    Body::CashMovement(movement) => (format!("{:?}", movement.reason), -movement.amount),
                    Body::Payment(paid) if matches!(paid.party, Party::Supplier(_)) => ("Supplier".into(), paid.amount),
                    Body::StockMovement(movement) if movement.reason == StockReason::Wasted => {
                        ("Waste".into(), movement.get_total_cost())
                    }
                    _ => return,
                };
                add_value(table, &row, "times", 1);
                add_value(table, &row, "amount", amount.0);
            }
            (ReportKind::CashEntries, Body::CashMovement(movement)) => {
                add_value(table, record.uuid, "amount", -movement.amount.0);
            }
            (ReportKind::Exceptions, body) => {
                let (column, value) = match body {
                    Body::Audit(audit) if audit.action == AuditAction::LineRemoved => ("voids", audit.amount.0),
                    Body::Sale(sale) => ("discounts", sale.lines.iter().map(|line| line.get_total_discount().0).sum()),
                    Body::Refund(refund) => ("refunds", refund.total.0),
                    Body::TenderCorrection(_) => ("corrections", 1),
                    Body::ShiftClose(close) => {
                        let shift =
                            self.records.iter().filter(|record| record.get_effects().shift == Some(close.shift));
                        ("cash-difference", close.counted.0 - shift.map(sum_cash).sum::<i64>())
                    }
                    _ => return,
                };
                add_value(table, &self.staff[&record.staff.unwrap()], column, value);
            }
            (ReportKind::Hour | ReportKind::CashEntries, _) => {}
            (_, Body::Sale(sale)) => {
                self.add_receipt(table, kind, record, sale.lines.iter().collect(), sale.tax_added, 1)
            }
            (_, Body::Refund(refund)) => {
                self.add_receipt(
                    table,
                    kind,
                    record,
                    refund.lines.iter().map(|returned| &returned.line).collect(),
                    refund.tax_added,
                    -1,
                );
            }
            _ => {}
        }
    }

    fn add_receipt(
        &self,
        table: &mut ExpectedTable,
        kind: ReportKind,
        record: &Record,
        lines: Vec<&Line>,
        tax_added: bool,
        sign: i64,
    ) {
        for (index, line) in lines.into_iter().enumerate() {
            let row = match kind {
                ReportKind::Day => record.date.to_string(),
                ReportKind::Month => record.date.format("%Y-%m").to_string(),
                ReportKind::Product => line.name.clone(),
                ReportKind::Category => self.products[&line.product].category.clone(),
                ReportKind::Cashier => self.staff[&record.staff.unwrap()].clone(),
                ReportKind::Till => record.get_receipt_number().unwrap().till.clone(),
                _ => format!("{}%", line.tax_rate),
            };
            let paid = line.amount.0 - line.order_discount.0 + if tax_added { line.tax.0 } else { 0 };
            let cost = line.cost.map(|cost| (cost.0 * line.quantity.0 + 500) / 1000);
            for (column, value) in [
                ("sales", i64::from(index == 0 && sign > 0)),
                ("quantity", line.quantity.0 * sign),
                ("net", paid * sign),
                ("tax", line.tax.0 * sign),
                ("taxable", (paid - line.tax.0) * sign),
                ("discounts", if sign > 0 { line.get_total_discount().0 } else { 0 }),
                ("refunds", if sign > 0 { 0 } else { paid }),
                ("cost", cost.unwrap_or(0) * sign),
                ("profit", cost.map_or(0, |cost| paid - line.tax.0 - cost) * sign),
            ] {
                add_value(table, &row, column, value);
            }
        }
    }

    /// Each product is counted once, before anything moves.
    fn add_stock_value(&self, table: &mut ExpectedTable) {
        for (id, product) in &self.products {
            let changes = self.records.iter().flat_map(|record| record.get_effects().stock_changes);
            let stock: i64 = changes.filter(|change| change.product == *id).map(|change| change.quantity.0).sum();
            for (column, unit_value) in [
                ("stock", Some(1000)),
                ("at-cost", product.cost.map(|cost| cost.0)),
                ("at-price", product.price.map(|price| price.0)),
            ] {
                add_value(table, &product.name, column, (unit_value.unwrap_or(0) * stock.max(0) + 500) / 1000);
            }
        }
    }
}
