//! One player's game, as somebody recorded it.

use crate::game::answer::Answer;
use crate::game::history::History;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

/// The shots of one player in one game, with their answers. It need not be finished, and the
/// layout need not be known.
#[derive(Clone, Debug, PartialEq)]
pub struct LoggedGame {
    player: String,
    name: String,
    /// It has no repeated shot.
    history: History,
    turns: Vec<Vec<Cell>>,
}

impl LoggedGame {
    /// The game that `player` played, with a `name` to tell it from their others. Under a salvo, every
    /// volley but the last is taken to be whole. The history should have no drawing and no clue.
    pub fn new(player: &str, name: &str, history: History) -> LoggedGame {
        let cells = Vec::from_iter(history.shots().iter().map(|&(cell, _)| cell));
        let turns = cells.chunks(history.rules().volley_size()).map(Vec::from).collect();
        LoggedGame { player: player.into(), name: name.into(), history, turns }
    }

    /// `turns` must have the cells of its history in order, and may repeat them.
    #[doc(hidden)]
    #[must_use]
    pub fn with_turns(self, turns: Vec<Vec<Cell>>) -> LoggedGame {
        LoggedGame { turns, ..self }
    }

    /// Who played it.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// What its log calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its shots and answers, less any repeated shot.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The cells of each turn, repeated ones included. Without a salvo, each turn has one.
    pub fn turns(&self) -> &[Vec<Cell>] {
        &self.turns
    }

    /// The shots and answers before the turn with this index.
    pub fn before(&self, turn: usize) -> &[(Cell, Answer)] {
        let shot: Grid = self.turns.iter().take(turn).flatten().copied().collect();
        &self.history.shots()[..shot.len()]
    }

    /// Whether the answers show that the whole fleet is sunk.
    pub fn is_won(&self) -> bool {
        shows_a_win(&self.history)
    }
}

pub(crate) fn shows_a_win(history: &History) -> bool {
    let (fleet, answers) = (history.rules().fleet(), history.shots().iter());
    let hits = answers.clone().filter(|(_, answer)| answer.is_hit()).count();
    let sinkings = answers.filter(|(_, answer)| answer.is_sunk()).count();
    hits == fleet.area() || sinkings == fleet.len()
}
