//! Many layouts of one position at once.

use super::draws::DrawTables;
use super::effort::Effort;
use super::odds::OddsTables;
use super::refusal::impossibility;
use crate::base::control::Control;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::{Mention, Message, message};
use crate::base::pool::parallel_map;
use crate::base::rng::{Purpose, Streams};
use crate::base::simd::Simd;
use crate::base::text::grouped;
use crate::game::history::History;
use crate::layouts::layout::sort_as_fleet;
use crate::layouts::{Habit, Placer};
use crate::rules::Berth;

const MOST_DRAWN: u64 = 10_000_000;
const MOST_LISTED: usize = 1_000_000;
/// So many draws are worth a thread.
const DRAWS_PER_TASK: usize = 4096;

/// Layouts that agree with a position.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawnLayouts {
    ships: usize,
    /// End to end.
    berths: Vec<Berth>,
    weights: Vec<f64>,
    is_exact: bool,
}

/// Draws so many independent layouts, each with the chance that it has after `history`, if the
/// fleet was hidden by `placer`. The first ones are the same for any `count` and any threads.
/// [`Placer::All`] gives every layout once, whatever the `count`.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Control, History, Placer, draw_layouts};
///
/// let mut history = History::parse(&Default::default(), "E5 hit")?;
/// history.add_clue("A1:J4 = 0")?;
/// let drawn = draw_layouts(&history, &Placer::Uniform, 1000, 1, &Control::new())?;
/// assert!(drawn.is_exact() && drawn.iter().flatten().all(|ship| ship.first().row() >= 4));
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] for over ten million, [`Error::OutOfReach`] if all the layouts are over a million,
/// and those of [`analyze_against`](crate::analyze_against).
pub fn draw_layouts(
    history: &History,
    placer: &Placer,
    count: u64,
    seed: u64,
    control: &Control,
) -> Result<DrawnLayouts> {
    control.check()?;
    let mut drawn = match placer {
        Placer::All => every_layout(history)?,
        _ => at_random(history, placer, count, seed, control)?,
    };
    for berth in &mut drawn.berths {
        *berth = history.letters().swap_berth(*berth);
    }
    Ok(drawn)
}

fn at_random(
    history: &History,
    placer: &Placer,
    count: u64,
    seed: u64,
    control: &Control,
) -> Result<DrawnLayouts> {
    if !(1..=MOST_DRAWN).contains(&count) {
        refuse!(
            "the number of layouts to draw from a position must be from 1 to {}",
            grouped(MOST_DRAWN)
        );
    }
    let (rules, stop) = (history.rules(), &control.stop);
    let draws = DrawTables::new(rules, placer, control)?.at(history, Effort::THOROUGH, stop)?;
    let (ships, streams) = (rules.fleet().len(), Streams::new(seed, Purpose::Layout));
    let mut berths = vec![Berth::default(); count as usize * ships];
    let mut weights = vec![0.0; count as usize];
    let parts = berths.chunks_mut(DRAWS_PER_TASK * ships).zip(weights.chunks_mut(DRAWS_PER_TASK));
    let tasks = (1..).step_by(DRAWS_PER_TASK).zip(parts).collect();
    parallel_map(
        control.most_threads(),
        tasks,
        |(first, (berths, weights)): (u64, (&mut [_], &mut [_]))| {
            let slots = (first..).zip(berths.chunks_mut(ships).zip(weights));
            for (number, (layout, weight)) in slots.take_while(|_| !stop.is_requested()) {
                *weight = draws.draw(&mut streams.of(number), layout);
            }
        },
    )?;
    stop.check()?;
    Ok(DrawnLayouts { ships, berths, weights, is_exact: draws.is_exact() })
}

fn every_layout(history: &History) -> Result<DrawnLayouts> {
    let mut counter = OddsTables::new(history.rules(), Simd::chosen()?).counter();
    counter.assume(&history.facts());
    let Some(mut berths) = counter.layouts(history.shots(), MOST_LISTED) else {
        let cause = "the position has too many layouts to list them all; give ";
        return Err(Error::OutOfReach(message![cause, Mention::Setting("games"), " a number"]));
    };
    if berths.is_empty() {
        return Err(impossibility(history, &Habit::UNIFORM, Message::default()));
    }
    let ships = history.rules().fleet().len();
    berths.chunks_mut(ships).for_each(sort_as_fleet);
    Ok(DrawnLayouts { ships, weights: vec![1.0; berths.len() / ships], berths, is_exact: true })
}

impl DrawnLayouts {
    /// Each layout, in the order of the fleet. Its cells are named with letters for the columns, as
    /// in a layouts file, even if the history had its rows lettered.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Berth]> {
        self.berths.chunks_exact(self.ships)
    }

    /// Whether each came with just its true chance. If not, an average over them needs their
    /// [weights](DrawnLayouts::weights), and is only an estimate even so.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// How much each counts in an average. All are 1 where the draws are exact.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// What a user must be told of draws that are not exact.
    pub fn warning(&self) -> Option<String> {
        if self.is_exact {
            return None;
        }
        if self.weights.iter().all(|&weight| weight == 1.0) {
            return Some(
                "the draws are not exact: the habit is a mixture, and the chances of its \
                 kinds in this position are only estimates"
                    .into(),
            );
        }
        let sum: f64 = self.weights.iter().sum();
        let squares: f64 = self.weights.iter().map(|weight| weight * weight).sum();
        Some(format!(
            "exact draws are out of reach, so each layout has a weight, which any average must use. \
             Together they are worth about {} exact draws",
            grouped((sum * sum / squares).round())
        ))
    }
}
