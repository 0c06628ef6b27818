//! Counts layouts ship by ship: those on the hits first, then the long ones, then three at once.
//!
//! A *position* is one way to place all the ships but the last three. There are three kernels for
//! those, which all count by inclusion and exclusion. Only the first knows ships that are not straight:
//!
//! | Kernel | Suits |
//! |---|---|
//! | [`Triples`] | Any rules |
//! | [`PieceCount`] | Many positions on a small board, unless ships may touch only at corners |
//! | [`ShiftCount`] | The few positions late in a game, on a small board where ships may touch |
//!
//! Without the second, `posterior` takes 2.7 times as long on the classic board, and without the
//! third 1.8 times.

use super::berth_sums::BerthSums;
use super::by_cell::CELLS;
use super::counted::Counted;
use super::covers::{Cover, Covers};
use super::group::Group;
use super::piece_count::{MOST_BERTHS, POSITIONS, PieceCount};
use super::pieces::Pieces;
use super::shift_count::ShiftCount;
use super::triples::{GROUP_SIZE, Triples};
use crate::base::error::Result;
use crate::base::pool::parallel_map;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::Rules;

pub(super) struct ShipCount<const W: usize> {
    /// Whether the counts give the layouts of each berth.
    pub by_berth: bool,
    shifts: Option<ShiftCount>,
    groups: Groups<W>,
}

/// One thread's working space.
struct Groups<const W: usize> {
    counter: GroupCounter,
    /// The positions that are not counted yet.
    waiting: Vec<Group<W>>,
}

/// Counts groups of positions by the quickest means that the rules allow.
#[derive(Default)]
struct GroupCounter {
    sums: BerthSums,
    pieces: Option<Pieces>,
    piece_count: PieceCount,
    triples: Triples,
}

/// Whether counts fit the narrow lanes of pieces and shifts. For other widths these are not built.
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
            triples.load(table, group);
            group.add_placed(&triples.count(sums, simd), sums);
        }
        group.clear();
    }
}

/// Picks out the positions that one thread counts. Threads take blocks of them in rotation.
struct Rotation {
    thread: usize,
    threads: usize,
    /// The positions so far.
    passed: usize,
}

impl Rotation {
    /// Whether the next position is this thread's.
    fn takes_next(&mut self) -> bool {
        let block = self.passed / POSITIONS;
        self.passed += 1;
        self.threads == 1 || block % self.threads == self.thread
    }
}

impl<const W: usize> ShipCount<W> {
    pub fn new(table: &BerthTable<W>, rules: &Rules) -> Self {
        // On a larger board, most pieces would be gone through for nothing.
        let is_small =
            has_few_berths::<W>() && table.board.area() <= CELLS && rules.fleet().is_straight();
        let pieces = if is_small { Pieces::new(&table.kinds, rules.touch()) } else { None };
        let shifts = if is_small { ShiftCount::new(rules) } else { None };
        ShipCount { by_berth: false, shifts, groups: Groups::new(pieces) }
    }

    /// The plain twin, which takes neither shifts nor pieces.
    #[cfg(test)]
    pub fn plain() -> Self {
        ShipCount { by_berth: false, shifts: None, groups: Groups::new(None) }
    }

    /// `berths` has all that any cover uses.
    pub fn count(
        &mut self,
        table: &BerthTable<W>,
        covers: &Covers<W>,
        berths: &[BerthSet<W>],
        simd: Simd,
        threads: usize,
        stop: &Stop,
    ) -> Result<Counted> {
        if const { has_few_berths::<W>() }
            && !self.by_berth
            && let Some(shifts) = &mut self.shifts
            && let Some(counted) = simd.run(
                #[inline(always)]
                || shifts.count(table, covers),
            )
        {
            return Ok(counted);
        }
        let by_berth = self.by_berth;
        let count = |groups: &mut Groups<W>, thread| {
            groups.count(table, covers, simd, Rotation { thread, threads, passed: 0 }, stop);
            groups.counter.sums.finish(table, berths, by_berth)
        };
        let counted = if threads == 1 {
            count(&mut self.groups, 0)
        } else {
            let pieces = &self.groups.counter.pieces;
            add_up(threads, &|thread| count(&mut Groups::new(pieces.clone()), thread))?
        };
        stop.check()?;
        Ok(counted)
    }
}

/// The sum of what each of so many `threads` counts. It is not generic, so it is built once.
fn add_up(threads: usize, count: &(dyn Fn(usize) -> Counted + Sync)) -> Result<Counted> {
    parallel_map(threads, (0..threads).collect(), count).map(Counted::sum)
}

impl<const W: usize> Groups<W> {
    fn new(pieces: Option<Pieces>) -> Self {
        Groups { counter: GroupCounter { pieces, ..Default::default() }, waiting: Vec::new() }
    }

    /// Starts the sums anew with the layouts of the positions that `rotation` picks.
    fn count(
        &mut self,
        table: &BerthTable<W>,
        covers: &Covers<W>,
        simd: Simd,
        mut rotation: Rotation,
        stop: &Stop,
    ) {
        let Groups { counter, waiting } = self;
        counter.sums.start(table);
        let (mut placed, mut stack) = (Vec::new(), Vec::new());
        for cover in covers.iter() {
            let Some((outer, &kinds)) = cover.free.split_last_chunk() else {
                if rotation.takes_next() {
                    simd.run(
                        #[inline(always)]
                        || count_small(table, &cover, &mut counter.sums),
                    );
                }
                continue;
            };
            let group = group_for(waiting, kinds);
            cover.placed.clone_into(&mut placed);
            cover.berths.clone_into(&mut stack);
            let goes_on = table.each_way(outer, &mut placed, &mut stack, &mut |placed, stack| {
                if rotation.takes_next() {
                    group.push(placed, table.top(stack));
                }
                if group.berths.len() == counter.group_size() {
                    counter.flush(table, group, simd);
                }
                !stop.is_requested()
            });
            if !goes_on {
                break;
            }
        }
        for group in waiting.iter_mut().filter(|group| !group.berths.is_empty()) {
            counter.flush(table, group, simd);
        }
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
            let ways_here = match other {
                Some(&other) => (cover.berths[other] - table.clashing(id)[other]).len() as u64,
                None => 1,
            };
            sums.add(id, ways_here * share);
            ways += ways_here;
        }
    }
    sums.add_layouts(cover.placed, ways * share);
}
