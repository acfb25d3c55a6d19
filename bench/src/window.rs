//! The real window in the large shop: launch, scan to painted line, memory, and the processor when idle.

use std::time::Duration;

use anyhow::Result;
use roshid_tests::window::{VirtualDisplay, Window};
use roshid_till::demo_data::{self, DemoTradingPlan};
use serde_json::{Value, json};

use crate::baselines::Inputs;
use crate::programs::{get_program_path, open_app, run_cli};
use crate::report::{Timings, print_comparison, print_heading, print_result};
use crate::shops::Shops;

const LAUNCH_COUNT: usize = 11;
const IDLE_DURATION: Duration = Duration::from_secs(20);
const SETTLE_DURATION: Duration = Duration::from_secs(5);
/// Linux counts processor time in hundredths of a second.
const TICKS_PER_SECOND: f64 = 100.0;

async fn run_cashier_script(window: &Window<'_>, call: &str, argument: Value) -> Result<Value> {
    window.run_script(&format!("{}\nreturn {call};", include_str!("cashier.js")), argument).await
}

/// Proportional set size, in megabytes.
fn read_pss_megabytes(process: u32) -> f64 {
    let rollup = std::fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap_or_default();
    let kilobytes = rollup.lines().find_map(|line| line.strip_prefix("Pss:")?.trim().strip_suffix(" kB")?.parse().ok());
    kilobytes.unwrap_or(0.0) / 1024.0
}

fn sum_memory(window: &Window) -> f64 {
    window.list_process_ids().into_iter().map(read_pss_megabytes).sum()
}

/// Prints the memory of all the window's processes, and of the first, which is the program's own.
async fn print_memory(window: &Window<'_>, when: &str, empty: f64) {
    tokio::time::sleep(SETTLE_DURATION).await;
    print_comparison(&format!("Memory {when}"), sum_memory(window), "MB", "an empty window", empty);
    print_result(
        "  of which outside the web view",
        window.list_process_ids().into_iter().min().map_or(0.0, read_pss_megabytes),
        "MB",
        "",
    );
}

fn read_cpu_seconds(window: &Window) -> f64 {
    let ticks = |process| {
        let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        // utime and stime are the 12th and 13th fields after the command name.
        let (_, fields) = stat.rsplit_once(") ")?;
        fields.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()
    };
    window.list_process_ids().into_iter().filter_map(ticks).sum::<f64>() / TICKS_PER_SECOND
}

async fn measure_scans(window: &Window<'_>, codes: &[&str], lines_per_sale: usize, label: &str) -> Result<()> {
    let timings = Timings(serde_json::from_value(
        run_cashier_script(window, "sellByScanning(...argument, true)", json!([codes, lines_per_sale])).await?,
    )?);
    let last = Timings(timings.0[timings.0.len().saturating_sub(200)..].to_vec());
    let timings = if lines_per_sale == codes.len() { last } else { timings };
    print_result(
        &format!("Scan to painted line, {label}, p99"),
        timings.get_percentile(99),
        "ms",
        &format!("median {:.0} ms", timings.get_median()),
    );
    Ok(())
}

pub async fn measure(shops: &Shops, inputs: &Inputs) -> Result<()> {
    print_heading("The real window, in the large shop");
    let copy = shops.large.copy().await?;
    let display = VirtualDisplay::start().await?;
    let program = get_program_path("roshid")?;
    // A backup that is due would otherwise start in the middle of this.
    run_cli(&copy.data_directory, &["backup"]).await?;
    let codes: Vec<&str> = inputs.products.iter().map(|product| product.barcode.as_str()).collect();
    let mut empty = Timings::default();
    let mut launches = Timings::default();
    let mut empty_memory = 0.0;
    for code in &codes[..LAUNCH_COUNT] {
        let ready = async {
            let window = display.open(&get_program_path("examples/empty-window")?, &copy.data_directory).await?;
            run_cashier_script(&window, "waitForPaint()", Value::Null).await.map(|_| window)
        };
        let window = empty.measure(ready).await?;
        tokio::time::sleep(SETTLE_DURATION / 2).await;
        empty_memory = sum_memory(&window);
        window.kill().await?;
        let ready = async {
            let window = display.open(&program, &copy.data_directory).await?;
            run_cashier_script(&window, "scanFirstItem(argument)", json!(code)).await.map(|_| window)
        };
        launches.measure(ready).await?.kill().await?;
    }
    print_comparison(
        "Launch to first scan painted (median)",
        launches.get_median(),
        "ms",
        "an empty window",
        empty.get_median(),
    );

    let window = display.open(&program, &copy.data_directory).await?;
    run_cashier_script(&window, "scanFirstItem(argument).then(payCart)", json!(codes[LAUNCH_COUNT])).await?;
    print_memory(&window, "after launch", empty_memory).await;
    // The first thousand sales fill the caches.
    let mut sale_count = 0;
    for sales in [1000, 4000, 5000] {
        run_cashier_script(&window, "sellByScanning(argument, 1, false)", json!(codes[10_000 + sale_count..][..sales]))
            .await?;
        sale_count += sales;
        print_memory(&window, &format!("after {sale_count} sales"), empty_memory).await;
    }
    measure_scans(&window, &codes[1000..1500], 5, "five-line sales").await?;
    measure_scans(&window, &codes[2000..2800], 800, "lines 600 to 800 of a cart").await?;
    let file = copy.data_directory.with_file_name("renamed.csv");
    std::fs::write(&file, inputs.build_catalog_csv(codes.len()).replace("Aisle", "Shelf"))?;
    let file = file.to_string_lossy();
    let data_directory = &copy.data_directory;
    let importing = ["import", "products", &file];
    tokio::try_join!(
        measure_scans(&window, &codes[3000..3300], 5, "during an import of 100,000"),
        run_cli(data_directory, &importing)
    )?;
    let app = open_app(data_directory).await;
    demo_data::generate_demo_trading(
        &*app.get_till().await?,
        DemoTradingPlan { seed: 9, days: 31, sales_per_day: 1000, max_line_count: 9 },
    )
    .await?;
    app.close().await;
    measure_scans(&window, &codes[4000..4300], 5, "during a sync of 30,000").await?;
    print_memory(&window, "after that import and sync", empty_memory).await;

    tokio::time::sleep(IDLE_DURATION).await;
    let before = read_cpu_seconds(&window);
    tokio::time::sleep(IDLE_DURATION).await;
    print_result(
        "Processor when idle, of one core",
        (read_cpu_seconds(&window) - before) / IDLE_DURATION.as_secs_f64() * 100.0,
        "%",
        "",
    );
    window.kill().await
}
