//! The replacement for a failed sale whose lines were wrong.

use roshid_domain::records::{CASH, Discount, Line, Product, Sale, Tender};
use roshid_domain::sales::{build_line, build_sale};
use roshid_domain::{ErrorCode, Money, ProductId, Quantity, pricing};
use roshid_store::entities::get_entity;
use roshid_store::{Error, ReadTransaction, Result};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct CorrectedLine {
    /// Its place in the failed sale, from 0.
    pub index: usize,
    pub quantity: String,
    /// Another product in its place, at today's price.
    pub product: Option<ProductId>,
}

pub(super) async fn build_corrected_sale(
    transaction: &mut ReadTransaction<'_>,
    sale: &Sale,
    corrections: &[CorrectedLine],
) -> Result<Sale> {
    ErrorCode::EmptyCart.ensure(!corrections.is_empty(), "no line is left; dismiss the sale instead")?;
    let mut lines = Vec::new();
    for CorrectedLine { index, quantity, product } in corrections {
        let sold = sale.lines.get(*index).ok_or_else(|| Error::new_not_found("line", index))?;
        let quantity = Quantity::parse(quantity)?.validate_sale_quantity()?;
        lines.push(match product.filter(|id| *id != sold.product) {
            Some(id) => {
                let product: Product = get_entity(transaction, id).await?;
                Line { quantity, ..build_line(id, &product, None, transaction.settings())? }
            }
            None => Line { quantity, fixed: sold.fixed.filter(|_| quantity == sold.quantity), ..sold.clone() },
        });
    }
    let order_discount = Discount::Amount(sale.lines.iter().map(|line| line.order_discount).sum());
    let total = pricing::price_lines(&mut lines, Some(order_discount), sale.tax_added)?.total;
    let tenders = adjust_tenders(&sale.tenders, total, transaction.settings().cash_step);
    Ok(build_sale(sale.clone(), lines, tenders, transaction.settings())?)
}

/// Makes `original` pay `total`. The difference goes to cash if there was any, and otherwise to the last tender.
fn adjust_tenders(original: &[Tender], total: Money, cash_step: Money) -> Vec<Tender> {
    let mut tenders = Vec::new();
    let mut remaining = total;
    for tender in original.iter().filter(|tender| tender.method != CASH) {
        let amount = tender.amount.min(remaining);
        tenders.push(Tender { amount, ..tender.clone() });
        remaining = remaining - amount;
    }
    let had_cash = original.iter().any(|tender| tender.method == CASH);
    match tenders.last_mut() {
        Some(last) if !had_cash => last.amount += remaining,
        _ => tenders.push(Tender::new(CASH, remaining.round_to_step(cash_step))),
    }
    tenders
}
