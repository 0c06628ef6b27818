//! A part of the board that berths may meet.

use crate::rules::cell::Cell;
use crate::rules::{Berth, Touch};

/// Some cells, and those around them that a touching rule keeps clear.
#[derive(Clone, Copy)]
pub(super) struct Zone {
    pub cells: Berth,
    pub touch: Touch,
    /// Whether a berth meets it only with a vital cell.
    pub is_for_heads: bool,
}

impl Zone {
    #[inline(always)]
    pub fn around(cells: Berth, touch: Touch) -> Zone {
        Zone { cells, touch, is_for_heads: false }
    }

    #[inline(always)]
    pub fn cell(cell: Cell) -> Zone {
        Zone::around(Berth::single(cell), Touch::Any)
    }

    /// Only for a fleet that has heads.
    pub fn head_at(cell: Cell) -> Zone {
        Zone { is_for_heads: true, ..Zone::cell(cell) }
    }
}
