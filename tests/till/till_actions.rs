//! A user's actions at a till, and queries of their results.

use roshid_documents::{Block, Language};
use roshid_domain::records::{Body, Party, Record};
use roshid_domain::{CustomerId, ProductId};
use roshid_tests::build_single_tender;
use roshid_till::accounts::{self, PaymentResult};
use roshid_till::documents::{self, Printable};
use roshid_till::returns::{self};
use roshid_till::sales::{self, AddItemResult, CartView, CheckoutResult, TenderInput};
use roshid_till::{Result, Till, catalog, customers, export, settings, shifts};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::forms::{build_change, build_payment, build_return_form, form};

/// Amounts are in minor units.
pub trait TillActions {
    /// Adds a product, named as its SKU unless `fields` has a name.
    async fn add_product(&self, sku: &str, price: &str, fields: Value) -> ProductId;
    async fn add_customer(&self, name: &str, fields: Value) -> CustomerId;
    async fn save_settings(&self, form: Value);
    /// Submits `text` as typed input, which must add a line.
    async fn enter_item(&self, text: &str) -> CartView;
    async fn edit_line(&self, index: usize, change_type: &str, value: &str) -> Result<CartView>;
    async fn pay_with(&self, tenders: &[TenderInput]) -> Result<CheckoutResult>;
    async fn pay_in_full(&self, method: &str) -> CheckoutResult;
    async fn sell_on_credit(&self, customer: CustomerId, text: &str) -> CheckoutResult;
    async fn refund_line(&self, sale: Uuid, index: usize, quantity: &str) -> Result<CheckoutResult>;
    /// Records an entry on `party`'s account, in cash if money moves.
    async fn record_payment(&self, party: Party, purpose: &str, amount: &str) -> Result<PaymentResult>;
    async fn get_due(&self, customer: CustomerId) -> i64;
    /// In thousandths.
    async fn get_stock(&self, product: ProductId) -> Option<i64>;
    /// The cash that the open shift should hold.
    async fn get_expected_cash(&self) -> i64;
    /// The text of a record's document, one block per line.
    async fn get_document_text(&self, uuid: Uuid, language: Language) -> String;
    async fn list_records(&self) -> Vec<Record>;
    /// Each audit entry's action, subject and amount.
    async fn list_audit_entries(&self) -> Vec<String>;
}

impl TillActions for Till {
    async fn add_product(&self, sku: &str, price: &str, mut fields: Value) -> ProductId {
        for (field, value) in [("name", sku), ("sku", sku), ("price", price)] {
            fields.as_object_mut().unwrap().entry(field).or_insert(json!(value));
        }
        catalog::save_product(self, self.generate_uuid(), None, form!(fields)).await.unwrap().id
    }

    async fn add_customer(&self, name: &str, mut fields: Value) -> CustomerId {
        fields["name"] = json!(name);
        customers::save_customer(self, self.generate_uuid(), None, form!(fields)).await.unwrap().id
    }

    async fn save_settings(&self, form: Value) {
        settings::save_settings(self, form!(form)).await.unwrap();
    }

    async fn enter_item(&self, text: &str) -> CartView {
        match sales::submit_item_entry(self, text, false).await {
            Ok(AddItemResult::Added { cart }) => *cart,
            other => panic!("{text}: {other:?}"),
        }
    }

    async fn edit_line(&self, index: usize, change_type: &str, value: &str) -> Result<CartView> {
        let cart = sales::get_cart(self).await?.uuid;
        sales::change_line(self, cart, index, build_change(change_type, (change_type != "remove").then_some(value)))
            .await
    }

    async fn pay_with(&self, tenders: &[TenderInput]) -> Result<CheckoutResult> {
        sales::pay_cart(self, sales::get_cart(self).await?.uuid, tenders).await
    }

    async fn pay_in_full(&self, method: &str) -> CheckoutResult {
        self.pay_with(&build_single_tender(method)).await.unwrap()
    }

    async fn sell_on_credit(&self, customer: CustomerId, text: &str) -> CheckoutResult {
        self.enter_item(text).await;
        sales::change_cart(self, build_change("customer", customer)).await.unwrap();
        self.pay_in_full("credit").await
    }

    async fn refund_line(&self, sale: Uuid, index: usize, quantity: &str) -> Result<CheckoutResult> {
        returns::record_refund(self, self.generate_uuid(), &build_return_form(sale, index, quantity)).await
    }

    async fn record_payment(&self, party: Party, purpose: &str, amount: &str) -> Result<PaymentResult> {
        accounts::record_payment(self, self.generate_uuid(), &form!(build_payment(party, purpose, amount))).await
    }

    async fn get_due(&self, customer: CustomerId) -> i64 {
        customers::get_customer(self, customer).await.unwrap().due.0
    }

    async fn get_stock(&self, product: ProductId) -> Option<i64> {
        catalog::get_product(self, product).await.unwrap().stock.map(|stock| stock.0)
    }

    async fn get_expected_cash(&self) -> i64 {
        let shift = shifts::get_open_shift(self).await.unwrap().unwrap();
        shifts::get_shift_report(self, shift.uuid).await.unwrap().expected_cash.0
    }

    async fn get_document_text(&self, uuid: Uuid, language: Language) -> String {
        let blocks = documents::get_document(self, Printable::Record { uuid }, language).await.unwrap().blocks;
        let line = |block| match block {
            Block::Text { text, .. } => Some(format!("{text}\n")),
            Block::Row { left, right, .. } => Some(format!("{left} {right}\n")),
            _ => None,
        };
        blocks.into_iter().filter_map(line).collect()
    }

    async fn list_records(&self) -> Vec<Record> {
        let mut records = Vec::new();
        let mut collect_records = |name: String, bytes: Vec<u8>| {
            if name.ends_with(".jsonl") {
                records.extend(
                    str::from_utf8(&bytes).unwrap().lines().map(|line| Record::parse(line.as_bytes()).unwrap()),
                );
            }
            Ok(())
        };
        export::export_everything(self, &mut collect_records).await.unwrap();
        records
    }

    async fn list_audit_entries(&self) -> Vec<String> {
        let entry = |record: Record| match record.body {
            Body::Audit(audit) => Some(format!("{:?} {} {}", audit.action, audit.subject, audit.amount.0)),
            _ => None,
        };
        self.list_records().await.into_iter().filter_map(entry).collect()
    }
}
