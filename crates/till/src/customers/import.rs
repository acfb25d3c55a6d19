//! Importing customers and their opening dues. Repeating an import doubles nothing.

use std::collections::{HashMap, VecDeque};

use roshid_domain::records::{Customer, Party, Payment, PaymentPurpose};
use roshid_domain::{CustomerId, Money, text};
use roshid_spreadsheets::{CustomerRow, ImportOptions};
use roshid_store::customers::{get_opening_balances, list_ids_with_history};
use roshid_store::edits::{EntityUpdate, update_entities};
use roshid_store::entities::{list_states, normalize_phone};
use roshid_store::{ReadTransaction, Result};

use crate::forms::set_field;
use crate::imports::{ImportCounts, ImportPreview, ImportTarget, build_row_error, parse_file};
use crate::till::Till;

const MATCH_PASS_COUNT: usize = 4;

#[derive(Default)]
struct ImportPlan {
    updates: Vec<EntityUpdate<Customer>>,
    opening_balances: Vec<Payment>,
    counts: ImportCounts,
}

/// What a row and a customer have in common if they are one person. Two people may share a name or a phone.
#[derive(PartialEq, Eq, Hash)]
enum MatchKey {
    NameAndPhone(String, String),
    /// This and the next find a customer whose phone or name has changed since the row opened their account.
    NameAndOpening(String, Money),
    PhoneAndOpening(String, Money),
}

/// The existing customers that no row has claimed yet.
#[derive(Default)]
struct CustomerMatcher {
    unclaimed: HashMap<CustomerId, ImportTarget<Customer>>,
    ids_by_key: HashMap<MatchKey, VecDeque<CustomerId>>,
}

impl CustomerMatcher {
    async fn load(transaction: &mut ReadTransaction<'_>) -> Result<Self> {
        let opening_balances = get_opening_balances(transaction).await?;
        let states = list_states::<Customer>(transaction).await?;
        let mut targets: Vec<_> = states.into_iter().map(ImportTarget::from_state).collect::<Result<_>>()?;
        targets.sort_by_key(|target| target.current.merged_into.is_some());
        let mut matcher = Self::default();
        for target in targets {
            let name = text::normalize_text(&target.current.name);
            let phone = normalize_phone(&target.current.phone);
            let opening_keys = opening_balances.get(&target.state.id).map(|&balance| {
                [MatchKey::NameAndOpening(name.clone(), balance), MatchKey::PhoneAndOpening(phone.clone(), balance)]
            });
            for key in opening_keys.into_iter().flatten().chain([MatchKey::NameAndPhone(name, phone)]) {
                matcher.ids_by_key.entry(key).or_default().push_back(target.state.id);
            }
            matcher.unclaimed.insert(target.state.id, target);
        }
        Ok(matcher)
    }

    fn claim_by_key(&mut self, key: &MatchKey) -> Option<ImportTarget<Customer>> {
        let candidates = self.ids_by_key.get_mut(key)?;
        std::iter::from_fn(|| candidates.pop_front()).find_map(|id| self.unclaimed.remove(&id))
    }

    /// Every row tries its most reliable key before any row tries a less reliable one.
    fn claim_for_rows(mut self, rows: &[CustomerRow]) -> Vec<Option<ImportTarget<Customer>>> {
        let row_keys: Vec<_> = rows.iter().map(build_match_keys).collect();
        let mut claims: Vec<_> = rows.iter().map(|_| None).collect();
        for pass in 0..MATCH_PASS_COUNT {
            for (keys, claim) in row_keys.iter().zip(&mut claims).filter(|(_, claim)| claim.is_none()) {
                *claim = keys[pass].as_ref().and_then(|key| self.claim_by_key(key));
            }
        }
        claims
    }
}

/// From the most reliable to the least.
fn build_match_keys(row: &CustomerRow) -> [Option<MatchKey>; MATCH_PASS_COUNT] {
    let name = text::normalize_text(row.name.as_deref().unwrap_or_default());
    let phone = Some(normalize_phone(row.phone.as_deref().unwrap_or_default())).filter(|phone| !phone.is_empty());
    [
        Some(MatchKey::NameAndPhone(name.clone(), phone.clone().unwrap_or_default())),
        phone.as_ref().map(|_| MatchKey::NameAndPhone(name.clone(), String::new())),
        row.due.map(|due| MatchKey::NameAndOpening(name, due)),
        phone.zip(row.due).map(|(phone, due)| MatchKey::PhoneAndOpening(phone, due)),
    ]
}

async fn plan_import(transaction: &mut ReadTransaction<'_>, rows: Vec<CustomerRow>) -> Result<ImportPlan> {
    let claims = CustomerMatcher::load(transaction).await?.claim_for_rows(&rows);
    let ids_with_history = list_ids_with_history(transaction).await?;
    let mut plan = ImportPlan::default();
    for (row, claim) in rows.into_iter().zip(claims) {
        let target = claim.unwrap_or_else(|| ImportTarget::new_empty(transaction.store.generate_id()));
        // An import does not undo a merge.
        if target.current.merged_into.is_some() {
            plan.counts.unchanged += 1;
            continue;
        }
        let mut customer = target.current.clone();
        set_field(&mut customer.name, row.name.filter(|name| !name.is_empty()));
        set_field(&mut customer.nickname, row.nickname);
        set_field(&mut customer.phone, row.phone);
        set_field(&mut customer.address, row.address);
        set_field(&mut customer.tax_id, row.tax_id);
        set_field(&mut customer.credit_limit, row.credit_limit);
        set_field(&mut customer.archived, row.archived);
        if customer.name.is_empty() {
            return Err(build_row_error(row.row, "a customer needs a name"));
        }
        // Once an account has entries, they outrank the file.
        if let Some(due) = row.due.filter(|due| !due.is_zero() && !ids_with_history.contains(&target.state.id)) {
            let party = Party::Customer(target.state.id);
            plan.opening_balances.push(Payment::new(party, customer.name.clone(), PaymentPurpose::OpeningBalance, due));
        }
        plan.updates.extend(plan.counts.count_row(target, customer));
    }
    plan.counts.figures_set = plan.opening_balances.len();
    Ok(plan)
}

pub async fn preview_customer_import(till: &Till, file: Vec<u8>, options: ImportOptions) -> Result<ImportPreview> {
    let parsed = parse_file(till, file, move |sheet, currency| sheet.parse_customers(&options, currency)).await?;
    let plan = plan_import(&mut till.begin_manager_read().await?, parsed.rows).await;
    Ok(ImportPreview::new(parsed.review, plan.map(|plan| plan.counts)))
}

/// All or nothing. A due is taken only for a customer whose account has no entries yet.
pub async fn import_customers(till: &Till, file: Vec<u8>, options: ImportOptions) -> Result<ImportCounts> {
    let parsed = parse_file(till, file, move |sheet, currency| sheet.parse_customers(&options, currency)).await?;
    parsed.review.into_result()?;
    let mut transaction = till.begin_manager_write().await?;
    let ImportPlan { updates, opening_balances, counts } = plan_import(&mut transaction, parsed.rows).await?;
    update_entities(&mut transaction, updates).await?;
    for payment in opening_balances {
        transaction.add_body(till.generate_uuid(), payment);
    }
    transaction.commit().await?;
    Ok(counts)
}
