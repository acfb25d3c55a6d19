//! The error type that reaches users. Screens translate the code; nothing matches on the text.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{detail}")]
#[ts(rename = "CoreError")]
pub struct Error {
    pub code: ErrorCode,
    /// The name, code or number that the translated message refers to.
    pub subject: Option<String>,
    /// The full message in English, for command lines, logs and "Details".
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ErrorCode {
    /// A command or a record is malformed.
    Invalid,
    /// The subject cannot be read as a number.
    NotANumber,
    /// The subject has more decimals than the currency or the unit allows.
    TooManyDecimals,
    /// The subject is zero, negative or above the limit.
    QuantityOutOfRange,
    /// The subject is negative or above the limit.
    AmountOutOfRange,
    /// A text is longer than the subject, in characters.
    TextTooLong,
    NameRequired,
    ReasonRequired,
    /// More items than the subject, which is the limit.
    TooMany,
    NotFound,
    /// No product has the subject as its code.
    UnknownProduct,
    /// Several products share the subject as their code.
    AmbiguousCode,
    /// Another product has the subject as its SKU.
    SkuTaken,
    /// The subject is sold at an open price, and none was given.
    PriceRequired,
    EmptyCart,
    /// A delivery or return on a supplier's account has a line with no cost.
    CostRequired,
    /// Prices changed between a repricing's preview and its confirmation.
    PricesChanged,
    /// The cart was paid, parked or cleared in the meantime.
    CartGone,
    DiscountTooLarge,
    /// The shop does not take the subject.
    UnknownTender,
    /// The tenders do not cover the total.
    Underpaid,
    /// Only cash can exceed what is due.
    Overpaid,
    CustomerRequired,
    /// The uuid was used already, for something else.
    UuidReused,
    /// More is being returned than is left of the subject.
    OverRefund,
    /// The sale was dismissed, replaced or partly returned, so this cannot be done to it.
    SaleChanged,
    NoOpenShift,
    ShiftAlreadyOpen,
    /// Only a failed record can be retried, fixed or dismissed.
    NotFailed,
    /// The server has another decision on the same record, so this one can only be dismissed.
    DecidedTwice,
    /// Nobody has entered a PIN.
    Locked,
    /// A manager's PIN must approve this action. The subject names it and then, after a space, any amount in minor units.
    ApprovalNeeded,
    /// Only a manager or the owner may see this.
    ManagerOnly,
    /// Only the owner may do this.
    OwnerOnly,
    WrongPin,
    /// A PIN is 4 to 12 digits.
    BadPin,
    /// A shop with staff must keep one owner.
    LastOwner,
    WrongRecoveryCode,
    /// Too many failed attempts; the subject is the retry delay in seconds.
    Throttled,
    /// This till has not joined a shop.
    NoShop,
    /// The shop's settings have not arrived yet.
    NotReady,
    /// The subject is not a server address.
    BadAddress,
    /// Plain HTTP to anywhere but this computer.
    InsecureAddress,
    Unreachable,
    /// The server's certificate is not trusted, or is not the paired one.
    Certificate,
    /// The response is not from a Roshid server.
    NotAServer,
    WrongPassword,
    WrongPairingCode,
    /// The account has no shop.
    ShopRequired,
    /// The account, or the shop on that server, belongs to someone else.
    WrongShop,
    SignedOut,
    /// The owner's account has not authorised this till.
    OwnerRequired,
    /// The demo shop cannot be joined to anything real.
    NotInDemo,
    /// Only the main computer can do this.
    NotMainComputer,
    /// Other tills cannot be served on the subject, an address.
    CannotListen,
    /// A file cannot be imported; the subject is the row number, if the error has one.
    BadFile,
    /// A file is larger than the subject.
    FileTooLarge,
    /// The printer did not accept the job. The sale is still recorded.
    Printer,
    DiskFull,
    /// The subject, a directory, does not exist, for example on an unplugged drive.
    PlaceMissing,
    /// The secondary backup directory is inside the till's data directory.
    PlaceInside,
    /// The subject, a file, is not a backup or is damaged.
    BadBackup,
    /// The backup is encrypted, and this computer does not have its key.
    RecoveryCodeRequired,
    /// The subject, a directory, has no space for another backup in addition to the newest.
    PlaceFull,
    /// Another Roshid process has the data directory open.
    DataInUse,
    /// A stored record does not match its digest, and has not been repaired yet.
    RecordDamaged,
    /// No good copy of the record has been found.
    RecordLost,
    /// The date is before Roshid was built, or decades after.
    ImpossibleDate,
    /// The pairing code is this computer's own.
    OwnPairingCode,
    /// The shop has moved to the server at the subject.
    ShopMoved,
    /// The subject, a file, is damaged. It has been left as it is.
    DatabaseDamaged,
    /// The subject, a file, was written by a newer version.
    DatabaseTooNew,
    /// Reading or writing failed for another reason.
    Storage,
}

impl ErrorCode {
    pub fn with_detail(self, detail: impl ToString) -> Error {
        Error { code: self, subject: None, detail: detail.to_string() }
    }

    pub fn with_subject(self, subject: impl ToString, detail: impl ToString) -> Error {
        Error { code: self, subject: Some(subject.to_string()), detail: detail.to_string() }
    }

    /// Fails with this code unless `condition` is true.
    pub fn ensure(self, condition: bool, detail: &str) -> Result<()> {
        self.ensure_with(condition, || detail.to_owned())
    }

    /// Like `ensure`, but formats the detail only on failure.
    pub fn ensure_with(self, condition: bool, format_detail: impl FnOnce() -> String) -> Result<()> {
        if condition { Ok(()) } else { Err(self.with_detail(format_detail())) }
    }
}

impl Error {
    pub fn new_not_found(resource: &str, id: impl Display) -> Self {
        ErrorCode::NotFound.with_detail(format!("{resource} {id} not found"))
    }

    /// Whether stored data is damaged, in a way that recovery may repair.
    pub fn is_damage(&self) -> bool {
        matches!(self.code, ErrorCode::DatabaseDamaged | ErrorCode::RecordDamaged)
    }

    /// Prefixes the detail with where the error occurred, such as a row of a file.
    pub fn with_context(self, context: impl Display) -> Self {
        Self { detail: format!("{context}: {}", self.detail), ..self }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        ErrorCode::Invalid.with_detail(error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                ErrorCode::DiskFull.with_detail(format!("the disk is full: {error}"))
            }
            _ => ErrorCode::Storage.with_detail(error),
        }
    }
}
