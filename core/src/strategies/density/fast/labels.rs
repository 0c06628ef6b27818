//! The cells that wounded ships may lie on under `labels`, a lane at a time. The plain twin is in
//! `density/survey.rs`.

use super::span::Span;
use super::views::LaneViews;
use crate::base::bits::ones;
use crate::base::simd::{LANES, Lanes, Word};
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::strategies::density::survey::{SURE, cell_of_key, sorting_key};

#[derive(Clone, Copy)]
struct Lead {
    /// Of the cell, in reading order.
    index: usize,
    /// Its [`sorting_key`] for a score of 0.
    key: u64,
}

/// One way that a wounded ship may lie.
#[derive(Clone, Copy, Default)]
struct Way {
    /// Its hits, with no more room on either side than the ship can use.
    span: Span,
    /// A bit for each place in the line that is free and within that room.
    places: u32,
    berths: usize,
}

impl Way {
    /// For a ship of `length` that is hit from `first` to `last` in a line with these `free` places.
    #[inline(always)]
    fn new(length: usize, first: usize, last: usize, free: u32) -> Way {
        let mut span = Span::new(first, last, free);
        let missing = length - span.length;
        (span.before, span.after) = (span.before.min(missing), span.after.min(missing));
        let berths = (span.before + span.after + 1).saturating_sub(missing);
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
            for ship in ones([views.wounded_ships(lane)]) {
                self.follow(views, lane, ship);
            }
            // Of a cell that comes twice, the first takes the whole sum.
            for Lead { index, key } in &mut self.leads[lane] {
                let chance = std::mem::take(&mut self.chances[*index]);
                *key = sorting_key(chance, 0, cell_of_key(*key));
            }
        }
    }

    #[inline(always)]
    fn follow<W: Word>(&mut self, views: &LaneViews<W>, lane: usize, ship: usize) {
        let board = views.rules.board();
        let length = views.ships.each[ship].length.into() as usize;
        let [first, last] = views.hit_ends(lane, ship);
        let free_in = |row: usize| !views.rows[row].blocked[lane].into();
        let (mut across, mut down) = (Way::default(), Way::default());
        if first.row() == last.row() {
            let free = free_in(first.row()) & ((1 << board.width()) - 1);
            across = Way::new(length, first.column(), last.column(), free);
        }
        if first.column() == last.column() {
            let rows = views.rows.iter().rev().map(|row| !row.blocked[lane].into());
            let free = rows.fold(0, |free, row| free << 1 | row >> first.column() & 1);
            down = Way::new(length, first.row(), last.row(), free);
        }
        let each = SURE / (across.berths + down.berths) as u32;
        let mut add = |cell: Cell, chance: u32| {
            let index = board.index(cell);
            self.chances[index] += chance;
            self.leads[lane].push(Lead { index, key: sorting_key(0, 0, cell) });
        };
        for column in ones([across.places.into()]) {
            add(Cell::at(column, first.row()), across.chance(column, each));
        }
        for row in ones([down.places.into()]) {
            add(Cell::at(first.column(), row), down.chance(row, each));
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
        for &Lead { index, key } in &self.leads[lane] {
            let score = score(index);
            let key = key | sorting_key(0, score as u32, cell_of_key(0));
            best = best.max(if score > 0 { key } else { 0 });
        }
        self.lanes[lane] = (best > 0).into();
        (best > 0).then(|| cell_of_key(best))
    }
}
