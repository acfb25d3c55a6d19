//! Taking payment: the one transaction that turns a cart into a sale.

use roshid_domain::records::{
    AuditAction, CASH, CREDIT, EXCHANGE, Kind, MAX_TENDERS, Record, Refund, Sale, Settings, Tender,
};
use roshid_domain::sales::build_sale;
use roshid_domain::tendering::{Settlement, calculate_settlement, suggest_cash_amounts};
use roshid_domain::{ErrorCode, Money, text};
use roshid_store::customers::{CustomerView, get_customer_view};
use roshid_store::numbering::allocate_receipt_number;
use roshid_store::records::{find_existing_record, find_record};
use roshid_store::sales::is_reference_used;
use roshid_store::shifts::get_or_open_shift;
use roshid_store::stock::assign_stock_times;
use roshid_store::{ReadTransaction, Result, WriteTransaction};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use super::cart::{Cart, load_current_cart, replace_if_paid};
use crate::audit::record_audit;
use crate::authorization::{ApprovalAction, User};
use crate::forms::validate_tender_method;
use crate::receipt_views::CheckoutResult;
use crate::returns::{add_refund, build_refund};
use crate::till::Till;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct TenderInput {
    /// One of the shop's tenders, or `credit`.
    pub method: String,
    /// As typed. Left out, it is whatever the other tenders leave due.
    pub amount: Option<String>,
    pub reference: Option<String>,
}

/// How the cart would stand with these tenders. Nothing is saved.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CheckoutQuote {
    /// The total, less any goods returned on this ticket.
    pub due: Money,
    /// The tenders, in the order sent, each with its amount.
    pub tenders: Vec<Tender>,
    #[serde(flatten)]
    pub settlement: Settlement,
    /// Likely amounts of cash for what remains.
    pub suggested_cash: Vec<Money>,
    /// What goes back to the customer, if the returned goods are worth more than the new.
    pub paid_out: Vec<Tender>,
    /// What the customer would owe afterwards.
    pub new_due: Option<Money>,
    /// That is over their limit, so it needs a manager.
    pub over_limit: bool,
    /// References that an earlier payment had too.
    pub repeated_references: Vec<String>,
}

struct CheckoutCalculation {
    total: Money,
    refund: Option<Refund>,
    /// With their due as it is once the refund is made.
    customer: Option<CustomerView>,
    quote: CheckoutQuote,
}

/// The uuid of the refund on the ticket of `sale`.
pub(crate) fn derive_exchange_uuid(sale: Uuid) -> Uuid {
    Uuid::new_v5(&sale, b"exchange")
}

fn parse_tenders(settings: &Settings, due: Money, inputs: &[TenderInput]) -> Result<Vec<Tender>> {
    // One more may be added for an exchange.
    text::validate_count(inputs.len(), MAX_TENDERS - 1, "tenders")?;
    let mut tenders = Vec::new();
    for TenderInput { method, amount, reference } in inputs {
        validate_tender_method(settings, method)?;
        let amount = amount.as_deref().map(|amount| settings.currency.parse(amount)).transpose()?;
        let reference = reference.as_deref().unwrap_or_default().trim().into();
        tenders.push(Tender { reference, ..Tender::new(method, amount.unwrap_or_default()) });
    }
    if let Some(index) = inputs.iter().position(|input| input.amount.is_none()) {
        let Settlement { remaining, remaining_in_cash, .. } = calculate_settlement(due, &tenders, settings.cash_step)?;
        tenders[index].amount = if tenders[index].method == CASH { remaining_in_cash } else { remaining };
    }
    Ok(tenders)
}

async fn calculate_checkout(
    transaction: &mut ReadTransaction<'_>,
    cart: &mut Cart,
    inputs: &[TenderInput],
) -> Result<CheckoutCalculation> {
    let shop = transaction.shop.clone();
    let settings = &shop.settings;
    let total = cart.calculate_totals(settings)?.total;
    let refund = match &cart.returning {
        Some(form) => Some(build_refund(transaction, form, Some(total)).await?),
        None => None,
    };
    let mut paid_out = refund.as_ref().map(|refund| refund.tenders.clone()).unwrap_or_default();
    let due = total - Tender::sum_by_method(&paid_out, EXCHANGE);
    paid_out.retain(|tender| tender.method != EXCHANGE);
    let tenders = parse_tenders(settings, due, inputs)?;
    let settlement = calculate_settlement(due, &tenders, settings.cash_step)?;
    let mut customer = match cart.customer {
        Some(id) => Some(get_customer_view(transaction, id).await?),
        None => None,
    };
    let refunded_customer = refund.as_ref().and_then(|refund| refund.customer.as_ref()).map(|customer| customer.id);
    if let Some(customer) = customer.as_mut().filter(|customer| Some(customer.id) == refunded_customer) {
        customer.due += -Tender::sum_by_method(&paid_out, CREDIT);
    }
    let credit = Tender::sum_by_method(&tenders, CREDIT);
    let new_due = customer.as_ref().map(|customer| customer.due + credit);
    let credit_limit = customer.as_ref().and_then(|view| view.customer.credit_limit);
    let over_limit = !credit.is_zero() && new_due.zip(credit_limit).is_some_and(|(due, limit)| due > limit);
    let suggested_cash = suggest_cash_amounts(settlement.remaining_in_cash, &settings.denominations);
    let quote = CheckoutQuote {
        due,
        tenders,
        settlement,
        suggested_cash,
        paid_out,
        new_due,
        over_limit,
        repeated_references: Vec::new(),
    };
    Ok(CheckoutCalculation { total, refund, customer, quote })
}

pub async fn quote_checkout(till: &Till, inputs: &[TenderInput]) -> Result<CheckoutQuote> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, _) = till.begin_read().await?;
    let mut cart = load_current_cart(&mut transaction, &mut carts).await?;
    let mut quote = calculate_checkout(&mut transaction, &mut cart, inputs).await?.quote;
    for tender in &quote.tenders {
        if !tender.reference.is_empty() && is_reference_used(&mut transaction, tender).await? {
            quote.repeated_references.push(tender.reference.clone());
        }
    }
    Ok(quote)
}

/// Returns once the sale is on disk. Paying the same cart again gives the same result, and no second sale.
pub async fn pay_cart(till: &Till, cart_uuid: Uuid, inputs: &[TenderInput]) -> Result<CheckoutResult> {
    let mut carts = till.store().carts.acquire_reader().await?;
    let (saved_cart, begun) = tokio::join!(carts.find_current::<Cart>(), till.begin_write());
    let (mut transaction, user) = begun?;
    if let Some(sale) = find_existing_record(&mut transaction, cart_uuid, Kind::Sale).await? {
        return get_earlier_result(&mut transaction, &sale).await;
    }
    let cart = match saved_cart? {
        Some(cart) if cart.uuid == cart_uuid => cart,
        other => replace_if_paid(&mut transaction, other).await?,
    };
    let is_current = cart.uuid == cart_uuid || cart.lines.is_empty();
    ErrorCode::CartGone.ensure_with(is_current, || format!("cart {cart_uuid} is no longer on the screen"))?;
    commit_sale(transaction, user, cart, inputs).await
}

/// What was returned when `sale` was paid.
pub(super) async fn get_earlier_result(transaction: &mut ReadTransaction<'_>, sale: &Record) -> Result<CheckoutResult> {
    let refund = find_record(transaction, derive_exchange_uuid(sale.uuid)).await?;
    CheckoutResult::from_records(sale, refund.as_ref())
}

pub(super) async fn commit_sale(
    mut transaction: WriteTransaction<'_>,
    mut user: User<'_>,
    mut cart: Cart,
    inputs: &[TenderInput],
) -> Result<CheckoutResult> {
    ErrorCode::EmptyCart.ensure(!cart.lines.is_empty(), "there is nothing to sell")?;
    cart.price_and_authorize(transaction.settings(), &mut user)?;
    let CheckoutCalculation { total, refund, customer, quote } =
        calculate_checkout(&mut transaction, &mut cart, inputs).await?;
    let mut tenders = quote.tenders;
    tenders.extend(refund.is_some().then(|| Tender::new(EXCHANGE, total - quote.due)));
    let settings = transaction.settings();
    let base = Sale {
        hour: settings.get_local_hour(transaction.now),
        tax_added: settings.is_tax_added(),
        customer: customer.as_ref().map(CustomerView::to_snapshot),
        note: cart.note,
        ..Sale::default()
    };
    let mut sale = build_sale(base, cart.lines, tenders, settings)?;
    sale.tenders.retain(|tender| !tender.amount.is_zero() || tender.method == EXCHANGE);
    if let Some(view) = customer.filter(|_| quote.over_limit) {
        let credit = Tender::sum_by_method(&sale.tenders, CREDIT);
        user.require_approval(ApprovalAction::OverLimit, Some(credit))?;
        record_audit(&mut transaction, &user, AuditAction::CreditLimitPassed, &view.customer.name, credit);
    }
    sale.approved_by = user.approver.or(cart.approved_by);
    let refund = match refund {
        Some(refund) => {
            let refund = Refund { approved_by: sale.approved_by, ..refund };
            Some(add_refund(&mut transaction, derive_exchange_uuid(cart.uuid), refund).await?)
        }
        None => None,
    };
    assign_stock_times(&mut transaction, sale.lines.iter_mut().collect()).await?;
    sale.shift = get_or_open_shift(&mut transaction).await?;
    sale.number = allocate_receipt_number(&mut transaction);
    let record = transaction.build_record(cart.uuid, sale);
    let result = CheckoutResult::from_records(&record, refund.as_ref())?;
    transaction.add_record(record);
    transaction.commit().await?;
    Ok(result)
}
