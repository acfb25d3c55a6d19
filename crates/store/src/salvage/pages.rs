//! A database file and its write-ahead log, as numbered pages.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::files::append_suffix;

pub(super) const WAL_HEADER_BYTES: usize = 32;
pub(super) const FRAME_HEADER_BYTES: usize = 24;

/// Where one version of a page is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PageAddress {
    Main { number: u32 },
    Wal { offset: u64 },
}

pub struct RawDatabase {
    pub(super) page_size: usize,
    main_file: Option<File>,
    main_page_count: u32,
    wal_file: Option<File>,
    /// The offset of every committed frame's page, oldest first.
    wal_offsets: Vec<u64>,
    /// The newest committed version of each page that the write-ahead log has.
    wal_pages: HashMap<u32, u64>,
    /// Each table's root page, once the schema has been read.
    pub(super) root_pages: Option<HashMap<String, u32>>,
}

impl RawDatabase {
    /// `page_size` is given because the header that states it may be lost. A missing file reads as an empty one.
    pub fn open(path: &Path, page_size: usize) -> io::Result<Self> {
        let main_file = open_if_present(path)?;
        let length = main_file.as_ref().map(File::metadata).transpose()?.map_or(0, |metadata| metadata.len());
        let mut database = Self {
            page_size,
            main_file,
            main_page_count: u32::try_from(length.div_ceil(page_size as u64)).unwrap_or(u32::MAX),
            wal_file: open_if_present(&append_suffix(path, "-wal"))?,
            wal_offsets: Vec::new(),
            wal_pages: HashMap::new(),
            root_pages: None,
        };
        database.index_wal()?;
        Ok(database)
    }

    /// Closes the files. From then on the database reads as empty.
    pub fn close(&mut self) {
        (self.main_file, self.wal_file) = (None, None);
    }

    /// Frames after the last commit are left out: they may hold a sale that was never announced.
    ///
    /// Unlike SQLite, this goes on past a damaged frame, since digests decide what is kept.
    fn index_wal(&mut self) -> io::Result<()> {
        let Some(file) = &self.wal_file else { return Ok(()) };
        let frame_bytes = (FRAME_HEADER_BYTES + self.page_size) as u64;
        let frame_count = file.metadata()?.len().saturating_sub(WAL_HEADER_BYTES as u64) / frame_bytes;
        // The first frame repeats the header's salts, and either may be what is damaged.
        let salts = [16, WAL_HEADER_BYTES as u64 + 8].map(|offset| read_at(file, offset, 8).unwrap_or_default());
        let is_current = |header: &Vec<u8>| salts.iter().any(|salts| header[8..16] == *salts);
        let mut uncommitted = Vec::new();
        for offset in (0..frame_count).map(|index| WAL_HEADER_BYTES as u64 + index * frame_bytes) {
            // Other salts mark a frame that is left from before the log was last restarted.
            let Some(header) = read_at(file, offset, FRAME_HEADER_BYTES).filter(is_current) else {
                continue;
            };
            uncommitted.push((read_u32(&header, 0).unwrap_or(0), offset + FRAME_HEADER_BYTES as u64));
            let is_commit = read_u32(&header, 4) != Some(0);
            if is_commit {
                self.wal_offsets.extend(uncommitted.iter().map(|(_, offset)| offset));
                self.wal_pages.extend(uncommitted.drain(..));
            }
        }
        Ok(())
    }

    /// The newest version of the page with this number, counted from 1.
    pub(super) fn read_page(&self, number: u32) -> Option<Vec<u8>> {
        let wal_address = self.wal_pages.get(&number).map(|&offset| PageAddress::Wal { offset });
        self.read_page_at(wal_address.unwrap_or(PageAddress::Main { number }))
    }

    pub(super) fn read_page_at(&self, address: PageAddress) -> Option<Vec<u8>> {
        match address {
            PageAddress::Wal { offset } => read_at(self.wal_file.as_ref()?, offset, self.page_size),
            PageAddress::Main { number } => {
                let offset = u64::from(number.checked_sub(1)?) * self.page_size as u64;
                read_at(self.main_file.as_ref()?, offset, self.page_size)
            }
        }
    }

    pub(super) fn list_page_numbers(&self) -> Vec<u32> {
        let appended_pages = self.wal_pages.keys().copied().filter(|number| *number > self.main_page_count);
        let mut numbers: Vec<u32> = (1..=self.main_page_count).chain(appended_pages).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Every committed version of every page.
    pub(super) fn list_page_addresses(&self) -> Vec<PageAddress> {
        let main_pages = (1..=self.main_page_count).map(|number| PageAddress::Main { number });
        main_pages.chain(self.wal_offsets.iter().map(|&offset| PageAddress::Wal { offset })).collect()
    }
}

pub(super) fn open_if_present(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// `None` past the end of the file. Whatever follows a bad sector or a truncation reads as zeros.
fn read_at(mut file: &File, offset: u64, length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    file.seek(SeekFrom::Start(offset)).ok()?;
    // On an error, the bytes before it are already in `bytes`.
    let _ = file.take(length as u64).read_to_end(&mut bytes);
    if bytes.is_empty() {
        return None;
    }
    bytes.resize(length, 0);
    Some(bytes)
}

pub(super) fn read_u32(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}

pub(super) fn read_u16(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.get(offset..)?.first_chunk()?).into())
}
