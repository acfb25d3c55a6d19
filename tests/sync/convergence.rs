//! Tills that record concurrently converge on the same projections.

use roshid_documents::Language;
use roshid_domain::records::{CASH, CREDIT, Party, PaymentPurpose};
use roshid_domain::{Digest, Money, Quantity};
use roshid_outbox::{Clock as _, SystemEnvironment};
use roshid_protocol::{ChangesQuery, Cursor, PageHeader, write_line};
use roshid_store::maintenance;
use roshid_sync::connector::REQUEST_TIMEOUT;
use roshid_sync::{runner, status};
use roshid_tests::{ProxyAction, TestTill, TillTestExt, build_single_tender, wait_until};
use roshid_till::accounts::{self, PaymentForm};
use roshid_till::catalog::{self, ProductForm};
use roshid_till::customers::{self, CustomerForm};
use roshid_till::queue::QueueList::Blocked;
use roshid_till::returns::{self, ReturnForm, ReturnLine};
use roshid_till::sales::{self, CartChange, QuantityInput};
use roshid_till::{data_issues, queue};
use uuid::Uuid;

use crate::shop::{
    RICE_PRICE, Shop, build_name_form, build_price_form, build_stock_form, compute_rice_totals, repeat_queue_state,
    sell_rice,
};

#[tokio::test]
async fn sales_prices_and_stock_sync_automatically_between_connected_tills() {
    let shop = Shop::open().await;
    let other = shop.add_till().await;
    let _background = [shop.till.spawn_sync_loop(), other.spawn_sync_loop()];
    wait_until("both are connected", async || {
        status::get_sync_state(shop.till.sync_client()).await.unwrap().connected
            && status::get_sync_state(other.sync_client()).await.unwrap().connected
    })
    .await;
    shop.till.create_sale("RICE", 2).await;
    wait_until("the sale reaches the other till", async || other.get_sales_totals().await == (1, 2 * RICE_PRICE)).await;
    assert_eq!(catalog::get_product(&other, shop.rice).await.unwrap().stock, Some(Quantity(99_998_000)));
    other.change_product(shop.rice, build_price_form("80")).await;
    let price = async || catalog::get_product(&shop.till, shop.rice).await.unwrap().product.price;
    wait_until("the price reaches the first till", async || price().await == Some(Money(8000))).await;
}

#[tokio::test]
async fn a_new_till_sells_before_it_has_the_history() {
    let shop = Shop::open().await;
    sell_rice(&shop.till, 3).await;
    shop.till.sync_fully().await;
    let new_till = TestTill::join(&shop.server.get_url()).await;
    assert_eq!(new_till.create_sale("RICE", 1).await.number, "B1-000001");
    let state = status::get_sync_state(new_till.sync_client()).await.unwrap();
    assert!(state.stale && state.pulled < state.logged);
    assert_eq!(new_till.get_sales_totals().await, compute_rice_totals(1));
    shop.assert_converged(&[&new_till], compute_rice_totals(4)).await;
}

#[tokio::test]
async fn a_sale_keeps_its_price_when_the_price_changes_elsewhere() {
    let shop = Shop::open().await;
    let tea = shop.till.create_product("TEA", "5", "").await;
    shop.till.sync_fully().await;
    let other = shop.add_till().await;
    shop.till.change_product(tea, build_price_form("10")).await;
    shop.till.sync_fully().await;
    assert_eq!(other.create_sale("TEA", 2).await.total, Money(1000));
    shop.assert_converged(&[&other], (1, 1000)).await;
    assert_eq!(other.create_sale("TEA", 2).await.total, Money(2000));
}

#[tokio::test]
async fn archiving_a_product_changes_no_reprint_refund_or_report() {
    let shop = Shop::open().await;
    let other = shop.add_till().await;
    let sale = shop.till.create_sale("RICE", 2).await.uuid;
    let get_document = async || queue::get_queue_document(&shop.till.data_directory, sale, Language::En).await.unwrap();
    let before = get_document().await;
    other
        .change_product(
            shop.rice,
            ProductForm { archived: Some(true), price: Some("1".into()), ..build_name_form("Gone") },
        )
        .await;
    shop.assert_converged(&[&other], (1, 2 * RICE_PRICE)).await;
    assert_eq!(get_document().await, before);
    let lines = vec![ReturnLine { index: 0, quantity: "1".into(), restock: true }];
    let form = ReturnForm { sale, lines, method: None, reason: String::new() };
    assert_eq!(returns::record_refund(&other, other.generate_uuid(), &form).await.unwrap().total, Money(RICE_PRICE));
    shop.assert_converged(&[&other], (1, 2 * RICE_PRICE)).await;
}

#[tokio::test]
async fn concurrent_edits_of_a_price_and_a_name_both_apply() {
    let shop = Shop::open().await;
    let other = shop.add_till().await;
    shop.till.change_product(shop.rice, build_price_form("80")).await;
    other.change_product(shop.rice, build_name_form("Miniket")).await;
    shop.assert_converged(&[&other], compute_rice_totals(0)).await;
    let rice = catalog::get_product(&other, shop.rice).await.unwrap().product;
    assert_eq!((rice.name.as_str(), rice.price), ("Miniket", Some(Money(8000))));
}

#[tokio::test]
async fn credit_given_on_two_tills_and_a_repayment_add_up_on_both() {
    let shop = Shop::open().await;
    let dal = shop.till.create_product("DAL", "100", "").await;
    let form = CustomerForm { name: Some("Customer".into()), ..CustomerForm::default() };
    let customer = customers::save_customer(&shop.till, Uuid::new_v4(), None, form).await.unwrap().id;
    shop.till.sync_fully().await;
    let other = shop.add_till().await;
    for till in [&shop.till, &other] {
        sales::add_product(till, dal, QuantityInput::default()).await.unwrap();
        let cart = sales::change_cart(till, CartChange::Customer(Some(customer))).await.unwrap();
        sales::pay_cart(till, cart.uuid, &build_single_tender(CREDIT)).await.unwrap();
    }
    let form = PaymentForm {
        party: Party::Customer(customer),
        purpose: PaymentPurpose::Repayment,
        amount: "50".into(),
        method: CASH.into(),
        reference: String::new(),
        note: String::new(),
        outside_drawer: false,
    };
    accounts::record_payment(&other, Uuid::new_v4(), &form).await.unwrap();
    shop.assert_converged(&[&other], (2, 20_000)).await;
    for till in [&shop.till, &other] {
        assert_eq!(customers::get_customer(till, customer).await.unwrap().due, Money(15_000));
    }
}

#[tokio::test]
async fn one_barcode_added_on_two_tills_keeps_both_sales_and_offers_a_merge() {
    const CODE: &str = "4006381333931";
    let shop = Shop::open().await;
    let other = shop.add_till().await;
    let mut ids = Vec::new();
    for (till, name) in [(&shop.till, "Pen"), (&other, "Marker")] {
        let form = ProductForm { barcodes: Some(vec![CODE.into()]), price: Some("20".into()), ..build_name_form(name) };
        ids.push(catalog::save_product(till, Uuid::new_v4(), None, form).await.unwrap().id);
        till.create_sale(CODE, 1).await;
    }
    shop.assert_converged(&[&other], (2, 4000)).await;
    let list_issues_json =
        async || serde_json::to_string(&data_issues::list_data_issues(&shop.till).await.unwrap()).unwrap();
    let duplicates = list_issues_json().await;
    assert!(ids.iter().all(|id| duplicates.contains(&id.to_string())), "{duplicates}");

    catalog::merge_products(&other, ids[0], ids[1]).await.unwrap();
    shop.assert_converged(&[&other], (2, 4000)).await;
    assert!(!list_issues_json().await.contains(&ids[1].to_string()));
    assert_eq!(catalog::search_products(&shop.till, CODE).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_count_supersedes_an_earlier_offline_sale_and_not_a_later_one() {
    let shop = Shop::open().await;
    shop.till.change_product(shop.rice, build_stock_form("10")).await;
    shop.till.sync_fully().await;
    let other = shop.add_till().await;
    let advance_one_minute = || [&shop.till.clock, &other.clock].map(|clock| clock.shift(roshid_tests::MINUTE));
    other.create_sale("RICE", 3).await;
    advance_one_minute();
    shop.till.change_product(shop.rice, build_stock_form("7")).await;
    advance_one_minute();
    other.create_sale("RICE", 1).await;
    shop.assert_converged(&[&other], (2, 4 * RICE_PRICE)).await;
    assert_eq!(catalog::get_product(&other, shop.rice).await.unwrap().stock, Some(Quantity(6000)));
}

#[tokio::test]
async fn a_truncated_page_is_not_stored() {
    let shop = Shop::open().await;
    let other = shop.add_till().await;
    sell_rice(&other, 10).await;
    other.sync_fully().await;
    shop.proxy.set_rule(|_| ProxyAction::TruncateResponse);
    assert!(!shop.till.try_sync().await.is_pull_complete);
    assert_eq!(shop.till.get_sales_totals().await, compute_rice_totals(0));
    shop.proxy.clear_rule();
    shop.assert_converged(&[&other], compute_rice_totals(10)).await;
}

#[tokio::test]
async fn a_record_in_a_newer_format_is_stored_unparsed_and_the_pull_continues() {
    let mut shop = Shop::open().await;
    let sale = shop.till.create_sale("RICE", 1).await.uuid;
    shop.proxy.clear_rule();
    shop.till.sync_fully().await;
    let template = String::from_utf8(shop.proxy.list_upload_requests()[0].uploads[0].bytes.to_vec()).unwrap();
    let build_sale = || template.replace(&sale.to_string(), &Uuid::new_v4().to_string()).replace("A1-", "Z1-");
    let records = [build_sale().replace(r#""format":1"#, r#""format":99"#), build_sale()];
    let newer = records[0].clone();

    // The proxy simulates a newer server, whose log continues with those two records.
    let id = shop.till.shop_id;
    shop.proxy.set_rule(move |request| {
        let Ok(axum::extract::Query(ChangesQuery { after, hash: Some(hash), .. })) =
            axum::extract::Query::try_from_uri(&request.path.parse().unwrap())
        else {
            return ProxyAction::Forward;
        };
        let mut next = Cursor { id: after, hash };
        let mut lines = Vec::new();
        for record in &records {
            next = Cursor { id: next.id + 1, hash: next.hash.chain_with(Digest::compute(record.as_bytes())) };
            write_line(&mut lines, next.id, record.as_bytes());
        }
        let header = PageHeader {
            shop: id,
            next,
            last: next.id,
            records: 2,
            now: SystemEnvironment.now(),
            clock_suspect: false,
        };
        ProxyAction::forge(200, format!("{}\n{}", serde_json::json!(header), String::from_utf8_lossy(&lines)))
    });
    assert!(runner::sync_once(shop.till.sync_client(), REQUEST_TIMEOUT).await.unwrap().is_pull_complete);
    shop.till.restart(|_| ()).await;
    maintenance::rebuild_projections(shop.till.store()).await.unwrap();
    assert!(status::get_sync_state(shop.till.sync_client()).await.unwrap().update_needed);
    assert_eq!(shop.till.get_sales_totals().await, compute_rice_totals(2));

    // The real server lacks that record, so the till queues it as a refill.
    shop.proxy.clear_rule();
    shop.till.try_sync().await;
    assert_eq!(shop.till.list_queued_sales().await, repeat_queue_state(1, Blocked, "UNSUPPORTED"));
    assert_eq!(
        queue::export_queue(&shop.till.data_directory, None).await.unwrap().contents.0,
        format!("{newer}\n").as_bytes()
    );
}
