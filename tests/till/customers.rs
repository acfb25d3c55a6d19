//! Listing and searching customers.

use roshid_till::customers::{self, CustomerFilter};
use serde_json::json;

use crate::shop::Shop;
use crate::till_actions::TillActions;

#[tokio::test]
async fn a_customer_is_found_by_name_nickname_or_phone() {
    let shop = Shop::new().await;
    let customer = shop.add_customer("Abdul Karim", json!({ "nickname": "চাচা", "phone": "01711-223344" })).await;
    shop.add_customer("Salma", json!({ "phone": "01899000111" })).await;
    for input in ["karim", "চাচা", "০১৭১১", "01711223344", "01711-223344"] {
        let found = customers::list_customers(&shop, input, CustomerFilter::All, 0, 10).await.unwrap().customers;
        assert_eq!(found.iter().map(|view| view.id).collect::<Vec<_>>(), [customer], "{input}");
    }
}

#[tokio::test]
async fn an_archived_customer_is_listed_only_under_the_archived_filter() {
    let shop = Shop::new().await;
    let active = shop.add_customer("Karim Mia", json!({})).await;
    let archived = shop.add_customer("Karim Uddin", json!({ "archived": true })).await;
    for (filter, id) in [(CustomerFilter::All, active), (CustomerFilter::Archived, archived)] {
        let found = customers::list_customers(&shop, "kar", filter, 0, 10).await.unwrap().customers;
        assert_eq!(found.iter().map(|view| view.id).collect::<Vec<_>>(), [id]);
    }
}
