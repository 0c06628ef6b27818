//! The chances of many positions in one call.

use super::effort::Effort;
use super::habit_odds::HabitTables;
use super::odds::{Odds, OddsSource};
use super::refusal::{impossibility, no_answer};
use crate::base::control::Control;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::{Message, message};
use crate::base::pool::parallel_map;
use crate::base::simd::Simd;
use crate::game::history::History;
use crate::layouts::Habit;
use rustc_hash::FxHashMap;

/// Enough to make a thread's working space worth setting up.
const POSITIONS_PER_TASK: usize = 64;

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
/// Each position gets the effort of a shot of `posterior`, which is enough for exact chances
/// throughout a classic game. Equal positions, such as games' openings, are counted once.
///
/// ```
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
    let tasks = different.chunks(POSITIONS_PER_TASK).collect();
    let parts = parallel_map(control.most_threads(), tasks, |indices: &[usize]| {
        let mut counter = tables.clone().counter();
        let mut found = Vec::new();
        let mut had_facts = false;
        for &index in indices.iter().take_while(|_| !control.is_cancelled()) {
            let history = &histories[index];
            // Otherwise the counter goes on from the last position, which is quicker.
            if had_facts || !history.facts.is_empty() {
                had_facts = !history.facts.is_empty();
                counter.assume(&history.facts());
            }
            let odds = counter.odds(history.shots(), Effort::QUICK);
            found.push(chances_of(history, habit, &odds).map_err(|error| numbered(error, index))?);
        }
        Ok(found)
    })?;
    control.stop.check()?;
    let found = parts.into_iter().collect::<Result<Vec<_>>>()?.concat();
    Ok(places.into_iter().map(|place| found[place].clone()).collect())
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
