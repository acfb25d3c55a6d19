//! The errors that end a drain. A failed request is not one of them: it is in the `DrainReport`.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the bytes of item {item} do not match its digest")]
    DigestMismatch { item: i64 },
}
