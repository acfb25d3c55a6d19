//! Rows of `records` as they are stored, before anything has checked them.

use roshid_domain::records::Envelope;
use roshid_domain::{Digest, ShopId};
use sea_query::{Expr, ExprTrait, Order, Query, SelectStatement};
use sqlx::FromRow;
use uuid::Uuid;

use crate::database::DatabaseConnection;
use crate::error::Result;

/// A chunk takes a few milliseconds to read and hash.
const MAX_CHUNK_RECORDS: usize = 256;
/// A chunk ends with the record that takes it past this many bytes.
const MAX_CHUNK_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, PartialEq, FromRow)]
pub struct StoredRecord {
    pub id: i64,
    pub month: Option<i64>,
    pub uuid: Uuid,
    #[sqlx(try_from = "StoredDigest")]
    pub digest: Digest,
    #[sqlx(try_from = "StoredDigest")]
    pub hash: Digest,
    /// Empty while the record is in quarantine.
    pub bytes: Vec<u8>,
}

/// A digest column. A value of the wrong length is padded or truncated, so that it fails its check and is repaired.
#[derive(sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct StoredDigest(Vec<u8>);

impl From<StoredDigest> for Digest {
    fn from(StoredDigest(bytes): StoredDigest) -> Self {
        Self(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or_default()))
    }
}

/// The column of `records` by which a range is selected.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum IdColumn {
    Id,
    /// Equal to `id` for an edit and null for a fact, so it selects only edits.
    EditId,
}

/// A range of records in log order.
#[derive(Debug, Clone, Copy, FromRow)]
pub struct Extent {
    pub first_id: i64,
    pub last_id: i64,
    pub record_count: i64,
    pub byte_count: i64,
}

/// Which records `measure_extent` includes.
pub struct ExtentQuery {
    pub shop: ShopId,
    pub column: IdColumn,
    pub first_id: i64,
    pub last_id: i64,
    pub max_records: usize,
    /// The extent ends with the record that takes it past this many bytes.
    pub max_bytes: usize,
}

impl StoredRecord {
    pub async fn find_by_id(connection: &mut DatabaseConnection, shop: ShopId, id: i64) -> Result<Option<Self>> {
        let sql = "SELECT id, month, uuid, digest, hash, bytes FROM records WHERE shop = $1 AND id = $2";
        connection.fetch_optional(sql, &[&shop, &id]).await
    }

    pub async fn find_by_uuid(connection: &mut DatabaseConnection, shop: ShopId, uuid: Uuid) -> Result<Option<Self>> {
        // "+ 0" keeps a planner from scanning the shop's whole log by the primary key.
        let sql = "SELECT id, month, uuid, digest, hash, bytes FROM records WHERE shop + 0 = $1 AND uuid = $2";
        connection.fetch_optional(sql, &[&shop, &uuid]).await
    }

    pub async fn list_extent(
        connection: &mut DatabaseConnection,
        shop: ShopId,
        column: IdColumn,
        extent: Extent,
    ) -> Result<Vec<Self>> {
        let mut select = build_range_select(shop, column, extent.first_id, extent.last_id);
        select.columns(["id", "month", "uuid", "digest", "hash", "bytes"]);
        connection.select_rows(&select).await
    }

    /// The first records in `first_id..=last_id`, bounded in count and size. Empty if there are none.
    pub async fn read_chunk(
        connection: &mut DatabaseConnection,
        shop: ShopId,
        first_id: i64,
        last_id: i64,
    ) -> Result<Vec<Self>> {
        let max_records = MAX_CHUNK_RECORDS;
        let max_bytes = MAX_CHUNK_BYTES;
        let query = ExtentQuery { shop, column: IdColumn::Id, first_id, last_id, max_records, max_bytes };
        match measure_extent(connection, query).await? {
            Some(extent) => Self::list_extent(connection, shop, IdColumn::Id, extent).await,
            None => Ok(Vec::new()),
        }
    }

    pub fn matches_digest(&self) -> bool {
        Digest::compute(&self.bytes) == self.digest
    }
}

/// Measures records without reading their bytes. `None` if no record matches.
pub async fn measure_extent(connection: &mut DatabaseConnection, query: ExtentQuery) -> Result<Option<Extent>> {
    let ExtentQuery { shop, column, first_id, last_id, max_records, max_bytes } = query;
    let mut sizes = build_range_select(shop, column, first_id, last_id);
    sizes
        .expr_as(Expr::col(<&str>::from(column)), "id")
        .expr_as(Expr::cust("LENGTH(bytes)"), "size")
        .limit(max_records as u64);
    let mut offsets = Query::select();
    offsets
        .columns(["id", "size"])
        .expr_as(Expr::cust("SUM(size) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) - size"), "byte_offset")
        .from_subquery(sizes, "sizes");
    let mut totals = Query::select();
    totals
        .expr_as(Expr::cust("COALESCE(MIN(id), 0)"), "first_id")
        .expr_as(Expr::cust("COALESCE(MAX(id), 0)"), "last_id")
        .expr_as(Expr::cust("COUNT(*)"), "record_count")
        .expr_as(Expr::cust("COALESCE(SUM(size), 0)"), "byte_count")
        .from_subquery(offsets, "offsets")
        .and_where(Expr::col("byte_offset").lte(max_bytes as i64));
    let extent: Option<Extent> = connection.select_rows(&totals).await?.pop();
    Ok(extent.filter(|extent| extent.record_count > 0))
}

/// Selects the records whose `column` is in `first_id..=last_id`, in log order. The caller adds the result columns.
fn build_range_select(shop: ShopId, column: IdColumn, first_id: i64, last_id: i64) -> SelectStatement {
    let column: &'static str = column.into();
    Query::select()
        .from("records")
        .and_where(Expr::col("shop").eq(shop.0))
        .and_where(Expr::col(column).between(first_id, last_id))
        .order_by(column, Order::Asc)
        .take()
}

/// The uuid in a record's envelope.
pub fn parse_uuid(bytes: &[u8]) -> Option<Uuid> {
    Envelope::parse(bytes).ok().map(|envelope| envelope.uuid)
}
