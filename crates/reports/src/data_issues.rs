//! What was recorded validly but needs a manager's review: oversold stock, duplicates and the like.

use roshid_domain::{CustomerId, ProductId, Quantity};
use roshid_store::aggregate::to_day_number;
use roshid_store::customers::{CustomerView, list_customer_views};
use roshid_store::products::{CostVisibility, ProductView, list_product_views};
use roshid_store::sales::get_sale_history;
use roshid_store::{ReadTransaction, Result};
use serde::Serialize;
use sqlx::{FromRow, SqliteConnection};
use ts_rs::TS;
use uuid::Uuid;

/// The length of each list. More appear as these are dealt with.
const MAX_ISSUE_COUNT: u32 = 100;
/// An over-refund is shown for this long, as nothing can undo it.
const OVER_REFUND_DAYS: u64 = 60;

const SELECT_OVERSOLD: &str = "SELECT id FROM stocked_products WHERE id IN (
      SELECT coalesce(merged_into, id) FROM stock CROSS JOIN products ON id = product WHERE quantity < 0)
    AND stock < 0 AND base = id AND NOT archived ORDER BY stock LIMIT ?";
const SELECT_OVER_LIMIT: &str = "SELECT id FROM customer_dues
    WHERE credit_limit IS NOT NULL AND due > credit_limit AND merged_into IS NULL ORDER BY due - credit_limit DESC LIMIT ?";
const SELECT_PROVISIONAL: &str = "SELECT id FROM products WHERE provisional AND NOT archived ORDER BY name LIMIT ?";
const SELECT_DUPLICATE_PRODUCTS: &str = "SELECT DISTINCT first, second, first || ' ' || second AS key FROM (
      SELECT min(product) AS first, max(product) AS second FROM product_codes JOIN products ON id = product
      WHERE code IN (SELECT code FROM product_codes GROUP BY code HAVING count(*) > 1) AND NOT archived GROUP BY code)
    WHERE first != second AND key NOT IN (SELECT key FROM acknowledged_issues) LIMIT ?";
const SELECT_DUPLICATE_CUSTOMERS: &str = "SELECT min(id) AS first, max(id) AS second, min(id) || ' ' || max(id) AS key
    FROM customers WHERE phone != '' AND NOT archived
    GROUP BY phone HAVING count(*) > 1 AND key NOT IN (SELECT key FROM acknowledged_issues) LIMIT ?";

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct DataIssues {
    /// Stock below zero. The remedy is a count or a delivery.
    pub oversold: Vec<ProductView>,
    /// Two tills refunded the same goods while apart. The money is gone; `acknowledge_issue` takes it off the list.
    pub over_refunded: Vec<OverRefund>,
    /// The remedy is a repayment or a higher limit.
    pub over_limit: Vec<CustomerView>,
    /// Added at the counter. Saving or merging one takes it off the list.
    pub provisional: Vec<ProductView>,
    /// Pairs that share a code. The remedy is a merge, or another code for one; `acknowledge_issue` if both should stay.
    pub duplicate_products: Vec<Duplicate<ProductView>>,
    /// Pairs that share a phone number.
    pub duplicate_customers: Vec<Duplicate<CustomerView>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Duplicate<T> {
    /// For `acknowledge_issue`.
    pub key: String,
    pub first: T,
    pub second: T,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct OverRefund {
    /// For `acknowledge_issue`.
    pub key: String,
    pub sale: Uuid,
    pub number: String,
    pub name: String,
    pub name_bn: String,
    /// How much more came back than was sold.
    pub excess: Quantity,
}

#[derive(FromRow)]
struct DuplicateIds {
    first: i64,
    second: i64,
    key: String,
}

pub async fn list_data_issues(transaction: &mut ReadTransaction<'_>) -> Result<DataIssues> {
    let oversold: Vec<ProductId> = list_ids(transaction, SELECT_OVERSOLD).await?;
    let provisional: Vec<ProductId> = list_ids(transaction, SELECT_PROVISIONAL).await?;
    let over_limit: Vec<CustomerId> = list_ids(transaction, SELECT_OVER_LIMIT).await?;
    let product_pairs = list_pairs(transaction, SELECT_DUPLICATE_PRODUCTS).await?;
    let customer_pairs = list_pairs(transaction, SELECT_DUPLICATE_CUSTOMERS).await?;
    let paired_products =
        list_product_views(transaction, &flatten_pairs(&product_pairs), CostVisibility::Shown).await?;
    let paired_customers = list_customer_views(transaction, &flatten_pairs(&customer_pairs)).await?;
    Ok(DataIssues {
        oversold: list_product_views(transaction, &oversold, CostVisibility::Shown).await?,
        over_refunded: list_over_refunds(transaction).await?,
        over_limit: list_customer_views(transaction, &over_limit).await?,
        provisional: list_product_views(transaction, &provisional, CostVisibility::Shown).await?,
        duplicate_products: build_duplicates(product_pairs, paired_products),
        duplicate_customers: build_duplicates(customer_pairs, paired_customers),
    })
}

async fn list_ids<Id: From<i64>>(connection: &mut SqliteConnection, select: &'static str) -> Result<Vec<Id>> {
    let ids: Vec<i64> = sqlx::query_scalar(select).bind(MAX_ISSUE_COUNT).fetch_all(connection).await?;
    Ok(ids.into_iter().map(Id::from).collect())
}

async fn list_pairs(connection: &mut SqliteConnection, select: &'static str) -> Result<Vec<DuplicateIds>> {
    Ok(sqlx::query_as(select).bind(MAX_ISSUE_COUNT).fetch_all(connection).await?)
}

fn flatten_pairs<Id: From<i64>>(pairs: &[DuplicateIds]) -> Vec<Id> {
    pairs.iter().flat_map(|pair| [pair.first.into(), pair.second.into()]).collect()
}

/// `views` has two for each of `pairs`, in that order.
fn build_duplicates<T>(pairs: Vec<DuplicateIds>, views: Vec<T>) -> Vec<Duplicate<T>> {
    let mut views = views.into_iter();
    pairs
        .into_iter()
        .map_while(|pair| Some(Duplicate { key: pair.key, first: views.next()?, second: views.next()? }))
        .collect()
}

async fn list_over_refunds(transaction: &mut ReadTransaction<'_>) -> Result<Vec<OverRefund>> {
    let since =
        transaction.get_business_date().checked_sub_days(chrono::Days::new(OVER_REFUND_DAYS)).unwrap_or_default();
    // One till never refunds more than remains, so only sales refunded in two series are read.
    let select = "SELECT DISTINCT sale FROM entries AS refund WHERE kind = 'refund' AND kind != 'sale' AND date >= ? AND NOT void
                  AND EXISTS (SELECT 1 FROM entries WHERE sale = refund.sale AND kind = 'refund' AND series != refund.series)
                  AND hex(sale) NOT IN (SELECT key FROM acknowledged_issues)";
    let sales: Vec<Uuid> =
        sqlx::query_scalar(select).bind(to_day_number(since)).fetch_all(transaction.connection()).await?;
    let mut over_refunds = Vec::new();
    for sale in sales {
        let Ok(history) = get_sale_history(transaction, sale).await else { continue };
        for (index, line) in history.sale.lines.iter().enumerate() {
            let excess = history.get_returned_quantity(index) - line.quantity;
            if excess > Quantity::ZERO {
                over_refunds.push(OverRefund {
                    key: format!("{:X}", sale.simple()),
                    sale,
                    number: history.sale.number.to_string(),
                    name: line.name.clone(),
                    name_bn: line.name_bn.clone(),
                    excess,
                });
            }
        }
    }
    Ok(over_refunds)
}
