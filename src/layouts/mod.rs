//! Drawing layouts.

pub(crate) mod berth_table;
mod dealer;
mod diagram;
pub(crate) mod frontier;
mod index;
mod lanes;
pub(crate) mod layout;
mod redraw;
mod sequential;
#[cfg(test)]
mod tests;

pub(crate) use dealer::{Dealer, does_not_fit};

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::rules::{Berth, Rules};
use layout::Layouts;
use rustc_hash::FxHashMap;
use std::{fmt, sync::Arc};

/// Where the layouts of a run come from. It prints as in a results file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placer {
    /// Every layout equally likely.
    #[default]
    Uniform,
    /// Longest ship first, each uniform among the berths left; starts over at a dead end.
    Sequential,
    /// Uniform among the layouts in which every ship lies wholly along the border.
    Edge,
    /// Every layout once, in a fixed order. A run plays them all, whatever its number of games.
    All,
    /// Given layouts, in order, again and again.
    List(LayoutList),
}

impl Placer {
    /// Hands `each` the layouts of games 1 to `games`, as a run with this seed meets them. The
    /// ships are in the order of [`Fleet::lengths`](crate::Fleet::lengths).
    pub fn deal(
        &self,
        rules: &Rules,
        seed: u64,
        games: u64,
        mut each: impl FnMut(&[Berth]) -> Result<()>,
    ) -> Result<()> {
        const AT_ONCE: u64 = 4096;
        let dealer = Dealer::new(rules, self, Simd::chosen()?)?;
        dealer.check_game(games)?;
        let mut layouts = Layouts::new(rules);
        (0..games).step_by(AT_ONCE as usize).try_for_each(|done| {
            let count = AT_ONCE.min(games - done) as usize;
            dealer.deal(seed, GameNumbers::consecutive(done + 1, count), &mut layouts);
            layouts.iter().try_for_each(&mut each)
        })
    }

    /// A placer to search on and one to measure on, which share no layout of a list.
    pub(crate) fn halves(&self) -> Result<[Placer; 2]> {
        match self {
            Placer::All => {
                refuse!("a search needs layouts that it has not seen; use --placer uniform")
            }
            Placer::List(list) => {
                let (mut seen, mut halves) = (FxHashMap::default(), [Vec::new(), Vec::new()]);
                for layout in list.layouts.iter() {
                    let next = seen.len() % 2;
                    halves[*seen.entry(layout::canonical(layout)).or_insert(next)].push(layout);
                }
                if seen.len() < 2 {
                    refuse!(
                        "a search needs layouts that it has not seen, so the file must have two or more that differ"
                    );
                }
                Ok(halves.map(|half| Placer::of_layouts(&list.rules, half)))
            }
            _ => Ok([self.clone(), self.clone()]),
        }
    }

    /// A list in a random order. Other placers take their order from the seed.
    pub(crate) fn shuffled(&self, rng: &mut Rng) -> Placer {
        let Placer::List(list) = self else { return self.clone() };
        let mut layouts: Vec<_> = list.layouts.iter().collect();
        (1..layouts.len()).for_each(|last| layouts.swap(last, rng.index(last + 1)));
        Placer::of_layouts(&list.rules, layouts)
    }

    /// At most `count` layouts of a list, chosen at random, for its first ones are no sample.
    pub(crate) fn sampled(&self, count: u64, rng: &mut Rng) -> Placer {
        if self.listed().is_none_or(|layouts| layouts <= count) {
            return self.clone();
        }
        match self.shuffled(rng) {
            Placer::List(list) => {
                Placer::of_layouts(&list.rules, list.layouts.iter().take(count as usize))
            }
            other => other,
        }
    }

    /// `layouts` must be legal under `rules`, and not empty.
    pub(crate) fn of_layouts(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> Placer {
        let mut list = Layouts::new(rules);
        layouts.into_iter().for_each(|layout| list.push(layout.as_ref()));
        Placer::List(LayoutList::new(rules, list))
    }

    /// How many layouts it has, if they are given in a list.
    pub(crate) fn listed(&self) -> Option<u64> {
        if let Placer::List(list) = self { Some(list.layouts.len() as u64) } else { None }
    }

    pub(crate) fn list_size(&self) -> Option<ListSize> {
        let Placer::List(list) = self else { return None };
        Some(ListSize { layouts: list.layouts.len() as u64, cases: list.cases })
    }
}

/// How much evidence a list of layouts holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ListSize {
    pub layouts: u64,
    /// How many different layouts it is worth, which is fewer if some come twice.
    pub cases: u64,
}

impl fmt::Display for Placer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Placer::Uniform => f.write_str("uniform"),
            Placer::Sequential => f.write_str("sequential"),
            Placer::Edge => f.write_str("edge"),
            Placer::All => f.write_str("all"),
            Placer::List(list) => write!(f, "file:{}", list.digest),
        }
    }
}

/// One or more legal layouts, for [`Placer::List`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutList {
    rules: Rules,
    layouts: Arc<Layouts>,
    digest: String,
    cases: u64,
}

impl LayoutList {
    /// `layouts` must be legal under `rules`, and not empty.
    pub(crate) fn new(rules: &Rules, layouts: Layouts) -> LayoutList {
        let (digest, cases) = (layouts.digest(), layouts.cases());
        LayoutList { rules: rules.clone(), layouts: Arc::new(layouts), digest, cases }
    }

    fn checked(&self, rules: &Rules) -> Result<LayoutList> {
        let placing =
            |rules: &Rules| (rules.board(), rules.fleet().lengths().to_vec(), rules.touch());
        if placing(rules) != placing(&self.rules) {
            refuse!("the layouts were read for other rules: {}", self.rules);
        }
        Ok(self.clone())
    }

    fn for_game(&self, game: u64) -> &[Berth] {
        self.layouts.get(((game - 1) % self.layouts.len() as u64) as usize)
    }
}
