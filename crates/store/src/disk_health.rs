//! How much damage has been found on this computer's disk, for the owner's warning.

use roshid_domain::Millis;
use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::event::Event;
use crate::store::Store;
use crate::transaction::WriteTransaction;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, sqlx::FromRow)]
pub struct DiskHealth {
    /// Damage found on this computer since the owner last acknowledged it, whether or not it was repaired.
    pub damage_count: u32,
    /// Records that are known to exist, have no good copy here, and were not dismissed.
    pub unreadable_count: u32,
    pub verified_at: Option<Millis>,
}

pub async fn get_disk_health(store: &Store) -> Result<DiskHealth> {
    let select = "SELECT damage_count, verified_at,
                    (SELECT count(*) FROM quarantine WHERE digest NOT IN (SELECT digest FROM voided_records)) AS unreadable_count
                  FROM till";
    Ok(sqlx::query_as(select).fetch_one(&store.database.readers).await?)
}

/// Adds `count` to `damage_count`.
pub async fn record_damage(store: &Store, count: u64) -> Result<()> {
    if count > 0 {
        let update = sqlx::query("UPDATE till SET damage_count = damage_count + ?").bind(count.cast_signed());
        update.execute(&store.database.writer).await?;
        store.emit_event(Event::Queue);
    }
    Ok(())
}

pub async fn reset_damage_count(transaction: &mut WriteTransaction<'_>) -> Result<()> {
    sqlx::query("UPDATE till SET damage_count = 0").execute(transaction.connection()).await?;
    transaction.emit_after_commit([Event::Queue]);
    Ok(())
}

pub async fn mark_verified(store: &Store) -> Result<()> {
    let mut transaction = WriteTransaction::begin(store).await?;
    sqlx::query("UPDATE till SET verified_at = ?").bind(transaction.now).execute(transaction.connection()).await?;
    transaction.emit_after_commit([Event::Queue]);
    transaction.commit().await
}
