//! The moves from one frontier to the next, and the numbers of ways to get to a frontier.
//!
//! Each frontier has a list: for each fleet that may be left to place, the number of ways to get
//! there.

use super::berth_table::most_ways;
use super::frontier::{Frontier, Scan};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};

/// The words of an entry whose number of ways fits a `u128`.
const MOST_STRIDE_FOR_U128: usize = 3;
/// The fleet with no ship left to place.
pub(crate) const NO_SHIPS: u64 = 0;

/// Entries in the order of their fleets: the fleet, then its number of ways, lowest word first.
pub(crate) type WaysByFleet = Vec<u64>;

/// What the layouts must keep to, beyond the rules.
pub(crate) struct Limits<'a> {
    pub usable: Grid,
    /// Cells that hold a ship. No allowed berth may touch one that it does not cover.
    pub covered: Grid,
    pub allows: &'a (dyn Fn(Berth) -> bool + Sync),
}

impl Limits<'_> {
    pub fn within(usable: Grid) -> Self {
        Limits { usable, covered: Grid::new(), allows: &|_| true }
    }
}

/// The ships of one kind, whose number is a field of a fleet's bits.
#[derive(Clone, Copy)]
pub(crate) struct FleetField {
    pub one: u64,
    pub mask: u64,
}

impl FleetField {
    /// For a move that places no ship.
    const NONE: FleetField = FleetField { one: 0, mask: !0 };

    /// `fleet` less one of these ships, if it has one.
    #[inline]
    pub fn take(&self, fleet: u64) -> Option<u64> {
        if fleet & self.mask == 0 { None } else { Some(fleet - self.one) }
    }
}

pub(crate) struct Moves<'a> {
    pub scan: Scan,
    limits: &'a Limits<'a>,
    fields: Vec<FleetField>,
    pub whole_fleet: u64,
    /// The words of an entry.
    pub stride: usize,
}

impl<'a> Moves<'a> {
    /// `None` where there is no [`Scan`].
    pub fn new(rules: &Rules, limits: &'a Limits) -> Option<Self> {
        let mut fields = Vec::new();
        let mut whole_fleet = 0;
        let mut one = 1;
        // No count can be over the product of the ships' berths, so none overflows.
        let mut bound = 2.0;
        for &(shape, ships) in rules.fleet().kinds() {
            let next = one * (ships as u64 + 1).next_power_of_two();
            fields.push(FleetField { one, mask: next - one });
            whole_fleet += one * ships as u64;
            one = next;
            bound *= most_ways(&vec![0; ships], &|_| shape.berths(rules.board()).count());
        }
        let mut stride = 1;
        while bound >= 1.0 {
            stride += 1;
            bound /= u64::MAX as f64;
        }
        Some(Moves { scan: Scan::new(rules, &limits.usable)?, limits, fields, whole_fleet, stride })
    }

    /// The sum of the [footprints](Scan::footprint) of the ships in `fleet`.
    #[inline]
    pub fn need(&self, fleet: u64) -> usize {
        let ships =
            |field: &FleetField| ((fleet & field.mask) >> field.one.trailing_zeros()) as usize;
        let each = self.fields.iter().enumerate();
        each.map(|(kind, field)| ships(field) * self.scan.footprint(kind)).sum()
    }

    /// Whether every number of ways fits a `u128`.
    pub fn fit_u128(&self) -> bool {
        self.stride <= MOST_STRIDE_FOR_U128
    }

    /// Each way to decide `cell`: the ship that starts there if any, and the next frontier.
    pub fn each(
        &self,
        frontier: Frontier,
        cell: Cell,
        mut visit: impl FnMut(Option<Berth>, &FleetField, Frontier),
    ) {
        for (kind, field) in self.fields.iter().enumerate() {
            self.scan.each_start(frontier, cell, kind, |berth, next| {
                if (self.limits.allows)(berth) {
                    visit(Some(berth), field, next);
                }
                Some(())
            });
        }
        if !self.limits.covered.contains(self.scan.real(cell)) {
            visit(None, &FleetField::NONE, self.scan.skip(frontier, cell));
        }
    }

    pub fn covers_all(&self, frontier: &Frontier) -> bool {
        !self.limits.covered.iter().any(|cell| self.scan.is_undecided(frontier, cell))
    }
}

/// The number in at most two words, lowest first.
pub(crate) fn to_u128(words: &[u64]) -> u128 {
    words.iter().rev().fold(0, |high, &low| high << 64 | u128::from(low))
}
