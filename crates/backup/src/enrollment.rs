//! Registering the main computer's till with its embedded server.

use roshid_domain::{Error, TillId};
use roshid_protocol::{ShopSummary, TillRegistration};
use roshid_server::{LocalEnrollment, Server};
use roshid_store::enrollment;
use roshid_till::{Result, Till, auth, settings};

/// The one account on an embedded server. Its password is the recovery code.
pub const OWNER_LOGIN: &str = "owner";

/// Makes the server agree with the till on the shop, the recovery code and the till's token. The till is the
/// authority for all three, so a crash between changing it and changing the server is harmless.
pub async fn enroll_local_till(server: &Server, till: &Till, revoked_tills: Vec<TillId>) -> Result<()> {
    let (overview, enrollment) = (settings::get_overview(till).await?, enrollment::get_enrollment(till.store()).await?);
    let local_enrollment = LocalEnrollment {
        login: OWNER_LOGIN.into(),
        password_hash: auth::get_recovery_hash(till).await?,
        shop: ShopSummary { id: till.shop_id, name: overview.shop_name, currency: overview.settings.currency.code },
        till: TillRegistration {
            id: enrollment.till,
            name: roshid_sync::enrollment::get_computer_name(),
            codes: [(till.shop_id, enrollment.code)].into(),
        },
        token: enrollment.token,
        revoked_tills,
    };
    Ok(server.enroll_local_till(&local_enrollment).await.map_err(Error::from)?)
}
