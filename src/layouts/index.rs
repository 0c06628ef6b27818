//! Every layout of a few ships, by rank. The order is that of the berths' numbers, ship by ship.

use super::berth_table::{BerthId, BerthSet, BerthTable, most_ways, with_width};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::rules::{Berth, Rules};

/// The most words to count while indexing. It decides the order of layouts, so it may not change.
const MOST_WORK: f64 = 6e9;
const MOST_PAGES: f64 = 1e6;
/// The ships that are not in the index.
const TAIL: usize = 3;

pub(super) trait LayoutIndex: Send + Sync {
    fn len(&self) -> u64;

    /// Hands `take` the layouts from `rank` on, for as long as it says `true`.
    fn read(&self, rank: u64, take: &mut dyn FnMut(&[Berth]) -> bool);
}

/// `None` where there are too many ships, or after a stop.
pub(super) fn new(rules: &Rules, simd: Simd, stop: &Stop) -> Option<Box<dyn LayoutIndex>> {
    with_width!(rules, W => Some(Box::new(Indexed::<W>::new(rules, simd, stop)?)))
}

struct Indexed<const W: usize> {
    table: BerthTable<W>,
    /// The kind of each ship.
    ships: Vec<usize>,
    /// The ways to place all but the last ships, each with the layouts up to its end.
    pages: Vec<(Vec<BerthId>, u64)>,
}

impl<const W: usize> Indexed<W> {
    fn new(rules: &Rules, simd: Simd, stop: &Stop) -> Option<Self> {
        let kinds = rules.fleet().kinds();
        let ships: Vec<usize> =
            (0..kinds.len()).flat_map(|kind| vec![kind; kinds[kind].1]).collect();
        let berths = |kind: usize| Berth::all(rules.board(), kinds[kind].0).count();
        let (head, tail) = ships.split_at(ships.len().saturating_sub(TAIL));
        let work = most_ways(&ships[..ships.len() - 1], berths) * W as f64;
        if work > MOST_WORK || most_ways(head, berths) > MOST_PAGES {
            return None;
        }
        let (table, mut pages, mut total) = (BerthTable::new(rules), Vec::new(), 0);
        table.each_way(head, &mut Vec::new(), &mut table.everywhere(), &mut |picks, stack| {
            let layouts = count(&table, tail, picks, stack, simd);
            total += layouts;
            pages.extend((layouts > 0).then(|| (picks.clone(), total)));
            !stop.is_requested()
        });
        (!stop.is_requested()).then_some(Indexed { table, ships, pages })
    }
}

fn count<const W: usize>(
    table: &BerthTable<W>,
    kinds: &[usize],
    picks: &mut Vec<BerthId>,
    stack: &mut Vec<BerthSet<W>>,
    simd: Simd,
) -> u64 {
    let [ref outer @ .., kind, last] = *kinds else {
        return table.top(stack)[kinds[0]].len() as u64;
    };
    let mut layouts = 0;
    table.each_way(outer, picks, stack, &mut |_, stack| {
        let sets = table.top(stack);
        let mut pairs = 0;
        simd.run(
            #[inline(always)]
            || {
                for number in sets[kind].iter() {
                    pairs += (sets[last] - table.clashing(BerthId { kind, number })[last]).len();
                }
            },
        );
        layouts += pairs as u64 / if kind == last { 2 } else { 1 };
        true
    });
    layouts
}

impl<const W: usize> LayoutIndex for Indexed<W> {
    fn len(&self) -> u64 {
        self.pages.last().map_or(0, |&(_, end)| end)
    }

    fn read(&self, rank: u64, take: &mut dyn FnMut(&[Berth]) -> bool) {
        let (table, last) = (&self.table, self.ships.len() - 1);
        let first = self.pages.partition_point(|&(_, end)| end <= rank);
        let mut skip = (rank - first.checked_sub(1).map_or(0, |page| self.pages[page].1)) as usize;
        let mut layout = vec![Berth::default(); self.ships.len()];
        self.pages[first..].iter().all(|(head, _)| {
            let mut stack = table.everywhere();
            head.iter().for_each(|&pick| table.push_in_order(&mut stack, pick));
            let kind = self.ships[last];
            table.each_way(
                &self.ships[head.len()..last],
                &mut head.clone(),
                &mut stack,
                &mut |picks, stack| {
                    let berths = table.top(stack)[kind];
                    if let Some(rest) = skip.checked_sub(berths.len()) {
                        skip = rest;
                        return true;
                    }
                    layout
                        .iter_mut()
                        .zip(&*picks)
                        .for_each(|(slot, &pick)| *slot = table.berth(pick));
                    berths.iter().skip(std::mem::take(&mut skip)).all(|number| {
                        layout[last] = table.berth(BerthId { kind, number });
                        take(&layout)
                    })
                },
            )
        });
    }
}
