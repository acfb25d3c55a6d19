//! The demo shop: a real till and a real server in a directory of their own, which leaving the demo removes.

mod practice;

use std::fs;

use roshid_documents::Language;
use roshid_domain::records::{Role, StockReason};
use roshid_domain::{ErrorCode, Result, country};
use roshid_till::demo_data::{self, DemoTradingPlan};
use roshid_till::inventory::{self, MovementForm, MovementLine};
use roshid_till::staff::{self, StaffForm};
use roshid_till::suppliers::{self, SupplierForm};
use roshid_till::{Till, catalog, customers, settings};

use crate::app::App;
use crate::session::{Session, get_session};
use crate::setup::create_local_shop;

pub use self::practice::*;

const GROCERY: &str = include_str!("grocery.csv");

const CUSTOMERS: &str = include_str!("customers.csv");

const CATEGORIES: [(&str, &str); 6] = [
    (",Rice and dal,", ",চাল-ডাল,"),
    (",Oil and spices,", ",তেল-মসলা,"),
    (",Fresh,", ",তাজা,"),
    (",Drinks,", ",পানীয়,"),
    (",Snacks,", ",নাশতা,"),
    (",Household,", ",ঘরের জিনিস,"),
];

/// Products have two names but one category, which is in the language that the demo was started in.
fn build_product_file(language: Language) -> Vec<u8> {
    let translated = CATEGORIES.iter().filter(|_| language == Language::Bn);
    translated.fold(GROCERY.to_owned(), |file, (english, bengali)| file.replace(english, bengali)).into()
}

pub async fn start_demo(app: &App, language: Language) -> Result<()> {
    let _setup_guard = app.setup_lock.lock().await;
    ErrorCode::Invalid.ensure(matches!(get_session(app).await?, Session::FirstRun), "this till has a shop already")?;
    app.reopen_data(async || Ok(roshid_store::files::create_private_directory(&app.get_demo_directory())?)).await?;
    let result = populate_demo(app, language).await;
    if result.is_err() {
        remove_demo(app).await?;
    }
    result
}

async fn populate_demo(app: &App, language: Language) -> Result<()> {
    let [shop, owner, manager, cashier, wholesaler] = match language {
        Language::En => ["Demo Grocery", "Owner", "Manager", "Cashier", "Bazar Wholesale"],
        Language::Bn => ["নমুনা মুদি দোকান", "মালিক", "ম্যানেজার", "ক্যাশিয়ার", "বাজার পাইকারি"],
    };
    let settings = roshid_domain::records::Settings { lock_minutes: 0, ..country::build_country_settings(shop, "BD")? };
    let (till, _) = create_local_shop(&*app.get_data().await?, settings, owner, "1111").await?;
    for (name, role, pin) in [(manager, Role::Manager, "2222"), (cashier, Role::Cashier, "3333")] {
        staff::save_staff(
            &till,
            till.generate_uuid(),
            None,
            StaffForm { name: name.into(), role, pin: pin.into(), archived: false },
        )
        .await?;
    }
    customers::import_customers(&till, CUSTOMERS.into(), Default::default()).await?;
    catalog::import_products(&till, build_product_file(language), Default::default()).await?;
    record_demo_delivery(&till, wholesaler).await?;
    demo_data::generate_demo_trading(
        &till,
        DemoTradingPlan { seed: 1, days: 92, sales_per_day: 36, max_line_count: 5 },
    )
    .await?;
    // Counts the shelves again, so that they hold what the file says whatever was delivered and sold.
    catalog::import_products(&till, build_product_file(language), Default::default()).await?;
    Ok(())
}

pub(crate) async fn leave_demo(app: &App) -> Result<()> {
    let _setup_guard = app.setup_lock.lock().await;
    remove_demo(app).await
}

async fn remove_demo(app: &App) -> Result<()> {
    let demo = app.get_demo_directory();
    ErrorCode::Invalid.ensure(demo.exists(), "this is not the demo shop")?;
    app.reopen_data(async || Ok(fs::remove_dir_all(demo)?)).await
}

/// A supplier who is owed for a delivery, some of which is close to its expiry date.
async fn record_demo_delivery(till: &Till, name: &str) -> Result<()> {
    let supplier = suppliers::save_supplier(
        till,
        till.generate_uuid(),
        None,
        SupplierForm { name: Some(name.into()), ..Default::default() },
    )
    .await?;
    let (today, mut lines) = (settings::get_overview(till).await?.today, Vec::new());
    for (sku, quantity, days) in
        [("MILK-500", "24", 3), ("BREAD", "12", 2), ("CAKE", "20", 12), ("OIL-SOY-1", "48", 300)]
    {
        let (quantity, expiry) = (quantity.into(), today.checked_add_days(chrono::Days::new(days)));
        let product = catalog::search_products(till, sku).await?.into_iter().next();
        lines.extend(product.map(|view| MovementLine {
            product: view.id,
            quantity,
            cost: String::new(),
            batch: String::new(),
            expiry,
        }));
    }
    let delivery = MovementForm { reason: StockReason::Received, supplier: Some(supplier), lines, note: String::new() };
    Ok(inventory::record_movement(till, till.generate_uuid(), &delivery).await?)
}
