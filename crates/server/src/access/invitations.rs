//! The `invitations` table: each shop's active pairing code, stored as a hash.

use roshid_domain::{Digest, Millis, ShopId};
use roshid_protocol::PairingCode;

use super::tokens::TokenGrant;
use crate::database::DatabaseConnection;
use crate::error::Result;

/// An attempt names no shop, so it counts against every active code. Five attempts guess one code in 200,000.
const MAX_FAILURE_COUNT: i64 = 5;

#[derive(sqlx::FromRow)]
pub struct InvitationRow {
    #[sqlx(try_from = "i64")]
    pub shop: ShopId,
    #[sqlx(flatten)]
    pub grant: TokenGrant,
}

/// Returns false if another shop has the same `code`.
pub async fn insert_invitation(
    connection: &mut DatabaseConnection,
    invitation: &InvitationRow,
    code: PairingCode,
    expires_at: Millis,
) -> Result<bool> {
    let InvitationRow { shop, grant } = invitation;
    let sql = "INSERT INTO invitations (shop, hash, login, owner, expires_at) VALUES ($1, $2, $3, $4, $5)
               ON CONFLICT (hash) DO NOTHING";
    let row_count =
        connection.execute(sql, &[shop, &hash_code(code), &grant.login, &grant.is_owner, &expires_at]).await?;
    Ok(row_count > 0)
}

/// Deletes and returns the unexpired invitation with `code`, which is unvalidated input.
pub async fn take_invitation(
    connection: &mut DatabaseConnection,
    code: &str,
    now: Millis,
) -> Result<Option<InvitationRow>> {
    let hash = code.parse().map(hash_code).unwrap_or_default();
    let sql = "DELETE FROM invitations WHERE hash = $1 AND expires_at > $2 RETURNING shop, login, owner";
    connection.fetch_optional(sql, &[&hash, &now]).await
}

pub async fn count_failed_attempt(connection: &mut DatabaseConnection) -> Result<()> {
    connection.execute("UPDATE invitations SET failure_count = failure_count + 1", &[]).await?;
    connection.execute("DELETE FROM invitations WHERE failure_count >= $1", &[&MAX_FAILURE_COUNT]).await?;
    Ok(())
}

pub async fn delete_invitation(connection: &mut DatabaseConnection, shop: ShopId) -> Result<()> {
    connection.execute("DELETE FROM invitations WHERE shop = $1", &[&shop]).await?;
    Ok(())
}

/// Deletes the invitation of `shop`, and the expired ones of every shop.
pub async fn delete_superseded_invitations(
    connection: &mut DatabaseConnection,
    shop: ShopId,
    now: Millis,
) -> Result<()> {
    connection.execute("DELETE FROM invitations WHERE shop = $1 OR expires_at <= $2", &[&shop, &now]).await?;
    Ok(())
}

fn hash_code(code: PairingCode) -> Digest {
    Digest::compute(code.to_string().as_bytes())
}
