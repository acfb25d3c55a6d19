//! Refund amounts, and their allocation to tenders.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use roshid_domain::records::*;
use roshid_domain::refunds::{RefundRequest, ReturnLineRequest, SaleHistory};
use roshid_domain::{ErrorCode, Money, Quantity, Result};
use uuid::Uuid;

use crate::fixtures::*;

fn build_history(sale: Sale) -> SaleHistory {
    SaleHistory { sale, refunds: Vec::new(), corrections: Vec::new() }
}

fn build_paid_history(cart: Cart, method: &str, cash_step: Money) -> SaleHistory {
    let round_total = |total: Money| if method == CASH { total.round_to_step(cash_step) } else { total };
    build_history(cart.into_sale(cash_step, |total| vec![Tender::new(method, round_total(total))]))
}

/// Builds a refund of one line, validates it as a record, and appends it to `history`.
fn refund_line(
    history: &mut SaleHistory,
    index: usize,
    quantity: Quantity,
    method: Option<&str>,
    cash_step: Money,
) -> Result<Refund> {
    let lines = history.build_return_lines(&[ReturnLineRequest { index, quantity, restock: true }])?;
    let Sale { number, tax_added, customer, .. } = history.sale.clone();
    let total = lines[0].line.get_paid_amount(tax_added);
    let (tenders, rounding) = history.allocate_refund(total, method, cash_step);
    let refund = Refund {
        sale_number: number.clone(),
        number,
        lines,
        tax_added,
        total,
        rounding,
        tenders,
        customer,
        ..Refund::default()
    };
    build_record(refund.clone()).serialize_record()?;
    history.refunds.push(refund.clone());
    Ok(refund)
}

fn sum_tenders(refund: &Refund) -> Money {
    refund.tenders.iter().map(|tender| tender.amount).sum()
}

#[test]
fn returns_one_by_one_give_their_known_amounts() {
    let discounted = Cart::from_lines(&["200", "200", "150"].map(|price| build_line("1", price, "0")))
        .with_discount(Some(Discount::Amount(parse_money("70"))));
    let cases = [
        (discounted, "0", [0, 1, 2], ["174.54", "174.55", "130.91"]),
        (
            Cart::from_lines(&[build_line("3", "32.00", "10.1")]).with_tax_added(),
            "0",
            [0; 3],
            ["35.23", "35.24", "35.23"],
        ),
        (Cart::from_lines(&[build_line("3", "0.98", "0")]), "0.05", [0; 3], ["1.00", "0.95", "1.00"]),
    ];
    for (cart, cash_step, indexes, expected) in cases {
        let mut sale = build_paid_history(cart, CASH, parse_money(cash_step));
        let paid = indexes.map(|index| {
            sum_tenders(&refund_line(&mut sale, index, Quantity::ONE, None, parse_money(cash_step)).unwrap())
        });
        assert_eq!(paid, expected.map(parse_money));
    }
}

#[test]
fn of_three_sold_and_two_refunded_at_most_one_more_is_refundable() {
    let mut sale = build_paid_history(Cart::from_lines(&[build_line("3", "10", "0")]), CASH, Money::ZERO);
    refund_line(&mut sale, 0, Quantity(2000), None, Money::ZERO).unwrap();
    let build_request = |index, quantity| ReturnLineRequest { index, quantity: Quantity(quantity), restock: false };
    let invalid_cases = [
        (vec![build_request(0, 1001)], ErrorCode::OverRefund),
        (vec![build_request(0, 1000), build_request(0, 1000)], ErrorCode::Invalid),
        (vec![build_request(0, -1000)], ErrorCode::QuantityOutOfRange),
        (vec![build_request(1, 1000)], ErrorCode::Invalid),
    ];
    for (requests, code) in invalid_cases {
        assert_eq!(sale.build_return_lines(&requests).unwrap_err().code, code);
    }
    assert_eq!(sale.build_return_lines(&[build_request(0, 1000)]).unwrap()[0].line.amount, parse_money("10"));
}

#[test]
fn two_tills_refunding_the_last_unit_show_as_one_over_and_allow_no_more() {
    let mut local = build_paid_history(Cart::from_lines(&[build_line("1", "10", "0")]), CASH, Money::ZERO);
    let remote_refund = refund_line(&mut local.clone(), 0, Quantity::ONE, None, Money::ZERO).unwrap();
    refund_line(&mut local, 0, Quantity::ONE, None, Money::ZERO).unwrap();
    local.refunds.push(remote_refund);
    assert_eq!(local.get_returned_quantity(0), Quantity(2000));
    assert_eq!(refund_line(&mut local, 0, Quantity(1), None, Money::ZERO).unwrap_err().code, ErrorCode::OverRefund);
}

#[test]
fn returning_a_credit_sale_lowers_the_debt_before_any_cash_leaves() {
    let mut sale = build_history(
        Cart::from_lines(&[build_line("3", "100", "0")])
            .into_sale(Money::ZERO, |_| build_tenders(&[(CASH, "150"), (CREDIT, "150")])),
    );
    let mut refund_next = || refund_line(&mut sale, 0, Quantity::ONE, None, Money::ZERO).unwrap();
    let first = refund_next();
    assert_eq!(first.tenders, build_tenders(&[(CREDIT, "100")]));
    assert_eq!(build_record(first).get_effects().due_change.unwrap().amount, parse_money("-100"));
    assert_eq!(refund_next().tenders, build_tenders(&[(CREDIT, "50"), (CASH, "50")]));
}

#[test]
fn a_refund_follows_a_corrected_tender() {
    let mut sale = build_paid_history(Cart::from_lines(&[build_line("1", "10", "0")]), CASH, Money::ZERO);
    let (id, to, sale_number) = (Uuid::nil(), Tender::new(CARD, parse_money("10")), sale.sale.number.clone());
    sale.corrections.push(TenderCorrection {
        sale: id,
        sale_number,
        shift: id,
        from: CASH.into(),
        to,
        customer: None,
        approved_by: None,
    });
    assert_eq!(
        refund_line(&mut sale, 0, Quantity::ONE, None, Money::ZERO).unwrap().tenders,
        build_tenders(&[(CARD, "10")])
    );
}

#[test]
fn cash_that_was_rounded_down_is_not_repaid_by_a_refund_to_a_card() {
    let mut sale = build_paid_history(Cart::from_lines(&[build_line("1", "100.40", "0")]), CASH, parse_money("1"));
    let refund = refund_line(&mut sale, 0, Quantity::ONE, Some(CARD), parse_money("1")).unwrap();
    assert_eq!((refund.tenders, refund.rounding), (build_tenders(&[(CARD, "100")]), parse_money("-0.40")));
}

const FIRST_UNIT: &[ReturnLineRequest] = &[ReturnLineRequest { index: 0, quantity: Quantity::ONE, restock: true }];
const CASH_STEP: Money = Money(100);

fn build_refund_request() -> RefundRequest<'static> {
    RefundRequest {
        original_sale: Uuid::from_u128(7),
        lines: FIRST_UNIT,
        method: None,
        exchange_total: None,
        customer: None,
    }
}

fn build_customer(previous_due: &str) -> Option<CustomerSnapshot> {
    Some(CustomerSnapshot { previous_due: parse_money(previous_due), ..CustomerSnapshot::default() })
}

/// A sale of `quantity` tax-exempt units at `price`.
fn build_simple_history(quantity: &str, price: &str, tenders: &[(&str, &str)]) -> SaleHistory {
    build_history(
        Cart::from_lines(&[build_line(quantity, price, "0")]).into_sale(CASH_STEP, |_| build_tenders(tenders)),
    )
}

#[test]
fn a_refund_names_its_sale_and_includes_its_share_of_added_tax() {
    // 2 × 40.00 plus 8.00 tax: one unit is 40.00 plus 4.00.
    let history =
        build_paid_history(Cart::from_lines(&[build_line("2", "40", "10")]).with_tax_added(), CARD, CASH_STEP);
    let request = RefundRequest { customer: build_customer("0"), ..build_refund_request() };
    let line = Line { amount: Money(4000), fixed: Some(Money(4000)), tax: Money(400), ..build_line("1", "40", "10") };
    let expected = Refund {
        sale: Uuid::from_u128(7),
        sale_number: "A1-000001".parse().unwrap(),
        lines: vec![ReturnedLine { index: 0, restock: true, line }],
        tax_added: true,
        total: Money(4400),
        tenders: build_tenders(&[(CARD, "44")]),
        customer: build_customer("0"),
        ..Refund::default()
    };
    assert_eq!(history.build_refund(request, CASH_STEP), Ok(expected));
}

#[test]
fn successive_cash_refunds_are_rounded_cumulatively_and_stop_at_the_quantity_sold() {
    // The cumulative amounts 10.40, 20.80 and 31.20 round to 10, 21 and 31.
    let mut history = build_simple_history("3", "10.40", &[(CASH, "31")]);
    for (cash, rounding) in [("10", "-0.40"), ("11", "0.60"), ("10", "-0.40")] {
        let refund = history.clone().build_refund(build_refund_request(), CASH_STEP).unwrap();
        assert_eq!((&refund.tenders, refund.rounding), (&build_tenders(&[(CASH, cash)]), parse_money(rounding)));
        history.refunds.push(refund);
    }
    assert_eq!(history.build_refund(build_refund_request(), CASH_STEP).unwrap_err().code, ErrorCode::OverRefund);
}

#[test]
fn an_exchange_settles_up_to_the_refunds_total_and_the_remainder_is_paid_out() {
    let cases = [
        ("300", None, vec![(EXCHANGE, "300"), (CARD, "200")], "0"),
        ("299.60", Some(CASH), vec![(EXCHANGE, "299.60"), (CASH, "200")], "-0.40"),
        // 200.60 would round to 201, which with the exchange exceeds the 500 that was paid.
        ("299.40", Some(CASH), vec![(EXCHANGE, "299.40"), (CASH, "200.60")], "0"),
        ("500", None, vec![(EXCHANGE, "500")], "0"),
        ("800", None, vec![(EXCHANGE, "500")], "0"),
    ];
    for (exchange_total, method, tenders, rounding) in cases {
        let request =
            RefundRequest { method, exchange_total: Some(parse_money(exchange_total)), ..build_refund_request() };
        let refund = build_simple_history("1", "500", &[(CARD, "500")]).build_refund(request, CASH_STEP).unwrap();
        assert_eq!(refund.tenders, build_tenders(&tenders), "exchange of {exchange_total}");
        assert_eq!([refund.total, refund.rounding], ["500", rounding].map(parse_money), "exchange of {exchange_total}");
    }
}

#[test]
fn goods_from_an_exchange_are_refunded_to_the_account_only_if_the_customer_has_a_due() {
    let cases = [
        (build_customer("50"), vec![(CREDIT, "300"), (CARD, "200")]),
        (build_customer("0"), vec![(CARD, "200"), (CASH, "300")]),
        (None, vec![(CARD, "200"), (CASH, "300")]),
    ];
    for (customer, expected) in cases {
        let history = build_simple_history("1", "500", &[(CARD, "200"), (EXCHANGE, "300")]);
        let refund = history.build_refund(RefundRequest { customer, ..build_refund_request() }, CASH_STEP).unwrap();
        assert_eq!(refund.tenders, build_tenders(&expected));
    }
}

#[test]
fn a_refund_to_credit_requires_a_customer() {
    let history = build_simple_history("1", "500", &[(CASH, "500")]);
    let request = RefundRequest { method: Some(CREDIT), ..build_refund_request() };
    let error = history.clone().build_refund(request.clone(), CASH_STEP).unwrap_err();
    assert_eq!(error.code, ErrorCode::CustomerRequired);
    let refund = history.build_refund(RefundRequest { customer: build_customer("0"), ..request }, CASH_STEP).unwrap();
    assert_eq!(refund.tenders, build_tenders(&[(CREDIT, "500")]));
}

/// Refunds `parts` and then the remainder, and asserts after each refund that the payouts do not exceed the payment.
fn return_everything(sale: Sale, cash_step: Money, parts: &[(Index, i64)], methods: &[Option<&str>]) -> SaleHistory {
    let (mut history, mut methods) = (build_history(sale), methods.iter().cycle());
    let count = history.sale.lines.len();
    let parts = parts.iter().map(|(index, tenths)| (index.index(count), *tenths));
    for (index, tenths) in parts.chain((0..count).map(|index| (index, 10))) {
        let quantity =
            (history.sale.lines[index].quantity - history.get_returned_quantity(index)).multiply_ratio(tenths, 10);
        if !quantity.is_zero() {
            refund_line(&mut history, index, quantity, *methods.next().unwrap(), cash_step).unwrap();
            assert!(
                history.refunds.iter().map(sum_tenders).sum::<Money>() <= history.sale.total + history.sale.rounding
            );
        }
    }
    history
}

fn any_parts() -> impl Strategy<Value = Vec<(Index, i64)>> {
    vec((any::<Index>(), 1..=10_i64), 0..8)
}

proptest! {
    #![proptest_config(build_seeded_config())]

    #[test]
    fn a_full_return_in_any_steps_gives_each_tender_back_exactly(
        (sale, cash_step) in any_sale(),
        parts in any_parts(),
    ) {
        let SaleHistory { sale, refunds, .. } = return_everything(sale, cash_step, &parts, &[None]);
        for received in sale.get_tender_movements() {
            let refunded = refunds.iter().map(|refund| Tender::sum_by_method(&refund.tenders, received.method));
            prop_assert_eq!(refunded.sum::<Money>(), received.amount);
        }
        let returned_lines = refunds.iter().flat_map(|refund| &refund.lines);
        let refunded_tax: Money = returned_lines.map(|returned| returned.line.tax).sum();
        prop_assert_eq!(refunded_tax, sale.lines.iter().map(|line| line.tax).sum());
    }

    #[test]
    fn refunds_by_any_tenders_never_exceed_what_was_paid(
        (sale, cash_step) in any_sale(),
        parts in any_parts(),
        methods in vec(prop::sample::select(&[None, Some(CASH), Some(CARD), Some(CREDIT)]), 1..5),
    ) {
        let SaleHistory { sale, refunds, .. } = return_everything(sale, cash_step, &parts, &methods);
        prop_assert_eq!(refunds.iter().map(|refund| refund.total).sum::<Money>(), sale.total);
    }
}
