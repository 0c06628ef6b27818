//! The choice of where layouts come from.

use super::layout::{Layouts, check_layout};
use super::list::{LayoutList, ListSize};
use crate::base::error::{Error, Result, refuse};
use crate::base::rng::Rng;
use crate::base::text::unknown;
use crate::rules::{Berth, Rules};
use std::{fmt, str::FromStr};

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
            let layout = check_layout(rules, ships.as_ref().to_vec())
                .map_err(|cause| Error::IllegalLayout(format!("layout {number}: {cause}")))?;
            list.push(&layout);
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
            Placer::List(list) => Ok(list.halves()?.map(Placer::List)),
            _ => Ok([self.clone(), self.clone()]),
        }
    }

    /// A list in a random order. Other placers take their order from the seed.
    pub(crate) fn shuffled(&self, rng: &mut Rng) -> Placer {
        match self {
            Placer::List(list) => Placer::List(list.sampled(list.len(), rng)),
            _ => self.clone(),
        }
    }

    /// At most `count` layouts of a list, chosen at random, for its first ones are no sample.
    pub(crate) fn sampled(&self, count: u64, rng: &mut Rng) -> Placer {
        match self {
            Placer::List(list) if list.len() > count => Placer::List(list.sampled(count, rng)),
            _ => self.clone(),
        }
    }

    /// `layouts` must be legal under `rules`, and not empty.
    pub(crate) fn of_layouts(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> Placer {
        Placer::List(LayoutList::of_layouts(rules, layouts))
    }

    /// How many layouts it has, if they are given in a list.
    pub(crate) fn listed(&self) -> Option<u64> {
        self.list_size().map(|size| size.layouts)
    }

    pub(crate) fn list_size(&self) -> Option<ListSize> {
        let Placer::List(list) = self else { return None };
        Some(list.size())
    }
}

impl fmt::Display for Placer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Placer::Uniform => f.write_str("uniform"),
            Placer::Sequential => f.write_str("sequential"),
            Placer::Edge => f.write_str("edge"),
            Placer::All => f.write_str("all"),
            Placer::List(list) => write!(f, "file:{}", list.digest()),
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
