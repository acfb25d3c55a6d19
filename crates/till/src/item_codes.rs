//! From a scanned or typed code, and the requested quantity, to a line.

use roshid_domain::barcode::LabelValue;
use roshid_domain::records::{Line, Product, Settings};
use roshid_domain::sales::build_line;
use roshid_domain::{ErrorCode, Money, ProductId, Quantity, pricing, text};
use roshid_store::products::find_by_code;
use roshid_store::{ReadTransaction, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How much to add, as typed. With neither a quantity nor an amount, one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields = nullable)]
pub struct QuantityInput {
    pub quantity: Option<String>,
    /// Sale by amount: this much money's worth.
    pub amount: Option<String>,
    /// For a product with an open price.
    pub price: Option<String>,
}

pub(crate) struct CodeMatch {
    pub products: Vec<(ProductId, Product)>,
    /// The weight or the amount, if the code is a scale's label.
    pub label_input: Option<QuantityInput>,
}

pub(crate) async fn resolve_code(transaction: &mut ReadTransaction<'_>, code: &str) -> Result<CodeMatch> {
    let products = find_by_code(transaction, code).await?;
    let label = transaction.settings().labels.parse_label(code).filter(|_| products.is_empty());
    let Some((item_code, value)) = label else { return Ok(CodeMatch { products, label_input: None }) };
    let mut products = find_by_code(transaction, &item_code).await?;
    if products.is_empty() {
        products = find_by_code(transaction, item_code.trim_start_matches('0')).await?;
    }
    let input = match value {
        LabelValue::Weight(weight) => QuantityInput { quantity: Some(weight.to_string()), ..QuantityInput::default() },
        LabelValue::Price(price) => QuantityInput {
            amount: Some(transaction.settings().currency.format_plain(price)),
            ..QuantityInput::default()
        },
    };
    Ok(CodeMatch { label_input: (!products.is_empty()).then_some(input), products })
}

/// For callers that cannot offer a choice.
pub(crate) fn require_single_product<'a>(
    products: &'a [(ProductId, Product)],
    code: &str,
) -> Result<&'a (ProductId, Product)> {
    let code = text::truncate_for_display(code);
    match products {
        [product] => Ok(product),
        [] => Err(ErrorCode::UnknownProduct.with_subject(&code, format!("no product has the code {code:?}")).into()),
        _ => Err(ErrorCode::AmbiguousCode
            .with_subject(&code, format!("several products have the code {code:?}; use a SKU"))
            .into()),
    }
}

pub(crate) fn build_line_from_input(
    id: ProductId,
    product: &Product,
    input: &QuantityInput,
    settings: &Settings,
) -> Result<Line> {
    let parse_money = |input: &Option<String>| input.as_deref().map(|input| settings.currency.parse(input)).transpose();
    let (price, amount) = (parse_money(&input.price)?, parse_money(&input.amount)?);
    let quantity = input.quantity.as_deref().map(Quantity::parse).transpose()?;
    let quantity = quantity.unwrap_or(Quantity::ONE).validate_sale_quantity()?;
    let has_unit_price = price.or(product.price).is_some_and(|price| price > Money::ZERO);
    let Some(amount) = amount.filter(|_| has_unit_price) else {
        // With an open price, the amount is the price.
        return Ok(Line { quantity, ..build_line(id, product, price.or(amount), settings)? });
    };
    let line = build_line(id, product, price, settings)?;
    let amount = amount.multiply_by_quantity(quantity);
    Ok(Line { quantity: pricing::calculate_quantity_for_amount(amount, line.price)?, fixed: Some(amount), ..line })
}
