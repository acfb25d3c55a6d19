//! The report of a recovery, kept until a person has seen it.

use std::fs;
use std::path::{Path, PathBuf};

use roshid_domain::{Millis, ShopId};
use roshid_store::files::{ignore_not_found, write_durably};
use roshid_till::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::inventory::RecordInventory;
use super::staging::StagedBackup;

const REPORT_FILE: &str = "recovery-report.json";

/// What the sources hold for the shop that is open after the recovery.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct RecoveryFindings {
    pub shop_name: String,
    /// The shop that is open before it, if that is another. Its data and its queue stay on this computer.
    pub other_shop_name: Option<String>,
    pub has_backup: bool,
    pub backup_at: Option<Millis>,
    /// Only part of the backup could be read.
    pub is_backup_damaged: bool,
    pub backup_sale_count: usize,
    /// Sales on this computer that the backup does not have.
    pub newer_sale_count: usize,
    /// Records that are known to have existed, and of which this computer has no good copy.
    pub unreadable_count: usize,
    /// More may be missing, since the lists that would name them are damaged too.
    pub has_unknown_loss: bool,
    /// This computer takes on the identity of the till that made the backup, whose letter this is.
    pub adopted_till_code: Option<String>,
}

impl RecoveryFindings {
    pub(super) fn new(inventory: &RecordInventory, shop: ShopId, backup: Option<&StagedBackup>) -> Self {
        let backup_sale_count = inventory.list_sales(shop).filter(|(_, sale)| sale.is_in_backup).count();
        Self {
            shop_name: inventory.get_shop_name(shop).unwrap_or_default(),
            has_backup: backup.is_some(),
            backup_at: backup.and_then(|backup| backup.created_at),
            is_backup_damaged: backup.is_some_and(|backup| backup.is_damaged),
            backup_sale_count,
            newer_sale_count: inventory.list_sales(shop).count() - backup_sale_count,
            unreadable_count: inventory.unreadable.values().filter(|shop_id| **shop_id == shop).count(),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct RecoveryReport {
    #[serde(flatten)]
    pub findings: RecoveryFindings,
    /// A person chose the backup. Otherwise the recovery started by itself.
    pub is_restore: bool,
    /// The sales in the books afterwards.
    pub sale_count: u64,
    /// The till's database was damaged or gone, and was rebuilt.
    pub is_till_rebuilt: bool,
    /// The same for the embedded server's.
    pub is_server_rebuilt: bool,
    /// Where the files that were replaced are kept, if any was.
    pub kept_in: Option<PathBuf>,
}

impl RecoveryReport {
    pub fn read(data_directory: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(data_directory.join(REPORT_FILE)).ok()?).ok()
    }

    pub fn write(&self, data_directory: &Path) -> Result<()> {
        Ok(write_durably(&data_directory.join(REPORT_FILE), &serde_json::to_vec(self)?)?)
    }

    pub fn dismiss(data_directory: &Path) -> Result<()> {
        Ok(ignore_not_found(fs::remove_file(data_directory.join(REPORT_FILE)))?)
    }
}
