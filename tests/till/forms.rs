//! Builders for the inputs of commands.

use roshid_domain::ProductId;
use roshid_domain::records::Party;
use roshid_till::returns::ReturnForm;
use roshid_till::sales::TenderInput;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use uuid::Uuid;

/// Deserializes a form from the JSON that the UI would send.
macro_rules! form {
    ($($json:tt)+) => { serde_json::from_value(serde_json::json!($($json)+)).unwrap() };
}
pub(crate) use form;

/// Each input is a method and an amount. An empty amount means the remainder due.
pub fn build_tenders(input: &[(&str, &str)]) -> Vec<TenderInput> {
    input
        .iter()
        .map(|(method, amount)| form!({ "method": method, "amount": Some(amount).filter(|amount| !amount.is_empty()) }))
        .collect()
}

/// A return of one line, restocked and refunded to the original tenders.
pub fn build_return_form(sale: Uuid, index: usize, quantity: &str) -> ReturnForm {
    form!({ "sale": sale, "lines": [{ "index": index, "quantity": quantity, "restock": true }], "reason": "" })
}

pub fn build_change<T: DeserializeOwned>(change_type: &str, value: impl serde::Serialize) -> T {
    form!({ "type": change_type, "value": value })
}

pub fn build_payment(party: Party, purpose: &str, amount: &str) -> Value {
    json!({ "party": party, "purpose": purpose, "amount": amount, "method": "cash", "reference": "", "note": "" })
}

/// A stock movement of one line.
pub fn build_movement(reason: &str, product: ProductId, quantity: &str, cost: &str) -> Value {
    let line = json!({ "product": product, "quantity": quantity, "cost": cost, "batch": "" });
    json!({ "reason": reason, "lines": [line], "note": "" })
}

pub fn build_staff_form(name: &str, role: &str, pin: &str) -> Value {
    json!({ "name": name, "role": role, "pin": pin, "archived": false })
}
