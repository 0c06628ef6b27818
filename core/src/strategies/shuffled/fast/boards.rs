//! What is known of the layout, for a game in each lane.

use super::fleet::FleetLanes;
use super::packing::{MARGIN, Packing, Spot};
use crate::base::simd::Word;
use crate::base::simd::vector::{Register, Vector};
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules, Touch};

/// One word of each of the sets of cells that make up a game.
#[derive(Clone, Copy)]
pub(super) struct BoardWord<R> {
    /// Its own number, in every lane.
    pub number: Vector<R>,
    pub ships: Vector<R>,
    /// Ship cells that have not been hit.
    pub unhit: Vector<R>,
    /// The misses, and any of the hits and of the land.
    pub shot: Vector<R>,
    /// Cells of water that the touching rule has not shown to be empty.
    pub allowed: Vector<R>,
}

/// The cells that are shot in reading order while there are open hits.
#[derive(Clone, Copy)]
pub(super) enum Targets {
    LineEnds,
    Neighbours,
}

pub(super) struct Boards<R> {
    pub packing: Packing,
    pub fleet: FleetLanes<R>,
    pub words: Vec<BoardWord<R>>,
    /// How many ship cells have not been hit.
    pub cells_left: Vector<R>,
    /// Hits that are still to be followed up, between margins. A game ends with none.
    open: Vec<Vector<R>>,
    /// The hits so far, less the lengths of the sunk ships.
    wounds: Vector<R>,
    water: Vec<u32>,
    touch: Touch,
    locates_wrecks: bool,
    closes_all_on_balance: bool,
    /// If so, a wounded ship may be left for a search to find again.
    pub closes_all_on_sinking: bool,
}

impl<R: Register> Boards<R> {
    pub fn new(rules: &Rules) -> Self {
        let (packing, land) = (Packing::new(rules.board()), rules.land());
        let none = Vector::zero();
        let word = |number| BoardWord {
            number: Vector::all(number as u32),
            ships: none,
            unhit: none,
            shot: none,
            allowed: none,
        };
        Boards {
            packing,
            fleet: FleetLanes::new(rules),
            words: (0..packing.words()).map(word).collect(),
            cells_left: none,
            open: vec![none; packing.words() + 2 * MARGIN],
            wounds: none,
            water: packing.pack(|column, row| !land.contains(Cell::at(column, row))),
            touch: rules.touch(),
            locates_wrecks: rules.locates_wrecks(),
            closes_all_on_balance: rules.identifies_wrecks(),
            closes_all_on_sinking: !rules.locates_wrecks() && rules.reveal() == Reveal::Sinks,
        }
    }

    /// Starts new games, with the layouts that the fleet now has.
    #[inline(always)]
    pub fn reset(&mut self) {
        let none = Vector::zero();
        (self.cells_left, self.wounds) = (none, none);
        for word in &mut self.words {
            word.ships = none;
        }
        for ship in &self.fleet.ships {
            let cells = ship.cells;
            for word in &mut self.words {
                word.ships |= cells.in_word(word.number);
            }
            self.cells_left += ship.cells_left;
        }
        for (word, &cells) in self.words.iter_mut().zip(&self.water) {
            (word.unhit, word.shot, word.allowed) = (word.ships, none, Vector::all(cells));
        }
    }

    /// In each lane that has no `hit` yet, shoots the `targets` up to the first that hits.
    #[inline(always)]
    pub fn follow(&mut self, targets: Targets, mut hit: Spot<R>) -> Spot<R> {
        let packing = self.packing;
        for (word, open) in self.words.iter_mut().zip(self.open.windows(2 * MARGIN + 1)) {
            let cells = match targets {
                Targets::LineEnds => packing.line_ends(open),
                Targets::Neighbours => packing.neighbours(open),
            };
            let waiting = hit.bit.is_zero();
            let cells = cells & word.allowed & waiting;
            let struck = cells & word.unhit;
            let before_the_first = !struck & (struck - Vector::all(1));
            word.shot |= cells & before_the_first;
            hit.bit |= struck & !(struck - Vector::all(1));
            hit.word = hit.word.replaced(waiting, word.number);
        }
        hit
    }

    /// Takes in `hit`, and all that the rules let the shooter conclude from it.
    #[inline(always)]
    pub fn record(&mut self, hit: Spot<R>) {
        let sunk_length = self.fleet.strike(hit);
        let sinks = !sunk_length.is_zero();
        let hits = Vector::all(1) & !hit.bit.is_zero();
        self.cells_left -= hits;
        self.wounds += hits - sunk_length;
        let mut closes = self.cells_left.is_zero();
        if self.closes_all_on_sinking {
            closes |= sinks;
        } else if self.closes_all_on_balance {
            closes |= self.wounds.is_zero();
        }
        if self.touch != Touch::Any {
            self.bar(hit, sinks);
        }
        for (word, open) in self.words.iter_mut().zip(&mut self.open[MARGIN..]) {
            let cell = hit.in_word(word.number);
            word.unhit -= cell;
            *open = (*open | cell) & !closes;
        }
        if self.touch == Touch::Any && self.locates_wrecks {
            let wreck = self.fleet.wreck(hit);
            for (word, open) in self.words.iter().zip(&mut self.open[MARGIN..]) {
                *open &= !wreck.in_word(word.number);
            }
        }
    }

    /// Bars the cells beside a wreck that is located, and under `touch=none` the diagonals of the
    /// hits. Ships lie apart, so one is finished before the next is found: the wreck is the open hits.
    #[inline(always)]
    fn bar(&mut self, hit: Spot<R>, sinks: Vector<R>) {
        let packing = self.packing;
        let located = if self.locates_wrecks { sinks } else { Vector::zero() };
        let diagonals = Vector::all(if self.touch == Touch::None { !0 } else { 0 });
        // The cells that bar those above and below them, in the last word and in this.
        let mut barring = [Vector::zero(); 2];
        for number in 0..=self.words.len() {
            let mut next = Vector::zero();
            if let Some(word) = self.words.get_mut(number) {
                let open = self.open[MARGIN + number] | hit.in_word(word.number);
                let sides = packing.sideways(open);
                word.allowed &= !(sides & located);
                next = open & located | sides & diagonals;
            }
            if number > 0 {
                self.words[number - 1].allowed &= !packing.upright([barring[0], barring[1], next]);
            }
            barring = [barring[1], next];
        }
    }

    /// The number of shots of each game, once all are over.
    #[inline(always)]
    pub fn shots(&self) -> Vector<R> {
        let mut shots = Vector::zero();
        for (word, &water) in self.words.iter().zip(&self.water) {
            let mut cells = word.shot & Vector::all(water) | word.ships;
            for lane in cells.lanes_mut() {
                *lane = lane.ones();
            }
            shots += cells;
        }
        shots
    }
}
