//! Everything that a shop has recorded, in open formats.

use chrono::DateTime;
use roshid_domain::Money;
use roshid_domain::records::{Body, Line, ReceiptDirection, Record, SerializedRecord};
use roshid_spreadsheets::{Cell, Grid};
use roshid_store::Result;
use roshid_store::records::{StoredRecord, list_rows_after, list_void_seqs};

use crate::catalog::read_product_grid;
use crate::customers::read_customer_grid;
use crate::till::Till;

/// Each part is one pair of files, small enough for any spreadsheet.
const RECORDS_PER_PART: i64 = 20_000;

const RECEIPT_HEADERS: [&str; 15] = [
    "date", "time_utc", "number", "kind", "cashier", "customer", "tenders", "product", "quantity", "price", "discount",
    "tax_rate", "tax", "amount", "cost",
];

/// Calls `write_file` with each CSV and JSON Lines file. No hash of a PIN or of the recovery code is in them.
pub async fn export_everything(
    till: &Till,
    write_file: &mut (dyn FnMut(String, Vec<u8>) -> Result<()> + Send),
) -> Result<()> {
    let (mut transaction, user) = till.begin_read().await?;
    user.require_owner()?;
    let shop = transaction.shop.clone();
    let currency = &shop.settings.currency;
    write_file("products.csv".into(), read_product_grid(&mut transaction).await?.to_csv(currency)?)?;
    write_file("customers.csv".into(), read_customer_grid(&mut transaction).await?.to_csv(currency)?)?;
    let mut after_seq = 0;
    for part in 1.. {
        let rows = list_rows_after(&mut transaction, after_seq, RECORDS_PER_PART).await?;
        let Some(last_seq) = rows.last().map(|row| row.seq) else { break };
        let void_seqs = list_void_seqs(&mut transaction, after_seq, last_seq).await?;
        after_seq = last_seq;
        let mut json_lines = Vec::new();
        let mut grid = Grid { headers: RECEIPT_HEADERS.map(String::from).into(), ..Grid::default() };
        for row in rows {
            let stored = row.into_stored()?;
            if let Some(record) = stored.record.as_ref().ok().filter(|_| !void_seqs.contains(&stored.seq)) {
                grid.rows.extend(build_receipt_rows(record, shop.get_staff_name(record.staff)));
            }
            json_lines.extend(build_export_line(stored));
        }
        write_file(format!("records-{part:03}.jsonl"), json_lines)?;
        if !grid.rows.is_empty() {
            write_file(format!("receipt-lines-{part:03}.csv"), grid.to_csv(currency)?)?;
        }
    }
    Ok(())
}

/// The record as a line of a file that leaves the till: without any secret's hash, and empty if it held only that.
pub(crate) fn build_export_line(StoredRecord { record, mut bytes, .. }: StoredRecord) -> Vec<u8> {
    if let Ok(mut record) = record
        && remove_secret_hash(&mut record.body)
    {
        bytes = record.serialize_record().map(|SerializedRecord { bytes, .. }| bytes).unwrap_or_default();
    }
    if !bytes.is_empty() {
        bytes.push(b'\n');
    }
    bytes
}

/// Returns whether `body` held one.
fn remove_secret_hash(body: &mut Body) -> bool {
    if let Body::Staff(edit) = body {
        edit.fields.remove("pin_hash").is_some()
    } else if let Body::Settings(edit) = body {
        edit.fields.remove("recovery_hash").is_some()
    } else {
        false
    }
}

/// One row for each line of a sale or refund. A refund's figures are negative.
fn build_receipt_rows(record: &Record, cashier: String) -> Vec<Vec<Cell>> {
    let effects = record.get_effects();
    let Some(receipt) = &effects.receipt else { return Vec::new() };
    let sign = receipt.direction.get_sign();
    let to_signed_cell = |amount: Money| Cell::Money(amount.multiply_ratio(sign, 1));
    let methods: Vec<&str> = effects.tender_movements.iter().map(|movement| movement.method).collect();
    let receipt_cells = [
        record.date.to_string(),
        DateTime::from_timestamp_millis(record.at).unwrap_or_default().format("%F %T").to_string(),
        receipt.number.to_string(),
        record.kind().as_str().into(),
        cashier,
        receipt.customer.map(|customer| customer.name.clone()).unwrap_or_default(),
        methods.join(" "),
    ];
    let build_row = |line: &Line| {
        let figures = [
            Cell::Quantity(line.quantity.multiply_ratio(sign, 1)),
            Cell::Money(line.price),
            match receipt.direction {
                ReceiptDirection::Sale { .. } => Cell::Money(line.get_total_discount()),
                ReceiptDirection::Refund => Cell::Empty,
            },
            Cell::Rate(line.tax_rate),
            to_signed_cell(line.tax),
            to_signed_cell(line.get_paid_amount(receipt.tax_added)),
            line.cost.map_or(Cell::Empty, |cost| to_signed_cell(cost.multiply_by_quantity(line.quantity))),
        ];
        receipt_cells.iter().chain([&line.name]).cloned().map(Cell::Text).chain(figures).collect()
    };
    receipt.lines.iter().copied().map(build_row).collect()
}
