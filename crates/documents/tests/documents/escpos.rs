//! ESC/POS output, checked by decoding it into a bitmap.

use image::GrayImage;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roshid_documents::*;
use roshid_domain::records::{Sale, Settings};
use roshid_domain::{ErrorCode, Money};

use crate::decoder::render_and_decode;
use crate::fixtures::*;

fn build_receipt(name: &str) -> Document {
    layout_record(
        &build_record(build_sale(vec![build_line(name, 100)], None, false, &[])),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    )
}

fn count_black_pixels(bitmap: &GrayImage) -> usize {
    bitmap.pixels().filter(|pixel| pixel.0 == [0]).count()
}

/// Whether a row of `bitmap` is exactly `bars`, at two or three dots per module.
fn contains_barcode(bitmap: &GrayImage, bars: &[u8]) -> bool {
    bitmap.chunks(bitmap.width() as usize).any(|row| {
        let runs: Vec<&[u8]> = row.chunk_by(PartialEq::eq).skip_while(|run| run[0] != 0).take(bars.len()).collect();
        [2, 3].iter().any(|dots| runs.iter().map(|run| run.len()).eq(bars.iter().map(|bar| usize::from(bar * dots))))
    })
}

fn find_bars(document: &Document) -> Option<&[u8]> {
    document.blocks.iter().find_map(|block| if let Block::Code { bars, .. } = block { Some(&bars[..]) } else { None })
}

#[test]
fn every_paper_gets_a_bitmap_of_its_width_with_the_documents_barcode() {
    let sale = Sale { number: "ABC12-999999".parse().unwrap(), ..build_grocery_sale() };
    let receipt = layout_record(&build_record(sale), &build_metadata(), build_bengali_formatter(&build_settings()));
    for (paper, dots) in [(Paper::Mm58, 384), (Paper::Mm80Narrow, 512), (Paper::Mm80, 576), (Paper::Mm82, 640)] {
        let job = render_and_decode(&receipt, paper, true);
        assert_eq!(job.bitmap.width(), dots);
        assert_eq!(job.commands, ["reset", "cut"]);
        assert!(contains_barcode(&job.bitmap, find_bars(&receipt).unwrap()), "{paper:?}");
    }
}

#[test]
fn a_printer_without_a_cutter_only_feeds() {
    assert_eq!(
        render_and_decode(&layout_test_page(build_english_formatter(&build_settings())), Paper::Mm58, false).commands,
        ["reset", "feed"]
    );
}

#[test]
fn a_long_receipt_is_sent_in_strips_of_at_most_255_rows() {
    let lines = (0..90).map(|number| build_line(&format!("Item {number}"), 100)).collect();
    let receipt = layout_record(
        &build_record(build_sale(lines, None, false, &[])),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    let job = render_and_decode(&receipt, Paper::Mm80, true);
    assert!(job.bitmap.height() >= 3027);
    assert!(job.strip_heights.iter().all(|rows| (1..=255).contains(rows)));
}

#[test]
fn control_characters_in_a_name_print_as_spaces() {
    let job = render_and_decode(&build_receipt("Tea\x1bp\x00x\x1dVB\x10leaf"), Paper::Mm58, false);
    assert_eq!(job.commands, ["reset", "feed"]);
    assert_eq!(job.bitmap, render_and_decode(&build_receipt("Tea p x VB leaf"), Paper::Mm58, false).bitmap);
}

#[test]
fn a_long_name_wraps_and_loses_no_letter() {
    let [one, two, many] =
        [1, 2, 200].map(|letters| render_and_decode(&build_receipt(&"H".repeat(letters)), Paper::Mm58, true).bitmap);
    assert_eq!(
        count_black_pixels(&many) - count_black_pixels(&one),
        199 * (count_black_pixels(&two) - count_black_pixels(&one))
    );
}

#[test]
fn a_logo_prints_and_a_damaged_one_does_not_stop_the_receipt() {
    let render_with_logo = |logo: String| {
        render_and_decode(
            &layout_test_page(build_english_formatter(&Settings { logo, ..build_settings() })),
            Paper::Mm58,
            true,
        )
        .bitmap
    };
    let plain = count_black_pixels(&render_with_logo(String::new()));
    // A dark disc 144 dots across covers 16,286 dots; its transparent background must stay white.
    assert!((9000..16_286).contains(&(count_black_pixels(&render_with_logo(build_logo(200, 100))) - plain)));
    assert_eq!(count_black_pixels(&render_with_logo("bm90IGEgcGljdHVyZQ==".into())), plain);
    assert!(
        [build_logo(1, 900), build_logo(900, 1)]
            .into_iter()
            .all(|thin_logo| count_black_pixels(&render_with_logo(thin_logo)) >= plain)
    );
}

#[test]
fn a_logo_must_be_an_image_within_the_size_limits() {
    assert_eq!(validate_logo(&build_logo(64, 64)), Ok(()));
    let cases = [
        ("not base64!".into(), ErrorCode::BadFile),
        (build_logo(64, 64)[..120].into(), ErrorCode::BadFile),
        (build_logo(2049, 2), ErrorCode::FileTooLarge),
        ("A".repeat(400_004), ErrorCode::FileTooLarge),
    ];
    for (logo, code) in cases {
        assert_eq!(validate_logo(&logo).unwrap_err().code, code);
    }
}

#[test]
fn a_label_has_ean_13_where_its_code_is_one_and_else_code_128() {
    let label = |code: &str| Label { name: "Tea".into(), price: Some(Money(12_000)), code: code.into() };
    let codes = ["4006381333931", "৪০০৬৩৮১৩৩৩৯৩১", "4006381333932", "A", "চা-১", ""];
    let documents = layout_labels(&codes.map(label), build_english_formatter(&build_settings()));
    let modules = documents.iter().map(|document| find_bars(document).map(|bars| bars.iter().sum::<u8>()));
    assert_eq!(modules.collect::<Vec<_>>(), [Some(95), Some(95), Some(123), Some(46), None, None]);
    // Start B, "A", the check symbol 34, and stop, from the standard's table.
    let widths = [&[2, 1, 1, 2, 1, 4][..], &[1, 1, 1, 3, 2, 3], &[1, 3, 1, 1, 2, 3], &[2, 3, 3, 1, 1, 1, 2]];
    assert_eq!(find_bars(&documents[3]).unwrap(), widths.concat());
    assert_contains_lines(&documents[4], &["Tea", "৳120.00", "চা-1"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_encoded_only_as_a_raster_image(
        text in "[\\x00-\\x7f\u{85}ক-নড়ৎা-ৄ্ঁং০-৯৳\u{200b}-\u{200f}\u{2028}-\u{202e}]{0,60}",
    ) {
        let row = Block::Row { left: text.clone(), right: text, size: TextSize::Large, bold: false };
        let document = Document { blocks: vec![row] };
        prop_assert_eq!(render_and_decode(&document, Paper::Mm58, true).commands, ["reset", "cut"]);
        prop_assert!(render_pdf(&document, Paper::Mm58).is_ok());
    }
}
