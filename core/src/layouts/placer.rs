//! The choice of where layouts come from.

use super::habit::Habit;
use super::list::{LayoutList, ListSize};
use crate::base::error::{Error, Result, refuse};
use crate::base::message::Mention;
use crate::base::rng::Rng;
use crate::base::text::unknown;
use crate::rules::{Berth, Rules};
use std::path::Path;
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
    /// Drawn exactly from a habit.
    Habit(Habit),
}

impl From<Habit> for Placer {
    fn from(habit: Habit) -> Placer {
        if habit == Habit::UNIFORM {
            Placer::Uniform
        } else if habit == Habit::EDGE {
            Placer::Edge
        } else {
            Placer::Habit(habit)
        }
    }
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
        LayoutList::checking(rules, layouts).map(Placer::List)
    }

    /// The path that its layouts or its habit were read from, if any.
    #[doc(hidden)]
    pub fn source(&self) -> Option<&Path> {
        match self {
            Placer::List(list) => list.source.0.as_deref(),
            Placer::Habit(habit) => habit.1.0.as_deref(),
            _ => None,
        }
    }

    /// The habit that it draws from, if there is one.
    #[doc(hidden)]
    pub fn habit(&self) -> Option<Habit> {
        match self {
            Placer::Uniform => Some(Habit::UNIFORM),
            Placer::Edge => Some(Habit::EDGE),
            Placer::Habit(habit) => Some(habit.clone()),
            Placer::Sequential | Placer::All | Placer::List(_) => None,
        }
    }

    /// A placer to search on and one to measure on, which share no layout of a list.
    #[doc(hidden)]
    pub fn halves(&self) -> Result<[Placer; 2]> {
        match self {
            Placer::All => {
                refuse!([
                    "a search measures its result on layouts that it has not seen, so it cannot \
                     search on all of them; use ",
                    Mention::given("placer", "uniform")
                ])
            }
            Placer::List(list) => Ok(list.halves()?.map(Placer::List)),
            _ => Ok([self.clone(), self.clone()]),
        }
    }

    /// A list in a random order. Other placers take their order from the seed.
    #[doc(hidden)]
    pub fn shuffled(&self, rng: &mut Rng) -> Placer {
        match self {
            Placer::List(list) => Placer::List(list.sampled(list.len(), rng)),
            _ => self.clone(),
        }
    }

    /// At most `count` layouts of a list, chosen at random, for its first ones are no sample.
    #[doc(hidden)]
    pub fn sampled(&self, count: u64, rng: &mut Rng) -> Placer {
        match self {
            Placer::List(list) if list.len() > count => Placer::List(list.sampled(count, rng)),
            _ => self.clone(),
        }
    }

    /// `layouts` must be legal under `rules`, and not empty.
    #[doc(hidden)]
    pub fn of_layouts(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> Placer {
        Placer::List(LayoutList::of_layouts(rules, layouts))
    }

    /// How many layouts it has, if they are given in a list.
    #[doc(hidden)]
    pub fn listed(&self) -> Option<u64> {
        self.list_size().map(|size| size.layouts)
    }

    #[doc(hidden)]
    pub fn list_size(&self) -> Option<ListSize> {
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
            Placer::Habit(habit) if habit.is_named() => write!(f, "{habit}"),
            Placer::Habit(habit) => write!(f, "habit:{habit}"),
        }
    }
}

/// `uniform`, `sequential`, `edge`, `apart`, `people` or `all`. [`Placer::read`] takes files too.
impl FromStr for Placer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Placer> {
        if let Some(habit) = Habit::named(text) {
            return Ok(habit.into());
        }
        match text.trim().to_lowercase().as_str() {
            "sequential" => Ok(Placer::Sequential),
            "all" => Ok(Placer::All),
            file if file.starts_with("file:") => {
                refuse!("reading a layouts file needs the rules; use Placer::from_file")
            }
            habit if habit.starts_with("habit:") => {
                refuse!("a habit is read from its file; use Placer::read")
            }
            _ => {
                let others = ["sequential", "all", "file:PATH", "habit:PATH"];
                Err(unknown("placer", text, Habit::names().chain(others)))
            }
        }
    }
}
