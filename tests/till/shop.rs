//! The fixture of most tests: a server and one till.

use std::fmt::Debug;
use std::ops::Deref;

use roshid_domain::StaffId;
use roshid_domain::records::{Settings, Tender};
use roshid_domain::{ErrorCode, Millis};
use roshid_store::maintenance;
use roshid_tests::{TestServer, TestTill, build_plain_settings};
use roshid_till::staff;
use roshid_till::{Result, Till};

use crate::forms::{build_staff_form, form};

/// Dereferences to its first till.
pub struct Shop {
    pub server: TestServer,
    pub till: TestTill,
}

impl Deref for Shop {
    type Target = TestTill;

    fn deref(&self) -> &TestTill {
        &self.till
    }
}

impl Shop {
    pub async fn new() -> Self {
        Self::with_settings(&build_plain_settings("Corner shop")).await
    }

    pub async fn with_settings(settings: &Settings) -> Self {
        let server = TestServer::with_settings(settings).await;
        Self { till: TestTill::join(&server.get_url()).await, server }
    }

    /// Adds a till that has pulled all of the first till's records.
    pub async fn add_till(&self) -> TestTill {
        self.sync_fully().await;
        let other = TestTill::join(&self.server.get_url()).await;
        other.sync_fully().await;
        other
    }

    /// Syncs both tills, and asserts that their projections are equal.
    pub async fn sync_with(&self, other: &TestTill) {
        for till in [&self.till, other, &self.till] {
            till.sync_fully().await;
        }
        assert_eq!(
            maintenance::dump_projections(self.store()).await,
            maintenance::dump_projections(other.store()).await
        );
    }

    /// Advances the clocks of the till and of the server by `millis`.
    pub fn advance_clocks(&self, millis: Millis) {
        self.server.clock.advance(millis);
        self.clock.advance(millis);
    }
}

#[track_caller]
pub fn get_error_code<T: Debug>(result: Result<T>) -> ErrorCode {
    result.unwrap_err().0.code
}

pub fn list_tender_amounts(tenders: &[Tender]) -> Vec<(&str, i64)> {
    tenders.iter().map(|tender| (&*tender.method, tender.amount.0)).collect()
}

/// Creates an owner, a manager and a cashier, with the PINs 1111, 2222 and 3333. The owner is signed in.
pub async fn create_staff(till: &Till) -> [StaffId; 3] {
    let mut staff = Vec::new();
    for (role, pin) in [("owner", "1111"), ("manager", "2222"), ("cashier", "3333")] {
        staff.push(
            staff::save_staff(till, till.generate_uuid(), None, form!(build_staff_form(role, role, pin)))
                .await
                .unwrap(),
        );
    }
    staff.try_into().unwrap()
}
