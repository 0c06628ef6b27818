//! Every layout of a crowded fleet in one decision diagram, from which any can be read by rank.

use super::frontier::{Frontier, Scan};
use super::layout::sort_as_fleet;
use crate::base::stop::Stop;
use crate::rules::cell::MAX_SIDE;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;

/// Bounds the time, at about a second, and the memory. It decides layouts, so it may not change.
const MAX_STATES: usize = 1_800_000;

/// So many take a few hundredths of a second.
const FEW_STATES: usize = 100_000;
const NO_LAYOUT: u32 = 0;
const COMPLETE: u32 = 1;

/// Layouts either have a ship at `berth` and go on at `with`, or go on at `without`.
#[derive(Clone, Copy, Default)]
struct Branch {
    berth: Berth,
    with: u32,
    without: u32,
    layouts: u128,
}

pub(super) struct LayoutDiagram {
    branches: Vec<Branch>,
    root: u32,
}

impl LayoutDiagram {
    /// `None` where the diagram would be too large, or after a stop.
    pub fn new(rules: &Rules, usable: &Grid, stop: &Stop) -> Option<LayoutDiagram> {
        LayoutDiagram::within(MAX_STATES, rules, usable, stop)
    }

    /// The same diagram, if it is small enough to be built at once.
    pub fn if_small(rules: &Rules, usable: &Grid, stop: &Stop) -> Option<LayoutDiagram> {
        LayoutDiagram::within(FEW_STATES, rules, usable, stop)
    }

    fn within(
        most_states: usize,
        rules: &Rules,
        usable: &Grid,
        stop: &Stop,
    ) -> Option<LayoutDiagram> {
        let scan = Scan::new(rules, usable)?;
        let mut digits = Vec::new();
        let mut place = 1;
        let mut fleet = 0;
        let mut need = 0;
        for (kind, &(_, ships)) in rules.fleet().kinds().iter().enumerate() {
            digits.push(FleetDigit { left: ships, place });
            fleet += place * ships as u64;
            need += scan.footprint(kind) * ships;
            place *= ships as u64 + 1;
        }
        // Those at `NO_LAYOUT` and `COMPLETE`.
        let branches = vec![Branch::default(), Branch { layouts: 1, ..Branch::default() }];
        let mut builder = Builder {
            scan: &scan,
            stop,
            most_states,
            digits,
            known: FxHashMap::default(),
            branches,
        };
        let root = builder.build(scan.start(), fleet, need)?;
        Some(LayoutDiagram { branches: builder.branches, root })
    }

    /// Whether building it is sure to fail, if so many `states` have room. The builder's last look at
    /// their number misses only those that it is still working on, one for each cell at most.
    pub fn is_too_large_for(states: usize) -> bool {
        states > MAX_STATES + MAX_SIDE * MAX_SIDE + 1
    }

    pub fn len(&self) -> u128 {
        self.branches[self.root as usize].layouts
    }

    /// Writes the layout that has `rank` others before it.
    pub fn read(&self, mut rank: u128, layout: &mut [Berth]) {
        let mut branch = &self.branches[self.root as usize];
        for slot in layout.iter_mut() {
            while let Some(rest) = rank.checked_sub(self.branches[branch.with as usize].layouts) {
                rank = rest;
                branch = &self.branches[branch.without as usize];
            }
            *slot = branch.berth;
            branch = &self.branches[branch.with as usize];
        }
        sort_as_fleet(layout);
    }
}

/// The ships of one kind, as a digit of a fleet's number. `place` is the value of one of them.
#[derive(Clone, Copy)]
struct FleetDigit {
    left: usize,
    place: u64,
}

struct Builder<'a> {
    scan: &'a Scan,
    stop: &'a Stop,
    most_states: usize,
    digits: Vec<FleetDigit>,
    /// A fleet's number fits six bytes, which keeps an entry small.
    known: FxHashMap<(Frontier, [u8; 6]), u32>,
    branches: Vec<Branch>,
}

impl Builder<'_> {
    /// The ways to place `fleet`, whose footprints add up to `need`, beyond `frontier`.
    fn build(&mut self, frontier: Frontier, fleet: u64, need: usize) -> Option<u32> {
        let scan = self.scan;
        if fleet == 0 {
            return Some(COMPLETE);
        }
        if scan.room(&frontier) < need {
            return Some(NO_LAYOUT);
        }
        let key = (frontier, *fleet.to_le_bytes().first_chunk()?);
        if let Some(&node) = self.known.get(&key) {
            return Some(node);
        }
        if self.known.len().max(self.branches.len()) > self.most_states || self.stop.is_requested()
        {
            return None;
        }
        let cell = scan.next_cell(&frontier)?;
        let mut node = self.build(scan.skip(frontier, cell), fleet, need)?;
        for kind in 0..self.digits.len() {
            let FleetDigit { left, place } = self.digits[kind];
            if left == 0 {
                continue;
            }
            self.digits[kind].left = left - 1;
            scan.each_start(frontier, cell, kind, |berth, next| {
                let with = self.build(next, fleet - place, need - scan.footprint(kind))?;
                node = self.join(berth, with, node)?;
                Some(())
            })?;
            self.digits[kind].left = left;
        }
        self.known.insert(key, node);
        Some(node)
    }

    fn join(&mut self, berth: Berth, with: u32, without: u32) -> Option<u32> {
        if with == NO_LAYOUT {
            return Some(without);
        }
        let layouts_at = |node: u32| self.branches[node as usize].layouts;
        let layouts = layouts_at(with).checked_add(layouts_at(without))?;
        self.branches.push(Branch { berth, with, without, layouts });
        Some(self.branches.len() as u32 - 1)
    }
}
