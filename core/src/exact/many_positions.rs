//! The chances of many positions in one call.

use super::counted::Counted;
use super::effort::Effort;
use super::habit_odds::{HabitCounter, HabitTables};
use super::odds::{Odds, OddsSource};
use super::refusal::{impossibility, no_answer};
use crate::base::control::Control;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::{Message, message};
use crate::base::pool::parallel_map;
use crate::base::simd::Simd;
use crate::game::answer::{Answer, Effect};
use crate::game::history::History;
use crate::layouts::Habit;
use crate::rules::Reveal;
use crate::rules::cell::Cell;
use rustc_hash::FxHashMap;

/// Enough to make a thread's working space worth setting up.
const POSITIONS_PER_TASK: usize = 256;
/// For a position that a strategy would sample. It takes up to about a second.
const SECOND_EFFORT: Effort = Effort { work: 1e9, words: 2_000_000, ..Effort::QUICK };
/// With fewer layouts, a position is counted so quickly that the one before is no help.
const MANY_LAYOUTS: u128 = 10_000_000;

/// Each cell's chance of holding a ship, in one of many positions.
#[derive(Clone, Debug, PartialEq)]
pub struct CellChances {
    chances: Vec<f64>,
    largest_error: Option<f64>,
}

impl CellChances {
    /// In reading order.
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// The largest standard error of a chance, or `None` if they are exact.
    pub fn largest_error(&self) -> Option<f64> {
        self.largest_error
    }
}

/// Works out each cell's chance in many positions under the same rules, on the threads of `control`.
/// A position that would take over about a second is sampled, which no classic one is. Equal positions, such as games' openings, are counted once.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Control, Habit, History, analyze_many};
///
/// let game = History::parse(&"board 4x1, fleet 2".parse()?, "A1 miss, B1 hit")?;
/// let found = analyze_many(&[game.after(1), game], &Habit::UNIFORM, &Control::new())?;
/// assert_eq!(found[0].chances(), [0.0, 0.5, 1.0, 0.5]);
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the rules differ, and those of [`analyze_with`](crate::analyze_with).
pub fn analyze_many(
    histories: &[History],
    habit: &Habit,
    control: &Control,
) -> Result<Vec<CellChances>> {
    control.check()?;
    let Some(rules) = histories.first().map(History::rules) else { return Ok(Vec::new()) };
    if histories.iter().any(|history| history.rules() != rules) {
        refuse!("the positions must all have the same rules");
    }
    let tables = HabitTables::under(rules, habit, Simd::chosen()?, Effort::THOROUGH, control)?;
    let (different, places) = without_repeats(histories);
    let mut opening = Odds::Unknown;
    if histories.iter().any(|history| history.shots().len() == 1) {
        opening = tables.clone().counter().odds(&[], Effort::QUICK.without_sampling());
    }
    let tasks = different.chunks(POSITIONS_PER_TASK).collect();
    let parts = parallel_map(control.most_threads(), tasks, |indices: &[usize]| {
        let mut series = Series {
            counter: tables.clone().counter(),
            is_uniform: *habit == Habit::UNIFORM,
            opening: &opening,
            last: None,
        };
        let indices = indices.iter().take_while(|_| !control.is_cancelled());
        let chances = |&index: &usize| {
            let odds = series.odds(&histories[index]);
            chances_of(&histories[index], habit, odds).map_err(|error| numbered(error, index))
        };
        indices.map(chances).collect::<Result<Vec<_>>>()
    })?;
    control.stop.check()?;
    let found = parts.into_iter().collect::<Result<Vec<_>>>()?.concat();
    Ok(places.into_iter().map(|place| found[place].clone()).collect())
}

/// Works through positions, each of which often has one shot more than the last.
struct Series<'a> {
    counter: HabitCounter,
    /// Otherwise, two counts may be of different kinds of the habit.
    is_uniform: bool,
    /// The odds before any shot.
    opening: &'a Odds,
    last: Option<(&'a History, Odds)>,
}

impl<'a> Series<'a> {
    fn odds(&mut self, history: &'a History) -> &Odds {
        let has_facts = |history: &History| !history.facts.is_empty();
        if has_facts(history) || self.last.as_ref().is_some_and(|(last, _)| has_facts(last)) {
            self.counter.assume(&history.facts());
            self.last = None;
        }
        let odds =
            self.after_a_miss(history).map_or_else(|| self.afresh(history.shots()), Odds::Exact);
        &self.last.insert((history, odds)).1
    }

    fn afresh(&mut self, shots: &[(Cell, Answer)]) -> Odds {
        match self.counter.odds(shots, Effort::QUICK.without_sampling()) {
            Odds::Sampled(_) | Odds::Unknown => self.counter.odds(shots, SECOND_EFFORT),
            odds => odds,
        }
    }

    /// A miss leaves the layouts from before it, less those with a ship there. Those are quicker to
    /// count, for one ship fewer is free.
    fn after_a_miss(&mut self, history: &History) -> Option<Counted> {
        let (rules, (&(cell, answer), earlier)) = (history.rules(), history.shots().split_last()?);
        if answer.is_hit() || !self.is_uniform || !history.facts.is_empty() || rules.hides_the_end()
        {
            return None;
        }
        let before = match &self.last {
            Some((last, odds)) if last.shots() == earlier => odds,
            _ => earlier.is_empty().then_some(self.opening)?,
        };
        let mut left = match before {
            Odds::Exact(counted) if counted.layouts >= MANY_LAYOUTS => counted.clone(),
            _ => return None,
        };
        let sinking =
            (rules.reveal() != Reveal::Hits).then_some(Answer::new(Effect::Sunk, None, None));
        for hit in sinking.into_iter().chain([Answer::HIT]) {
            let shots = [earlier, &[(cell, hit)]].concat();
            match self.counter.odds(&shots, Effort::QUICK.without_sampling()) {
                Odds::Exact(struck) => left.subtract(&struck),
                Odds::Impossible => {}
                _ => return None,
            }
        }
        (left.layouts > 0).then_some(left)
    }
}

/// The index of each different position, and for each of `histories` its place among those.
fn without_repeats(histories: &[History]) -> (Vec<usize>, Vec<usize>) {
    let mut seen = FxHashMap::default();
    let (mut different, mut places) = (Vec::new(), Vec::new());
    for (index, history) in histories.iter().enumerate() {
        let mut place = different.len();
        if history.facts.is_empty() {
            place = *seen.entry(history.shots()).or_insert(place);
        }
        if place == different.len() {
            different.push(index);
        }
        places.push(place);
    }
    (different, places)
}

fn chances_of(history: &History, habit: &Habit, odds: &Odds) -> Result<CellChances> {
    match odds {
        Odds::Impossible => return Err(impossibility(history, habit, Message::default())),
        Odds::Unknown => return Err(no_answer()),
        _ => {}
    }
    let each = || (0..history.rules().board().area()).filter_map(|index| odds.chance(index));
    let is_sampled = matches!(odds, Odds::Sampled(_));
    Ok(CellChances {
        chances: each().map(|(chance, _)| chance).collect(),
        largest_error: is_sampled.then(|| each().map(|(_, error)| error).fold(0.0, f64::max)),
    })
}

fn numbered(error: Error, index: usize) -> Error {
    let Error::Impossible { shot, message } = error else { return error };
    Error::Impossible { shot, message: message![format!("position {}: ", index + 1), message] }
}
