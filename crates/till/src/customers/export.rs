//! Customers and their dues as a spreadsheet, which the import reads back.

use roshid_spreadsheets::{CustomerRow, Grid, build_customer_grid};
use roshid_store::customers::{CustomerView, list_customer_views, list_unmerged_ids};
use roshid_store::{ReadTransaction, Result};

use crate::files::{Download, SheetFormat};
use crate::till::Till;

pub async fn export_customers(till: &Till, format: SheetFormat) -> Result<Download> {
    let mut transaction = till.begin_manager_read().await?;
    let grid = read_customer_grid(&mut transaction).await?;
    format.write_grid("customers", grid, &transaction.settings().currency)
}

pub(crate) async fn read_customer_grid(transaction: &mut ReadTransaction<'_>) -> Result<Grid> {
    let ids = list_unmerged_ids(transaction).await?;
    let views = list_customer_views(transaction, &ids).await?;
    let rows = views.into_iter().map(|CustomerView { customer, due, .. }| CustomerRow {
        row: 0,
        name: Some(customer.name),
        nickname: Some(customer.nickname),
        phone: Some(customer.phone),
        address: Some(customer.address),
        tax_id: Some(customer.tax_id),
        credit_limit: Some(customer.credit_limit),
        due: Some(due),
        archived: Some(customer.archived),
    });
    Ok(build_customer_grid(&rows.collect::<Vec<_>>()))
}
