//! Correcting a record from its digest.

use roshid_domain::Digest;
use roshid_domain::integrity::correct_record;

const RECORD: &[u8] = r#"{"name":"চাল","price":7000}"#.as_bytes();

#[test]
fn any_one_changed_byte_is_corrected() {
    for index in 0..RECORD.len() {
        let mut damaged = RECORD.to_vec();
        damaged[index] ^= 0xa5;
        assert_eq!(correct_record(&damaged, Digest::compute(RECORD)).as_deref(), Some(RECORD), "byte {index}");
    }
}

#[test]
fn intact_bytes_are_recognized_when_the_stored_digest_is_what_changed() {
    let mut digest = Digest::compute(RECORD);
    digest.0[3..9].fill(0);
    assert_eq!(correct_record(RECORD, digest).as_deref(), Some(RECORD));
}

#[test]
fn two_changed_bytes_are_not_corrected() {
    let damaged = String::from_utf8_lossy(RECORD).replace("7000", "3500");
    assert_eq!(correct_record(damaged.as_bytes(), Digest::compute(RECORD)), None);
}
