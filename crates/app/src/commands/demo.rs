//! The demo shop and its practice panel.

use roshid_documents::Language;
use roshid_till::sales::CheckoutResult;

use super::macros::commands;
use crate::demo::{self, Practice};

commands! {
    start_demo(language: Language) -> () = |app| demo::start_demo(app, language).await?;
    leave_demo() -> () = |app| demo::leave_demo(app).await?;
    get_practice() -> Practice = |app| demo::get_practice(app).await?;
    set_practice(practice: Practice) -> Practice = |app| demo::set_practice(app, practice).await?;
    /// Makes a cash sale; with `oversell`, of more than is in stock.
    create_practice_sale(oversell: bool) -> CheckoutResult = |app| demo::create_practice_sale(app, oversell).await?;
}
