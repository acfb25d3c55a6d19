//! Selling. The cart is saved after every change, so it survives a crash, and it has its sale's uuid from the start.

mod add_item;
mod cart;
mod cart_view;
mod checkout;
mod edit_cart;
mod history;
mod order_api;

pub use self::add_item::*;
pub use self::cart_view::*;
pub use self::checkout::*;
pub use self::edit_cart::*;
pub use self::history::*;
pub use self::order_api::*;
pub use crate::item_codes::QuantityInput;
pub use crate::receipt_views::{CheckoutResult, LineView};
