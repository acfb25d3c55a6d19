//! Building a line from a product, and a sale from lines and tenders.

use roshid_domain::records::*;
use roshid_domain::{ErrorCode, Money, ProductId, Quantity, Rate, Result, country, sales};

use crate::fixtures::*;

const PRODUCT_ID: ProductId = ProductId(7);

/// Tax is 15%, and cash is rounded to 1.00.
fn build_settings() -> Settings {
    Settings { tax_rate: Rate(15_000), ..country::build_country_settings("Shop", "BD").unwrap() }
}

fn build_product() -> Product {
    Product { name: "Rice".into(), price: Some(parse_money("80")), ..Product::default() }
}

fn sell_cart(mut cart: Cart, tenders: &[(&str, &str)]) -> Result<Sale> {
    cart.calculate_totals();
    let base = Sale { tax_added: cart.tax_added, ..Sale::default() };
    sales::build_sale(base, cart.lines, build_tenders(tenders), &build_settings())
}

#[test]
fn a_line_copies_one_unit_of_its_product_with_the_shops_tax_rate() {
    let (cost, pack) = (Some(parse_money("65")), Some(Pack { of: ProductId(3), size: Quantity(5000) }));
    let product =
        Product {
            name_bn: "চাল".into(), variant: "Sack".into(), unit: Unit::Kilogram, cost, pack, ..build_product()
        };
    let expected = Line {
        product: PRODUCT_ID,
        name: "Rice (Sack)".into(),
        name_bn: "চাল (Sack)".into(),
        unit: Unit::Kilogram,
        quantity: Quantity(1000),
        price: Money(8000),
        tax_rate: Rate(15_000),
        cost,
        pack,
        ..Line::default()
    };
    assert_eq!(sales::build_line(PRODUCT_ID, &product, None, &build_settings()), Ok(expected));
}

#[test]
fn a_products_own_tax_rate_takes_precedence_even_if_it_is_zero() {
    for tax_rate in [Rate(0), Rate(5000)] {
        let product = Product { tax_rate: Some(tax_rate), ..build_product() };
        assert_eq!(sales::build_line(PRODUCT_ID, &product, None, &build_settings()).unwrap().tax_rate, tax_rate);
    }
}

#[test]
fn the_list_price_is_recorded_only_if_it_is_overridden() {
    for (product_price, price, expected_list_price) in
        [(Some(8000), 7500, Some(8000)), (Some(8000), 8000, None), (None, 7500, None)]
    {
        let product = Product { price: product_price.map(Money), ..build_product() };
        let line = sales::build_line(PRODUCT_ID, &product, Some(Money(price)), &build_settings()).unwrap();
        assert_eq!((line.price, line.list_price), (Money(price), expected_list_price.map(Money)));
    }
}

#[test]
fn an_open_price_product_requires_a_price() {
    let product = Product { price: None, ..build_product() };
    let error = sales::build_line(PRODUCT_ID, &product, None, &build_settings()).unwrap_err();
    assert_eq!((error.code, error.subject.as_deref()), (ErrorCode::PriceRequired, Some("Rice")));
}

#[test]
fn a_sale_has_the_total_rounding_and_change_of_its_lines_and_tenders() {
    // 3 × 33.50 = 100.50. Adding 15% tax, 15.075 rounded to 15.08, gives 115.58.
    let included = Cart::from_lines(&[build_line("3", "33.50", "15")]);
    let added = included.clone().with_tax_added();
    let cases = [
        (&included, vec![(CASH, "200")], ["100.50", "0.50", "99"]),
        (&included, vec![(CARD, "100.50")], ["100.50", "0", "0"]),
        (&added, vec![(CASH, "200")], ["115.58", "0.42", "84"]),
        (&added, vec![(CARD, "100.25"), (CASH, "20")], ["115.58", "-0.33", "5"]),
    ];
    for (cart, tenders, expected) in cases {
        let sale = sell_cart(cart.clone(), &tenders).unwrap();
        assert_eq!([sale.total, sale.rounding, sale.change], expected.map(parse_money), "{tenders:?}");
        assert_eq!(sale.tenders, build_tenders(&tenders));
        assert_eq!(sale.validate(), Ok(()));
    }
}

#[test]
fn a_sale_keeps_the_other_members_of_its_base_and_replaces_its_amounts() {
    let lines = vec![Line { amount: Money(1000), ..build_line("1", "10", "0") }];
    let tenders = build_tenders(&[(CARD, "10")]);
    let expected = Sale {
        number: "B2-000009".parse().unwrap(),
        hour: 17,
        note: "Deliver".into(),
        lines: lines.clone(),
        total: Money(1000),
        tenders: tenders.clone(),
        ..Sale::default()
    };
    let base = Sale {
        lines: Vec::new(),
        total: Money(1),
        tenders: Vec::new(),
        rounding: Money(2),
        change: Money(3),
        ..expected.clone()
    };
    assert_eq!(sales::build_sale(base, lines, tenders, &build_settings()), Ok(expected));
}

#[test]
fn a_shortfall_and_an_excess_on_a_card_are_rejected() {
    let cart = Cart::from_lines(&[build_line("1", "100.50", "0")]);
    let error = sell_cart(cart.clone(), &[(CARD, "60"), (CASH, "40")]).unwrap_err();
    assert_eq!((error.code, error.subject.as_deref()), (ErrorCode::Underpaid, Some("0.50")));
    assert_eq!(sell_cart(cart, &[(CARD, "101")]).unwrap_err().code, ErrorCode::Overpaid);
}
