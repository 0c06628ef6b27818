//! Counts layouts ship by ship: those on the hits first, then the long ones, then three at once.

use super::covers::{Cover, Covers};
use super::odds::Counted;
use super::triples::{Batch, LANES, Triples};
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable, most_ways};

/// Layouts in all and by berth, in sixths. The last ships are counted in every order, so each
/// order has a share of its layout. The limits on work keep the sums far below 2^64.
#[derive(Default)]
pub(super) struct Tally {
    layouts: u64,
    stride: usize,
    by_berth: Vec<u64>,
}

impl Tally {
    const WHOLE: u64 = 6;

    /// The share of one order of at most three ships of these sorted kinds.
    #[inline(always)]
    pub fn share(kinds: &[usize]) -> u64 {
        [Self::WHOLE, 3, 1][kinds.windows(2).filter(|pair| pair[0] == pair[1]).count()]
    }

    #[inline(always)]
    pub fn add(&mut self, pick: BerthId, sixths: u64) {
        self.by_berth[pick.kind * self.stride + pick.number] += sixths;
    }

    /// Adds layouts that all have `picks`.
    #[inline(always)]
    pub fn add_layouts(&mut self, picks: &[BerthId], sixths: u64) {
        self.layouts += sixths;
        picks.iter().for_each(|&pick| self.add(pick, sixths));
    }

    /// For a cover that leaves at most two ships.
    #[inline(always)]
    fn add_small<const W: usize>(&mut self, table: &BerthTable<W>, cover: &Cover<W>) {
        let (share, mut ways) = (Tally::share(cover.free), 1);
        for (ship, &kind) in cover.free.iter().enumerate() {
            let other = cover.free.get(1 - ship);
            ways = 0;
            for number in cover.berths[kind].iter() {
                let pick = BerthId { kind, number };
                let own = match other {
                    Some(&other) => {
                        (cover.berths[other] - table.clashing(pick)[other]).len() as u64
                    }
                    None => 1,
                };
                self.add(pick, own * share);
                ways += own;
            }
        }
        self.add_layouts(cover.picks, ways * share);
    }
}

#[derive(Default)]
pub(super) struct ShipCount<const W: usize> {
    tally: Tally,
    triples: Triples,
    batches: Vec<Batch<W>>,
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
        let each = berths(b) as f64 * (1.0 + near(b, c)) * (8.0 + 2.0 * W as f64 + near(b, a));
        work += most_ways(outer, berths) * (100.0 + each / LANES as f64);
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
        let ShipCount { tally, triples, batches } = self;
        (tally.layouts, tally.stride) = (0, 64 * W);
        tally.by_berth.resize(table.kinds.len() * tally.stride, 0);
        let mut flush = |batch: &mut Batch<W>, tally: &mut Tally| {
            simd.run(
                #[inline(always)]
                || triples.count(table, batch, tally),
            );
            batch.berths.clear();
            batch.picks.clear();
        };
        for cover in covers.iter() {
            let Some((outer, &kinds)) = cover.free.split_last_chunk() else {
                simd.run(
                    #[inline(always)]
                    || tally.add_small(table, &cover),
                );
                continue;
            };
            let index =
                batches.iter().position(|batch| batch.kinds == kinds).unwrap_or_else(|| {
                    batches.push(Batch { kinds, berths: Vec::new(), picks: Vec::new() });
                    batches.len() - 1
                });
            let batch = &mut batches[index];
            table.each_way(
                outer,
                &mut cover.picks.to_vec(),
                &mut cover.berths.to_vec(),
                &mut |picks, stack| {
                    batch.berths.push(kinds.map(|kind| table.top(stack)[kind]));
                    batch.picks.extend(&*picks);
                    if batch.berths.len() == LANES {
                        flush(batch, tally);
                    }
                    true
                },
            );
        }
        batches
            .iter_mut()
            .filter(|batch| !batch.berths.is_empty())
            .for_each(|batch| flush(batch, tally));
        let mut covering = vec![0; table.board.area()];
        for (kind, berths) in berths.iter().enumerate() {
            for number in berths.iter() {
                let layouts = std::mem::take(&mut tally.by_berth[kind * tally.stride + number])
                    / Tally::WHOLE;
                let cells = table.berth(BerthId { kind, number }).iter().filter(|_| layouts > 0);
                cells.for_each(|cell| covering[table.board.index(cell)] += u128::from(layouts));
            }
        }
        Counted { layouts: (tally.layouts / Tally::WHOLE).into(), covering }
    }
}
