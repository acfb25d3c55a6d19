//! What a recovery will do to each database. Making the plan changes nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

use roshid_domain::{ErrorCode, ShopId, TillId};
use roshid_store::check_database;
use roshid_store::enrollment::{self, EMBEDDED_SERVER_ADDRESS, Enrollment};
use roshid_store::files::{database_exists, write_durably};
use roshid_store::merge::SalvagedState;
use roshid_till::{Error, Result, Till, get_shop_path};
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;

use super::inventory::{Origin, SourceFile, list_source_files};
use super::request::Recovery;
use super::staging::{StagedBackup, Staging};
use crate::archive::build_bad_backup_error;
use crate::layout::{SERVER_DATABASE, SET_ASIDE_PREFIX, build_numbered_name, list_shops};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Action {
    /// The current database is intact.
    Keep,
    /// There is none, and the backup's is intact.
    Install,
    /// A new one takes the place of one that is damaged or gone.
    Rebuild,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ShopPlan {
    pub action: Action,
    pub enrollment: Enrollment,
    /// This computer had a database for the shop, and it is damaged or gone.
    pub is_damaged: bool,
    /// This computer could not say which till it is, and becomes the backup's.
    pub is_identity_from_backup: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    /// The one that is open afterwards comes first.
    pub shops: Vec<ShopPlan>,
    /// The shop that was open before, if it is another.
    pub previous_shop: Option<ShopId>,
    pub backup: Option<StagedBackup>,
    pub rebuilds_server: bool,
    pub is_server_damaged: bool,
    /// The directory for the databases that are replaced. `None` if none is.
    pub set_aside_name: Option<String>,
    pub is_set_aside_done: bool,
}

impl Plan {
    pub fn read(staging: &Staging) -> Option<Self> {
        serde_json::from_slice(&fs::read(staging.get_plan_path()).ok()?)
            .ok()
            .filter(|plan: &Self| !plan.shops.is_empty())
    }

    pub fn write(&self, staging: &Staging) -> Result<()> {
        Ok(write_durably(&staging.get_plan_path(), &serde_json::to_vec(self)?)?)
    }
}

/// The shop to open: the chosen backup's, or else the one that is open now.
pub(super) fn choose_shop(data_directory: &Path, staging: &Staging, backup: Option<&StagedBackup>) -> Result<ShopId> {
    let backup_shop = || list_shops(&staging.get_backup_directory()).first().copied();
    let current_shop =
        list_shops(data_directory).first().copied().filter(|_| backup.is_none_or(|backup| !backup.is_requested));
    Ok(current_shop.or_else(backup_shop).ok_or_else(|| ErrorCode::NoShop.with_detail("there is no shop to recover"))?)
}

/// The till's identity as it is now, or else as it most recently was, with where that was read.
pub(super) fn find_enrollment(
    data_directory: &Path,
    files: &[SourceFile],
    shop: ShopId,
) -> Result<Option<(Enrollment, Origin)>> {
    let copy = Enrollment::read_copy(&get_shop_path(data_directory, shop)).filter(|copy| copy.shop == shop);
    let mut found = copy.map(|copy| (copy, Origin::Current));
    for file in files.iter().filter(|file| file.shop == Some(shop)) {
        // It is read even if it is not needed, to refuse a file from a newer version.
        let enrollment =
            SalvagedState::read(&mut file.open()?)?.enrollment.filter(|enrollment| enrollment.shop == shop);
        found = found.or(enrollment.map(|enrollment| (enrollment, file.origin)));
    }
    Ok(found)
}

/// `None` if the server's list of shops cannot be read.
pub(super) fn check_server_has_shop(file: &SourceFile, shop: ShopId) -> Result<Option<bool>> {
    let shops = file.open()?.read_whole_table("shops");
    Ok(shops.map(|shops| shops.iter().any(|row| row.get_integer(0) == Some(shop.0))))
}

/// `Ok(false)` for damage, and any other error as it is.
fn check_undamaged<T>(result: Result<T>) -> Result<bool> {
    match result {
        Err(error) if error.is_damage() => Ok(false),
        result => result.map(|_| true),
    }
}

impl Recovery<'_> {
    pub(super) async fn make_plan(&self, staging: &Staging, backup: Option<StagedBackup>) -> Result<Plan> {
        let files = list_source_files(self.data_directory, &staging.get_backup_directory());
        let open_shop = choose_shop(self.data_directory, staging, backup.as_ref())?;
        let Some(open_shop_plan) = self.plan_shop(open_shop, &files, backup.as_ref()).await? else {
            return Err(match backup.filter(|backup| backup.is_requested) {
                Some(backup) => build_bad_backup_error(&backup.path, "its database is too damaged to read").into(),
                None => ErrorCode::DatabaseDamaged
                    .with_detail("the database is damaged, and no copy says which till this is")
                    .into(),
            });
        };
        let mut shops = vec![open_shop_plan];
        for shop in files.iter().filter_map(|file| file.shop) {
            if shops.iter().all(|planned| planned.enrollment.shop != shop) {
                shops.extend(self.plan_shop(shop, &files, backup.as_ref()).await?);
            }
        }
        let server = files.iter().find(|file| file.origin == Origin::Current && file.shop.is_none());
        let (mut rebuilds_server, mut is_server_damaged) = (shops[0].enrollment.uses_embedded_server(), false);
        if let Some(server) = server.filter(|_| rebuilds_server) {
            is_server_damaged = !self.check_server(&server.path).await?;
            rebuilds_server = is_server_damaged || check_server_has_shop(server, open_shop)? != Some(true);
        }
        let replaced_shops = shops
            .iter()
            .filter(|shop| shop.is_damaged)
            .map(|shop| get_shop_path(self.data_directory, shop.enrollment.shop));
        let replaced: Vec<_> =
            replaced_shops.chain(server.filter(|_| rebuilds_server).map(|server| server.path.clone())).collect();
        self.require_free_space(replaced.iter().flat_map(fs::metadata).map(|metadata| metadata.len()).sum())?;
        let build_name =
            || build_numbered_name(self.data_directory, SET_ASIDE_PREFIX, "", self.dependencies.environment.now());
        Ok(Plan {
            shops,
            previous_shop: list_shops(self.data_directory).first().copied().filter(|shop| *shop != open_shop),
            backup,
            rebuilds_server,
            is_server_damaged,
            set_aside_name: replaced.iter().any(|path| database_exists(path)).then(build_name),
            is_set_aside_done: false,
        })
    }

    /// `None` if nothing says which till of the shop this computer is.
    async fn plan_shop(
        &self,
        shop: ShopId,
        files: &[SourceFile],
        backup: Option<&StagedBackup>,
    ) -> Result<Option<ShopPlan>> {
        let path = get_shop_path(self.data_directory, shop);
        let is_known_here = list_shops(self.data_directory).contains(&shop);
        if is_known_here && let Some(enrollment) = self.read_enrollment_if_intact(&path).await? {
            return Ok(Some(ShopPlan {
                action: Action::Keep,
                enrollment,
                is_damaged: false,
                is_identity_from_backup: false,
            }));
        }
        let (enrollment, origin) = match find_enrollment(self.data_directory, files, shop)? {
            Some(found) => found,
            None => match self.enroll_from_server(shop, files)? {
                Some(enrollment) => (enrollment, Origin::Current),
                None => return Ok(None),
            },
        };
        let is_identity_from_backup = origin == Origin::Backup;
        let backup_file = files.iter().find(|file| file.origin == Origin::Backup && file.shop == Some(shop));
        let mut action = Action::Rebuild;
        if let Some(file) = backup_file.filter(|_| is_identity_from_backup && !is_known_here)
            && backup.is_some_and(|backup| !backup.is_damaged)
            && check_undamaged(check_database(&file.path, Duration::ZERO).await)?
        {
            action = Action::Install;
        }
        Ok(Some(ShopPlan { action, enrollment, is_damaged: is_known_here, is_identity_from_backup }))
    }

    async fn read_enrollment_if_intact(&self, path: &Path) -> Result<Option<Enrollment>> {
        let reading = async {
            check_database(path, Duration::ZERO).await?;
            let till = Till::open(path, self.dependencies.clone(), broadcast::Sender::new(1)).await?;
            let enrollment = enrollment::get_enrollment(till.store()).await;
            till.close().await;
            enrollment
        };
        match reading.await {
            Err(error) if error.is_damage() => Ok(None),
            result => result.map(Some),
        }
    }

    async fn check_server(&self, path: &Path) -> Result<bool> {
        let checking = async {
            check_database(path, Duration::ZERO).await?;
            let options = roshid_server::Options { create_if_missing: false, ..Default::default() };
            let server = roshid_server::Server::open(&path.to_string_lossy(), options).await;
            server.map_err(|error| Error(error.into()))?.close().await;
            Ok(())
        };
        check_undamaged(checking.await)
    }

    /// A main computer that has lost every copy of its till's identity becomes a new till of its own server.
    fn enroll_from_server(&self, shop: ShopId, files: &[SourceFile]) -> Result<Option<Enrollment>> {
        let server_path = self.data_directory.join(SERVER_DATABASE);
        let Some(server) = files.iter().find(|file| file.path == server_path) else { return Ok(None) };
        if check_server_has_shop(server, shop)? != Some(true) {
            return Ok(None);
        }
        let mut database = server.open()?;
        // The table is named `letters` in server schemas before 3.
        let used_codes = database
            .read_whole_table("till_codes")
            .or_else(|| database.read_whole_table("letters"))
            .unwrap_or_default();
        let is_free = |code: &String| used_codes.iter().all(|row| row.get_text(1) != Some(code));
        let enroll = |code| Enrollment {
            shop,
            shop_name: String::new(),
            till: TillId(self.dependencies.environment.next_u64().cast_signed()),
            code,
            address: EMBEDDED_SERVER_ADDRESS.into(),
            token: None,
            certificate: None,
            is_owner: true,
        };
        Ok(('A'..='Z').map(String::from).find(is_free).map(enroll))
    }

    /// Refusing now leaves the data as it is, where running out later keeps it from opening until there is space.
    fn require_free_space(&self, required_bytes: u64) -> Result<()> {
        let detail = format!(
            "the disk is full: recovery needs {} MB free; free some space and try again",
            required_bytes.div_ceil(1_000_000)
        );
        Ok(ErrorCode::DiskFull.ensure(fs4::available_space(self.data_directory)? >= required_bytes, &detail)?)
    }
}
