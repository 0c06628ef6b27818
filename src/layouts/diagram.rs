//! Every layout of a crowded fleet in one decision diagram, from which any can be read by rank.

use super::frontier::{Frontier, Scan};
use super::layout::sort_as_fleet;
use crate::base::stop::Stop;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;

/// Bounds the time, at about a second, and the memory. It decides layouts, so it may not change.
const MAX_STATES: usize = 1_800_000;

const NO_LAYOUT: u32 = 0;
const COMPLETE: u32 = 1;

/// Layouts either have a ship at `berth` and go on at `with`, or go on at `without`.
#[derive(Clone, Copy, Default)]
struct Choice {
    berth: Berth,
    with: u32,
    without: u32,
    layouts: u128,
}

pub(super) struct LayoutDiagram {
    choices: Vec<Choice>,
    root: u32,
}

impl LayoutDiagram {
    /// `None` where the diagram would be too large, or after a stop.
    pub fn new(rules: &Rules, usable: &Grid, stop: &Stop) -> Option<LayoutDiagram> {
        let scan = Scan::new(rules, usable);
        let (mut kinds, mut place, mut fleet, mut need) = (Vec::new(), 1, 0, 0);
        for (length, number) in rules.fleet().kinds() {
            kinds.push(Kind { length, left: number, place });
            fleet += place * number as u64;
            need += scan.footprint(length) * number;
            place *= number as u64 + 1;
        }
        let choices = vec![Choice::default(), Choice { layouts: 1, ..Choice::default() }];
        let mut builder =
            Builder { scan: &scan, stop, kinds, known: FxHashMap::default(), choices };
        let root = builder.build(scan.start(), fleet, need)?;
        Some(LayoutDiagram { choices: builder.choices, root })
    }

    pub fn len(&self) -> u128 {
        self.choices[self.root as usize].layouts
    }

    /// Writes the layout that has `rank` others before it.
    pub fn read(&self, mut rank: u128, layout: &mut [Berth]) {
        let mut choice = &self.choices[self.root as usize];
        for slot in layout.iter_mut() {
            while let Some(rest) = rank.checked_sub(self.choices[choice.with as usize].layouts) {
                (rank, choice) = (rest, &self.choices[choice.without as usize]);
            }
            *slot = choice.berth;
            choice = &self.choices[choice.with as usize];
        }
        sort_as_fleet(layout);
    }
}

/// The ships of one length. `place` is the value of one of them in a fleet's number.
#[derive(Clone, Copy)]
struct Kind {
    length: usize,
    left: usize,
    place: u64,
}

struct Builder<'a> {
    scan: &'a Scan,
    stop: &'a Stop,
    kinds: Vec<Kind>,
    /// A fleet's number fits six bytes, which keeps an entry small.
    known: FxHashMap<(Frontier, [u8; 6]), u32>,
    choices: Vec<Choice>,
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
        if self.known.len().max(self.choices.len()) > MAX_STATES || self.stop.is_requested() {
            return None;
        }
        let cell = scan.next_cell(&frontier)?;
        let mut node = self.build(scan.skip(frontier, cell), fleet, need)?;
        for index in 0..self.kinds.len() {
            let Kind { length, left: left @ 1.., place } = self.kinds[index] else { continue };
            self.kinds[index].left = left - 1;
            for (berth, next) in scan.starts(frontier, cell, length) {
                let with = self.build(next, fleet - place, need - scan.footprint(length))?;
                node = self.join(berth, with, node)?;
            }
            self.kinds[index].left = left;
        }
        self.known.insert(key, node);
        Some(node)
    }

    fn join(&mut self, berth: Berth, with: u32, without: u32) -> Option<u32> {
        if with == NO_LAYOUT {
            return Some(without);
        }
        let [a, b] = [with, without].map(|node| self.choices[node as usize].layouts);
        self.choices.push(Choice { berth, with, without, layouts: a.checked_add(b)? });
        Some(self.choices.len() as u32 - 1)
    }
}
