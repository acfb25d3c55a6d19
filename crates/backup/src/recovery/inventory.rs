//! Every record that can be read from a recovery's sources, and what those say of its delivery.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use roshid_domain::records::{Edit, Envelope, Kind, Settings};
use roshid_domain::{Digest, ShopId};
use roshid_store::files::database_exists;
use roshid_store::merge::{DeliveryState, SalvagedEntry, salvage_log, salvage_queue};
use roshid_store::salvage::{RawDatabase, RecordIndex, RecordLayout};
use roshid_till::{Result, get_shop_path};

use crate::layout::{FORMER_SERVER_PREFIX, SERVER_DATABASE, SET_ASIDE_PREFIX, list_numbered, list_shops};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Current,
    SetAside,
    Backup,
}

/// One database file.
#[derive(Debug, Clone)]
pub(super) struct SourceFile {
    pub origin: Origin,
    pub path: PathBuf,
    /// `None` for a server's database, which may hold several shops.
    pub shop: Option<ShopId>,
}

impl SourceFile {
    /// The file must not be open in this process: closing a second descriptor drops SQLite's locks.
    pub fn open(&self) -> Result<RawDatabase> {
        Ok(RawDatabase::open(&self.path, self.get_layout().page_size)?)
    }

    fn get_layout(&self) -> RecordLayout {
        if self.shop.is_some() { RecordLayout::TILL } else { RecordLayout::SERVER }
    }
}

/// Newest first: the current files, each set-aside directory, and the backup.
pub(super) fn list_source_files(data_directory: &Path, backup_directory: &Path) -> Vec<SourceFile> {
    let set_aside_directories = list_numbered(data_directory, SET_ASIDE_PREFIX, "");
    let directories = [(Origin::Current, data_directory)]
        .into_iter()
        .chain(set_aside_directories.iter().map(|(_, path)| (Origin::SetAside, path.as_path())))
        .chain([(Origin::Backup, backup_directory)]);
    let mut files = Vec::new();
    for (origin, directory) in directories {
        for shop in list_shops(directory) {
            files.push(SourceFile { origin, path: get_shop_path(directory, shop), shop: Some(shop) });
        }
        files.push(SourceFile { origin, path: directory.join(SERVER_DATABASE), shop: None });
    }
    for (_, path) in list_numbered(data_directory, FORMER_SERVER_PREFIX, ".db") {
        files.push(SourceFile { origin: Origin::SetAside, path, shop: None });
    }
    files.retain(|file| database_exists(&file.path));
    files
}

pub(super) struct Source {
    pub file: SourceFile,
    pub database: RawDatabase,
    pub index: RecordIndex,
    /// Records may be missing from it that nothing in it still names.
    pub has_unknown_loss: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct RecordSummary {
    pub shop: ShopId,
    pub is_sale: bool,
    pub is_in_backup: bool,
}

#[derive(Default)]
pub(super) struct RecordInventory {
    pub sources: Vec<Source>,
    pub records: HashMap<Digest, RecordSummary>,
    /// Records that some source names and none holds.
    pub unreadable: HashMap<Digest, ShopId>,
    /// The originals of resolutions.
    pub resolved: HashSet<Digest>,
    settings: HashMap<ShopId, Edit<Settings>>,
    logged: HashSet<Digest>,
    queued: HashMap<Digest, SalvagedEntry>,
}

impl RecordInventory {
    /// `files` are newest first, and the newest that knows a record says whether it was delivered.
    pub fn read(files: Vec<SourceFile>) -> Result<Self> {
        let mut inventory = Self::default();
        for file in files {
            inventory.add_source(file)?;
        }
        let Self { unreadable, records, resolved, .. } = &mut inventory;
        unreadable.retain(|digest, _| !records.contains_key(digest) && !resolved.contains(digest));
        Ok(inventory)
    }

    pub fn get_delivery_state(&self, digest: &Digest) -> DeliveryState {
        let is_logged = self.logged.contains(digest);
        match self.queued.get(digest) {
            _ if self.resolved.contains(digest) && !is_logged => DeliveryState::Resolved,
            Some(entry) => DeliveryState::Queued(entry.clone()),
            None if is_logged => DeliveryState::Logged,
            None => DeliveryState::Unknown,
        }
    }

    pub fn get_shop_name(&self, shop: ShopId) -> Option<String> {
        Some(self.settings.get(&shop)?.to_entity().ok()?.name).filter(|name| !name.is_empty())
    }

    /// The shop's sales that no resolution names.
    pub fn list_sales(&self, shop: ShopId) -> impl Iterator<Item = (&Digest, &RecordSummary)> {
        self.records
            .iter()
            .filter(move |(digest, record)| record.shop == shop && record.is_sale && !self.resolved.contains(digest))
    }

    fn add_source(&mut self, file: SourceFile) -> Result<()> {
        let mut database = file.open()?;
        let index = database
            .build_contains_predicate(file.get_layout(), &mut |digest, bytes| self.add_record(&file, digest, bytes));
        let mut has_unknown_loss = false;
        if let Some(shop) = file.shop {
            let ((queue, is_queue_complete), mut log) = (salvage_queue(&mut database), HashSet::new());
            let are_queue_and_log_complete = salvage_log(&mut database, &mut log) && is_queue_complete;
            // A row's own digest may have been overwritten with its bytes, so it is used only if the queue or the log is incomplete.
            let corrupt_digests = index.corrupt_digests.iter().filter(|_| !are_queue_and_log_complete);
            let named_digests = queue.keys().chain(&log).chain(corrupt_digests);
            self.unreadable.extend(
                named_digests.filter(|digest| !self.records.contains_key(digest)).map(|digest| (*digest, shop)),
            );
            for (digest, entry) in queue.into_iter().filter(|(digest, _)| !self.logged.contains(digest)) {
                self.queued.entry(digest).or_insert(entry);
            }
            self.logged.extend(log);
            has_unknown_loss = !index.is_intact && !are_queue_and_log_complete;
        } else {
            self.logged.extend(index.locations.iter().map(|location| location.digest));
        }
        self.sources.push(Source { file, database, index, has_unknown_loss });
        Ok(())
    }

    fn add_record(&mut self, file: &SourceFile, digest: Digest, bytes: &[u8]) {
        let is_in_backup = file.origin == Origin::Backup;
        if let Some(record) = self.records.get_mut(&digest) {
            record.is_in_backup |= is_in_backup;
            return;
        }
        let Ok(envelope) = Envelope::parse(bytes) else {
            self.records.extend(file.shop.map(|shop| (digest, RecordSummary { shop, is_sale: false, is_in_backup })));
            return;
        };
        let (shop, kind) = (envelope.shop, Kind::from_name(&envelope.kind));
        self.records.insert(digest, RecordSummary { shop, is_sale: kind == Some(Kind::Sale), is_in_backup });
        self.resolved.extend(
            envelope.resolves.iter().flat_map(|resolution| &resolution.originals).map(|original| original.digest),
        );
        if kind == Some(Kind::Settings)
            && let Ok(edit) = serde_json::from_str(envelope.body.get())
        {
            self.settings.entry(shop).or_insert_with(|| Edit::new_empty(shop)).merge(&edit);
        }
    }
}
