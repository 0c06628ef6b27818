//! The number of layouts.

use super::cell_count;
use super::numberings;
use super::odds::{Effort, Odds, OddsTables};
use super::refusal::impossibility;
use crate::base::control::Control;
use crate::base::error::{Error, Result, bad_input};
use crate::base::message::Mention::Call;
use crate::base::message::{Message, message};
use crate::base::simd::Simd;
use crate::base::text::quoted;
use crate::game::answer::{Answer, Effect};
use crate::game::history::History;
use crate::layouts::Habit;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, Symmetry};
use num_bigint::BigUint;
use std::collections::BTreeMap;
use std::{fmt, str::FromStr};

/// As in [`Effort::work`]. Beyond it, the count goes cell by cell.
const MOST_WORK_PER_BERTH: f64 = 3e8;
/// A count has no estimate to fall back on, so it may take half a minute and about 1 GB.
const POSITION_EFFORT: Effort =
    Effort { work: 3e10, words: 110_000_000, sampling: 0, ..Effort::THOROUGH };

/// Adds up the layouts with a largest ship at each berth, which shows progress and lets
/// symmetry spare most of the work. `None` where there are too many ships.
fn berth_by_berth(rules: &Rules, simd: Simd, control: &Control) -> Result<Option<u128>> {
    let (shape, twins) = rules.fleet().kinds()[0];
    let symmetries = Symmetry::all(rules);
    // Each berth's least image, with the number of berths that share it.
    let mut images: BTreeMap<Berth, u128> = BTreeMap::new();
    for berth in rules.berths(shape) {
        *images.entry(Symmetry::least_image(&symmetries, berth)).or_default() += 1;
    }
    let mut odds_counter =
        OddsTables::new(&rules.clone().with_reveal(Reveal::Names), simd).counter();
    let effort = Effort { work: MOST_WORK_PER_BERTH, ..Effort::QUICK };
    let mut total = 0;
    for (done, (&berth, &times)) in (0..).zip(&images) {
        control.report(done, images.len() as u64);
        let sinks = berth.sinks_at(berth.first(), &Grid::from_iter([berth.first()]));
        let effect = if sinks { Effect::Sunk } else { Effect::Hit };
        let known = (berth.first(), Answer::new(effect, Some(shape), Some(berth)));
        let Some(counted) = odds_counter.ship_by_ship(&[known], effort, control)? else {
            return Ok(None);
        };
        total += times * counted.layouts;
    }
    // A layout was counted once for each of its largest ships.
    Ok(Some(total / twins as u128))
}

/// A number of layouts, which may need more than 128 bits. It prints with all its digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayoutCount(pub(super) BigUint);

impl LayoutCount {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for LayoutCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for LayoutCount {
    type Err = Error;

    fn from_str(text: &str) -> Result<LayoutCount> {
        let number = text
            .trim()
            .parse()
            .map_err(|_| bad_input!("{} is not a whole number", quoted(text)))?;
        Ok(LayoutCount(number))
    }
}

/// Counts the layouts exactly. Ships of one kind are interchangeable, except under
/// [`Reveal::Labels`]. A long count uses the [threads](Control::threads) of `control`.
///
/// ```
/// # use battlesim_core as battlesim;
/// let layouts = battlesim::count(&Default::default(), &Default::default())?;
/// assert_eq!(layouts.to_u128(), Some(15_046_987_768));
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::OutOfReach`] for many ships on a wide board, or [`Error::Cancelled`].
pub fn count(rules: &Rules, control: &Control) -> Result<LayoutCount> {
    control.check()?;
    let layouts = match berth_by_berth(rules, Simd::chosen()?, control)? {
        Some(layouts) => Some(layouts.into()),
        None => cell_count::count(rules, control)?,
    };
    control.stop.check()?;
    let layouts = layouts.ok_or_else(|| out_of_reach("ships"))?;
    Ok(LayoutCount(layouts * numberings::count(rules, &[])))
}

/// As [`count`], for the layouts that agree with a position.
///
/// # Errors
///
/// Those of [`count`], and [`Error::Impossible`] or [`Error::DoesNotFit`] if the position has none.
pub fn count_position(history: &History, control: &Control) -> Result<LayoutCount> {
    let (rules, shots, facts) = (history.rules(), history.shots(), history.facts());
    if shots.is_empty() && facts.is_empty() {
        return count(rules, control);
    }
    control.check()?;
    let mut counter = OddsTables::new(rules, Simd::chosen()?).counter();
    counter.assume(&facts);
    match counter.odds_under(shots, POSITION_EFFORT, control)? {
        Odds::Exact(counted) => Ok(LayoutCount(numberings::count(rules, shots) * counted.layouts)),
        Odds::Impossible => Err(impossibility(history, &Habit::UNIFORM, Message::default())),
        _ => Err(out_of_reach(if facts.clues.is_empty() { "ships" } else { "ships or clues" })),
    }
}

fn out_of_reach(what: &str) -> Error {
    Error::OutOfReach(message![
        "counting the layouts is out of reach: there are too many {what} for a board \
         of this size; ",
        Call("analyze"),
        " estimates their number"
    ])
}
