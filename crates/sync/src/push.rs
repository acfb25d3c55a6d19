//! The store as the outbox's host: records are its entries, and each acknowledgement is a row of the server's log.

use std::sync::Arc;

use roshid_domain::records::Kind;
use roshid_outbox::classify::BlockingCodes;
use roshid_outbox::{Delivery, Host, Protocol};
use roshid_protocol::{LINES_TYPE, MAX_BATCH_BYTES, MAX_BATCH_RECORDS, RESTORE_HEADER};
use roshid_store::records::{self, RecordRow};
use roshid_store::{Store, sync_log};
use sqlx::SqliteConnection;

use crate::damage_signal::DamageSignal;

pub(crate) struct RecordHost {
    pub store: Arc<Store>,
    pub damage: Arc<DamageSignal>,
}

impl Host for RecordHost {
    const PROTOCOL: Protocol = Protocol {
        batch_path: "/pos/batch",
        batch_type: LINES_TYPE,
        max_batch_entries: MAX_BATCH_RECORDS,
        max_batch_bytes: MAX_BATCH_BYTES,
        resent_header: RESTORE_HEADER,
        codes: BlockingCodes {
            block_all: &[
                "SIGNED_OUT",
                "SHOP_REQUIRED",
                "WRONG_SHOP",
                "SUBSCRIPTION_FROZEN",
                "TILL_REVOKED",
                "SHOP_MOVED",
            ],
            block_one: &["PLAN_LIMIT", "UNSUPPORTED", "OWNER_REQUIRED"],
        },
    };

    fn get_path(&self, kind: &str) -> String {
        match Kind::from_name(kind) {
            Some(kind) => kind.get_route().into(),
            // A kind newer than this version is relayed by the convention that routes follow.
            None => format!("/pos/{}s", kind.replace(|character: char| !character.is_ascii_alphanumeric(), "-")),
        }
    }

    async fn read_bodies(&self, items: &[i64]) -> sqlx::Result<Vec<Vec<u8>>> {
        // The outbox checks them against its own digests.
        let rows = records::list_rows(&mut *self.store.acquire_reader().await?, items).await?;
        Ok(rows.into_iter().map(RecordRow::into_unverified_bytes).collect())
    }

    fn report_error(&self, error: roshid_outbox::Error) {
        tracing::error!(%error, "the queue could not be drained");
        self.damage.report_error(&error.into());
    }

    async fn record_deliveries(&self, connection: &mut SqliteConnection, deliveries: &[Delivery]) -> sqlx::Result<()> {
        sync_log::insert_deliveries(connection, deliveries).await
    }
}
