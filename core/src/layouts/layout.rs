//! Layouts, and whether one is legal.
//!
//! A layout is a slice of berths in the order of the fleet, so largest first.

use crate::base::rng::mix;
use crate::base::text::{digest, joined};
use crate::rules::{Berth, Rules, Spacing, Touch};
use std::cmp::Reverse;

/// Layouts of one fleet, end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layouts {
    ships: usize,
    berths: Vec<Berth>,
}

impl Layouts {
    pub fn new(rules: &Rules) -> Layouts {
        Layouts::of_ships(rules.fleet().len())
    }

    pub(crate) fn of_ships(ships: usize) -> Layouts {
        Layouts { ships, berths: Vec::new() }
    }

    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.berths.len() / self.ships
    }

    /// Makes room for `count` layouts, which the caller must then write.
    pub fn resize(&mut self, count: usize) {
        self.berths.resize(count * self.ships, Berth::default());
    }

    pub fn push(&mut self, layout: &[Berth]) {
        self.berths.extend_from_slice(layout);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[Berth] {
        &self.berths[index * self.ships..][..self.ships]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut [Berth] {
        &mut self.berths[index * self.ships..][..self.ships]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Berth]> {
        self.berths.chunks_exact(self.ships)
    }

    /// A digest of the layouts in order, whatever the order of the ships in each.
    pub fn digest(&self) -> String {
        let bytes = |berth: Berth| {
            let sides = berth.is_straight().then(|| berth.sides().map(|side| side as u8));
            let text = if berth.is_straight() { String::new() } else { format!("{berth} ") };
            sides.into_iter().flatten().chain(text.into_bytes())
        };
        digest(self.iter().flat_map(canonical).flat_map(bytes))
    }

    /// How many different layouts would give a mean as sure as these do: Kish's effective sample
    /// size. It is 1 only if they are all the same.
    pub fn cases(&self) -> u64 {
        let mut fingerprints: Vec<u64> = self.iter().map(fingerprint).collect();
        fingerprints.sort_unstable();
        if fingerprints.first() == fingerprints.last() {
            return 1;
        }
        let repeats = fingerprints.chunk_by(|a, b| a == b).map(|same| same.len() as u64);
        let squares: u64 = repeats.map(|times| times * times).sum();
        ((self.len() as u64).pow(2) / squares).max(2)
    }
}

/// A hash that is a sum, and so does not depend on the order of the ships.
fn fingerprint(layout: &[Berth]) -> u64 {
    layout.iter().fold(0, |sum, berth| sum.wrapping_add(mix(berth.code().into())))
}

/// Puts ships in the order of a fleet, and keeps the order of those of one kind.
pub(crate) fn sort_as_fleet(layout: &mut [Berth]) {
    layout.sort_by_key(|berth| Reverse(berth.shape()));
}

/// The same list for all layouts that differ only by exchanging ships of one kind.
pub fn canonical(layout: &[Berth]) -> Vec<Berth> {
    let mut layout = layout.to_vec();
    layout.sort_by_key(|&berth| (Reverse(berth.shape()), berth.first(), berth.last(), berth));
    layout
}

/// Says why a ship may not join `placed` at `berth`.
pub fn check_berth(rules: &Rules, placed: &[Berth], berth: Berth) -> Result<(), String> {
    if !rules.board().contains(berth.far_corner()) {
        return Err(format!("{berth} is off the {} board", rules.board()));
    }
    if rules.has_land()
        && let Some(cell) = (berth.cells() & rules.land()).first()
    {
        return Err(format!("{berth} is on the land at {cell}"));
    }
    let clashing = |touch| placed.iter().find(|&&other| Spacing::new(touch).clash(berth, other));
    if let Some(other) = clashing(Touch::Any) {
        return Err(format!("{berth} is overlapping {other}"));
    }
    if let Some(other) = clashing(rules.touch()) {
        return Err(format!("{berth} is touching {other}, which touch={} forbids", rules.touch()));
    }
    Ok(())
}

/// Makes a layout of ships in any order, or says why they are none.
pub fn check_layout(rules: &Rules, mut ships: Vec<Berth>) -> Result<Vec<Berth>, String> {
    for (index, &berth) in ships.iter().enumerate() {
        check_berth(rules, &ships[..index], berth)?;
    }
    sort_as_fleet(&mut ships);
    let shapes: Vec<_> = ships.iter().map(|berth| berth.shape()).collect();
    if shapes != rules.fleet().shapes() {
        let what = if rules.fleet().is_straight() { "lengths" } else { "shapes" };
        let (found, wanted) = (joined(shapes, ","), rules.fleet().unnamed());
        return Err(format!("wrong fleet: the ships have {what} [{found}], not [{wanted}]"));
    }
    Ok(ships)
}

/// Reads the two ends of a ship, in either order.
pub(crate) fn parse_ends(from: &str, to: &str) -> Result<Berth, String> {
    Berth::from_ends(from, to).map_err(|error| error.to_string())
}

/// Reads `A1-A5`, `C3` for a ship of one cell, or `A1+B1+A2`.
pub fn parse_berth(text: &str) -> Result<Berth, String> {
    text.parse::<Berth>().map_err(|error| error.to_string())
}

/// Reads a whole layout, such as `A1-A5 C3-F3`.
pub fn parse_layout(rules: &Rules, text: &str) -> Result<Vec<Berth>, String> {
    check_layout(rules, text.split_whitespace().map(parse_berth).collect::<Result<_, _>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    #[test]
    fn an_illegal_layout_is_refused_with_its_cause() {
        let rules = rules("5 3,2 none names");
        for (layout, cause) in [
            ("A1-A2 E4-E6", "off the 5x5 board"),
            ("A1-B2 E1-E3", "bent"),
            ("A1-A2 A2-C2", "overlapping"),
            ("A1-A2 B1-B3", "touching"),
            ("A1-A2 E1-E2", "wrong fleet"),
            ("A1-A2 E1-", "not a cell"),
        ] {
            let error = parse_layout(&rules, layout).unwrap_err();
            assert!(error.contains(cause), "{layout}: {error}");
        }
    }

    #[test]
    fn ends_and_ships_may_come_in_any_order() {
        let layout = parse_layout(&rules("5 3,2,1 any names"), "C-5 A-2-A-1 e3-E1").unwrap();
        assert_eq!(joined(layout, " "), "E1-E3 A1-A2 C5-C5");
    }
}
