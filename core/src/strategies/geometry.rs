//! What the shapes of a fleet mean for a search: which lattices meet them, and which cells adjoin a hit.

use crate::game::view::View;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules, Shape};

/// The number of diagonals on the largest board.
const WIDEST_SPACING: usize = 2 * MAX_SIDE - 1;

/// One berth for each way round that `shape` fits on `board`: that in the top left corner.
pub(crate) fn orientations(shape: Shape, board: Board) -> impl Iterator<Item = Berth> {
    let is_in_the_corner =
        |berth: &Berth| berth.first().row() == 0 && berth.iter().any(|cell| cell.column() == 0);
    shape.berths(board).filter(is_in_the_corner)
}

/// The lattices of every *n*-th diagonal that each kind of ship cannot slip through.
pub(crate) struct Spacings {
    /// Bit *n* is set if the lattice of spacing *n* meets every berth.
    by_kind: Vec<u64>,
}

impl Spacings {
    pub fn new(rules: &Rules) -> Spacings {
        // It is met wherever it lies just if its diagonals leave every remainder.
        let meets = |berth: Berth, spacing: usize| {
            let remainder = |cell: Cell| 1_u64 << ((cell.column() + cell.row()) % spacing);
            berth.iter().map(remainder).fold(0, |all, bit| all | bit) == (1 << spacing) - 1
        };
        let of_berth = |berth: Berth| -> u64 {
            let spacings = 1..=berth.length().min(WIDEST_SPACING);
            spacings.map(|spacing| u64::from(meets(berth, spacing)) << spacing).sum()
        };
        let of_kind = |&(shape, _): &(Shape, usize)| {
            orientations(shape, rules.board()).map(of_berth).fold(!0, |all, bits| all & bits)
        };
        Spacings { by_kind: rules.fleet().kinds().iter().map(of_kind).collect() }
    }

    /// The widest spacing that meets every berth of the kinds that are `afloat`. For straight ships
    /// it is the length of the shortest.
    pub fn widest(&self, afloat: &[u8]) -> usize {
        let kinds = self.by_kind.iter().zip(afloat).filter(|&(_, &ships)| ships > 0);
        let common = kinds.map(|(&bits, _)| bits).reduce(|all, bits| all & bits);
        common.map_or(1, |bits| bits.ilog2() as usize)
    }
}

/// Where the next cell of a wounded ship may be.
pub(crate) struct Adjacency {
    /// The kinds that would fall apart if cells that share only a corner were not joined.
    joined_by_corners: Vec<usize>,
}

impl Adjacency {
    pub fn new(rules: &Rules) -> Adjacency {
        let needs_corners = |berth: Berth| {
            // A flood fill through the sides.
            let mut reached = Grid::from_iter([berth.first()]);
            for _ in 0..berth.length() {
                reached |= reached.neighbours() & berth.cells();
            }
            reached != berth.cells()
        };
        let kinds = rules.fleet().kinds();
        let is_joined_so =
            |&kind: &usize| kinds[kind].0.berths(rules.board()).take(1).any(needs_corners);
        Adjacency { joined_by_corners: (0..kinds.len()).filter(is_joined_so).collect() }
    }

    /// Whether a ship afloat is joined by corners.
    #[inline]
    pub fn has_corners(&self, view: &View) -> bool {
        self.joined_by_corners.iter().any(|&kind| view.afloat_by_kind()[kind] > 0)
    }

    /// The cells beside `hits`, and those at their corners too while a ship afloat is joined so.
    #[inline]
    pub fn around(&self, hits: &Grid, view: &View) -> Grid {
        if self.has_corners(view) { hits.with_all_around() } else { hits.neighbours() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::testing::{cells, random_variant, rules, view_after};

    #[test]
    fn a_spacing_is_the_widest_that_no_berth_slips_through() {
        for (fleet, spacing) in [
            ("5,3", 3),
            ("2x2,XXX/.X.", 3),
            ("XX./.XX,4", 2),
            ("X./.X,5", 1),
            ("..H../XXXXX/..X../.XXX.", 6),
        ] {
            let rules = rules(&format!("10 {fleet} any names"));
            assert_eq!(Spacings::new(&rules).widest(&[1, 1]), spacing, "{fleet}");
        }
        let mut rng = Rng::new(1);
        for _ in 0..80 {
            let rules = random_variant(&mut rng, 8, 3);
            let spacing = Spacings::new(&rules).widest(&[1; 3]);
            let is_on_it = |cell: Cell| (cell.column() + cell.row() + 1).is_multiple_of(spacing);
            let mut berths = rules.fleet().shapes().iter().flat_map(|&shape| rules.berths(shape));
            assert!(berths.all(|berth| berth.iter().any(is_on_it)), "{rules}");
        }
    }

    #[test]
    fn corners_adjoin_a_hit_only_while_a_ship_afloat_needs_them() {
        let rules = rules("5 XX/X.,X./.X any names");
        let around = |shots| {
            let view = view_after(&rules, "A1+B1+A2 D4+E5", shots);
            Adjacency::new(&rules).around(&cells("A1"), &view) & view.candidates()
        };
        assert_eq!([around("A1"), around("D4 E5 A1")], ["B1 A2 B2", "B1 A2"].map(cells));
    }
}
