//! Settings and records for the tests, priced by the domain crate.

use std::io::Cursor;

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};
use roshid_documents::{Block, Document, Formatter, Language, PrintMetadata};
use roshid_domain::records::*;
use roshid_domain::refunds::{ReturnLineRequest, SaleHistory};
use roshid_domain::statements::*;
use roshid_domain::{CustomerId, Millis, Money, Quantity, Rate, country, pricing, tendering};
use uuid::Uuid;

/// 2 March 2026, 01:30 UTC.
pub const RECORD_TIME: Millis = 1_772_415_000_000;

pub fn build_settings() -> Settings {
    Settings {
        address: "12 Mirpur Road, Dhanmondi, Dhaka 1205".into(),
        phone: "01700-000000".into(),
        tax_id: "000000000-0101".into(),
        ..country::build_country_settings("মায়ের দোয়া Store", "BD").unwrap()
    }
}

pub fn build_english_formatter(settings: &Settings) -> Formatter<'_> {
    Formatter { settings, language: Language::En }
}

pub fn build_bengali_formatter(settings: &Settings) -> Formatter<'_> {
    Formatter { settings, language: Language::Bn }
}

pub fn build_metadata() -> PrintMetadata {
    PrintMetadata { cashier: "Cashier 1".into(), ..PrintMetadata::default() }
}

/// A green disc on a transparent background.
pub fn build_logo(width: u32, height: u32) -> String {
    let is_inside =
        |x: u32, y: u32| x.abs_diff(width / 2).pow(2) + y.abs_diff(height / 2).pow(2) <= (height / 2).pow(2);
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba([0, 90, 60, if is_inside(x, y) { 255 } else { 0 }]));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    base64::engine::general_purpose::STANDARD.encode(png.into_inner())
}

pub fn build_record(body: impl Into<Body>) -> Record {
    let (shop, till, date) = (1.into(), 2.into(), build_settings().get_business_date(RECORD_TIME));
    let (body, original) = (body.into(), OriginalRecord { uuid: Uuid::nil(), digest: Default::default() });
    let resolution = Resolution { originals: vec![original], reason: "Rung twice".into(), ..Resolution::default() };
    let resolves = (body.kind() == Kind::Dismissal).then_some(resolution);
    Record { uuid: Uuid::nil(), shop, till, staff: None, at: RECORD_TIME, date, resolves, body }
        .serialize_record()
        .unwrap()
        .record
}

pub fn build_line(name: &str, price: i64) -> Line {
    Line { name: name.into(), price: Money(price), quantity: Quantity::ONE, ..Line::default() }
}

/// If `tenders` is empty, the sale is paid by card.
pub fn build_sale(mut lines: Vec<Line>, discount: Option<Discount>, tax_added: bool, tenders: &[Tender]) -> Sale {
    let total = pricing::price_lines(&mut lines, discount, tax_added).unwrap().total;
    let tenders = if tenders.is_empty() { vec![Tender::new(CARD, total)] } else { tenders.to_vec() };
    let tendering::Settlement { rounding, change, .. } =
        tendering::calculate_settlement(total, &tenders, Money(100)).unwrap();
    Sale { number: "A1-000042".parse().unwrap(), lines, tax_added, total, rounding, tenders, change, ..Sale::default() }
}

pub fn build_customer(previous_due: i64) -> Option<CustomerSnapshot> {
    let (name, address, tax_id) = ("Lake View Tea Stall".into(), "Road 8, Dhanmondi".into(), "111111111-0202".into());
    Some(CustomerSnapshot { id: CustomerId(7), name, address, tax_id, previous_due: Money(previous_due) })
}

/// A sale that uses every receipt feature: 1,166.05, of which 300 is on credit.
pub fn build_grocery_sale() -> Sale {
    let lines = vec![
        Line {
            name_bn: "মিনিকেট চাল".into(),
            unit: Unit::Kilogram,
            quantity: Quantity(5000),
            ..build_line("Miniket rice", 7800)
        },
        Line {
            name_bn: "খাঁটি হলুদের গুঁড়া, শ্রেষ্ঠ মানের স্বাস্থ্যসম্মত প্যাকেট (২০০ গ্রাম)".into(),
            quantity: Quantity(2000),
            discount: Some(Discount::Percent(Rate(5000))),
            tax_rate: Rate(5000),
            cost: Some(Money(7777)),
            ..build_line("Pure turmeric powder, finest grade, resealable pack (200 g)", 11_950)
        },
        Line { tax_rate: Rate(15_000), note: "Deliver after 5".into(), ..build_line("Soybean oil 3 L", 56_900) },
    ];
    let wallet = Tender { reference: "9XK2LM01QZ".into(), ..Tender::new("bkash", Money(50_000)) };
    let tenders = [wallet, Tender::new(CREDIT, Money(30_000)), Tender::new(CASH, Money(50_000))];
    Sale {
        customer: build_customer(125_000),
        ..build_sale(lines, Some(Discount::Amount(Money(2000))), false, &tenders)
    }
}

/// A refund of the full quantity of the line at `index`.
pub fn build_refund(sale: &Sale, index: usize, tenders: impl Fn(Money) -> Vec<Tender>) -> Refund {
    let history = SaleHistory { sale: sale.clone(), refunds: Vec::new(), corrections: Vec::new() };
    let lines = history
        .build_return_lines(&[ReturnLineRequest { index, quantity: sale.lines[index].quantity, restock: true }])
        .unwrap();
    let total = lines[0].line.get_paid_amount(sale.tax_added);
    Refund {
        number: "A1-000050".parse().unwrap(),
        sale_number: sale.number.clone(),
        lines,
        total,
        tenders: tenders(total),
        customer: sale.customer.clone(),
        ..Refund::default()
    }
}

pub fn build_z_report() -> ShiftReport {
    let tender = |method: &str, sales, other| TenderTotals {
        method: method.into(),
        sales: Money(sales),
        other: Money(other),
        net: Money(sales + other),
        ..TenderTotals::default()
    };
    let denominations = vec![
        DenominationCount { denomination: Money(100_000), count: 9 },
        DenominationCount { denomination: Money(5000), count: 7 },
    ];
    let (by, note) = ("Manager 1".into(), String::new());
    ShiftReport {
        till_code: "A".into(),
        opened_at: RECORD_TIME,
        opened_by: "Cashier 1".into(),
        float: Money(100_000),
        sales: 48,
        sales_total: Money(1_245_000),
        discounts: Money(12_000),
        taxes: vec![pricing::TaxAtRate { rate: Rate(15_000), net: Money(200_000), tax: Money(30_000) }],
        tenders: vec![tender(CASH, 845_000, -8000), tender("bkash", 400_000, 0)],
        cash_entries: vec![CashEntry {
            at: RECORD_TIME,
            amount: Money(-8000),
            reason: CashReason::Expense,
            note: "Tea".into(),
        }],
        expected_cash: Money(937_000),
        closing: Some(ShiftClosing {
            at: RECORD_TIME + 43_200_000,
            by,
            counted: Money(935_000),
            difference: Money(-2000),
            denominations,
            note,
        }),
        ..ShiftReport::default()
    }
}

pub fn build_statement() -> Statement {
    let entry = |kind, purpose, number: Option<&str>, change, balance| StatementEntry {
        uuid: Uuid::nil(),
        at: RECORD_TIME,
        kind,
        purpose,
        number: number.map(Into::into),
        note: String::new(),
        change: Money(change),
        balance: Money(balance),
    };
    let entries = vec![
        entry(Kind::Sale, None, Some("A1-000042"), 30_000, 155_000),
        entry(Kind::Payment, Some(PaymentPurpose::Repayment), None, -160_000, -5000),
    ];
    let (name, phone) = ("Lake View Tea Stall".into(), "01800-000000".into());
    Statement {
        name,
        phone,
        at: RECORD_TIME,
        brought_forward: Money(125_000),
        entries,
        due: Money(-5000),
        has_more: true,
    }
}

/// Each block's text, with ` | ` between the sides of a row.
pub fn list_text_lines(document: &Document) -> Vec<String> {
    let lines = document.blocks.iter().filter_map(|block| match block {
        Block::Text { text, .. } | Block::Code { text, .. } => Some(text.clone()),
        Block::Row { left, right, .. } => Some(format!("{left} | {right}")),
        Block::Logo { .. } | Block::Rule | Block::Gap => None,
    });
    lines.collect()
}

/// Asserts that `expected` is a subsequence of the document's text lines.
#[track_caller]
pub fn assert_contains_lines(document: &Document, expected: &[&str]) {
    let actual_lines = list_text_lines(document);
    let mut rest = actual_lines.iter();
    for line in expected {
        assert!(rest.any(|actual| actual == line), "{line:?} is missing or out of order in {actual_lines:#?}");
    }
}
