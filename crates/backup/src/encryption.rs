//! Backups are age files, encrypted to a key that this computer holds, so making and restoring one here needs no
//! secret. Each file's header also carries that key, wrapped under the recovery code, for any other computer.

use std::collections::HashSet;
use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use age::secrecy::ExposeSecret;
use age::stream::{StreamReader, StreamWriter};
use age::{DecryptError, EncryptError, Identity, Recipient, pq, scrypt};
use age_core::format::{FileKey, Stanza};
use roshid_domain::{Error, ErrorCode};
use roshid_store::files::write_durably;
use roshid_till::Result;
use roshid_till::auth::normalize_recovery_code;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const KEYS_FILE: &str = "backup-keys.json";
/// The header stanza whose body is the wrapped key, itself an age file.
const KEY_STANZA_TAG: &str = "roshid-key";
/// 32 MiB, which is ample for a code of 66 random bits. The library would otherwise time this computer, and a slower
/// one would refuse the result.
const SCRYPT_WORK_FACTOR: u8 = 15;
const MAGIC: &[u8] = b"age-encryption.org/";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeyState {
    /// Nobody has shown on this computer that they have the recovery code, so backups are not encrypted.
    Unconfirmed,
    /// Backups open with a recovery code that has since been replaced.
    Outdated,
    Confirmed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BackupKeys {
    /// Secret keys, oldest first. The last encrypts, and the others open earlier backups.
    identities: Vec<String>,
    /// The last identity, encrypted under the recovery code, in hex.
    wrapped_identity: String,
    /// The shop's hash of that code.
    recovery_hash: String,
}

impl BackupKeys {
    /// An unreadable file reads as no keys: the recovery code still opens every backup.
    pub fn read(data_directory: &Path) -> Self {
        let json = fs::read(data_directory.join(KEYS_FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    /// Starts encrypting with a new key, so that an earlier code and an earlier backup open no later backup.
    pub fn add_key(data_directory: &Path, recovery_code: &str, recovery_hash: String) -> Result<()> {
        let identity = pq::Identity::generate().to_string();
        let mut recipient = scrypt::Recipient::new(normalize_recovery_code(recovery_code).into());
        recipient.set_work_factor(SCRYPT_WORK_FACTOR);
        let wrapped = age::encrypt(&recipient, identity.expose_secret().as_bytes()).map_err(io::Error::other)?;
        let mut identities = Self::read(data_directory).identities;
        identities.push(identity.expose_secret().into());
        let keys = Self { identities, wrapped_identity: const_hex::encode(wrapped), recovery_hash };
        Ok(write_durably(&data_directory.join(KEYS_FILE), &serde_json::to_vec(&keys)?)?)
    }

    pub fn get_state(&self, recovery_hash: &str) -> KeyState {
        match self.get_recipient() {
            None => KeyState::Unconfirmed,
            Some(_) if self.recovery_hash == recovery_hash => KeyState::Confirmed,
            Some(_) => KeyState::Outdated,
        }
    }

    pub(crate) fn get_recipient(&self) -> Option<BackupRecipient> {
        let identity: pq::Identity = self.identities.last()?.parse().ok()?;
        let wrapped_identity = const_hex::decode(&self.wrapped_identity).ok()?;
        Some(BackupRecipient { public_key: identity.to_public(), wrapped_identity })
    }

    /// Tries this computer's keys, and then the key in the file's header if there is a `recovery_code`.
    pub(crate) fn decrypt<R: BufRead>(&self, input: R, recovery_code: Option<&str>) -> Result<StreamReader<R>, Error> {
        let own_keys: Vec<pq::Identity> = self.identities.iter().flat_map(|identity| identity.parse()).collect();
        let header_key = recovery_code.map(|code| HeaderKey { recovery_code: code.into() });
        let identities = own_keys.iter().map(|key| key as &dyn Identity).chain(header_key.iter().map(|key| key as _));
        let decrypted = age::Decryptor::new_buffered(input).and_then(|decryptor| decryptor.decrypt(identities));
        decrypted.map_err(|error| match error {
            DecryptError::NoMatchingKeys if recovery_code.is_none() => {
                ErrorCode::RecoveryCodeRequired.with_detail("the backup is encrypted, and opens with the recovery code")
            }
            DecryptError::KeyDecryptionFailed => ErrorCode::WrongRecoveryCode
                .with_detail("the recovery code is not the one that this backup was made under"),
            error => ErrorCode::BadBackup.with_detail(error),
        })
    }
}

pub(crate) fn is_encrypted(input: &mut impl BufRead) -> io::Result<bool> {
    Ok(input.fill_buf()?.starts_with(MAGIC))
}

pub(crate) struct BackupRecipient {
    public_key: pq::Recipient,
    wrapped_identity: Vec<u8>,
}

impl BackupRecipient {
    /// The caller must `finish` the writer.
    pub fn encrypt<W: Write>(&self, output: W) -> io::Result<StreamWriter<W>> {
        age::Encryptor::with_recipients([self as _].into_iter()).map_err(io::Error::other)?.wrap_output(output)
    }
}

impl Recipient for BackupRecipient {
    fn wrap_file_key(&self, file_key: &FileKey) -> Result<(Vec<Stanza>, HashSet<String>), EncryptError> {
        let (mut stanzas, labels) = self.public_key.wrap_file_key(file_key)?;
        stanzas.insert(0, Stanza { tag: KEY_STANZA_TAG.into(), args: Vec::new(), body: self.wrapped_identity.clone() });
        Ok((stanzas, labels))
    }
}

/// The key in a backup's own header.
struct HeaderKey {
    recovery_code: String,
}

impl Identity for HeaderKey {
    /// It takes two stanzas together.
    fn unwrap_stanza(&self, _: &Stanza) -> Option<Result<FileKey, DecryptError>> {
        None
    }

    fn unwrap_stanzas(&self, stanzas: &[Stanza]) -> Option<Result<FileKey, DecryptError>> {
        let wrapped_identity = &stanzas.iter().find(|stanza| stanza.tag == KEY_STANZA_TAG)?.body;
        let mut passphrase = scrypt::Identity::new(normalize_recovery_code(&self.recovery_code).into());
        passphrase.set_max_work_factor(SCRYPT_WORK_FACTOR);
        let mut reader = match age::Decryptor::new(&wrapped_identity[..]).ok()?.decrypt([&passphrase as _].into_iter())
        {
            Ok(reader) => reader,
            Err(DecryptError::DecryptionFailed) => return Some(Err(DecryptError::KeyDecryptionFailed)),
            Err(error) => return Some(Err(error)),
        };
        let mut identity = String::new();
        reader.read_to_string(&mut identity).ok()?;
        identity.parse::<pq::Identity>().ok()?.unwrap_stanzas(stanzas)
    }
}
