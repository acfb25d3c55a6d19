//! Listing suppliers, with their dues.

use roshid_domain::records::Supplier;
use roshid_domain::{Money, SupplierId, text};
use serde::Serialize;
use sqlx::SqliteConnection;
use ts_rs::TS;

use crate::entities::{get_entity, parse_entity};
use crate::error::Result;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SupplierView {
    pub id: SupplierId,
    #[serde(flatten)]
    pub supplier: Supplier,
    /// What the shop owes them.
    pub due: Money,
}

/// By name, with the archived ones last.
pub async fn list_supplier_views(connection: &mut SqliteConnection) -> Result<Vec<SupplierView>> {
    let select =
        "SELECT id, state, coalesce(due, 0) FROM entities LEFT JOIN dues ON party = id WHERE kind = 'supplier'";
    let rows: Vec<(i64, String, i64)> = sqlx::query_as(select).fetch_all(connection).await?;
    let mut views = Vec::with_capacity(rows.len());
    for (id, state, due) in rows {
        views.push(SupplierView { id: SupplierId(id), supplier: parse_entity(&state)?, due: Money(due) });
    }
    views.sort_by_cached_key(|view| (view.supplier.archived, text::normalize_text(&view.supplier.name)));
    Ok(views)
}

pub async fn get_supplier_view(connection: &mut SqliteConnection, id: SupplierId) -> Result<SupplierView> {
    let supplier = get_entity(connection, id).await?;
    let due = sqlx::query_scalar("SELECT due FROM dues WHERE party = ?").bind(id.0).fetch_optional(connection).await?;
    Ok(SupplierView { id, supplier, due: Money(due.unwrap_or(0)) })
}
