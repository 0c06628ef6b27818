//! Games of single shots against a fleet that is not all straight, one at a time.
//!
//! It looks up the ship on a cell where the referee would test each, and it tells the scorer just what
//! each shot has changed.

use super::shaped::ShapedScorer;
use crate::base::error::Result;
use crate::game::answer::Answer;
use crate::game::score::Score;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Berth, MAX_SHIPS, Rules};
use crate::strategies::engine::book::{Book, NodeId};
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::targeter::or_any;

/// Deeper in a larger book, looking a shot up takes as long as working it out.
const MOST_POSITIONS: usize = 1 << 18;

pub(crate) struct ShapedEngine {
    scorer: ShapedScorer,
    book: Book,
    view: View,
    /// For each cell, the index of the ship on it, and whether the cell is vital.
    occupants: Vec<Option<(u8, bool)>>,
    /// The vital cells that have not been hit: for each ship, and in all.
    unhit: [u8; MAX_SHIPS],
    cells_afloat: usize,
}

impl ShapedEngine {
    pub fn new(rules: &Rules, scorer: ShapedScorer) -> ShapedEngine {
        ShapedEngine {
            scorer,
            book: Book::new(),
            view: View::new(rules),
            occupants: vec![None; rules.board().area()],
            unhit: [0; _],
            cells_afloat: 0,
        }
    }

    fn start(&mut self, layout: &[Berth]) {
        let board = self.view.rules().board();
        self.view.reset();
        self.occupants.fill(None);
        for (ship, berth) in (0..).zip(layout) {
            let shape = berth.shape();
            let has_heads = shape.has_heads();
            for cell in berth.iter() {
                self.occupants[board.index(cell)] =
                    Some((ship, !has_heads || berth.is_vital(cell)));
            }
            self.unhit[usize::from(ship)] = shape.vital_size() as u8;
        }
        self.cells_afloat = self.view.rules().fleet().vital_area();
    }

    #[inline]
    fn fire(&mut self, cell: Cell, layout: &[Berth]) -> Answer {
        let rules = self.view.rules();
        let mut answer = Answer::MISS;
        if let Some((ship, is_vital)) = self.occupants[rules.board().index(cell)] {
            let ship = usize::from(ship);
            self.unhit[ship] -= u8::from(is_vital);
            self.cells_afloat -= usize::from(is_vital);
            answer = Answer::to_hit(
                ship,
                layout[ship],
                is_vital & (self.unhit[ship] == 0),
                rules.reveal(),
            );
        }
        self.view.record(cell, answer);
        answer
    }

    /// Follows the book as far as it goes, and adds one position to it.
    fn sink_fleet(&mut self, layout: &[Berth]) {
        let (mut node, mut answer) = (NodeId::ROOT, Answer::MISS);
        loop {
            let next = self.book.after(node, answer);
            if next == NodeId::OUTSIDE {
                break;
            }
            self.book.prefetch_after(next);
            (node, answer) = (next, self.fire(self.book.shot(next), layout));
            if self.cells_afloat == 0 {
                return;
            }
        }
        self.scorer.read(&self.view);
        let mut cell = or_any(self.scorer.best_cell(&self.view), &self.view);
        if self.book.positions() < MOST_POSITIONS {
            self.book.add(node, answer, cell);
        }
        loop {
            let answer = self.fire(cell, layout);
            if self.cells_afloat == 0 {
                return;
            }
            self.scorer.record(cell, answer, &self.view);
            cell = or_any(self.scorer.best_cell(&self.view), &self.view);
        }
    }
}

impl Engine for ShapedEngine {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        for (index, score) in scores.iter_mut().enumerate() {
            batch.stop.check()?;
            self.start(batch.layouts.get(index));
            self.sink_fleet(batch.layouts.get(index));
            *score = Score::won(self.view.history().len());
            log.copy(index, &self.view);
        }
        Ok(())
    }
}
