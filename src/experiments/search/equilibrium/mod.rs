//! The game of hider against seeker: the hider's best habit, and the shots that it is worth.

mod adapt;
mod exact;

use super::hide::{Cost, HiddenLayouts, Hide};
use super::{Budget, other_seed};
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Setting;
use crate::base::rng::Rng;
use crate::base::text::grouped;
use crate::layouts::{Habit, Placer};
use crate::rules::Rules;
use crate::runner::files::Files;
use crate::runner::results::summary::Summary;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::path::PathBuf;

const FEWEST_GAMES: u64 = 2000;
/// Of twenty parts of the budget.
const PARTS_TO_ADAPT: u64 = 9;
const PARTS_TO_REPLY: u64 = 1;
const PARTS_TO_CONFIRM: u64 = 1;
/// The independent searches for the worst layouts. They share the rest of the budget.
const SEARCHES: u64 = 3;
/// A search has one layout for so many of its games, within these numbers.
const GAMES_PER_LAYOUT: u64 = 2000;
const FEWEST_LAYOUTS: u64 = 4;
const MOST_LAYOUTS: u64 = 200;

/// A search for the habit that costs a seeker most, even if the seeker knows it.
///
/// ```
/// use battlesim::{Equilibrium, Run};
///
/// let value = Equilibrium::new().search(&Run::new("board 4x3, fleet 3".parse()?))?;
/// assert!(value.is_exact() && (value.lower().mean - 5.0).abs() < 1e-6);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Equilibrium {
    pub(crate) files: Files,
}

/// What an [`Equilibrium`] found. It prints as the command's report.
#[derive(Clone, Debug)]
pub struct GameValue {
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    habit: Habit,
    lower: Bound,
    upper: Bound,
    /// The strategy that gave the lower end, unless the value is exact.
    pub(crate) best_reply: Option<String>,
}

/// One end of the range in which the value of the game lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bound {
    /// The mean shots.
    pub mean: f64,
    /// Its 95% interval. It says nothing of better play that the search did not find.
    pub interval: Option<(f64, f64)>,
}

impl GameValue {
    /// The hider's best habit that was found.
    pub fn habit(&self) -> &Habit {
        &self.habit
    }

    /// The habit's mean against the best reply found.
    pub fn lower(&self) -> Bound {
        self.lower
    }

    /// The seeker's mean on the worst layouts found.
    pub fn upper(&self) -> Bound {
        self.upper
    }

    /// Whether both ends are proved, and so equal. Otherwise both are estimates.
    pub fn is_exact(&self) -> bool {
        self.best_reply.is_none()
    }
}

impl Equilibrium {
    /// A search that saves nothing.
    pub fn new() -> Equilibrium {
        Equilibrium::default()
    }

    /// Saves a habit file at `path`, which must be new or empty.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Equilibrium {
        self.files.output = Some(path.into());
        self
    }

    /// Replaces the output whatever it holds.
    pub fn overwrite(mut self) -> Equilibrium {
        self.files.overwrite = true;
        self
    }

    /// Searches with the rules, seed, threads and control of `run`, whose games are the whole
    /// budget. On a tiny board it needs none of them.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for too few games,
    /// [`Error::Cancelled`](crate::Error::Cancelled), and those of [`Run::play_watched`].
    pub fn search(&self, run: &Run) -> Result<GameValue> {
        run.check_games_and_seed()?;
        let output = self.files.claim(&[])?;
        let run = run.bare().placer(Placer::Uniform);
        run.dealer()?;
        let value = match exact::solve(&run.rules, &run.control.stop)? {
            Some((habit, mean)) => {
                let end = Bound { mean, interval: Some((mean, mean)) };
                let (rules, seed) = (run.rules.clone(), run.seed);
                GameValue { rules, seed, habit, lower: end, upper: end, best_reply: None }
            }
            None => bracket(&run)?,
        };
        if let Some(output) = output {
            output.replace(&value.habit.to_json(run.rules.board())?)?;
        }
        Ok(value)
    }
}

fn bracket(run: &Run) -> Result<GameValue> {
    if run.games < FEWEST_GAMES {
        refuse!([
            format!(
                "these rules are too large to solve exactly, and a search needs at least {} ",
                grouped(FEWEST_GAMES)
            ),
            Setting("games")
        ]);
    }
    let part = run.games / 20;
    let (habit, reply) = Budget::spend(run, |budget| {
        let habit = adapt::best_habit(run, PARTS_TO_ADAPT * part, budget)?;
        let reply = best_reply(run, &habit, PARTS_TO_REPLY * part, budget)?;
        Ok((habit, reply))
    })?;
    let spent = (PARTS_TO_ADAPT + PARTS_TO_REPLY) * part;
    let worst = worst_layouts(run, &habit, spent, PARTS_TO_CONFIRM * part)?;
    Ok(GameValue {
        rules: run.rules.clone(),
        seed: run.seed,
        habit,
        lower: Bound { mean: mean_of(&reply), interval: reply.adjusted_interval() },
        upper: Bound { mean: worst.mean, interval: worst.interval },
        best_reply: Some(reply.name().into()),
    })
}

/// What the layouts of the most successful search cost `robust`. The worst of several measurements is
/// too high by luck, so those layouts are measured again, in `to_confirm` fresh games.
fn worst_layouts(run: &Run, habit: &Habit, mut spent: u64, to_confirm: u64) -> Result<Cost> {
    let seeker = Strategy::expecting("robust", habit)?;
    let games = (run.games - spent - to_confirm) / SEARCHES;
    let layouts = (games / GAMES_PER_LAYOUT).clamp(FEWEST_LAYOUTS, MOST_LAYOUTS);
    let mut rng = Rng::new(run.seed + 1);
    let mut part = |games: u64| {
        let control = run.control.for_part(spent, 1, run.games);
        spent += games;
        run.bare().games(games).seed(other_seed(run.seed, &mut rng)).control(control)
    };
    let hide = Hide::new(seeker).layouts(layouts);
    let searches = (0..SEARCHES).map(|_| hide.search(&part(games))).collect::<Result<Vec<_>>>()?;
    let by_cost = |a: &HiddenLayouts, b: &HiddenLayouts| a.after().mean.total_cmp(&b.after().mean);
    let worst = searches.into_iter().max_by(by_cost).expect("there are searches");
    hide.measure(&worst, &part(to_confirm))
}

/// The summary of the best of some strategies against `habit`, on a seed that it was not fitted on.
fn best_reply(run: &Run, habit: &Habit, games: u64, budget: &mut Budget) -> Result<Summary> {
    let told = Strategy::expecting("lookahead", habit)?.with_name("lookahead:expect=HABIT");
    let replies = vec![told, "lookahead".parse()?];
    let trial = run.bare().placer(habit.clone().into()).games(games / 2).adjust();
    let summaries = budget.play(trial, replies)?.summaries();
    let best = summaries.into_iter().min_by(|a, b| mean_of(a).total_cmp(&mean_of(b)));
    Ok(best.expect("there are replies"))
}

fn mean_of(summary: &Summary) -> f64 {
    summary.adjusted_mean().or(summary.mean()).expect("games were played")
}
