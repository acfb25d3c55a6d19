//! Back-office actions: the catalog, stock, accounts, the drawer and shifts.

use anyhow::{Result, ensure};
use roshid_domain::records::{CASH, CashReason, Party, PaymentPurpose, StockReason};
use roshid_domain::{CustomerId, ErrorCode, ProductId, Quantity};
use roshid_till::Till;
use roshid_till::accounts::{self, PaymentForm};
use roshid_till::catalog::{self, ProductForm, ProductView};
use roshid_till::customers::{self, CustomerForm};
use roshid_till::inventory::{self, MovementForm, MovementLine};
use roshid_till::shifts::{self, CashCount, CashForm};
use roshid_till::suppliers::{self, SupplierForm};

use super::model::{ExpectedEffect, StockEffect};
use super::{COMMAND_CRASH_ODDS, Simulation, allow_errors};

/// Small, so that the tills often change the same product between syncs.
const PRODUCT_COUNT: usize = 8;
const CUSTOMER_COUNT: usize = 3;
/// Minor units in one taka.
const TAKA: i64 = 100;

/// A product or a customer that the shop began with, and the duplicates of it that tills have added.
#[derive(Debug, Clone)]
pub struct DuplicateGroup<Id> {
    pub id: Id,
    pub sku: String,
    pub duplicates: Vec<Id>,
}

/// The two fields that tills edit.
pub fn get_edited_fields(view: &ProductView) -> [String; 2] {
    [view.product.name.clone(), format!("{:?}", view.product.price)]
}

impl Simulation {
    pub(super) async fn create_catalog(&mut self) -> Result<()> {
        for product_index in 0..PRODUCT_COUNT {
            let sku = format!("P{product_index}");
            let id = self.add_product(0, format!("P{product_index}")).await?;
            self.products.push(DuplicateGroup { id, sku, duplicates: Vec::new() });
            self.count_stock(0, product_index).await?;
        }
        for _ in 0..CUSTOMER_COUNT {
            let id = self.add_customer(0).await?;
            self.customers.push(DuplicateGroup { id, sku: String::new(), duplicates: Vec::new() });
        }
        let till = self.tills[0].get_till()?;
        let name = Some("Wholesaler".into());
        self.supplier_id =
            suppliers::save_supplier(&till, till.generate_uuid(), None, SupplierForm { name, ..Default::default() })
                .await?;
        Ok(())
    }

    /// Returns a number that no name or price has used.
    fn next_unique_value(&mut self) -> i64 {
        self.last_value += 1;
        self.last_value
    }

    async fn add_product(&mut self, till_index: usize, sku: String) -> Result<ProductId> {
        let uuid = self.rng.next_uuid();
        let value = self.next_unique_value();
        let [name, sku, price] = [format!("Good {value}"), sku, format!("{value}.25")].map(Some);
        let form = ProductForm { name, sku, price, ..ProductForm::default() };
        Ok(catalog::save_product(&*self.tills[till_index].get_till()?, uuid, None, form).await?.id)
    }

    async fn add_customer(&mut self, till_index: usize) -> Result<CustomerId> {
        let uuid = self.rng.next_uuid();
        let form =
            CustomerForm { name: Some(format!("Customer {}", self.next_unique_value())), ..CustomerForm::default() };
        Ok(self
            .run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
                customers::save_customer(till, uuid, None, form.clone()).await
            })
            .await?
            .id)
    }

    /// Returns a random customer that `till` knows, or the one that it was merged into.
    pub(super) async fn choose_customer(&mut self, till: &Till) -> Result<CustomerId> {
        let DuplicateGroup { id, duplicates, .. } = self.rng.choose(&self.customers);
        let chosen_id = self.rng.choose(&[duplicates, vec![id]].concat());
        Ok(allow_errors(&[ErrorCode::NotFound], customers::get_customer(till, chosen_id).await)?
            .map_or(id, |view| view.id))
    }

    pub(super) async fn edit_product(&mut self, till_index: usize) -> Result<()> {
        let id = self.rng.choose(&self.products).id;
        let field = self.rng.next_below(2);
        let value = self.next_unique_value();
        let form = match field {
            0 => ProductForm { name: Some(format!("Good {value}")), ..ProductForm::default() },
            _ => ProductForm { price: Some(format!("{value}.25")), ..ProductForm::default() },
        };
        let uuid = self.rng.next_uuid();
        let before = get_edited_fields(&catalog::get_product(&*self.tills[till_index].get_till()?, id).await?);
        let after = self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
            catalog::save_product(till, uuid, Some(id), form.clone()).await
        });
        ensure!(get_edited_fields(&after.await?)[field] != before[field], "an edit had no effect on its own till");
        self.model.overwrite(till_index, id, before[field].clone());
        self.event_counts.increment("edits");
        Ok(())
    }

    pub(super) async fn add_duplicates(&mut self, till_index: usize) -> Result<()> {
        let sku = format!("T{}", self.next_unique_value());
        let product = self.add_product(till_index, sku).await?;
        let customer = self.add_customer(till_index).await?;
        self.products[self.rng.next_below(PRODUCT_COUNT)].duplicates.push(product);
        self.customers[self.rng.next_below(CUSTOMER_COUNT)].duplicates.push(customer);
        Ok(())
    }

    pub(super) async fn merge_duplicates(&mut self, till_index: usize) -> Result<()> {
        let till = self.tills[till_index].get_till()?;
        let mut results = Vec::new();
        for DuplicateGroup { id, duplicates, .. } in self.products.iter().filter(|_| self.rng.one_in(2)) {
            if let Some(duplicate) = duplicates.last() {
                results.push(catalog::merge_products(&till, *id, *duplicate).await);
            }
        }
        for DuplicateGroup { id, duplicates, .. } in self.customers.iter().filter(|_| self.rng.one_in(2)) {
            if let Some(duplicate) = duplicates.last() {
                results.push(customers::merge_customers(&till, *id, *duplicate).await);
            }
        }
        for result in results {
            if allow_errors(&[ErrorCode::NotFound], result)?.is_some() {
                self.event_counts.increment("merges");
            }
        }
        Ok(())
    }

    /// Product 0 is kept scarce, so that a shop which rejects oversells has some to reject.
    fn draw_stock_level(&mut self, product_index: usize) -> i64 {
        self.rng.next_up_to(self.config.max_burst_size * if product_index == 0 { 20 } else { 100 })
            + 400 * (product_index * self.config.max_burst_size) as i64
    }

    pub(super) async fn count_stock(&mut self, till_index: usize, product_index: usize) -> Result<()> {
        let till = self.tills[till_index].get_till()?;
        let DuplicateGroup { id, duplicates, .. } = self.products[product_index].clone();
        let uuid = till.generate_uuid();
        let level = self.draw_stock_level(product_index);
        let mut stock = vec![(id, StockEffect::Counted(level))];
        for duplicate in duplicates {
            let view = allow_errors(&[ErrorCode::NotFound], catalog::get_product(&till, duplicate).await)?;
            stock.extend(view.and_then(|view| view.product.merged_into).map(|_| (duplicate, StockEffect::Counted(0))));
        }
        let form = ProductForm { stock: Some(level.to_string()), ..ProductForm::default() };
        let view = self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
            catalog::save_product(till, uuid, Some(id), form.clone()).await
        });
        let actual = view.await?.stock;
        ensure!(actual == Some(Quantity(level * Quantity::ONE.0)), "a count of {level} left {actual:?}");
        self.confirm_record(till_index, "counts", ExpectedEffect { stock, ..ExpectedEffect::new(uuid) })
    }

    pub(super) async fn move_stock(&mut self, till_index: usize) -> Result<()> {
        let (reason, name, sign, due_sign) = self.rng.choose(&[
            (StockReason::Received, "deliveries", 1, 1),
            (StockReason::Returned, "returns to the supplier", -1, -1),
            (StockReason::Wasted, "wastage entries", -1, 0),
        ]);
        let product = self.rng.choose(&self.products).id;
        let units = self.rng.next_up_to(20);
        let cost = self.rng.next_up_to(50);
        let quantity = units.to_string();
        let batch = String::new();
        let lines = vec![MovementLine { product, quantity, cost: cost.to_string(), batch, expiry: None }];
        let form = MovementForm { reason, supplier: Some(self.supplier_id), lines, note: String::new() };
        let uuid = self.rng.next_uuid();
        self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
            inventory::record_movement(till, uuid, &form).await
        })
        .await?;
        let stock = vec![(product, StockEffect::Moved(sign * units))];
        let due = (self.supplier_id.0, due_sign * units * cost * TAKA);
        self.confirm_record(
            till_index,
            name,
            ExpectedEffect { stock, due_change: Some(due), ..ExpectedEffect::new(uuid) },
        )
    }

    pub(super) async fn create_repayment(&mut self, till_index: usize) -> Result<()> {
        let customer = self.choose_customer(&*self.tills[till_index].get_till()?).await?;
        let party =
            self.rng.choose(&[Party::Customer(customer), Party::Customer(customer), Party::Supplier(self.supplier_id)]);
        let uuid = self.rng.next_uuid();
        let amount = self.rng.next_up_to(200);
        let form = PaymentForm {
            party,
            purpose: PaymentPurpose::Repayment,
            amount: amount.to_string(),
            method: CASH.into(),
            reference: String::new(),
            note: String::new(),
            outside_drawer: false,
        };
        self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
            accounts::record_payment(till, uuid, &form).await
        })
        .await?;
        self.confirm_record(
            till_index,
            "repayments",
            ExpectedEffect { due_change: Some((party.into(), -amount * TAKA)), ..ExpectedEffect::new(uuid) },
        )
    }

    pub(super) async fn move_cash(&mut self, till_index: usize) -> Result<()> {
        let uuid = self.rng.next_uuid();
        let into_drawer = self.rng.one_in(2);
        let amount = self.rng.next_up_to(500).to_string();
        let form = CashForm { into_drawer, amount, reason: CashReason::Other, note: String::new() };
        self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| shifts::move_cash(till, uuid, &form).await)
            .await?;
        self.confirm_record(till_index, "cash movements", ExpectedEffect::new(uuid))
    }

    pub(super) async fn change_shift(&mut self, till_index: usize) -> Result<()> {
        let closing = self.rng.next_uuid();
        let opening = self.rng.next_uuid();
        let amount = self.rng.next_up_to(5000).to_string();
        if shifts::get_open_shift(&*self.tills[till_index].get_till()?).await?.is_some() {
            let count = CashCount { denominations: Vec::new(), loose: amount.clone() };
            self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
                shifts::close_shift(till, closing, &count, "").await
            })
            .await?;
            self.confirm_record(till_index, "shifts closed", ExpectedEffect::new(closing))?;
        }
        self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| shifts::open_shift(till, opening, &amount).await)
            .await?;
        self.confirm_record(till_index, "shifts opened", ExpectedEffect::new(opening))
    }
}
