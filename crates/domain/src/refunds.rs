//! Refund amounts: the rounded cumulative share of what was paid, less earlier refunds.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::error::{ErrorCode, Result};
use crate::ids::CustomerId;
use crate::pricing::Totals;
use crate::records::{
    CASH, CREDIT, CustomerSnapshot, EXCHANGE, Line, Refund, ReturnedLine, Sale, Tender, TenderCorrection,
};
use crate::units::{Money, Quantity};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ReturnLineRequest {
    /// The line's index in the sale.
    pub index: usize,
    pub quantity: Quantity,
    pub restock: bool,
}

#[derive(Debug, Clone)]
pub struct RefundRequest<'a> {
    pub original_sale: Uuid,
    pub lines: &'a [ReturnLineRequest],
    /// The tender to pay out by; `None` for those that the sale was paid with.
    pub method: Option<&'a str>,
    /// In an exchange, the total of the new goods, which settles as much of the refund as it can.
    pub exchange_total: Option<Money>,
    pub customer: Option<CustomerSnapshot>,
}

/// A sale with its refunds and tender corrections.
#[derive(Debug, Clone)]
pub struct SaleHistory {
    pub sale: Sale,
    pub refunds: Vec<Refund>,
    pub corrections: Vec<TenderCorrection>,
}

impl SaleHistory {
    fn get_returned_lines(&self, index: usize) -> impl Iterator<Item = &Line> {
        let lines = self.refunds.iter().flat_map(|refund| &refund.lines);
        lines.filter(move |returned| returned.index == index).map(|returned| &returned.line)
    }

    /// It exceeds the quantity sold if two tills refunded the line while offline.
    pub fn get_returned_quantity(&self, index: usize) -> Quantity {
        self.get_returned_lines(index).map(|line| line.quantity).sum()
    }

    pub fn get_remaining_quantity(&self, index: usize) -> Quantity {
        let sold = self.sale.lines.get(index).map_or(Quantity::ZERO, |line| line.quantity);
        (sold - self.get_returned_quantity(index)).max(Quantity::ZERO)
    }

    /// The sale's customer, or else the one that a tender correction named.
    pub fn get_customer_id(&self) -> Option<CustomerId> {
        let corrected = self.corrections.iter().find_map(|correction| correction.customer);
        self.sale.customer.as_ref().map(|customer| customer.id).or(corrected)
    }

    pub fn build_return_lines(&self, requests: &[ReturnLineRequest]) -> Result<Vec<ReturnedLine>> {
        let mut seen_indexes = HashSet::new();
        let lines = requests.iter().map(|request| {
            let sold = self.sale.lines.get(request.index).filter(|_| seen_indexes.insert(request.index));
            let detail = || format!("line index {} is not in the sale, or is repeated", request.index);
            self.build_return_line(sold.ok_or_else(|| ErrorCode::Invalid.with_detail(detail()))?, request)
        });
        lines.collect()
    }

    fn build_return_line(&self, sold: &Line, request: &ReturnLineRequest) -> Result<ReturnedLine> {
        let &ReturnLineRequest { index, quantity, restock } = request;
        let remaining = self.get_remaining_quantity(index);
        if quantity.validate_sale_quantity()? > remaining {
            let detail = format!("only {remaining} of {} can still be returned", sold.name);
            return Err(ErrorCode::OverRefund.with_subject(&sold.name, detail));
        }
        let cumulative_quantity = sold.quantity - remaining + quantity;
        let calculate_share = |get_amount: &dyn Fn(&Line) -> Money| {
            let cumulative_amount = get_amount(sold).multiply_ratio(cumulative_quantity.0, sold.quantity.0);
            (cumulative_amount - self.get_returned_lines(index).map(get_amount).sum()).max(Money::ZERO)
        };
        let paid = calculate_share(&|line| line.get_paid_amount(self.sale.tax_added));
        let tax = calculate_share(&|line| line.tax).min(paid);
        let amount = if self.sale.tax_added { paid - tax } else { paid };
        let line = Line {
            quantity,
            amount,
            tax,
            fixed: Some(amount),
            discount: None,
            order_discount: Money::ZERO,
            stock_at: None,
            note: String::new(),
            ..sold.clone()
        };
        Ok(ReturnedLine { index, restock, line })
    }

    /// The refund for `request`, without its number, shift and reason.
    pub fn build_refund(mut self, request: RefundRequest, cash_step: Money) -> Result<Refund> {
        let RefundRequest { original_sale, lines, method, exchange_total, customer } = request;
        let lines = self.build_return_lines(lines)?;
        let total = Totals::from_lines(lines.iter().map(|returned| &returned.line), self.sale.tax_added).total;
        let exchange = exchange_total.map(|exchange_total| Tender::new(EXCHANGE, exchange_total.min(total)));
        let exchanged = exchange.as_ref().map_or(Money::ZERO, |tender| tender.amount);
        self.refunds.push(Refund { total: exchanged, ..Refund::default() });
        if customer.as_ref().is_some_and(|customer| customer.previous_due > Money::ZERO) {
            // The goods given in an earlier exchange may never have been paid for, so their value lowers the due.
            for tender in self.sale.tenders.iter_mut().filter(|tender| tender.method == EXCHANGE) {
                tender.method = CREDIT.into();
            }
        }
        let (tenders, rounding) = self.allocate_refund(total - exchanged, method, cash_step);
        let has_credit = !Tender::sum_by_method(&tenders, CREDIT).is_zero();
        ErrorCode::CustomerRequired.ensure(customer.is_some() || !has_credit, "the sale has no customer to credit")?;
        Ok(Refund {
            sale: original_sale,
            sale_number: self.sale.number,
            lines,
            tax_added: self.sale.tax_added,
            total,
            rounding,
            tenders: exchange.into_iter().chain(tenders).collect(),
            customer,
            ..Refund::default()
        })
    }

    /// The refundable amount of each tender, after corrections and refunds. Credit comes first.
    pub fn get_refundable_tenders(&self) -> Vec<Tender> {
        let received = self.sale.get_tender_movements().into_iter().map(|movement| (movement.method, movement.amount));
        let corrected = self.corrections.iter().flat_map(|correction| {
            [(&*correction.from, -correction.to.amount), (&*correction.to.method, correction.to.amount)]
        });
        let paid_out =
            self.refunds.iter().flat_map(|refund| &refund.tenders).map(|tender| (&*tender.method, -tender.amount));
        let mut refundable: Vec<Tender> = Vec::new();
        for (method, amount) in received.chain(corrected).chain(paid_out) {
            match refundable.iter_mut().find(|tender| tender.method == method) {
                Some(tender) => tender.amount += amount,
                None => refundable.push(Tender::new(method, amount)),
            }
        }
        refundable.retain(|tender| tender.amount > Money::ZERO);
        refundable.sort_by_key(|tender| tender.method != CREDIT);
        refundable
    }

    /// The tenders that refund `amount`, and the cash rounding: by `method` if given, else by the sale's own tenders.
    ///
    /// Credit is refunded before any money. Cash is rounded over all of the sale's refunds together. The refunds never
    /// exceed what the customer paid; the amount withheld by that cap counts as rounding.
    pub fn allocate_refund(&self, amount: Money, method: Option<&str>, cash_step: Money) -> (Vec<Tender>, Money) {
        let earlier_cash: Money = self.refunds.iter().map(|refund| Tender::sum_by_method(&refund.tenders, CASH)).sum();
        let earlier_rounding: Money = self.refunds.iter().map(|refund| refund.rounding).sum();
        let earlier_total: Money = self.refunds.iter().map(|refund| refund.total).sum();
        let max_payout = (self.sale.total + self.sale.rounding - earlier_total - earlier_rounding).max(Money::ZERO);
        let mut tenders = Vec::new();
        let mut paid = Money::ZERO;
        let sources = method.map_or_else(|| self.get_refundable_tenders(), |method| vec![Tender::new(method, amount)]);
        for source in sources.iter().filter(|source| ![CASH, EXCHANGE].contains(&source.method.as_str())) {
            let portion = source.amount.min(amount.min(max_payout) - paid);
            paid += portion;
            tenders.push(Tender::new(&source.method, portion));
        }
        if paid < amount {
            let cumulative_cash = (earlier_cash - earlier_rounding + amount - paid).round_to_step(cash_step);
            let cash = (cumulative_cash - earlier_cash).min(max_payout - paid).max(Money::ZERO);
            paid += cash;
            tenders.push(Tender::new(CASH, cash));
        }
        tenders.retain(|tender| !tender.amount.is_zero());
        (tenders, paid - amount)
    }
}
