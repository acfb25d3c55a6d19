//! The alternatives in bench/baselines, and the inputs that they share with Roshid.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

fn run_node(script: &str, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("node")
        .current_dir("bench/baselines")
        .arg(script)
        .args(arguments)
        .stderr(Stdio::piped())
        .output()?;
    ensure!(output.status.success(), "{script} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Product {
    pub id: String,
    pub barcode: String,
    pub name: String,
    price: u32,
    tax_rate: u32,
}

#[derive(Deserialize)]
pub struct Inputs {
    pub products: Vec<Product>,
    pub keystrokes: Vec<String>,
}

impl Inputs {
    pub fn load() -> Result<Self> {
        Ok(serde_json::from_slice(&run_node("inputs.mjs", &[])?)?)
    }

    /// The first `count` products as CSV, each with a cost, a category and stock.
    pub fn build_catalog_csv(&self, count: usize) -> String {
        let row = |(index, Product { id, barcode, name, price, tax_rate }): (usize, &Product)| {
            let cost = f64::from(price * 4 / 5) / 100.0;
            let price = f64::from(*price) / 100.0;
            format!(
                "{id},{name},{barcode},{price:.2},{cost:.2},{},Aisle {},{}\n",
                tax_rate / 100,
                index % 40,
                index % 500
            )
        };
        let rows: String = self.products.iter().take(count).enumerate().map(row).collect();
        format!("sku,name,barcode,price,cost,tax_rate,category,stock\n{rows}")
    }
}

pub struct Baselines {
    pub is_skipped: bool,
}

/// The JSON lines that one baseline printed.
pub struct BaselineResults(Vec<Value>);

impl Baselines {
    pub fn run(&self, name: &str) -> Result<BaselineResults> {
        let stdout = if self.is_skipped { Vec::new() } else { run_node("run.mjs", &[name])? };
        Ok(BaselineResults(serde_json::Deserializer::from_slice(&stdout).into_iter().collect::<Result<_, _>>()?))
    }
}

impl BaselineResults {
    /// The member `name` of the first line in which `key` equals `value`, or NaN if there is none.
    pub fn get(&self, (key, value): (&str, impl Into<Value>), name: &str) -> f64 {
        let value = value.into();
        self.0.iter().find(|line| line[key] == value).and_then(|line| line[name].as_f64()).unwrap_or(f64::NAN)
    }
}
