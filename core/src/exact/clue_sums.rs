//! What some ships add up to under each of several clues.
//!
//! Each list of sums is stored once and known by its number, so a search can keep it in a key.

use crate::game::clue::{Clue, UNBOUNDED};
use crate::rules::Berth;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The number of a list of sums.
pub(super) type Sums = u32;

/// The sums of no ship.
pub(super) const NOTHING: Sums = 0;

pub(super) struct ClueSums<'a> {
    clues: &'a [Clue],
    lists: Vec<Arc<[u16]>>,
    numbers: FxHashMap<Arc<[u16]>, Sums>,
    /// Working space.
    list: Vec<u16>,
}

impl<'a> ClueSums<'a> {
    pub fn new(clues: &'a [Clue]) -> Self {
        let list = vec![0; clues.len()];
        let mut sums = ClueSums { clues, lists: Vec::new(), numbers: Default::default(), list };
        sums.store();
        sums
    }

    /// Those of one ship. `None` if it alone is too much for a clue.
    pub fn of(&mut self, berth: Berth) -> Option<Sums> {
        if self.clues.is_empty() {
            return Some(NOTHING);
        }
        for (sum, clue) in self.list.iter_mut().zip(self.clues) {
            *sum = bounded(clue, clue.share(berth))?;
        }
        Some(self.store())
    }

    /// `None` if together they are too much for a clue.
    pub fn add(&mut self, sums: Sums, more: Sums) -> Option<Sums> {
        if more == NOTHING {
            return Some(sums);
        }
        let pairs = self.lists[sums as usize].iter().zip(&*self.lists[more as usize]);
        for ((sum, clue), (a, b)) in self.list.iter_mut().zip(self.clues).zip(pairs) {
            *sum = bounded(clue, usize::from(a + b))?;
        }
        Some(self.store())
    }

    /// What each clue still needs.
    pub fn needs(&self, sums: Sums) -> impl Iterator<Item = usize> {
        let each = self.clues.iter().zip(&*self.lists[sums as usize]);
        each.map(|(clue, &sum)| clue.least.saturating_sub(sum.into()))
    }

    pub fn are_enough(&self, sums: Sums) -> bool {
        self.needs(sums).all(|need| need == 0)
    }

    fn store(&mut self) -> Sums {
        if let Some(&number) = self.numbers.get(&self.list[..]) {
            return number;
        }
        let (list, number) = (Arc::<[u16]>::from(&self.list[..]), self.lists.len() as Sums);
        self.lists.push(list.clone());
        self.numbers.insert(list, number);
        number
    }
}

/// Without an upper bound, all the sums that are enough count as one.
fn bounded(clue: &Clue, sum: usize) -> Option<u16> {
    let kept = if clue.most == UNBOUNDED { sum.min(clue.least) } else { sum };
    (sum <= clue.most).then_some(kept as u16)
}
