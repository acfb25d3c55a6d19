//! Sales, credit sales, refunds, exchanges and tender corrections.

use anyhow::{Result, ensure};
use roshid_domain::records::{CARD, CASH, CREDIT, EXCHANGE, Tender};
use roshid_domain::{CustomerId, ErrorCode, Quantity};
use roshid_till::returns::{self, CorrectionForm, ReturnForm, ReturnLine, ReturnableSale};
use roshid_till::sales::{self, CartChange, CheckoutResult, Order, OrderLine, QuantityInput};
use roshid_till::{Till, catalog, customers};
use uuid::Uuid;

use super::model::{ExpectedEffect, StockEffect};
use super::{COMMAND_CRASH_ODDS, Simulation, allow_errors};
use crate::build_single_tender;

/// Returns are drawn from this many latest sales, so that two tills sometimes refund the same one.
const RECENT_SALE_COUNT: usize = 40;

fn build_sale_effect(checkout: CheckoutResult) -> ExpectedEffect {
    ExpectedEffect {
        sale_total: Some(checkout.total.0),
        number: Some(checkout.number),
        ..ExpectedEffect::new(checkout.uuid)
    }
}

/// The account that `customer` resolves to on `till`, which may have pulled a merge.
async fn get_account_id(till: &Till, customer: Option<CustomerId>) -> Result<Option<i64>> {
    let Some(id) = customer else { return Ok(None) };
    Ok(Some(
        allow_errors(&[ErrorCode::NotFound], customers::get_customer(till, id).await)?.map_or(id, |view| view.id).0,
    ))
}

/// A return of one unit, and its expected effect without the amounts.
struct PlannedReturn {
    form: ReturnForm,
    effect: ExpectedEffect,
    account: Option<i64>,
}

impl PlannedReturn {
    fn into_effect(self, uuid: Uuid, total: i64, paid_out: &[Tender]) -> ExpectedEffect {
        let due = self.account.map(|account| (account, -Tender::sum_by_method(paid_out, CREDIT).0));
        ExpectedEffect { uuid, refund_total: Some(total), due_change: due, ..self.effect }
    }
}

impl Simulation {
    /// Makes from 1 to `max_burst_size` plain sales.
    pub(super) async fn create_sale_burst(&mut self, till_index: usize) -> Result<()> {
        let count = self.rng.next_up_to(self.config.max_burst_size);
        for _ in 0..count {
            let basket: Vec<_> = (0..self.rng.next_up_to(3))
                .map(|_| (self.rng.choose(&self.products), self.rng.next_up_to(3)))
                .collect();
            let lines = basket.iter().map(|(group, units)| OrderLine {
                code: group.sku.clone(),
                quantity: Some(units.to_string()),
                price: None,
            });
            let uuid = Some(self.tills[till_index].get_till()?.generate_uuid());
            let tenders = build_single_tender(self.rng.choose(&[CASH, CARD]));
            let order = Order { uuid, lines: lines.collect(), tenders };
            let checkout = self
                .run_command(till_index, COMMAND_CRASH_ODDS * count as usize, async |till| {
                    sales::sell_order(till, &order).await
                })
                .await?;
            let stock = basket.iter().map(|(group, units)| (group.id, StockEffect::Moved(-units))).collect();
            self.confirm_record(till_index, "sales", ExpectedEffect { stock, ..build_sale_effect(checkout) })?;
            self.advance_time();
        }
        Ok(())
    }

    /// Makes one sale through the cart: possibly of a duplicate product, on credit, or as an exchange.
    pub(super) async fn create_cart_sale(&mut self, till_index: usize, is_exchange: bool) -> Result<()> {
        let till = self.tills[till_index].get_till()?;
        let group = self.rng.choose(&self.products);
        let units = self.rng.next_up_to(3);
        let id = if group.duplicates.is_empty() { group.id } else { self.rng.choose(&group.duplicates) };
        let known = allow_errors(&[ErrorCode::NotFound], catalog::get_product(&till, id).await)?;
        let before = match known.filter(|view| !view.product.archived && view.product.price.is_some()) {
            Some(view) => view,
            None => catalog::get_product(&till, group.id).await?,
        };
        sales::add_product(
            &till,
            before.id,
            QuantityInput { quantity: Some(units.to_string()), ..QuantityInput::default() },
        )
        .await?;
        let customer = self.choose_customer(&till).await?;
        sales::change_cart(&till, CartChange::Customer(Some(customer))).await?;
        let returned = if is_exchange { self.plan_return(&till).await? } else { None };
        let cart = sales::change_cart(
            &till,
            CartChange::Exchange(returned.as_ref().map(|planned_return| planned_return.form.clone())),
        )
        .await?;
        let tenders = build_single_tender(self.rng.choose(&[CASH, CREDIT, CREDIT]));
        let quote = sales::quote_checkout(&till, &tenders).await?;
        drop(till);

        let checkout = self
            .run_command(till_index, COMMAND_CRASH_ODDS, async |till| sales::pay_cart(till, cart.uuid, &tenders).await)
            .await?;
        if let Some(planned_return) = returned {
            let uuid = Uuid::new_v5(&cart.uuid, b"exchange");
            let total = cart.returning.unwrap_or_default();
            self.confirm_record(till_index, "exchanges", planned_return.into_effect(uuid, total.0, &quote.paid_out))?;
        } else if let Some(stock) = before.stock {
            let after = catalog::get_product(&*self.tills[till_index].get_till()?, before.id).await?.stock;
            ensure!(after == Some(stock - Quantity(units * Quantity::ONE.0)), "{units} sold of {stock} left {after:?}");
        }
        let due = Some((customer.0, Tender::sum_by_method(&quote.tenders, CREDIT).0));
        self.confirm_record(
            till_index,
            "sales",
            ExpectedEffect {
                stock: vec![(before.id, StockEffect::Moved(-units))],
                due_change: due,
                ..build_sale_effect(checkout)
            },
        )
    }

    pub(super) async fn create_refund(&mut self, till_index: usize) -> Result<()> {
        let till = self.tills[till_index].get_till()?;
        let Some(planned_return) = self.plan_return(&till).await? else { return Ok(()) };
        let uuid = till.generate_uuid();
        let paid_out = returns::quote_refund(&till, &planned_return.form).await?.paid_out;
        let checkout = self
            .run_command(till_index, COMMAND_CRASH_ODDS, async |till| {
                returns::record_refund(till, uuid, &planned_return.form).await
            })
            .await?;
        self.confirm_record(
            till_index,
            "refunds",
            ExpectedEffect {
                number: Some(checkout.number),
                ..planned_return.into_effect(uuid, checkout.total.0, &paid_out)
            },
        )
    }

    pub(super) async fn correct_tender(&mut self, till_index: usize) -> Result<()> {
        let till = self.tills[till_index].get_till()?;
        let Some(sale) = self.choose_recent_sale(&till).await? else { return Ok(()) };
        let Some(tender) =
            sale.refundable_tenders.iter().find(|tender| tender.method != EXCHANGE && tender.amount.0 > 0)
        else {
            return Ok(());
        };
        let others: Vec<_> = [CASH, CARD, CREDIT].into_iter().filter(|method| *method != tender.method).collect();
        let to = self.rng.choose(&others);
        let customer = Some(self.choose_customer(&till).await?);
        let form = CorrectionForm {
            sale: sale.sale,
            from: tender.method.clone(),
            to: to.into(),
            amount: String::new(),
            reference: String::new(),
            customer,
        };
        let increase = tender.amount.0 * (i64::from(to == CREDIT) - i64::from(tender.method == CREDIT));
        let due = get_account_id(&till, sale.customer.or(customer)).await?.map(|account| (account, increase));
        let uuid = till.generate_uuid();
        self.run_command(till_index, COMMAND_CRASH_ODDS, async |till| returns::correct_tender(till, uuid, &form).await)
            .await?;
        self.confirm_record(
            till_index,
            "tender corrections",
            ExpectedEffect { due_change: due, ..ExpectedEffect::new(uuid) },
        )
    }

    /// Returns `None` if the chosen sale has not reached `till`, or was dismissed.
    async fn choose_recent_sale(&mut self, till: &Till) -> Result<Option<ReturnableSale>> {
        let Some(uuid) =
            self.model.sales.iter().nth_back(self.rng.next_below(RECENT_SALE_COUNT.min(self.model.sales.len())))
        else {
            return Ok(None);
        };
        allow_errors(&[ErrorCode::NotFound, ErrorCode::SaleChanged], returns::get_returnable_sale(till, *uuid).await)
    }

    async fn plan_return(&mut self, till: &Till) -> Result<Option<PlannedReturn>> {
        let Some(sale) = self.choose_recent_sale(till).await? else { return Ok(None) };
        let Some(index) = sale.lines.iter().position(|line| line.remaining >= Quantity::ONE) else { return Ok(None) };
        let restock = !self.rng.one_in(3);
        let lines = vec![ReturnLine { index, quantity: "1".into(), restock }];
        let stock = Vec::from_iter(restock.then_some((sale.lines[index].line.product, StockEffect::Moved(1))));
        Ok(Some(PlannedReturn {
            form: ReturnForm { sale: sale.sale, lines, method: None, reason: String::new() },
            effect: ExpectedEffect { stock, ..ExpectedEffect::default() },
            account: get_account_id(till, sale.customer).await?,
        }))
    }
}
