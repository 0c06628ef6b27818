//! A strategy that shoots at a person's fleet, a turn at a time.

use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Symmetry};
use crate::strategies::shooter::{self, Fault, Shooter};
use crate::strategies::strategy::{Context, Strategy};

/// The person's layout is that of solo game 2, as for side B of a duel.
const GAME: u64 = 2;

pub(super) struct Gunner {
    shooter: Box<dyn Shooter>,
    /// Has the fleet as the strategy sees it, under the symmetry.
    referee: Referee,
    symmetry: Symmetry,
    rng: Rng,
}

impl Gunner {
    /// Sets it to shoot at `layout`, after the turns that it has `fired`.
    pub fn new(
        strategy: &Strategy,
        rules: &Rules,
        layout: &[Berth],
        seed: u64,
        fired: &[Vec<Cell>],
    ) -> Result<Gunner> {
        let context = Context { rules, simd: Simd::chosen()?, stop: &Stop::default() };
        let mut shooter = strategy.shooter(context)?;
        let rng = shooter::start(&mut *shooter, seed, GAME).map_err(error_of)?;
        let symmetry = strategy.turning(rules, seed);
        let turned: Vec<Berth> = layout.iter().map(|&berth| symmetry.berth(berth)).collect();
        let mut referee = Referee::new(rules, &turned);
        for turn in fired {
            let cells: Vec<Cell> = turn.iter().map(|&cell| symmetry.cell(cell)).collect();
            referee.set_volley_size(cells.len());
            referee.call_volley(&cells).map_err(Error::IllegalShot)?;
        }
        Ok(Gunner { shooter, referee, symmetry, rng })
    }

    /// The cells of its next turn, which has so many `shots`.
    pub fn next_turn(&mut self, shots: usize) -> Result<Vec<Cell>> {
        let earlier = self.referee.view().history().len();
        self.referee.set_volley_size(shots);
        shooter::take_turn(&mut *self.shooter, &mut self.referee, &mut self.rng)
            .map_err(error_of)?;
        let turn = self.referee.shots().skip(earlier);
        Ok(turn.map(|shot| self.symmetry.undo(shot.cell)).collect())
    }
}

fn error_of(fault: Fault) -> Error {
    match fault {
        Fault::Fatal(error) => error,
        Fault::Forfeit(_, story) => Error::Strategy(format!("the strategy forfeited: {story}")),
    }
}
