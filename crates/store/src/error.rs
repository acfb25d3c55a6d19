//! Converts every failure to domain's `Error`, and classifies storage errors by what a user can do about them.

use std::fmt::Display;
use std::ops::Deref;

use roshid_domain::ErrorCode;
use roshid_domain::records::RecordParseError;
use sqlx::migrate::MigrateError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A newtype, so that conversions from storage errors can be implemented for it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] pub roshid_domain::Error);

const SQLITE_CORRUPT: i32 = 11;
const SQLITE_FULL: i32 = 13;
const SQLITE_NOTADB: i32 = 26;
/// Growing the shared-memory file is the first thing to fail on a full disk.
const SQLITE_IOERR_SHMSIZE: i32 = 10 | (19 << 8);
/// How a bad sector is reported.
const SQLITE_IOERR_READ: i32 = 10 | (1 << 8);

impl Error {
    pub fn new_not_found(resource: &str, id: impl Display) -> Self {
        Self(roshid_domain::Error::new_not_found(resource, id))
    }

    pub(crate) fn new_database_too_new() -> Self {
        let detail = "the database was written by a newer version of Roshid; install that version or a later one";
        Self(ErrorCode::DatabaseTooNew.with_detail(detail))
    }

    pub(crate) fn new_database_damaged(cause: impl Display) -> Self {
        let detail = format!("the database is damaged ({cause}), and has been left as it is");
        Self(ErrorCode::DatabaseDamaged.with_detail(detail))
    }
}

impl Deref for Error {
    type Target = roshid_domain::Error;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let extended_code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
        match extended_code.map(|code| (code & 0xff, code)) {
            Some((SQLITE_FULL, _) | (_, SQLITE_IOERR_SHMSIZE)) => {
                let detail = "the disk is full, so this was not saved; free some space and try again";
                Self(ErrorCode::DiskFull.with_detail(detail))
            }
            Some((SQLITE_CORRUPT | SQLITE_NOTADB, _) | (_, SQLITE_IOERR_READ)) => Self::new_database_damaged(error),
            _ => Self(ErrorCode::Storage.with_detail(format!("the database could not be read or written: {error}"))),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            MigrateError::VersionMissing(_) => Self::new_database_too_new(),
            // A released migration never changes, so its stored checksum has.
            MigrateError::VersionMismatch(_) => Self(ErrorCode::DatabaseDamaged.with_detail(error)),
            error => Self(ErrorCode::Storage.with_detail(error)),
        }
    }
}

impl From<roshid_outbox::Error> for Error {
    fn from(error: roshid_outbox::Error) -> Self {
        match error {
            roshid_outbox::Error::Database(error) => error.into(),
            roshid_outbox::Error::Io(error) => error.into(),
            roshid_outbox::Error::DigestMismatch { .. } => Self(ErrorCode::RecordDamaged.with_detail(error)),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self(error.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self(error.into())
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        std::io::Error::from(error).into()
    }
}

impl From<RecordParseError> for Error {
    fn from(error: RecordParseError) -> Self {
        Self(ErrorCode::Invalid.with_detail(error))
    }
}

impl From<Error> for roshid_domain::Error {
    fn from(error: Error) -> Self {
        error.0
    }
}
