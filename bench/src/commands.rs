//! Every list, report and other command, on both shops: through the window, over HTTP and on the command line.

use anyhow::{Context, Result, ensure};
use chrono::{Days, NaiveDate};
use roshid_tests::window::VirtualDisplay;
use serde_json::{Value, json};

use crate::baselines::Inputs;
use crate::programs::{get_program_path, open_app, run_cli, run_json_command, start_cli_serve};
use crate::report::{Timings, format_rounded, print_heading};
use crate::shops::{Shop, Shops};

const ATTEMPT_COUNT: usize = 5;
/// A placeholder that each attempt replaces with a new uuid.
const UUID_PLACEHOLDER: &str = "FRESH-UUID";

/// A row label and a request.
type LabelledRequest = (String, Value);

async fn build_requests(data_directory: &std::path::Path) -> Result<Vec<LabelledRequest>> {
    let app = open_app(data_directory).await;
    let run = async |command, args| run_json_command(&app, command, &args).await;
    let today: NaiveDate = serde_json::from_value(run("get_session", json!({})).await?["today"].take())?;
    let product = run("search_entry", json!({ "text": "P000001" })).await?["products"][0]["id"].take();
    let customer =
        run("list_customers", json!({ "text": "", "filter": "owing", "offset": 0, "limit": 1 })).await?["customers"][0]
            ["id"]
            .take();
    let sale = run("list_receipts", json!({ "filter": { "kind": "sale" }, "offset": 9, "limit": 1 })).await?["receipts"][0]
        ["uuid"]
        .take();
    let shift = run("list_shifts", json!({ "offset": 1, "limit": 1 })).await?[0]["uuid"].take();
    app.close().await;
    let add_paging = |mut args: Value| {
        args["offset"] = json!(0);
        args["limit"] = json!(100);
        args
    };
    let delivery = json!({ "reason": "received", "note": "", "lines": [{ "product": product, "quantity": "5", "cost": "3", "batch": "" }] });
    let repayment = json!({ "party": { "customer": customer }, "purpose": "repayment", "amount": "1", "method": "cash", "reference": "", "note": "" });
    let mut requests = vec![
        ("get_session", "", json!({})),
        ("get_sync_state", "", json!({})),
        ("get_queue_summary", "", json!({})),
        ("list_product_tiles", "", json!({})),
        ("list_product_tiles", "a category", json!({ "category": "Aisle 3" })),
        ("search_entry", "", json!({ "text": "mango s" })),
        ("list_receipts", "", add_paging(json!({ "filter": {} }))),
        ("list_receipts", "by counter", add_paging(json!({ "filter": { "number": "1234" } }))),
        ("list_receipts", "by customer", add_paging(json!({ "filter": { "customer": customer } }))),
        ("list_receipts", "by product", add_paging(json!({ "filter": { "product": product } }))),
        ("list_receipts", "refunds", add_paging(json!({ "filter": { "kind": "refund" } }))),
        ("list_receipts", "by a cashier with none", add_paging(json!({ "filter": { "staff": "00000000000000ff" } }))),
        ("get_document", "", json!({ "printable": { "type": "record", "uuid": sale }, "language": "bn" })),
        (
            "export_pdf",
            "",
            json!({ "printable": { "type": "record", "uuid": sale }, "language": "bn", "paper": "mm80" }),
        ),
        ("get_returnable_sale", "", json!({ "uuid": sale })),
        ("list_customers", "", add_paging(json!({ "text": "", "filter": "all" }))),
        ("list_customers", "owing", add_paging(json!({ "text": "", "filter": "owing" }))),
        ("list_customers", "typed", add_paging(json!({ "text": "alder", "filter": "all" }))),
        ("get_receivables_total", "", json!({})),
        ("get_statement", "", json!({ "party": { "customer": customer }, "limit": 100 })),
        ("record_payment", "", json!({ "uuid": UUID_PLACEHOLDER, "form": repayment })),
        ("get_open_shift", "", json!({})),
        ("get_shift_report", "", json!({ "uuid": shift })),
        ("list_shifts", "", add_paging(json!({}))),
        ("list_products", "", add_paging(json!({ "filter": {} }))),
        ("list_products", "typed", add_paging(json!({ "filter": { "text": "o" } }))),
        ("list_products", "low stock", add_paging(json!({ "filter": { "status": "low_stock" } }))),
        ("save_product", "", json!({ "uuid": UUID_PLACEHOLDER, "id": product, "form": { "stock": "7" } })),
        ("record_movement", "", json!({ "uuid": UUID_PLACEHOLDER, "form": delivery })),
        ("list_stock_history", "", add_paging(json!({ "id": product }))),
        ("list_expiring_batches", "", json!({ "days": 30 })),
        ("list_data_issues", "", json!({})),
        ("get_summary", "all time", json!({ "period": {} })),
    ]
    .into_iter()
    .map(|(command, case, args)| (format!("{command} {case}"), json!({ "command": command, "args": args })))
    .collect::<Vec<_>>();
    let spans = [
        ("30 days", today.checked_sub_days(Days::new(29))),
        ("365 days", today.checked_sub_days(Days::new(364))),
        ("all time", None),
    ];
    let dated =
        ["day", "hour", "product", "category", "cashier", "tender", "tax", "expenses", "cash_entries", "exceptions"]
            .map(|kind| (kind, &spans[..]));
    for (kind, spans) in dated.into_iter().chain(["customer_dues", "stock_value"].map(|kind| (kind, &spans[2..]))) {
        for (span, from) in spans {
            let args = json!({ "kind": kind, "period": { "from": from }, "language": "en", "limit": 100 });
            requests.push((format!("report {kind}, {span}"), json!({ "command": "get_report", "args": args })));
        }
    }
    Ok(requests)
}

fn serialize_request(request: &Value) -> String {
    request.to_string().replace(UUID_PLACEHOLDER, &uuid::Uuid::new_v4().to_string())
}

/// The median times of each request over HTTP and in the window, and of each command line.
async fn time_shop(shop: &Shop, inputs: &Inputs) -> Result<Vec<(String, [f64; 2])>> {
    let copy = shop.copy().await?;
    let display = VirtualDisplay::start().await?;
    let requests = build_requests(&copy.data_directory).await?;
    let mut rows = Vec::new();
    let (serve_process, address) = start_cli_serve(&copy.data_directory).await?;
    let (url, token) = address.split_once('#').context("no token")?;
    let client = reqwest::Client::builder().no_proxy().build()?;
    for (name, request) in &requests {
        let mut timings = Timings::default();
        for _ in 0..ATTEMPT_COUNT {
            let post = client.post(format!("{url}api/command")).bearer_auth(token).body(serialize_request(request));
            let (status, body) = timings
                .measure(async { Ok(post.send().await.map(|response| (response.status(), response.text()))?) })
                .await?;
            ensure!(status.is_success(), "{name}: {}", body.await?);
        }
        rows.push((name.clone(), [timings.get_median(), f64::NAN]));
    }
    drop(serve_process);
    let window = display.open(&get_program_path("roshid")?, &copy.data_directory).await?;
    window.wait_for_text("#entry", "").await?;
    let script = "const times = [];
        for (const request of argument) {
          const started = performance.now();
          await window.__TAURI_INTERNALS__.invoke('run_command', { request: JSON.parse(request) });
          times.push(performance.now() - started);
        }
        return times;";
    for ((_, request), (_, timings)) in requests.iter().zip(&mut rows) {
        let attempts: Vec<String> = (0..ATTEMPT_COUNT).map(|_| serialize_request(request)).collect();
        timings[1] = Timings(serde_json::from_value(window.run_script(script, json!(attempts)).await?)?).get_median();
    }
    window.kill().await?;
    let sale = copy.data_directory.with_file_name("sale.jsonl");
    let file = copy.data_directory.with_file_name("products.csv");
    std::fs::write(&sale, json!({ "lines": [{ "code": "P000001" }], "tenders": [{ "method": "cash" }] }).to_string())?;
    std::fs::write(&file, inputs.build_catalog_csv(shop.products))?;
    let sale = sale.to_string_lossy();
    let file = file.to_string_lossy();
    let lines: [&[&str]; 8] = [
        &["sell", &sale],
        &["sync"],
        &["queue"],
        &["report"],
        &["search", "mango s"],
        &["export", "products"],
        &["import", "products", &file],
        &["backup"],
    ];
    for line in lines {
        let mut timings = Timings::default();
        for _ in 0..if line[0] == "backup" { 1 } else { ATTEMPT_COUNT } {
            timings.measure(run_cli(&copy.data_directory, line)).await?;
        }
        rows.push((format!("roshid-cli {}", line[0]), [timings.get_median(), f64::NAN]));
    }
    Ok(rows)
}

pub async fn measure(shops: &Shops, inputs: &Inputs) -> Result<()> {
    print_heading("Other commands (ms, medians of five)");
    let small = time_shop(&shops.small, inputs).await?;
    let large = time_shop(&shops.large, inputs).await?;
    println!("  {:<40} {:>12} {:>8} {:>12} {:>8}", "", "small: HTTP", "window", "large: HTTP", "window");
    for ((name, small), (_, large)) in small.into_iter().zip(large) {
        let [small_http, small_window] = small.map(format_rounded);
        let [large_http, large_window] = large.map(format_rounded);
        println!("  {name:<40} {small_http:>12} {small_window:>8} {large_http:>12} {large_window:>8}");
    }
    Ok(())
}
