//! Teaches `lookahead` some rules, by natural policy gradient.

pub(crate) mod course;
pub(crate) mod files;
mod rounds;

use super::other_seed;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention;
use crate::base::message::Mention::Call;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::text::grouped;
use crate::layouts::Habit;
use crate::learning::training::lesson::Lesson;
use crate::rules::Rules;
use crate::runner::files::Files;
use crate::runner::results::Results;
use crate::runner::results::summary::Difference;
use crate::runner::run::Run;
use crate::strategies::lookahead::weights::Weights;
use crate::strategies::strategy::Strategy;
use course::Course;
use files::WeightsFiles;
use rounds::Plan;
use std::path::PathBuf;

const FEWEST_GAMES: u64 = 2000;
/// A twentieth of the games go to each side of the final measurement, up to a limit.
const MEASURED: u64 = 20;
const MOST_MEASURED: u64 = 20_000;
/// How many times the weights are saved on the way.
const SAVES: u64 = 20;

/// Learns [`Weights`] for `lookahead` under any rules.
///
/// ```
/// use battlesim::{Rules, Run, Strategy, Train};
///
/// let rules: Rules = "board 7, fleet 4,2, salvo 3".parse()?;
/// let training = Train::new().search(&Run::new(rules.clone()).games(10_000))?;
/// assert!(training.gain_on_tuned().mean() > 0.0);
/// let trained = "lookahead".parse::<Strategy>()?.with_weights(training.weights())?;
/// assert_eq!(Run::new(rules).strategy(trained).games(100).play()?.games(), 100);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Train {
    start: Option<Weights>,
    pub(crate) files: Files,
    pub(crate) course: Option<Course>,
}

/// What a [`Train`] learned. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct Training {
    weights: Weights,
    habit: Habit,
    measured: Results,
    pub(crate) keeps_start: bool,
}

impl Training {
    /// The weights at the end, or those of the start if there was no [gain](Training::gain).
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The placer's habit, which a `lookahead` with these weights should expect.
    pub fn habit(&self) -> &Habit {
        &self.habit
    }

    /// The shots saved against the weights at the start, on layouts that the training never saw,
    /// with the luck taken out.
    pub fn gain(&self) -> Difference {
        self.gain_on("start")
    }

    /// The same against `tuned`.
    pub fn gain_on_tuned(&self) -> Difference {
        self.gain_on("tuned")
    }

    /// The games on those layouts, of the strategies `tuned`, `start` and `trained`.
    pub fn results(&self) -> &Results {
        &self.measured
    }

    fn gain_on(&self, other: &str) -> Difference {
        self.measured.difference(other, "trained").expect("both have played")
    }
}

impl Train {
    /// A training that starts from the weights that `lookahead` would use.
    pub fn new() -> Train {
        Train::default()
    }

    /// Starts from these weights instead.
    pub fn start(self, weights: Weights) -> Train {
        Train { start: Some(weights), ..self }
    }

    /// Saves the weights that measure best at `path`, which must be new or empty. Until then, the
    /// weights so far are saved now and then beside it: `mine.unchecked.json` for `mine.json`.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Train {
        self.files.output = Some(path.into());
        self
    }

    /// Goes on from the unchecked weights of an interrupted training, if there are any. The result
    /// is still measured against the [start](Train::start).
    pub fn resume(mut self) -> Train {
        self.files.resume = true;
        self
    }

    /// Replaces the output whatever it holds.
    pub fn overwrite(mut self) -> Train {
        self.files.overwrite = true;
        self
    }

    /// Trains with the rules, placer, seed, threads and control of `run`, whose games are the whole
    /// budget. The weights do not depend on the threads. Against a habit they are for a `lookahead`
    /// that expects it.
    ///
    /// # Errors
    ///
    /// As for [`Run::play_watched`]. The placer must be `uniform` or a habit.
    pub fn search(&self, run: &Run) -> Result<Training> {
        run.check_games_and_seed()?;
        if run.games < FEWEST_GAMES {
            refuse!("training needs a budget of at least {} games", grouped(FEWEST_GAMES));
        }
        let Some(habit) = run.placer.habit().filter(|_| run.placer.can_adjust()) else {
            refuse!([
                "training needs the exact chance of each shot; use ",
                Mention::given("placer", "uniform"),
                " or a habit, which ",
                Call("learn"),
                " can fit to a list of layouts"
            ]);
        };
        let shipped = || Weights::shipped(&run.rules, habit.is_uniform());
        let start = self.start.clone().unwrap_or_else(shipped);
        let files = WeightsFiles::open(&self.files, &run.bare().inputs(), &start, &run.rules)?;
        let measured_games = (run.games / MEASURED).min(MOST_MEASURED);
        let learning_games = run.games - 2 * measured_games;
        let weights = self.learn(run, &habit, &start, learning_games, &files)?;
        // The measuring may be interrupted.
        files.save_unchecked(&weights)?;

        let expecting = Strategy::expecting("lookahead", &habit)?;
        let lookahead = |name: &str, weights| {
            expecting.with_weights(weights).map(|strategy| strategy.with_name(name))
        };
        let trial = run.bare().games(measured_games).adjust().strategy("tuned".parse()?);
        let trial =
            trial.strategy(lookahead("start", &start)?).strategy(lookahead("trained", &weights)?);
        let control = run.control.for_part(learning_games, 2, run.games);
        let measured = trial.control(control).play_watched(|_| ())?;
        run.control.stop.check()?;
        let mut training = Training { weights, habit, measured, keeps_start: false };
        // The few steps of a small budget are mostly noise. A course is for other rules too.
        if training.gain().mean() <= 0.0 && self.course.is_none() {
            (training.weights, training.keeps_start) = (start, true);
        }
        files.finish(&training.weights)?;
        Ok(training)
    }

    fn learn(
        &self,
        run: &Run,
        habit: &Habit,
        start: &Weights,
        games: u64,
        files: &WeightsFiles,
    ) -> Result<Weights> {
        let mut rng = Rng::new(run.seed);
        let one_lesson = || vec![(run.rules.solo(), habit.clone())];
        let (subjects, timetable) =
            without_repeats(self.course.map_or_else(one_lesson, Course::lessons));
        let (simd, stop) = (Simd::chosen()?, &run.control.stop);
        let lessons = subjects.iter().map(|(rules, habit)| Lesson::new(rules, habit, simd, stop));
        let seed = other_seed(run.seed, &mut rng);
        let course = self.course.filter(|_| self.start.is_none() && files.resumed.is_none());
        let untrained = course.and_then(|course| course.untrained(&mut rng));
        let is_afresh = untrained.is_some();
        let plan = Plan {
            lessons: lessons.collect::<Result<_>>()?,
            timetable,
            games,
            seed,
            temperatures: [if is_afresh { 0.06 } else { 0.03 }, 0.02],
            distance: if is_afresh { 20.0 } else { 5.0 },
        };
        let (rules, _) = without_repeats(subjects.into_iter().map(|(rules, _)| rules).collect());
        let weights = |network: &_| Weights::new(network, Vec::<Rules>::clone(&rules));
        let start = files.resumed.as_ref().unwrap_or(start);
        let network = untrained.unwrap_or_else(|| start.network().clone());
        let mut saves = 0;
        let learned = plan.teach(run, network, |network, played| {
            run.control.report(played.min(games), run.games);
            if played * SAVES / games > saves {
                saves = played * SAVES / games;
                files.save_unchecked(&weights(network))?;
            }
            Ok(())
        })?;
        Ok(weights(&learned))
    }
}

/// The different ones among `all`, and for each of `all` its index in those.
fn without_repeats<T: PartialEq>(all: Vec<T>) -> (Vec<T>, Vec<usize>) {
    let (mut different, mut indices) = (Vec::new(), Vec::new());
    for item in all {
        let index = different.iter().position(|other| *other == item).unwrap_or(different.len());
        indices.push(index);
        if index == different.len() {
            different.push(item);
        }
    }
    (different, indices)
}
