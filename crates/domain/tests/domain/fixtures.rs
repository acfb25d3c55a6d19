//! Builders and seeded generators of carts and sales.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roshid_domain::records::*;
use roshid_domain::{Currency, Money, Quantity, Rate, pricing, tendering};
use uuid::Uuid;

pub fn build_seeded_config() -> ProptestConfig {
    ProptestConfig { cases: 512, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// An amount with two decimals.
pub fn parse_money(input: &str) -> Money {
    Currency { decimals: 2, ..Currency::default() }.parse_signed(input).unwrap()
}

pub fn build_percent_discount(input: &str) -> Option<Discount> {
    Some(Discount::Percent(Rate::parse(input).unwrap()))
}

pub fn build_line(quantity: &str, price: &str, tax_rate: &str) -> Line {
    let (quantity, tax_rate) = (Quantity::parse(quantity).unwrap(), Rate::parse(tax_rate).unwrap());
    Line { name: "Item".into(), quantity, price: parse_money(price), tax_rate, ..Line::default() }
}

pub fn build_tenders(tenders: &[(&str, &str)]) -> Vec<Tender> {
    tenders.iter().map(|(method, amount)| Tender::new(method, parse_money(amount))).collect()
}

pub fn build_record(body: impl Into<Body>) -> Record {
    let (shop, till, date) = (1.into(), 2.into(), Default::default());
    Record { uuid: Uuid::nil(), shop, till, staff: None, at: 0, date, resolves: None, body: body.into() }
}

#[derive(Debug, Clone, Default)]
pub struct Cart {
    pub lines: Vec<Line>,
    pub discount: Option<Discount>,
    pub tax_added: bool,
}

impl Cart {
    pub fn from_lines(lines: &[Line]) -> Self {
        Self { lines: lines.into(), ..Self::default() }
    }

    pub fn with_tax_added(self) -> Self {
        Self { tax_added: true, ..self }
    }

    pub fn with_discount(self, discount: Option<Discount>) -> Self {
        Self { discount, ..self }
    }

    pub fn calculate_totals(&mut self) -> pricing::Totals {
        pricing::price_lines(&mut self.lines, self.discount, self.tax_added).unwrap()
    }

    /// `build_tenders` returns the tenders for the total.
    pub fn into_sale(mut self, cash_step: Money, build_tenders: impl FnOnce(Money) -> Vec<Tender>) -> Sale {
        let total = self.calculate_totals().total;
        let tenders = build_tenders(total);
        let tendering::Settlement { rounding, change, remaining, .. } =
            tendering::calculate_settlement(total, &tenders, cash_step).unwrap();
        assert_eq!(remaining, Money::ZERO);
        let (number, customer) = ("A1-000001".parse().unwrap(), Some(CustomerSnapshot::default()));
        let Self { lines, tax_added, .. } = self;
        Sale { number, lines, tax_added, total, rounding, tenders, change, customer, ..Sale::default() }
    }
}

/// Small amounts are as frequent as large ones, since rounding affects them most.
pub fn any_amount() -> impl Strategy<Value = Money> {
    prop_oneof![0..20_i64, 0..1000_i64, 0..1_000_000_i64].prop_map(Money)
}

pub fn any_step() -> impl Strategy<Value = Money> {
    prop::sample::select(&[0, 5, 25, 100]).prop_map(Money)
}

fn any_discount() -> impl Strategy<Value = Option<Discount>> {
    let percent = (0..=Rate::WHOLE.0).prop_map(|rate| Discount::Percent(Rate(rate)));
    option::weighted(0.4, prop_oneof![percent, any_amount().prop_map(Discount::Amount)])
}

pub fn any_cart() -> impl Strategy<Value = Cart> {
    let quantity = prop_oneof![(1..6_i64).prop_map(|pieces| pieces * 1000), 1..9000_i64].prop_map(Quantity);
    let rate = prop::sample::select(&[0, 5000, 9750, 15_000, 100_000]).prop_map(Rate);
    let line = ("\\PC{0,8}", quantity, any_amount(), option::weighted(0.1, any_amount()), any_discount(), rate)
        .prop_map(|(name, quantity, price, fixed, discount, tax_rate)| Line {
            name,
            quantity,
            price,
            fixed,
            discount,
            tax_rate,
            ..Line::default()
        });
    (vec(line, 1..7), any_discount(), any::<bool>()).prop_map(|(lines, discount, tax_added)| Cart {
        lines,
        discount,
        tax_added,
    })
}

/// A sale split in any way between card, credit and cash, and the shop's cash step.
pub fn any_sale() -> impl Strategy<Value = (Sale, Money)> {
    let any_quarter_count = || prop::sample::select(&[0, 0, 1, 3, 4]);
    let extra = prop_oneof![Just(Money::ZERO), any_amount()];
    (any_cart(), any_step(), any_quarter_count(), any_quarter_count(), extra).prop_map(
        |(cart, cash_step, card, credit, extra)| {
            let sale = cart.into_sale(cash_step, |total| {
                let card = total.multiply_ratio(card, 4);
                let credit = (total - card).multiply_ratio(credit, 4);
                let split = [(CARD, card), (CREDIT, credit), (CASH, total - card - credit + extra)];
                split
                    .into_iter()
                    .filter(|(_, amount)| !amount.is_zero())
                    .map(|(method, amount)| Tender::new(method, amount))
                    .collect()
            });
            (sale, cash_step)
        },
    )
}
