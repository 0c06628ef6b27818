//! Bounds on the least possible mean, for rules that are too large to solve.

use crate::base::error::{Error, Result};
use crate::exact::lower_bound::lower_bound;
use crate::exact::optimum::solve;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::runner::results::summary::Summary;
use crate::runner::run::Run;

/// The strongest built-in strategy.
const SEEKER: &str = "lookahead";
/// A game's time goes by about the square of the board's area, so larger boards get fewer games.
const GAMES_TIMES_AREA_SQUARED: u64 = 4000 * 100 * 100;
const FEWEST_GAMES: u64 = 200;
const MOST_GAMES: u64 = 20_000;

/// The range in which the least possible mean lies. It prints as the command's report.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    lower: f64,
    upper: f64,
    /// The games that gave the upper end, unless the optimum is known.
    pub(crate) measured: Option<Summary>,
}

impl Bounds {
    /// No strategy has a lower mean. Unless it is exact, this holds with 99.9% confidence.
    pub fn lower(&self) -> f64 {
        self.lower
    }

    /// The measured mean of the best built-in strategy, with the luck taken out.
    pub fn upper(&self) -> f64 {
        self.upper
    }

    /// The 95% interval of that measurement.
    pub fn upper_interval(&self) -> Option<(f64, f64)> {
        self.measured.as_ref().map_or(Some((self.upper, self.upper)), Summary::adjusted_interval)
    }

    /// Whether the game is solved, so that both ends are the least possible mean.
    pub fn is_exact(&self) -> bool {
        self.measured.is_none()
    }
}

/// Bounds the least possible mean against uniform layouts, under any rules with single shots. It uses
/// the rules, seed, threads and control of `run`.
///
/// ```
/// use battlesim::{Run, solve_bounds};
///
/// let bounds = solve_bounds(&Run::new("board 4, fleet 3".parse()?))?;
/// assert!(bounds.is_exact() && bounds.lower() == 5.625);
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] under a salvo, and those of [`Run::play_watched`].
pub fn solve_bounds(run: &Run) -> Result<Bounds> {
    run.check_games_and_seed()?;
    let (rules, seed) = (run.rules.clone(), run.seed);
    match solve(&rules, &run.control) {
        Err(Error::OutOfReach(_)) => {}
        solved => {
            let mean = solved?.mean();
            return Ok(Bounds { rules, seed, lower: mean, upper: mean, measured: None });
        }
    }
    let lower = lower_bound(&rules, seed, &run.control)?;
    let area = rules.board().area() as u64;
    let games = (GAMES_TIMES_AREA_SQUARED / (area * area)).clamp(FEWEST_GAMES, MOST_GAMES);
    let trial = run.bare().placer(Placer::Uniform).strategy(SEEKER.parse()?).games(games).adjust();
    let summary = trial.control(run.control.clone()).play()?.summaries().remove(0);
    run.control.stop.check()?;
    let mean = summary.adjusted_mean().or(summary.mean()).expect("games were played");
    // Where the bound is tight, a lucky measurement may fall below it.
    Ok(Bounds { rules, seed, lower, upper: mean.max(lower), measured: Some(summary) })
}
