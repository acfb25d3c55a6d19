//! Who appends records: an authenticated till, or the server itself.

use roshid_domain::{Millis, ShopId, TillId};

use crate::access::Caller;

pub struct Sender {
    pub shop: ShopId,
    pub till: TillId,
    pub till_code: String,
    pub is_owner: bool,
    /// Whether the append also updates `tills.last_contact`.
    pub is_last_contact_stale: bool,
}

impl Sender {
    pub fn for_server(shop: ShopId) -> Self {
        Self { shop, till: TillId::SERVER, till_code: String::new(), is_owner: true, is_last_contact_stale: false }
    }

    pub fn from_caller(caller: &Caller, now: Millis) -> Self {
        Self {
            shop: caller.shop,
            till: caller.till,
            till_code: caller.till_code.clone(),
            is_owner: caller.is_owner,
            is_last_contact_stale: caller.is_last_contact_stale(now),
        }
    }

    pub fn is_server(&self) -> bool {
        self.till == TillId::SERVER
    }
}
