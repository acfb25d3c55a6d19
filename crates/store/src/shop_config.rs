//! The settings and the staff, which nearly every command needs, cached between transactions.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use roshid_domain::records::{Role, Settings, Staff};
use roshid_domain::{ShopId, StaffId};
use sqlx::SqliteConnection;

use crate::entities::{find_entity, list_entities};
use crate::error::Result;
use crate::lock::lock_mutex;

#[derive(Debug, Default)]
pub struct ShopConfig {
    version: i64,
    pub settings: Settings,
    pub staff: BTreeMap<StaffId, Staff>,
}

impl ShopConfig {
    /// False until the settings have arrived.
    pub fn is_ready(&self) -> bool {
        !self.settings.currency.code.is_empty()
    }

    pub fn list_active_staff(&self) -> impl Iterator<Item = (StaffId, &Staff)> {
        self.staff.iter().filter(|(_, member)| !member.archived).map(|(id, member)| (*id, member))
    }

    /// Two tills that are apart can each remove the other's last owner.
    pub fn has_owner(&self) -> bool {
        self.list_active_staff().any(|(_, member)| member.role == Role::Owner)
    }

    /// `None` for a member who is unknown or archived.
    pub fn get_role(&self, id: StaffId) -> Option<Role> {
        self.staff.get(&id).filter(|member| !member.archived).map(|member| member.role)
    }

    /// Empty if `id` is `None` or unknown.
    pub fn get_staff_name(&self, id: Option<StaffId>) -> String {
        id.and_then(|id| self.staff.get(&id)).map(|member| member.name.clone()).unwrap_or_default()
    }
}

#[derive(Default)]
pub(crate) struct ShopConfigCache(Mutex<Option<Arc<ShopConfig>>>);

impl ShopConfigCache {
    /// `version` is the till's `shop_version` as `connection` sees it.
    pub async fn get_or_load(
        &self,
        connection: &mut SqliteConnection,
        shop: ShopId,
        version: i64,
    ) -> Result<Arc<ShopConfig>> {
        if let Some(config) = lock_mutex(&self.0).clone().filter(|config| config.version == version) {
            return Ok(config);
        }
        let settings = find_entity::<Settings>(connection, shop).await?.unwrap_or_default();
        let staff = list_entities::<Staff>(connection).await?.into_iter().collect();
        Ok(lock_mutex(&self.0).insert(Arc::new(ShopConfig { version, settings, staff })).clone())
    }
}
