//! A customer's or a supplier's account, and its statement.

use roshid_domain::Money;
use roshid_domain::records::Party;
use roshid_domain::statements::{Statement, StatementEntry};
use roshid_store::customers::{CustomerView, get_customer_view};
use roshid_store::suppliers::{SupplierView, get_supplier_view};
use roshid_store::{ReadTransaction, Result, records};
use sqlx::SqliteConnection;

use crate::paging::MAX_PAGE_SIZE;

pub struct AccountHolder {
    /// For a customer who was merged into another, that other one.
    pub party: Party,
    pub name: String,
    pub phone: String,
    pub due: Money,
}

pub async fn get_account_holder(connection: &mut SqliteConnection, party: Party) -> Result<AccountHolder> {
    Ok(match party {
        Party::Customer(id) => {
            let CustomerView { id, customer, due } = get_customer_view(connection, id).await?;
            AccountHolder { party: Party::Customer(id), name: customer.name, phone: customer.phone, due }
        }
        Party::Supplier(id) => {
            let SupplierView { supplier, due, .. } = get_supplier_view(connection, id).await?;
            AccountHolder { party, name: supplier.name, phone: supplier.phone, due }
        }
    })
}

/// The latest `limit` entries that changed the due.
pub async fn build_statement(transaction: &mut ReadTransaction<'_>, party: Party, limit: u32) -> Result<Statement> {
    let AccountHolder { party, name, phone, due } = get_account_holder(transaction, party).await?;
    let limit = limit.min(MAX_PAGE_SIZE);
    let select =
        "SELECT record FROM entries WHERE party IN (SELECT ?1 UNION SELECT id FROM customers WHERE merged_into = ?1)
                  AND due_change != 0 AND NOT void ORDER BY at DESC, record DESC LIMIT ?2";
    let mut seqs: Vec<i64> =
        sqlx::query_scalar(select).bind(i64::from(party)).bind(limit + 1).fetch_all(transaction.connection()).await?;
    let has_more = seqs.len() > limit as usize;
    seqs.truncate(limit as usize);
    let (mut entries, mut balance) = (Vec::new(), due);
    for record in records::list_records(transaction, &seqs).await? {
        let Some(change) = record.get_effects().due_change else { continue };
        entries.push(StatementEntry {
            uuid: record.uuid,
            at: record.at,
            kind: record.kind(),
            purpose: change.purpose,
            number: change.receipt_number.map(ToString::to_string),
            note: change.note.into(),
            change: change.amount,
            balance,
        });
        balance = balance - change.amount;
    }
    entries.reverse();
    Ok(Statement { name, phone, at: transaction.now, brought_forward: balance, entries, due, has_more })
}
