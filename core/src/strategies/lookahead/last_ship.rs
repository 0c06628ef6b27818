//! The best shot once a single straight ship is afloat, against uniform layouts.
//!
//! This is a fast path beside the solver. A ship that has been hit is best finished by the cell that the
//! most of its berths cover, at a cost that has a closed form. So only the order of the misses before the
//! first hit is searched, by branch and bound over the sets of berths that they leave.

use super::starts::Starts;
use crate::game::view::View;
use crate::rules::Berth;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A set of berths, by their indices.
type Berths = u16;

/// `None` unless one ship is afloat and its hits are known. One that has none may have at most `most` berths.
pub(super) fn best_shot(view: &View, most: usize) -> Option<Cell> {
    let mut afloat = view.afloat();
    let (Some(length), None) = (afloat.next(), afloat.next()) else { return None };
    let hits = view.open_hits();
    if view.hits().len() - hits.len() + length != view.rules().fleet().area() {
        return None;
    }
    if let Some(hit) = hits.first() {
        return finishing_shot(view, length, hit);
    }
    let starts = Starts::within(&view.candidates(), length);
    let count = starts.count();
    if count == 0 || count > Berths::BITS || count as usize > most {
        return None;
    }
    Some(Search::new(&starts.berths(), length).best(Berths::MAX >> (Berths::BITS - count)).1)
}

/// The cell that the most berths cover, of those that lie on every open hit, such as `hit`.
fn finishing_shot(view: &View, length: usize, hit: Cell) -> Option<Cell> {
    let (hits, candidates) = (view.open_hits(), view.candidates());
    let mut berths = Vec::new();
    let starts = Starts::within(&(candidates | hits), length);
    starts.each_meeting(Berth::single(hit).sides(), |berth| berths.push(berth));
    berths.retain(|berth| hits.iter().all(|hit| berth.contains(hit)));
    let covering = |cell: Cell| berths.iter().filter(|berth| berth.contains(cell)).count();
    let cells = berths.iter().flat_map(|berth| berth.iter());
    let unshot = cells.filter(|&cell| candidates.contains(cell));
    unshot.min_by_key(|&cell| (Reverse(covering(cell)), cell))
}

/// The misses that it takes to finish a ship, summed over the berths on its first hit: so many `ways`
/// across and down.
///
/// Each side of the hit that is tried settles a group of berths. They have all missed once for each
/// earlier group, and all but one miss once more at the ship's end. The berths of a line are one group,
/// unless it has every one: then the side that is tried second has one left.
fn finishing_misses(ways: [u32; 2], length: u32) -> u32 {
    let groups = ways.map(|berths| if berths == length { [berths - 1, 1] } else { [berths, 0] });
    let mut groups = [groups[0][0], groups[1][0], groups[0][1], groups[1][1]];
    groups.sort_unstable_by_key(|&berths| Reverse(berths));
    let tried = groups.into_iter().filter(|&berths| berths > 0);
    tried.zip(0..).map(|(berths, earlier)| earlier * berths + berths - 1).sum()
}

struct Search {
    length: u32,
    /// The berths that lie across.
    across: Berths,
    /// Each cell that a berth covers, in reading order, with all that do.
    cells: Vec<(Cell, Berths)>,
    known: FxHashMap<Berths, (u32, Cell)>,
}

impl Search {
    fn new(berths: &[Berth], length: usize) -> Search {
        let those = |test: &dyn Fn(Berth) -> bool| {
            berths.iter().rev().fold(0, |set, &berth| set << 1 | Berths::from(test(berth)))
        };
        let cells: Grid = berths.iter().flat_map(|berth| berth.iter()).collect();
        Search {
            length: length as u32,
            across: those(&|berth| !berth.is_down()),
            cells: cells.iter().map(|cell| (cell, those(&|berth| berth.contains(cell)))).collect(),
            known: FxHashMap::default(),
        }
    }

    /// The least misses, summed over the `open` berths, and the shot that needs no more.
    fn best(&mut self, open: Berths) -> (u32, Cell) {
        if let Some(&known) = self.known.get(&open) {
            return known;
        }
        // The likeliest first, and only the first of those that find the same berths.
        let mut shots: Vec<(u32, Berths, Cell)> = Vec::with_capacity(self.cells.len());
        for &(cell, berths) in &self.cells {
            let found = berths & open;
            if found != 0 && shots.iter().all(|shot| shot.1 != found) {
                shots.push((found.count_ones(), found, cell));
            }
        }
        shots.sort_by_key(|&(count, ..)| Reverse(count));
        let mut best = (u32::MAX, shots[0].2);
        for &(count, found, cell) in &shots {
            let (across, left) = ((found & self.across).count_ones(), open.count_ones() - count);
            let misses = finishing_misses([across, count - across], self.length) + left;
            let others = shots.iter().filter(|other| other.2 != cell).map(|other| other.0);
            if misses + unavoidable_misses(left, others) < best.0 {
                let later = if left > 1 { self.best(open & !found).0 } else { 0 };
                best = std::cmp::min_by_key(best, (misses + later, cell), |&(misses, _)| misses);
            }
        }
        self.known.insert(open, best);
        best
    }
}

/// A lower bound for so many `berths`, as if the cells shared none. `counts` has the berths on each, the most first.
fn unavoidable_misses(mut berths: u32, mut counts: impl Iterator<Item = u32>) -> u32 {
    let mut misses = 0;
    while berths > 0
        && let Some(count) = counts.next()
    {
        misses += berths - 1;
        berths = berths.saturating_sub(count);
    }
    misses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::base::simd::Simd;
    use crate::base::stop::Stop;
    use crate::exact::endgame::Endgame;
    use crate::exact::odds::OddsTables;
    use crate::exact::solver::{MOST_STEPS, Solver};
    use crate::testing::{deal, random_rules, random_shots, view_of, with_any_land};

    #[test]
    fn every_shot_is_one_of_the_solvers_best() {
        let (mut rng, mut searches, mut finishes) = (Rng::new(1), 0, 0);
        for _ in 0..600 {
            let rules = with_any_land(random_rules(&mut rng, 9, 3), &mut rng);
            let mut counter = OddsTables::new(&rules, Simd::widest()).counter();
            let layouts = deal(&rules, 1);
            let (last, sunk) = layouts.get(0).split_first().unwrap();
            let mut shots: Grid = sunk.iter().flat_map(|berth| berth.iter()).collect();
            let misses = random_shots(rules.board(), rng.index(rules.board().area()), &mut rng);
            shots |= Grid::from_iter(misses) & (rules.water() - last.cells());
            shots.extend(last.iter().skip(1).filter(|_| rng.index(6) == 0));
            let view = view_of(&rules, layouts.get(0), shots);
            let Some(cell) = best_shot(&view, 12) else { continue };
            let berths = counter.layouts(view.history(), 1000).unwrap();
            let endgame = Endgame::new(&rules, view.unshot(), &berths).unwrap();
            let (_, best) =
                Solver::new(&endgame, MOST_STEPS, &Stop::default()).best_shots().unwrap();
            assert!(best.iter().any(|&best| endgame.cells[best] == cell), "{rules}: {view}");
            *(if view.open_hits().is_empty() { &mut searches } else { &mut finishes }) += 1;
        }
        assert!(searches > 100 && finishes > 50, "{searches} {finishes}");
    }
}
