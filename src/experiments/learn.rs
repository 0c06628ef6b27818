//! Fits a habit to layouts, or to counts by cell.

use crate::base::error::{Error, Result};
use crate::base::pool::parallel_map;
use crate::base::rng::Rng;
use crate::formats::options::TableOptions;
use crate::formats::reader::TextFile;
use crate::formats::{cell_counts, layouts};
use crate::layouts::habit::HabitKind;
use crate::layouts::{Habit, LayoutList, Placer};
use crate::learning::habit::mixture::{Example, Fitter};
use crate::learning::habit::{counts, cross_validation};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Shape};
use crate::runner::files::Files;
use crate::runner::results::summary::Difference;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::path::{Path, PathBuf};

/// One layout in this many is held back to measure the gain.
const HELD_BACK_OF: usize = 5;
/// The fit takes a sample of the layouts where they have more berths to weigh than this.
const MOST_BERTHS: usize = 8_000_000;
/// A shaped ship can be turned and mirrored in up to so many ways.
const MOST_ORIENTATIONS: usize = 8;

/// A factor for touching that no placer can draw is multiplied by this, until one can.
const TOUCHING_CUT: f64 = 0.7;

/// Fits a [`Habit`] to what an opponent has done.
///
/// ```
/// use battlesim::{Learn, Placer, Rules, Run};
///
/// let (rules, mut layouts) = (Rules::default(), Vec::new());
/// Placer::Edge.deal(&rules, 1, 50, |layout| Ok(layouts.push(layout.to_vec())))?;
/// let learned = Learn::from_layouts(&rules, layouts)?.fit(&Run::new(rules))?;
/// assert!(learned.gain().unwrap().mean() > 10.0);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Learn {
    seen: Seen,
    /// The file that was read, if any.
    input: Option<PathBuf>,
    pub(crate) files: Files,
}

#[derive(Clone, Debug)]
enum Seen {
    Layouts(LayoutList),
    Counts(Vec<(Cell, u64)>),
}

/// What a [`Learn`] found. It prints as the command's report.
#[derive(Clone, Debug)]
pub struct Learned {
    pub(crate) rules: Rules,
    habit: Habit,
    /// Those that the habit was fitted to, or that the counts amount to.
    pub(crate) layouts: u64,
    pub(crate) is_from_counts: bool,
    pub(crate) trial: Option<HeldBack>,
}

/// How a habit that was fitted to some of the layouts did on the others.
#[derive(Clone, Debug)]
pub(crate) struct HeldBack {
    pub layouts: u64,
    pub gain: Difference,
}

impl Learned {
    /// The habit. It is uniform where nothing else predicts layouts better.
    pub fn habit(&self) -> &Habit {
        &self.habit
    }

    /// The shots that `lookahead` saves on a fifth of the layouts, when it is told the habit of the
    /// rest. `None` for counts, or for fewer than five layouts.
    pub fn gain(&self) -> Option<&Difference> {
        self.trial.as_ref().map(|trial| &trial.gain)
    }
}

impl Learn {
    /// From a layouts file, a file of grids, or a table of `cell,count`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for a file that is none of those under these rules.
    pub fn from_file(path: impl AsRef<Path>, rules: &Rules) -> Result<Learn> {
        Learn::from_table(path, rules, &TableOptions::new())
    }

    /// As [`Learn::from_file`], with `options` that name the columns of another program's table
    /// and choose its rows.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn from_table(
        path: impl AsRef<Path>,
        rules: &Rules,
        options: &TableOptions,
    ) -> Result<Learn> {
        options.check(&[&cell_counts::NAMES[..], &layouts::NAMES].concat())?;
        let file = TextFile::open(path.as_ref())?;
        let board = rules.board();
        let seen = if cell_counts::is_one(&file, options) || !layouts::is_one(&file, board, options)
        {
            Seen::Counts(cell_counts::read(file, rules, options)?)
        } else {
            Seen::Layouts(layouts::read(file, rules, Some(options))?)
        };
        Ok(Learn { input: Some(path.as_ref().into()), ..Learn::of(seen) })
    }

    fn of(seen: Seen) -> Learn {
        Learn { seen, input: None, files: Files::default() }
    }

    /// From whole layouts.
    ///
    /// # Errors
    ///
    /// Those of [`Placer::from_layouts`].
    pub fn from_layouts(
        rules: &Rules,
        layouts: impl IntoIterator<Item = impl AsRef<[Berth]>>,
    ) -> Result<Learn> {
        Ok(Learn::of(Seen::Layouts(LayoutList::checking(rules, layouts)?)))
    }

    /// From the number of games in which each cell held a ship. A cell that is left out has 0.
    pub fn from_counts(counts: impl IntoIterator<Item = (Cell, u64)>) -> Learn {
        Learn::of(Seen::Counts(counts.into_iter().collect()))
    }

    /// Saves a habit file at `path`, which must be new or empty.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Learn {
        self.files.output = Some(path.into());
        self
    }

    /// Replaces the output whatever it holds, unless it is the file that was read.
    pub fn overwrite(mut self) -> Learn {
        self.files.overwrite = true;
        self
    }

    /// Fits the habit, with the rules, seed, threads and control of `run`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for layouts of other rules or counts that no fleet gives, and
    /// [`Error::Cancelled`].
    pub fn fit(&self, run: &Run) -> Result<Learned> {
        run.check_games_and_seed()?;
        let output = self.files.claim(self.input.as_deref().as_slice())?;
        let rules = run.rules.clone();
        let learned = match &self.seen {
            Seen::Layouts(list) => from_layouts(run, &list.checked(&rules)?)?,
            Seen::Counts(counts) => {
                let (kind, layouts) = counts::fit(&rules, counts, &run.control)?;
                let habit = Habit::of_kinds(rules.board(), vec![kind]);
                Learned { rules, habit, layouts, is_from_counts: true, trial: None }
            }
        };
        if let Some(output) = output {
            output.replace(&learned.habit.to_json(run.rules.board())?)?;
        }
        Ok(learned)
    }
}

fn from_layouts(run: &Run, list: &LayoutList) -> Result<Learned> {
    let rules = &run.rules;
    let ways = |shape: &Shape| if shape.is_straight() { 2 } else { MOST_ORIENTATIONS };
    let ways: usize = rules.fleet().shapes().iter().map(ways).sum();
    let most = MOST_BERTHS / (ways * rules.board().area());
    let sample = list.sampled(most as u64, &mut Rng::new(run.seed));
    let fitter = Fitter::new(rules, run.seed, &run.control.stop)?;
    let examples: Vec<Example> = sample.iter().map(|layout| fitter.example(layout)).collect();
    let all: Vec<&Example> = examples.iter().collect();
    let (held_back, rest) = all.split_at(all.len() / HELD_BACK_OF);
    let model = cross_validation::best_model(&fitter, rest, run.threads, &run.control)?;

    // The habit is fitted to all the layouts, and its gain is that of a fit to the rest.
    let sets = if held_back.is_empty() { vec![&all[..]] } else { vec![&all[..], rest] };
    let mut fits = parallel_map(run.threads, sets, |set| fitter.fit(set, model))?.into_iter();
    let habit = drawable(run, fits.next().expect("there is a fit to all")?)?;
    let mut trial = None;
    if let Some(kinds) = fits.next() {
        let held_back: Vec<&[Berth]> = held_back.iter().map(|example| example.layout).collect();
        trial = Some(measure(run, &drawable(run, kinds?)?, &held_back)?);
    }
    let layouts = all.len() as u64;
    Ok(Learned { rules: rules.clone(), habit, layouts, is_from_counts: false, trial })
}

/// The habit of a fit, with any factor for touching lowered as far as a placer needs.
fn drawable(run: &Run, mut kinds: Vec<HabitKind>) -> Result<Habit> {
    loop {
        if kinds.is_empty() {
            return Ok(Habit::UNIFORM);
        }
        let habit = Habit::of_kinds(run.rules.board(), kinds.clone());
        let highest = kinds.iter().map(|kind| kind.touching).fold(0.0, f64::max);
        match run.bare().placer(habit.clone().into()).dealer() {
            Err(Error::OutOfReach(_)) if highest > 1.0 => {}
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            _ => return Ok(habit),
        }
        for kind in &mut kinds {
            kind.touching = kind.touching.min((TOUCHING_CUT * highest).max(1.0));
        }
    }
}

fn measure(run: &Run, habit: &Habit, held_back: &[&[Berth]]) -> Result<HeldBack> {
    let layouts = held_back.len() as u64;
    let trial = run.bare().placer(Placer::of_layouts(&run.rules, held_back)).games(layouts);
    let told = Strategy::expecting("lookahead", habit)?.with_name("told");
    let trial = trial.strategy("lookahead".parse()?).strategy(told);
    let results = trial.play_watched(|_| ())?;
    run.control.stop.check()?;
    let gain = results.difference("lookahead", "told").expect("both have played");
    Ok(HeldBack { layouts, gain })
}
