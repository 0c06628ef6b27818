//! What the hits so far say, taking the ships that were not hit as independent of each other.
//!
//! Only the explanations with the fewest ships count. The others are many, and seldom change a shot.

use super::plane::{self, CELLS};
use super::scorer::{LENGTHS, SHORTEST};
use crate::exact::covers::{Covers, Evidence};
use crate::game::view::View;
use crate::layouts::berth_table::BerthTable;
use crate::rules::{Berth, Rules};

/// The 64-bit words that hold a set of one length's berths, which are at most 180.
const WORDS: usize = 3;
/// Bounds the search for ways to cover the hits.
const MOST_WORDS: usize = 100_000;

pub(super) struct Wounds {
    pub table: BerthTable<WORDS>,
    pub evidence: Evidence<WORDS>,
    pub covers: Covers<WORDS>,
    /// For each length, each cell's chance of holding a ship of it that was already hit.
    pub chances: [[f32; CELLS]; LENGTHS],
    /// Each cell's chance of sinking such a ship.
    pub sinking: [f32; CELLS],
    /// The expected number of ships of each length that were not hit.
    pub free: [f32; LENGTHS],
}

impl Wounds {
    pub fn new(rules: &Rules) -> Wounds {
        let table = BerthTable::new(rules);
        Wounds {
            evidence: Evidence::new(&table, rules.reveal()),
            table,
            covers: Covers::default(),
            chances: [[0.0; CELLS]; LENGTHS],
            sinking: [0.0; CELLS],
            free: [0.0; LENGTHS],
        }
    }

    /// `None` where the hits can be covered in too many ways.
    #[inline(always)]
    pub fn update(&mut self, view: &View) -> Option<()> {
        self.find_covers(view)?;
        self.clear();
        let table = &self.table;
        let mut total = 0.0;
        for cover in self.covers.iter() {
            let weight = ways_to_complete(cover.free, |kind| cover.berths[kind].len() as f32);
            total += weight;
            for &kind in cover.free {
                self.free[table.kinds[kind].berths[0].length() - SHORTEST] += weight;
            }
            let berths = cover.placed.iter().map(|&pick| table.berth(pick));
            for berth in berths.filter(|berth| !berth.is_within(&self.evidence.hits)) {
                add_berth(&mut self.chances, &mut self.sinking, view, berth, weight);
            }
        }
        if total == 0.0 {
            return None;
        }
        let part = 1.0 / total;
        for sums in [self.chances.as_flattened_mut(), &mut self.sinking, &mut self.free] {
            for sum in sums {
                *sum *= part;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.chances = [[0.0; CELLS]; LENGTHS];
        self.sinking = [0.0; CELLS];
        self.free = [0.0; LENGTHS];
    }

    /// Finds the ways to cover the hits with the fewest ships that can.
    #[inline(always)]
    fn find_covers(&mut self, view: &View) -> Option<()> {
        self.evidence.update(&self.table, view.history());
        let fleet = view.rules().fleet().len();
        let sunk = fleet - view.afloat().count();
        let mut ships = sunk + usize::from(!view.open_hits().is_empty());
        loop {
            self.covers.find(&self.table, &self.evidence, ships, MOST_WORDS)?;
            if self.covers.iter().next().is_some() || ships >= fleet {
                return Some(());
            }
            ships += 1;
        }
    }
}

/// Adds the `weight` of a ship that was hit to the cells of it that are left.
#[inline(always)]
fn add_berth(
    chances: &mut [[f32; CELLS]; LENGTHS],
    sinking: &mut [f32; CELLS],
    view: &View,
    berth: Berth,
    weight: f32,
) {
    let mut left = 0;
    let mut last = 0;
    for cell in berth.iter().filter(|&cell| view.may_shoot(cell)) {
        left += 1;
        last = plane::index(cell);
        chances[berth.length() - SHORTEST][last] += weight;
    }
    sinking[last] += if left == 1 { weight } else { 0.0 };
}

/// The ways to place the ships of the `free` kinds, were they allowed to overlap.
#[inline(always)]
pub(super) fn ways_to_complete(free: &[usize], berths_of: impl Fn(usize) -> f32) -> f32 {
    let mut ways = 1.0;
    // Ships of one kind are listed together, and their order does not count.
    let mut alike = 0.0;
    for (nth, &kind) in free.iter().enumerate() {
        alike = if nth > 0 && free[nth - 1] == kind { alike + 1.0 } else { 1.0 };
        ways *= berths_of(kind) / alike;
    }
    ways
}
