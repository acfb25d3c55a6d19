//! The names in a data directory. A backup and a `before-restore-*` directory have the same layout.

use std::fs;
use std::path::{Path, PathBuf};

use roshid_domain::ShopId;
use roshid_store::files::list_directory;
use roshid_till::CURRENT_SHOP;

pub const SERVER_DATABASE: &str = "server.db";
/// Exists while other tills may join, and holds the port that they were last served on.
pub const SHARING: &str = "sharing";
/// The printer and the drawer.
pub const DEVICE_SETTINGS: &str = "device-settings.json";
/// Held shared by every process that has the directory open, and exclusively by a recovery.
pub const DATA_LOCK: &str = "lock";
/// With a number, a server database that a take-over replaced.
pub const FORMER_SERVER_PREFIX: &str = "server-before-";
pub(crate) const BACKUP_DIRECTORY: &str = "backups";
/// With a number, a directory of files that a recovery replaced.
pub(crate) const SET_ASIDE_PREFIX: &str = "before-restore-";
/// An empty file in a set-aside directory whose records a recovery has taken.
pub const MERGED_MARKER: &str = "merged";

pub(crate) fn get_file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Whether a backup may hold a file of this name, which is then safe to write under a directory.
pub(crate) fn is_backed_up(name: &str) -> bool {
    let shop_file = name.strip_prefix("shops/").and_then(|file| file.split_once('.'));
    [SERVER_DATABASE, CURRENT_SHOP, SHARING, DEVICE_SETTINGS].contains(&name)
        || shop_file.is_some_and(|(id, extension)| id.parse::<ShopId>().is_ok() && ["db", "carts"].contains(&extension))
}

/// The names, relative to `directory`, of the files there that a backup holds.
pub(crate) fn list_backed_up_files(directory: &Path) -> Vec<String> {
    let top_level = list_directory(directory).into_iter().map(|path| get_file_name(&path).to_owned());
    let shops =
        list_directory(&directory.join("shops")).into_iter().map(|path| format!("shops/{}", get_file_name(&path)));
    top_level.chain(shops).filter(|name| is_backed_up(name)).collect()
}

/// The shops of which `directory` has any trace, the open one first.
pub(crate) fn list_shops(directory: &Path) -> Vec<ShopId> {
    let current_shop = fs::read_to_string(directory.join(CURRENT_SHOP)).ok().and_then(|id| id.trim().parse().ok());
    let mut shops = Vec::from_iter(current_shop);
    for path in list_directory(&directory.join("shops")) {
        if let Some((id, "db" | "db-wal" | "enrollment")) = get_file_name(&path).split_once('.')
            && let Ok(shop) = id.parse()
            && !shops.contains(&shop)
        {
            shops.push(shop);
        }
    }
    shops
}

/// The paths in `directory` named `prefix`, a number and `suffix`, with their numbers, highest first.
pub(crate) fn list_numbered(directory: &Path, prefix: &str, suffix: &str) -> Vec<(i64, PathBuf)> {
    let parse =
        |path: PathBuf| Some((get_file_name(&path).strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok()?, path));
    let mut paths: Vec<(i64, PathBuf)> = list_directory(directory).into_iter().filter_map(parse).collect();
    paths.sort_by(|left, right| right.cmp(left));
    paths
}

/// A new such name. Its number is `now`, unless a wrong clock has made an earlier one higher.
pub fn build_numbered_name(directory: &Path, prefix: &str, suffix: &str, now: i64) -> String {
    let highest = list_numbered(directory, prefix, suffix).first().map_or(0, |(number, _)| *number);
    format!("{prefix}{}{suffix}", now.max(highest.saturating_add(1)))
}

/// The set-aside directories that no recovery has finished reading. 0.1.0's restores left records in theirs.
pub fn list_unmerged_directories(data_directory: &Path) -> Vec<PathBuf> {
    let directories = list_numbered(data_directory, SET_ASIDE_PREFIX, "").into_iter().map(|(_, path)| path);
    directories.filter(|directory| directory.is_dir() && !directory.join(MERGED_MARKER).exists()).collect()
}
