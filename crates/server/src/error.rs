//! Errors for an operator or an embedding program. `api_error` has those for a till.

use roshid_domain::ErrorCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file} is damaged and was not modified: {detail}")]
    Damaged { file: String, detail: String },
    #[error("{file} was written by a newer version of Roshid")]
    TooNew { file: String },
    #[error("database {file} not found")]
    Missing { file: String },
    #[error("the disk is full")]
    DiskFull,
    /// The request is invalid, such as a shop for an unknown account.
    #[error(transparent)]
    Rejected(#[from] roshid_domain::Error),
    #[error("invalid certificate: {0}")]
    Certificate(String),
    #[error("{0}")]
    Storage(String),
}

impl Error {
    pub(crate) fn damaged(file: &str, detail: impl ToString) -> Self {
        Self::Damaged { file: file.into(), detail: detail.to_string() }
    }

    pub(crate) fn certificate(cause: impl ToString) -> Self {
        Self::Certificate(cause.to_string())
    }

    pub(crate) fn from_io_error(file: impl std::fmt::Display, error: std::io::Error) -> Self {
        match roshid_domain::Error::from(error) {
            roshid_domain::Error { code: ErrorCode::DiskFull, .. } => Self::DiskFull,
            error => Self::Storage(format!("{file}: {error}")),
        }
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Storage(error.to_string())
    }
}

impl From<Error> for roshid_domain::Error {
    fn from(error: Error) -> Self {
        match &error {
            Error::Damaged { file, .. } => ErrorCode::DatabaseDamaged.with_subject(file, &error),
            Error::TooNew { file } => ErrorCode::DatabaseTooNew.with_subject(file, &error),
            Error::Missing { file } => ErrorCode::NotFound.with_subject(file, &error),
            Error::DiskFull => ErrorCode::DiskFull.with_detail(error),
            Error::Rejected(error) => error.clone(),
            Error::Certificate(_) => ErrorCode::Certificate.with_detail(error),
            Error::Storage(_) => ErrorCode::Storage.with_detail(error),
        }
    }
}
