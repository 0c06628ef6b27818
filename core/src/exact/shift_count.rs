//! Counts positions with at most three ships left, on a small board where ships may touch.
//!
//! The sums are those of [`super::piece_count`], whose pieces are here the cells and the edges
//! between them. But the lanes are the cells of one position, so a lone position wastes none.
//! Adding a berth to its pieces, or reading from them, is then a sum of shifted copies of an array.

use super::berth_sums::{BerthSums, SIXTHS};
use super::by_cell::{ByCell, CELLS, Padded, Span};
use super::counted::Counted;
use super::covers::{Cover, Covers};
use crate::base::simd::filled;
use crate::layouts::berth_table::BerthTable;
use crate::rules::{Rules, Touch};

/// A number for each berth of one ship, at its first cell: those across, and those down.
type ByBerth<T> = [Padded<T>; 2];

/// Numbers that berths have added to their cells, and to the edges after a cell, across and down.
#[derive(Clone, Copy)]
struct OnPieces {
    cells: ByCell<u16>,
    edges: [ByCell<u16>; 2],
}

impl OnPieces {
    const ZERO: OnPieces = OnPieces { cells: ByCell::ZERO, edges: [ByCell::ZERO; 2] };

    #[inline(always)]
    fn add(&mut self, span: &Span, berths: &ByBerth<u16>) {
        for ((edges, berths), step) in self.edges.iter_mut().zip(berths).zip(span.steps) {
            let mut sum = ByCell::ZERO;
            for offset in 0..span.extent {
                sum = sum + berths.behind(offset * step);
            }
            *edges = *edges + sum;
            self.cells = self.cells + sum + berths.behind(span.extent * step);
        }
    }
}

/// [`OnPieces`], ready to be read by berth.
#[derive(Default)]
struct Readable {
    cells: Padded<u16>,
    cells_less_edges: [Padded<u16>; 2],
}

impl Readable {
    #[inline(always)]
    fn set(&mut self, on: &OnPieces) {
        self.cells.set(on.cells);
        for (difference, &edges) in self.cells_less_edges.iter_mut().zip(&on.edges) {
            difference.set(on.cells - edges);
        }
    }

    #[inline(always)]
    fn edges(&self, direction: usize) -> ByCell<u16> {
        self.cells.get() - self.cells_less_edges[direction].get()
    }

    /// For each berth in one `direction`, the sum of the numbers of those that it clashes with.
    #[inline(always)]
    fn clashing(&self, span: &Span, direction: usize) -> ByCell<u16> {
        let step = span.steps[direction];
        let mut sum = self.cells.ahead(span.extent * step);
        for offset in 0..span.extent {
            sum = sum + self.cells_less_edges[direction].ahead(offset * step);
        }
        sum
    }
}

/// Working space for one of the ships that are left.
#[derive(Default)]
struct Ship {
    /// 1 or 0.
    free: ByBerth<u16>,
    /// How many are free.
    size: u16,
    /// Each free berth's clashes with the next ship, and with the one before.
    with_next: ByBerth<u16>,
    with_before: ByBerth<u16>,
    /// The free berths.
    berths: Readable,
    /// The clashes between the other two ships that this one would prevent.
    prevented: Readable,
}

/// The layouts with a ship of one kind at each berth, in sixths.
#[derive(Default)]
struct KindSums {
    by_berth: ByBerth<u32>,
    is_used: bool,
}

pub(super) struct ShiftCount {
    spans: Vec<Span>,
    ships: Box<[Ship; 3]>,
    sums: Vec<KindSums>,
}

impl ShiftCount {
    /// `None` if the rules do not suit.
    pub fn new(rules: &Rules) -> Option<ShiftCount> {
        if rules.touch() != Touch::Any || rules.board().area() > CELLS {
            return None;
        }
        let kinds = rules.fleet().kinds();
        Some(ShiftCount {
            spans: kinds.iter().map(|(shape, _)| Span::new(rules.board(), shape.size())).collect(),
            ships: Box::default(),
            sums: kinds.iter().map(|_| KindSums::default()).collect(),
        })
    }

    /// `None` if a cover leaves over three ships, or there are too many layouts for a lane.
    #[inline(always)]
    pub fn count<const W: usize>(
        &mut self,
        table: &BerthTable<W>,
        covers: &Covers<W>,
    ) -> Option<Counted> {
        if covers.iter().any(|cover| cover.free.len() > 3) {
            return None;
        }
        let mut sixths = 0;
        let mut by_cell = ByCell::<u32>::ZERO;
        for cover in covers.iter() {
            let layouts = u64::from(self.count_cover(&cover)) * BerthSums::share(cover.free);
            sixths += layouts;
            for &id in cover.placed {
                let span = &self.spans[id.kind];
                let berth = table.berth(id);
                let first = table.board.index(berth.first());
                let step = span.steps[usize::from(berth.is_down())];
                for offset in 0..=span.extent {
                    let sum = &mut by_cell.0[(first + offset * step) % CELLS];
                    *sum = sum.wrapping_add(layouts as u32);
                }
            }
        }
        for (span, sums) in self.spans.iter().zip(&mut self.sums) {
            if !std::mem::take(&mut sums.is_used) {
                continue;
            }
            for (by_berth, step) in sums.by_berth.iter_mut().zip(span.steps) {
                for offset in 0..span.extent + 1 {
                    by_cell = by_cell + by_berth.behind(offset * step);
                }
                by_berth.set(ByCell::ZERO);
            }
        }
        u32::try_from(sixths).ok()?;
        let by_cell: [u32; CELLS] = filled(|cell| by_cell.0[cell] / SIXTHS as u32);
        let covering = by_cell[..table.board.area()].iter().map(|&sum| sum.into()).collect();
        Some(Counted { layouts: (sixths / SIXTHS).into(), covering, by_berth: None })
    }

    /// Adds to the sums by berth, and returns the ways to place the ships, in any order.
    #[inline(always)]
    fn count_cover<const W: usize>(&mut self, cover: &Cover<W>) -> u32 {
        let kinds = cover.free;
        for (ship, &kind) in self.ships.iter_mut().zip(kinds) {
            ship.size = cover.berths[kind].len() as u16;
            let first_cells = self.spans[kind].first_cells(cover.berths[kind]);
            for (free, bits) in ship.free.iter_mut().zip(first_cells) {
                free.set_bits(bits);
            }
        }
        if kinds.len() > 1 {
            for (ship, &kind) in self.ships.iter_mut().zip(kinds) {
                let mut on = OnPieces::ZERO;
                on.add(&self.spans[kind], &ship.free);
                ship.berths.set(&on);
            }
        }
        let clashes = match *kinds {
            [a, b, c] => self.find_clashes([a, b, c]),
            _ => [0; 3],
        };
        let share = BerthSums::share(kinds) as u32;
        let mut layouts = u32::from(kinds.is_empty());
        for (index, &kind) in kinds.iter().enumerate() {
            let (ship, span) = (&self.ships[index], &self.spans[kind]);
            let sums = &mut self.sums[kind];
            sums.is_used = true;
            for (direction, by_berth) in sums.by_berth.iter_mut().enumerate() {
                let if_free = match kinds.len() {
                    1 => ByCell::all(1),
                    2 => {
                        let other = &self.ships[1 - index];
                        ByCell::all(other.size) - other.berths.clashing(span, direction)
                    }
                    _ => {
                        let [next, before] = others(index).map(|other| self.ships[other].size);
                        let pairs = (ByCell::all(next) - ship.with_next[direction].get())
                            * (ByCell::all(before) - ship.with_before[direction].get());
                        pairs - ByCell::all(clashes[index])
                            + ship.prevented.clashing(span, direction)
                    }
                };
                let ways = if_free * ship.free[direction].get();
                let ways = ByCell(filled(|cell| u32::from(ways.0[cell])));
                by_berth.set(by_berth.get() + ways * ByCell::all(share));
                // Any one ship's berths add up to all the layouts.
                if index == 0 {
                    layouts += ways.0.iter().sum::<u32>();
                }
            }
        }
        layouts
    }

    /// Fills in the rest of three ships, and returns for each the clashes between the other two.
    #[inline(always)]
    fn find_clashes(&mut self, kinds: [usize; 3]) -> [u16; 3] {
        let spans = kinds.map(|kind| &self.spans[kind]);
        let ships = &mut *self.ships;
        let mut clashes = [0; 3];
        for (index, span) in spans.into_iter().enumerate() {
            let [next, before] = others(index);
            let mut all_with_next = ByCell::ZERO;
            for direction in 0..2 {
                let free = ships[index].free[direction].get();
                let with_next = ships[next].berths.clashing(span, direction) * free;
                let with_before = ships[before].berths.clashing(span, direction) * free;
                ships[index].with_next[direction].set(with_next);
                ships[index].with_before[direction].set(with_before);
                all_with_next = all_with_next + with_next;
            }
            clashes[before] =
                all_with_next.0.iter().fold(0, |sum: u16, &clashes| sum.wrapping_add(clashes));
        }
        for index in 0..3 {
            let [next, before] = others(index);
            let (b, c) = (&ships[next].berths, &ships[before].berths);
            // A clash will be counted twice if a berth rules out both of its ends.
            let mut on = OnPieces::ZERO;
            on.cells = ByCell::ZERO - b.cells.get() * c.cells.get();
            for (direction, edges) in on.edges.iter_mut().enumerate() {
                *edges = ByCell::ZERO - b.edges(direction) * c.edges(direction);
            }
            // A berth that rules out another prevents that one's clashes with the third ship.
            on.add(spans[next], &ships[next].with_next);
            on.add(spans[before], &ships[before].with_before);
            ships[index].prevented.set(&on);
        }
        clashes
    }
}

/// The next of three ships, and the one before.
#[inline(always)]
fn others(ship: usize) -> [usize; 2] {
    [(ship + 1) % 3, (ship + 2) % 3]
}
