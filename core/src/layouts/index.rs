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
    with_width!(rules, W => Some(Box::new(PagedIndex::<W>::new(rules, simd, stop)?)))
}

struct PagedIndex<const W: usize> {
    table: BerthTable<W>,
    /// The kind of each ship.
    ships: Vec<usize>,
    pages: Vec<IndexPage>,
}

/// The layouts that share the berths of all but the last ships.
struct IndexPage {
    head: Vec<BerthId>,
    /// The layouts on this page and those before it.
    end: u64,
}

impl<const W: usize> PagedIndex<W> {
    fn new(rules: &Rules, simd: Simd, stop: &Stop) -> Option<Self> {
        let mut ships = Vec::new();
        let mut berth_counts = Vec::new();
        for (kind, &(shape, twins)) in rules.fleet().kinds().iter().enumerate() {
            ships.extend(std::iter::repeat_n(kind, twins));
            berth_counts.push(rules.berths(shape).count());
        }
        let berths = &|kind: usize| berth_counts[kind];
        let (head, tail) = ships.split_at(ships.len().saturating_sub(TAIL));
        let work = most_ways(&ships[..ships.len() - 1], berths) * W as f64;
        if work > MOST_WORK || most_ways(head, berths) > MOST_PAGES {
            return None;
        }
        let table = BerthTable::new(rules);
        let mut pages = Vec::new();
        let mut total = 0;
        table.each_way(head, &mut Vec::new(), &mut table.everywhere(), &mut |placed, stack| {
            let layouts = count(&table, tail, placed, stack, simd);
            total += layouts;
            if layouts > 0 {
                pages.push(IndexPage { head: placed.clone(), end: total });
            }
            !stop.is_requested()
        });
        if stop.is_requested() {
            return None;
        }
        Some(PagedIndex { table, ships, pages })
    }
}

/// The ways to add ships of these `kinds`, which are sorted, to `placed`.
fn count<const W: usize>(
    table: &BerthTable<W>,
    kinds: &[usize],
    placed: &mut Vec<BerthId>,
    stack: &mut Vec<BerthSet<W>>,
    simd: Simd,
) -> u64 {
    let [ref outer @ .., kind, last] = *kinds else {
        return table.top(stack)[kinds[0]].len() as u64;
    };
    let mut layouts = 0;
    table.each_way(outer, placed, stack, &mut |_, stack| {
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
        // Two ships of one kind were counted in both orders.
        let orders = if kind == last { 2 } else { 1 };
        layouts += pairs as u64 / orders;
        true
    });
    layouts
}

impl<const W: usize> LayoutIndex for PagedIndex<W> {
    fn len(&self) -> u64 {
        self.pages.last().map_or(0, |page| page.end)
    }

    fn read(&self, rank: u64, take: &mut dyn FnMut(&[Berth]) -> bool) {
        let table = &self.table;
        let last = self.ships.len() - 1;
        let last_kind = self.ships[last];
        let first_page = self.pages.partition_point(|page| page.end <= rank);
        let page_start = self.pages[..first_page].last().map_or(0, |page| page.end);
        let mut to_skip = (rank - page_start) as usize;
        let mut layout = vec![Berth::default(); self.ships.len()];
        let mut add_last_ship = |placed: &mut Vec<BerthId>, stack: &mut Vec<BerthSet<W>>| {
            let berths = table.top(stack)[last_kind];
            if to_skip >= berths.len() {
                to_skip -= berths.len();
                return true;
            }
            for (slot, &id) in layout.iter_mut().zip(&*placed) {
                *slot = table.berth(id);
            }
            for number in berths.iter().skip(std::mem::take(&mut to_skip)) {
                layout[last] = table.berth(BerthId { kind: last_kind, number });
                if !take(&layout) {
                    return false;
                }
            }
            true
        };
        for IndexPage { head, .. } in &self.pages[first_page..] {
            let mut stack = table.everywhere();
            for &id in head {
                table.push_in_order(&mut stack, id);
            }
            let middle = &self.ships[head.len()..last];
            if !table.each_way(middle, &mut head.clone(), &mut stack, &mut add_last_ship) {
                return;
            }
        }
    }
}
