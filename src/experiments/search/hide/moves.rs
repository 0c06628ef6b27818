//! Small changes to a layout.

use crate::base::rng::Rng;
use crate::layouts::habit::touch;
use crate::layouts::layout::{check_berth, check_layout};
use crate::rules::{Berth, Rules};

pub(super) type Layout = Vec<Berth>;

/// `layout` with one ship moved to any berth that it may have, however that is turned or mirrored.
pub(super) fn moved(rules: &Rules, layout: &[Berth], rng: &mut Rng) -> Layout {
    moved_where(rules, layout, rng, |_, _, _| true)
}

/// One of several changes. Ships that touch mislead a shooter, so some keep or make such groups.
pub(super) fn varied(rules: &Rules, layout: &[Berth], rng: &mut Rng) -> Layout {
    match rng.below(8) {
        0 => shifted(rules, layout, rng).unwrap_or_else(|| moved(rules, layout, rng)),
        1..=2 => moved(rules, layout, rng),
        3..=5 => moved_where(rules, layout, rng, |new, old, _| new != old && touch(new, old)),
        _ => moved_where(rules, layout, rng, |new, _, others| {
            others.iter().any(|&other| touch(new, other))
        }),
    }
}

/// `suits` is given a new berth, the old one and the other ships.
fn moved_where(
    rules: &Rules,
    layout: &[Berth],
    rng: &mut Rng,
    suits: impl Fn(Berth, Berth, &[Berth]) -> bool,
) -> Layout {
    const TRIES: usize = 20;
    let ship = rng.index(layout.len());
    let mut others = layout.to_vec();
    let old = others.remove(ship);
    let berths: Vec<_> =
        rules.berths(old.shape()).filter(|&new| suits(new, old, &others)).collect();
    let mut tries = (0..TRIES).filter_map(|_| berths.get(rng.index(berths.len())).copied());
    let new = tries.find(|&berth| check_berth(rules, &others, berth).is_ok());
    others.insert(ship, new.unwrap_or(old));
    others
}

/// The whole fleet one cell further, if it is still in the water.
fn shifted(rules: &Rules, layout: &[Berth], rng: &mut Rng) -> Option<Layout> {
    let (right, down) = [(1, 0), (-1, 0), (0, 1), (0, -1)][rng.index(4)];
    let shift = |berth: &Berth| {
        let cells = berth.iter().map(|cell| cell.offset(right, down)).collect::<Option<_>>()?;
        let vital = berth.vital().map(|cell| cell.offset(right, down)).collect::<Option<_>>()?;
        Berth::from_cells(cells, vital).ok()
    };
    check_layout(rules, layout.iter().map(shift).collect::<Option<_>>()?).ok()
}
