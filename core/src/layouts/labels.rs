//! The numbers of ships of one kind, which `labels` reveals. A ship's number is its place in the
//! layout, so they are dealt by exchanging such ships.

use crate::base::rng::Rng;
use crate::rules::{Berth, Reveal, Rules};
use std::ops::Range;

/// The ships that can exchange their numbers: none, unless the rules reveal those.
#[derive(Clone)]
pub(crate) struct Twins {
    /// Each has two or more ships of one kind.
    groups: Vec<Range<usize>>,
}

impl Twins {
    pub fn of(rules: &Rules) -> Twins {
        let mut groups = Vec::new();
        let mut first = 0;
        for &(_, ships) in rules.fleet().kinds() {
            if ships > 1 && rules.reveal() == Reveal::Labels {
                groups.push(first..first + ships);
            }
            first += ships;
        }
        Twins { groups }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// For each group, the ships that are not among the `known`.
    fn free<'a>(&'a self, known: &'a [usize]) -> impl Iterator<Item = Vec<usize>> + 'a {
        self.groups.iter().map(|group| group.clone().filter(|ship| !known.contains(ship)).collect())
    }

    /// Numbers whose product is that of the ways to number a layout, given the `known` ships.
    pub fn factors(&self, known: &[usize]) -> Vec<u64> {
        self.free(known).flat_map(|ships| 1..=ships.len() as u64).collect()
    }

    /// That product, if it fits.
    pub fn numberings(&self, known: &[usize]) -> Option<u64> {
        self.factors(known).into_iter().try_fold(1, u64::checked_mul)
    }

    /// Gives `layout` the numbering that has `rank` others before it. The `known` ships keep theirs.
    pub fn number(&self, mut rank: u64, known: &[usize], layout: &mut [Berth]) {
        for ships in self.free(known) {
            for (earlier, &ship) in ships.iter().enumerate() {
                let choices = earlier as u64 + 1;
                layout.swap(ship, ships[earlier - (rank % choices) as usize]);
                rank /= choices;
            }
        }
    }

    /// Gives `layout` any numbering, each as likely.
    pub fn shuffle(&self, rng: &mut Rng, layout: &mut [Berth]) {
        for group in &self.groups {
            rng.shuffle(&mut layout[group.clone()]);
        }
    }
}
