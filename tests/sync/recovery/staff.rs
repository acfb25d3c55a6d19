//! An incomplete or empty staff list never unlocks a till, and the app prompts for the recovery code until it is
//! confirmed.

use roshid_app::{recovery_code, setup};
use roshid_backup::KeyState;
use roshid_domain::records::Role;
use roshid_domain::{ErrorCode, StaffId};
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::programs::PIN;
use roshid_tests::{OWNER, PASSWORD, Proxy, ProxyAction, TestServer, TestTill};
use roshid_till::staff::{self, StaffForm};
use roshid_till::{Result, Till, auth, catalog, settings};

use crate::computer::Computer;

const RECOVERY_CODE: &str = "1111-2222-3333-4444-5555";

async fn save_owner(till: &Till, id: Option<StaffId>, archived: bool) -> Result<StaffId> {
    let form = StaffForm { name: "Owner".into(), role: Role::Owner, pin: PIN.into(), archived };
    staff::save_staff(till, till.generate_uuid(), id, form).await
}

#[tokio::test]
async fn a_till_whose_first_pull_is_incomplete_is_locked() {
    let server = TestServer::start().await;
    let first = TestTill::join(&server.get_url()).await;
    let proxy = Proxy::start(&server.get_url()).await;
    let rows: String = (0..600).map(|index| format!("P{index},Product {index},10\n")).collect();
    catalog::import_products(&first, format!("sku,name,price\n{rows}").into(), Default::default()).await.unwrap();
    save_owner(&first, None, false).await.unwrap();
    first.sync_fully().await;

    let is_later_page = |path: &str| path.contains("/pos/changes") && !path.contains("after=0");
    proxy.set_rule(
        move |request| if is_later_page(&request.path) { ProxyAction::DropResponse } else { ProxyAction::Forward },
    );
    let new_computer = Computer::new().await;
    setup::sign_in(&new_computer.app, &proxy.url, OWNER, PASSWORD).await.unwrap();
    let till = new_computer.get_till().await;
    assert!(runner::pull_catalog(till.sync_client(), REQUEST_TIMEOUT).await.unwrap().is_some());
    let overview = settings::get_overview(&till).await.unwrap();
    assert_eq!((overview.ready, overview.staff.len(), overview.role), (true, 0, None));
    assert_eq!(save_owner(&till, None, false).await.unwrap_err().0.code, ErrorCode::NotReady);

    proxy.clear_rule();
    assert_eq!(runner::pull_catalog(till.sync_client(), REQUEST_TIMEOUT).await, Ok(None));
    assert_eq!(auth::require_owner(&till).await.unwrap_err().0.code, ErrorCode::Locked);
    new_computer.unlock().await;
}

#[tokio::test]
async fn a_shop_whose_owners_removed_each_other_stays_locked_until_the_code_or_the_account_restores_one() {
    let server = TestServer::start().await;
    let first = TestTill::join(&server.get_url()).await;
    let mut second = TestTill::join(&server.get_url()).await;
    let owners = [save_owner(&first, None, false).await.unwrap(), save_owner(&first, None, false).await.unwrap()];
    auth::set_recovery_code(&first, RECOVERY_CODE).await.unwrap();
    runner::sync_once(first.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    runner::sync_once(second.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    auth::unlock(&second, Some(owners[1]), PIN).await.unwrap();
    save_owner(&first, Some(owners[1]), true).await.unwrap();
    save_owner(&second, Some(owners[0]), true).await.unwrap();
    for till in [&first, &second, &first] {
        runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    }
    for till in [&first, &second] {
        assert_eq!(settings::get_overview(till).await.unwrap().role, None);
    }

    second.sign_in(&server.get_url(), OWNER).await.unwrap();
    assert_eq!(settings::get_overview(&second).await.unwrap().role, Some(Role::Owner));
    assert!(auth::reset_owner_pin(&first, Some(owners[0]), "0000", "9999").await.is_err());
    auth::reset_owner_pin(&first, Some(owners[0]), RECOVERY_CODE, "9999").await.unwrap();
    runner::sync_once(first.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    runner::sync_once(second.sync_client(), REQUEST_TIMEOUT).await.unwrap();
    assert_eq!(settings::get_overview(&second).await.unwrap().role, None);
    auth::unlock(&second, Some(owners[0]), "9999").await.unwrap();
    auth::require_owner(&second).await.unwrap();
}

#[tokio::test]
async fn a_recovery_code_is_asked_for_until_it_is_confirmed_and_replaces_the_old_one_only_then() {
    let mut computer = Computer::new().await;
    let first_code = computer.start_shop().await;
    let abandoned_code = recovery_code::propose_recovery_code(&computer.app).await.unwrap();
    computer.app.close().await;
    computer.reopen().await;
    assert_eq!(recovery_code::get_key_state(&computer.app.get_data().await.unwrap()).await, Ok(KeyState::Unconfirmed));
    assert_eq!(
        recovery_code::confirm_recovery_code(&computer.app, &abandoned_code).await.unwrap_err().code,
        ErrorCode::WrongRecoveryCode
    );

    let new_code = recovery_code::propose_recovery_code(&computer.app).await.unwrap();
    auth::verify_recovery_code(&*computer.get_till().await, &first_code).await.unwrap();
    recovery_code::confirm_recovery_code(&computer.app, &new_code.replace('-', " ")).await.unwrap();
    assert_eq!(recovery_code::get_key_state(&computer.app.get_data().await.unwrap()).await, Ok(KeyState::Confirmed));
    assert!(auth::verify_recovery_code(&*computer.get_till().await, &first_code).await.is_err());
}
