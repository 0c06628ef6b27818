//! The loss of a single turn, by rollouts on layouts that are drawn from the position before it.
//!
//! On each layout the reference finishes the game twice: once after the turn, and once in place of
//! it. The loss is the mean difference. Every turn has a random stream of its own, so its grade does
//! not depend on what else is graded.

use super::blunders::BlunderTest;
use super::log::{LoggedGame, shows_a_win};
use super::parts::{Part, TurnKind};
use super::reference::{Reference, Rollout};
use crate::base::control::Control;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::Mention::Setting;
use crate::base::rng::{DEFAULT_SEED, Rng, mix};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::exact::draws::{DrawTables, Draws};
use crate::exact::odds::Effort;
use crate::exact::shot_odds::{ShotOdds, ShotOddsCounter};
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::layouts::Placer;
use crate::layouts::layout::Layouts;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::strategies::engine::ShotLog;
use crate::strategies::strategy::{Context, Strategy};
use std::fmt;

/// How precisely the loss of a single turn is measured, in shots.
pub const DEFAULT_STANDARD_ERROR: f64 = 0.15;
/// A turn then takes up to two million layouts, whose results are all kept and summed after each batch.
const LEAST_STANDARD_ERROR: f64 = 0.01;
/// About the standard deviation of a loss from one layout to the next, under classic rules. It
/// sets the number of layouts that every turn gets. To stop sooner where the first few agree would
/// miss the rare layouts that decide a loss.
const USUAL_DEVIATION: f64 = 4.8;
const FEWEST_LAYOUTS: usize = 16;
/// A turn whose loss varies more gets up to so many times the layouts.
const MOST_EXTENSION: usize = 8;
/// The layouts that are drawn and played at once.
const BATCH: usize = 512;

pub fn check_standard_error(shots: f64) -> Result<()> {
    if !(shots >= LEAST_STANDARD_ERROR && shots.is_finite()) {
        refuse!([
            Setting("standard_error"),
            " must be at least {LEAST_STANDARD_ERROR} shots, not {shots}"
        ]);
    }
    Ok(())
}

/// One shot of a [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GradedShot {
    /// Where it was fired.
    pub cell: Cell,
    /// `None` for a cell that was shot before.
    pub answer: Option<Answer>,
    /// Its chance of a hit, before the turn.
    pub chance: f64,
    /// The entropy of its answer, if it were fired alone.
    pub bits: f64,
    /// Whether it was sure to hit no ship afloat.
    pub is_blunder: bool,
}

/// What one turn loses. A turn is a shot, or under a salvo a volley.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The number of its first shot in the game, from 1.
    pub first_shot: usize,
    /// Its shots, in order.
    pub shots: Vec<GradedShot>,
    /// The cells that the reference would fire at. If it uses randomness, this is one of its choices.
    pub reference: Vec<Cell>,
    /// How much longer the game is expected to be than after the reference's turn, in shots. Each
    /// repeated shot adds 1.
    pub loss: f64,
    /// The standard error of the loss.
    pub error: f64,
    /// How many layouts it was measured on. It is 0 where it is known without any.
    pub layouts: usize,
    #[doc(hidden)]
    pub kind: TurnKind,
}

impl Grade {
    /// Whether the turn counts in this part of a review.
    pub fn is_in(&self, part: Part) -> bool {
        self.kind.shots_in(part).is_some()
    }
}

/// Grades the turns of recorded games one at a time, on the calling thread.
///
/// A grade depends only on the settings, the game's name and the turns up to that one. So a game may
/// be graded in any order, in pieces, or by several graders. To go on after a cancel, make a new one.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Control, Grader, History, LoggedGame, Placer, Rules};
///
/// let rules: Rules = "board 4x1, fleet 2".parse()?;
/// let game = LoggedGame::new("Ann", "1", History::parse(&rules, "B1 hit, D1 miss")?);
/// let mut grader = Grader::new(&rules, &"optimal".parse()?, &Placer::Uniform, &Control::new())?;
/// let grade = grader.grade(&game, 1)?;
/// assert_eq!((grade.loss, grade.shots[0].chance), (1.0, 0.0));
/// # Ok::<(), battlesim::Error>(())
/// ```
pub struct Grader {
    rules: Rules,
    reference: Reference,
    is_deterministic: bool,
    blunders: BlunderTest,
    tables: DrawTables,
    odds: ShotOddsCounter,
    stop: Stop,
    seed: u64,
    standard_error: f64,
}

impl Grader {
    /// A grader against `reference`, for which layouts are as likely as `placer` makes them.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the reference is a bot, or if the placer is a list or a habit of other
    /// rules. Also those of [`Strategy::prepare`].
    pub fn new(
        rules: &Rules,
        reference: &Strategy,
        placer: &Placer,
        control: &Control,
    ) -> Result<Grader> {
        let context = Context { rules, simd: Simd::chosen()?, stop: &control.stop };
        let engine = Reference::new(reference, context)?;
        let tables = DrawTables::new(rules, placer, control)?;
        Ok(Grader {
            rules: rules.clone(),
            reference: engine,
            is_deterministic: reference.is_deterministic(),
            blunders: BlunderTest::new(rules),
            odds: ShotOddsCounter::new(&tables, control),
            tables,
            stop: control.stop.clone(),
            seed: DEFAULT_SEED,
            standard_error: DEFAULT_STANDARD_ERROR,
        })
    }

    /// Sets the seed of the layouts, and of the reference's randomness. It is 1 at first.
    #[must_use]
    pub fn seed(self, seed: u64) -> Grader {
        Grader { seed, ..self }
    }

    /// Sets the standard error to reach for each loss. It is 0.15 shots at first, and must be at least
    /// 0.01. Twice the error takes a quarter of the time. On a large board it may not be reached, and
    /// [`Grade::error`] shows that.
    #[must_use]
    pub fn standard_error(self, shots: f64) -> Grader {
        Grader { standard_error: shots, ..self }
    }

    /// Finds out whether any layout gives all the answers of `game`.
    ///
    /// # Errors
    ///
    /// [`Error::Impossible`] with the first shot that none explains, and [`Error::Cancelled`].
    pub fn check(&mut self, game: &LoggedGame) -> Result<()> {
        self.draws_at(game.history())?;
        // A repeated shot is not in the history, and may come after an end that no answer shows.
        if self.rules.hides_the_end()
            && let Some(last) = game.turns().len().checked_sub(1)
        {
            self.layouts_before(game, last)?;
        }
        Ok(())
    }

    /// Grades the turn of `game` that has this index, from 0.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if there is no such turn, or the game has other rules. [`Error::Impossible`] if
    /// no layout explains the turns before it, [`Error::Strategy`] if the reference fails, and
    /// [`Error::Cancelled`].
    pub fn grade(&mut self, game: &LoggedGame, turn: usize) -> Result<Grade> {
        self.regrade(game, turn, 0)
    }

    /// As [`Grader::grade`], on layouts that no other `round` has.
    #[doc(hidden)]
    pub fn regrade(&mut self, game: &LoggedGame, turn: usize, round: u64) -> Result<Grade> {
        let mut grade = self.without_odds(game, turn, round, self.standard_error)?;
        let position = game.history().after(game.before(turn).len()).with_next_turn();
        let odds = self.odds.of(&position, &self.tables)?;
        for shot in grade.shots.iter_mut().filter(|shot| shot.answer.is_some()) {
            let ShotOdds { chance, bits, is_empty } = odds[self.rules.board().index(shot.cell)];
            grade.kind.blunders += usize::from(is_empty && !shot.is_blunder);
            *shot = GradedShot { chance, bits, is_blunder: shot.is_blunder || is_empty, ..*shot };
        }
        Ok(grade)
    }

    /// The same to another standard error, and without counting the chances of the cells.
    #[doc(hidden)]
    pub fn without_odds(
        &mut self,
        game: &LoggedGame,
        turn: usize,
        round: u64,
        standard_error: f64,
    ) -> Result<Grade> {
        check_standard_error(standard_error)?;
        if !game.history().rules().plays_as(&self.rules) {
            refuse!(
                "the game has other rules than the grader: the grader is for {}, and the \
                 game has {}",
                self.rules,
                game.history().rules()
            );
        }
        let Some(cells) = game.turns().get(turn) else {
            refuse!(
                "there is no turn {turn}: turns are numbered from 0, and the game has {}",
                game.turns().len()
            );
        };
        let before = game.before(turn);
        let layouts = self.layouts_before(game, turn)?;
        let mut rng = stream(self.seed, round, game.name(), before.len());

        // A log may leave out what the player heard, such as a ship's name. A layout fills that in.
        let mut layout = vec![Berth::default(); self.rules.fleet().len()];
        layouts.draw(&mut rng, &mut layout);
        let mut referee = Referee::new(&self.rules, &layout);
        for cell in cells_of(before) {
            referee.fire(cell)?;
        }
        let view = referee.view();
        let is_whole = cells.len() >= view.shots_left();
        self.reference.start(1, &mut rng)?;
        let mut reference = self.reference.turn(&referee, &mut rng)?;
        reference.truncate(cells.len());

        let shots = self.shots_of(view, cells, &game.before(turn + 1)[before.len()..]);
        let kind = TurnKind {
            blunders: shots.iter().filter(|shot| shot.is_blunder).count(),
            differs: !(self.is_deterministic && view.history() == before && reference == *cells),
            ..TurnKind::new(view, cells.len())
        };

        // The reference takes over between whole turns, so a short volley is fired for it.
        let in_its_place = if is_whole { &[][..] } else { &reference };
        let without_turn = [&cells_of(before), in_its_place].concat();
        let with_turn = cells_of(game.before(turn + 1));
        let (mut loss, mut error, mut drawn) = (0.0, 0.0, 0);
        if kind.differs && with_turn != without_turn {
            let pair = [&without_turn[..], &with_turn];
            (loss, error, drawn) = self.measure(&layouts, pair, &mut rng, standard_error)?;
        }
        loss += shots.iter().filter(|shot| shot.answer.is_none()).count() as f64;
        let first_shot = 1 + game.turns()[..turn].iter().map(Vec::len).sum::<usize>();
        self.stop.check()?;
        Ok(Grade { first_shot, shots, reference, loss, error, layouts: drawn, kind })
    }

    /// Those on which the game is not over. Where the rules hide the end, only the fact that this
    /// turn was played rules the others out.
    fn layouts_before(&self, game: &LoggedGame, turn: usize) -> Result<Draws> {
        let position = game.history().after(game.before(turn).len());
        match self.draws_at(&position.clone().with_next_turn()) {
            Ok(draws) if !shows_a_win(&position) => return Ok(draws),
            Ok(_) | Err(Error::Impossible { .. }) => self.draws_at(&position)?,
            Err(error) => return Err(error),
        };
        let shot = position.shots().len() + 1;
        let message = format!("shot {shot} comes after the fleet has sunk").into();
        Err(Error::Impossible { shot, message })
    }

    fn draws_at(&self, position: &History) -> Result<Draws> {
        match self.tables.at(position, Effort::QUICK, &self.stop) {
            Err(Error::Failed(_)) => self.tables.at(position, Effort::THOROUGH, &self.stop),
            found => found,
        }
    }

    /// `answered` has those of `cells` that are no repeats.
    fn shots_of(
        &self,
        view: &View,
        cells: &[Cell],
        answered: &[(Cell, Answer)],
    ) -> Vec<GradedShot> {
        let mut answered = answered.iter().peekable();
        let graded = |&cell: &Cell| {
            let answer = answered.next_if(|&&(next, _)| next == cell).map(|&(_, answer)| answer);
            let is_blunder = answer.is_none() || self.blunders.is_blunder(view, cell);
            GradedShot { cell, answer, chance: 0.0, bits: 0.0, is_blunder }
        };
        cells.iter().map(graded).collect()
    }

    /// The mean score after the second of a `pair` of beginnings less that after the first, its
    /// standard error, and the number of layouts.
    fn measure(
        &mut self,
        source: &Draws,
        pair: [&[Cell]; 2],
        rng: &mut Rng,
        standard_error: f64,
    ) -> Result<(f64, f64, usize)> {
        let usual = ((USUAL_DEVIATION / standard_error).powi(2) as usize).max(FEWEST_LAYOUTS);
        let mut layouts = Layouts::new(&self.rules);
        let mut differences = Vec::new();
        loop {
            let batch = usual.div_ceil(usual.div_ceil(BATCH));
            layouts.resize(batch);
            let mut weights = Vec::with_capacity(batch);
            for index in 0..batch {
                self.stop.check()?;
                weights.push(source.draw(rng, layouts.get_mut(index)));
            }
            let mut rollouts = Vec::with_capacity(2 * batch);
            for layout in layouts.iter() {
                // Both games on a layout have the same randomness, so that it mostly cancels.
                let rng = Rng::new(rng.next_u64());
                rollouts.extend(pair.map(|fired| Rollout { layout, fired, rng: rng.clone() }));
            }
            let scores = self.reference.finish(1, &rollouts, &mut ShotLog::default())?;
            for (scores, weight) in scores.chunks(2).zip(weights) {
                let difference = f64::from(scores[1].shots()) - f64::from(scores[0].shots());
                differences.push((difference, weight));
            }
            let drawn = differences.len();
            if drawn >= usual {
                let (mean, error) = weighted_mean(&differences);
                if error <= standard_error || drawn >= MOST_EXTENSION * usual {
                    return Ok((mean, error, drawn));
                }
            }
        }
    }
}

impl fmt::Debug for Grader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Grader").field("rules", &self.rules).finish_non_exhaustive()
    }
}

fn cells_of(shots: &[(Cell, Answer)]) -> Vec<Cell> {
    shots.iter().map(|&(cell, _)| cell).collect()
}

/// Games of other names have other streams, or their errors in an opening that they share would not
/// cancel.
fn stream(seed: u64, round: u64, game: &str, shots: usize) -> Rng {
    let words = game.bytes().map(u64::from).chain([round, shots as u64]);
    Rng::new(words.fold(mix(seed), |key, word| mix(key.wrapping_add(word + 1))))
}

/// The mean of values that each have a weight, and its standard error by the delta method.
fn weighted_mean(values: &[(f64, f64)]) -> (f64, f64) {
    let total: f64 = values.iter().map(|(_, weight)| weight).sum();
    let mean = values.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
    let deviations = values.iter().map(|(value, weight)| (value - mean) * weight / total);
    (mean, deviations.map(|deviation| deviation * deviation).sum::<f64>().sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standard_error_that_would_take_gigabytes_is_refused() {
        assert_eq!(check_standard_error(0.01), Ok(()));
        for shots in [0.009, 0.001, 0.0, -1.0, f64::NAN, f64::INFINITY] {
            let message = check_standard_error(shots).unwrap_err().to_string();
            assert!(message.contains("must be at least 0.01 shots"), "{message}");
        }
    }
}
