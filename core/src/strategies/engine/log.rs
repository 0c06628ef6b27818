//! The shots of a batch of games, where somebody wants them.

use crate::game::view::View;
use crate::rules::cell::Cell;

/// The default keeps nothing.
#[derive(Debug, Default)]
pub struct ShotLog {
    /// The legal shots of each game, by its index in the batch.
    games: Vec<Vec<Cell>>,
}

impl ShotLog {
    /// Starts to keep the shots of so many games.
    pub fn keep(&mut self, games: usize) {
        self.games.resize_with(games, Vec::new);
        self.games.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub(crate) fn is_kept(&self) -> bool {
        !self.games.is_empty()
    }

    /// Only for a log that is kept.
    #[inline(always)]
    pub fn push(&mut self, game: usize, shot: Cell) {
        self.games[game].push(shot);
    }

    /// Takes all the shots of a game from the view that it ended with.
    #[inline]
    pub fn copy(&mut self, game: usize, view: &View) {
        if let Some(shots) = self.games.get_mut(game) {
            shots.clear();
            shots.extend(view.history().iter().map(|&(cell, _)| cell));
        }
    }

    pub fn games(&self) -> &[Vec<Cell>] {
        &self.games
    }
}
