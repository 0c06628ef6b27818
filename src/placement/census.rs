//! Every layout of a few ships, by rank. The order is that of the berths' numbers, ship by ship.

use super::atlas::{Atlas, Pick, Set, most_ways, with_width};
use crate::base::simd::Simd;
use crate::{Berth, Rules};

/// The most words to count while indexing. It decides the order of layouts, so it may not change.
const MOST_WORK: f64 = 6e9;
const MOST_PAGES: f64 = 1e6;
/// The ships that are not in the index.
const TAIL: usize = 3;

pub(super) trait Census: Send + Sync {
    fn len(&self) -> u64;

    /// Hands `take` the layouts from `rank` on, for as long as it says `true`.
    fn read(&self, rank: u64, take: &mut dyn FnMut(&[Berth]) -> bool);
}

/// `None` where there are too many ships.
pub(super) fn new(rules: &Rules, simd: Simd) -> Option<Box<dyn Census>> {
    with_width!(rules, W => Some(Box::new(Indexed::<W>::new(rules, simd)?)))
}

struct Indexed<const W: usize> {
    atlas: Atlas<W>,
    /// The kind of each ship.
    ships: Vec<usize>,
    /// The ways to place all but the last ships, each with the layouts up to its end.
    pages: Vec<(Vec<Pick>, u64)>,
}

impl<const W: usize> Indexed<W> {
    fn new(rules: &Rules, simd: Simd) -> Option<Self> {
        let kinds = rules.fleet().kinds();
        let ships: Vec<usize> =
            (0..kinds.len()).flat_map(|kind| vec![kind; kinds[kind].1]).collect();
        let berths = |kind: usize| Berth::all(rules.board(), kinds[kind].0).count();
        let (head, tail) = ships.split_at(ships.len().saturating_sub(TAIL));
        let work = most_ways(&ships[..ships.len() - 1], berths) * W as f64;
        if work > MOST_WORK || most_ways(head, berths) > MOST_PAGES {
            return None;
        }
        let (atlas, mut pages, mut total) = (Atlas::new(rules), Vec::new(), 0);
        atlas.each_way(head, &mut Vec::new(), &mut atlas.everywhere(), &mut |picks, stack| {
            let layouts = count(&atlas, tail, picks, stack, simd);
            total += layouts;
            pages.extend((layouts > 0).then(|| (picks.clone(), total)));
            true
        });
        Some(Indexed { atlas, ships, pages })
    }
}

fn count<const W: usize>(
    atlas: &Atlas<W>,
    kinds: &[usize],
    picks: &mut Vec<Pick>,
    stack: &mut Vec<Set<W>>,
    simd: Simd,
) -> u64 {
    let [ref outer @ .., kind, last] = *kinds else {
        return atlas.top(stack)[kinds[0]].len() as u64;
    };
    let mut layouts = 0;
    atlas.each_way(outer, picks, stack, &mut |_, stack| {
        let sets = atlas.top(stack);
        let mut pairs = 0;
        simd.run(
            #[inline(always)]
            || {
                for number in sets[kind].iter() {
                    pairs += (sets[last] - atlas.clashing(Pick { kind, number })[last]).len();
                }
            },
        );
        layouts += pairs as u64 / if kind == last { 2 } else { 1 };
        true
    });
    layouts
}

impl<const W: usize> Census for Indexed<W> {
    fn len(&self) -> u64 {
        self.pages.last().map_or(0, |&(_, end)| end)
    }

    fn read(&self, rank: u64, take: &mut dyn FnMut(&[Berth]) -> bool) {
        let (atlas, last) = (&self.atlas, self.ships.len() - 1);
        let first = self.pages.partition_point(|&(_, end)| end <= rank);
        let mut skip = (rank - first.checked_sub(1).map_or(0, |page| self.pages[page].1)) as usize;
        let mut layout = vec![Berth::default(); self.ships.len()];
        self.pages[first..].iter().all(|(head, _)| {
            let mut stack = atlas.everywhere();
            head.iter().for_each(|&pick| atlas.push_in_order(&mut stack, pick));
            let kind = self.ships[last];
            atlas.each_way(
                &self.ships[head.len()..last],
                &mut head.clone(),
                &mut stack,
                &mut |picks, stack| {
                    let berths = atlas.top(stack)[kind];
                    if let Some(rest) = skip.checked_sub(berths.len()) {
                        skip = rest;
                        return true;
                    }
                    layout
                        .iter_mut()
                        .zip(&*picks)
                        .for_each(|(slot, &pick)| *slot = atlas.berth(pick));
                    berths.iter().skip(std::mem::take(&mut skip)).all(|number| {
                        layout[last] = atlas.berth(Pick { kind, number });
                        take(&layout)
                    })
                },
            )
        });
    }
}
