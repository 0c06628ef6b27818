//! A position whose layouts are few enough to list, in the form that searches want.

use crate::base::bits::ones;
use crate::base::rng::mix;
use crate::game::answer::Answer;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules};

/// A set of the cells that matter, by their indices in [`Endgame::cells`].
pub(crate) type Cells = u128;

/// The index of a layout.
pub(crate) type LayoutId = u16;

pub struct Endgame {
    reveal: Reveal,
    pub has_heads: bool,
    is_straight: bool,
    /// The unshot cells that some layout covers, in reading order.
    pub cells: Vec<Cell>,
    /// Those that each layout covers.
    pub covered: Vec<Cells>,
    /// Those that must be hit to sink each layout. Without heads, they are the same.
    pub vital: Vec<Cells>,
    /// In proportion to the chance of each layout, and at least 1.
    pub weights: Vec<u64>,
    /// How far rounding the weights may have moved a sum of misses.
    pub rounding: u64,
    fleet_size: usize,
    /// The ships of each layout, end to end.
    ships: Vec<PlacedShip>,
}

#[derive(Clone, Copy)]
struct PlacedShip {
    cells: Cells,
    vital: Cells,
    berth: Berth,
}

/// The indices of `cells`, lowest first.
#[inline(always)]
pub(crate) fn each(cells: Cells) -> impl Iterator<Item = usize> {
    ones([cells as u64, (cells >> 64) as u64])
}

impl Endgame {
    /// `berths` has the layouts end to end. `None` where they or their cells are too many.
    pub fn new(rules: &Rules, unshot: Grid, berths: &[Berth]) -> Option<Endgame> {
        let live = berths.iter().flat_map(|berth| berth.iter()).collect::<Grid>() & unshot;
        let cells: Vec<Cell> = live.iter().collect();
        let fleet_size = rules.fleet().len();
        if cells.len() > Cells::BITS as usize || berths.len() / fleet_size > LayoutId::MAX.into() {
            return None;
        }
        let bit = |cell| cells.binary_search(&cell).map_or(0, |index| 1 << index);
        let has_heads = rules.fleet().has_heads();
        let placed = |&berth: &Berth| {
            let cells = berth.iter().map(bit).sum();
            let vital = if has_heads { berth.vital().map(bit).sum() } else { cells };
            PlacedShip { cells, vital, berth }
        };
        let ships: Vec<_> = berths.iter().map(placed).collect();
        let by_layout = |cells: fn(&PlacedShip) -> Cells| {
            ships.chunks_exact(fleet_size).map(|ships| ships.iter().map(cells).sum()).collect()
        };
        Some(Endgame {
            reveal: rules.reveal(),
            has_heads,
            is_straight: rules.fleet().is_straight(),
            cells,
            covered: by_layout(|ship| ship.cells),
            vital: by_layout(|ship| ship.vital),
            weights: vec![1; berths.len() / fleet_size],
            rounding: 0,
            fleet_size,
            ships,
        })
    }

    /// Whether no layout has anything left to sink.
    pub fn is_over(&self) -> bool {
        self.vital.iter().all(|&cells| cells == 0)
    }

    /// Whether the order of some shots can change what they tell together. It does where a sinking is
    /// told without its place.
    pub(crate) fn order_tells(&self) -> bool {
        match self.reveal {
            Reveal::Hits | Reveal::Wrecks => false,
            Reveal::Labels => self.has_heads,
            _ => true,
        }
    }

    /// Makes each layout as likely as its share of `weights`.
    pub fn weighted(self, weights: &[f64]) -> Endgame {
        /// As fine as a float, with room for the misses of any game.
        const TOTAL: f64 = (1_u64 << 52) as f64;
        if weights.iter().all(|&weight| weight == weights[0]) {
            return self;
        }
        let sum: f64 = weights.iter().sum();
        let whole = |weight: &f64| ((weight / sum * TOTAL).round() as u64).max(1);
        let rounding = (64 + weights.len() as u64) * self.cells.len() as u64;
        Endgame { weights: weights.iter().map(whole).collect(), rounding, ..self }
    }

    /// That of all `layouts` together.
    #[inline(always)]
    pub fn weight(&self, layouts: &[LayoutId]) -> u64 {
        layouts.iter().map(|&layout| self.weights[usize::from(layout)]).sum()
    }

    /// For each unshot cell, the weight of those of `layouts` that have it in their set. The `sets` are
    /// [`Endgame::covered`] or [`Endgame::vital`].
    #[inline(always)]
    pub(crate) fn weight_by_cell(
        &self,
        sets: &[Cells],
        layouts: &[LayoutId],
        shot: Cells,
    ) -> Vec<u64> {
        let mut covering = vec![0; self.cells.len()];
        for &layout in layouts {
            for cell in each(sets[usize::from(layout)] & !shot) {
                covering[cell] += self.weights[usize::from(layout)];
            }
        }
        covering
    }

    pub fn layouts(&self) -> Vec<LayoutId> {
        (0..self.covered.len() as LayoutId).collect()
    }

    /// A 128-bit digest of a position's layouts and hits, which is too long to collide by chance.
    #[inline]
    pub(super) fn key(&self, layouts: &[LayoutId], shot: Cells) -> [u64; 2] {
        let hits = self.covered[usize::from(layouts[0])] & shot;
        [1 << 20, 2 << 20].map(|salt| {
            let mut sum = mix(mix(hits as u64 ^ mix(salt)) ^ (hits >> 64) as u64);
            // A sum does not depend on the order of the layouts.
            for &layout in layouts {
                sum = sum.wrapping_add(mix(salt + 1 + u64::from(layout)));
            }
            sum
        })
    }

    /// What a shot at `cell` is answered, after those at `shot`.
    #[inline(always)]
    pub fn answer(&self, layout: LayoutId, shot: Cells, cell: usize) -> Answer {
        if self.covered[usize::from(layout)] >> cell & 1 == 0 {
            return Answer::MISS;
        }
        let ships = &self.ships[usize::from(layout) * self.fleet_size..][..self.fleet_size];
        let struck = ships.iter().enumerate().find(|(_, ship)| ship.cells >> cell & 1 == 1);
        let Some((index, ship)) = struck else { return Answer::MISS };
        Answer::to_hit(index, ship.berth, ship.vital & !shot == 1 << cell, self.reveal)
    }

    /// Moves the layouts that answer as the first one does to the front, and says how many they are.
    /// With heads, the end of the game may be all that tells two layouts apart.
    #[inline(always)]
    pub fn gather(&self, layouts: &mut [LayoutId], shot: Cells, cell: usize) -> (Answer, usize) {
        let answer = self.answer(layouts[0], shot, cell);
        let ends = |layout: LayoutId| {
            self.has_heads && self.vital[usize::from(layout)] & !shot == 1 << cell
        };
        let first_ends = ends(layouts[0]);
        let mut alike = 1;
        for index in 1..layouts.len() {
            if self.answer(layouts[index], shot, cell) == answer
                && ends(layouts[index]) == first_ends
            {
                layouts.swap(alike, index);
                alike += 1;
            }
        }
        (answer, alike)
    }

    /// The unshot cells that are vital to some of `layouts`, and those that are to all.
    #[inline(always)]
    pub fn reach(&self, layouts: &[LayoutId], shot: Cells) -> (Cells, Cells) {
        in_some_and_in_all(&self.vital, layouts, shot)
    }

    /// One of the `sure` cells, which are vital to all `layouts`, that shares its ship with another.
    /// Only the later of the two can sink it, so nothing is gained by keeping both back. Straight
    /// ships have few such cells, and this would change which of equally good shots they get.
    pub(crate) fn spare_hit(&self, layouts: &[LayoutId], sure: Cells) -> Option<usize> {
        let with = |cell: usize, layout: LayoutId| -> Cells {
            let ships = &self.ships[usize::from(layout) * self.fleet_size..][..self.fleet_size];
            ships.iter().map(|ship| ship.vital).filter(|vital| vital >> cell & 1 == 1).sum()
        };
        let shared = |cell| layouts.iter().fold(sure, |cells, &layout| cells & with(cell, layout));
        each(if self.is_straight { 0 } else { sure }).find(|&cell| shared(cell).count_ones() > 1)
    }

    /// The unshot cells at which a hit that is not vital may tell some of `layouts` from the rest.
    pub(crate) fn telling(&self, layouts: &[LayoutId], shot: Cells) -> Cells {
        if !self.has_heads {
            return 0;
        }
        let (some, all) = in_some_and_in_all(&self.covered, layouts, shot);
        let names_hits = self.reveal.names_every_hit();
        if names_hits { some } else { some & !all }
    }
}

/// The unshot cells that are in the `sets` of some of `layouts`, and those that are in all.
#[inline(always)]
fn in_some_and_in_all(sets: &[Cells], layouts: &[LayoutId], shot: Cells) -> (Cells, Cells) {
    let mut some: Cells = 0;
    let mut all = Cells::MAX;
    for &layout in layouts {
        some |= sets[usize::from(layout)];
        all &= sets[usize::from(layout)];
    }
    (some & !shot, all & !shot)
}
