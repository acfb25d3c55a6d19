//! PDF files: their pages, their fonts and their limits.

use roshid_documents::*;
use roshid_domain::ErrorCode;
use roshid_domain::records::ShiftOpen;

use crate::fixtures::*;

/// Each page's width and height in whole millimetres.
fn parse_page_sizes(pdf: &[u8]) -> Vec<(u32, u32)> {
    let text = String::from_utf8_lossy(pdf);
    let sizes = text.split("/MediaBox").skip(1).map(|rest| {
        let numbers = rest.split(']').next().unwrap().split(' ').filter_map(|number| number.parse::<f32>().ok());
        let millimetres: Vec<u32> = numbers.map(|points| (points * 25.4 / 72.0).round() as u32).collect();
        (millimetres[millimetres.len() - 2], millimetres[millimetres.len() - 1])
    });
    sizes.collect()
}

fn build_table(columns: usize, rows: usize) -> Table {
    Table {
        title: "Sales by product".into(),
        columns: vec![Column { title: "Total".into(), numeric: true }; columns],
        rows: vec![vec!["1,23,456.00".into(); columns]; rows],
        ..Table::default()
    }
}

#[test]
fn a_receipt_is_one_page_as_wide_as_its_paper_with_selectable_text_in_the_bundled_fonts() {
    let receipt = layout_record(
        &build_record(build_grocery_sale()),
        &build_metadata(),
        build_bengali_formatter(&build_settings()),
    );
    for (paper, width) in [(Paper::Mm58, 58), (Paper::Mm80, 80), (Paper::Mm80Narrow, 80)] {
        let file = render_pdf(&receipt, paper).unwrap();
        assert!(
            matches!(parse_page_sizes(&file)[..], [(page_width, 100..300)] if page_width == width),
            "{:?}",
            parse_page_sizes(&file)
        );
        let text = String::from_utf8_lossy(&file);
        assert!(["NotoSansBengali-Bold", "NotoSans-Regular", "/ToUnicode"].iter().all(|part| text.contains(part)));
    }
}

#[test]
fn a_document_continues_on_further_pages_and_is_rejected_beyond_a_whole_roll() {
    let render_gaps = |gaps| render_pdf(&Document { blocks: vec![Block::Gap; gaps] }, Paper::Mm80);
    assert_eq!(parse_page_sizes(&render_gaps(4000).unwrap()).len(), 3);
    assert_eq!(render_gaps(15_000).unwrap_err().code, ErrorCode::Printer);
}

#[test]
fn a_tax_invoice_takes_as_many_a4_pages_as_its_lines_need() {
    let invoice = |sale| {
        parse_page_sizes(
            &render_tax_invoice(&build_record(sale), &build_metadata(), build_english_formatter(&build_settings()))
                .unwrap(),
        )
    };
    assert_eq!(invoice(build_grocery_sale()), [(210, 297)]);
    assert_eq!(invoice(build_sale(vec![build_line("Tea", 100); 80], None, false, &[])), [(210, 297); 3]);
}

#[test]
fn only_sales_and_refunds_have_invoices() {
    let open = build_record(ShiftOpen { float: Default::default(), till_code: "A".into() });
    assert_eq!(
        render_tax_invoice(&open, &build_metadata(), build_english_formatter(&build_settings())).unwrap_err().code,
        ErrorCode::Invalid
    );
}

#[test]
fn a_report_is_paginated_and_uses_landscape_when_it_is_wide() {
    let report = |columns, rows| {
        render_table_pdf(&build_table(columns, rows), build_english_formatter(&build_settings()))
            .map(|file| parse_page_sizes(&file))
    };
    assert_eq!(report(0, 0), Ok(vec![(210, 297)]));
    assert_eq!(report(3, 60), Ok(vec![(210, 297); 2]));
    assert_eq!(report(20, 2), Ok(vec![(297, 210)]));
    assert_eq!(report(1, 20_001).unwrap_err().code, ErrorCode::TooMany);
}

#[test]
fn a_sheet_holds_24_labels() {
    let label = Label { name: "Tea ".repeat(60), price: None, code: "4006381333931".into() };
    let sheets = |count| {
        render_labels_pdf(&vec![label.clone(); count], build_english_formatter(&build_settings()))
            .map(|file| parse_page_sizes(&file))
    };
    assert_eq!(sheets(24), Ok(vec![(210, 297)]));
    assert_eq!(sheets(25), Ok(vec![(210, 297); 2]));
    assert_eq!(sheets(0).unwrap_err().code, ErrorCode::Invalid);
}
