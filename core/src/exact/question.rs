//! How many ship cells a region may hold.

use super::draws::{DrawTables, habit_of};
use super::effort::Effort;
use super::habit_odds::HabitTables;
use super::odds::{Odds, OddsSource};
use super::refusal::impossibility;
use super::sampler::WeightSums;
use super::shot_outlook::entropy;
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::message::Message;
use crate::base::simd::Simd;
use crate::game::clue::Clue;
use crate::game::history::History;
use crate::layouts::Placer;
use crate::rules::grid::Grid;
use crate::rules::parse_region;

/// The distribution of the number of ship cells in a region, hits included. It prints as a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub(crate) history: History,
    pub(crate) placer: Placer,
    pub(crate) region: Grid,
    chances: Vec<f64>,
    errors: Vec<f64>,
    is_exact: bool,
}

/// Works out how many cells of a `region`, such as `B2:D4` or `A1 C3`, hold a ship, if the fleet
/// was hidden by `placer`. It is exact where that is in reach, and sampled elsewhere.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Control, History, Placer, ask};
///
/// let history = History::new(&"board 3x1, fleet 2".parse()?);
/// let question = ask(&history, "A1:B1", &Placer::Uniform, &Control::new())?;
/// assert_eq!((question.chances(), question.bits()), (&[0.0, 0.5, 0.5][..], 1.0));
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`](crate::Error::Input) for a region that is not on the board, and those of
/// [`analyze_against`](crate::analyze_against).
pub fn ask(
    history: &History,
    region: &str,
    placer: &Placer,
    control: &Control,
) -> Result<Question> {
    control.check()?;
    let region = parse_region(region)?;
    if region.is_empty() {
        refuse!("the region to ask about has no cell; write it as B2:D4 or A1 C3");
    }
    history.check_on_board(region)?;
    let rules = history.rules();
    let answers = (region & rules.water()).len().min(rules.fleet().area()) + 1;
    let counted = match placer {
        Placer::Sequential => None,
        _ => counted(history, region, answers, placer, control)?,
    };
    let is_exact = counted.is_some();
    let (chances, errors) = match counted {
        Some(chances) => (chances, vec![0.0; answers]),
        None => sampled(history, region, answers, placer, control)?,
    };
    Ok(Question {
        history: history.clone(),
        placer: placer.clone(),
        region,
        chances,
        errors,
        is_exact,
    })
}

/// Weighs the layouts with each answer as one more clue. `None` if some count is out of reach.
fn counted(
    history: &History,
    region: Grid,
    answers: usize,
    placer: &Placer,
    control: &Control,
) -> Result<Option<Vec<f64>>> {
    let (habit, effort) = (habit_of(placer)?, Effort::THOROUGH);
    let tables = HabitTables::under(history.rules(), &habit, Simd::chosen()?, effort, control)?;
    // Even if each answer leaves only one kind, the kinds are weighed against each other.
    if !tables.has_exact_weights() {
        return Ok(None);
    }
    let mut counter = tables.counter();
    let mut weights = Vec::new();
    for ship_cells in 0..answers {
        let mut facts = history.facts();
        facts.add_clue(Clue::exactly(region, ship_cells));
        counter.assume(&facts);
        match counter.weigh(history.shots(), effort.without_sampling(), control)? {
            (Odds::Sampled(_) | Odds::Unknown, _) => return Ok(None),
            (_, weight) => weights.push(weight),
        }
    }
    let total: f64 = weights.iter().sum();
    if total == 0.0 {
        return Err(impossibility(history, &habit, Message::default()));
    }
    Ok(Some(weights.iter().map(|weight| weight / total).collect()))
}

/// The chances and their standard errors.
fn sampled(
    history: &History,
    region: Grid,
    answers: usize,
    placer: &Placer,
    control: &Control,
) -> Result<(Vec<f64>, Vec<f64>)> {
    let tables = DrawTables::new(history.rules(), placer, control)?;
    let (clue, mut sums) = (Clue::exactly(region, 0), vec![WeightSums::default(); answers]);
    let (total, _) =
        tables.survey(history, Effort::THOROUGH, &control.stop, &mut |layout, drawn| {
            sums[layout.iter().map(|&berth| clue.share(berth)).sum::<usize>()].add(drawn);
        })?;
    Ok(sums.iter().map(|sums| sums.share_of(total)).unzip())
}

impl Question {
    /// The chance of each number of ship cells, from 0.
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// Their standard errors, which are 0 where they are exact.
    pub fn standard_errors(&self) -> &[f64] {
        &self.errors
    }

    /// Whether the chances are exact, and not sampled.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The entropy of the answer: the information that it gives on average.
    pub fn bits(&self) -> f64 {
        entropy(&self.chances)
    }
}
