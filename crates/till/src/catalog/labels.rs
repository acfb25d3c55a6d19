//! Shelf and barcode labels.

use std::sync::Arc;

use roshid_devices::Printer;
use roshid_documents::{Formatter, Label, Language, layout_labels, render_labels_pdf};
use roshid_domain::records::Product;
use roshid_domain::{ErrorCode, ProductId, text};
use roshid_store::entities::get_entities;
use roshid_store::{Result, ShopConfig};
use serde::Deserialize;
use ts_rs::TS;

use crate::files::Download;
use crate::till::Till;

const MAX_LABELS_PER_JOB: usize = 5000;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct LabelOrder {
    pub product: ProductId,
    pub copies: usize,
}

async fn build_labels(till: &Till, orders: &[LabelOrder], language: Language) -> Result<(Vec<Label>, Arc<ShopConfig>)> {
    let mut transaction = till.begin_manager_read().await?;
    let label_count = orders.iter().map(|order| order.copies).fold(0, usize::saturating_add);
    text::validate_count(label_count, MAX_LABELS_PER_JOB, "labels at once")?;
    let ids: Vec<ProductId> = orders.iter().map(|order| order.product).collect();
    let products = get_entities::<Product>(&mut transaction, &ids).await?;
    let mut labels = Vec::new();
    for order in orders {
        let Some(product) = products.get(&order.product) else { continue };
        let (name, name_bn) = product.get_full_names();
        let label = Label {
            name: language.select_name(&name, &name_bn).into(),
            price: product.price,
            code: product.barcodes.first().unwrap_or(&product.sku).clone(),
        };
        labels.extend(std::iter::repeat_n(label, order.copies));
    }
    ErrorCode::EmptyCart.ensure(!labels.is_empty(), "there are no labels to print")?;
    Ok((labels, transaction.shop))
}

/// Labels on A4 sheets.
pub async fn export_labels_pdf(till: &Till, orders: &[LabelOrder], language: Language) -> Result<Download> {
    let (labels, shop) = build_labels(till, orders, language).await?;
    let render = move || render_labels_pdf(&labels, Formatter { settings: &shop.settings, language });
    Ok(Download::new("labels.pdf", tokio::task::spawn_blocking(render).await??))
}

pub async fn print_labels(till: &Till, orders: &[LabelOrder], language: Language, printer: Printer) -> Result<()> {
    let (labels, shop) = build_labels(till, orders, language).await?;
    let print =
        move || printer.print_documents(&layout_labels(&labels, Formatter { settings: &shop.settings, language }));
    Ok(tokio::task::spawn_blocking(print).await??)
}
