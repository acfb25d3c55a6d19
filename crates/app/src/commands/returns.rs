//! Returns and tender corrections. Event: `books`.

use roshid_till::returns::{self, CorrectionForm, RefundQuote, ReturnForm, ReturnableSale};
use roshid_till::sales::CheckoutResult;
use uuid::Uuid;

use super::macros::commands;

commands! {
    get_returnable_sale(uuid: Uuid) -> ReturnableSale = |till| returns::get_returnable_sale(till, uuid).await?;
    quote_refund(form: ReturnForm) -> RefundQuote = |till| returns::quote_refund(till, &form).await?;
    /// For an exchange, give the form to `change_cart` instead.
    record_refund(uuid: Uuid, form: ReturnForm) -> CheckoutResult = |till|
        returns::record_refund(till, uuid, &form).await?;
    correct_tender(uuid: Uuid, form: CorrectionForm) -> () = |till| returns::correct_tender(till, uuid, &form).await?;
}
