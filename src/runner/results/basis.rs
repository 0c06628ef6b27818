//! What some games are evidence of. Every interval of a mean is taken from this.

use crate::base::error::{Error, Result, bad_input};
use crate::base::text::{counted, grouped, quoted};
use crate::layouts::{ListSize, Placer};
use crate::stats::{Estimate, Moments};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// Independent games.
    Sample,
    /// Independent games, played until their ranking was settled.
    Stopped,
    /// Every layout once, for a strategy that uses no randomness.
    Exact,
    /// Every layout once, for a strategy that may use some.
    All,
    /// Every layout once, where it was not recorded whether the strategy uses randomness.
    UnknownAll,
    /// The layouts of a list, in order, again and again.
    List(ListSize),
    /// A list whose length was not recorded.
    UnknownList,
    /// Some of a list, or of all layouts. They come in a fixed order, so they are no sample.
    Part,
}

impl Basis {
    /// Of a whole run that does not stop early.
    pub fn of(placer: &Placer, is_deterministic: bool) -> Basis {
        match (placer, placer.list_size()) {
            (Placer::All, _) if is_deterministic => Basis::Exact,
            (Placer::All, _) => Basis::All,
            // One layout stands for no others, and the games on it are independent.
            (_, Some(size)) if size.cases > 1 => Basis::List(size),
            _ => Basis::Sample,
        }
    }

    /// Of just so many games, which may not be the whole run.
    pub fn after(self, games: u64, is_whole: bool) -> Basis {
        match self {
            Basis::Exact | Basis::All | Basis::UnknownAll if !is_whole => Basis::Part,
            Basis::List(size) if games < size.layouts => Basis::Part,
            _ => self,
        }
    }

    /// The mean of values that were seen one to a game.
    pub fn estimate(self, values: Moments) -> Option<Estimate> {
        match self.after(values.count, true) {
            Basis::Sample | Basis::Stopped | Basis::All | Basis::UnknownAll => values.estimate(),
            Basis::Exact => values.mean().map(Estimate::exact),
            Basis::List(size) => values.estimate_of_list(size.layouts, size.cases),
            Basis::UnknownList | Basis::Part => values.mean().map(Estimate::unbounded),
        }
    }

    /// What a reader of the intervals of so many games should know.
    pub fn caveat(self, games: u64) -> Option<String> {
        match self.after(games, true) {
            Basis::Part => Some(
                "These games are part of a list of layouts, and no sample of it, so there is no interval.".into(),
            ),
            Basis::UnknownList => Some(
                "It is not recorded how many layouts the file had, so there is no interval.".into(),
            ),
            Basis::UnknownAll => Some(
                "It is not recorded which means are exact, so each has an interval. Resuming the run records it.".into(),
            ),
            Basis::List(size) if games > size.cases => Some(format!(
                "A layout that comes again is no new evidence, so the intervals rest on {}, not on {} games.",
                counted(size.cases, "layout"),
                grouped(games)
            )),
            _ => None,
        }
    }
}

/// As the column `basis` has it.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Basis::Sample => f.write_str("sample"),
            Basis::Stopped => f.write_str("stopped"),
            Basis::Exact => f.write_str("exact"),
            Basis::All | Basis::UnknownAll => f.write_str("all"),
            Basis::List(size) => write!(f, "list:{}:{}", size.layouts, size.cases),
            Basis::UnknownList => f.write_str("list"),
            Basis::Part => f.write_str("part"),
        }
    }
}

impl FromStr for Basis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Basis> {
        let word = text.to_lowercase();
        let plain = [Basis::Sample, Basis::Stopped, Basis::Exact, Basis::All, Basis::UnknownList];
        let found = plain.into_iter().find(|basis| basis.to_string() == word);
        found.or_else(|| parse_list(&word)).ok_or_else(|| {
            bad_input!(
                "the column 'basis' has {}, which this battlesim does not know",
                quoted(text)
            )
        })
    }
}

fn parse_list(word: &str) -> Option<Basis> {
    let (layouts, cases) = word.strip_prefix("list:")?.split_once(':')?;
    let size = ListSize { layouts: layouts.parse().ok()?, cases: cases.parse().ok()? };
    (2..=size.layouts).contains(&size.cases).then_some(Basis::List(size))
}
