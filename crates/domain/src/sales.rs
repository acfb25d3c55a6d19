//! Building a sale, for the checkout, a corrected sale, the sample receipt and the demo alike.

use crate::error::{ErrorCode, Result};
use crate::ids::ProductId;
use crate::pricing::Totals;
use crate::records::{Line, Product, Sale, Settings, Tender};
use crate::tendering::{Settlement, calculate_settlement};
use crate::units::{Money, Quantity};

/// A line for one unit of `product`, at `price` if it is given and otherwise at the product's own.
pub fn build_line(id: ProductId, product: &Product, price: Option<Money>, settings: &Settings) -> Result<Line> {
    let (name, name_bn) = product.get_full_names();
    let Some(price) = price.or(product.price) else {
        return Err(ErrorCode::PriceRequired
            .with_subject(&name, format!("{name} is sold at an open price, and none was given")));
    };
    Ok(Line {
        product: id,
        name,
        name_bn,
        unit: product.unit,
        quantity: Quantity::ONE,
        price,
        list_price: product.price.filter(|list_price| *list_price != price),
        tax_rate: product.tax_rate.unwrap_or(settings.tax_rate),
        cost: product.cost,
        pack: product.pack,
        ..Line::default()
    })
}

/// Gives `base` these priced `lines` and `tenders`, and the total, rounding and change that follow from them. `base`
/// supplies the other members, including `tax_added`.
pub fn build_sale(base: Sale, lines: Vec<Line>, tenders: Vec<Tender>, settings: &Settings) -> Result<Sale> {
    let total = Totals::from_lines(&lines, base.tax_added).total;
    let Settlement { remaining, rounding, change, .. } = calculate_settlement(total, &tenders, settings.cash_step)?;
    if !remaining.is_zero() {
        let shortfall = settings.currency.format_plain(remaining);
        return Err(ErrorCode::Underpaid.with_subject(&shortfall, format!("the payment is {shortfall} short")));
    }
    Ok(Sale { lines, total, tenders, rounding, change, ..base })
}
