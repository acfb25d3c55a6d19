//! Every report equals a plain sum over the records, for any period.

mod model;
mod trading;

use chrono::{Datelike, Days, NaiveDate};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use roshid_documents::Language::{Bn, En};
use roshid_domain::records::Kind;
use roshid_store::maintenance;
use roshid_tests::TillTestExt;
use roshid_till::reports::ReportKind::*;
use roshid_till::reports::{self, Period, ReportFormat, ReportKind, ReportTable};
use roshid_till::{catalog, sales, settings};
use serde_json::json;

use self::model::{ExpectedTable, ReportModel};
use crate::forms::form;
use crate::shop::Shop;
use crate::till_actions::TillActions;

const KINDS: [ReportKind; 15] = [
    Day,
    Month,
    Hour,
    Product,
    Category,
    Cashier,
    Till,
    Tender,
    Tax,
    Expenses,
    CashEntries,
    Exceptions,
    CustomerDues,
    SupplierDues,
    StockValue,
];
const PERIOD_COUNT: usize = 25;
/// The aging columns are not sums; accounts.rs covers them.
const AGING_COLUMNS: [&str; 4] = ["days-30", "days-60", "days-90", "older"];

async fn build_model(shop: &Shop) -> ReportModel {
    let mut records = shop.list_records().await;
    let void: Vec<_> = records.iter().flat_map(|record| record.get_originals()).map(|original| original.uuid).collect();
    records.retain(|record| !void.contains(&record.uuid));
    for kind in
        [Kind::Refund, Kind::Dismissal, Kind::Payment, Kind::CashMovement, Kind::ShiftClose, Kind::StockMovement]
    {
        assert!(records.iter().any(|record| record.kind() == kind), "this seed makes no {kind:?}");
    }
    let products = catalog::list_products(shop, &form!({}), 0, 100).await.unwrap().products;
    let staff = settings::get_overview(shop).await.unwrap().staff;
    ReportModel {
        records,
        products: products.into_iter().map(|listed| (listed.view.id, listed.view.product)).collect(),
        staff: staff.into_iter().map(|member| (member.id, member.name)).collect(),
    }
}

/// A random period bound: none, any day, or the edge of a month or a year, where aggregates meet.
fn draw_period_bound(rng: &mut Xoshiro256PlusPlus) -> Option<NaiveDate> {
    let day = trading::FIRST_DAY.parse::<NaiveDate>().unwrap() + Days::new(rng.random_range(0..560)) - Days::new(20);
    match rng.random_range(0..8) {
        0 => None,
        1 => day.with_day(1),
        2 => day.with_day(1)?.pred_opt(),
        3 => day.with_ordinal(1),
        4 => day.with_ordinal(1)?.pred_opt(),
        _ => Some(day),
    }
}

#[track_caller]
fn assert_report_matches(kind: ReportKind, report: &ReportTable, table: &ExpectedTable, context: &str) {
    let columns: Vec<_> =
        report.columns.iter().map(|column| column.id).filter(|id| !AGING_COLUMNS.contains(id)).collect();
    // Rows whose labels are translated are matched by their values alone.
    let label = |label: &str| {
        if [Hour, Product, Cashier, Till, Tax, Exceptions, StockValue].contains(&kind) {
            label.to_owned()
        } else {
            String::new()
        }
    };
    let normalize_rows = |mut rows: Vec<(String, Vec<i64>)>| {
        rows.retain(|(_, values)| values.iter().any(|value| *value != 0));
        if ![Day, Month].contains(&kind) {
            rows.sort();
        }
        rows
    };
    let actual = report
        .rows
        .iter()
        .map(|row| (label(&row.label), row.values[..columns.len()].iter().map(|value| value.unwrap_or(0)).collect()));
    let expected = table
        .iter()
        .map(|(row, values)| (label(row), columns.iter().map(|id| values.get(id).copied().unwrap_or(0)).collect()));
    assert_eq!(normalize_rows(actual.collect()), normalize_rows(expected.collect()), "{kind:?}, {context}");
    for (id, total) in columns.iter().zip(&report.total.values).filter_map(|(id, total)| Some((id, (*total)?))) {
        assert_eq!(total, table.values().filter_map(|row| row.get(id)).sum::<i64>(), "total {id}, {kind:?}, {context}");
    }
}

#[tokio::test]
async fn every_report_equals_a_plain_sum_over_the_records_and_a_rebuild_changes_nothing() {
    for seed in [1, 2] {
        let (shop, other) = trading::generate_trading(seed).await;
        let model = build_model(&shop).await;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for index in 0..PERIOD_COUNT {
            let (from, to) =
                if index == 0 { (None, None) } else { (draw_period_bound(&mut rng), draw_period_bound(&mut rng)) };
            let period = if to.is_some() && to < from { Period { from: to, to: from } } else { Period { from, to } };
            let till = [&shop.till, &other][index % 2];
            let context = format!("seed {seed}, {period:?}");
            for kind in KINDS {
                let report = reports::get_report(till, kind, period, En, 1000).await.unwrap();
                assert_report_matches(kind, &report, &model.compute_table(kind, period), &context);
            }
            let summary = reports::get_summary(till, period).await.unwrap();
            let days = model.compute_table(Day, period);
            let expected = ["sales", "net", "refunds", "tax", "discounts", "profit"]
                .map(|id| days.values().map(|day| day[id]).sum::<i64>());
            assert_eq!(
                [
                    summary.sales,
                    summary.net.0,
                    summary.refunded.0,
                    summary.tax.0,
                    summary.discounts.0,
                    summary.profit.0
                ],
                expected,
                "{context}"
            );
            let listed =
                sales::list_receipts(till, &form!({ "from": period.from, "to": period.to, "kind": "sale" }), 0, 1000)
                    .await
                    .unwrap();
            assert_eq!(
                listed.receipts.iter().filter(|row| !row.is_void).map(|row| row.total.0).sum::<i64>(),
                summary.total.0,
                "{context}"
            );
        }
        let projections = maintenance::dump_projections(shop.store()).await;
        maintenance::rebuild_projections(shop.store()).await.unwrap();
        assert_eq!(maintenance::dump_projections(shop.store()).await, projections);
    }
}

#[tokio::test]
async fn a_report_notes_missing_costs_and_its_total_includes_truncated_rows() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "10", json!({ "cost": "7" })).await;
    shop.add_product("GUM", "3.21", json!({ "name": "=1+1" })).await;
    shop.create_sale("TEA", 1).await;
    shop.create_sale("GUM", 1).await;
    let report = reports::get_report(&shop, Product, Period::default(), En, 1).await.unwrap();
    assert_eq!((report.rows.len(), report.has_more, report.total.values[1]), (1, true, Some(1321)));
    assert!(report.notes.iter().any(|note| note.contains("3.21")), "{:?}", report.notes);
    let csv =
        reports::export_report(&shop, Product, Period::default(), En, ReportFormat::Csv).await.unwrap().contents.0;
    assert!(String::from_utf8(csv).unwrap().contains("\n'=1+1,1,3.21"));
    for kind in KINDS {
        for (format, start) in [(ReportFormat::Xlsx, "PK"), (ReportFormat::Pdf, "%PDF")] {
            let file = reports::export_report(&shop, kind, Period::default(), Bn, format).await.unwrap();
            assert!(file.contents.0.starts_with(start.as_bytes()), "{}", file.name);
        }
    }
}
