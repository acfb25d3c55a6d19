//! `report`.

use anyhow::Result;
use roshid_till::Till;
use roshid_till::reports::{Period, get_summary};
use roshid_till::settings::get_overview;
use serde_json::json;

use crate::terminal::print_line;

pub async fn print_summary(till: &Till, period: Period, as_json: bool) -> Result<()> {
    let currency = get_overview(till).await?.settings.currency;
    let summary = get_summary(till, period).await?;
    let report = json!({
        "sales": summary.sales,
        "total": currency.format_plain(summary.total),
        "refunds": summary.refunds,
        "refunded": currency.format_plain(summary.refunded),
        "net": currency.format_plain(summary.net),
        "tax": currency.format_plain(summary.tax),
        "discounts": currency.format_plain(summary.discounts),
        "profit": currency.format_plain(summary.profit),
        "currency": currency.code,
    });
    if as_json {
        return Ok(print_line(report)?);
    }
    for (name, value) in report.as_object().into_iter().flatten() {
        print_line(format!("{name:<10} {}", value.to_string().trim_matches('"')))?;
    }
    Ok(())
}
