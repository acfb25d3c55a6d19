//! `import`, `export` and `search`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use roshid_spreadsheets::{DecimalMark, ImportOptions, MAX_FILE_BYTES};
use roshid_till::catalog::{self, ProductView};
use roshid_till::files::SheetFormat;
use roshid_till::imports::ImportCounts;
use roshid_till::{Till, customers, settings};
use serde_json::json;

use crate::arguments::{Listing, Mark};
use crate::terminal::{print_line, sanitize_text};

pub async fn import_file(till: &Till, listing: Listing, path: &Path, mark: Option<Mark>) -> Result<()> {
    let mut file = Vec::new();
    // One byte past the limit is enough for the reader to refuse the file.
    let read = File::open(path).and_then(|source| source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut file));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let decimal_mark =
        mark.map(|mark| if matches!(mark, Mark::Point) { DecimalMark::Point } else { DecimalMark::Comma });
    let options = ImportOptions { decimal_mark, ..ImportOptions::default() };
    let imported = match listing {
        Listing::Products => catalog::import_products(till, file, options).await,
        Listing::Customers => customers::import_customers(till, file, options).await,
    };
    let ImportCounts { added, changed, unchanged, .. } = imported.context("nothing was imported")?;
    eprintln!("{added} added, {changed} changed, {unchanged} unchanged.");
    Ok(())
}

pub async fn export_file(till: &Till, listing: Listing, xlsx: bool) -> Result<()> {
    let format = if xlsx { SheetFormat::Xlsx } else { SheetFormat::Csv };
    let file = match listing {
        Listing::Products => catalog::export_products(till, format).await?,
        Listing::Customers => customers::export_customers(till, format).await?,
    };
    let mut out = std::io::stdout().lock();
    Ok(out.write_all(&file.contents.0).and_then(|()| out.flush())?)
}

pub async fn search_products(till: &Till, text: &str, json: bool) -> Result<()> {
    let currency = settings::get_overview(till).await?.settings.currency;
    let mut rows = Vec::new();
    for ProductView { product, stock, .. } in catalog::search_products(till, text).await? {
        let (price, (name, name_bn)) =
            (product.price.map(|price| currency.format_plain(price)), product.get_full_names());
        if !json {
            print_line(sanitize_text(&format!(
                "{:<16} {:>12}  {name}",
                product.sku,
                price.as_deref().unwrap_or("open")
            )))?;
        }
        let stock = stock.map(|stock| stock.to_string());
        rows.push(json!({ "sku": product.sku, "name": name, "name_bn": name_bn, "price": price, "stock": stock }));
    }
    if json {
        print_line(json!(rows))?;
    }
    Ok(())
}
