//! One interface to SQLite and PostgreSQL, so that each statement is written once.

mod connection;
mod damage;
mod errors;
pub mod files;
mod handle;
mod integrity;
mod parameter;
mod pool_options;
mod postgres;
mod postgres_pool;
mod schema;
pub mod sqlite;

pub use self::connection::{BulkInsert, DatabaseConnection};
pub use self::damage::DamageMonitor;
pub use self::errors::map_database_error;
pub use self::handle::Database;
pub use self::parameter::Parameter;
pub use self::schema::get_schema_version;
