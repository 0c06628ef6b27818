//! Numbers for the fleets that may be left to place, and what placing a ship does to them.
//!
//! A fleet's number has a digit for each *supply*, such as the ships of one kind.

/// A bit for each fleet.
pub(super) type Fleets = u128;
pub(super) const MOST_FLEETS: usize = Fleets::BITS as usize;
/// A value for each fleet. Any byte is an index, so none needs a check.
pub(super) type ByFleet<T> = [T; 256];

/// What placing one ship, or none, does to a fleet.
pub(super) struct Step {
    /// What it takes off the fleet's number.
    pub taken: usize,
    /// The fleets that have what it needs.
    pub possible: Fleets,
    /// For each fleet, the one that it came from, or else a number that no fleet has.
    pub before: ByFleet<u8>,
}

pub(super) struct FleetNumbers {
    supplies: Vec<usize>,
    /// What one of each supply adds to a number.
    units: Vec<usize>,
    /// The number of the fleet that has all of every supply, which is the highest.
    pub whole: usize,
}

impl FleetNumbers {
    /// `None` for too many fleets.
    pub fn new(supplies: Vec<usize>) -> Option<FleetNumbers> {
        let (mut fleets, mut units) = (1, Vec::new());
        for supply in &supplies {
            units.push(fleets);
            fleets = Some(fleets * (supply + 1)).filter(|&fleets| fleets <= MOST_FLEETS)?;
        }
        Some(FleetNumbers { supplies, units, whole: fleets - 1 })
    }

    /// The step that takes one of each of some `supplies`.
    pub fn step(&self, supplies: &[usize]) -> Step {
        let taken = supplies.iter().map(|&supply| self.units[supply]).sum();
        let mut step = Step { taken, possible: 0, before: [u8::MAX; _] };
        for fleet in 0..=self.whole {
            let left = |supply: usize| fleet / self.units[supply] % (self.supplies[supply] + 1);
            if supplies.iter().all(|&supply| left(supply) > 0) {
                step.possible |= 1 << fleet;
                step.before[fleet - taken] = fleet as u8;
            }
        }
        step
    }
}
