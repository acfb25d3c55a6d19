//! The end of a run: faults stop, the tills sync, and every machine's state is checked against the model.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use roshid_domain::records::{Body, Record};
use roshid_domain::{Digest, ErrorCode, Quantity};
use roshid_outbox::transport::Request;
use roshid_protocol::{PageHeader, read_lines};
use roshid_server::PolicyChange;
use roshid_store::maintenance;
use roshid_till::reports::{self, Period};
use roshid_till::{Till, catalog, customers, queue, suppliers};

use super::back_office::{DuplicateGroup, get_edited_fields};
use super::expected_state::ExpectedState;
use super::model::{ExpectedEffect, build_contains_predicate, is_always_confirmed};
use super::network::NetworkCondition;
use super::simulated_server::OTHER_SHOP;
use super::{Simulation, TILL_COUNT, allow_errors, lock_mutex};
use crate::damage::find_readable_records;
use crate::{OWNER, TillTestExt};

/// A failed record is retried with probability 1/4, so it is resolved well within this many rounds.
const MAX_ROUNDS: usize = 40;

impl Simulation {
    /// Intervenes only as the UI prompts a user to: by signing in, and by resolving failed records.
    pub(super) async fn stop_faults_and_sync(&mut self) -> Result<()> {
        self.are_faults_enabled = false;
        lock_mutex(&self.network.state).conditions = [NetworkCondition::Reliable; TILL_COUNT];
        let no_limits = PolicyChange { frozen: Some(false), sale_limit: Some(None), refuse_oversell: None };
        self.server_host.server.set_policy(&self.shop_id.to_string(), no_limits).await?;
        while self.network.deliver_delayed_request().await {}
        for till_index in 0..TILL_COUNT {
            self.sign_in(till_index, OWNER).await?;
        }
        for _ in 0..MAX_ROUNDS {
            let mut is_settled = true;
            for till_index in 0..TILL_COUNT {
                let outcome = self.sync(till_index).await?.context("a crash after the faults had stopped")?;
                let resolved_count = self.resolve_failed_records(till_index).await?;
                is_settled &=
                    resolved_count + outcome.pushed_count + outcome.pulled_count == 0 && outcome.is_pull_complete;
                is_settled &= queue::is_queue_empty(&*self.tills[till_index].get_till()?).await?;
            }
            if is_settled {
                return Ok(());
            }
        }
        let mut remaining = Vec::new();
        for node in &self.tills {
            remaining.push((
                queue::is_queue_empty(&*node.get_till()?).await?,
                queue::list_queue_items(&node.data_directory, None, None, Some(3)).await?,
            ));
        }
        bail!("the queues are not empty after {MAX_ROUNDS} rounds: {remaining:?}")
    }

    /// Returns the running hash of the whole log.
    pub(super) async fn run_audit(&mut self) -> Result<Digest> {
        let (log, hash) = self.read_log().await?;
        let expected = self.check_log(&log)?;
        let summary = self.server_host.server.get_shop(&self.shop_id.to_string()).await?;
        let server_totals = (summary.sale_count.cast_signed(), summary.sales_total.0);
        ensure!(server_totals == expected.sales, "the server has {server_totals:?} in sales, not {:?}", expected.sales);
        self.check_other_shop().await?;
        let first = self.tills[0].get_till()?.dump_active_projections().await;
        for (till_index, node) in self.tills.iter().enumerate() {
            let till = node.get_till()?;
            let checks = async {
                self.check_totals(&till, &expected).await?;
                ensure_same_lines(&first, &till.dump_active_projections().await)
                    .context("its projections differ from the first till's")?;
                let before = maintenance::dump_projections(till.store()).await?;
                maintenance::rebuild_projections(till.store()).await?;
                ensure_same_lines(&before, &maintenance::dump_projections(till.store()).await?)
                    .context("its projections differ from a rebuild")
            };
            checks.await.with_context(|| format!("on till {till_index}"))?;
        }
        Ok(hash)
    }

    /// The other shop must hold nothing but its settings record.
    pub(super) async fn check_other_shop(&self) -> Result<()> {
        let other_shop = self.server_host.server.get_shop(OTHER_SHOP).await.ok();
        ensure!(other_shop.is_none_or(|other_shop| other_shop.record_count <= 1), "a record reached another shop");
        Ok(())
    }

    async fn read_log(&self) -> Result<(Vec<(Digest, Record)>, Digest)> {
        let token = self.tills[0].get_till()?.sync_client().get_endpoint().await?.token;
        let mut log = Vec::new();
        loop {
            let request = Request::get(format!("/pos/changes?after={}", log.len()));
            let page = self.network.deliver(&(request, token.clone())).await.body;
            let (head, lines) =
                page.split_at(page.iter().position(|byte| *byte == b'\n').context("the page has no header line")? + 1);
            for (_, bytes) in read_lines(lines) {
                log.push((Digest::compute(bytes), Record::parse(bytes)?));
            }
            let PageHeader { next, last, .. } = serde_json::from_slice(head)?;
            if next.id == last {
                return Ok((log, next.hash));
            }
        }
    }

    /// Checks that no confirmed record is lost or duplicated, and that receipt numbers are unique.
    fn check_log(&mut self, log: &[(Digest, Record)]) -> Result<ExpectedState> {
        let effects = log.iter().filter_map(|(digest, record)| self.model.find_effect(record.uuid, *digest));
        let void: HashSet<_> = effects.flat_map(|effect| effect.resolves.clone()).collect();
        let mut expected = ExpectedState::default();
        let mut logged = HashMap::new();
        let mut numbers = HashSet::new();

        for (digest, record) in log {
            ensure!(logged.insert(record.uuid, *digest).is_none(), "{} is in the log twice", record.uuid);
            let Some(effect) = self.model.find_effect(record.uuid, *digest) else {
                ensure!(!is_always_confirmed(record.kind().as_str()), "no till confirmed {record:?}");
                continue;
            };
            if let Body::Sale(sale) = &record.body {
                let number = sale.number.to_string();
                ensure!(
                    effect.number.as_ref().is_none_or(|confirmed| *confirmed == number),
                    "{effect:?} is logged as {number}"
                );
            }
            if !void.contains(&(record.uuid, *digest)) {
                expected.apply_effect(effect, record)?;
                let number = record.get_receipt_number();
                ensure!(number.is_none_or(|number| numbers.insert(number)), "two receipts have the number {number:?}");
            }
        }
        let resolved = self.model.list_resolved_uuids();
        let readable = find_readable_records(&self.directory);
        let is_readable = build_contains_predicate(&readable);
        for tracked in &self.model.effects {
            let ExpectedEffect { uuid, digest, sale_total, .. } = tracked.item;
            let found =
                logged.get(&uuid).is_some_and(|logged| digest.is_none_or(|expected_digest| expected_digest == *logged));
            if !found && !resolved.contains(&uuid) {
                ensure!(tracked.may_be_lost, "a confirmed record is lost: {tracked:?}");
                ensure!(!is_readable(&tracked.item), "a record is lost, though a file holds it: {tracked:?}");
                self.event_counts.add("sales whose every copy a disk fault destroyed", sale_total.is_some().into());
            }
        }
        expected.apply_superseded_times();
        Ok(expected)
    }

    async fn check_totals(&self, till: &Till, expected: &ExpectedState) -> Result<()> {
        let summary = reports::get_summary(till, Period::default()).await?;
        let actual = [(summary.sales, summary.total.0), (summary.refunds, summary.refunded.0)];
        let model_value = [expected.sales, expected.refunds];
        ensure!(actual == model_value, "sales and refunds are {actual:?}, not {model_value:?}");
        for DuplicateGroup { id, sku, duplicates } in &self.products {
            let view = catalog::get_product(till, *id).await?;
            let mut merged = vec![*id];
            for duplicate in duplicates {
                let duplicate = allow_errors(&[ErrorCode::NotFound], catalog::get_product(till, *duplicate).await)?;
                merged.extend(
                    duplicate.filter(|duplicate| duplicate.product.merged_into.is_some()).map(|duplicate| duplicate.id),
                );
            }
            let units = expected.compute_stock(&merged);
            ensure!(view.stock == Some(Quantity(units * Quantity::ONE.0)), "{sku} has {:?}, not {units}", view.stock);
            let mut replaced = self.model.overwritten.iter().filter(|old| !old.may_be_lost && old.item.product == *id);
            let reverted = replaced.find(|old| get_edited_fields(&view).contains(&old.item.value));
            ensure!(reverted.is_none(), "an edit is lost: {reverted:?}");
        }
        for DuplicateGroup { id, duplicates, .. } in &self.customers {
            let mut dues = HashMap::<_, i64>::new();
            for member in duplicates.iter().chain([id]) {
                let view = allow_errors(&[ErrorCode::NotFound], customers::get_customer(till, *member).await)?;
                view.inspect(|view| *dues.entry((view.id, view.due.0)).or_default() += expected.get_due(member.0));
            }
            ensure!(
                dues.iter().all(|((_, actual), model_value)| actual == model_value),
                "dues differ, actual and expected: {dues:?}"
            );
        }
        let actual = suppliers::list_suppliers(till).await?[0].due.0;
        let model_value = expected.get_due(self.supplier_id.0);
        ensure!(actual == model_value, "the supplier is owed {actual}, not {model_value}");
        Ok(())
    }
}

fn ensure_same_lines(left: &[String], right: &[String]) -> Result<()> {
    let list_missing = |lines: &[String], other_lines: &[String]| -> Vec<String> {
        lines.iter().filter(|line| other_lines.binary_search(line).is_err()).take(5).cloned().collect()
    };
    ensure!(left == right, "{:#?} against {:#?}", list_missing(left, right), list_missing(right, left));
    Ok(())
}
