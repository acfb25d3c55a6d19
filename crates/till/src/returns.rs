//! Returns and tender corrections, for a sale from any till.

use roshid_domain::records::{CASH, CREDIT, EXCHANGE, Kind, Record, Refund, Tender, TenderCorrection};
use roshid_domain::refunds::{RefundRequest, ReturnLineRequest};
use roshid_domain::{CustomerId, ErrorCode, Money, Quantity};
use roshid_store::customers::get_customer_snapshot;
use roshid_store::numbering::allocate_receipt_number;
use roshid_store::records::find_existing_record;
use roshid_store::sales::{get_original_sale_id, get_sale_history};
use roshid_store::shifts::get_or_open_shift;
use roshid_store::stock::assign_stock_times;
use roshid_store::{ReadTransaction, Result, WriteTransaction};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::authorization::ApprovalAction;
use crate::forms::{parse_optional_money, validate_tender_method};
use crate::receipt_views::{CheckoutResult, LineView};
use crate::till::Till;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ReturnForm {
    pub sale: Uuid,
    pub lines: Vec<ReturnLine>,
    /// A tender to pay out by; `null` for the way the money came.
    pub method: Option<String>,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ReturnLine {
    /// Its place in the sale, from 0.
    pub index: usize,
    pub quantity: String,
    pub restock: bool,
}

/// A sale, as far as it can still be returned or corrected.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReturnableSale {
    pub sale: Uuid,
    pub number: String,
    pub customer: Option<CustomerId>,
    pub lines: Vec<ReturnableLine>,
    /// What the shop still holds of it under each tender.
    pub refundable_tenders: Vec<Tender>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReturnableLine {
    #[serde(flatten)]
    pub line: LineView,
    /// What was really paid for the whole line.
    pub paid: Money,
    pub returned: Quantity,
    pub remaining: Quantity,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RefundQuote {
    /// What each returned line is worth, in the order sent.
    pub amounts: Vec<Money>,
    pub total: Money,
    pub rounding: Money,
    pub paid_out: Vec<Tender>,
    /// What the customer would owe, if any of it goes to their account. Negative if they had paid already.
    pub new_due: Option<Money>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct CorrectionForm {
    pub sale: Uuid,
    pub from: String,
    pub to: String,
    /// Blank for all that the shop holds under `from`.
    pub amount: String,
    pub reference: String,
    /// Needed to put it on credit if the sale has no customer.
    pub customer: Option<CustomerId>,
}

/// The refund that `form` asks for, without its number and shift. In an exchange, `exchange_total` is that of the new
/// goods.
pub(crate) async fn build_refund(
    transaction: &mut ReadTransaction<'_>,
    form: &ReturnForm,
    exchange_total: Option<Money>,
) -> Result<Refund> {
    ErrorCode::EmptyCart.ensure(!form.lines.is_empty(), "the returned lines must not be empty")?;
    if let Some(method) = &form.method {
        validate_tender_method(transaction.settings(), method)?;
    }
    let history = get_sale_history(transaction, form.sale).await?;
    let mut lines = Vec::new();
    for line in &form.lines {
        lines.push(ReturnLineRequest {
            index: line.index,
            quantity: Quantity::parse(&line.quantity)?,
            restock: line.restock,
        });
    }
    let customer = match history.get_customer_id() {
        Some(id) => Some(get_customer_snapshot(transaction, id).await?),
        None => None,
    };
    let original_sale = get_original_sale_id(transaction, form.sale).await?;
    let request =
        RefundRequest { original_sale, lines: &lines, method: form.method.as_deref(), exchange_total, customer };
    Ok(Refund { reason: form.reason.trim().into(), ..history.build_refund(request, transaction.settings().cash_step)? })
}

/// Gives `refund` its number, its shift and its stock times, and adds it.
pub(crate) async fn add_refund(
    transaction: &mut WriteTransaction<'_>,
    uuid: Uuid,
    mut refund: Refund,
) -> Result<Record> {
    assign_stock_times(transaction, refund.lines.iter_mut().map(|returned| &mut returned.line).collect()).await?;
    refund.shift = get_or_open_shift(transaction).await?;
    refund.number = allocate_receipt_number(transaction);
    let record = transaction.build_record(uuid, refund);
    transaction.add_record(record.clone());
    Ok(record)
}

/// `uuid` is the sale's, or that of a refund of it.
pub async fn get_returnable_sale(till: &Till, uuid: Uuid) -> Result<ReturnableSale> {
    let (mut transaction, _) = till.begin_read().await?;
    let history = get_sale_history(&mut transaction, uuid).await?;
    let sale = get_original_sale_id(&mut transaction, uuid).await?;
    let lines = history.sale.lines.iter().enumerate().map(|(index, line)| ReturnableLine {
        line: line.into(),
        paid: line.get_paid_amount(history.sale.tax_added),
        returned: history.get_returned_quantity(index),
        remaining: history.get_remaining_quantity(index),
    });
    Ok(ReturnableSale {
        sale,
        number: history.sale.number.to_string(),
        customer: history.get_customer_id(),
        lines: lines.collect(),
        refundable_tenders: history.get_refundable_tenders(),
    })
}

pub async fn quote_refund(till: &Till, form: &ReturnForm) -> Result<RefundQuote> {
    let (mut transaction, _) = till.begin_read().await?;
    let refund = build_refund(&mut transaction, form, None).await?;
    let credit = Tender::sum_by_method(&refund.tenders, CREDIT);
    Ok(RefundQuote {
        amounts: refund.lines.iter().map(|returned| returned.line.get_paid_amount(refund.tax_added)).collect(),
        total: refund.total,
        rounding: refund.rounding,
        new_due: refund.customer.filter(|_| !credit.is_zero()).map(|customer| customer.previous_due - credit),
        paid_out: refund.tenders,
    })
}

pub async fn record_refund(till: &Till, uuid: Uuid, form: &ReturnForm) -> Result<CheckoutResult> {
    let (mut transaction, mut user) = till.begin_write().await?;
    if let Some(existing) = find_existing_record(&mut transaction, uuid, Kind::Refund).await? {
        return CheckoutResult::from_records(&existing, None);
    }
    let refund = build_refund(&mut transaction, form, None).await?;
    user.require_approval(ApprovalAction::Refund, Some(refund.total))?;
    let record = add_refund(&mut transaction, uuid, Refund { approved_by: user.approver, ..refund }).await?;
    transaction.commit().await?;
    CheckoutResult::from_records(&record, None)
}

pub async fn correct_tender(till: &Till, uuid: Uuid, form: &CorrectionForm) -> Result<()> {
    let (mut transaction, mut user) = till.begin_write().await?;
    if find_existing_record(&mut transaction, uuid, Kind::TenderCorrection).await?.is_some() {
        return Ok(());
    }
    validate_tender_method(transaction.settings(), &form.to)?;
    let history = get_sale_history(&mut transaction, form.sale).await?;
    let available = if form.from == EXCHANGE {
        Money::ZERO
    } else {
        Tender::sum_by_method(&history.get_refundable_tenders(), &form.from)
    };
    let amount = parse_optional_money(transaction.settings(), &form.amount)?.unwrap_or(available);
    let detail =
        || format!("amount {} is outside 1..={}, which the sale holds under that tender", amount.0, available.0);
    ErrorCode::AmountOutOfRange.ensure_with(amount > Money::ZERO && amount <= available, detail)?;
    let customer = match history.get_customer_id().or(form.customer) {
        Some(id) => Some(get_customer_snapshot(&mut transaction, id).await?.id),
        None => None,
    };
    ErrorCode::CustomerRequired
        .ensure(customer.is_some() || form.to != CREDIT, "a credit tender requires a customer")?;
    user.require_approval(ApprovalAction::Correction, None)?;
    let reference = if form.to == CASH { String::new() } else { form.reference.trim().into() };
    let correction = TenderCorrection {
        sale: get_original_sale_id(&mut transaction, form.sale).await?,
        sale_number: history.sale.number,
        shift: history.sale.shift,
        from: form.from.clone(),
        to: Tender { reference, ..Tender::new(&form.to, amount) },
        customer,
        approved_by: user.approver,
    };
    transaction.add_body(uuid, correction);
    transaction.commit().await
}
