//! Repairing a stored record from its digest alone, where the damage is small enough.

use crate::ids::{Digest, DigestBuilder};

/// Trying all 255 other values of every byte takes about a second at this length.
const MAX_BYTE_SEARCH_LENGTH: usize = 3 << 10;
/// The same for the 8 single-bit changes of every byte.
const MAX_BIT_SEARCH_LENGTH: usize = 16 << 10;
/// Two unrelated digests agree in this many of their 32 bytes with a probability below 2^-98.
const MIN_MATCHING_DIGEST_BYTES: usize = 16;

/// The original bytes of a record that no longer matches `stored_digest`, if one byte of it changed, or if it is the
/// stored digest that changed. The caller stores the digest of the result.
///
/// This can take a second of processor time.
pub fn correct_record(bytes: &[u8], stored_digest: Digest) -> Option<Vec<u8>> {
    let matching_bytes =
        Digest::compute(bytes).0.into_iter().zip(stored_digest.0).filter(|(left, right)| left == right);
    if matching_bytes.count() >= MIN_MATCHING_DIGEST_BYTES {
        return Some(bytes.to_vec());
    }
    let masks: Vec<u8> = match bytes.len() {
        length if length <= MAX_BYTE_SEARCH_LENGTH => (1..=u8::MAX).collect(),
        length if length <= MAX_BIT_SEARCH_LENGTH => (0..8).map(|bit| 1 << bit).collect(),
        _ => return None,
    };
    let mut prefix_hasher = DigestBuilder::default();
    for (index, byte) in bytes.iter().enumerate() {
        // JSON text has no control characters.
        for candidate in masks.iter().map(|mask| byte ^ mask).filter(|candidate| *candidate >= b' ') {
            let hasher = prefix_hasher.clone().append_bytes(&[candidate]).append_bytes(&bytes[index + 1..]);
            if hasher.finish_digest() == stored_digest {
                return Some([&bytes[..index], &[candidate], &bytes[index + 1..]].concat());
            }
        }
        prefix_hasher = prefix_hasher.append_bytes(&[*byte]);
    }
    None
}
