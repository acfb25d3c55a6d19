//! Receipts and statements on screen, on paper and as PDF, and the cash drawer. Printing never changes a sale.

use roshid_devices::Printer;
use roshid_documents::{
    Document, Formatter, Language, Paper, PrintMetadata, layout_exchange, layout_record, layout_shift_report,
    layout_statement, layout_test_page, render_pdf, render_tax_invoice,
};
use roshid_domain::Money;
use roshid_domain::records::{AuditAction, Kind, Party, Record};
use roshid_store::markers::{is_printed, mark_printed};
use roshid_store::records::{find_record, get_record, is_void};
use roshid_store::{ReadTransaction, Result};
use serde::Deserialize;
use tokio::task::spawn_blocking;
use ts_rs::TS;
use uuid::Uuid;

use crate::accounts::read_statement;
use crate::audit::record_audit;
use crate::files::Download;
use crate::sales::derive_exchange_uuid;
use crate::shifts::read_shift_report;
use crate::till::Till;

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Printable {
    /// A sale, a refund, a payment or any other record.
    Record {
        uuid: Uuid,
    },
    /// An X report, or a Z report once the shift is closed.
    Shift {
        uuid: Uuid,
    },
    Statement {
        party: Party,
        entries: u32,
    },
    TestPage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Screen,
    /// A printer or a PDF.
    Paper,
}

struct PrintJob {
    file_stem: String,
    /// The record's amount, if this is a copy of one that may be on paper already.
    reprinted_amount: Option<Money>,
}

async fn read_metadata(transaction: &mut ReadTransaction<'_>, record: &Record) -> Result<PrintMetadata> {
    Ok(PrintMetadata {
        cashier: transaction.shop.get_staff_name(record.staff),
        copy: false,
        void: is_void(transaction, record.uuid).await?,
    })
}

/// A sale that was part of an exchange is laid out together with its refund.
pub(crate) async fn build_record_document(
    transaction: &mut ReadTransaction<'_>,
    record: &Record,
    is_copy: bool,
    language: Language,
) -> Result<Document> {
    let metadata = PrintMetadata { copy: is_copy, ..read_metadata(transaction, record).await? };
    let exchange_refund = match record.get_effects().original_sale.filter(|_| record.kind() == Kind::Sale) {
        Some(sale) => find_record(transaction, derive_exchange_uuid(sale)).await?,
        None => None,
    };
    let formatter = Formatter { settings: transaction.settings(), language };
    Ok(match exchange_refund {
        Some(refund) => layout_exchange(&refund, record, &metadata, formatter),
        None => layout_record(record, &metadata, formatter),
    })
}

async fn build_document(
    till: &Till,
    printable: Printable,
    language: Language,
    medium: Medium,
) -> Result<(Document, PrintJob)> {
    let (mut transaction, mut user) = till.begin_read().await?;
    let shop = transaction.shop.clone();
    let formatter = Formatter { settings: &shop.settings, language };
    let (document, file_stem) = match printable {
        Printable::Record { uuid } => {
            let record = get_record(&mut transaction, uuid).await?;
            user.require_read_permission(&record)?;
            // Another till's record may have been printed there.
            let is_copy = medium == Medium::Paper
                && (is_printed(&mut transaction, uuid).await? || record.till != transaction.till_state.id);
            let document = build_record_document(&mut transaction, &record, is_copy, language).await?;
            let file_stem =
                record.get_receipt_number().map_or_else(|| record.kind().as_str().to_owned(), ToString::to_string);
            return Ok((
                document,
                PrintJob { file_stem, reprinted_amount: is_copy.then(|| record.get_effects().amount) },
            ));
        }
        Printable::Shift { uuid } => {
            let report = read_shift_report(&mut transaction, &mut user, uuid).await?;
            (layout_shift_report(&report, formatter), "shift")
        }
        Printable::Statement { party, entries } => {
            let statement = read_statement(&mut transaction, &user, party, entries).await?;
            (layout_statement(&statement, formatter), "statement")
        }
        Printable::TestPage => (layout_test_page(formatter), "test"),
    };
    Ok((document, PrintJob { file_stem: file_stem.into(), reprinted_amount: None }))
}

/// The till may have locked while the printer was busy, and the printing must be recorded all the same.
async fn record_printing(till: &Till, printable: Printable, job: &PrintJob) -> Result<()> {
    let Printable::Record { uuid } = printable else { return Ok(()) };
    let (mut transaction, user) = till.begin_write_unauthenticated().await?;
    mark_printed(&mut transaction, uuid).await?;
    if let Some(amount) = job.reprinted_amount {
        record_audit(&mut transaction, &user, AuditAction::Reprinted, &job.file_stem, amount);
    }
    transaction.commit().await
}

pub async fn get_document(till: &Till, printable: Printable, language: Language) -> Result<Document> {
    build_document(till, printable, language, Medium::Screen).await.map(|(document, _)| document)
}

/// A record that was printed before says COPY, and leaves an audit entry.
pub async fn print_document(till: &Till, printable: Printable, language: Language, printer: Printer) -> Result<()> {
    let (document, job) = build_document(till, printable, language, Medium::Paper).await?;
    spawn_blocking(move || printer.print_documents(&[document])).await??;
    record_printing(till, printable, &job).await
}

pub async fn export_pdf(till: &Till, printable: Printable, language: Language, paper: Paper) -> Result<Download> {
    let (document, job) = build_document(till, printable, language, Medium::Paper).await?;
    let bytes = spawn_blocking(move || render_pdf(&document, paper)).await??;
    record_printing(till, printable, &job).await?;
    Ok(Download::new(format!("{}.pdf", job.file_stem), bytes))
}

/// A sale on A4, with both tax ids and the tax on each line.
pub async fn export_tax_invoice(till: &Till, uuid: Uuid, language: Language) -> Result<Download> {
    let (mut transaction, _) = till.begin_read().await?;
    let record = get_record(&mut transaction, uuid).await?;
    let metadata = read_metadata(&mut transaction, &record).await?;
    let shop = transaction.shop.clone();
    drop(transaction);
    let number = record.get_receipt_number().map(ToString::to_string).unwrap_or_default();
    let render = move || render_tax_invoice(&record, &metadata, Formatter { settings: &shop.settings, language });
    Ok(Download::new(format!("invoice-{number}.pdf"), spawn_blocking(render).await??))
}

/// Opening it when no cash has just moved leaves an audit entry.
pub async fn open_drawer(till: &Till, printer: Printer) -> Result<()> {
    let (mut transaction, user) = till.begin_write().await?;
    if !till.store().take_cash_moved() {
        record_audit(&mut transaction, &user, AuditAction::DrawerOpened, "", Money::ZERO);
    }
    transaction.commit().await?;
    Ok(spawn_blocking(move || printer.open_drawer()).await??)
}
