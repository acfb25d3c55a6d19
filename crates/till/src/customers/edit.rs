//! Adding, changing and merging customers.

use roshid_domain::records::Customer;
use roshid_domain::{CustomerId, ErrorCode, Money};
use roshid_store::Result;
use roshid_store::customers::{CustomerView, get_customer_view, list_customer_views, list_merged_ids};
use roshid_store::edits::{mark_merge_survivor, try_update_entity, update_entity};
use serde::Deserialize;
use ts_rs::TS;
use uuid::Uuid;

use super::list::get_customer;
use crate::authorization::ApprovalAction;
use crate::forms::{derive_entity_id, parse_optional_field, set_field, set_text_field};
use crate::till::Till;

/// Only the fields that are sent change.
#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CustomerForm {
    pub name: Option<String>,
    pub nickname: Option<String>,
    pub phone: Option<String>,
    pub address: Option<String>,
    pub tax_id: Option<String>,
    /// Blank for no limit. Raising or removing a limit needs a manager.
    pub credit_limit: Option<String>,
    pub archived: Option<bool>,
}

/// `None` is no limit.
fn is_limit_raised(old_limit: Option<Money>, new_limit: Option<Money>) -> bool {
    old_limit.is_some_and(|old_limit| new_limit.is_none_or(|new_limit| new_limit > old_limit))
}

/// Changes the customer `id`, or adds the one that the form `uuid` stands for.
pub async fn save_customer(
    till: &Till,
    uuid: Uuid,
    id: Option<CustomerId>,
    form: CustomerForm,
) -> Result<CustomerView> {
    let (mut transaction, mut user) = till.begin_write().await?;
    let credit_limit = parse_optional_field(&form.credit_limit, |input| transaction.settings().currency.parse(input))?;
    // A form that is submitted again changes the customer that it created, and is authorized as any change is.
    let existing = match id {
        Some(id) => Some(get_customer_view(&mut transaction, id).await?),
        None => list_customer_views(&mut transaction, &[derive_entity_id(uuid)]).await?.pop(),
    };
    if let Some(CustomerView { customer, .. }) = &existing {
        if credit_limit.is_some_and(|new_limit| is_limit_raised(customer.credit_limit, new_limit)) {
            user.require_approval(ApprovalAction::Limit, None)?;
        } else if form.archived == Some(true) && !customer.archived {
            user.require_approval(ApprovalAction::Archive, None)?;
        }
    }
    let id = existing.map_or_else(|| derive_entity_id(uuid), |view| view.id);
    let apply_form = |customer: &mut Customer| {
        set_text_field(&mut customer.name, &form.name);
        set_text_field(&mut customer.nickname, &form.nickname);
        set_text_field(&mut customer.phone, &form.phone);
        set_text_field(&mut customer.address, &form.address);
        set_text_field(&mut customer.tax_id, &form.tax_id);
        set_field(&mut customer.credit_limit, credit_limit);
        set_field(&mut customer.archived, form.archived);
        Ok(ErrorCode::NameRequired.ensure(!customer.name.is_empty(), "a customer's name must not be empty")?)
    };
    try_update_entity(&mut transaction, id, apply_form).await?;
    transaction.commit().await?;
    get_customer(till, id).await
}

/// Archives `duplicate`. The two dues and statements are read as one from then on, late arrivals included.
pub async fn merge_customers(till: &Till, survivor: CustomerId, duplicate: CustomerId) -> Result<()> {
    let mut transaction = till.begin_manager_write().await?;
    let survivor = get_customer_view(&mut transaction, survivor).await?.id;
    let duplicate = get_customer_view(&mut transaction, duplicate).await?.id;
    if survivor != duplicate {
        for id in list_merged_ids(&mut transaction, duplicate).await?.into_iter().chain([duplicate]) {
            let mark_merged = |customer: &mut Customer| {
                customer.archived = true;
                customer.merged_into = Some(survivor);
            };
            update_entity(&mut transaction, id, mark_merged).await?;
        }
        mark_merge_survivor::<Customer>(&mut transaction, survivor).await?;
    }
    transaction.commit().await
}
