//! Counts layouts ship by ship: those on the hits first, then the long ones, then three at once.

use super::berth_sums::BerthSums;
use super::counted::Counted;
use super::covers::{Cover, Covers};
use super::triples::{GROUP_SIZE, TripleGroup, Triples};
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable, most_ways};

#[derive(Default)]
pub(super) struct ShipCount<const W: usize> {
    sums: BerthSums,
    triples: Triples,
    groups: Vec<TripleGroup<W>>,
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
    /// `berths` has all that any cover uses.
    pub fn count(
        &mut self,
        table: &BerthTable<W>,
        covers: &Covers<W>,
        berths: &[BerthSet<W>],
        simd: Simd,
    ) -> Counted {
        let ShipCount { sums, triples, groups } = self;
        sums.start(table);
        let mut flush = |group: &mut TripleGroup<W>, sums: &mut BerthSums| {
            simd.run(
                #[inline(always)]
                || triples.count(table, group, sums),
            );
            group.berths.clear();
            group.placed.clear();
        };
        for cover in covers.iter() {
            let Some((outer, &kinds)) = cover.free.split_last_chunk() else {
                simd.run(
                    #[inline(always)]
                    || count_small(table, &cover, sums),
                );
                continue;
            };
            let group = group_for(groups, kinds);
            let placed = &mut cover.placed.to_vec();
            let stack = &mut cover.berths.to_vec();
            table.each_way(outer, placed, stack, &mut |placed, stack| {
                group.berths.push(kinds.map(|kind| table.top(stack)[kind]));
                group.placed.extend(&*placed);
                if group.berths.len() == GROUP_SIZE {
                    flush(group, sums);
                }
                true
            });
        }
        for group in groups {
            if !group.berths.is_empty() {
                flush(group, sums);
            }
        }
        sums.finish(table, berths)
    }
}

/// The group for three ships of these `kinds`, which is added if there is none.
fn group_for<const W: usize>(
    groups: &mut Vec<TripleGroup<W>>,
    kinds: [usize; 3],
) -> &mut TripleGroup<W> {
    let index = groups.iter().position(|group| group.kinds == kinds).unwrap_or(groups.len());
    if index == groups.len() {
        groups.push(TripleGroup { kinds, berths: Vec::new(), placed: Vec::new() });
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
