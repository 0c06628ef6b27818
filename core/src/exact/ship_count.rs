//! Counts layouts ship by ship: those on the hits first, then the long ones, then three at once.

use super::berth_sums::BerthSums;
use super::counted::Counted;
use super::covers::{Cover, Covers};
use super::group::Group;
use super::piece_count::{MOST_BERTHS, POSITIONS, PieceCount};
use super::pieces::Pieces;
use super::plane::CELLS;
use super::plane_count::PlaneCount;
use super::triples::{GROUP_SIZE, Triples};
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable, most_ways};
use crate::rules::Rules;

pub(super) struct ShipCount<const W: usize> {
    planes: Option<PlaneCount>,
    counter: GroupCounter,
    groups: Vec<Group<W>>,
}

/// Counts groups of positions by the quickest means that the rules allow.
#[derive(Default)]
struct GroupCounter {
    sums: BerthSums,
    pieces: Option<Pieces>,
    piece_count: PieceCount,
    triples: Triples,
}

/// Whether counts fit the narrow lanes of pieces and planes. For other widths these are not built.
const fn has_few_berths<const W: usize>() -> bool {
    64 * W <= MOST_BERTHS
}

impl GroupCounter {
    fn group_size(&self) -> usize {
        if self.pieces.is_some() { POSITIONS } else { GROUP_SIZE }
    }

    /// Adds the layouts of `group` to the sums, and empties it.
    fn flush<const W: usize>(&mut self, table: &BerthTable<W>, group: &mut Group<W>, simd: Simd) {
        let GroupCounter { sums, pieces, piece_count, triples } = self;
        if const { has_few_berths::<W>() }
            && let Some(pieces) = pieces
            && group.berths.len() > GROUP_SIZE / 2
        {
            simd.run(
                #[inline(always)]
                || piece_count.count(pieces, group, sums),
            );
        } else {
            simd.run(
                #[inline(always)]
                || triples.count(table, group, sums),
            );
        }
        group.clear();
    }
}

/// Roughly the nanoseconds that counting would take. It depends on the position alone.
#[inline(always)]
pub(super) fn work<const W: usize>(table: &BerthTable<W>, covers: &Covers<W>) -> f64 {
    let mut work = 0.0;
    for cover in covers.iter() {
        let berths = |kind: usize| cover.berths[kind].len();
        let [ref outer @ .., a, b, c] = *cover.free else {
            work += (cover.free.iter().map(|&kind| berths(kind)).sum::<usize>() * W) as f64;
            continue;
        };
        // The berths of one kind that the middle berth of another clashes with.
        let near = |kind: usize, other: usize| {
            let number = table.kinds[kind].berths.len() / 4;
            let clashing = table.clashing(BerthId { kind, number })[other].len();
            (clashing * berths(other)) as f64 / table.kinds[other].berths.len() as f64
        };
        let per_group = berths(b) as f64 * (1.0 + near(b, c)) * (8.0 + 2.0 * W as f64 + near(b, a));
        work += most_ways(outer, berths) * (100.0 + per_group / GROUP_SIZE as f64);
    }
    work
}

impl<const W: usize> ShipCount<W> {
    pub fn new(table: &BerthTable<W>, rules: &Rules) -> Self {
        // On a larger board, most pieces would be gone through for nothing.
        let is_small = has_few_berths::<W>() && table.board.area() <= CELLS;
        let pieces = if is_small { Pieces::new(&table.kinds, rules.touch()) } else { None };
        ShipCount {
            planes: if is_small { PlaneCount::new(rules) } else { None },
            counter: GroupCounter { pieces, ..Default::default() },
            groups: Vec::new(),
        }
    }

    /// The plain twin, which takes neither planes nor pieces.
    #[cfg(test)]
    pub fn plain() -> Self {
        ShipCount { planes: None, counter: GroupCounter::default(), groups: Vec::new() }
    }

    /// `berths` has all that any cover uses.
    pub fn count(
        &mut self,
        table: &BerthTable<W>,
        covers: &Covers<W>,
        berths: &[BerthSet<W>],
        simd: Simd,
    ) -> Counted {
        let ShipCount { planes, counter, groups } = self;
        if const { has_few_berths::<W>() }
            && let Some(planes) = planes
            && let Some(counted) = simd.run(
                #[inline(always)]
                || planes.count(table, covers),
            )
        {
            return counted;
        }
        counter.sums.start(table);
        let (mut placed, mut stack) = (Vec::new(), Vec::new());
        for cover in covers.iter() {
            let Some((outer, &kinds)) = cover.free.split_last_chunk() else {
                simd.run(
                    #[inline(always)]
                    || count_small(table, &cover, &mut counter.sums),
                );
                continue;
            };
            let group = group_for(groups, kinds);
            cover.placed.clone_into(&mut placed);
            cover.berths.clone_into(&mut stack);
            table.each_way(outer, &mut placed, &mut stack, &mut |placed, stack| {
                group.push(placed, table.top(stack));
                if group.berths.len() == counter.group_size() {
                    counter.flush(table, group, simd);
                }
                true
            });
        }
        for group in groups {
            if !group.berths.is_empty() {
                counter.flush(table, group, simd);
            }
        }
        counter.sums.finish(table, berths)
    }
}

/// The group for three ships of these `kinds`, which is added if there is none.
fn group_for<const W: usize>(groups: &mut Vec<Group<W>>, kinds: [usize; 3]) -> &mut Group<W> {
    let index = groups.iter().position(|group| group.kinds == kinds).unwrap_or(groups.len());
    if index == groups.len() {
        groups.push(Group::new(kinds));
    }
    &mut groups[index]
}

/// Adds the layouts of a cover that leaves at most two ships.
#[inline(always)]
fn count_small<const W: usize>(table: &BerthTable<W>, cover: &Cover<W>, sums: &mut BerthSums) {
    let share = BerthSums::share(cover.free);
    let mut ways = 1;
    for (ship, &kind) in cover.free.iter().enumerate() {
        let other = cover.free.get(1 - ship);
        // Either ship's berths give the same total.
        ways = 0;
        for number in cover.berths[kind].iter() {
            let id = BerthId { kind, number };
            let own = match other {
                Some(&other) => (cover.berths[other] - table.clashing(id)[other]).len() as u64,
                None => 1,
            };
            sums.add(id, own * share);
            ways += own;
        }
    }
    sums.add_layouts(cover.placed, ways * share);
}
