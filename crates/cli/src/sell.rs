//! `sell`: one sale a line, each committed before its answer is printed.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use roshid_app::App;
use roshid_domain::records::MAX_RECORD_BYTES;
use roshid_till::sales::{self, CheckoutResult, Order};
use roshid_till::settings;
use serde_json::json;

use crate::terminal::print_line;

/// The parser's complaint may quote a field as long as the line.
const MAX_QUOTED_CHARS: usize = 300;

pub async fn sell_orders(app: &App, path: &Path) -> Result<()> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
    };
    // Windows tools save text with a byte-order mark, some of them as UTF-16.
    let mut input = BufReader::new(
        encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source),
    );
    let currency = settings::get_overview(&*app.get_till().await?).await?.settings.currency;
    let mut line = Vec::new();
    for number in 1_u64.. {
        line.clear();
        if (&mut input).take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if let Some(CheckoutResult { uuid, number, total, change, .. }) =
            sell_line(app, &line).await.with_context(|| format!("line {number}"))?
        {
            print_line(
                json!({ "uuid": uuid, "number": number, "total": currency.format_plain(total), "change": currency.format_plain(change) }),
            )?;
        }
    }
    Ok(())
}

async fn sell_line(app: &App, line: &[u8]) -> Result<Option<CheckoutResult>> {
    ensure!(line.len() <= MAX_RECORD_BYTES, "it is longer than {MAX_RECORD_BYTES} bytes");
    if line.trim_ascii().is_empty() {
        return Ok(None);
    }
    let order: Order = serde_json::from_slice(line.trim_ascii_end())
        .map_err(|error| anyhow::anyhow!("it is not a sale in JSON: {:.MAX_QUOTED_CHARS$}", error.to_string()))?;
    crate::recovery::retry_after_repair(app, true, async || {
        Ok(Some(sales::sell_order(&*app.get_till().await?, &order).await?))
    })
    .await
}
