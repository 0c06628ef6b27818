//! Games of single shots that are played one at a time, for the scorers that have vectors within each shot.
//!
//! A game follows the book as far as it goes, and a [`Finisher`] plays the rest.

use crate::base::error::Result;
use crate::game::answer::Answer;
use crate::game::score::Score;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Berth, MAX_SHIPS, Rules};
use crate::strategies::engine::book::{Book, NodeId};
use crate::strategies::engine::{DealtGames, Engine, ShotLog};

/// Deeper in a larger book, looking a shot up takes as long as working it out.
const MOST_POSITIONS: usize = 1 << 18;
/// The most positions that a game adds to the book. Those after a miss are nearly as likely to come again
/// as the one before.
const MOST_ADDED: usize = 8;
/// One more than the code of the last cell.
const CODES: usize = Cell::at(0, MAX_SIDE).code() as usize;

/// Plays a game to its end, from any position, even a won one.
pub(super) trait Finisher {
    fn finish(&mut self, game: &mut SerialGame);
}

/// A layout under fire. Unlike the referee, it looks up the ship on a cell, and draws no conclusions.
pub(super) struct SerialGame {
    rules: Rules,
    layout: Vec<Berth>,
    /// By the code of a cell: the index of the ship on it, and whether the cell is vital.
    occupants: [Option<(u8, bool)>; CODES],
    /// The vital cells that have not been hit: for each ship, and in all.
    unhit: [u8; MAX_SHIPS],
    cells_afloat: usize,
    history: Vec<(Cell, Answer)>,
}

impl SerialGame {
    fn start(&mut self, layout: &[Berth]) {
        for &(cell, _) in &self.history {
            self.occupants[usize::from(cell.code())] = None;
        }
        if self.rules.fleet().has_heads() {
            // A game may end with cells of a ship unshot.
            self.occupants.fill(None);
        }
        for (ship, berth) in (0..).zip(layout) {
            let shape = berth.shape();
            let has_heads = shape.has_heads();
            for cell in berth.iter() {
                let is_vital = !has_heads || berth.is_vital(cell);
                self.occupants[usize::from(cell.code())] = Some((ship, is_vital));
            }
            self.unhit[usize::from(ship)] = shape.vital_size() as u8;
        }
        layout.clone_into(&mut self.layout);
        self.cells_afloat = self.rules.fleet().vital_area();
        self.history.clear();
    }

    /// `cell` must not have been shot before.
    #[inline(always)]
    pub fn fire(&mut self, cell: Cell) -> Answer {
        let mut answer = Answer::MISS;
        if let Some((ship, is_vital)) = self.occupants[usize::from(cell.code())] {
            let ship = usize::from(ship);
            self.unhit[ship] -= u8::from(is_vital);
            self.cells_afloat -= usize::from(is_vital);
            let sank = is_vital & (self.unhit[ship] == 0);
            answer = Answer::to_hit(ship, self.layout[ship], sank, self.rules.reveal());
        }
        self.history.push((cell, answer));
        answer
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.cells_afloat == 0
    }

    #[inline(always)]
    pub fn history(&self) -> &[(Cell, Answer)] {
        &self.history
    }
}

pub(super) struct SerialEngine {
    finisher: Box<dyn Finisher>,
    book: Book,
    game: SerialGame,
}

impl SerialEngine {
    pub fn new(rules: &Rules, finisher: Box<dyn Finisher>) -> SerialEngine {
        let game = SerialGame {
            rules: rules.clone(),
            layout: Vec::new(),
            occupants: [None; _],
            unhit: [0; _],
            cells_afloat: 0,
            history: Vec::new(),
        };
        SerialEngine { finisher, book: Book::new(), game }
    }

    /// Plays a whole game, and adds its first new positions to the book.
    fn play_by_the_book(&mut self) {
        let (mut node, mut answer) = (NodeId::ROOT, Answer::MISS);
        loop {
            let next = self.book.after(node, answer);
            if next == NodeId::OUTSIDE {
                break;
            }
            self.book.prefetch_after(next);
            (node, answer) = (next, self.game.fire(self.book.shot(next)));
            if self.game.is_won() {
                return;
            }
        }
        let from_the_book = self.game.history.len();
        self.finisher.finish(&mut self.game);
        if self.book.positions() < MOST_POSITIONS {
            for &(cell, next_answer) in self.game.history[from_the_book..].iter().take(MOST_ADDED) {
                (node, answer) = (self.book.add(node, answer, cell), next_answer);
                if answer.is_hit() {
                    break;
                }
            }
        }
    }
}

impl Engine for SerialEngine {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        self.take_over(batch, &[], scores, log).expect("it takes over any game")
    }

    fn take_over(
        &mut self,
        batch: DealtGames,
        fired: &[&[Cell]],
        scores: &mut [Score],
        log: &mut ShotLog,
    ) -> Option<Result<()>> {
        Some(scores.iter_mut().enumerate().try_for_each(|(index, score)| {
            batch.stop.check()?;
            self.game.start(batch.layouts.get(index));
            if fired.is_empty() {
                self.play_by_the_book();
            } else {
                for &cell in fired[index] {
                    self.game.fire(cell);
                }
                self.finisher.finish(&mut self.game);
            }
            *score = Score::won(self.game.history.len());
            if log.is_kept() {
                self.game.history.iter().for_each(|&(cell, _)| log.push(index, cell));
            }
            Ok(())
        }))
    }
}
