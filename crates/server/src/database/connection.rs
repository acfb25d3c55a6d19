//! Runs statements on one connection to either database.
//!
//! A fixed statement is SQL that both databases accept as written, with `$1` placeholders. sea-query builds the others:
//! those whose syntax differs between the two, and those whose shape depends on their input.

use std::sync::Arc;

use sea_query::raw_sql::RawSqlQueryBuilder;
use sea_query::{
    Asterisk, Expr, ExprTrait, PostgresQueryBuilder, Query, SelectStatement, SqliteQueryBuilder, Value, Values,
};
use sea_query_sqlx::{SqlxBinder, SqlxValues};
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Executor, FromRow, SqlSafeStr, SqlStr, Sqlite, SqliteConnection, Transaction};

use super::damage::DamageMonitor;
use super::errors::map_database_error;
use super::parameter::Parameter;
use super::postgres_pool::PostgresConnection;
use crate::error::{Error, Result};

/// How many keys or rows one statement takes. There are few sizes, so that each statement stays prepared.
const CHUNK_SIZES: [usize; 4] = [512, 64, 8, 1];

pub struct DatabaseConnection {
    pub(super) backend: Backend,
    pub(super) name: Arc<str>,
    pub damage: Arc<DamageMonitor>,
}

pub(super) enum Backend {
    Sqlite(ConnectionOrTransaction),
    Postgres(PostgresConnection),
}

pub(super) enum ConnectionOrTransaction {
    Connection(PoolConnection<Sqlite>),
    Transaction(Transaction<'static, Sqlite>),
}

impl ConnectionOrTransaction {
    fn as_connection(&mut self) -> &mut SqliteConnection {
        match self {
            Self::Connection(connection) => connection,
            Self::Transaction(transaction) => transaction,
        }
    }
}

/// A struct or a tuple that a row of either database can be decoded into.
pub trait Row: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin {}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin> Row for T {}

/// The SQL before and after the rows of a multi-row insert.
#[derive(Clone, Copy)]
pub struct BulkInsert {
    /// `INSERT INTO table (columns)`.
    pub target: &'static str,
    /// An `ON CONFLICT` clause, or empty.
    pub on_conflict: &'static str,
}

struct Statement {
    sql: SqlStr,
    values: SqlxValues,
}

impl Statement {
    fn from_fixed_sql(sql: &'static str, parameters: &[&dyn Parameter]) -> Self {
        let values = parameters.iter().map(|parameter| parameter.to_value()).collect();
        Self { sql: sql.into_sql_str(), values: SqlxValues(Values(values)) }
    }

    /// `sql` is safe because sea-query built it from this crate's constants, with a placeholder for every value.
    fn from_built_sql(sql: String, values: SqlxValues) -> Self {
        Self { sql: AssertSqlSafe(sql).into_sql_str(), values }
    }
}

impl DatabaseConnection {
    /// Returns the number of rows affected.
    pub async fn execute(&mut self, sql: &'static str, parameters: &[&dyn Parameter]) -> Result<u64> {
        self.execute_statement(Statement::from_fixed_sql(sql, parameters)).await
    }

    pub async fn fetch_all<R: Row>(&mut self, sql: &'static str, parameters: &[&dyn Parameter]) -> Result<Vec<R>> {
        self.fetch_rows(Statement::from_fixed_sql(sql, parameters)).await
    }

    /// For a statement that returns at most one row.
    pub async fn fetch_optional<R: Row>(
        &mut self,
        sql: &'static str,
        parameters: &[&dyn Parameter],
    ) -> Result<Option<R>> {
        Ok(self.fetch_all(sql, parameters).await?.pop())
    }

    /// For a statement that returns one column and at most one row.
    pub async fn fetch_scalar<T>(&mut self, sql: &'static str, parameters: &[&dyn Parameter]) -> Result<Option<T>>
    where
        (T,): Row,
    {
        let row = self.fetch_optional(sql, parameters).await?;
        Ok(row.map(|(value,)| value))
    }

    pub async fn select_rows<R: Row>(&mut self, select: &SelectStatement) -> Result<Vec<R>> {
        let (sql, values) = match self.backend {
            Backend::Sqlite(_) => select.build_sqlx(SqliteQueryBuilder),
            Backend::Postgres(_) => select.build_sqlx(PostgresQueryBuilder),
        };
        self.fetch_rows(Statement::from_built_sql(sql, values)).await
    }

    /// Runs `select` with the added condition `column IN (keys)`, a chunk of `keys` at a time.
    pub async fn select_by_keys<R: Row>(
        &mut self,
        select: &SelectStatement,
        column: &'static str,
        keys: &[impl Parameter],
    ) -> Result<Vec<R>> {
        let mut rows = Vec::new();
        for chunk in split_into_chunks(keys) {
            let mut select = select.clone();
            select.and_where(Expr::col(column).is_in(chunk.iter().map(Parameter::to_value)));
            rows.append(&mut self.select_rows(&select).await?);
        }
        Ok(rows)
    }

    /// Reads the row of `table` whose unique `column` is `key`, and locks it until the transaction ends. SQLite needs
    /// no row lock, since its write transactions are exclusive.
    pub async fn lock_row<R: Row>(
        &mut self,
        table: &'static str,
        column: &'static str,
        key: &dyn Parameter,
    ) -> Result<Option<R>> {
        let mut select = Query::select();
        select.column(Asterisk).from(table).and_where(Expr::col(column).eq(key.to_value())).lock_exclusive();
        Ok(self.select_rows(&select).await?.pop())
    }

    /// Inserts one row for each of `items`, a chunk at a time. It builds no `InsertStatement`, which would copy every
    /// record's bytes once more.
    pub async fn insert_rows<T: Sync, const COLUMN_COUNT: usize>(
        &mut self,
        insert: BulkInsert,
        items: &[T],
        to_row: impl Fn(&T) -> [Value; COLUMN_COUNT],
    ) -> Result<()> {
        for chunk in split_into_chunks(items) {
            let mut builder = match self.backend {
                Backend::Sqlite(_) => RawSqlQueryBuilder::new(SqliteQueryBuilder),
                Backend::Postgres(_) => RawSqlQueryBuilder::new(PostgresQueryBuilder),
            };
            builder.push_fragment(insert.target).push_fragment(" VALUES ");
            builder.push_tuple_parameter_groups(chunk.len(), COLUMN_COUNT);
            builder.push_fragment(" ").push_fragment(insert.on_conflict);
            let rows: Vec<_> = chunk.iter().map(&to_row).collect();
            let values = SqlxValues(Values(rows.into_flattened()));
            self.execute_statement(Statement::from_built_sql(builder.finish(), values)).await?;
        }
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        let result = match self.backend {
            Backend::Sqlite(ConnectionOrTransaction::Connection(_)) => Ok(()),
            Backend::Sqlite(ConnectionOrTransaction::Transaction(transaction)) => transaction.commit().await,
            Backend::Postgres(mut connection) => connection.commit().await,
        };
        result.map_err(|error| self.damage.observe_error(map_database_error(&self.name, error)))
    }

    /// For rows that are missing or contradict each other.
    pub fn report_damage(&self, detail: &str) -> Error {
        self.damage.observe_error(Error::damaged(&self.name, detail))
    }

    /// Makes SQLite read pages from the file again, since a cached page hides damage to the stored one.
    pub async fn clear_page_cache(&mut self) -> Result<()> {
        if let Backend::Sqlite(_) = self.backend {
            self.execute("PRAGMA shrink_memory", &[]).await?;
        }
        Ok(())
    }

    async fn execute_statement(&mut self, Statement { sql, values }: Statement) -> Result<u64> {
        let row_count = match &mut self.backend {
            Backend::Sqlite(connection) => {
                let result = sqlx::query_with(sql, values).execute(connection.as_connection()).await;
                result.map(|outcome| outcome.rows_affected())
            }
            Backend::Postgres(connection) => {
                let result = connection.run_statement(|raw| raw.execute(sqlx::query_with(sql, values))).await;
                result.map(|outcome| outcome.rows_affected())
            }
        };
        row_count.map_err(|error| self.damage.observe_error(map_database_error(&self.name, error)))
    }

    async fn fetch_rows<R: Row>(&mut self, Statement { sql, values }: Statement) -> Result<Vec<R>> {
        let rows = match &mut self.backend {
            Backend::Sqlite(connection) => sqlx::query_as_with(sql, values).fetch_all(connection.as_connection()).await,
            Backend::Postgres(connection) => {
                let rows = connection.run_statement(|raw| raw.fetch_all(sqlx::query_with(sql, values))).await;
                rows.and_then(|rows| rows.into_iter().map(|row| R::from_row(&row)).collect())
            }
        };
        rows.map_err(|error| self.damage.observe_error(map_database_error(&self.name, error)))
    }
}

/// Consecutive chunks of `items`, each with a length in `CHUNK_SIZES`.
fn split_into_chunks<T>(mut items: &[T]) -> Vec<&[T]> {
    let mut chunks = Vec::new();
    for size in CHUNK_SIZES {
        while let Some(chunk) = items.split_off(..size) {
            chunks.push(chunk);
        }
    }
    chunks
}
