//! Payments and statements, of customers and suppliers. Event: `books`.

use roshid_domain::records::Party;
use roshid_domain::statements::Statement;
use roshid_till::accounts::{self, PaymentForm, PaymentResult};
use uuid::Uuid;

use super::macros::commands;

commands! {
    quote_payment(form: PaymentForm) -> PaymentResult = |till| accounts::quote_payment(till, &form).await?;
    record_payment(uuid: Uuid, form: PaymentForm) -> PaymentResult = |till|
        accounts::record_payment(till, uuid, &form).await?;
    get_statement(party: Party, limit: u32) -> Statement = |till| accounts::get_statement(till, party, limit).await?;
}
