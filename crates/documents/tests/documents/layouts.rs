//! The text of each document.

use roshid_documents::{PrintMetadata, layout_exchange, layout_record, layout_shift_report, layout_statement};
use roshid_domain::records::*;
use roshid_domain::statements::ShiftReport;
use roshid_domain::{CustomerId, Money, Quantity, Rate};
use uuid::Uuid;

use crate::fixtures::*;

#[test]
fn a_receipt_shows_its_lines_totals_change_and_the_new_due() {
    let receipt = layout_record(
        &build_record(build_grocery_sale()),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    let expected = [
        "Tax ID: 000000000-0101",
        "Sale | A1-000042",
        "Cashier | Cashier 1",
        "Customer | Lake View Tea Stall",
        "Miniket rice | 390.00",
        "5 kg × 78.00",
        "5% off, saving 11.95",
        "Deliver after 5",
        "Subtotal | ৳1,186.05",
        "Discount | −৳20.00",
        "Total | ৳1,166.05",
        "Includes tax 5% on 212.59 | ৳10.63",
        "Rounding | −৳0.05",
        "bKash | ৳500.00",
        "Ref. 9XK2LM01QZ",
        "Change | ৳134.00",
        "Previous due | ৳1,250.00",
        "Today’s due | ৳300.00",
        "New due | ৳1,550.00",
        "A1-000042",
    ];
    assert_contains_lines(&receipt, &expected);
}

#[test]
fn a_bengali_receipt_uses_the_bengali_name_where_there_is_one() {
    let receipt = layout_record(
        &build_record(build_grocery_sale()),
        &build_metadata(),
        build_bengali_formatter(&build_settings()),
    );
    assert_contains_lines(
        &receipt,
        &["মিনিকেট চাল | ৩৯০.০০", "৫ কেজি × ৭৮.০০", "Soybean oil 3 L | ৫৬৯.০০", "মোট | ৳১,১৬৬.০৫"],
    );
}

#[test]
fn a_discounted_line_shows_the_same_amount_as_the_total() {
    let tea = Line { discount: Some(Discount::Percent(Rate(5000))), ..build_line("Tea", 230) };
    let receipt = layout_record(
        &build_record(build_sale(vec![tea], None, false, &[])),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    assert_contains_lines(&receipt, &["Tea | 2.19", "1 × 2.30", "Total | ৳2.19"]);
}

#[test]
fn added_tax_is_listed_between_the_subtotal_and_the_total() {
    let lines = vec![Line { tax_rate: Rate(9750), ..build_line("Tea", 600) }];
    let receipt = layout_record(
        &build_record(build_sale(lines, None, true, &[])),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    assert_contains_lines(&receipt, &["Subtotal | ৳6.00", "Tax 9.75% on 6.00 | ৳0.59", "Total | ৳6.59"]);
}

#[test]
fn only_reprints_say_copy_and_only_dismissed_sales_say_void() {
    let (shop, sale) = (build_settings(), build_record(build_grocery_sale()));
    for (copy, void) in [(false, false), (true, false), (false, true), (true, true)] {
        let actual = list_text_lines(&layout_record(
            &sale,
            &PrintMetadata { copy, void, ..build_metadata() },
            build_english_formatter(&shop),
        ))
        .join("\n");
        assert_eq!((actual.contains("COPY"), actual.contains("VOID")), (copy, void));
    }
}

#[test]
fn names_that_look_like_markup_or_formulas_are_printed_verbatim() {
    let lines = vec![build_line("=1+1", 100), build_line("<b>x</b>", 100), build_line("{ $rate }", 100)];
    let receipt = layout_record(
        &build_record(build_sale(lines, None, false, &[])),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    assert_contains_lines(&receipt, &["=1+1 | 1.00", "<b>x</b> | 1.00", "{ $rate } | 1.00"]);
}

#[test]
fn a_refund_to_the_account_lowers_the_due() {
    let refund = build_refund(&build_grocery_sale(), 0, |total| vec![Tender::new(CREDIT, total)]);
    let document = layout_record(&build_record(refund), &build_metadata(), build_english_formatter(&build_settings()));
    let expected = ["Refund | A1-000050", "Original receipt | A1-000042", "Refunded | ৳383.42", "New due | ৳866.58"];
    assert_contains_lines(&document, &expected);
}

#[test]
fn an_exchange_is_one_ticket_that_ends_in_what_was_paid_back() {
    let paid = [Tender::new(EXCHANGE, Money(30_000))];
    let original_sale = build_sale(vec![build_line("Shirt, large", 50_000)], None, false, &[]);
    let refund = build_refund(&original_sale, 0, |_| vec![paid[0].clone(), Tender::new(CASH, Money(20_000))]);
    let new_sale = Sale {
        number: "A1-000051".parse().unwrap(),
        ..build_sale(vec![build_line("Vest", 30_000)], None, false, &paid)
    };
    let document = layout_exchange(
        &build_record(refund),
        &build_record(new_sale),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    let expected = [
        "Exchange | A1-000051",
        "Shirt, large | 500.00",
        "Vest | 300.00",
        "Returned goods | ৳300.00",
        "Paid back",
        "Cash | ৳200.00",
    ];
    assert_contains_lines(&document, &expected);
}

#[test]
fn a_z_report_adds_the_count_to_the_contents_of_an_x_report() {
    let (shop, closed) = (build_settings(), build_z_report());
    let shared = ["Sales (48) | ৳12,450.00", "Cash | ৳8,370.00", "Expense | −৳80.00", "Expected | ৳9,370.00"];
    let z_report = layout_shift_report(&closed, build_english_formatter(&shop));
    assert_contains_lines(
        &z_report,
        &[&["Z report: shift closed"], &shared[..], &["Counted | ৳9,350.00", "Short | ৳20.00"]].concat(),
    );
    let x_report = layout_shift_report(&ShiftReport { closing: None, ..closed }, build_english_formatter(&shop));
    assert_contains_lines(&x_report, &[&["X report: shift still open"], &shared[..]].concat());
    assert!(!list_text_lines(&x_report).concat().contains("Counted"));
}

#[test]
fn a_statement_labels_a_negative_due_an_advance() {
    let expected =
        ["Brought forward | ৳1,250.00", "Sale A1-000042 | +300.00", "Payment | −1,600.00", "Advance | ৳50.00"];
    assert_contains_lines(&layout_statement(&build_statement(), build_english_formatter(&build_settings())), &expected);
}

fn build_edit<E: Entity>(entity: E) -> Edit<E> {
    Edit::new_empty(1.into()).diff_to(&entity, RECORD_TIME).unwrap().unwrap()
}

/// Every kind, with every value that has a translated name. Each cost is 77.77 and each hash is `SECRET`.
fn build_all_bodies() -> Vec<Body> {
    let (shift, amount, cost, text) = (Uuid::nil(), Money(5000), Some(Money(7777)), || String::from("Text"));
    let lines = || vec![StockLine { quantity: Quantity::ONE, cost, ..StockLine::default() }];
    let (to, sale_number) = (Tender::new(CARD, amount), build_grocery_sale().number);
    let product = Product { name: text(), name_bn: text(), variant: text(), sku: text(), cost, ..Product::default() };
    let product = Product { barcodes: vec![text()], category: text(), price: Some(amount), archived: true, ..product };
    let customer = Customer { nickname: text(), phone: text(), address: text(), tax_id: text(), ..Customer::default() };
    let mut bodies: Vec<Body> = vec![
        build_grocery_sale().into(),
        build_refund(&build_grocery_sale(), 1, |total| vec![Tender::new(CASH, total)]).into(),
        Dismissal { kept: vec![to.clone()], shift: None }.into(),
        TenderCorrection { sale: shift, sale_number, shift, from: CASH.into(), to, customer: None, approved_by: None }
            .into(),
        ShiftOpen { float: amount, till_code: "A".into() }.into(),
        ShiftClose { shift, counted: amount, denominations: Vec::new(), note: text() }.into(),
        StockCount { lines: lines() }.into(),
        build_edit(Product { tax_rate: Some(Rate(5000)), ..product }).into(),
        build_edit(Customer { credit_limit: Some(amount), ..customer }).into(),
        build_edit(Supplier { name: text(), ..Supplier::default() }).into(),
        build_edit(Settings { recovery_hash: "SECRET".into(), ..build_settings() }).into(),
    ];
    bodies.extend(
        [Role::Manager, Role::Owner]
            .map(|role| build_edit(Staff { role, pin_hash: "SECRET".into(), ..Staff::default() }).into()),
    );
    bodies.extend(
        [Unit::Pound, Unit::Litre, Unit::Metre]
            .map(|unit| build_sale(vec![Line { unit, ..build_line("Rope", 100) }], None, false, &[]).into()),
    );
    bodies.extend(
        [StockReason::Received, StockReason::Returned, StockReason::Wasted]
            .map(|reason| StockMovement { reason, supplier: None, lines: lines(), note: text() }.into()),
    );
    for reason in [CashReason::Expense, CashReason::Owner, CashReason::Supplier, CashReason::Bank, CashReason::Other] {
        bodies.extend(
            [amount, -amount]
                .map(|amount| CashMovement { shift, amount, reason, note: text(), approved_by: None }.into()),
        );
    }
    for purpose in
        [PaymentPurpose::Repayment, PaymentPurpose::PayBack, PaymentPurpose::OpeningBalance, PaymentPurpose::WriteOff]
    {
        bodies.push(build_payment(purpose, amount).into());
    }
    let cart_actions = [
        AuditAction::LineRemoved,
        AuditAction::QuantityLowered,
        AuditAction::CartCleared,
        AuditAction::PriceOverridden,
        AuditAction::Discounted,
    ];
    for action in cart_actions.into_iter().chain([
        AuditAction::CreditLimitPassed,
        AuditAction::Reprinted,
        AuditAction::DrawerOpened,
        AuditAction::PinReset,
    ]) {
        bodies.push(Audit { action, subject: text(), amount, approved_by: None }.into());
    }
    bodies
}

fn build_payment(purpose: PaymentPurpose, amount: Money) -> Payment {
    Payment {
        rounding: Money::ZERO,
        party: Party::Customer(CustomerId(7)),
        name: "Lake View Tea Stall".into(),
        purpose,
        amount,
        method: if purpose.moves_money() { CASH.into() } else { String::new() },
        reference: String::new(),
        shift: None,
        previous_due: Money(2000),
        note: String::new(),
        approved_by: None,
    }
}

#[test]
fn paying_more_than_the_due_leaves_an_advance() {
    let document = layout_record(
        &build_record(build_payment(PaymentPurpose::Repayment, Money(5000))),
        &build_metadata(),
        build_english_formatter(&build_settings()),
    );
    assert_contains_lines(
        &document,
        &["Cash | ৳50.00", "Previous due | ৳20.00", "Credited today | −৳50.00", "New advance | ৳30.00"],
    );
}

#[test]
fn every_kind_of_record_is_translated_and_shows_no_cost_or_hash() {
    let (shop, bodies) = (build_settings(), build_all_bodies());
    assert!(Kind::ALL.iter().all(|kind| bodies.iter().any(|body| body.kind() == *kind)));
    for record in bodies.into_iter().map(build_record) {
        let [en, bn] = [build_english_formatter(&shop), build_bengali_formatter(&shop)]
            .map(|formatter| list_text_lines(&layout_record(&record, &build_metadata(), formatter)));
        assert!(en.len() > 3 && en != bn, "{en:?}");
        assert!(["SECRET", "77.77", "7777"].iter().all(|hidden| !en.concat().contains(hidden)), "{en:?}");
    }
}
