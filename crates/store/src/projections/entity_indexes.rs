//! For each kind of entity, the columns that lists and look-ups need, and the caches that a change invalidates.

use std::collections::HashMap;

use roshid_domain::records::{Body, Customer, Edit, Entity, Product, Settings, Staff, Supplier};
use roshid_domain::{barcode, text};
use roshid_outbox::rows::insert_rows;
use sqlx::{AssertSqlSafe, SqliteConnection};

use crate::entities::{get_entities, normalize_phone, normalize_product_name};
use crate::error::Result;

pub(super) struct EntityChange<E: Entity> {
    pub id: E::Id,
    pub before: Option<E>,
    pub after: E,
}

pub(super) trait IndexedEntity: Entity {
    fn get_edit(body: &Body) -> Option<&Edit<Self>>;

    fn update_indexes(
        connection: &mut SqliteConnection,
        changes: &[EntityChange<Self>],
    ) -> impl Future<Output = Result<()>> + Send;
}

impl IndexedEntity for Product {
    fn get_edit(body: &Body) -> Option<&Edit<Self>> {
        if let Body::Product(edit) = body { Some(edit) } else { None }
    }

    async fn update_indexes(connection: &mut SqliteConnection, changes: &[EntityChange<Self>]) -> Result<()> {
        insert_rows(
            connection,
            ("REPLACE INTO products", ""),
            changes,
            |mut row, EntityChange { id, after: product, .. }| {
                row.push_bind(id.0).push_bind(normalize_product_name(&product.name, &product.variant));
                row.push_bind(build_search_text(product)).push_bind(&product.category);
                row.push_bind(product.pack.map_or(*id, |pack| pack.of).0);
                row.push_bind(product.price.map(|price| price.0)).push_bind(product.cost.map(|cost| cost.0));
                row.push_bind(product.low_stock.map(|level| level.0));
                row.push_bind(product.favourite).push_bind(product.provisional).push_bind(product.archived);
                row.push_bind(product.merged_into.map(i64::from));
            },
        )
        .await?;
        resolve_merge_chains(connection, "products", changes, |product| product.merged_into).await?;
        update_product_codes(connection, changes).await?;
        if changes.iter().any(affects_search_index) {
            sqlx::query("UPDATE till SET products_version = products_version + 1").execute(connection).await?;
        }
        Ok(())
    }
}

fn build_search_text(product: &Product) -> String {
    let names = [&product.name, &product.variant, &product.name_bn, &product.sku];
    let words: Vec<&str> = names.into_iter().chain(&product.aliases).map(String::as_str).collect();
    text::normalize_text(&words.join(" "))
}

/// A new price, for example, does not.
fn affects_search_index(EntityChange { before, after, .. }: &EntityChange<Product>) -> bool {
    before.as_ref().is_none_or(|before| {
        (before.archived, before.favourite) != (after.archived, after.favourite)
            || build_search_text(before) != build_search_text(after)
    })
}

/// The rows of `product_codes` for one product: each code, whether it is the SKU, and `id`.
fn list_code_rows(id: i64, product: &Product) -> impl Iterator<Item = (String, bool, i64)> {
    let barcodes = product.barcodes.iter().map(move |code| (barcode::normalize_barcode(code), false, id));
    barcodes.chain([(barcode::normalize_sku(&product.sku), true, id)]).filter(|(code, ..)| !code.is_empty())
}

async fn update_product_codes(connection: &mut SqliteConnection, changes: &[EntityChange<Product>]) -> Result<()> {
    let (mut old_rows, mut new_rows) = (Vec::new(), Vec::new());
    for EntityChange { id, before, after } in changes {
        if before.as_ref().is_none_or(|before| (&before.sku, &before.barcodes) != (&after.sku, &after.barcodes)) {
            old_rows.extend(before.iter().flat_map(|before| list_code_rows(id.0, before)));
            new_rows.extend(list_code_rows(id.0, after));
        }
    }
    new_rows.sort_unstable();
    let delete = ("DELETE FROM product_codes WHERE (code, is_sku, product) IN (SELECT * FROM (", "))");
    let insert = ("INSERT OR IGNORE INTO product_codes", "");
    for (statement, rows) in [(delete, &old_rows), (insert, &new_rows)] {
        insert_rows(connection, statement, rows, |mut row, (code, is_sku, id)| {
            row.push_bind(code).push_bind(is_sku).push_bind(id);
        })
        .await?;
    }
    Ok(())
}

impl IndexedEntity for Customer {
    fn get_edit(body: &Body) -> Option<&Edit<Self>> {
        if let Body::Customer(edit) = body { Some(edit) } else { None }
    }

    async fn update_indexes(connection: &mut SqliteConnection, changes: &[EntityChange<Self>]) -> Result<()> {
        insert_rows(
            connection,
            ("REPLACE INTO customers", ""),
            changes,
            |mut row, EntityChange { id, after: customer, .. }| {
                let phone = text::normalize_text(&customer.phone).replace(' ', "");
                row.push_bind(id.0).push_bind(text::normalize_text(&customer.name));
                row.push_bind(text::normalize_text(&format!("{} {} {phone}", customer.name, customer.nickname)));
                row.push_bind(normalize_phone(&phone)).push_bind(customer.credit_limit.map(|limit| limit.0));
                row.push_bind(customer.archived).push_bind(customer.merged_into.map(i64::from));
            },
        )
        .await?;
        resolve_merge_chains(connection, "customers", changes, |customer| customer.merged_into).await?;
        sqlx::query("UPDATE till SET customers_version = customers_version + 1").execute(connection).await?;
        Ok(())
    }
}

/// Two tills may merge A into B and B into C while apart. `table` then points each duplicate at the last survivor.
async fn resolve_merge_chains<E: Entity>(
    connection: &mut SqliteConnection,
    table: &'static str,
    changes: &[EntityChange<E>],
    get_merged_into: fn(&E) -> Option<E::Id>,
) -> Result<()> {
    let is_merged = |entity: &E| get_merged_into(entity).is_some();
    if !changes.iter().any(|change| is_merged(&change.after) || change.before.as_ref().is_some_and(is_merged)) {
        return Ok(());
    }
    let select = AssertSqlSafe(format!("SELECT id, merged_into FROM {table} WHERE merged_into IS NOT NULL"));
    let rows: Vec<(i64, i64)> = sqlx::query_as(select).fetch_all(&mut *connection).await?;
    let ids: Vec<E::Id> = rows.iter().map(|(id, _)| (*id).into()).collect();
    let mut targets = HashMap::<i64, i64>::new();
    for (id, entity) in get_entities::<E>(connection, &ids).await? {
        targets.extend(get_merged_into(&entity).map(|target| (id.into(), target.into())));
    }
    for (id, stored_survivor) in rows {
        let survivor = std::iter::successors(targets.get(&id), |id| targets.get(id)).take(targets.len()).last();
        if let Some(survivor) = survivor.filter(|survivor| **survivor != stored_survivor) {
            let update = AssertSqlSafe(format!("UPDATE {table} SET merged_into = ? WHERE id = ?"));
            sqlx::query(update).bind(survivor).bind(id).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

impl IndexedEntity for Supplier {
    fn get_edit(body: &Body) -> Option<&Edit<Self>> {
        if let Body::Supplier(edit) = body { Some(edit) } else { None }
    }

    /// Suppliers are few, and are listed from their states.
    async fn update_indexes(_: &mut SqliteConnection, _: &[EntityChange<Self>]) -> Result<()> {
        Ok(())
    }
}

impl IndexedEntity for Staff {
    fn get_edit(body: &Body) -> Option<&Edit<Self>> {
        if let Body::Staff(edit) = body { Some(edit) } else { None }
    }

    async fn update_indexes(connection: &mut SqliteConnection, _: &[EntityChange<Self>]) -> Result<()> {
        invalidate_shop_config(connection).await
    }
}

impl IndexedEntity for Settings {
    fn get_edit(body: &Body) -> Option<&Edit<Self>> {
        if let Body::Settings(edit) = body { Some(edit) } else { None }
    }

    async fn update_indexes(connection: &mut SqliteConnection, _: &[EntityChange<Self>]) -> Result<()> {
        invalidate_shop_config(connection).await
    }
}

async fn invalidate_shop_config(connection: &mut SqliteConnection) -> Result<()> {
    sqlx::query("UPDATE till SET shop_version = shop_version + 1").execute(connection).await?;
    Ok(())
}
