//! Generated trading for the demo shop and the benchmarks, over whatever products, customers and staff the shop has.

use std::collections::HashMap;

use chrono::{Datelike, Days, NaiveDate, TimeZone, Weekday};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use roshid_domain::records::{
    Audit, AuditAction, Body, CASH, CREDIT, CashMovement, CashReason, Customer, CustomerSnapshot, Discount, Line,
    Party, Payment, PaymentPurpose, Product, Refund, Sale, Settings, ShiftClose, ShiftOpen, Tender, Unit,
};
use roshid_domain::refunds::{RefundRequest, ReturnLineRequest, SaleHistory};
use roshid_domain::sales::{build_line, build_sale};
use roshid_domain::{CustomerId, ErrorCode, Millis, Money, ProductId, Quantity, Rate, pricing, tendering};
use roshid_store::entities::list_entities;
use roshid_store::numbering::allocate_receipt_number;
use roshid_store::{Result, WriteTransaction};
use uuid::Uuid;

use crate::till::Till;

const SALES_PER_TRANSACTION: u32 = 20_000;
const HOUR: Millis = 3_600_000;
/// A sale's hour is drawn from these. A grocer's day is quiet after lunch, and busiest in the evening.
const SALE_HOURS: [i64; 24] =
    [8, 9, 9, 10, 10, 10, 11, 11, 12, 13, 14, 15, 16, 17, 17, 18, 18, 18, 19, 19, 19, 20, 20, 21];

#[derive(Debug, Clone, Copy)]
pub struct DemoTradingPlan {
    pub seed: u64,
    /// Up to and including today, as far as today has gone.
    pub days: u32,
    /// On average.
    pub sales_per_day: u32,
    /// The most lines in a sale.
    pub max_line_count: u32,
}

struct TradingGenerator {
    rng: Xoshiro256PlusPlus,
    plan: DemoTradingPlan,
    /// No record is dated later than this.
    end_time: Millis,
    products: Vec<(ProductId, Product)>,
    customers: Vec<(CustomerId, Customer)>,
    dues: HashMap<CustomerId, Money>,
    drawer_cash: Money,
}

pub async fn generate_demo_trading(till: &Till, plan: DemoTradingPlan) -> Result<()> {
    let (mut transaction, user) = till.begin_write().await?;
    user.require_owner()?;
    let mut products = list_entities::<Product>(&mut transaction).await?;
    products.retain(|(_, product)| product.price.is_some() && !product.archived);
    products.sort_by_key(|(_, product)| !product.favourite);
    ErrorCode::EmptyCart.ensure(!products.is_empty(), "there are no products to sell")?;
    let mut generator = TradingGenerator {
        rng: Xoshiro256PlusPlus::seed_from_u64(plan.seed),
        plan,
        end_time: transaction.now,
        products,
        customers: list_entities(&mut transaction).await?,
        dues: HashMap::new(),
        drawer_cash: Money::ZERO,
    };
    let today = transaction.get_business_date();
    let days_per_transaction = (SALES_PER_TRANSACTION / plan.sales_per_day.max(1)).max(1);
    for days_ago in (0..plan.days).rev() {
        let date = today.checked_sub_days(Days::new(days_ago.into())).unwrap_or(today);
        generator.generate_day(&mut transaction, date)?;
        if days_ago % days_per_transaction == 0 {
            transaction.commit().await?;
            (transaction, _) = till.begin_write().await?;
        }
    }
    Ok(())
}

impl TradingGenerator {
    fn draw_chance(&mut self, percent: u32) -> bool {
        self.rng.random_ratio(percent, 100)
    }

    /// Keeps the drawer and the dues in step with each record.
    fn add_record(&mut self, transaction: &mut WriteTransaction<'_>, body: impl Into<Body>) -> Uuid {
        let uuid =
            uuid::Builder::from_unix_timestamp_millis(transaction.now.unsigned_abs(), &rand::random()).into_uuid();
        let record = transaction.build_record(uuid, body);
        let effects = record.get_effects();
        self.drawer_cash += effects.get_drawer_change();
        if let Some(change) = &effects.due_change
            && let Party::Customer(id) = change.party
        {
            *self.dues.entry(id).or_default() += change.amount;
        }
        transaction.add_record(record);
        uuid
    }

    /// One shift, from its opening to its closing.
    fn generate_day(&mut self, transaction: &mut WriteTransaction<'_>, date: NaiveDate) -> Result<()> {
        let end_time = self.end_time;
        let local_midnight = transaction.settings().timezone.from_local_datetime(&date.into()).earliest();
        let midnight = local_midnight.map_or(end_time, |time| time.timestamp_millis());
        let percent_of_average = self.rng.random_range(75..=117) + if date.weekday() == Weekday::Fri { 28 } else { 0 };
        let sale_count = self.plan.sales_per_day * percent_of_average / 100;
        let mut sale_offsets: Vec<Millis> = (0..sale_count)
            .map(|_| SALE_HOURS[self.rng.random_range(0..SALE_HOURS.len())] * HOUR + self.rng.random_range(0..HOUR))
            .collect();
        sale_offsets.sort_unstable();
        // A demo that is opened early in the morning gets a compressed day, rather than an empty one.
        let elapsed = end_time - midnight;
        let compress_offset =
            |offset: Millis| if elapsed < 9 * HOUR { offset * (elapsed / 1000) / (23 * HOUR / 1000) } else { offset };

        let staff: Vec<_> = transaction.shop.list_active_staff().map(|(id, _)| id).collect();
        let banknote = transaction.settings().denominations.get(3).copied().unwrap_or(Money(100));
        transaction.now = midnight + compress_offset(7 * HOUR);
        transaction.author = staff.choose(&mut self.rng).copied();
        self.drawer_cash = Money::ZERO;
        let till_code = transaction.till_state.code.clone();
        let shift = self.add_record(transaction, ShiftOpen { float: banknote.multiply_ratio(20, 1), till_code });
        for offset in sale_offsets.into_iter().map(compress_offset).take_while(|offset| *offset < elapsed) {
            transaction.now = midnight + offset;
            self.generate_visit(transaction, shift, (offset / HOUR) as u8)?;
        }
        if self.draw_chance(60) {
            let amount = -banknote.multiply_ratio(self.rng.random_range(2..30), 10);
            self.add_record(
                transaction,
                CashMovement { shift, amount, reason: CashReason::Expense, note: String::new(), approved_by: None },
            );
        }
        transaction.now = (midnight + 22 * HOUR).min(end_time);
        let discrepancy =
            if self.draw_chance(20) { banknote.multiply_ratio(self.rng.random_range(-5..3), 10) } else { Money::ZERO };
        let counted = (self.drawer_cash + discrepancy).max(Money::ZERO);
        self.add_record(transaction, ShiftClose { shift, counted, denominations: Vec::new(), note: String::new() });
        Ok(())
    }

    fn generate_lines(&mut self, settings: &Settings) -> Result<Vec<Line>> {
        let mut lines = Vec::<Line>::new();
        for _ in 0..self.rng.random_range(1..=self.plan.max_line_count.max(1)) {
            // The favourites come first, and sell most.
            let candidate_count = self.rng.random_range(1..=self.products.len());
            let (id, product) = &self.products[self.rng.random_range(0..candidate_count)];
            let thousandths = if product.unit == Unit::Piece {
                1000 * self.rng.random_range(1..=2)
            } else {
                250 * self.rng.random_range(1..=8)
            };
            if lines.iter().all(|line| line.product != *id) {
                lines.push(Line { quantity: Quantity(thousandths), ..build_line(*id, product, None, settings)? });
            }
        }
        Ok(lines)
    }

    fn generate_sale(&mut self, settings: &Settings) -> Result<Sale> {
        let mut lines = self.generate_lines(settings)?;
        let discount = self.draw_chance(5).then_some(Discount::Percent(Rate(5000)));
        let tax_added = settings.is_tax_added();
        let total = pricing::price_lines(&mut lines, discount, tax_added)?.total;
        let credit_customer = self.draw_chance(12).then(|| self.customers.choose(&mut self.rng)).flatten();
        let customer = credit_customer.map(|(id, customer)| CustomerSnapshot {
            id: *id,
            name: customer.name.clone(),
            previous_due: self.dues.get(id).copied().unwrap_or_default(),
            ..CustomerSnapshot::default()
        });
        let non_cash = settings.tenders.choose(&mut self.rng).filter(|tender| tender.method != CASH);
        let tender = match non_cash.filter(|_| self.draw_chance(30)) {
            _ if customer.is_some() => Tender::new(CREDIT, total),
            Some(non_cash) => Tender::new(&non_cash.method, total),
            None => {
                let amounts = tendering::suggest_cash_amounts(total, &settings.denominations);
                Tender::new(
                    CASH,
                    amounts
                        .choose(&mut self.rng)
                        .copied()
                        .unwrap_or(total)
                        .max(total.round_to_step(settings.cash_step)),
                )
            }
        };
        Ok(build_sale(Sale { tax_added, customer, ..Sale::default() }, lines, vec![tender], settings)?)
    }

    /// A sale, and sometimes a removed line, a return or a repayment with it.
    fn generate_visit(&mut self, transaction: &mut WriteTransaction<'_>, shift: Uuid, hour: u8) -> Result<()> {
        let cash_step = transaction.settings().cash_step;
        let sale = self.generate_sale(transaction.settings())?;
        let sale = Sale { number: allocate_receipt_number(transaction), shift, hour, ..sale };
        let (total, customer) = (sale.total, sale.customer.clone());
        let returned_sale = (customer.is_none() && self.draw_chance(1)).then(|| sale.clone());
        if self.draw_chance(3) {
            let Line { name, price, .. } = &sale.lines[0];
            self.add_record(
                transaction,
                Audit { action: AuditAction::LineRemoved, subject: name.clone(), amount: *price, approved_by: None },
            );
        }
        let original_sale = self.add_record(transaction, sale);
        if let Some(sale) = returned_sale {
            let lines = [ReturnLineRequest { index: 0, quantity: sale.lines[0].quantity, restock: true }];
            let request =
                RefundRequest { original_sale, lines: &lines, method: None, exchange_total: None, customer: None };
            let refund =
                SaleHistory { sale, refunds: Vec::new(), corrections: Vec::new() }.build_refund(request, cash_step)?;
            let number = allocate_receipt_number(transaction);
            self.add_record(transaction, Refund { number, shift, ..refund });
        }
        if let Some(customer) =
            customer.filter(|customer| customer.previous_due > total.multiply_ratio(3, 1) && self.draw_chance(35))
        {
            let amount = customer.previous_due.multiply_ratio(4, 5).round_to_step(cash_step).max(Money(1));
            let payment = Payment::new(Party::Customer(customer.id), customer.name, PaymentPurpose::Repayment, amount);
            self.add_record(
                transaction,
                Payment {
                    method: CASH.into(),
                    shift: Some(shift),
                    previous_due: customer.previous_due + total,
                    ..payment
                },
            );
        }
        Ok(())
    }
}
