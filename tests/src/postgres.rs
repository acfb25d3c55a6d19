//! Databases in the PostgreSQL cluster that `scripts/with-postgres` provides.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

/// Creates a database, runs `sql` in it, and returns its URL. `None` if `ROSHID_TEST_POSTGRES` is not set.
pub async fn create_database(sql: &str) -> Option<String> {
    let cluster_url = std::env::var("ROSHID_TEST_POSTGRES").ok()?;
    let name = format!("roshid_{}", uuid::Uuid::now_v7().simple());
    execute_sql(&cluster_url, &format!("CREATE DATABASE {name}")).await;
    let mut url = reqwest::Url::parse(&cluster_url).expect("ROSHID_TEST_POSTGRES is a URL");
    url.set_path(&name);
    execute_sql(url.as_str(), sql).await;
    Some(url.into())
}

async fn execute_sql(url: &str, sql: &str) {
    let mut connection = PgConnection::connect(url).await.expect("PostgreSQL accepts the connection");
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.expect("the SQL runs");
}
