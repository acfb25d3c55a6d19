//! Printing to a printer on loopback, and to one that is unreachable.

use roshid_devices::Printer;
use roshid_documents::DRAWER_KICK;
use roshid_documents::Language::En;
use roshid_domain::ErrorCode;
use roshid_tests::TillTestExt;
use roshid_till::Result;
use roshid_till::documents::{self, Printable};
use serde_json::json;
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpSocket};

use crate::forms::form;
use crate::shop::{Shop, get_error_code};
use crate::till_actions::TillActions;

fn build_printer(address: std::net::SocketAddr) -> Printer {
    form!({ "connection": { "type": "network", "address": address }, "paper": "mm58", "cut": true })
}

async fn capture_print_job(print: impl AsyncFnOnce(Printer) -> Result<()>) -> Vec<u8> {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut bytes = Vec::new();
    let listening = async { listener.accept().await.unwrap().0.read_to_end(&mut bytes).await.unwrap() };
    tokio::join!(listening, async { print(build_printer(listener.local_addr().unwrap())).await.unwrap() });
    bytes
}

/// The heights of a job's raster strips, and all its other bytes.
fn split_raster_strips(mut job: &[u8]) -> (Vec<usize>, Vec<u8>) {
    let mut heights = Vec::new();
    let mut commands = Vec::new();
    loop {
        job = match job {
            [0x1d, b'v', b'0', _, xl, xh, yl, yh, rest @ ..] => {
                let [width, height] = [[*xl, *xh], [*yl, *yh]].map(|size| usize::from(u16::from_le_bytes(size)));
                heights.push(height);
                &rest[width * height..]
            }
            [byte, rest @ ..] => {
                commands.push(*byte);
                rest
            }
            [] => return (heights, commands),
        }
    }
}

#[tokio::test]
async fn a_long_receipt_is_sent_in_short_strips_and_no_product_name_injects_a_command() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "5", json!({})).await;
    let plain = Printable::Record { uuid: shop.create_sale("TEA", 1).await.uuid };
    shop.add_product("ODD", "5", json!({ "name": "<b>x</b> =1+1 \u{1b}p\u{0}\u{1d}V\u{0}" })).await;
    for _ in 0..50 {
        shop.enter_item("0.5*ODD").await;
    }
    let uuid = shop.pay_in_full("cash").await.uuid;
    assert!(shop.get_document_text(uuid, En).await.contains("<b>x</b> =1+1"));
    let (heights, commands) = split_raster_strips(
        &capture_print_job(async |printer| {
            documents::print_document(&shop, Printable::Record { uuid }, En, printer).await
        })
        .await,
    );
    assert!(heights.iter().sum::<usize>() > 3027 && heights.iter().all(|height| *height <= 255), "{heights:?}");
    assert_eq!(
        commands,
        split_raster_strips(
            &capture_print_job(async |printer| documents::print_document(&shop, plain, En, printer).await).await
        )
        .1
    );
}

#[tokio::test]
async fn a_print_failure_keeps_the_sale_and_only_a_second_print_is_marked_as_a_copy() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "5", json!({})).await;
    let receipt = Printable::Record { uuid: shop.create_sale("TEA", 1).await.uuid };
    // Bound but not listening, so connections are refused and no other test is assigned the port.
    let closed_socket = TcpSocket::new_v4().unwrap();
    closed_socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    assert_eq!(
        get_error_code(
            documents::print_document(&shop, receipt, En, build_printer(closed_socket.local_addr().unwrap())).await
        ),
        ErrorCode::Printer
    );
    let first = capture_print_job(async |printer| documents::print_document(&shop, receipt, En, printer).await).await;
    assert_eq!((shop.get_sales_totals().await, shop.list_audit_entries().await.len()), ((1, 500), 0));
    assert!(
        capture_print_job(async |printer| documents::print_document(&shop, receipt, En, printer).await).await.len()
            > first.len()
    );
    assert_eq!(shop.list_audit_entries().await, ["Reprinted A1-000001 500"]);
}

#[tokio::test]
async fn opening_the_drawer_is_audited_unless_cash_has_just_moved() {
    let shop = Shop::new().await;
    shop.add_product("TEA", "5", json!({})).await;
    shop.create_sale("TEA", 1).await;
    for audit_count in [0, 1] {
        assert_eq!(capture_print_job(async |printer| documents::open_drawer(&shop, printer).await).await, DRAWER_KICK);
        assert_eq!(shop.list_audit_entries().await.len(), audit_count);
    }
}
