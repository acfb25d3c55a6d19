//! A seeded random number generator. Each component of a run forks its own, so that one's draws do not shift another's.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn fork(&mut self) -> Self {
        Self::new(self.next_u64())
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..limit`, or 0 if `limit` is 0. It always consumes exactly one draw.
    pub fn next_below(&mut self, limit: usize) -> usize {
        (self.next_u64() % limit.max(1) as u64) as usize
    }

    /// A number in `1..=max`.
    pub fn next_up_to(&mut self, max: usize) -> i64 {
        self.next_below(max) as i64 + 1
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.next_below(odds) == 0
    }

    pub fn choose<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.next_below(choices.len())].clone()
    }

    /// Removes and returns a random element of `items`, if there is one.
    pub fn remove_random<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        let index = self.next_below(items.len());
        (!items.is_empty()).then(|| items.swap_remove(index))
    }

    pub fn next_uuid(&mut self) -> uuid::Uuid {
        uuid::Uuid::from_u64_pair(self.next_u64(), self.next_u64())
    }
}
