//! A search index over one table, kept in memory and rebuilt when the table has changed.

use std::sync::Arc;

use roshid_domain::search::SearchIndex;
use sqlx::SqliteConnection;
use tokio::sync::Mutex;

use crate::error::Result;

pub(crate) struct SearchSource {
    /// Selects one row: the ids as a JSON array, their texts one a line, and for each a 1 if it is preferred or else a 0.
    pub select: &'static str,
    /// The table's version counter.
    pub version: i64,
}

struct CachedIndex {
    version: i64,
    ids: Vec<i64>,
    index: SearchIndex,
}

#[derive(Default)]
pub(crate) struct SearchIndexCache(Mutex<Option<Arc<CachedIndex>>>);

impl SearchIndexCache {
    /// The ids of up to `limit` rows, best first.
    pub async fn search_ids(
        &self,
        connection: &mut SqliteConnection,
        source: SearchSource,
        query: &str,
        limit: usize,
    ) -> Result<Vec<i64>> {
        let mut cache = self.0.lock().await;
        let cached = match cache.clone().filter(|cached| cached.version >= source.version) {
            Some(cached) => cached,
            None => cache.insert(Arc::new(build_index(connection, source).await?)).clone(),
        };
        drop(cache);
        Ok(cached.index.search(query, limit).into_iter().filter_map(|index| cached.ids.get(index).copied()).collect())
    }
}

async fn build_index(
    connection: &mut SqliteConnection,
    SearchSource { select, version }: SearchSource,
) -> Result<CachedIndex> {
    let (ids, texts, preferred_flags): (String, Option<String>, Option<String>) =
        sqlx::query_as(select).fetch_one(connection).await?;
    let building = tokio::task::spawn_blocking(move || {
        let mut index = texts.map(|texts| SearchIndex::new(texts.split('\n'))).unwrap_or_default();
        for (text_index, _) in preferred_flags.unwrap_or_default().match_indices('1') {
            index.mark_preferred(text_index);
        }
        Ok(CachedIndex { version, ids: serde_json::from_str(&ids)?, index })
    });
    building.await?
}
