//! Item entry, carts and checkout.

mod carts;
mod pricing;
mod scanning;
