//! Choosing the cells of a volley by their chances.

use super::odds::{Effort, Odds, OddsCounter, OddsSource};
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::rules::Board;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

/// A cell with this chance is as likely to hit as to miss.
pub(crate) const LIKELY: f64 = 0.5;

/// What is known before a volley.
#[derive(Clone, Copy)]
pub(super) struct BeforeVolley<'a> {
    pub board: Board,
    pub history: &'a [(Cell, Answer)],
    pub odds: &'a Odds,
}

/// The likeliest of `cells` if the unlikely ones among those already `called` miss. Cells that
/// would find the same ship are then no longer likely.
pub(super) fn next_cell(
    counter: &mut (impl OddsSource + ?Sized),
    BeforeVolley { board, history, odds }: BeforeVolley,
    called: &[Cell],
    cells: Grid,
    effort: Effort,
) -> Option<Cell> {
    let is_unlikely =
        |cell: &&Cell| odds.chance(board.index(**cell)).is_some_and(|(chance, _)| chance < LIKELY);
    if called.is_empty() {
        return odds.likeliest(board, cells);
    }
    let mut supposed = history.to_vec();
    supposed.extend(called.iter().filter(is_unlikely).map(|&cell| (cell, Answer::MISS)));
    let mut best = None;
    if supposed.len() > history.len() {
        best = counter.odds(&supposed, effort).likeliest(board, cells);
    }
    best.or_else(|| odds.likeliest(board, cells))
}

/// Does [`next_cell`] for views, and keeps the odds from one cell of a volley to the next.
pub(crate) struct VolleyChooser<Source: ?Sized = dyn OddsCounter> {
    pub counter: Box<Source>,
    history: Vec<(Cell, Answer)>,
    odds: Option<Odds>,
}

impl<Source: OddsSource + ?Sized> VolleyChooser<Source> {
    pub fn new(counter: Box<Source>) -> Self {
        VolleyChooser { counter, history: Vec::new(), odds: None }
    }

    /// Each call must have the same `effort`.
    pub fn next_cell(&mut self, view: &View, effort: Effort) -> Option<Cell> {
        if self.history != view.history() {
            view.history().clone_into(&mut self.history);
            self.odds = None;
        }
        let VolleyChooser { counter, history, odds } = self;
        let odds = odds.get_or_insert_with(|| counter.odds(history, effort));
        let position = BeforeVolley { board: view.rules().board(), history, odds };
        next_cell(&mut **counter, position, view.pending(), view.candidates(), effort)
    }
}
