//! Ranked search as you type, over texts that `text::normalize_text` has prepared.
//!
//! Every word of the query must match a word of the text: whole, at its start, or inside it. A word that starts nothing in
//! the index may be one typo away. Texts that begin with the first word come first, then preferred ones, then
//! shorter ones.

use std::collections::BinaryHeap;

use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::text;

/// Query words beyond this many are ignored.
const MAX_WORDS: usize = 12;
/// A shorter word is one letter away from too many others: চাল, চুল and চিল are three things.
const MIN_TYPO_CHARS: usize = 4;
/// Shorter fragments occur inside nearly everything.
const MIN_INFIX_CHARS: usize = 3;

const WHOLE_WORD_COST: u16 = 0;
const PREFIX_COST: u16 = 2;
const INFIX_COST: u16 = 8;
const TYPO_COST: u16 = 12;
const NOT_FIRST_WORD_COST: u16 = 3;
const NO_MATCH: u16 = u16::MAX;
const NOT_PREFERRED_FLAG: u16 = 1 << 15;

#[derive(Debug, Default)]
pub struct SearchIndex {
    /// Every distinct word, each after a space.
    vocabulary: String,
    /// Where each word's space is, and last the vocabulary's length.
    starts: Vec<usize>,
    /// For each word in turn, its texts: the text's index, doubled, plus one if the word is its first.
    postings: Vec<u32>,
    posting_starts: Vec<u32>,
    /// The words without digits. A typo in a number is another number.
    alphabetic_words: Vec<u32>,
    /// What orders equal matches: each text's length, plus `NOT_PREFERRED_FLAG` unless it is preferred.
    tie_breakers: Vec<u16>,
}

impl SearchIndex {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut index = Self::default();
        let mut ids: FxHashMap<&str, u32> = FxHashMap::default();
        let mut pairs: Vec<(u32, u32)> = Vec::new();
        for (text_index, text) in (0_u32..).zip(texts) {
            index.tie_breakers.push(NOT_PREFERRED_FLAG | u16::try_from(text.len()).unwrap_or(u16::MAX));
            for (position, word) in text.split_ascii_whitespace().enumerate() {
                let id = *ids.entry(word).or_insert_with(|| index.add_word(word));
                pairs.push((id, text_index * 2 + u32::from(position == 0)));
            }
        }
        index.starts.push(index.vocabulary.len());
        index.posting_starts = vec![0; ids.len() + 1];
        for &(word, _) in &pairs {
            index.posting_starts[word as usize] += 1;
        }
        for word in 1..index.posting_starts.len() {
            index.posting_starts[word] += index.posting_starts[word - 1];
        }
        index.postings = vec![0; pairs.len()];
        for &(word, posting) in pairs.iter().rev() {
            index.posting_starts[word as usize] -= 1;
            index.postings[index.posting_starts[word as usize] as usize] = posting;
        }
        index
    }

    /// Puts the text at `text_index` ahead of others that match as well.
    pub fn mark_preferred(&mut self, text_index: usize) {
        if let Some(tie_breaker) = self.tie_breakers.get_mut(text_index) {
            *tie_breaker &= !NOT_PREFERRED_FLAG;
        }
    }

    fn add_word(&mut self, word: &str) -> u32 {
        let id = self.starts.len() as u32;
        self.starts.push(self.vocabulary.len());
        self.vocabulary.extend([" ", word]);
        if is_alphabetic(word) {
            self.alphabetic_words.push(id);
        }
        id
    }

    /// The indexes of the best texts, best first.
    pub fn search(&self, query: &str, limit: usize) -> Vec<usize> {
        let normalized = text::normalize_text(text::truncate_for_display(query).trim_end_matches('…'));
        if normalized.is_empty() {
            return Vec::new();
        }
        let mut scores = vec![0_u16; self.tie_breakers.len()];
        let mut costs = vec![NO_MATCH; self.tie_breakers.len()];
        for (position, query_word) in normalized.split(' ').take(MAX_WORDS).enumerate() {
            costs.fill(NO_MATCH);
            for (word, cost) in self.find_matching_words(query_word) {
                for posting in
                    &self.postings[self.posting_starts[word] as usize..self.posting_starts[word + 1] as usize]
                {
                    let best = &mut costs[(posting / 2) as usize];
                    *best = (*best).min(cost + if position == 0 && posting % 2 == 0 { NOT_FIRST_WORD_COST } else { 0 });
                }
            }
            scores.iter_mut().zip(&costs).for_each(|(score, cost)| *score = score.saturating_add(*cost));
        }
        let mut best = BinaryHeap::new();
        for (text_index, (&score, &tie_breaker)) in
            scores.iter().zip(&self.tie_breakers).enumerate().filter(|(_, (score, _))| **score != NO_MATCH)
        {
            let rank = (score, tie_breaker, text_index);
            if best.len() < limit {
                best.push(rank);
            } else if let Some(mut worst) = best.peek_mut().filter(|worst| rank < **worst) {
                *worst = rank;
            }
        }
        best.into_sorted_vec().into_iter().map(|(_, _, text_index)| text_index).collect()
    }

    fn get_word(&self, id: usize) -> &str {
        &self.vocabulary[self.starts[id] + 1..self.starts[id + 1]]
    }

    /// The words that `query` matches, each with its cost.
    fn find_matching_words(&self, query: &str) -> Vec<(usize, u16)> {
        let char_count = query.chars().count();
        let needle = if char_count < MIN_INFIX_CHARS { format!(" {query}") } else { query.to_owned() };
        let mut word = 0;
        let matches = memmem::find_iter(self.vocabulary.as_bytes(), &needle).map(|offset| {
            while self.starts[word + 1] <= offset {
                word += 1;
            }
            let cost = match self.get_word(word).strip_prefix(query) {
                Some("") => WHOLE_WORD_COST,
                Some(_) => PREFIX_COST,
                None => INFIX_COST,
            };
            (word, cost)
        });
        let mut matching_words: Vec<_> = matches.collect();
        if char_count >= MIN_TYPO_CHARS
            && is_alphabetic(query)
            && matching_words.iter().all(|&(_, cost)| cost == INFIX_COST)
        {
            let query: Vec<char> = query.chars().collect();
            let typo_matches = self
                .alphabetic_words
                .iter()
                .map(|&id| id as usize)
                .filter(|&id| starts_one_typo_away(self.get_word(id), &query));
            matching_words.extend(typo_matches.map(|id| (id, TYPO_COST)));
        }
        matching_words
    }
}

fn is_alphabetic(word: &str) -> bool {
    !word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `word` starts with `query` but for one letter changed, added, dropped, or swapped with the next.
fn starts_one_typo_away(word: &str, query: &[char]) -> bool {
    let common_length = word.chars().zip(query).take_while(|(actual, expected)| actual == *expected).count();
    let (rest, query) = (word.chars().skip(common_length), &query[common_length..]);
    let continues_with =
        |skip: usize, expected: &[char]| rest.clone().skip(skip).take(expected.len()).eq(expected.iter().copied());
    match query {
        [] => true,
        [first, second, tail @ ..] if continues_with(0, &[*second, *first]) && continues_with(2, tail) => true,
        [_, tail @ ..] => continues_with(1, tail) || continues_with(0, tail) || continues_with(1, query),
    }
}
