//! Many solo games in step.

use super::answer::Answer;
use super::referee::{Foul, Referee};
use super::solo::Game;
use super::view::View;
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::check_game_number;
use crate::base::simd::Simd;
use crate::base::text::grouped;
use crate::layouts::{Dealer, Placer};
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use std::fmt;
use std::sync::Arc;

/// The most games in a [`GameBatch`].
pub const MAX_SLOTS: usize = 1 << 20;

/// Many solo games that each take a shot at once, as a learning agent wants them.
///
/// With n slots, the first plays games 1, n + 1, 2n + 1 and so on of a run, and the second games 2,
/// n + 2 and so on. So a slot's games do not depend on how the others go.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{GameBatch, Placer, Rules, View};
///
/// let mut batch = GameBatch::new(&Rules::default(), &Placer::Uniform, 1, 64)?;
/// batch.fire(&["E5".parse()?; 64])?;
/// let mut unshot = vec![0.0_f32; 64 * 100];
/// batch.write_to(View::unshot, &mut unshot)?;
/// assert_eq!(unshot.iter().sum::<f32>(), 64.0 * 99.0);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone)]
pub struct GameBatch {
    dealer: Arc<Dealer>,
    seed: u64,
    games: Vec<Game>,
    numbers: Vec<u64>,
    answers: Vec<Result<Option<Answer>, Foul>>,
}

impl GameBatch {
    /// Starts games 1 to `slots` of a run with this placer and seed.
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`](crate::Error::DoesNotFit) or
    /// [`Error::OutOfReach`](crate::Error::OutOfReach) if the placer cannot place the fleet.
    /// [`Error::Input`](crate::Error::Input) unless there are 1 to 2^20 slots, and so many games.
    pub fn new(rules: &Rules, placer: &Placer, seed: u64, slots: usize) -> Result<GameBatch> {
        if !(1..=MAX_SLOTS).contains(&slots) {
            refuse!("a batch has 1 to {} games, not {}", grouped(MAX_SLOTS), grouped(slots));
        }
        let dealer = Arc::new(Dealer::new(rules, placer, Simd::chosen()?)?);
        dealer.check_game(slots as u64)?;
        let (games, numbers) = (Vec::with_capacity(slots), vec![0; slots]);
        let mut batch = GameBatch { dealer, seed, games, numbers, answers: Vec::new() };
        batch.start(rules, seed);
        Ok(batch)
    }

    /// Starts afresh from game 1 of `seed`. That is quicker than a new batch for a crowded fleet.
    pub fn reset(&mut self, seed: u64) {
        let rules = self.games[0].view().rules().clone();
        self.start(&rules, seed);
    }

    fn start(&mut self, rules: &Rules, seed: u64) {
        self.seed = seed;
        self.games.clear();
        for (slot, number) in self.numbers.iter_mut().zip(1..) {
            *slot = number;
            let layout = self.dealer.layout(seed, number);
            self.games.push(Game { referee: Referee::new(rules, &layout) });
        }
    }

    /// The seed of its games.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game in each slot.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The number of the game in each slot.
    pub fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    /// Fires one shot in each slot, and gives each slot's answer. A [`Foul`], such as a shot in a
    /// game that is won, leaves that game as it was. Under a salvo, only the shot that makes a volley
    /// whole gets an answer here, and the view has them all.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless there is one shot for each slot.
    pub fn fire(&mut self, shots: &[Cell]) -> Result<&[Result<Option<Answer>, Foul>]> {
        if shots.len() != self.games.len() {
            refuse!(
                "the batch has {} games, and needs one shot for each, not {}",
                self.games.len(),
                shots.len()
            );
        }
        self.answers.clear();
        for (game, &cell) in self.games.iter_mut().zip(shots) {
            let answered = game.call(cell);
            self.answers.push(answered.map(|shots| shots.last().map(|&(_, answer)| answer)));
        }
        Ok(&self.answers)
    }

    /// Starts the next game of a slot, whether or not its last one is won.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if there is no such slot, or if [`Placer::All`] has no
    /// more layouts.
    pub fn restart(&mut self, slot: usize) -> Result<()> {
        self.check_slot(slot)?;
        self.set_game(slot, self.numbers[slot] + self.games.len() as u64, &[])
    }

    /// Puts the game with this `number` in a slot, as it stands after some `shots`.
    ///
    /// # Errors
    ///
    /// Those of [`GameBatch::restart`], and [`Error::IllegalShot`](crate::Error::IllegalShot).
    pub fn set_game(&mut self, slot: usize, number: u64, shots: &[Cell]) -> Result<()> {
        self.check_slot(slot)?;
        check_game_number(number)?;
        self.dealer.check_game(number)?;
        self.games[slot].referee.reset(&self.dealer.layout(self.seed, number));
        self.numbers[slot] = number;
        for &cell in shots {
            self.games[slot].call(cell)?;
        }
        Ok(())
    }

    fn check_slot(&self, slot: usize) -> Result<()> {
        let slots = self.games.len();
        if slot >= slots {
            refuse!(
                "there is no slot {slot}: the batch has {slots} slots, which are numbered from 0"
            );
        }
        Ok(())
    }

    /// Writes some `cells` of each game's view, such as [`View::hits`], as an array of slots by rows
    /// by columns: true or 1 for a cell that is among them.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless `buffer` has just that size.
    pub fn write_to<T: From<bool>>(
        &self,
        cells: impl Fn(&View) -> Grid,
        buffer: &mut [T],
    ) -> Result<()> {
        let board = self.games[0].view().rules().board();
        let size = self.games.len() * board.area();
        if buffer.len() != size {
            refuse!(
                "these games need a buffer of {} values, not {}",
                grouped(size),
                grouped(buffer.len())
            );
        }
        for (game, values) in self.games.iter().zip(buffer.chunks_exact_mut(board.area())) {
            cells(game.view()).write_to(board, values)?;
        }
        Ok(())
    }
}

impl fmt::Debug for GameBatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("GameBatch")
            .field("seed", &self.seed)
            .field("slots", &self.games.len())
            .finish_non_exhaustive()
    }
}
