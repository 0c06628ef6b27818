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

use crate::base::error::{Error, Result, refuse};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::text::unknown;
use crate::rules::{Berth, Rules};
use layout::Layouts;
use rustc_hash::FxHashMap;
use std::{fmt, str::FromStr, sync::Arc};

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
        each: impl FnMut(&[Berth]) -> Result<()>,
    ) -> Result<()> {
        let dealer = Dealer::new(rules, self, Simd::chosen()?).map_err(Error::coarse)?;
        dealer.check_game(games)?;
        dealer.deal_each(seed, games, each)
    }

    /// The given layouts, in order, again and again. A layout's ships may come in any order.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalLayout`] for the first that breaks the rules, and [`Error::Input`] if there
    /// is none.
    pub fn from_layouts(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> Result<Placer> {
        let mut list = Layouts::new(rules);
        for (number, ships) in (1_u64..).zip(layouts) {
            match layout::check_layout(rules, ships.as_ref().to_vec()) {
                Ok(layout) => list.push(&layout),
                Err(cause) => {
                    return Err(Error::IllegalLayout(format!("layout {number}: {cause}")));
                }
            }
        }
        if list.len() == 0 {
            refuse!("a list needs at least one layout");
        }
        Ok(Placer::List(LayoutList::new(rules, list)))
    }

    /// A placer to search on and one to measure on, which share no layout of a list.
    pub(crate) fn halves(&self) -> Result<[Placer; 2]> {
        match self {
            Placer::All => {
                refuse!("a search needs layouts that it has not seen; use `placer uniform`")
            }
            Placer::List(list) => {
                let mut seen = FxHashMap::default();
                let mut halves = [Vec::new(), Vec::new()];
                for layout in list.layouts.iter() {
                    let next = seen.len() % 2;
                    let half = *seen.entry(layout::canonical(layout)).or_insert(next);
                    halves[half].push(layout);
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

/// `uniform`, `sequential`, `edge` or `all`. A list prints only a digest of its layouts, so it comes
/// from [`Placer::from_file`] or [`Placer::from_layouts`].
impl FromStr for Placer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Placer> {
        match text.trim().to_lowercase().as_str() {
            "uniform" => Ok(Placer::Uniform),
            "sequential" => Ok(Placer::Sequential),
            "edge" => Ok(Placer::Edge),
            "all" => Ok(Placer::All),
            file if file.starts_with("file:") => {
                refuse!("a layouts file is read under some rules; use Placer::from_file")
            }
            _ => Err(unknown(
                "placer",
                text,
                ["uniform", "sequential", "edge", "all", "file:PATH"].into_iter(),
            )),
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
