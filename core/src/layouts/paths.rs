//! Every layout of a fleet that is too crowded to redraw and too varied for a diagram.
//!
//! It keeps the number of [ways](super::ways) to get to each frontier, and the moves that lead
//! there. A layout is read off by its rank, from its last ship back to its first.

use super::forward::{count_ways, words_of};
use super::frontier::Frontier;
use super::layout::sort_as_fleet;
use super::ways::{FleetField, Limits, Moves, WaysByFleet, to_u128};
use crate::base::stop::Stop;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;

/// Bounds the time, at a few seconds, and the memory, at about 700 MB.
const MOST_WORDS: usize = 80_000_000;

/// A move from an earlier frontier.
#[derive(Clone, Copy)]
struct Arrival {
    /// An index into the frontiers.
    from: u32,
    /// The ship that it places, if any.
    berth: Option<Berth>,
    field: FleetField,
}

struct Reached {
    ways: WaysByFleet,
    /// The first frontier has none.
    arrivals: Vec<Arrival>,
}

pub(super) struct LayoutPaths {
    frontiers: Vec<Reached>,
    /// The moves that place a last ship, each with the number of layouts that end by earlier ones.
    endings: Vec<(u128, Arrival)>,
    layouts: u128,
    whole_fleet: u64,
    stride: usize,
}

impl LayoutPaths {
    /// `None` where they would take too much memory, or after a stop.
    pub fn new(rules: &Rules, usable: &Grid, stop: &Stop) -> Option<LayoutPaths> {
        let limits = Limits::within(*usable);
        let moves = Moves::new(rules, &limits).filter(Moves::fit_u128)?;
        let mut paths = LayoutPaths {
            frontiers: Vec::new(),
            endings: Vec::new(),
            layouts: 0,
            whole_fleet: moves.whole_fleet,
            stride: moves.stride,
        };
        let mut arrivals: FxHashMap<Frontier, Vec<Arrival>> = FxHashMap::default();
        let rows = rules.board().width().max(rules.board().height());
        let mut kept_words = 0;
        let total = count_ways(&moves, 1, &mut |cell, frontier, ways, held_words| {
            let from = paths.frontiers.len() as u32;
            kept_words += words_of(&ways);
            paths
                .frontiers
                .push(Reached { ways, arrivals: arrivals.remove(&frontier).unwrap_or_default() });
            moves.each(frontier, cell, |berth, &field, next| {
                let mut fleets = paths.frontiers[from as usize].ways.iter().step_by(paths.stride);
                if !fleets.any(|&fleet| field.take(fleet).is_some()) {
                    return;
                }
                let arrival = Arrival { from, berth, field };
                arrivals.entry(next).or_default().push(arrival);
                if berth.is_some() {
                    paths.add_ending(arrival);
                }
                kept_words += size_of::<Arrival>() / size_of::<u64>();
            });
            // What is large early on is hopeless.
            let share = MOST_WORDS / rows * (cell.row() + 1);
            !stop.is_requested() && kept_words + held_words <= share
        });
        total.expect("one thread starts no pool").map(|_| paths)
    }

    fn add_ending(&mut self, arrival: Arrival) {
        let layouts = self.ways(arrival.from, arrival.field.one);
        if layouts > 0 {
            self.endings.push((self.layouts, arrival));
            self.layouts += layouts;
        }
    }

    /// The ways to get to a frontier with `fleet` left to place.
    fn ways(&self, frontier: u32, fleet: u64) -> u128 {
        let ways = &self.frontiers[frontier as usize].ways;
        let (mut low, mut high) = (0, ways.len() / self.stride);
        while low < high {
            let middle = (low + high) / 2;
            let entry = &ways[middle * self.stride..][..self.stride];
            match entry[0].cmp(&fleet) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return to_u128(&entry[1..]),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        0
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
            *slot = loop {
                let berth = arrival.berth;
                fleet += arrival.field.one;
                if fleet != self.whole_fleet {
                    arrival = self.arrival_at(arrival.from, fleet, &mut rank);
                }
                if let Some(berth) = berth {
                    break berth;
                }
            };
        }
        sort_as_fleet(layout);
    }

    /// The last move of the way to a frontier that has this `rank`, which becomes that among the
    /// ways by that move.
    fn arrival_at(&self, frontier: u32, fleet: u64, rank: &mut u128) -> Arrival {
        // The latest moves are the likeliest.
        for &arrival in self.frontiers[frontier as usize].arrivals.iter().rev() {
            let FleetField { one, mask, .. } = arrival.field;
            if fleet & mask == self.whole_fleet & mask {
                continue;
            }
            match rank.checked_sub(self.ways(arrival.from, fleet + one)) {
                Some(rest) => *rank = rest,
                None => return arrival,
            }
        }
        unreachable!("the ways to a frontier are those of the moves that lead there")
    }
}
