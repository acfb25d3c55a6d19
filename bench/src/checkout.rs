//! Checkout latency, measured around the window's own commands: recording a sale, and each keystroke of a search.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use roshid_app::App;
use roshid_till::catalog;
use roshid_till::demo_data::{self, DemoTradingPlan};
use serde_json::json;

use crate::baselines::{Baselines, Inputs, Product};
use crate::programs::{open_app, run_json_command};
use crate::report::{Timings, print_comparison, print_heading, print_result};
use crate::shops::Shops;

const SALE_COUNT: usize = 2000;

async fn measure_sales(app: &App, products: &[Product], label: &str, baseline_value: f64) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut scans = Timings::default();
    let mut payments = Timings::default();
    for _ in 0..SALE_COUNT {
        let mut cart = json!(null);
        for product in products.sample(&mut rng, 5) {
            cart = scans
                .measure(run_json_command(
                    app,
                    "submit_item_entry",
                    &json!({ "text": product.barcode, "scanned": true }),
                ))
                .await?["cart"]["uuid"]
                .take();
        }
        payments
            .measure(run_json_command(app, "pay_cart", &json!({ "cart": cart, "tenders": [{ "method": "cash" }] })))
            .await?;
    }
    print_comparison(
        &format!("Record a sale, {label}, p99"),
        payments.get_percentile(99),
        "ms",
        "IndexedDB, strict",
        baseline_value,
    );
    print_result("  its median", payments.get_median(), "ms", "");
    print_result("  a scan, saved to the cart, p99", scans.get_percentile(99), "ms", "");
    Ok(())
}

pub async fn measure(shops: &Shops, inputs: &Inputs, baselines: &Baselines) -> Result<()> {
    print_heading("At the counter");
    let commit_latency = baselines.run("floor")?.get(("figure", "sqlite commit"), "p99_ms");
    print_result("This disk: a one-row durable commit in SQLite, p99", commit_latency, "ms", "");
    let baseline_value = baselines.run("indexeddb")?.get(("figure", "record sale"), "p99_ms");
    let small = shops.small.copy().await?;
    measure_sales(
        &open_app(&small.data_directory).await,
        &inputs.products[..shops.small.products],
        "small shop",
        baseline_value,
    )
    .await?;

    let large = shops.large.copy().await?;
    let app = open_app(&large.data_directory).await;
    measure_sales(&app, &inputs.products, "large shop", baseline_value).await?;
    let mut indexing = Timings::default();
    let mut keystrokes = Timings::default();
    indexing.measure(async { Ok(catalog::build_search_index(&*app.get_till().await?).await?) }).await?;
    for text in &inputs.keystrokes {
        let found = keystrokes.measure(run_json_command(&app, "search_entry", &json!({ "text": text }))).await?;
        ensure!(found["products"][0].is_object(), "{text:?} finds nothing");
    }
    let flexsearch = baselines.run("search")?;
    let get_flexsearch_value = |name| flexsearch.get(("figure", "flexsearch"), name);
    print_comparison(
        "Search 100,000 products, each keystroke, p99",
        keystrokes.get_percentile(99),
        "ms",
        "FlexSearch",
        get_flexsearch_value("p99_ms"),
    );
    print_comparison(
        "  building the index, in the background at launch",
        indexing.get_median(),
        "ms",
        "FlexSearch",
        get_flexsearch_value("build_ms"),
    );

    demo_data::generate_demo_trading(
        &*app.get_till().await?,
        DemoTradingPlan { seed: 8, days: 101, sales_per_day: 1000, max_line_count: 9 },
    )
    .await?;
    measure_sales(&app, &inputs.products, "large shop with 100,000 queued", baseline_value).await?;
    let mut lists = Timings::default();
    for _ in 0..5 {
        let no_arguments = json!({});
        let list_arguments = json!({ "list": "waiting", "limit": 100 });
        let load_lists = async {
            Ok(tokio::try_join!(
                run_json_command(&app, "get_queue_summary", &no_arguments),
                run_json_command(&app, "list_queue_items", &list_arguments)
            )?
            .0)
        };
        ensure!(
            lists.measure(load_lists).await?["total"]["sales"].as_u64() >= Some(100_000),
            "too few sales are queued"
        );
    }
    print_result("The Sync screen's lists with 100,000 queued", lists.get_median(), "ms", "");
    Ok(())
}
