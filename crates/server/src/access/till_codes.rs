//! Assigns till codes: the letters, from A to ZZZ, that start a till's receipt numbers.

use std::collections::HashSet;

use roshid_domain::records::is_till_code;
use roshid_domain::{ErrorCode, ShopId, TillId};

use crate::database::DatabaseConnection;
use crate::error::Result;

/// `preferred_code` if it is valid and unused, or else the first unused code. The inner error is that none is unused.
pub async fn find_unused_code(
    connection: &mut DatabaseConnection,
    shop: ShopId,
    preferred_code: Option<&String>,
) -> Result<roshid_domain::Result<String>> {
    let rows: Vec<(String,)> = connection.fetch_all("SELECT code FROM till_codes WHERE shop = $1", &[&shop]).await?;
    let used_codes: HashSet<String> = rows.into_iter().map(|(code,)| code).collect();
    let preferred_code = preferred_code.filter(|code| is_till_code(code)).cloned();
    let all_codes = (1..).map(format_code).take_while(|code| is_till_code(code));
    let unused_code = preferred_code.into_iter().chain(all_codes).find(|code| !used_codes.contains(code));
    Ok(unused_code
        .ok_or_else(|| ErrorCode::Invalid.with_detail(format!("shop {shop} has used every till code in A..=ZZZ"))))
}

/// Records that `till` exists and, unless `code` is empty, that `code` is used. It becomes the till's code if it was
/// unused and the till had none.
pub async fn register_till(connection: &mut DatabaseConnection, shop: ShopId, till: TillId, code: &str) -> Result<()> {
    connection.execute("INSERT INTO tills (shop, id) VALUES ($1, $2) ON CONFLICT DO NOTHING", &[&shop, &till]).await?;
    if code.is_empty() {
        return Ok(());
    }
    let sql = "INSERT INTO till_codes (shop, code) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    if connection.execute(sql, &[&shop, &code]).await? > 0 {
        let sql = "UPDATE tills SET code = $1 WHERE shop = $2 AND id = $3 AND code = ''";
        connection.execute(sql, &[&code, &shop, &till]).await?;
    }
    Ok(())
}

/// 1 is A, 26 is Z and 27 is AA.
fn format_code(number: u32) -> String {
    let Some(index) = number.checked_sub(1) else { return String::new() };
    let last_letter = char::from(b'A' + (index % 26) as u8);
    format!("{}{last_letter}", format_code(index / 26))
}
