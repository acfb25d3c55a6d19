//! Consistent, checked copies of a data directory's files, which may be in use.

use std::fs;
use std::path::Path;

use roshid_domain::ErrorCode;
use roshid_store::database_copies::{
    DigestCheck, check_digests, copy_database_file, erase_record_bytes, erase_server_key, erase_till_token,
};
use roshid_store::files::{create_private_directory, ignore_not_found};
use roshid_till::{Error, Result};

use crate::layout::{SERVER_DATABASE, list_backed_up_files};

/// What a snapshot does with a record that does not match its digest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DamagePolicy {
    Refuse,
    /// Erases its bytes from the copy of the server's database, and refuses it in a till's. For use after a repair
    /// has been tried: the only good copy may be on a till that is switched off, and backups must not stop meanwhile.
    OmitFromServer,
    /// Before an upgrade nothing can be repaired yet, and a recovery checks each digest for itself.
    Keep,
}

/// Returns the number of records, in the tills' databases and the server's together.
pub(crate) async fn take_snapshot(data_directory: &Path, output_directory: &Path, policy: DamagePolicy) -> Result<u64> {
    create_private_directory(&output_directory.join("shops"))?;
    let mut total_count = 0;
    for name in list_backed_up_files(data_directory) {
        let (source, copy) = (data_directory.join(&name), output_directory.join(&name));
        if name.ends_with(".db") {
            copy_database_file(&source, &copy).await.map_err(|Error(error)| error.with_context(&name))?;
            let DigestCheck { record_count, damaged_rowids } = check_digests(&copy).await?;
            total_count += record_count;
            match policy {
                _ if damaged_rowids.is_empty() => {}
                DamagePolicy::Keep => {}
                DamagePolicy::OmitFromServer if name == SERVER_DATABASE => {
                    erase_record_bytes(&copy, &damaged_rowids).await?;
                }
                DamagePolicy::Refuse | DamagePolicy::OmitFromServer => {
                    let detail = format!("{} records in {name} do not match their digests", damaged_rowids.len());
                    return Err(ErrorCode::RecordDamaged.with_detail(detail).into());
                }
            }
        } else if !name.ends_with(".carts") {
            fs::copy(source, copy)?;
        } else if let Err(error) = copy_database_file(&source, &copy).await {
            // Unpaid carts are no reason to go without a backup of the records.
            tracing::warn!(%error, "the carts could not be backed up");
            ignore_not_found(fs::remove_file(copy))?;
        }
    }
    Ok(total_count)
}

/// Erases the tills' tokens and the server's private key from a snapshot that is to leave the computer unencrypted.
/// Whoever restores it signs in, or pairs the other tills, again.
pub(crate) async fn erase_credentials(snapshot_directory: &Path) -> Result<()> {
    for name in list_backed_up_files(snapshot_directory).iter().filter(|name| name.ends_with(".db")) {
        let path = snapshot_directory.join(name);
        if name == SERVER_DATABASE { erase_server_key(&path).await? } else { erase_till_token(&path).await? }
    }
    Ok(())
}
