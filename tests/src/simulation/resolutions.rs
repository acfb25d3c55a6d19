//! Resolving failed records: Retry, Fix and Dismiss.

use anyhow::{Context, Result};
use roshid_domain::ErrorCode;
use roshid_domain::records::{Body, Record};
use roshid_till::queue::{self, CorrectedLine, QueueList, ResolutionAction};

use super::model::{ExpectedEffect, StockEffect};
use super::{COMMAND_CRASH_ODDS, Simulation, allow_errors};
use crate::Upload;

impl Simulation {
    /// The queued records in `list`, or in all lists, oldest first.
    async fn list_queued_records(&self, till_index: usize, list: Option<QueueList>) -> Result<Vec<(Upload, Record)>> {
        let file = queue::export_queue(&self.tills[till_index].data_directory, list).await?.contents.0;
        let lines = file.split(|byte| *byte == b'\n').filter_map(|line| Upload::parse(line.to_vec().into()));
        lines.map(|upload| Ok((upload.clone(), Record::parse(&upload.bytes)?))).collect()
    }

    /// Retries or resolves every failed record, and returns their count.
    pub(super) async fn resolve_failed_records(&mut self, till_index: usize) -> Result<usize> {
        let dismissed_count = self.dismiss_unreadable(till_index).await?;
        let items =
            queue::list_queue_items(&self.tills[till_index].data_directory, Some(QueueList::Failed), None, None)
                .await?;
        let count = items.len();
        let mut resolved = Vec::new();
        for (item, (failed, Record { body, .. })) in
            items.into_iter().zip(self.list_queued_records(till_index, Some(QueueList::Failed)).await?)
        {
            let till = self.tills[till_index].get_till()?;
            let money_kept = self.rng.one_in(2);
            let mut effect = self.model.find_effect(failed.uuid, failed.compute_digest()).cloned();
            let action = match (self.rng.next_below(4), &body) {
                // The server already has another record under that key, so this one must be dismissed.
                _ if item.code.as_deref() == Some("KEY_REUSED") => ResolutionAction::Dismiss { money_kept: false },
                (0, _) | (_, Body::Dismissal(_)) => {
                    queue::retry_record(&till, failed.uuid).await?;
                    self.event_counts.increment("manual retries");
                    continue;
                }
                (1, _) => ResolutionAction::Dismiss { money_kept },
                (2, Body::Sale(_)) => {
                    let lines = vec![CorrectedLine { index: 0, quantity: "1".into(), product: None }];
                    let action = ResolutionAction::Correct { lines };
                    let preview = allow_errors(
                        &[ErrorCode::SaleChanged],
                        queue::preview_resolution(&till, failed.uuid, &action).await,
                    )?;
                    let Some((preview, effect)) = preview.zip(effect.as_mut()) else { continue };
                    effect.sale_total = Some(preview.total_after.0);
                    effect.due_change =
                        effect.due_change.map(|(account, increase)| (account, increase + preview.due.0));
                    effect.stock = vec![(effect.stock[0].0, StockEffect::Moved(-1))];
                    action
                }
                _ => ResolutionAction::Override,
            };
            if let Body::Product(edit) = body {
                self.model.forget_edits(edit.id);
            }
            let resolve =
                async |till: &roshid_till::Till| match queue::resolve_record(till, failed.uuid, &action, "checked")
                    .await
                {
                    // It was resolved before the crash.
                    Err(error) if error.0.code == ErrorCode::NotFailed => Ok(()),
                    result => result,
                };
            self.run_command(till_index, COMMAND_CRASH_ODDS * count, resolve).await?;
            resolved.push((failed, effect));
        }
        if !resolved.is_empty() {
            self.confirm_resolutions(till_index, resolved).await?;
        }
        Ok(count + dismissed_count)
    }

    /// A record with no readable copy can only be dismissed. Returns how many there were.
    async fn dismiss_unreadable(&mut self, till_index: usize) -> Result<usize> {
        let error_code = Some("DAMAGED".into());
        let items =
            queue::list_queue_items(&self.tills[till_index].data_directory, Some(QueueList::Failed), error_code, None)
                .await?;
        for item in &items {
            queue::resolve_record(
                &*self.tills[till_index].get_till()?,
                item.uuid,
                &ResolutionAction::Dismiss { money_kept: false },
                "unreadable",
            )
            .await?;
            let queued = self.list_queued_records(till_index, None).await?;
            let found = queued
                .iter()
                .rev()
                .find(|(_, record)| record.get_originals().iter().any(|reference| reference.uuid == item.uuid));
            let (upload, record) = found.context("a dismissal left no record in the queue")?;
            let resolves = record.get_originals().iter().map(|reference| (reference.uuid, reference.digest)).collect();
            // It may be an edit of any product.
            if item.kind == "product" {
                self.model.overwritten.clear();
            }
            let name = if item.kind == "sale" { "unreadable sales dismissed" } else { "dismissals" };
            self.confirm_record(
                till_index,
                name,
                ExpectedEffect { digest: Some(upload.compute_digest()), resolves, ..ExpectedEffect::new(upload.uuid) },
            )?;
        }
        Ok(items.len())
    }

    /// `resolve_record` returns nothing, so the uuid of each resolution is read from the queue.
    async fn confirm_resolutions(
        &mut self,
        till_index: usize,
        resolved: Vec<(Upload, Option<ExpectedEffect>)>,
    ) -> Result<()> {
        let queued = self.list_queued_records(till_index, None).await?;
        for (failed, effect) in resolved {
            let original = (failed.uuid, failed.compute_digest());
            let resolves_original = |record: &Record| {
                record.get_originals().first().is_some_and(|reference| (reference.uuid, reference.digest) == original)
            };
            let found = queued.iter().rev().find(|(_, record)| resolves_original(record));
            let (upload, record) = found.context("a resolution left no record in the queue")?;
            let earlier = effect.iter().flat_map(|effect| effect.resolves.clone());
            let uuid = upload.uuid;
            let digest = Some(upload.compute_digest());
            let resolves = earlier.chain([original]).collect();
            // A restored till applies its earlier resolution, whichever action is chosen now.
            let (event_name, replacement) = match record.body {
                Body::Dismissal(_) => ("dismissals", ExpectedEffect::default()),
                _ => ("fixes", effect.unwrap_or_default()),
            };
            self.confirm_record(
                till_index,
                event_name,
                ExpectedEffect { uuid, digest, resolves, number: None, ..replacement },
            )?;
        }
        Ok(())
    }
}
