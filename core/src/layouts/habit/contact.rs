//! How two ships that do not overlap lie to each other.

use crate::rules::{Berth, Spacing, Touch};

/// Whether they touch, even at a corner.
#[inline(always)]
pub fn touch(a: Berth, b: Berth) -> bool {
    Spacing::new(Touch::None).clash(a, b)
}

/// Whether every cell of one shares a side with a cell of the other.
#[inline]
pub fn alongside(a: Berth, b: Berth) -> bool {
    let lies_along = |ship: Berth, other: Berth| {
        ship.iter().all(|cell| Spacing::new(Touch::Corners).clash(Berth::single(cell), other))
    };
    touch(a, b) && (lies_along(a, b) || lies_along(b, a))
}

/// How many pairs of the ships lie so.
pub fn pairs(layout: &[Berth], lie_so: fn(Berth, Berth) -> bool) -> usize {
    let earlier =
        |(index, &berth)| layout[..index].iter().filter(move |&&other| lie_so(berth, other));
    layout.iter().enumerate().flat_map(earlier).count()
}
