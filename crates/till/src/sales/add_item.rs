//! Putting an item in the cart: by scan, by what is typed in the entry field, or by a tile.

use roshid_domain::records::{AuditAction, Product, ReceiptNumber};
use roshid_domain::{ErrorCode, Money, ProductId, Rate, barcode, text};
use roshid_store::carts::CartTransaction;
use roshid_store::edits::update_entity;
use roshid_store::entities::{find_entity, get_entity};
use roshid_store::products::{self, ProductView};
use roshid_store::sales::find_receipt_by_number;
use roshid_store::{ReadTransaction, Result};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use super::cart::load_current_cart;
use super::cart_view::{CartView, save_cart};
use crate::audit::record_audit;
use crate::authorization::User;
use crate::catalog::search_products;
use crate::forms::derive_entity_id;
use crate::item_codes::{CodeMatch, QuantityInput, build_line_from_input, resolve_code};
use crate::till::Till;

/// Typed digits at least this long are a barcode that would not scan, not part of a name.
const MIN_TYPED_BARCODE_LENGTH: usize = 6;

/// The outcome of an entry. Where it needs an answer, pass `quantity_input` on to the next command.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum AddItemResult {
    Added {
        cart: Box<CartView>,
    },
    /// Several products share the code.
    Choose {
        products: Vec<ProductView>,
        quantity_input: QuantityInput,
    },
    NeedsPrice {
        product: Box<ProductView>,
        quantity_input: QuantityInput,
    },
    /// No product has this code. Sell it with `add_unknown_product`, or `link_code` it.
    Unknown {
        code: String,
        quantity_input: QuantityInput,
    },
    /// The typed words match no product.
    NoMatch,
    /// It is the code on a receipt.
    Receipt {
        uuid: Uuid,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SearchResult {
    /// Best first.
    pub products: Vec<ProductView>,
    pub quantity_input: QuantityInput,
}

/// Splits `3*rice` and `dal=50` into what to look for and how much of it.
fn parse_entry(entry: &str) -> (&str, QuantityInput) {
    let is_numeric =
        |text: &str| text.trim().chars().all(|character| character.is_numeric() || ".,-".contains(character));
    let (mut query, mut input) = (entry, QuantityInput::default());
    if let Some((quantity, rest)) =
        query.split_once('*').filter(|(quantity, _)| is_numeric(quantity) && !quantity.trim().is_empty())
    {
        input.quantity = Some(quantity.trim().to_owned());
        query = rest;
    }
    if let Some((rest, amount)) = query.rsplit_once('=').filter(|(_, amount)| is_numeric(amount)) {
        input.amount = Some(amount.trim().to_owned()).filter(|amount| !amount.is_empty());
        query = rest;
    }
    (query.trim(), input)
}

/// Searches for `entry`, leaving out any quantity or amount.
pub async fn search_entry(till: &Till, entry: &str) -> Result<SearchResult> {
    let (query, quantity_input) = parse_entry(entry);
    Ok(SearchResult { products: search_products(till, query).await?, quantity_input })
}

/// Acts on Enter in the entry field, or on a scan (after any `3*` that was typed first). Typed words add their best match.
pub async fn submit_item_entry(till: &Till, entry: &str, is_scanned: bool) -> Result<AddItemResult> {
    text::validate_length(entry, text::MAX_NAME_CHARS)?;
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, mut user) = till.begin_read().await?;
    let (mut code, mut typed_input) = parse_entry(entry);
    // A scanned code may itself contain `*` or `=`.
    if is_scanned && code != entry.trim() && !products::find_by_code(&mut transaction, entry).await?.is_empty() {
        (code, typed_input) = (entry.trim(), QuantityInput::default());
    }
    let CodeMatch { products: mut matches, label_input } = resolve_code(&mut transaction, code).await?;
    let quantity_input = label_input.unwrap_or(typed_input);
    if matches.len() > 1 {
        let ids: Vec<ProductId> = matches.iter().map(|(id, _)| *id).collect();
        let products = products::list_product_views(&mut transaction, &ids, user.get_cost_visibility()).await?;
        return Ok(AddItemResult::Choose { products, quantity_input });
    }
    if matches.is_empty() {
        if let Ok(number) = code.parse::<ReceiptNumber>()
            && let Some(uuid) = find_receipt_by_number(&mut transaction, &number).await?
        {
            return Ok(AddItemResult::Receipt { uuid });
        }
        let normalized = barcode::normalize_sku(code);
        let is_barcode =
            normalized.len() >= MIN_TYPED_BARCODE_LENGTH && normalized.bytes().all(|byte| byte.is_ascii_digit());
        if !normalized.is_empty() && (is_scanned || is_barcode) {
            return Ok(AddItemResult::Unknown { code: normalized, quantity_input });
        }
        if let Some(id) = products::search_product_ids(&mut transaction, code, 1).await?.pop() {
            matches.push((id, get_entity(&mut transaction, id).await?));
        }
    }
    let Some((id, product)) = matches.pop() else { return Ok(AddItemResult::NoMatch) };
    let result = add_to_cart(&mut transaction, &mut user, &mut carts, (id, &product), quantity_input).await?;
    carts.commit().await?;
    Ok(result)
}

pub async fn add_product(till: &Till, id: ProductId, input: QuantityInput) -> Result<AddItemResult> {
    let mut carts = till.store().carts.begin_write().await?;
    // Only a typed price can leave an audit entry, so nothing else waits for the writer.
    let result = if input.price.is_some() {
        add_with_typed_price(till, &mut carts, id, input).await?
    } else {
        let (mut transaction, mut user) = till.begin_read().await?;
        let product = get_entity(&mut transaction, id).await?;
        add_to_cart(&mut transaction, &mut user, &mut carts, (id, &product), input).await?
    };
    carts.commit().await?;
    Ok(result)
}

async fn add_with_typed_price(
    till: &Till,
    carts: &mut CartTransaction,
    id: ProductId,
    input: QuantityInput,
) -> Result<AddItemResult> {
    let (mut transaction, mut user) = till.begin_write().await?;
    let product = get_entity(&mut transaction, id).await?;
    let mut cart = load_current_cart(&mut transaction, carts).await?;
    let line = build_line_from_input(id, &product, &input, transaction.settings())?;
    let (reduction, name) = (line.get_list_amount() - line.get_gross_amount(), line.name.clone());
    cart.merge_line(line)?;
    if reduction > Money::ZERO {
        cart.agreed_discount = Rate::ZERO;
        cart.price_and_authorize(transaction.settings(), &mut user)?;
        record_audit(&mut transaction, &user, AuditAction::PriceOverridden, &name, reduction);
    }
    let cart = save_cart(&mut transaction, &mut user, carts, cart).await?.into();
    transaction.commit().await?;
    Ok(AddItemResult::Added { cart })
}

/// For an `input` that does not lower the product's price.
async fn add_to_cart(
    transaction: &mut ReadTransaction<'_>,
    user: &mut User<'_>,
    carts: &mut CartTransaction,
    (id, product): (ProductId, &Product),
    input: QuantityInput,
) -> Result<AddItemResult> {
    if product.price.is_none() && input.price.is_none() && input.amount.is_none() {
        let product = products::get_product_view(transaction, id, user.get_cost_visibility()).await?.into();
        return Ok(AddItemResult::NeedsPrice { product, quantity_input: input });
    }
    let mut cart = load_current_cart(transaction, carts).await?;
    cart.merge_line(build_line_from_input(id, product, &input, transaction.settings())?)?;
    Ok(AddItemResult::Added { cart: save_cart(transaction, user, carts, cart).await?.into() })
}

/// Sells something that the catalogue lacks, at `input.price`, and adds it as a provisional product.
pub async fn add_unknown_product(
    till: &Till,
    uuid: Uuid,
    code: &str,
    name: &str,
    input: QuantityInput,
) -> Result<AddItemResult> {
    let mut carts = till.store().carts.begin_write().await?;
    let (mut transaction, mut user) = till.begin_write().await?;
    let (code, id) = (code.trim(), derive_entity_id(uuid));
    let name = if name.trim().is_empty() { code } else { name.trim() };
    ErrorCode::NameRequired.ensure(!name.is_empty(), "a product needs a name or a code")?;
    let is_resubmitted = find_entity::<Product>(&mut transaction, id).await?.is_some();
    let result = if is_resubmitted {
        let cart = load_current_cart(&mut transaction, &mut carts).await?;
        AddItemResult::Added { cart: save_cart(&mut transaction, &mut user, &mut carts, cart).await?.into() }
    } else {
        let price = Some(transaction.settings().currency.parse(input.price.as_deref().unwrap_or_default())?);
        let barcodes = Vec::from_iter((!code.is_empty()).then(|| code.to_owned()));
        let new_product = Product { name: name.into(), barcodes, price, provisional: true, ..Product::default() };
        let product = update_entity(&mut transaction, id, |product: &mut Product| *product = new_product).await?;
        add_to_cart(&mut transaction, &mut user, &mut carts, (id, &product), input).await?
    };
    transaction.commit().await?;
    carts.commit().await?;
    Ok(result)
}

/// Gives the unknown `code` to the product `id`, and adds that to the cart.
pub async fn link_code(till: &Till, code: &str, id: ProductId, input: QuantityInput) -> Result<AddItemResult> {
    let (mut transaction, _) = till.begin_write().await?;
    if !code.trim().is_empty() && products::find_by_code(&mut transaction, code).await?.is_empty() {
        get_entity::<Product>(&mut transaction, id).await?;
        update_entity(&mut transaction, id, |product: &mut Product| product.barcodes.push(code.trim().to_owned()))
            .await?;
    }
    transaction.commit().await?;
    add_product(till, id, input).await
}
