//! The demo's practice panel. It really closes the server's socket and really changes the shop's policies.

use std::sync::Arc;

use roshid_domain::records::CASH;
use roshid_domain::{ErrorCode, Quantity, Result};
use roshid_server::PolicyChange;
use roshid_till::sales::{self, CheckoutResult, Order, OrderLine, TenderInput};
use roshid_till::{Event, catalog};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::App;
use crate::open_data::OpenData;

/// Always in stock, and nearly out of it.
const IN_STOCK_SKU: &str = "RICE-MINI";
const LOW_STOCK_SKU: &str = "GHEE-200";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Practice {
    pub link_cut: bool,
    pub frozen: bool,
    pub refuse_oversell: bool,
}

async fn get_demo_data(app: &App) -> Result<Arc<OpenData>> {
    let data = app.get_data().await?;
    ErrorCode::Invalid.ensure(data.is_demo, "only the demo shop has a practice panel")?;
    Ok(data)
}

pub(crate) async fn get_practice(app: &App) -> Result<Practice> {
    let demo = get_demo_data(app).await?;
    let shop = demo.embedded_server.get_server().await?.get_shop(&demo.get_till()?.shop_id.to_string()).await?;
    Ok(Practice {
        link_cut: !demo.embedded_server.is_reachable(),
        frozen: shop.frozen,
        refuse_oversell: shop.refuse_oversell,
    })
}

pub(crate) async fn set_practice(app: &App, practice: Practice) -> Result<Practice> {
    let _setup_guard = app.setup_lock.lock().await;
    let demo = get_demo_data(app).await?;
    let policy = PolicyChange {
        frozen: Some(practice.frozen),
        refuse_oversell: Some(practice.refuse_oversell),
        sale_limit: None,
    };
    demo.embedded_server.get_server().await?.set_policy(&demo.get_till()?.shop_id.to_string(), policy).await?;
    demo.embedded_server.set_reachable(!practice.link_cut).await?;
    demo.tills.reconnect();
    app.emit_event(Event::Queue);
    get_practice(app).await
}

/// Creates a cash sale: an ordinary one, or one of more than is in stock.
pub(crate) async fn create_practice_sale(app: &App, oversell: bool) -> Result<CheckoutResult> {
    let till = get_demo_data(app).await?.get_till()?;
    let code = if oversell { LOW_STOCK_SKU } else { IN_STOCK_SKU };
    let in_stock =
        catalog::search_products(&till, code).await?.first().and_then(|product| product.stock).filter(|_| oversell);
    let quantity = in_stock.unwrap_or_default().max(Quantity::ZERO) + Quantity::ONE;
    let lines = vec![OrderLine { code: code.into(), quantity: Some(quantity.to_string()), price: None }];
    let tenders = vec![TenderInput { method: CASH.into(), ..TenderInput::default() }];
    Ok(sales::sell_order(&till, &Order { uuid: None, lines, tenders }).await?)
}
