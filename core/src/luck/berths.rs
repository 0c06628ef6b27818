//! The berths that are still open to a ship.

use super::lines::{self, Lines};
use super::listed::Listed;
use super::zone::Zone;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Shape};

/// A set of berths of one shape. The first form is a fast path for fleets of straight ships.
#[derive(Clone)]
#[allow(
    clippy::large_enum_variant,
    reason = "the large one is copied for every ship of every game"
)]
pub(super) enum OpenBerths {
    Lines(Lines),
    Listed(Listed),
}

impl OpenBerths {
    pub fn within(rules: &Rules, usable: &Grid, shape: Shape) -> OpenBerths {
        match rules.fleet().is_straight() {
            true => OpenBerths::Lines(Lines::within(rules.board(), usable, shape.size())),
            false => OpenBerths::Listed(Listed::within(rules.board(), usable, shape)),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        match self {
            OpenBerths::Lines(lines) => lines.count(),
            OpenBerths::Listed(listed) => listed.count,
        }
    }

    /// How many have a cell in `zone`.
    #[inline(always)]
    pub fn meeting(&self, zone: Zone) -> u32 {
        match self {
            OpenBerths::Lines(lines) => lines.meeting(zone),
            OpenBerths::Listed(listed) => listed.meeting(zone),
        }
    }

    /// Writes the weight of each berth of its shape, given in order, for [`OpenBerths::meeting_by_weight`].
    pub fn arrange(&self, weighted: impl Iterator<Item = (Berth, f64)>, weights: &mut Vec<f64>) {
        if let OpenBerths::Lines(_) = self {
            weights.resize(lines::SLOTS, 0.0);
            weighted.for_each(|(berth, weight)| weights[Lines::slot(berth)] = weight);
        } else {
            weights.clear();
            weights.extend(weighted.map(|(_, weight)| weight));
        }
    }

    /// As [`OpenBerths::meeting`], with each counted by its weight over the mean weight.
    #[inline(never)]
    pub fn meeting_by_weight(&self, zone: Zone, weights: &[f64]) -> f32 {
        let share = match self {
            OpenBerths::Lines(lines) => lines.share_meeting(zone, weights),
            OpenBerths::Listed(listed) => listed.share_meeting(zone, weights),
        };
        (share.min(1.0) * f64::from(self.count())) as f32
    }

    /// Drops those that have a cell in `zone`.
    #[inline(always)]
    pub fn avoid(&mut self, zone: Zone) {
        match self {
            OpenBerths::Lines(lines) => lines.avoid(zone),
            OpenBerths::Listed(listed) => listed.avoid(zone),
        }
    }

    /// Keeps only those that cross `cell`, and for which it `is_vital` or not.
    #[inline(always)]
    pub fn keep_crossing(&mut self, cell: Cell, is_vital: bool) {
        match self {
            OpenBerths::Lines(lines) => lines.keep_crossing(cell),
            OpenBerths::Listed(listed) => listed.keep_crossing(cell, is_vital),
        }
    }
}
