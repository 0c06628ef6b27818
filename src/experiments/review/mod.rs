//! Where a strategy or a player loses shots against a reference.
//!
//! `strategies` reviews seeded games, and `players` the games of a `log`. Both sum their losses in a
//! `tally`, look for the `worst` positions, and give `losses`, which go into `files`. `grading` puts
//! graders on the threads.

mod files;
mod grading;
pub(crate) mod log;
pub(crate) mod losses;
mod players;
mod strategies;
mod tally;
mod worst;

use crate::base::error::{Result, refuse};
use crate::review::grader::{DEFAULT_STANDARD_ERROR, check_standard_error};
use crate::runner::files::Files;
use crate::strategies::strategy::Strategy;
use std::path::PathBuf;

/// How many of the costliest positions a review shows.
pub const DEFAULT_WORST: usize = 3;
const MOST_WORST: usize = 100;

/// Says where a strategy or a player loses shots against a reference strategy.
///
/// The *loss* of a shot is the expected length of the game if the reference takes over after it,
/// less the same if it takes over before it. Both are averaged over the layouts that agree with the
/// position before the shot, so luck plays no part. Under a salvo, the unit is the volley.
///
/// ```
/// use battlesim::{Part, Review, Run};
///
/// let run = Run::new("board 6, fleet 3,2".parse()?).strategy("hunt".parse()?).games(300);
/// let losses = Review::against("density".parse()?).worst(1).strategies(&run)?;
/// assert!(losses.part("hunt", Part::Searching).unwrap().loss() > 0.0);
/// println!("{losses}");
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Review {
    reference: Strategy,
    standard_error: f64,
    worst: usize,
    /// The file with something for each game is the per-shot file.
    pub(crate) files: Files,
}

impl Review {
    /// A review against this `reference`, which may be any strategy but a bot.
    pub fn against(reference: Strategy) -> Review {
        let (standard_error, worst) = (DEFAULT_STANDARD_ERROR, DEFAULT_WORST);
        Review { reference, standard_error, worst, files: Files::default() }
    }

    /// As [`Grader::standard_error`](crate::Grader::standard_error), for the shots of a log and for
    /// the costliest positions.
    pub fn standard_error(self, shots: f64) -> Review {
        Review { standard_error: shots, ..self }
    }

    /// Sets how many of the costliest positions to look for, from 0 to 100. The default is 3.
    pub fn worst(self, positions: usize) -> Review {
        Review { worst: positions, ..self }
    }

    /// Saves [`Losses::to_table`](crate::Losses::to_table) as CSV at `path`, unless the review is
    /// cancelled. A file that holds anything is refused before the work starts.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Review {
        self.files.output = Some(path.into());
        self
    }

    /// The same for the [`Losses::per_shot_table`](crate::Losses::per_shot_table) of a log.
    pub fn per_shot(mut self, path: impl Into<PathBuf>) -> Review {
        self.files.per_game = Some(path.into());
        self
    }

    /// Replaces the outputs whatever they hold. An input is never replaced.
    pub fn overwrite(mut self) -> Review {
        self.files.overwrite = true;
        self
    }

    fn check(&self) -> Result<()> {
        if self.worst > MOST_WORST {
            refuse!("a review shows at most {MOST_WORST} positions, not {}", self.worst);
        }
        check_standard_error(self.standard_error)
    }
}
