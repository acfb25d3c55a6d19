//! Valid record bodies, for the tests and the benchmark.

use roshid_domain::records::{
    Body, CASH, Edit, Entity, Line, OriginalRecord, Product, Record, Resolution, Sale, SerializedRecord, StockCount,
    StockLine, StockMovement, StockReason, Tender,
};
use roshid_domain::{Money, ProductId, Quantity};

pub const PRICE: Money = Money(7000);
pub const RICE: i64 = 1;
pub const OIL: i64 = 2;

/// Each line is a product and a number of units.
pub fn build_sale(lines: &[(i64, i64)]) -> Sale {
    let build_line = |&(product, units): &(i64, i64)| Line {
        product: ProductId(product),
        name: format!("Product {product}"),
        quantity: Quantity(units * 1000),
        price: PRICE,
        amount: Money(PRICE.0 * units),
        ..Line::default()
    };
    let lines: Vec<Line> = lines.iter().map(build_line).collect();
    let total = lines.iter().map(|line| line.amount).sum();
    let number = "A1-000001".parse().unwrap();
    Sale { number, lines, total, tenders: vec![Tender::new(CASH, total)], ..Sale::default() }
}

fn build_stock_lines(product: i64, units: i64) -> Vec<StockLine> {
    vec![StockLine { product: ProductId(product), quantity: Quantity(units * 1000), ..StockLine::default() }]
}

pub fn build_count(product: i64, units: i64) -> Body {
    StockCount { lines: build_stock_lines(product, units) }.into()
}

pub fn build_delivery(product: i64, units: i64) -> Body {
    let lines = build_stock_lines(product, units);
    StockMovement { reason: StockReason::Received, supplier: None, lines, note: String::new() }.into()
}

pub fn build_edit<E: Entity>(id: E::Id, entity: &E) -> Edit<E> {
    Edit::new_empty(id).diff_to(entity, 1).unwrap().unwrap()
}

pub fn build_product_edit(id: i64) -> Body {
    build_edit(ProductId(id), &Product { name: format!("Product {id}"), ..Product::default() }).into()
}

/// `replacement`, with a resolution that voids `original`.
pub fn add_resolution(replacement: SerializedRecord, original: &SerializedRecord) -> SerializedRecord {
    let originals = vec![OriginalRecord { uuid: original.record.uuid, digest: original.digest }];
    let resolution = Resolution { originals, reason: "Rung by mistake".into(), ..Resolution::default() };
    Record { resolves: Some(resolution), ..replacement.record }.serialize_record().unwrap()
}
