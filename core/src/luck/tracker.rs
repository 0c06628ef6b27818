//! Follows a game on a small board with numbered berths, for the terms that look at single berths.

use super::bitboard::{Bitboard, Cells, along_and_aside};
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable, most_berths};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use std::sync::Arc;

const WORDS: usize = 3;
pub(super) type Berths = BerthSet<WORDS>;

/// The cells of a straight berth, and those around it.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub is_down: bool,
    pub cells: Cells,
    /// Just beyond its two ends.
    pub ends: Cells,
    pub sides: Cells,
    /// Where no other ship may lie.
    claim: Cells,
}

/// All that is the same in every game. Kinds are those of the table, the largest first.
pub(super) struct Chart {
    pub table: BerthTable<WORDS>,
    pub bitboard: Bitboard,
    pub water: Cells,
    /// For each kind, its berths before any shot.
    fresh: Vec<Berths>,
    /// By kind, then berth.
    footprints: Vec<Vec<Footprint>>,
    /// By cell, then kind: the berths that a hit on another ship there rules out.
    near: Vec<Vec<Berths>>,
}

impl Chart {
    /// For ships within `usable`. `None` unless they are straight, and the board is small.
    pub fn new(rules: &Rules, usable: &Grid) -> Option<Chart> {
        let board = rules.board();
        let bitboard = Bitboard::new(board)?;
        if !rules.fleet().is_straight() || most_berths(rules) > 64 * WORDS {
            return None;
        }
        let table = BerthTable::new(rules);
        let meeting = |cells: Grid| {
            let mut sets = vec![Berths::EMPTY; table.kinds.len()];
            for cell in cells & board.cells() {
                for (set, &crossing) in sets.iter_mut().zip(table.crossing(cell)) {
                    *set = *set | crossing;
                }
            }
            sets
        };
        let unusable = meeting(board.cells() - *usable);
        let fresh = table.everywhere().into_iter().zip(unusable).map(|(all, out)| all - out);
        let near =
            board.cells().iter().map(|cell| meeting(Berth::single(cell).claim(rules.touch())));
        let footprint = |berth: &Berth| {
            let cells = bitboard.of(berth.iter());
            let [ends, sides] = along_and_aside(berth.is_down()).map(|[one_way, other_way]| {
                (bitboard.before(cells, one_way) | bitboard.before(cells, other_way)) & !cells
            });
            let claim = bitboard.of(berth.claim(rules.touch()) & board.cells());
            Footprint { is_down: berth.is_down(), cells, ends, sides, claim }
        };
        let footprints = table.kinds.iter().map(|kind| kind.berths.iter().map(footprint).collect());
        Some(Chart {
            bitboard,
            water: bitboard.of(rules.water()),
            fresh: fresh.collect(),
            footprints: footprints.collect(),
            near: near.collect(),
            table,
        })
    }

    #[inline(always)]
    pub fn footprint(&self, id: BerthId) -> &Footprint {
        &self.footprints[id.kind][id.number]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub id: BerthId,
    pub length: usize,
    pub hits: usize,
    /// The number of shots before its last hit.
    pub last_hit: usize,
    /// The berths that agree with the answers.
    pub heard: Berths,
    /// Those that the true place of some other ship rules out, and those that two do.
    pub blocked: Berths,
    pub blocked_twice: Berths,
}

impl Ship {
    #[inline(always)]
    pub fn is_afloat(&self) -> bool {
        self.hits < self.length
    }

    #[inline(always)]
    pub fn is_wounded(&self) -> bool {
        self.hits > 0 && self.is_afloat()
    }

    /// Given the answers and the true places of the others.
    #[inline(always)]
    pub fn open(&self) -> Berths {
        self.heard - self.blocked
    }
}

#[derive(Clone)]
pub(super) struct Tracker {
    pub chart: Arc<Chart>,
    pub ships: Vec<Ship>,
    pub shots: usize,
    pub unshot: Cells,
    pub hits: Cells,
    /// The cells on and around the sunk ships that no other may have.
    pub barred: Cells,
}

impl Tracker {
    pub fn new(chart: Chart) -> Tracker {
        Tracker {
            chart: Arc::new(chart),
            ships: Vec::new(),
            shots: 0,
            unshot: 0,
            hits: 0,
            barred: 0,
        }
    }

    pub fn start(&mut self, layout: &[Berth]) {
        let Chart { table, fresh, water, .. } = &*self.chart;
        self.ships.clear();
        for berth in layout {
            let length = berth.length();
            let kind = table.kinds.partition_point(|kind| kind.berths[0].length() > length);
            self.ships.push(Ship {
                id: BerthId { kind, number: berth.number_on(table.board) },
                length,
                hits: 0,
                last_hit: 0,
                heard: fresh[kind],
                blocked: Berths::EMPTY,
                blocked_twice: Berths::EMPTY,
            });
        }
        for index in 0..self.ships.len() {
            let id = self.ships[index].id;
            for other in self.ships.iter_mut().filter(|other| other.id != id) {
                let clashing = table.clashing(id)[other.id.kind];
                other.blocked_twice = other.blocked_twice | (other.blocked & clashing);
                other.blocked = other.blocked | clashing;
            }
        }
        (self.shots, self.unshot, self.hits, self.barred) = (0, *water, 0, 0);
    }

    /// The index of the ship that lies on `cell`.
    #[inline(always)]
    pub fn ship_at(&self, cell: Cell) -> Option<usize> {
        let crossing = self.chart.table.crossing(cell);
        self.ships.iter().position(|ship| crossing[ship.id.kind].contains(ship.id.number))
    }

    /// The share of the water that has not been shot at.
    #[inline(always)]
    pub fn unshot_share(&self) -> f32 {
        1.0 - self.shots as f32 / self.chart.water.count_ones() as f32
    }

    /// Takes in a shot, which has `struck` the ship of this index or none.
    #[inline(always)]
    pub fn record(&mut self, cell: Cell, struck: Option<usize>) {
        let chart = &*self.chart;
        let (crossing, shot) = (chart.table.crossing(cell), chart.bitboard.of([cell]));
        let near = &chart.near[chart.table.board.index(cell)][..];
        let ruled_out = if struck.is_some() { near } else { crossing };
        for (index, ship) in self.ships.iter_mut().enumerate() {
            if struck != Some(index) {
                ship.heard = ship.heard - ruled_out[ship.id.kind];
                continue;
            }
            ship.heard = ship.heard & crossing[ship.id.kind];
            ship.hits += 1;
            ship.last_hit = self.shots;
            self.hits |= shot;
            if !ship.is_afloat() {
                self.barred |= chart.footprint(ship.id).claim;
            }
        }
        self.shots += 1;
        self.unshot &= !shot;
    }
}
