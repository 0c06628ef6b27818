//! What the hits so far say, taking the ships that were not hit as independent of each other.
//!
//! Only the explanations with the fewest ships count. The others are many, and seldom change a shot.

use super::plane::CELLS;
use super::{LENGTHS, SHORTEST, plane};
use crate::exact::covers::{Covers, Evidence};
use crate::game::view::View;
use crate::layouts::berth_table::BerthTable;
use crate::rules::Rules;

/// Bounds the search for ways to cover the hits.
const MOST_WORDS: usize = 100_000;

pub(super) struct Wounds {
    table: BerthTable<3>,
    evidence: Evidence<3>,
    covers: Covers<3>,
    /// For each length, each cell's chance of holding a ship of it that was already hit.
    pub chances: [[f32; CELLS]; LENGTHS],
    /// Each cell's chance of sinking such a ship.
    pub sinking: [f32; CELLS],
    /// The expected number of ships of each length that were not hit.
    pub free: [f32; LENGTHS],
    /// The expected number of cells left of those that were.
    pub cells_left: f32,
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
            cells_left: 0.0,
        }
    }

    /// `None` where the hits can be covered in too many ways.
    #[inline(always)]
    pub fn survey(&mut self, view: &View) -> Option<()> {
        let table = &self.table;
        self.evidence.update(table, view.history());
        let sunk = view.rules().fleet().len() - view.afloat().count();
        let mut ships = sunk + usize::from(!view.open_hits().is_empty());
        loop {
            self.covers.find(table, &self.evidence, ships, MOST_WORDS)?;
            if self.covers.iter().next().is_some() || ships >= view.rules().fleet().len() {
                break;
            }
            ships += 1;
        }
        (self.chances, self.sinking) = ([[0.0; CELLS]; LENGTHS], [0.0; CELLS]);
        (self.free, self.cells_left) = ([0.0; LENGTHS], 0.0);
        let mut total = 0.0;
        for cover in self.covers.iter() {
            let (mut weight, mut twins) = (1.0, 0.0);
            for (nth, &kind) in cover.free.iter().enumerate() {
                twins = if nth > 0 && cover.free[nth - 1] == kind { twins + 1.0 } else { 1.0 };
                weight *= cover.berths[kind].len() as f32 / twins;
            }
            total += weight;
            for &kind in cover.free {
                self.free[table.kinds[kind].berths[0].length() - SHORTEST] += weight;
            }
            let berths = cover.picks.iter().map(|&pick| table.berth(pick));
            for berth in berths.filter(|berth| !berth.is_within(&self.evidence.hits)) {
                let (mut left, mut last) = (0, 0);
                for cell in berth.iter().filter(|&cell| view.may_shoot(cell)) {
                    (left, last) = (left + 1, plane::index(cell));
                    self.chances[berth.length() - SHORTEST][last] += weight;
                }
                self.sinking[last] += if left == 1 { weight } else { 0.0 };
                self.cells_left += weight * left as f32;
            }
        }
        let part = (total > 0.0).then(|| 1.0 / total)?;
        for sums in [self.chances.as_flattened_mut(), &mut self.sinking, &mut self.free] {
            sums.iter_mut().for_each(|sum| *sum *= part);
        }
        self.cells_left *= part;
        Some(())
    }
}
