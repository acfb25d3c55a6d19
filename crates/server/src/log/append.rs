//! Validates records and appends them to a shop's log, under the shop's lock. A single record is a batch of one.

use std::collections::{HashMap, HashSet};

use roshid_domain::records::OriginalRecord;
use roshid_domain::{Millis, TillId};
use roshid_protocol::{Acknowledgement, Cursor, ProblemCode};
use uuid::Uuid;

use super::diagnosis::SearchBudget;
use super::effects::RecordEffects;
use super::incoming::IncomingRecord;
use super::resends::find_acknowledgements;
use super::sender::Sender;
use super::stock::StockProjection;
use super::voiding::{VoidedRecords, void_original};
use crate::access;
use crate::api_error::{ApiError, ApiResult};
use crate::database::{BulkInsert, DatabaseConnection, Parameter};
use crate::error::Result;
use crate::notifier::LogCommit;
use crate::shop::{Shop, get_month_number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AppendMode {
    Normal,
    /// The log had these records before it was restored, so neither the monthly limit nor the oversell policy applies.
    Restore,
}

pub struct AppendOutcome {
    /// One for each record, in order.
    pub results: Vec<ApiResult<Acknowledgement>>,
    /// `None` if nothing was appended.
    pub commit: Option<LogCommit>,
}

impl AppendOutcome {
    fn reject_all(records: &[IncomingRecord], error: ApiError) -> Self {
        Self { results: vec![Err(error); records.len()], commit: None }
    }
}

enum ValidationResult<'a> {
    AlreadyLogged(Acknowledgement),
    New(ValidRecord<'a>),
}

#[derive(Clone, Copy)]
struct ValidRecord<'a> {
    incoming: &'a IncomingRecord,
    uuid: Uuid,
    till: TillId,
    effects: &'a RecordEffects,
}

/// A new row of `records`.
struct LogEntry<'a> {
    record: ValidRecord<'a>,
    position: Cursor,
    /// The month whose limit it counts against.
    month: Option<i64>,
}

struct Appender<'a> {
    connection: &'a mut DatabaseConnection,
    sender: &'a Sender,
    mode: AppendMode,
    shop: Shop,
    /// For the batch's keys that are in the log.
    acknowledgements: HashMap<Uuid, Acknowledgement>,
    voided_records: VoidedRecords,
    /// `None` unless the shop refuses oversells.
    stock: Option<StockProjection>,
    /// The tills, with their codes, that are known to be registered.
    registered_tills: HashSet<(TillId, &'a str)>,
    entries: Vec<LogEntry<'a>>,
    /// How many of `entries` are in the table.
    flushed_count: usize,
    search_budget: SearchBudget,
}

pub async fn append_records(
    connection: &mut DatabaseConnection,
    sender: &Sender,
    records: &[IncomingRecord],
    mode: AppendMode,
    now: Millis,
) -> Result<AppendOutcome> {
    // The shop may have been replaced, or have moved, since the token was authenticated.
    let Some(shop) = Shop::lock(connection, sender.shop).await? else {
        return Ok(AppendOutcome::reject_all(records, ApiError::signed_out()));
    };
    if let Err(error) = ApiError::ensure_not_moved(shop.moved_to.as_deref())
        && !sender.is_server()
    {
        return Ok(AppendOutcome::reject_all(records, error));
    }
    if sender.is_last_contact_stale {
        let sql = "UPDATE tills SET last_contact = $1 WHERE shop = $2 AND id = $3";
        connection.execute(sql, &[&now, &shop.id, &sender.till]).await?;
    }

    let mut appender = Appender::begin(connection, sender, shop, records, mode, now).await?;
    let previous_head = appender.shop.get_head();
    let mut results = Vec::with_capacity(records.len());
    for incoming in records {
        let result = match appender.validate_record(incoming) {
            Ok(ValidationResult::AlreadyLogged(acknowledgement)) => Ok(acknowledgement),
            Ok(ValidationResult::New(record)) => Ok(appender.append_record(record).await?),
            Err(error) => Err(error.with_record_uuid(incoming.key)),
        };
        results.push(result);
    }
    let commit = appender.finish(previous_head).await?;
    Ok(AppendOutcome { results, commit })
}

impl<'a> Appender<'a> {
    async fn begin(
        connection: &'a mut DatabaseConnection,
        sender: &'a Sender,
        mut shop: Shop,
        records: &[IncomingRecord],
        mode: AppendMode,
        now: Millis,
    ) -> Result<Self> {
        let keys: Vec<Uuid> = records.iter().filter_map(|incoming| incoming.key).collect();
        let acknowledgements = find_acknowledgements(connection, &mut shop, records, &keys).await?;
        shop.set_current_month(now);
        let voided_records = VoidedRecords::load(connection, &shop, &keys).await?;
        let mut stock = None;
        if shop.refuse_oversell {
            let changes: Vec<_> = records.iter().flat_map(IncomingRecord::get_stock_changes).copied().collect();
            stock = Some(StockProjection::load(connection, shop.id, &changes).await?);
        }
        Ok(Self {
            connection,
            sender,
            mode,
            shop,
            acknowledgements,
            voided_records,
            stock,
            registered_tills: HashSet::from([(sender.till, ""), (sender.till, sender.till_code.as_str())]),
            entries: Vec::new(),
            flushed_count: 0,
            search_budget: SearchBudget::new(),
        })
    }

    /// The order of these checks is part of the protocol.
    fn validate_record(&self, incoming: &'a IncomingRecord) -> ApiResult<ValidationResult<'a>> {
        let reject = |code, detail| Err(ApiError::new(code, detail));
        if incoming.raw_key.is_empty() {
            return reject(ProblemCode::KeyRequired, "Idempotency-Key is required, and must be the record's uuid");
        }
        let Some(uuid) = incoming.key else { return reject(ProblemCode::Invalid, "idempotency key is not a UUID") };
        if let Some(acknowledgement) = self.acknowledgements.get(&uuid) {
            if acknowledgement.digest != incoming.digest {
                return reject(ProblemCode::KeyReused, "the log has a record with this uuid and another digest");
            }
            return Ok(ValidationResult::AlreadyLogged(*acknowledgement));
        }
        let content = incoming.content.as_ref().map_err(|detail| ApiError::new(ProblemCode::Invalid, detail))?;
        if content.shop != self.shop.id {
            return reject(ProblemCode::WrongShop, "the record's shop is not the token's shop");
        }
        if self.shop.frozen && !self.sender.is_server() {
            return reject(ProblemCode::SubscriptionFrozen, "the shop's subscription is frozen");
        }
        let Some(effects) = &content.effects else {
            return reject(ProblemCode::Unsupported, "the record's kind or format is newer than this server");
        };
        let is_relayed = content.till != self.sender.till;
        if !self.sender.is_owner && (effects.kind.requires_owner() || is_relayed) {
            return reject(ProblemCode::OwnerRequired, "this record requires an owner token");
        }
        if self.mode == AppendMode::Normal && !self.voided_records.contains(uuid, incoming.digest) {
            self.check_policies(incoming, effects)?;
        }
        Ok(ValidationResult::New(ValidRecord { incoming, uuid, till: content.till, effects }))
    }

    fn check_policies(&self, incoming: &IncomingRecord, effects: &RecordEffects) -> ApiResult<()> {
        let Some(sale) = effects.sale else { return Ok(()) };
        if let Some(limit) = self.shop.sale_limit
            && self.shop.month_sale_count >= limit
            && !sale.is_replacement
        {
            return Err(ApiError::new(ProblemCode::PlanLimit, format!("the shop's plan allows {limit} sales a month")));
        }
        if let Some(stock) = &self.stock
            && !sale.is_oversell_approved
            && let Some(line_index) = stock.find_first_shortage(&effects.stock_changes)
        {
            let name = incoming.get_line_name(line_index).unwrap_or_default();
            let detail = format!("there is not enough of {name} in stock");
            return Err(ApiError::new(ProblemCode::OutOfStock, detail).with_subject(name));
        }
        Ok(())
    }

    async fn append_record(&mut self, record: ValidRecord<'a>) -> Result<Acknowledgement> {
        let ValidRecord { incoming, uuid, till, effects } = record;
        let position = self.shop.advance_head(incoming.digest);
        let mut month = None;
        if !self.voided_records.contains(uuid, incoming.digest) {
            if let Some(sale) = effects.sale {
                month = self.get_counted_month(effects.at);
                self.shop.add_sale(sale.total, month);
            }
            if let Some(stock) = &mut self.stock {
                stock.apply_record(self.connection, position.id, effects).await?;
            }
        }
        let acknowledgement = Acknowledgement { id: position.id, uuid, digest: incoming.digest };
        self.entries.push(LogEntry { record, position, month });
        self.acknowledgements.insert(uuid, acknowledgement);
        if till != TillId::SERVER && self.registered_tills.insert((till, &effects.till_code)) {
            access::register_till(self.connection, self.shop.id, till, &effects.till_code).await?;
        }
        for original in &effects.originals {
            self.resolve_original(original).await?;
        }
        Ok(acknowledgement)
    }

    /// The month whose limit a sale dated `at` counts against. A restored sale of another month counts against none.
    fn get_counted_month(&self, at: Millis) -> Option<i64> {
        let is_counted = self.mode == AppendMode::Normal || get_month_number(at) == self.shop.month;
        is_counted.then_some(self.shop.month)
    }

    async fn resolve_original(&mut self, original: &OriginalRecord) -> Result<()> {
        if !self.voided_records.insert(self.connection, &mut self.shop, original).await? {
            return Ok(());
        }
        // The original may be earlier in this batch.
        self.flush_entries().await?;
        void_original(self.connection, &mut self.shop, self.stock.as_mut(), original, &mut self.search_budget).await
    }

    async fn flush_entries(&mut self) -> Result<()> {
        let shop = self.shop.id;
        let entries = &self.entries[self.flushed_count..];
        self.flushed_count = self.entries.len();
        let insert = BulkInsert {
            target: "INSERT INTO records (shop, id, edit_id, month, uuid, digest, hash, bytes)",
            on_conflict: "",
        };
        let to_row = |LogEntry { record, position, month }: &LogEntry| {
            let edit_id = record.effects.kind.is_edit().then_some(position.id);
            [
                shop.to_value(),
                position.id.to_value(),
                edit_id.to_value(),
                month.to_value(),
                record.uuid.to_value(),
                record.incoming.digest.to_value(),
                position.hash.to_value(),
                record.incoming.bytes.to_vec().into(),
            ]
        };
        self.connection.insert_rows(insert, entries, to_row).await
    }

    async fn finish(mut self, previous_head: Cursor) -> Result<Option<LogCommit>> {
        if self.entries.is_empty() {
            return Ok(None);
        }
        self.flush_entries().await?;
        if let Some(stock) = &mut self.stock {
            stock.save(self.connection).await?;
        }
        self.shop.written_by_till |= !self.sender.is_server();
        self.shop.save_log_state(self.connection).await?;
        let records = self.entries.iter().map(|entry| (entry.position.id, &entry.record.incoming.bytes[..]));
        Ok(Some(LogCommit::new(previous_head, self.shop.get_head(), self.shop.access_version, records)))
    }
}
