//! The search for the positions that cost most.
//!
//! One layout says little about a shot, so suspects race by successive halving: each round grades
//! them more precisely, and keeps the best few. The winners of a race owe something to luck, so
//! their losses are measured once more, on layouts that had no say in it.

use super::Review;
use super::grading::quiet;
use super::losses::Mistake;
use crate::base::error::Result;
use crate::review::grader::Grade;
use crate::review::log::LoggedGame;
use crate::runner::run::Run;
use std::collections::HashSet;

/// Each round has a standard error, as a multiple of the final one, and keeps so many suspects for
/// each position that is wanted.
const ROUNDS: [(f64, usize); 3] = [(4.0, 12), (2.0, 3), (1.0, 1)];
/// The suspects in the first round, for each position that is wanted.
pub(super) const SUSPECTS_PER_POSITION: usize = 64;
/// A loss is confirmed if it is above zero by so many standard errors.
const ERRORS_TO_CONFIRM: f64 = 2.0;

/// A game, and the index of one of its turns.
pub(super) type Suspect<'a> = (&'a LoggedGame, usize);

impl Review {
    /// The costliest of `suspects`, of which nothing is known yet.
    pub(super) fn race(&self, run: &Run, suspects: Vec<Suspect>) -> Result<Vec<Mistake>> {
        let mut suspects = distinct(suspects);
        for (round, (factor, kept)) in (1..).zip(ROUNDS) {
            if suspects.len() > kept * self.worst {
                let grades =
                    self.with_graders(&quiet(run), &suspects, |grader, &(game, turn)| {
                        grader.without_odds(game, turn, round, factor * self.standard_error)
                    })?;
                suspects = costliest(suspects.into_iter().zip(&grades), kept * self.worst);
            }
        }
        self.confirm(run, &suspects)
    }

    /// The costliest of some turns that are `graded` already.
    pub(super) fn worst_of<'a>(
        &self,
        run: &Run,
        graded: impl Iterator<Item = (Suspect<'a>, &'a Grade)>,
    ) -> Result<Vec<Mistake>> {
        self.confirm(run, &costliest(graded, self.worst))
    }

    fn confirm(&self, run: &Run, suspects: &[Suspect]) -> Result<Vec<Mistake>> {
        let round = ROUNDS.len() as u64 + 1;
        let grades = self.with_graders(&quiet(run), suspects, |grader, &(game, turn)| {
            grader.regrade(game, turn, round)
        })?;
        let mut mistakes = Vec::new();
        for (&(game, turn), grade) in suspects.iter().zip(grades) {
            if grade.loss > ERRORS_TO_CONFIRM * grade.error {
                mistakes.push(Mistake { game: game.clone(), turn, grade });
            }
        }
        mistakes.sort_by(|a, b| b.grade.loss.total_cmp(&a.grade.loss));
        Ok(mistakes)
    }
}

/// They are ranked by one standard error below the loss, or the least sure would come first. A
/// repeated shot needs no picture.
fn costliest<'a, 'b>(
    graded: impl Iterator<Item = (Suspect<'a>, &'b Grade)>,
    count: usize,
) -> Vec<Suspect<'a>> {
    let is_new = |grade: &Grade| grade.shots.iter().any(|shot| shot.answer.is_some());
    let mut graded = Vec::from_iter(graded.filter(|(_, grade)| is_new(grade)));
    graded.sort_by(|(_, a), (_, b)| (b.loss - b.error).total_cmp(&(a.loss - a.error)));
    let mut suspects = distinct(graded.into_iter().map(|(suspect, _)| suspect).collect());
    suspects.truncate(count);
    suspects
}

/// Games that open alike would show one mistake many times.
fn distinct(mut suspects: Vec<Suspect>) -> Vec<Suspect> {
    let mut seen = HashSet::new();
    suspects.retain(|&(game, turn)| seen.insert((game.before(turn), &game.turns()[turn])));
    suspects
}
