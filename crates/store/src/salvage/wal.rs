//! Finding damage in a write-ahead log. SQLite takes the first bad frame for the end of the log, as after a power cut,
//! and silently drops every transaction after it.

use std::io::{self, BufReader, Read};
use std::path::Path;

use super::pages::{FRAME_HEADER_BYTES, WAL_HEADER_BYTES, open_if_present, read_u32};
use crate::files::append_suffix;

/// Its lowest bit is set if the checksums read big-endian words.
const BIG_ENDIAN_MAGIC: [u8; 4] = [0x37, 0x7f, 0x06, 0x83];
const MAX_PAGE_SIZE: u32 = 1 << 16;

type Checksum = [u32; 2];

/// Whether SQLite would drop a transaction that was committed. The database may be in use. `page_size` applies
/// if the header that states it is damaged.
pub fn has_damaged_wal(database: &Path, page_size: usize) -> io::Result<bool> {
    let path = append_suffix(database, "-wal");
    // A frame that another process was writing reads as bad only once.
    match find_damaged_frame(&path, page_size)? {
        None => Ok(false),
        index => Ok(find_damaged_frame(&path, page_size)? == index),
    }
}

/// A power cut can tear only the last transaction, so a bad frame is damage if a second commit follows it.
fn find_damaged_frame(path: &Path, page_size: usize) -> io::Result<Option<usize>> {
    let Some(file) = open_if_present(path)? else { return Ok(None) };
    let mut input = BufReader::with_capacity(1 << 16, file);
    let mut header = [0; WAL_HEADER_BYTES];
    if input.read_exact(&mut header).is_err() {
        return Ok(None);
    }
    let is_big_endian = header[..4] == BIG_ENDIAN_MAGIC;
    let mut checksum = update_checksum([0, 0], &header[..24], is_big_endian);
    let is_header_intact = checksum == read_checksum(&header[24..]);
    let stated_page_size = read_u32(&header, 8).filter(|size| is_header_intact && *size <= MAX_PAGE_SIZE);
    let mut frame = vec![0; FRAME_HEADER_BYTES + stated_page_size.map_or(page_size, |size| size as usize)];
    let (mut bad_index, mut commit_count) = ((!is_header_intact).then_some(0), 0);
    for index in 0.. {
        if input.read_exact(&mut frame).is_err() {
            break;
        }
        if index == 0 && !is_header_intact {
            header[16..24].copy_from_slice(&frame[8..16]);
        }
        let has_current_salts = frame[8..16] == header[16..24];
        if bad_index.is_none() {
            checksum = update_checksum(checksum, &frame[..8], is_big_endian);
            checksum = update_checksum(checksum, &frame[FRAME_HEADER_BYTES..], is_big_endian);
            bad_index = (!has_current_salts || checksum != read_checksum(&frame[16..])).then_some(index);
        }
        commit_count += usize::from(bad_index.is_some() && has_current_salts && frame[4..8] != [0; 4]);
    }
    Ok(bad_index.filter(|_| commit_count > 1))
}

fn read_checksum(bytes: &[u8]) -> Checksum {
    let (words, _) = bytes.as_chunks();
    [u32::from_be_bytes(words[0]), u32::from_be_bytes(words[1])]
}

fn update_checksum(checksum: Checksum, bytes: &[u8], is_big_endian: bool) -> Checksum {
    let read_word = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let (word_pairs, _) = bytes.as_chunks::<4>().0.as_chunks::<2>();
    word_pairs.iter().fold(checksum, |[first, second], [left, right]| {
        let first = first.wrapping_add(read_word(*left)).wrapping_add(second);
        [first, second.wrapping_add(read_word(*right)).wrapping_add(first)]
    })
}
