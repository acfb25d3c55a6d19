//! A first pull and a backlog complete over connections that are repeatedly dropped.

use roshid_app::setup;
use roshid_sync::status;
use roshid_tests::{TestServer, TestTill, TillTestExt, wait_until};
use roshid_till::catalog;
use roshid_till::demo_data::{self, DemoTradingPlan};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::AbortOnDropHandle;

use crate::computer::Computer;

const PRODUCT_COUNT: usize = 10_000;
/// What 5 KB/s carries between two drops that are 20 seconds apart.
const BYTES_BETWEEN_DROPS: usize = 100_000;
const CHUNK_BYTES: usize = 2000;

async fn copy_until_drop(mut reader: impl AsyncRead + Unpin, mut writer: impl AsyncWrite + Unpin) {
    let mut buffer = [0; CHUNK_BYTES];
    let mut total_bytes = 0;
    while let Ok(length @ 1..) = reader.read(&mut buffer).await {
        total_bytes += length;
        if total_bytes > BYTES_BETWEEN_DROPS || writer.write_all(&buffer[..length]).await.is_err() {
            return;
        }
    }
}

/// Returns the relay's URL.
async fn start_relay(server: &TestServer) -> (String, AbortOnDropHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let upstream = server.get_url().replace("http://", "");
    let url = format!("http://{}", listener.local_addr().unwrap());
    let relay = async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let mut server = TcpStream::connect(&upstream).await.unwrap();
            tokio::spawn(async move {
                let (client_reader, client_writer) = client.split();
                let (server_reader, server_writer) = server.split();
                tokio::select! {
                    () = copy_until_drop(client_reader, server_writer) => {}
                    () = copy_until_drop(server_reader, client_writer) => {}
                }
            });
        }
    };
    (url, AbortOnDropHandle::new(tokio::spawn(relay)))
}

async fn import_catalog(till: &TestTill) {
    let build_row = |index: usize| format!("P{index},Product {},{},100\n", index * 7919 % 100_003, 5 + index % 900);
    let rows: String = (0..PRODUCT_COUNT).map(build_row).collect();
    catalog::import_products(till, format!("sku,name,price,stock\n{rows}").into(), Default::default()).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_first_pull_and_a_backlog_complete_over_repeatedly_dropped_connections() {
    let server = TestServer::start().await;
    let (url, _relay) = start_relay(&server).await;
    let first = TestTill::join(&url).await;
    import_catalog(&first).await;
    demo_data::generate_demo_trading(
        &first,
        DemoTradingPlan { seed: 1, days: 2, sales_per_day: 600, max_line_count: 5 },
    )
    .await
    .unwrap();
    first.sync_fully().await;
    assert_eq!(server.get_sales_totals().await, first.get_sales_totals().await);

    let second = TestTill::join(&url).await;
    second.sync_fully().await;
    assert_eq!(second.get_sales_totals().await, server.get_sales_totals().await);

    let computer = Computer::new().await;
    setup::sign_in(&computer.app, &url, roshid_tests::OWNER, roshid_tests::PASSWORD).await.unwrap();
    let till = computer.get_till().await;
    wait_until("the catalogue has arrived", async || {
        status::get_sync_state(till.sync_client()).await.unwrap().catalogue_complete
    })
    .await;
    assert_eq!(catalog::find_products_by_code(&till, &format!("P{}", PRODUCT_COUNT - 1)).await.unwrap().len(), 1);
}
