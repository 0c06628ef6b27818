//! Fits a strategy's parameters by an evolution strategy.
//!
//! Each generation plays mirrored pairs of candidates on the same fresh layouts, and moves to a
//! weighted mean of the better half. The answer is the mean of the last generations, which
//! averages their noise away; the single best candidate would mostly be the luckiest.

use super::other_seed;
use crate::base::error::{Result, refuse};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::base::text::grouped;
use crate::lab::results::Results;
use crate::lab::results::summary::Difference;
use crate::lab::run::{Run, check_games_and_seed};
use crate::strategies::parameter::Parameter;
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
}

/// What a [`Tune`] found.
#[derive(Clone, Debug)]
pub struct Tuning {
    values: Vec<f64>,
    gain: Difference,
    /// Of the start and of the winner, on layouts that the search never saw.
    pub(crate) measured: Results,
}

impl Tuning {
    /// The fitted values, in the order of the parameters.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The shots saved against the starting values, on layouts that the search never saw.
    pub fn gain(&self) -> Difference {
        self.gain
    }
}

impl Tune {
    /// `family` makes a strategy from a value for each parameter.
    pub fn new(family: impl Fn(&[f64]) -> Strategy + Send + Sync + 'static) -> Tune {
        Tune { family: Arc::new(family), parameters: Vec::new() }
    }

    /// Adds a parameter.
    pub fn parameter(mut self, parameter: Parameter) -> Tune {
        self.parameters.push(parameter);
        self
    }

    /// Searches with the rules, placer, seed and threads of `run`, whose games are the whole
    /// budget. Its strategies and files play no part.
    pub fn search(&self, run: &Run) -> Result<Tuning> {
        self.search_watched(run, &Stop::default(), |_| ())
    }

    /// `watch` gets the games played so far.
    pub(crate) fn search_watched(
        &self,
        run: &Run,
        stop: &Stop,
        mut watch: impl FnMut(u64),
    ) -> Result<Tuning> {
        self.check(run)?;
        let [searched, held_out] = run.placer.halves()?;
        let mut done = 0;
        let mut play = |run: Run| {
            let games = |results: &Results| results.tally.games * results.entrants.len() as u64;
            let results = run.play_watched(stop, |so_far, _| watch(done + games(so_far)))?;
            done += games(&results);
            stop.check().map(|()| results)
        };
        let measured = run.games / MEASURED;
        let each = (run.games - 2 * measured) / (GENERATIONS * CANDIDATES) as u64;
        let start: Vec<f64> = self.parameters.iter().map(|parameter| parameter.value).collect();
        let (mut centre, mut sum, mut rng) =
            (start.clone(), vec![0.0; start.len()], Rng::new(run.seed));
        for generation in 0..GENERATIONS {
            let spread =
                SPREAD[0] + (SPREAD[1] - SPREAD[0]) * generation as f64 / GENERATIONS as f64;
            let candidates = self.candidates(&centre, spread, &mut rng);
            let trial = run
                .bare()
                .placer(searched.shuffled(&mut rng))
                .games(each)
                .seed(other_seed(run.seed, &mut rng));
            let named = |(values, index): (&Vec<f64>, usize)| {
                (self.family)(values).with_name(&index.to_string())
            };
            let summaries =
                play(candidates.iter().zip(0..).map(named).fold(trial, Run::strategy))?.summaries();
            centre = recombined(
                &candidates,
                &Vec::from_iter(summaries.iter().filter_map(|summary| summary.mean())),
            );
            if generation >= GENERATIONS - AVERAGED {
                sum.iter_mut()
                    .zip(&centre)
                    .for_each(|(sum, value)| *sum += value / AVERAGED as f64);
            }
        }
        let values: Vec<f64> = self
            .parameters
            .iter()
            .zip(sum)
            .map(|(parameter, value)| parameter.nearest(value))
            .collect();
        // A layout that came twice would not be a second piece of evidence.
        let held_out = held_out.sampled(measured, &mut rng);
        let last = run.bare().games(held_out.listed().unwrap_or(measured)).placer(held_out);
        let measured = play(
            last.strategy((self.family)(&start).with_name("start"))
                .strategy((self.family)(&values).with_name("fitted")),
        )?;
        let gain = measured.difference("start", "fitted").expect("both have played");
        Ok(Tuning { values, gain, measured })
    }

    fn check(&self, run: &Run) -> Result<()> {
        check_games_and_seed(run.games, run.seed)?;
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
                let moved = |(index, own): (usize, &Parameter)| {
                    own.nearest(centre[index] + spread * steps[index] * (own.high - own.low))
                };
                self.parameters.iter().enumerate().map(moved).collect()
            })
        };
        (0..CANDIDATES / 2).flat_map(pair).collect()
    }
}

/// The mean of the better half, the best counting most. Equals count equally.
fn recombined(candidates: &[Vec<f64>], means: &[f64]) -> Vec<f64> {
    let weight = |own: &f64| {
        (CANDIDATES / 2).saturating_sub(means.iter().filter(|&other| other < own).count()) as f64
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
