//! The computer's side of a game: a strategy that shoots at a person's fleet, a turn at a time.

use crate::base::error::{Error, failure};
use crate::base::rng::Rng;
use crate::game::referee::Referee;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Symmetry};
use crate::strategies::shooter::{self, Fault, Shooter};
use crate::strategies::strategy::{Context, Strategy};

/// The person's layout is that of solo game 2, as for side B of a duel.
const GAME: u64 = 2;

/// The strategy plays on a board that is turned or mirrored by a symmetry. Callers never see that:
/// the cells that they give and get are those of the real board.
pub(super) struct Computer {
    shooter: Box<dyn Shooter>,
    is_bot: bool,
    seed: u64,
    symmetry: Symmetry,
    /// Has the person's fleet as the strategy sees it.
    referee: Referee,
    rng: Rng,
}

impl Computer {
    /// Makes the strategy ready, which starts a bot. It has no fleet to shoot at yet.
    pub fn new(strategy: &Strategy, context: Context, seed: u64) -> Result<Computer, Error> {
        Ok(Computer {
            shooter: strategy.shooter(context)?,
            is_bot: strategy.is_bot(),
            seed,
            symmetry: strategy.turning(context.rules, seed),
            referee: Referee::new(context.rules, &[]),
            rng: Rng::of_strategy(seed, GAME),
        })
    }

    /// Starts its game against `layout`, and goes over the `earlier` turns of a saved game.
    pub fn start(&mut self, layout: &[Berth], earlier: &[Vec<Cell>]) -> Result<(), Fault> {
        self.referee.reset(&self.symmetry.layout(layout));
        self.rng = shooter::start(&mut *self.shooter, self.seed, GAME)?;
        earlier.iter().try_for_each(|turn| self.repeat_turn(turn))
    }

    /// A strategy goes by the view, so the referee can fire for it. A bot hears only the answers,
    /// so it must choose the same cells again.
    fn repeat_turn(&mut self, turn: &[Cell]) -> Result<(), Fault> {
        if self.is_bot {
            if self.next_turn(turn.len())? != turn {
                return Err(failure!("the bot does not repeat the shots of the saved game").into());
            }
            return Ok(());
        }
        let cells: Vec<Cell> = turn.iter().map(|&cell| self.symmetry.cell(cell)).collect();
        self.referee.set_volley_size(cells.len());
        Ok(self.referee.call_volley(&cells).map_err(Error::IllegalShot)?)
    }

    /// The cells of its next turn, which has so many `shots`.
    pub fn next_turn(&mut self, shots: usize) -> Result<Vec<Cell>, Fault> {
        let earlier = self.referee.view().history().len();
        self.referee.set_volley_size(shots);
        shooter::take_turn(&mut *self.shooter, &mut self.referee, &mut self.rng)?;
        let turn = self.referee.shots().skip(earlier);
        Ok(turn.map(|shot| self.symmetry.undo(shot.cell)).collect())
    }
}

/// Only a session plays the computer's game to the end, ahead of the person's.
#[cfg(feature = "cli")]
impl Computer {
    pub fn has_won(&self) -> bool {
        self.referee.is_won()
    }

    /// Tells a bot that its game is over.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.shooter.finish(self.referee.view())
    }
}
