//! What restoring a backup would find. It changes nothing, and the till can go on selling meanwhile.

use std::collections::HashSet;
use std::path::Path;

use roshid_domain::{Digest, Millis, ShopId};
use roshid_store::merge;
use roshid_till::{Result, Till, settings};
use serde::Serialize;
use ts_rs::TS;

use super::inventory::{Origin, RecordInventory, list_source_files};
use super::plan::{choose_shop, find_enrollment};
use super::report::RecoveryFindings;
use super::request::RecoveryRequest;
use super::staging::{StagedBackup, Staging};
use crate::archive::build_bad_backup_error;
use crate::blocking::run_blocking;
use crate::layout::list_shops;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RecoveryPreview {
    #[serde(flatten)]
    pub findings: RecoveryFindings,
    /// The till whose identity this computer takes on was the main computer.
    pub becomes_main_computer: bool,
}

/// What the open till holds. Its files are in use, so they are not read directly.
pub struct OpenShop {
    id: ShopId,
    name: String,
    sales: HashSet<Digest>,
    quarantined: HashSet<Digest>,
}

impl OpenShop {
    pub async fn read(till: &Till) -> Result<Self> {
        let merge::DigestInventory { sales, quarantined } = merge::get_digest_inventory(till.store()).await?;
        Ok(Self { id: till.shop_id, name: settings::get_overview(till).await?.shop_name, sales, quarantined })
    }
}

/// `open_shop` is `None` only if no database in the directory is open in this process.
pub async fn preview_recovery(
    data_directory: &Path,
    request: RecoveryRequest,
    open_shop: Option<OpenShop>,
    now: Millis,
) -> Result<RecoveryPreview> {
    let staging = Staging::new_for_preview(data_directory);
    let previewing = async {
        let backup = staging.extract_backup(request, now).await?;
        let (data_directory, staging) = (data_directory.to_owned(), staging.clone());
        run_blocking(move || build_preview(&data_directory, &staging, backup, open_shop)).await
    };
    let preview = previewing.await;
    staging.clear().and(preview)
}

fn build_preview(
    data_directory: &Path,
    staging: &Staging,
    backup: Option<StagedBackup>,
    open_shop: Option<OpenShop>,
) -> Result<RecoveryPreview> {
    let shop = choose_shop(data_directory, staging, backup.as_ref())?;
    let mut files = list_source_files(data_directory, &staging.get_backup_directory());
    files.retain(|file| open_shop.is_none() || file.origin != Origin::Current);
    let enrollment = find_enrollment(data_directory, &files, shop)?;
    if let (None, Some(backup)) = (&enrollment, &backup) {
        return Err(build_bad_backup_error(&backup.path, "its database is too damaged to read").into());
    }
    let adopted = enrollment.filter(|(_, origin)| *origin == Origin::Backup).map(|(enrollment, _)| enrollment);
    let mut inventory = RecordInventory::read(files)?;
    let mut findings = RecoveryFindings::new(&inventory, shop, backup.as_ref());
    let is_current_damaged =
        |source: &super::inventory::Source| source.file.origin == Origin::Current && source.has_unknown_loss;
    findings.has_unknown_loss = inventory.sources.iter().any(is_current_damaged);
    findings.adopted_till_code = adopted.as_ref().map(|enrollment| enrollment.code.clone());
    match open_shop {
        Some(open_shop) if open_shop.id == shop => {
            findings.shop_name = open_shop.name;
            findings.newer_sale_count +=
                open_shop.sales.iter().filter(|digest| !inventory.records.contains_key(digest)).count();
            inventory.unreadable.retain(|digest, shop_id| *shop_id == shop && !open_shop.sales.contains(digest));
            let still_lost = open_shop.quarantined.into_iter().filter(|digest| !inventory.records.contains_key(digest));
            inventory.unreadable.extend(still_lost.map(|digest| (digest, shop)));
            findings.unreadable_count = inventory.unreadable.len();
        }
        Some(open_shop) => findings.other_shop_name = Some(open_shop.name),
        None => {
            let other_shop = list_shops(data_directory).first().copied().filter(|current| *current != shop);
            findings.other_shop_name = other_shop.map(|other| inventory.get_shop_name(other).unwrap_or_default());
        }
    }
    Ok(RecoveryPreview {
        findings,
        becomes_main_computer: adopted.is_some_and(|enrollment| enrollment.uses_embedded_server()),
    })
}
