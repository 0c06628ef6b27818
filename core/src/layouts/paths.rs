//! Every layout of a fleet that is too crowded to redraw and too varied for a diagram.
//!
//! For each [frontier](super::frontier) it keeps the moves that lead there and, for each fleet that may
//! be left to place, the number of ways to get there. A layout is read off by its rank, from its last
//! ship back to its first. The ranks go by the order of the frontiers, so that may not change.

use super::frontier::Frontier;
use super::layout::sort_as_fleet;
use super::ways::{FleetField, Limits, Moves};
use crate::base::stop::Stop;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// Bounds the memory, and the time at a few seconds.
const MOST_BYTES: usize = 800_000_000;
/// With more fleets than this that may be left, the memory would never do.
const MOST_FLEETS: u64 = 1 << 24;
/// Ends a chain of moves.
const NO_LINK: u32 = u32::MAX;

/// A move from an earlier frontier.
#[derive(Clone, Copy)]
struct Arrival {
    /// An index into the frontiers.
    from: u32,
    /// The ship that it places, or [`Berth::NONE`].
    berth: Berth,
    /// The [`FleetField`] of that ship.
    one: u32,
    mask: u32,
}

/// A frontier's part of the lists.
struct Reached {
    entries: Range<u32>,
    /// The latest first. The first frontier has none.
    arrivals: Range<u32>,
}

#[derive(Default)]
pub(super) struct LayoutPaths {
    frontiers: Vec<Reached>,
    /// An entry is a fleet that is left, with its number of ways. A frontier's fleets are in order.
    fleets: Vec<u32>,
    ways: Vec<u128>,
    arrivals: Vec<Arrival>,
    /// The moves that place a last ship, each with the number of layouts that end by earlier ones.
    endings: Vec<(u128, Arrival)>,
    layouts: u128,
    whole_fleet: u32,
}

impl LayoutPaths {
    /// `None` where they would take too much memory, or after a stop.
    pub fn new(rules: &Rules, usable: &Grid, stop: &Stop) -> Option<LayoutPaths> {
        let limits = Limits::within(*usable);
        let moves = Moves::new(rules, &limits)?;
        if !moves.fit_u128() || moves.whole_fleet >= MOST_FLEETS {
            return None;
        }
        let rows = rules.board().width().max(rules.board().height());
        let mut builder = Builder::new(&moves);
        builder.wait(moves.scan.start(), None);
        while let Some((cell, layer)) = builder.waiting.pop_first() {
            let mut frontiers = Vec::from_iter(layer.latest);
            frontiers.sort_unstable();
            // What is large early on is hopeless.
            let most_bytes = MOST_BYTES / rows * (cell.row() + 1);
            for (frontier, latest) in frontiers {
                if stop.is_requested() || builder.paths.bytes() > most_bytes {
                    return None;
                }
                builder.settle(frontier, cell, latest, &layer.links);
            }
        }
        Some(builder.paths)
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.frontiers)
            + size_of_val(&*self.fleets)
            + size_of_val(&*self.ways)
            + size_of_val(&*self.arrivals)
    }

    /// The number of pairs of a frontier and a fleet that has room beyond it.
    pub fn states(&self) -> usize {
        self.fleets.len()
    }

    /// The fleets of a frontier, and the ways to get there with each left to place.
    fn entries(&self, frontier: u32) -> (&[u32], &[u128]) {
        let Range { start, end } = self.frontiers[frontier as usize].entries;
        (&self.fleets[start as usize..end as usize], &self.ways[start as usize..end as usize])
    }

    fn ways(&self, frontier: u32, fleet: u32) -> u128 {
        let (fleets, ways) = self.entries(frontier);
        fleets.binary_search(&fleet).map_or(0, |index| ways[index])
    }

    pub fn len(&self) -> u128 {
        self.layouts
    }

    /// Writes the layout that has `rank` others before it.
    pub fn read(&self, mut rank: u128, layout: &mut [Berth]) {
        let ending = self.endings.partition_point(|&(earlier, _)| earlier <= rank) - 1;
        let (earlier, mut arrival) = self.endings[ending];
        rank -= earlier;
        let mut fleet = 0;
        for slot in layout.iter_mut() {
            *slot = Berth::NONE;
            while *slot == Berth::NONE {
                *slot = arrival.berth;
                fleet += arrival.one;
                if fleet != self.whole_fleet {
                    arrival = self.arrival_at(arrival.from, fleet, &mut rank);
                }
            }
        }
        sort_as_fleet(layout);
    }

    /// The last move of the way to a frontier that has this `rank`, which becomes that among the
    /// ways by that move.
    fn arrival_at(&self, frontier: u32, fleet: u32, rank: &mut u128) -> Arrival {
        let Range { start, end } = self.frontiers[frontier as usize].arrivals;
        for &arrival in &self.arrivals[start as usize..end as usize] {
            if fleet & arrival.mask == self.whole_fleet & arrival.mask {
                continue;
            }
            match rank.checked_sub(self.ways(arrival.from, fleet + arrival.one)) {
                Some(rest) => *rank = rest,
                None => return arrival,
            }
        }
        unreachable!("the ways to a frontier are those of the moves that lead there")
    }
}

/// The frontiers that have one first undecided cell, and that wait for their turn.
#[derive(Default)]
struct Layer {
    /// For each, the index of the latest link that leads there.
    latest: FxHashMap<Frontier, u32>,
    /// A move, and the index of the one before it to the same frontier.
    links: Vec<(Arrival, u32)>,
}

struct Builder<'a> {
    moves: &'a Moves<'a>,
    paths: LayoutPaths,
    waiting: BTreeMap<Cell, Layer>,
    /// Working space: the ways by fleet, and a bit for each fleet that has any.
    sums: Vec<u128>,
    summed: Vec<u64>,
}

impl<'a> Builder<'a> {
    fn new(moves: &'a Moves) -> Self {
        let fleets = moves.whole_fleet as usize + 1;
        let paths = LayoutPaths { whole_fleet: moves.whole_fleet as u32, ..Default::default() };
        let (sums, summed) = (vec![0; fleets], vec![0; fleets.div_ceil(64)]);
        Builder { moves, paths, waiting: BTreeMap::new(), sums, summed }
    }

    /// Notes a move to `frontier`.
    fn wait(&mut self, frontier: Frontier, arrival: Option<Arrival>) {
        let Some(cell) = self.moves.scan.next_cell(&frontier) else { return };
        let Layer { latest, links } = self.waiting.entry(cell).or_default();
        let latest = latest.entry(frontier).or_insert(NO_LINK);
        if let Some(arrival) = arrival {
            links.push((arrival, *latest));
            *latest = links.len() as u32 - 1;
        }
    }

    /// Adds up the ways to `frontier`, whose moves are all known by now, and makes the moves from it.
    fn settle(
        &mut self,
        frontier: Frontier,
        cell: Cell,
        mut latest: u32,
        links: &[(Arrival, u32)],
    ) {
        let (first_entry, first_arrival) = (self.paths.fleets.len(), self.paths.arrivals.len());
        if latest == NO_LINK {
            // There is one way to have placed nothing.
            let fleet = self.paths.whole_fleet as usize;
            self.sums[fleet] = 1;
            self.summed[fleet / 64] = 1 << (fleet % 64);
        }
        while let Some(&(arrival, earlier)) = links.get(latest as usize) {
            self.add_ways(arrival);
            self.paths.arrivals.push(arrival);
            latest = earlier;
        }
        let Some(least_need) = self.list_fleets(self.moves.scan.room(&frontier)) else {
            return self.paths.arrivals.truncate(first_arrival);
        };
        let from = self.paths.frontiers.len() as u32;
        self.paths.frontiers.push(Reached {
            entries: first_entry as u32..self.paths.fleets.len() as u32,
            arrivals: first_arrival as u32..self.paths.arrivals.len() as u32,
        });
        let moves = self.moves;
        let any_fleet = self.paths.fleets[first_entry..].iter().fold(0, |any, fleet| any | fleet);
        moves.each(frontier, cell, |berth, &FleetField { one, mask }, next| {
            let berth = berth.unwrap_or(Berth::NONE);
            let arrival = Arrival { from, berth, one: one as u32, mask: mask as u32 };
            let layouts = self.paths.ways(from, arrival.one);
            if layouts > 0 {
                self.paths.endings.push((self.paths.layouts, arrival));
                self.paths.layouts += layouts;
            }
            let has_room = least_need <= moves.need(one) + moves.scan.room(&next);
            if any_fleet & arrival.mask != 0 && has_room {
                self.wait(next, Some(arrival));
            }
        });
    }

    fn add_ways(&mut self, arrival: Arrival) {
        let (fleets, ways) = self.paths.entries(arrival.from);
        for (&fleet, &ways) in fleets.iter().zip(ways) {
            if fleet & arrival.mask != 0 {
                let left = (fleet - arrival.one) as usize;
                self.sums[left] += ways;
                self.summed[left / 64] |= 1 << (left % 64);
            }
        }
    }

    /// Moves the sums to the lists, but for finished layouts and fleets that need more than this `room`.
    /// It gives the least that a listed fleet needs, if there is one.
    fn list_fleets(&mut self, room: usize) -> Option<usize> {
        let mut least_need = usize::MAX;
        for (word, bits) in self.summed.iter_mut().enumerate() {
            while *bits != 0 {
                let fleet = 64 * word + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                let (ways, need) =
                    (std::mem::take(&mut self.sums[fleet]), self.moves.need(fleet as u64));
                if (1..=room).contains(&need) {
                    self.paths.fleets.push(fleet as u32);
                    self.paths.ways.push(ways);
                    least_need = least_need.min(need);
                }
            }
        }
        (least_need != usize::MAX).then_some(least_need)
    }
}
