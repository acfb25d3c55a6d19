//! The server's self-signed certificate, which tills pin when they pair.

use roshid_domain::Digest;
use sqlx::FromRow;

use crate::database::{Database, DatabaseConnection};
use crate::error::{Error, Result};
use crate::tls::Tls;

/// Tills verify the fingerprint, so the name only has to be valid.
const SUBJECT_NAME: &str = "roshid.local";

#[derive(FromRow)]
struct CertificateRow {
    certificate: Vec<u8>,
    private_key: Vec<u8>,
}

pub async fn get_or_create_certificate(database: &Database) -> Result<Tls> {
    let mut connection = database.begin_write().await?;
    if find_certificate(&mut connection).await?.is_none() {
        let generated = rcgen::generate_simple_self_signed([SUBJECT_NAME.to_owned()]).map_err(Error::certificate)?;
        let certificate: &[u8] = generated.cert.der();
        let sql = "INSERT INTO certificate (id, certificate, private_key) VALUES (1, $1, $2) ON CONFLICT DO NOTHING";
        connection.execute(sql, &[&certificate, &generated.signing_key.serialized_der()]).await?;
    }
    // Read again, since another process may have inserted one first.
    let row = find_certificate(&mut connection).await?;
    let row = row.ok_or_else(|| connection.report_damage("table certificate has no row after an insert"))?;
    connection.commit().await?;
    Tls::from_der(row.certificate, row.private_key)
}

/// `None` until the certificate is created.
pub async fn get_fingerprint(database: &Database) -> Result<Option<Digest>> {
    let row = find_certificate(&mut database.acquire_reader().await?).await?;
    Ok(row.map(|row| Digest::compute(&row.certificate)))
}

async fn find_certificate(connection: &mut DatabaseConnection) -> Result<Option<CertificateRow>> {
    connection.fetch_optional("SELECT certificate, private_key FROM certificate WHERE id = 1", &[]).await
}
