//! The fixture of most tests: a server, a proxy in front of it, and one till that has synced its catalog.

use roshid_domain::ProductId;
use roshid_server::PolicyChange;
use roshid_tests::{Proxy, TestServer, TestTill, TillTestExt};
use roshid_till::catalog::ProductForm;
use roshid_till::queue::QueueList;
use roshid_till::{Till, shifts};

/// The price of one RICE, in minor units.
pub const RICE_PRICE: i64 = 7000;

pub struct Shop {
    pub server: TestServer,
    pub proxy: Proxy,
    pub till: TestTill,
    pub rice: ProductId,
}

impl Shop {
    /// The shop has 100,000 RICE at 70, one OIL at 355, and an open shift.
    pub async fn open() -> Self {
        let server = TestServer::start().await;
        let proxy = Proxy::start(&server.get_url()).await;
        let till = TestTill::join(&proxy.url).await;
        let rice = seed_shop(&till).await;
        till.sync_fully().await;
        Self { server, proxy, till, rice }
    }

    /// Adds a synced till that connects to the server directly, not through the proxy.
    pub async fn add_till(&self) -> TestTill {
        let till = TestTill::join(&self.server.get_url()).await;
        till.sync_fully().await;
        till
    }

    pub async fn refuse_oversells(&self) {
        self.server.change_policy(PolicyChange { refuse_oversell: Some(true), ..PolicyChange::default() }).await;
    }

    /// Syncs the first till and `others`, and asserts that all have equal projections, and `totals` as their sale count
    /// and total.
    pub async fn assert_converged(&self, others: &[&TestTill], totals: (i64, i64)) {
        let tills = [&[&self.till], others].concat();
        for till in tills.iter().chain(&tills) {
            till.sync_fully().await;
        }
        assert_eq!(self.server.get_sales_totals().await, totals);
        for till in tills {
            assert_eq!(till.get_sales_totals().await, totals);
            assert_eq!(till.dump_active_projections().await, self.till.dump_active_projections().await);
        }
    }
}

pub async fn seed_shop(till: &Till) -> ProductId {
    shifts::open_shift(till, till.generate_uuid(), "100").await.expect("a shift");
    till.create_product("OIL", "355", "1").await;
    till.create_product("RICE", "70", "100000").await
}

/// Makes `sale_count` sales of one RICE, and returns their receipt numbers.
pub async fn sell_rice(till: &Till, sale_count: usize) -> Vec<String> {
    let mut numbers = Vec::new();
    for _ in 0..sale_count {
        numbers.push(till.create_sale("RICE", 1).await.number);
    }
    numbers
}

pub fn compute_rice_totals(count: i64) -> (i64, i64) {
    (count, count * RICE_PRICE)
}

/// The result of `list_queued_sales` for `count` sales in `list` with the error `code`.
pub fn repeat_queue_state(count: usize, list: QueueList, code: &str) -> Vec<(QueueList, String)> {
    vec![(list, code.into()); count]
}

pub fn build_name_form(name: &str) -> ProductForm {
    ProductForm { name: Some(name.into()), ..ProductForm::default() }
}

pub fn build_price_form(price: &str) -> ProductForm {
    ProductForm { price: Some(price.into()), ..ProductForm::default() }
}

pub fn build_stock_form(stock: &str) -> ProductForm {
    ProductForm { stock: Some(stock.into()), ..ProductForm::default() }
}
