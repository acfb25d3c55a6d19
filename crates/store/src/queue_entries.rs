//! How a record is represented in the outbox.

use roshid_domain::records::Envelope;
use roshid_outbox::classify::{DeliveryError, EntryIdentity};
use roshid_outbox::queue::Entry;

use crate::records::StoredRecord;

/// The error code of a failed entry whose record is in quarantine.
pub const DAMAGED_CODE: &str = "DAMAGED";

/// `receipt_number` is all that a person has by which to recognise the sale.
pub(crate) fn build_damaged_error(receipt_number: Option<String>) -> DeliveryError {
    let detail = "the record's stored bytes do not match its digest, and no good copy was found";
    DeliveryError { subject: receipt_number, ..DeliveryError::new(DAMAGED_CODE, detail) }
}

pub(crate) fn build_entry(stored: &StoredRecord) -> Entry {
    let mut entry = Entry {
        item: stored.seq,
        identity: EntryIdentity { key: stored.uuid, digest: stored.digest.0 },
        size: stored.bytes.len(),
        kind: String::new(),
        amount: 0,
        route_key: None,
        resent: false,
    };
    match &stored.record {
        Ok(record) => {
            let effects = record.get_effects();
            entry.kind = record.kind().as_str().into();
            entry.amount = effects.amount.0;
            // An edit that resolves another must not collapse into a later one.
            entry.route_key = effects.route_key.filter(|_| record.resolves.is_none()).map(|key| key.to_string());
        }
        Err(_) => entry.kind = Envelope::parse(&stored.bytes).map(|envelope| envelope.kind.into()).unwrap_or_default(),
    }
    entry
}

/// For a record that the server once had.
pub(crate) fn build_resend_entry(stored: &StoredRecord) -> Entry {
    Entry { resent: true, ..build_entry(stored) }
}
