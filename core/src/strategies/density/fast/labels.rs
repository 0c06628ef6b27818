//! The cells that wounded ships may lie on under `labels`, a lane at a time. The plain twin is in
//! `density/survey.rs`.

use super::span::Span;
use super::views::{LaneViews, ViewRow};
use crate::base::bits::ones;
use crate::base::simd::{LANES, Lanes, Word};
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::strategies::density::survey::{SURE, cell_of_key, sorting_key};

#[derive(Clone, Copy)]
struct Lead {
    cell: Cell,
    /// Of the cell, in reading order.
    index: u16,
    chance: u32,
}

/// One way that a wounded ship may lie.
#[derive(Clone, Copy)]
struct Way {
    /// Its hits, with no more room on either side than the ship can use.
    span: Span,
    /// A bit for each place in the line that is free and within that room.
    places: u32,
    berths: usize,
}

impl Way {
    /// For a ship of `length` that is hit from `first` to `last` in a line with these `free` places. It has
    /// no berths unless the hits `are_in_line`.
    #[inline(always)]
    fn new(length: usize, [first, last]: [usize; 2], free: u32, are_in_line: bool) -> Way {
        let mut span = Span::new(first, last, free);
        let missing = length - span.length;
        (span.before, span.after) = (span.before.min(missing), span.after.min(missing));
        let berths =
            (span.before + span.after + 1).saturating_sub(missing) * usize::from(are_in_line);
        let room = (2 << (last + span.after)) - (1 << (first - span.before));
        Way { span, places: (free & room).when(berths > 0), berths }
    }

    /// The chance that the ship lies on `place`, where `each` berth has this chance.
    #[inline(always)]
    fn chance(&self, place: usize, each: u32) -> u32 {
        let Span { first, length, before, after } = self.span;
        let (from_start, to_end) = (place + before + 1 - first, first + length + after - place);
        let crossing = self.berths.min(from_start).min(to_end);
        (crossing as u32 * each).replaced(place.wrapping_sub(first) < length, SURE)
    }
}

pub(super) struct LaneLeads {
    leads: Vec<Vec<Lead>>,
    /// Not zero in the lanes that have some.
    lanes: Lanes<u16>,
    /// Working space: the sum of the chances for each cell in reading order.
    chances: Vec<u32>,
}

impl LaneLeads {
    pub fn new() -> LaneLeads {
        let chances = vec![0; MAX_SIDE * MAX_SIDE];
        LaneLeads { leads: vec![Vec::new(); LANES], lanes: Lanes::default(), chances }
    }

    /// Finds the leads of the games that are `playing`.
    #[inline(never)]
    pub fn find<W: Word>(&mut self, views: &LaneViews<W>, playing: &Lanes<W>) {
        let is_wounded = |lane: usize| views.wounds[lane].min(playing[lane]) != W::ZERO;
        self.lanes = Lanes::from_fn(|lane| is_wounded(lane).into());
        for lane in self.lanes.nonzero() {
            self.leads[lane].clear();
            let ships = views.wounded_ships(lane);
            for ship in ones([ships]) {
                self.follow(views, lane, ship);
            }
            if !ships.is_power_of_two() {
                self.sum_chances(lane);
            }
        }
    }

    #[inline(always)]
    fn follow<W: Word>(&mut self, views: &LaneViews<W>, lane: usize, ship: usize) {
        let board = views.rules.board();
        let length = views.ships.each[ship].length.into() as usize;
        let [first, last] = views.hit_ends(lane, ship);
        let (row, column) = (first.row(), first.column());
        let free = |row: &ViewRow<W>| -> u32 { !row.blocked[lane].into() };
        let across = free(&views.rows[row]) & ((1 << board.width()) - 1);
        let down = views.rows.iter().rev().fold(0, |down, row| down << 1 | free(row) >> column & 1);
        // Both ways are always worked out, and share one loop, for branches here are hard to predict.
        let ways = [
            Way::new(length, [column, last.column()], across, row == last.row()),
            Way::new(length, [row, last.row()], down, column == last.column()),
        ];
        let each = SURE / (ways[0].berths + ways[1].berths) as u32;
        for bit in ones([u64::from(ways[0].places) | u64::from(ways[1].places) << u32::BITS]) {
            let (way, place) = (bit / u32::BITS as usize, bit % u32::BITS as usize);
            let cell = [Cell::at(place, row), Cell::at(column, place)][way];
            self.leads[lane].push(Lead {
                cell,
                index: board.index(cell) as u16,
                chance: ways[way].chance(place, each),
            });
        }
    }

    /// Where several ships may lie on one cell, the first lead to it takes the sum of their chances.
    fn sum_chances(&mut self, lane: usize) {
        for lead in &self.leads[lane] {
            self.chances[usize::from(lead.index)] += lead.chance;
        }
        for lead in &mut self.leads[lane] {
            lead.chance = std::mem::take(&mut self.chances[usize::from(lead.index)]);
        }
    }

    /// The lanes that may have a lead.
    pub fn lanes(&self) -> impl Iterator<Item = usize> + use<> {
        self.lanes.nonzero()
    }

    /// The likeliest lead in `lane`, and among equals that of the highest `score`. That is given the
    /// index of a cell, and is positive unless the cell has been called.
    #[inline(always)]
    pub fn best(&mut self, lane: usize, score: impl Fn(usize) -> i32) -> Option<Cell> {
        let mut best = 0;
        for &Lead { cell, index, chance } in &self.leads[lane] {
            let score = score(index.into());
            let key = sorting_key(chance, score as u32, cell);
            best = best.max(if score > 0 { key } else { 0 });
        }
        self.lanes[lane] = (best > 0).into();
        (best > 0).then(|| cell_of_key(best))
    }
}
