//! Fits a strategy's parameters by an evolution strategy with mirrored sampling and weighted
//! recombination.
//!
//! Each generation plays mirrored pairs of candidates on the same fresh layouts, and moves to a
//! weighted mean of the better half. The answer is the mean of the last generations, which
//! averages their noise away; the single best candidate would mostly be the luckiest.
//! Means are adjusted wherever the placer allows it.

use super::{Budget, other_seed};
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Call;
use crate::base::rng::Rng;
use crate::base::text::grouped;
use crate::rules::Rules;
use crate::runner::results::Results;
use crate::runner::results::summary::{Difference, Summary};
use crate::runner::run::Run;
use crate::strategies::density::parameters::resolved;
use crate::strategies::parameter::Parameter;
use crate::strategies::registry::Recipe;
use crate::strategies::strategy::Strategy;
use std::{fmt, sync::Arc};

const CANDIDATES: usize = 16;
const GENERATIONS: usize = 45;
const AVERAGED: usize = 15;
/// How far candidates stray, as a share of each range, at first and at last.
const SPREAD: [f64; 2] = [0.15, 0.05];
/// A twentieth of the games go to each side of the final measurement.
const MEASURED: u64 = 20;
const FEWEST_GAMES: u64 = 1000;

type Family = Arc<dyn Fn(&[f64]) -> Strategy + Send + Sync>;

/// A search for the best values of a strategy's parameters.
///
/// ```
/// use battlesim::{Parameter, Rules, Run, Strategy, Tune};
///
/// // Shoots beside a hit if it can, and else at the cell whose distance from the corner is nearest
/// // to the parameter.
/// let family = |values: &[f64]| {
///     let goal = values[0];
///     Strategy::deterministic("band", move |view| {
///         let off = |cell: &battlesim::Cell| ((cell.column() + cell.row()) as f64 - goal).abs();
///         let beside = (view.open_hits().neighbours() & view.candidates()).first();
///         beside.or(view.candidates().iter().min_by(|a, b| off(a).total_cmp(&off(b)))).unwrap()
///     })
/// };
/// let budget = Run::new(Rules::default()).games(30_000);
/// let tuning = Tune::new(family).parameter(Parameter::new("goal", 2.0, 0.0..=18.0)).search(&budget)?;
/// assert!((6.0..12.0).contains(&tuning.values()[0]));
/// assert!(tuning.gain().interval().unwrap().0 > 0.0);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tune {
    family: Family,
    parameters: Vec<Parameter>,
    /// What to measure against, if not the family at its starting values. `tuned` may play by
    /// another method than that of its parameters.
    start: Option<Strategy>,
    is_plain: bool,
}

/// What a [`Tune`] found. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct Tuning {
    values: Vec<f64>,
    gain: Difference,
    measured: Results,
    name: String,
    pub(crate) start_name: String,
    /// As it prints. The results have only a part of a list.
    pub(crate) placer: String,
}

impl Tuning {
    /// The fitted values, in the order of the parameters.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The shots saved against the start, on layouts that the search never saw. The luck
    /// is taken out where the search did so.
    pub fn gain(&self) -> Difference {
        self.gain
    }

    /// The name that the family gives the fitted strategy. That of a built-in one parses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The games on those layouts, of the strategies `start` and `fitted`.
    pub fn results(&self) -> &Results {
        &self.measured
    }
}

impl Tune {
    /// `family` makes a strategy from a value for each parameter.
    pub fn new(family: impl Fn(&[f64]) -> Strategy + Send + Sync + 'static) -> Tune {
        let family = move |values: &[f64]| family(values).with_parameter_values(values);
        Tune { family: Arc::new(family), parameters: Vec::new(), start: None, is_plain: false }
    }

    /// All the parameters of a built-in strategy, such as `tuned:hit=12`, from the values that it
    /// has under `rules`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a strategy that is not built in, or has no parameters.
    pub fn built_in(strategy: &str, rules: &Rules) -> Result<Tune> {
        let recipe = Recipe::parse(strategy)?;
        let (built_in, given) = (recipe.built_in, recipe.values().to_vec());
        if given.is_empty() {
            refuse!([
                format!("{} has no parameters to tune; ", built_in.name),
                Call("strategies"),
                " lists those that do"
            ]);
        }
        let start = Some(recipe.strategy());
        let family = move |values: &[f64]| recipe.with_values(values).strategy();
        let mut tune = Tune { start, ..Tune::new(family) };
        for (parameter, value) in built_in.parameters.iter().zip(resolved(&given, rules)) {
            tune = tune.parameter(Parameter { value, ..parameter.clone() });
        }
        Ok(tune)
    }

    /// Adds a parameter.
    pub fn parameter(mut self, parameter: Parameter) -> Tune {
        self.parameters.push(parameter);
        self
    }

    /// Goes by the plain scores, even where the placer allows [adjusted](Run::adjust) ones. A game
    /// is then quicker, and tells far less.
    pub fn plain(self) -> Tune {
        Tune { is_plain: true, ..self }
    }

    /// Searches with the rules, placer, seed, threads and control of `run`, whose games are the
    /// whole budget. Its strategies, files, shard and goal play no part. It takes the luck out of
    /// the scores if [`Placer::can_adjust`](crate::Placer::can_adjust).
    ///
    /// # Errors
    ///
    /// As for [`Run::play`]. A search that is cancelled gives [`Error::Failed`](crate::Error::Failed).
    pub fn search(&self, run: &Run) -> Result<Tuning> {
        self.check(run)?;
        Budget::spend(run, |budget| self.fit_and_measure(run, budget))
    }

    fn fit_and_measure(&self, run: &Run, budget: &mut Budget) -> Result<Tuning> {
        let [searched, held_out] = run.placer.halves()?;
        let mut rng = Rng::new(run.seed);
        let measured_games = run.games / MEASURED;
        let games_each = (run.games - 2 * measured_games) / (GENERATIONS * CANDIDATES) as u64;
        let trial = run.bare().placer(searched).games(games_each);
        let values = self.evolve(&trial, budget, &mut rng)?;

        // A layout that came twice would not be a second piece of evidence.
        let held_out = held_out.sampled(measured_games, &mut rng);
        let last = run.bare().games(held_out.listed().unwrap_or(measured_games)).placer(held_out);
        let start = self.start.clone().unwrap_or_else(|| (self.family)(&self.starting_values()));
        let fitted = (self.family)(&values);
        let (name, start_name) = (fitted.name().to_owned(), start.name().to_owned());
        let measured = budget
            .play(self.scored(last), vec![start.with_name("start"), fitted.with_name("fitted")])?;
        let gain = measured.difference("start", "fitted").expect("both have played");
        Ok(Tuning { values, gain, measured, name, start_name, placer: run.placer.to_string() })
    }

    /// `run`, with the scores that this search goes by.
    fn scored(&self, run: Run) -> Run {
        if run.placer.can_adjust() && !self.is_plain { run.adjust() } else { run }
    }

    fn starting_values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.value).collect()
    }

    /// The values that the generations settle on. Each plays `trial`, on fresh layouts.
    fn evolve(&self, trial: &Run, budget: &mut Budget, rng: &mut Rng) -> Result<Vec<f64>> {
        let mut centre = self.starting_values();
        let mut average = vec![0.0; centre.len()];
        for generation in 0..GENERATIONS {
            let spread =
                SPREAD[0] + (SPREAD[1] - SPREAD[0]) * generation as f64 / GENERATIONS as f64;
            let candidates = self.candidates(&centre, spread, rng);
            let run =
                trial.bare().placer(trial.placer.shuffled(rng)).seed(other_seed(trial.seed, rng));
            let mut strategies = Vec::new();
            for (index, values) in candidates.iter().enumerate() {
                strategies.push((self.family)(values).with_name(&index.to_string()));
            }
            let summaries = budget.play(self.scored(run), strategies)?.summaries();
            let means: Vec<f64> = summaries
                .iter()
                .filter_map(Summary::best_estimate)
                .map(|mean| mean.value)
                .collect();
            centre = recombined(&candidates, &means);
            if generation >= GENERATIONS - AVERAGED {
                for (average, value) in average.iter_mut().zip(&centre) {
                    *average += value / AVERAGED as f64;
                }
            }
        }
        Ok(self
            .parameters
            .iter()
            .zip(average)
            .map(|(parameter, value)| parameter.nearest(value))
            .collect())
    }

    fn check(&self, run: &Run) -> Result<()> {
        run.check_games_and_seed()?;
        if run.games < FEWEST_GAMES {
            refuse!("tuning needs a budget of at least {} games", grouped(FEWEST_GAMES));
        }
        if self.parameters.is_empty() {
            refuse!("there is no parameter to tune");
        }
        self.parameters.iter().try_for_each(|parameter| parameter.check(parameter.value))
    }

    fn candidates(&self, centre: &[f64], spread: f64, rng: &mut Rng) -> Vec<Vec<f64>> {
        let pair = |_| {
            // Uniform steps need no function whose last bit depends on the platform.
            let steps: Vec<f64> = centre
                .iter()
                .map(|_| (f64::from(rng.below(2001)) / 1000.0 - 1.0) * 3_f64.sqrt())
                .collect();
            [spread, -spread].map(|spread| {
                let moved = |(index, parameter): (usize, &Parameter)| {
                    parameter.nearest(
                        centre[index] + spread * steps[index] * (parameter.high - parameter.low),
                    )
                };
                self.parameters.iter().enumerate().map(moved).collect()
            })
        };
        (0..CANDIDATES / 2).flat_map(pair).collect()
    }
}

/// The mean of the better half, the best counting most. Equals count equally.
fn recombined(candidates: &[Vec<f64>], means: &[f64]) -> Vec<f64> {
    let weight = |mean: &f64| {
        (CANDIDATES / 2).saturating_sub(means.iter().filter(|&other| other < mean).count()) as f64
    };
    let total: f64 = means.iter().map(weight).sum();
    let mean = |index: usize| {
        candidates.iter().zip(means).map(|(values, mean)| values[index] * weight(mean)).sum::<f64>()
            / total
    };
    (0..candidates[0].len()).map(mean).collect()
}

impl fmt::Debug for Tune {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Tune").field(&self.parameters).finish()
    }
}
