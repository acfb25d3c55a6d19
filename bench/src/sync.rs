//! Importing, a new till's first pull, and draining a backlog: whole processes, against the real server.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use roshid_tests::OWNER;
use roshid_till::sales::{self, Order, OrderLine, TenderInput};

use crate::baselines::{Baselines, Inputs};
use crate::programs::{Server, open_app, run_cli};
use crate::relay::Relay;
use crate::report::{Timings, print_comparison, print_heading, print_result};

const BACKLOG_SIZE: u32 = 10_000;
const ROUND_COUNT: usize = 3;

/// Five-line sales of random products, as in the baselines.
async fn create_backlog(data_directory: &Path, inputs: &Inputs, rng: &mut Xoshiro256PlusPlus) -> Result<()> {
    let app = open_app(data_directory).await;
    let till = app.get_till().await?;
    for _ in 0..BACKLOG_SIZE {
        let products: Vec<_> = inputs.products.sample(rng, 5).collect();
        let line = |code: &str, quantity: u32| OrderLine {
            code: code.into(),
            quantity: Some(quantity.to_string()),
            price: None,
        };
        let lines = products.into_iter().map(|product| line(&product.id, rng.random_range(1..=3))).collect();
        let tenders =
            vec![TenderInput { method: if rng.random() { "cash" } else { "card" }.into(), ..TenderInput::default() }];
        sales::sell_order(&till, &Order { uuid: None, lines, tenders }).await?;
    }
    app.close().await;
    Ok(())
}

pub async fn measure(inputs: &Inputs, baselines: &Baselines) -> Result<()> {
    print_heading("Syncing (medians of three)");
    let directory = tempfile::tempdir()?;
    let server = Server::start(&directory.path().join("server.db")).await?;
    let file = directory.path().join("products.csv");
    let (relay, url) = Relay::start(&server.url).await?;
    std::fs::write(&file, inputs.build_catalog_csv(inputs.products.len()))?;
    let mut imports = Timings::default();
    let mut pulls = Timings::default();
    let data_directory = directory.path().join("till0");
    for round in 0..ROUND_COUNT {
        let data_directory = directory.path().join(format!("till{round}"));
        run_cli(&data_directory, &["sign-in", &url, OWNER]).await?;
        imports.measure(run_cli(&data_directory, &["import", "products", &file.to_string_lossy()])).await?;
    }
    print_result("Import 100,000 products with stock", imports.get_median() / 1000.0, "s", "");
    run_cli(&data_directory, &["sync"]).await?;
    for round in 0..ROUND_COUNT {
        let new_directory = directory.path().join(format!("new{round}"));
        let joining = async {
            run_cli(&new_directory, &["sign-in", &url, OWNER])
                .await
                .and(run_cli(&new_directory, &["search", "mango syrup"]).await)
        };
        ensure!(!pulls.measure(joining).await?.is_empty(), "the new till finds nothing");
    }
    let baseline_value = baselines.run("rxdb-pull")?.get(("figure", "first pull"), "seconds");
    print_comparison(
        "A new till pulls 100,000 products and searches them",
        pulls.get_median() / 1000.0,
        "s",
        "RxDB",
        baseline_value,
    );

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut sale_count = 0;
    let indexeddb = baselines.run("indexeddb-batched")?;
    let rxdb = baselines.run("rxdb")?;
    let pouchdb = baselines.run("pouchdb")?;
    for delay in [0, 300] {
        let mut drains = Timings::default();
        relay.delay_millis.store(delay, Relaxed);
        for _ in 0..ROUND_COUNT {
            create_backlog(&data_directory, inputs, &mut rng).await?;
            relay.bytes_up.store(0, Relaxed);
            drains.measure(run_cli(&data_directory, &["sync"])).await?;
            sale_count += u64::from(BACKLOG_SIZE);
            ensure!(server.count_sales().await? == sale_count, "the server must hold every sale once");
        }
        let label = format!("Drain 10,000 five-line sales, {delay} ms a request");
        let rate = f64::from(BACKLOG_SIZE) / drains.get_median() * 1000.0;
        for (name, results) in [("IndexedDB in one POST", &indexeddb), ("RxDB", &rxdb), ("PouchDB", &pouchdb)] {
            print_comparison(&label, rate, "sales/s", name, results.get(("delay_ms", delay), "sales_per_s"));
        }
    }
    let bytes = relay.bytes_up.load(Relaxed) as f64 / f64::from(BACKLOG_SIZE);
    print_comparison(
        "Bytes sent for each sale",
        bytes,
        "bytes",
        "IndexedDB in one POST",
        indexeddb.get(("delay_ms", 0), "up_bytes_per_sale"),
    );
    Ok(())
}
