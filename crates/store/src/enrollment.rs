//! Who this till is and how it reaches its server.
//!
//! The till's row holds it. A copy beside the database lets a till whose database is destroyed stay the same till, and
//! fetch its records from its server.

use std::fs;
use std::path::{Path, PathBuf};

use roshid_domain::clock::TimeSource;
use roshid_domain::{ShopId, TillId};
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, SqliteConnection};

use crate::database::Database;
use crate::error::Result;
use crate::files::write_durably;
use crate::projections;
use crate::salvage::Row;
use crate::store::Store;
use crate::transaction::WriteTransaction;

/// The address of the server inside this app, whose port changes from launch to launch.
pub const EMBEDDED_SERVER_ADDRESS: &str = "built-in";

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, FromRow)]
pub struct Enrollment {
    #[sqlx(try_from = "i64")]
    pub shop: ShopId,
    /// As it was when the till joined.
    pub shop_name: String,
    #[sqlx(try_from = "i64", rename = "id")]
    pub till: TillId,
    pub code: String,
    pub address: String,
    pub token: Option<String>,
    /// The pinned certificate's digest, in hex.
    pub certificate: Option<String>,
    #[sqlx(rename = "owner")]
    pub is_owner: bool,
}

impl Enrollment {
    pub async fn read(connection: &mut SqliteConnection) -> Result<Self> {
        let select = "SELECT shop, shop_name, id, code, address, token, certificate, owner FROM till";
        Ok(sqlx::query_as(select).fetch_one(connection).await?)
    }

    /// The shop and the till's id never change.
    async fn write(&self, connection: &mut SqliteConnection) -> Result<()> {
        let update = sqlx::query("UPDATE till SET code = ?, address = ?, token = ?, certificate = ?, owner = ?");
        let update = update.bind(&self.code).bind(&self.address).bind(&self.token).bind(&self.certificate);
        update.bind(self.is_owner).execute(connection).await?;
        Ok(())
    }

    /// From the row of the `till` table in a file that SQLite cannot read.
    pub(crate) fn from_salvaged_row(row: &Row) -> Option<Self> {
        Some(Self {
            shop: ShopId(row.get_integer(1)?),
            shop_name: row.get_text(2)?.into(),
            till: TillId(row.get_integer(3)?),
            code: row.get_text(4)?.into(),
            address: row.get_text(8)?.into(),
            token: row.get_text(9).map(Into::into),
            certificate: row.get_text(10).map(Into::into),
            is_owner: row.get_integer(11)? != 0,
        })
    }

    /// From the copy beside the database at `database_path`.
    pub fn read_copy(database_path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(get_copy_path(database_path)).ok()?).ok()
    }

    pub fn uses_embedded_server(&self) -> bool {
        self.address == EMBEDDED_SERVER_ADDRESS
    }

    /// `None` for the embedded server, whose time is this till's own.
    pub fn get_time_source(&self) -> Option<TimeSource> {
        let source = if self.certificate.is_some() { TimeSource::MainComputer } else { TimeSource::HostedServer };
        (!self.uses_embedded_server()).then_some(source)
    }
}

fn get_copy_path(database_path: &Path) -> PathBuf {
    database_path.with_extension("enrollment")
}

/// Creates the database of a till that has just enrolled.
pub async fn create_database(path: &Path, enrollment: &Enrollment) -> Result<()> {
    Database::create(path, async |connection| insert_till_row(connection, enrollment).await).await
}

pub(crate) async fn insert_till_row(connection: &mut SqliteConnection, enrollment: &Enrollment) -> Result<()> {
    let insert = "INSERT INTO till (only, shop, shop_name, id, code, projection_version) VALUES (1, ?, ?, ?, '', ?)";
    let insert = sqlx::query(insert).bind(enrollment.shop.0).bind(&enrollment.shop_name);
    insert.bind(enrollment.till.0).bind(projections::VERSION).execute(&mut *connection).await?;
    enrollment.write(connection).await
}

pub async fn get_enrollment(store: &Store) -> Result<Enrollment> {
    Enrollment::read(&mut *store.acquire_reader().await?).await
}

/// Call `update_enrollment_copy` after the commit.
pub async fn set_enrollment(transaction: &mut WriteTransaction<'_>, enrollment: &Enrollment) -> Result<()> {
    enrollment.write(transaction).await
}

/// The till works without the copy, so failing to write it is only logged.
pub async fn update_enrollment_copy(store: &Store) -> Result<()> {
    let enrollment = get_enrollment(store).await?;
    if Enrollment::read_copy(&store.path).as_ref() != Some(&enrollment)
        && let Err(error) = write_durably(&get_copy_path(&store.path), &serde_json::to_vec(&enrollment)?)
    {
        tracing::warn!(%error, "the copy of the enrollment could not be written");
    }
    Ok(())
}

/// After a take-over: the enrollment with the server that was replaced, until that server has been told.
pub async fn get_former_enrollment(store: &Store) -> Result<Option<Enrollment>> {
    let json: Option<String> =
        sqlx::query_scalar("SELECT former_enrollment FROM till").fetch_one(&store.database.readers).await?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
}

pub async fn set_former_enrollment(transaction: &mut WriteTransaction<'_>, former: Option<&Enrollment>) -> Result<()> {
    let json = former.map(serde_json::to_string).transpose()?;
    sqlx::query("UPDATE till SET former_enrollment = ?").bind(json).execute(transaction.connection()).await?;
    Ok(())
}
