//! The two seeded shops: a corner grocery, and a large shop with ten years of history.

use std::path::{Path, PathBuf};

use anyhow::Result;
use roshid_app::setup;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::runner;
use roshid_tests::{OWNER, PASSWORD, copy_directory};
use roshid_till::demo_data::{self, DemoTradingPlan};
use roshid_till::{catalog, customers};
use tempfile::TempDir;

use crate::baselines::Inputs;
use crate::programs::{Server, open_app, run_cli};
use crate::report::{print_heading, print_result};

pub struct Shop {
    pub name: &'static str,
    pub products: usize,
    customers: usize,
    trading: DemoTradingPlan,
    directory: PathBuf,
}

pub struct Shops {
    pub small: Shop,
    pub large: Shop,
}

/// A copy of a shop to work on, signed in to a copy of its server.
pub struct ShopCopy {
    pub data_directory: PathBuf,
    _server: Server,
    _directory: TempDir,
}

impl Shops {
    pub async fn build(directory: &Path, inputs: &Inputs) -> Result<Self> {
        print_heading("The shops");
        let shop = |name, products, customers, days, sales_per_day| Shop {
            name,
            products,
            customers,
            trading: DemoTradingPlan { seed: 7, days, sales_per_day, max_line_count: 9 },
            directory: directory.join(name),
        };
        let shops = Self { small: shop("small", 500, 50, 30, 100), large: shop("large", 100_000, 20_000, 3653, 276) };
        for shop in [&shops.small, &shops.large] {
            shop.build(inputs).await?;
        }
        Ok(shops)
    }
}

fn sum_file_sizes(directory: &Path) -> u64 {
    let size = |entry: std::fs::DirEntry| {
        if entry.path().is_dir() {
            sum_file_sizes(&entry.path())
        } else {
            entry.metadata().map_or(0, |file| file.len())
        }
    };
    std::fs::read_dir(directory).into_iter().flatten().flatten().map(size).sum()
}

impl Shop {
    async fn build(&self, inputs: &Inputs) -> Result<()> {
        let marker_path = self.directory.join("finished");
        let data_directory = self.directory.join("till");
        if !marker_path.exists() {
            let _ = std::fs::remove_dir_all(&self.directory);
            std::fs::create_dir_all(self.directory.join("server"))?;
            let server = Server::start(&self.directory.join("server/server.db")).await?;
            let app = open_app(&data_directory).await;
            setup::sign_in(&app, &server.url, OWNER, PASSWORD).await?;
            let till = app.get_till().await?;
            runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
            let names = inputs.products.iter().take(self.customers).enumerate();
            let customers: String = names
                .map(|(index, product)| {
                    format!("{} {index},010{index:08}\n", product.name.split(' ').next().unwrap_or_default())
                })
                .collect();
            customers::import_customers(&till, format!("name,phone\n{customers}").into(), Default::default()).await?;
            catalog::import_products(&till, inputs.build_catalog_csv(self.products).into(), Default::default()).await?;
            demo_data::generate_demo_trading(&till, self.trading).await?;
            runner::sync_once(till.sync_client(), REQUEST_TIMEOUT).await?;
            app.close().await;
            std::fs::write(&marker_path, server.count_sales().await?.to_string())?;
        }
        let sales: f64 = std::fs::read_to_string(marker_path)?.parse()?;
        print_result(
            &format!("The {} shop: {} products, {} customers", self.name, self.products, self.customers),
            sales,
            "sales",
            "",
        );
        for machine in ["till", "server"] {
            print_result(
                &format!("  disk for each sale, on the {machine}"),
                sum_file_sizes(&self.directory.join(machine)) as f64 / sales,
                "bytes",
                "",
            );
        }
        Ok(())
    }

    pub async fn copy(&self) -> Result<ShopCopy> {
        let directory = TempDir::new_in(self.directory.parent().unwrap_or(&self.directory))?;
        copy_directory(&self.directory, directory.path())?;
        // Flushes the copy to disk, so that its writeback does not slow the measurements.
        std::process::Command::new("sync").status()?;
        let data_directory = directory.path().join("till");
        let server = Server::start(&directory.path().join("server/server.db")).await?;
        run_cli(&data_directory, &["sign-in", &server.url, OWNER]).await?;
        Ok(ShopCopy { data_directory, _server: server, _directory: directory })
    }
}
