//! The part of a record's effects that the server's policies and totals use. Unlike the domain's, it owns its data.

use roshid_domain::records::{Body, Kind, OriginalRecord, Record, Sale};
use roshid_domain::stock::{Redating, StockChange};
use roshid_domain::{Millis, Money};

pub struct RecordEffects {
    pub kind: Kind,
    pub at: Millis,
    /// The till code in the receipt number, or empty.
    pub till_code: String,
    pub sale: Option<SaleEffects>,
    /// The records that this one voids.
    pub originals: Vec<OriginalRecord>,
    pub stock_changes: Vec<StockChange>,
    pub redatings: Vec<Redating>,
}

#[derive(Clone, Copy)]
pub struct SaleEffects {
    pub total: Money,
    pub is_replacement: bool,
    pub is_oversell_approved: bool,
}

impl RecordEffects {
    pub fn from_record(record: &Record) -> Self {
        let effects = record.get_effects();
        let mut redatings = effects.redatings;
        redatings.sort_unstable_by_key(|redating| (redating.product, redating.recorded_at, redating.effective_at));
        redatings.dedup();
        redatings.shrink_to_fit();
        let sale = get_sale(&record.body).map(|sale| SaleEffects {
            total: sale.total,
            is_replacement: sale.replaces.is_some(),
            is_oversell_approved: sale.oversell_approved,
        });
        Self {
            kind: record.kind(),
            at: record.at,
            till_code: effects.receipt.map(|receipt| receipt.number.till.clone()).unwrap_or_default(),
            sale,
            originals: record.get_originals().into(),
            stock_changes: effects.stock_changes,
            redatings,
        }
    }

    /// `None` if `bytes` is not a record that this version can parse.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let record = Record::parse(bytes).ok()?;
        Some(Self::from_record(&record))
    }

    pub fn new_empty(kind: Kind, at: Millis) -> Self {
        Self {
            kind,
            at,
            till_code: String::new(),
            sale: None,
            originals: Vec::new(),
            stock_changes: Vec::new(),
            redatings: Vec::new(),
        }
    }
}

/// Only a sale counts in a shop's totals, and is subject to its monthly limit and its oversell policy.
pub fn get_sale(body: &Body) -> Option<&Sale> {
    if let Body::Sale(sale) = body { Some(sale) } else { None }
}
