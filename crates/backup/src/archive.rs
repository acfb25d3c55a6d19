//! A backup file: a zip of a snapshot and its manifest, inside an age file once there is a key.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use roshid_domain::ids::DigestBuilder;
use roshid_domain::{Digest, Error, ErrorCode, Millis};
use roshid_store::files::create_private_directory;
use roshid_till::Result;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::backup_files::BackupReason;
use crate::encryption::{BackupKeys, BackupRecipient, is_encrypted};
use crate::layout::{is_backed_up, list_backed_up_files};

const MANIFEST: &str = "manifest.json";
const MANIFEST_FORMAT: u32 = 1;
const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// Several times the largest shop that the till is made for.
const MAX_EXTRACTED_BYTES: u64 = 64 << 30;
const COPY_BUFFER_BYTES: usize = 64 << 10;

/// A backup made by 0.1.0 has none.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub format: u32,
    /// Of the program that made the backup.
    pub version: String,
    pub created_at: Millis,
    pub reason: BackupReason,
    pub record_count: u64,
    /// Each other file's SHA-256.
    pub files: BTreeMap<String, Digest>,
}

impl Manifest {
    pub fn new(created_at: Millis, reason: BackupReason, record_count: u64) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self { format: MANIFEST_FORMAT, version, created_at, reason, record_count, files: BTreeMap::new() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct ArchiveContents {
    pub manifest: Option<Manifest>,
    /// Some file failed its checksum. What could be read of it was extracted all the same.
    pub is_damaged: bool,
}

pub fn build_zip_options() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(2)).large_file(true).unix_permissions(0o600)
}

pub fn map_zip_error(error: zip::result::ZipError) -> Error {
    match error {
        zip::result::ZipError::Io(error) => error.into(),
        error => ErrorCode::Storage.with_detail(error),
    }
}

/// Calls `write` with `output`, through encryption if there is a `recipient`.
pub(crate) fn write_stream(
    output: &File,
    recipient: Option<&BackupRecipient>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut output = BufWriter::new(output);
    if let Some(recipient) = recipient {
        let mut encrypting_output = recipient.encrypt(&mut output)?;
        write(&mut encrypting_output)?;
        encrypting_output.finish()?;
    } else {
        write(&mut output)?;
    }
    Ok(output.flush()?)
}

pub(crate) fn write_zip(snapshot_directory: &Path, mut manifest: Manifest, output: &mut dyn Write) -> Result<()> {
    let mut zip = ZipWriter::new_stream(output);
    for name in list_backed_up_files(snapshot_directory) {
        zip.start_file(&name, build_zip_options()).map_err(map_zip_error)?;
        let digest = copy_and_hash(&mut File::open(snapshot_directory.join(&name))?, &mut zip)?;
        manifest.files.insert(name, digest?);
    }
    zip.start_file(MANIFEST, build_zip_options()).map_err(map_zip_error)?;
    zip.write_all(&serde_json::to_vec_pretty(&manifest)?)?;
    Ok(zip.finish().map(drop).map_err(map_zip_error)?)
}

/// The outer error is the writer's, and the inner one the reader's.
fn copy_and_hash(reader: &mut dyn Read, writer: &mut dyn Write) -> io::Result<io::Result<Digest>> {
    let (mut hasher, mut buffer) = (DigestBuilder::default(), vec![0; COPY_BUFFER_BYTES]);
    loop {
        let length = match reader.read(&mut buffer) {
            Ok(0) => return Ok(Ok(hasher.finish_digest())),
            Ok(length) => length,
            Err(error) => return Ok(Err(error)),
        };
        hasher = hasher.append_bytes(&buffer[..length]);
        writer.write_all(&buffer[..length])?;
    }
}

/// Reads a whole backup against its checksums and, if there is an `output_directory`, extracts it there.
pub(crate) fn read_archive(
    path: &Path,
    keys: &BackupKeys,
    recovery_code: Option<&str>,
    output_directory: Option<&Path>,
) -> Result<ArchiveContents> {
    let zip = open_zip(path, keys, recovery_code);
    zip.and_then(|zip| read_zip(zip, output_directory)).map_err(|error| add_path_to_error(path, error))
}

/// Fails as `read_archive` would for a wrong file or a wrong code, without reading the members.
pub(crate) fn check_archive_opens(path: &Path, keys: &BackupKeys, recovery_code: Option<&str>) -> Result<()> {
    open_zip(path, keys, recovery_code).map(drop).map_err(|error| add_path_to_error(path, error))
}

trait SeekableInput: Read + Seek {}
impl<T: Read + Seek> SeekableInput for T {}

fn open_zip(
    path: &Path,
    keys: &BackupKeys,
    recovery_code: Option<&str>,
) -> Result<ZipArchive<Box<dyn SeekableInput>>, Error> {
    let mut file = BufReader::new(File::open(path).map_err(|error| ErrorCode::BadBackup.with_detail(error))?);
    let input: Box<dyn SeekableInput> =
        if is_encrypted(&mut file).map_err(|error| ErrorCode::BadBackup.with_detail(error))? {
            Box::new(keys.decrypt(file, recovery_code)?)
        } else {
            Box::new(file)
        };
    ZipArchive::new(input)
        .map_err(|error| ErrorCode::BadBackup.with_detail(format!("it is not a backup, or it is cut short ({error})")))
}

fn add_path_to_error(path: &Path, error: Error) -> roshid_till::Error {
    match error.code {
        ErrorCode::BadBackup => build_bad_backup_error(path, error.detail).into(),
        _ => error.into(),
    }
}

pub(crate) fn build_bad_backup_error(path: &Path, cause: impl std::fmt::Display) -> Error {
    ErrorCode::BadBackup.with_subject(path.display(), format!("{} cannot be restored: {cause}", path.display()))
}

fn read_zip(mut zip: ZipArchive<impl Read + Seek>, output_directory: Option<&Path>) -> Result<ArchiveContents, Error> {
    let manifest = read_manifest(&mut zip)?;
    output_directory.map(|directory| create_private_directory(&directory.join("shops"))).transpose()?;
    let (mut digests, mut total_bytes, mut is_damaged) = (BTreeMap::new(), 0_u64, false);
    for index in 0..zip.len() {
        let Ok(mut member) = zip.by_index(index) else {
            is_damaged = true;
            continue;
        };
        let (name, stated_bytes) = (member.name().map(Into::into).unwrap_or(String::new()), member.size());
        if name == MANIFEST {
            is_damaged |= manifest.is_none();
            continue;
        }
        total_bytes = total_bytes.saturating_add(stated_bytes);
        ErrorCode::BadBackup
            .ensure(is_backed_up(&name) && total_bytes <= MAX_EXTRACTED_BYTES, "it is not a Roshid backup")?;
        // One byte more, so that the end is reached and the zip's checksum is compared.
        let mut reader = (&mut member).take(stated_bytes + 1);
        let digest = match output_directory {
            Some(directory) => {
                let mut file = File::create(directory.join(&name))?;
                let digest = copy_and_hash(&mut reader, &mut file)?;
                file.sync_all()?;
                digest
            }
            None => copy_and_hash(&mut reader, &mut io::sink())?,
        };
        is_damaged |= digest.is_err() || reader.limit() != 1;
        digests.extend(digest.map(|digest| (name, digest)));
    }
    is_damaged |= manifest.as_ref().is_some_and(|manifest| manifest.files != digests);
    Ok(ArchiveContents { manifest, is_damaged })
}

fn read_manifest(zip: &mut ZipArchive<impl Read + Seek>) -> Result<Option<Manifest>, Error> {
    let member = zip.by_name(MANIFEST).ok();
    let json =
        member.and_then(|member| serde_json::from_reader::<_, serde_json::Value>(member.take(MAX_MANIFEST_BYTES)).ok());
    let Some(json) = json else { return Ok(None) };
    let is_known = json["format"].as_u64().is_none_or(|format| format <= MANIFEST_FORMAT.into());
    ErrorCode::DatabaseTooNew
        .ensure(is_known, "the backup was made by a newer version of Roshid; install that version")?;
    Ok(serde_json::from_value(json).ok())
}
