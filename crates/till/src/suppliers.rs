//! Suppliers. Payments to them are in `accounts`, and deliveries in `inventory`.

use roshid_domain::records::Supplier;
use roshid_domain::{ErrorCode, SupplierId};
use roshid_store::Result;
use roshid_store::edits::try_update_entity;
pub use roshid_store::suppliers::SupplierView;
use roshid_store::suppliers::list_supplier_views;
use serde::Deserialize;
use ts_rs::TS;
use uuid::Uuid;

use crate::forms::{derive_entity_id, set_field, set_text_field};
use crate::till::Till;

/// Only the fields that are sent change.
#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SupplierForm {
    pub name: Option<String>,
    pub phone: Option<String>,
    pub address: Option<String>,
    pub archived: Option<bool>,
}

/// By name, with the archived ones last.
pub async fn list_suppliers(till: &Till) -> Result<Vec<SupplierView>> {
    let mut transaction = till.begin_manager_read().await?;
    list_supplier_views(&mut transaction).await
}

/// Changes the supplier `id`, or adds the one that the form `uuid` stands for.
pub async fn save_supplier(till: &Till, uuid: Uuid, id: Option<SupplierId>, form: SupplierForm) -> Result<SupplierId> {
    let mut transaction = till.begin_manager_write().await?;
    let id = id.unwrap_or_else(|| derive_entity_id(uuid));
    let apply_form = |supplier: &mut Supplier| {
        set_text_field(&mut supplier.name, &form.name);
        set_text_field(&mut supplier.phone, &form.phone);
        set_text_field(&mut supplier.address, &form.address);
        set_field(&mut supplier.archived, form.archived);
        Ok(ErrorCode::NameRequired.ensure(!supplier.name.is_empty(), "a supplier's name must not be empty")?)
    };
    try_update_entity(&mut transaction, id, apply_form).await?;
    transaction.commit().await?;
    Ok(id)
}
