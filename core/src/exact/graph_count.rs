//! Counts the layouts of a position on a [graph of frontiers](super::frontier_graph), after making
//! it smaller. It is the fast twin of `cell_count`, for boards of at most 128 cells.
//!
//! - A ship whose place is certain is taken out.
//! - Where the position is its own mirror image, a largest ship is kept to one half of its berths.
//! - Where ships may touch, ships of one cell are left to a binomial coefficient.
//! - There, the ships that lie down the board make most of the frontiers. So the layouts in which at
//!   most half do are counted row by row, and the others column by column.

use super::counted::Counted;
use super::fleet_steps::MOST_FLEETS;
use super::frontier_graph::{Budget, Cells, Packing, Piece};
use crate::base::stop::Stop;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};
use rustc_hash::FxHashMap;

/// A board whose sides differ by more is only counted the narrow way.
const MOST_DIFFERENCE_OF_SIDES: usize = 2;

/// The layouts that cover the `hits` with these `berths`, none of which is too near a hit that it
/// does not cover. `None` where the graph does not suit, or is beyond the `budget`.
pub(super) fn count_on_graph(
    rules: &Rules,
    berths: Vec<Berth>,
    hits: Grid,
    budget: Budget,
    by_berth: bool,
    stop: &Stop,
) -> Option<Counted> {
    let board = rules.board();
    if board.area() > Cells::BITS as usize {
        return None;
    }
    let ships = rules.fleet().kinds().iter().map(|&(_, ships)| ships).collect();
    let mut rest = Remainder { rules, ships, berths, hits };
    let certain = Vec::from_iter(std::iter::from_fn(|| rest.take_certain_ship()));
    let (singles, single_berths) = rest.take_singles();
    let (others, by_other) = rest.count(budget, stop)?;
    let mut counted = Counted::none(board, by_berth);
    // The other ships leave as many cells for the singles wherever they lie.
    let empty_cells = (single_berths.len() + rest.hits.len()).saturating_sub(rest.area());
    let ways = binomial(empty_cells, singles)?;
    counted.layouts = others.checked_mul(ways)?;
    if counted.layouts == 0 {
        return Some(counted);
    }
    for (&berth, layouts) in rest.berths.iter().zip(by_other) {
        counted.cover(board, berth, layouts * ways);
    }
    for berth in single_berths {
        let left_empty = others - counted.covering[board.index(berth.first())] / ways;
        counted.cover(board, berth, left_empty * binomial(empty_cells - 1, singles - 1)?);
    }
    for berth in certain {
        counted.cover(board, berth, counted.layouts);
    }
    Some(counted)
}

/// The ways to choose so many of `all`, unless that is too large.
fn binomial(all: usize, chosen: usize) -> Option<u128> {
    (0..chosen).try_fold(1_u128, |ways, taken| {
        Some(ways.checked_mul(all.saturating_sub(taken) as u128)? / (taken as u128 + 1))
    })
}

/// The ships that are still to be placed.
struct Remainder<'a> {
    rules: &'a Rules,
    /// How many of each kind.
    ships: Vec<usize>,
    berths: Vec<Berth>,
    /// Those that they must cover.
    hits: Grid,
}

impl Remainder<'_> {
    fn kind_of(&self, berth: Berth) -> usize {
        self.rules.fleet().kind_of(berth.shape()).expect("it is a berth of the fleet")
    }

    /// The cells of all its ships.
    fn area(&self) -> usize {
        let kinds = self.rules.fleet().kinds().iter().zip(&self.ships);
        kinds.map(|((shape, _), ships)| shape.size() * ships).sum()
    }

    /// Takes out a ship on a hit that only one berth crosses.
    fn take_certain_ship(&mut self) -> Option<Berth> {
        let certain = self.hits.iter().find_map(|hit| {
            let mut crossing = self.berths.iter().filter(|berth| berth.contains(hit));
            crossing.next().filter(|_| crossing.next().is_none()).copied()
        })?;
        let kind = self.kind_of(certain);
        self.ships[kind] -= 1;
        self.hits -= certain.cells();
        let free = self.rules.board().cells() - certain.claim(self.rules.touch());
        let is_needed = |berth: &Berth| self.ships[kind] > 0 || berth.shape() != certain.shape();
        self.berths.retain(|berth| berth.is_within(&free) && is_needed(berth));
        Some(certain)
    }

    /// Takes out the ships of one cell, with their berths, if those are just the cells that the other
    /// ships may leave empty.
    fn take_singles(&mut self) -> (usize, Vec<Berth>) {
        let (smallest, _) = self.rules.fleet().kinds()[self.ships.len() - 1];
        let (singles, others): (Vec<Berth>, Vec<Berth>) =
            self.berths.iter().partition(|berth| berth.shape() == smallest);
        let cells_of = |berths: &[Berth]| berths.iter().flat_map(|berth| berth.iter()).collect();
        let [of_singles, of_all]: [Grid; 2] = [cells_of(&singles), cells_of(&self.berths)];
        let are_free = self.rules.touch() == Touch::Any && of_singles == of_all - self.hits;
        if smallest.size() > 1 || !are_free {
            return (0, Vec::new());
        }
        self.berths = others;
        (self.ships.last_mut().map_or(0, std::mem::take), singles)
    }

    /// The number of layouts, and of those with each berth.
    fn count(&self, budget: Budget, stop: &Stop) -> Option<(u128, Vec<u128>)> {
        let Some(images) = self.mirror_images() else { return self.count_packings(budget, stop) };
        // The ship is best placed across and early, where it adds the fewest frontiers and fleets.
        let order = |index: usize| (self.berths[index].is_down(), self.berths[index].first());
        let is_kept = |&index: &usize| {
            self.kind_of(self.berths[index]) > 0 || order(index) < order(images[index])
        };
        let kept = Vec::from_iter((0..self.berths.len()).filter(is_kept));
        let berths = kept.iter().map(|&index| self.berths[index]).collect();
        let half = Remainder { berths, ships: self.ships.clone(), ..*self };
        let (total, by_kept) = half.count(budget, stop)?;
        let mut by_berth = vec![0; self.berths.len()];
        for (index, layouts) in kept.into_iter().zip(by_kept) {
            by_berth[index] += layouts;
            by_berth[images[index]] += layouts;
        }
        Some((2 * total, by_berth))
    }

    /// The index of each berth's image in a mirror that leaves the position as it is, and moves the
    /// only ship of the largest kind wherever that lies.
    fn mirror_images(&self) -> Option<Vec<usize>> {
        let board = self.rules.board();
        if self.ships[0] != 1 || !self.rules.fleet().is_straight() {
            return None;
        }
        let indices: FxHashMap<Berth, usize> = self.berths.iter().copied().zip(0..).collect();
        let mirrors: [&dyn Fn(Cell) -> Cell; 2] =
            [&Cell::transposed, &|cell| Cell::at(cell.column(), board.height() - 1 - cell.row())];
        let images_in = |mirror: &dyn Fn(Cell) -> Cell| {
            let image = |&berth: &Berth| {
                let image = berth.mapped(mirror);
                indices.get(&image).copied().filter(|_| image != berth || self.kind_of(berth) > 0)
            };
            let keeps_hits = self.hits.iter().all(|hit| self.hits.contains(mirror(hit)));
            keeps_hits.then(|| self.berths.iter().map(image).collect()).flatten()
        };
        // With no berth for that ship, there is nothing to halve.
        self.berths.iter().find(|&&berth| self.kind_of(berth) == 0)?;
        mirrors.into_iter().find_map(images_in)
    }

    fn count_packings(&self, budget: Budget, stop: &Stop) -> Option<(u128, Vec<u128>)> {
        let (board, ships) = (self.rules.board(), self.ships.iter().sum::<usize>());
        let fleets =
            self.ships.iter().fold(1_usize, |fleets, ships| fleets.saturating_mul(ships + 1));
        let is_halved = self.rules.touch() == Touch::Any
            && self.rules.fleet().is_straight()
            && board.width().abs_diff(board.height()) <= MOST_DIFFERENCE_OF_SIDES
            && ships > 0
            && fleets.saturating_mul(ships / 2 + 1) <= MOST_FLEETS;
        let packings = match is_halved {
            true => vec![
                self.packing(false, Some(ships / 2)),
                self.packing(true, Some((ships - 1) / 2)),
            ],
            false => vec![self.packing(board.width() > board.height(), None)],
        };
        let (mut total, mut by_berth) = (0, vec![0; self.berths.len()]);
        for packing in packings {
            let (layouts, by_piece) = packing.count(budget, stop)?;
            total += u128::from(layouts);
            for (sum, layouts) in by_berth.iter_mut().zip(by_piece) {
                *sum += u128::from(layouts);
            }
        }
        Some((total, by_berth))
    }

    /// For going row by row, or `by_columns`. An `allowance` limits the ships that do not lie along those lines.
    fn packing(&self, by_columns: bool, allowance: Option<usize>) -> Packing<'_> {
        let board = self.rules.board();
        let place = |cell: Cell| match by_columns {
            true => board.transposed().index(cell.transposed()),
            false => board.index(cell),
        };
        let bits = |cells: Grid| cells.iter().fold(0, |bits: Cells, cell| bits | 1 << place(cell));
        let piece = |&berth: &Berth| Piece {
            kind: self.kind_of(berth),
            is_limited: allowance.is_some() && berth.is_down() != by_columns,
            cells: bits(berth.cells()),
            claim: bits(berth.claim(self.rules.touch()) & board.cells()),
        };
        Packing {
            ships: &self.ships,
            allowance: allowance.unwrap_or(0),
            pieces: self.berths.iter().map(piece).collect(),
            to_cover: bits(self.hits),
        }
    }
}
