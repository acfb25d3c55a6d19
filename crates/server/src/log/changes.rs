//! The long poll: returns the page after a cursor, and waits for a commit if there is none and the query allows it.
//!
//! A log is append-only, so a page that ends at the head read during authentication is consistent with that head.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use roshid_protocol::{ChangesQuery, MAX_WAIT_SECONDS, PageHeader};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::pages::{PageContents, get_record_limit, read_page};
use crate::access::{Caller, authenticate_token};
use crate::api_error::ApiResult;
use crate::context::Context;
use crate::memory::{PoolKind, Reservation};
use crate::notifier::LogUpdate;

pub struct Page {
    pub header: PageHeader,
    pub lines: Bytes,
    pub reservation: Reservation,
    pub build_permit: Option<OwnedSemaphorePermit>,
}

impl Page {
    fn new(context: &Context, caller: &Caller, contents: PageContents) -> Self {
        let PageContents { next, record_count, lines, reservation, build_permit } = contents;
        let header = PageHeader {
            shop: caller.shop,
            next,
            last: caller.get_head().id.max(next.id),
            records: record_count,
            now: context.now(),
            clock_suspect: context.options.clock.is_suspect(),
        };
        let reservation = reservation.unwrap_or_else(|| context.memory.create_reservation(PoolKind::Small));
        Self { header, lines, reservation, build_permit }
    }
}

/// `caller` was authenticated with `token`, which is checked again after a wait. `shutdown` ends the wait early.
pub async fn poll_changes(
    context: &Arc<Context>,
    mut caller: Caller,
    token: Option<&str>,
    mut query: ChangesQuery,
    shutdown: &CancellationToken,
) -> ApiResult<Page> {
    let skipped_ranges = query.parse_skip_ranges()?;
    let is_unfiltered = !query.edits && skipped_ranges.iter().all(|range| *range.end() <= query.after);
    let deadline = Instant::now() + Duration::from_secs(query.wait.min(MAX_WAIT_SECONDS));
    let mut can_wait = query.wait > 0;

    let mut channel = context.notifier.subscribe(caller.shop);
    let mut update = channel.borrow_and_update().clone();
    if update.last_id > caller.get_head().id {
        // A commit was published between authenticating and subscribing.
        channel.mark_changed();
    }
    let mut has_waited = false;
    loop {
        if is_unfiltered && let Some(contents) = get_cached_contents(&update, &caller, &query) {
            return Ok(Page::new(context, &caller, contents));
        }
        if has_waited {
            caller = authenticate_token(context, token).await?;
        }
        let head = caller.get_head();
        let is_at_head = query.after == head.id && query.hash.is_none_or(|hash| hash == head.hash);
        if !is_at_head {
            let contents = read_page(context, &caller, &query, &skipped_ranges).await?;
            return Ok(Page::new(context, &caller, contents));
        }
        if !can_wait {
            return Ok(Page::new(context, &caller, PageContents { next: head, ..PageContents::default() }));
        }
        query.hash = Some(head.hash);
        let _guard = context.metrics.track_waiting_poll();
        tokio::select! {
            _ = channel.changed() => {}
            () = tokio::time::sleep_until(deadline) => can_wait = false,
            () = shutdown.cancelled() => can_wait = false,
            () = context.closing.cancelled() => can_wait = false,
        }
        update = channel.borrow_and_update().clone();
        has_waited = true;
    }
}

/// The last commit, if it directly follows the cursor and no token has become invalid since `caller` was authenticated.
fn get_cached_contents(update: &LogUpdate, caller: &Caller, query: &ChangesQuery) -> Option<PageContents> {
    let commit = update.last_commit.as_ref()?;
    let record_count = commit.get_record_count();
    let follows_cursor = query.after == commit.from.id && query.hash.is_none_or(|hash| hash == commit.from.hash);
    let is_current =
        commit.access_version == caller.access_version && [commit.from, commit.to].contains(&caller.get_head());
    if !follows_cursor || !is_current || record_count > get_record_limit(query) {
        return None;
    }
    Some(PageContents { next: commit.to, record_count, lines: commit.lines.clone()?, ..PageContents::default() })
}
