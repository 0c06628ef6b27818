//! Uniform layouts by drawing the whole fleet and starting over on any clash.
//!
//! An attempt takes 16 random bits for each ship, low half of a number first. A ship's berth is
//! its bits times the number of berths, over 2^16. The few bit patterns that would favour some
//! berths spoil the attempt as a clash does, so the draw is exactly uniform.

use crate::base::rng::Rng;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules, Spacing, Touch};
use std::sync::Arc;

/// The berths from which one ship is drawn.
#[derive(Default)]
pub(super) struct ShipBerths {
    /// The number of its cells.
    pub length: usize,
    pub table: Vec<Berth>,
    /// A product whose low half is under this is rejected.
    pub unfair: u16,
    /// One for each berth, where the fleet is not all straight and the board is small. Else none.
    pub footprints: Vec<Footprint>,
}

/// A berth as bits in reading order, which tests it against all earlier ships at once.
pub(super) struct Footprint {
    cells: u128,
    claim: u128,
}

impl Footprint {
    fn of_each(berths: &[Berth], rules: &Rules) -> Vec<Footprint> {
        let board = rules.board();
        if rules.fleet().is_straight() || board.area() > u128::BITS as usize {
            return Vec::new();
        }
        let bits =
            |cells: Grid| (cells & board.cells()).iter().map(|cell| 1 << board.index(cell)).sum();
        let footprint = |berth: &Berth| Footprint {
            cells: bits(berth.cells()),
            claim: bits(berth.claim(rules.touch())),
        };
        berths.iter().map(footprint).collect()
    }
}

pub(super) struct Redraw {
    pub ships: Vec<Arc<ShipBerths>>,
    pub touch: Touch,
    /// The board, if the tables have all of [`Berth::all`].
    pub whole_board: Option<Board>,
    /// For a crowded fleet, how many pairs of ships are enough to spoil nearly every attempt.
    pub pairs_to_sift: Option<usize>,
}

impl Redraw {
    /// Draws ships that lie within `usable`; `None` if some ship has no berth there.
    pub fn new(rules: &Rules, usable: &Grid) -> Option<Redraw> {
        let board = rules.board();
        let mut ships = Vec::new();
        for &(shape, twins) in rules.fleet().kinds() {
            let table: Vec<_> =
                shape.berths(board).filter(|berth| berth.is_within(usable)).collect();
            let unfair = (1_usize << 16).checked_rem(table.len())? as u16;
            let footprints = Footprint::of_each(&table, rules);
            let berths = Arc::new(ShipBerths { length: shape.size(), table, unfair, footprints });
            ships.extend(std::iter::repeat_n(berths, twins));
        }
        let whole_board = (*usable == board.cells()).then_some(board);
        let pairs_to_sift = pairs_to_sift(&ships, rules.touch());
        Some(Redraw { ships, touch: rules.touch(), whole_board, pairs_to_sift })
    }

    /// How many random numbers an attempt takes.
    pub fn pairs(&self) -> usize {
        self.ships.len().div_ceil(2)
    }

    /// Whether [`Redraw::deal_in_lanes`] can deal it, which knows only straight ships.
    pub fn has_lanes(&self) -> bool {
        self.ships.iter().all(|ship| ship.table[0].is_straight())
    }

    /// The plain twin of [`Redraw::deal_in_lanes`].
    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) {
        while !self.attempt(rng, layout) {}
    }

    /// Whether the attempt gave a legal layout. It takes as many random numbers either way.
    #[inline]
    pub fn attempt(&self, rng: &mut Rng, layout: &mut [Berth]) -> bool {
        let mut legal = true;
        let mut bits = 0;
        let mut claimed = 0;
        for (index, ship) in self.ships.iter().enumerate() {
            bits = if index % 2 == 0 { rng.next_u32() } else { bits >> 16 };
            let product = (bits & 0xffff) as usize * ship.table.len();
            let berth = ship.table[product >> 16];
            layout[index] = berth;
            legal &= product as u16 >= ship.unfair;
            if let Some(footprint) = ship.footprints.get(product >> 16) {
                legal &= footprint.cells & claimed == 0;
                claimed |= footprint.claim;
            } else {
                let clashes = |&other: &Berth| Spacing::new(self.touch).clash(other, berth);
                legal = legal && !layout[..index].iter().any(clashes);
            }
        }
        legal
    }
}

/// The fewest pairs of ships that let few enough attempts pass for a sieve to pay. Only the speed
/// depends on it.
fn pairs_to_sift(ships: &[Arc<ShipBerths>], touch: Touch) -> Option<usize> {
    const TRIALS: usize = 240;
    const MOST_PASSING: usize = TRIALS / 12;
    let spacing = Spacing::new(if touch == Touch::None { touch } else { Touch::Any });
    let mut rng = Rng::new(0);
    let mut placed: Vec<Berth> = Vec::new();
    let ships_before_a_clash = |_| {
        placed.clear();
        for ship in ships {
            let berth = ship.table[rng.index(ship.table.len())];
            if placed.iter().any(|&other| spacing.clash(other, berth)) {
                break;
            }
            placed.push(berth);
        }
        placed.len()
    };
    let trials: Vec<usize> = (0..TRIALS).map(ships_before_a_clash).collect();
    let passing = |pairs: usize| trials.iter().filter(|&&ships| ships >= 2 * pairs).count();
    (1..ships.len().div_ceil(2)).find(|&pairs| passing(pairs) <= MOST_PASSING)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    #[test]
    fn footprints_pass_the_attempts_that_testing_each_pair_does() {
        for text in ["16x8 XXX/.X.,2x2,4 none", "7 X./.X,HX/X.,HX/X. corners", "5x4 XXX/X..,2 any"]
        {
            let rules = rules(&format!("{text} names"));
            let [quick, mut plain] = [(); 2].map(|()| Redraw::new(&rules, &rules.water()).unwrap());
            for ship in &mut plain.ships {
                *ship = Arc::new(ShipBerths {
                    table: ship.table.clone(),
                    footprints: Vec::new(),
                    ..**ship
                });
            }
            let passed = |redraw: &Redraw| -> Vec<bool> {
                let (mut rng, mut layout) =
                    (Rng::new(1), vec![Berth::default(); rules.fleet().len()]);
                (0..2000).map(|_| redraw.attempt(&mut rng, &mut layout)).collect()
            };
            assert_eq!(passed(&quick), passed(&plain), "{rules}");
        }
    }
}
