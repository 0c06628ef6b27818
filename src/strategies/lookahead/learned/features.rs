//! Describes each promising shot by numbers.
//!
//! Beyond the chance of a hit, they say what a miss would do for the search: which berths it rules
//! out, how hard those are to reach otherwise, and whether it keeps to the cheapest lattice.

use super::free_ship::FreeShip;
use super::plane::{CELLS, Plane};
use super::wounds::Wounds;
use super::{FEATURES, Features, LENGTHS, SHORTEST, plane};
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

/// A shot is promising if its chance of a hit is this share of the best: in the hunt, and in finishing.
const PROMISING: [f32; 2] = [0.62, 0.5];
/// Distances in columns and rows, either way round.
const RINGS: [(usize, usize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];
/// The rounds of sharing whose outcomes are features.
const ROUNDS: [usize; 4] = [1, 2, 3, 6];

/// What never changes about a cell.
struct Place {
    rings: [u128; RINGS.len()],
    position: [f32; 4],
}

impl Place {
    fn new(rules: &Rules, cell: Cell) -> Place {
        let board = rules.board();
        let ring = |(near, far)| {
            let is_on = |other: &Cell| {
                let gaps =
                    [other.column().abs_diff(cell.column()), other.row().abs_diff(cell.row())];
                gaps == [near, far] || gaps == [far, near]
            };
            plane::bits(&board.cells().iter().filter(is_on).collect())
        };
        let depth = |at: usize, side: usize| at.min(side.saturating_sub(at + 1));
        let depths = [depth(cell.column(), board.width()), depth(cell.row(), board.height())];
        let at_depth = |depth| depths.iter().filter(|&&own| own == depth).count() as f32;
        Place {
            rings: RINGS.map(ring),
            position: [at_depth(0), at_depth(1), at_depth(2), (depths[0] + depths[1]) as f32 / 4.0],
        }
    }
}

/// One position, described.
pub(crate) struct Survey {
    places: Vec<Place>,
    board: u128,
    wounds: Wounds,
    ships: [FreeShip; LENGTHS],
    claims: Plane,
    /// For each of `ROUNDS`, the shares of the two shortest ships' berths.
    shares: [[[f32; CELLS]; 2]; ROUNDS.len()],
    chances: [f32; CELLS],
    /// For each length, roughly the chance that such a ship is the last to be found.
    stakes: [f32; LENGTHS],
    /// Which row of weights applies.
    pub stage: usize,
    /// In reading order.
    pub shots: Vec<(Cell, Features)>,
}

/// The hunt and the finishing of a ship, each by the shortest ship not hit (2, 3, longer or none)
/// and by how many are not hit (up to 1, 2, more).
pub(crate) const STAGES: usize = 2 * 3 * 3;

impl Survey {
    pub fn new(rules: &Rules) -> Survey {
        Survey {
            places: (0..CELLS).map(|index| Place::new(rules, plane::cell(index))).collect(),
            board: plane::bits(&rules.board().cells()),
            wounds: Wounds::new(rules),
            ships: std::array::from_fn(|index| FreeShip::new(rules.board(), SHORTEST + index)),
            claims: Plane::ZERO,
            shares: [[[0.0; CELLS]; 2]; ROUNDS.len()],
            chances: [0.0; CELLS],
            stakes: [0.0; LENGTHS],
            stage: 0,
            shots: Vec::new(),
        }
    }

    /// `None` where the position is too tangled.
    #[inline(always)]
    pub fn describe(&mut self, view: &View) -> Option<()> {
        self.wounds.survey(view)?;
        let (open, free) = (plane::bits(&view.candidates()), self.wounds.free);
        let mut wounded = [0.0; CELLS];
        self.chances = [0.0; CELLS];
        for (length, ship) in self.ships.iter_mut().enumerate() {
            if free[length] > 0.0 {
                ship.survey(open);
            }
            let (each, squared) = (free[length] / ship.berths.max(1.0), ship.wait * ship.wait);
            self.stakes[length] = free[length] * squared * ship.wait;
            for (index, wounded) in wounded.iter_mut().enumerate() {
                *wounded += self.wounds.chances[length][index];
                self.chances[index] += each * ship.crossing[index];
            }
        }
        let stakes = self.stakes.iter().sum::<f32>().max(1e-6);
        self.stakes.iter_mut().for_each(|stake| *stake /= stakes);
        for (chance, wounded) in self.chances.iter_mut().zip(wounded) {
            *chance = wounded + (1.0 - wounded).max(0.0) * *chance;
        }
        let (highest, most_wounded) = (plane::highest(&self.chances), plane::highest(&wounded));
        let mut likely = (0..LENGTHS).filter(|&length| free[length] > 0.4);
        let shortest = [likely.next(), likely.next()];
        let unhit = (free.iter().sum::<f32>() + 0.5) as usize;
        self.stage = 9 * usize::from(most_wounded > 0.25)
            + 3 * shortest[0].unwrap_or(2).min(2)
            + unhit.clamp(1, 3)
            - 1;
        self.shots.clear();
        if most_wounded > 0.999 {
            self.shots.push((
                plane::cell(wounded.iter().position(|&own| own == most_wounded)?),
                [0.0; FEATURES],
            ));
            return Some(());
        }
        let least = PROMISING[usize::from(most_wounded > 0.25)] * highest;
        if self.chances.iter().filter(|&&chance| chance >= least).count() > 1 {
            self.share_berths(shortest);
        }
        for index in crate::exact::endgame::each(open) {
            if self.chances[index] >= least {
                let features =
                    self.features(index, wounded[index], highest, shortest, self.board & !open);
                self.shots.push((plane::cell(index), features));
            }
        }
        (highest > 0.0 && !self.shots.is_empty()).then_some(())
    }

    /// Cells that get more of the berths claim more in the next round, until a plan stands out.
    #[inline(always)]
    fn share_berths(&mut self, shortest: [Option<usize>; 2]) {
        let Some(first) = shortest[0] else {
            return self.shares = [[[0.0; CELLS]; 2]; ROUNDS.len()];
        };
        let mut shares = [[0.0; CELLS]; 2];
        for (shares, length) in shares.iter_mut().zip(shortest) {
            for index in (0..CELLS).filter(|_| length.is_some()) {
                let ship = &self.ships[length.unwrap_or(first)];
                shares[index] = ship.crossing[index] * (1.0 / ship.most);
            }
        }
        for round in 1..=ROUNDS[ROUNDS.len() - 1] {
            self.claims.fill(|index| {
                let claim = shares[0][index] + 0.4 * shares[1][index] + 0.01;
                claim * claim
            });
            for (shares, length) in shares.iter_mut().zip(shortest) {
                if let Some(length) = length {
                    *shares = self.ships[length].share(&self.claims);
                }
            }
            if let Some(kept) = ROUNDS.iter().position(|&own| own == round) {
                self.shares[kept] = shares;
            }
        }
    }

    #[inline(always)]
    fn features(
        &self,
        index: usize,
        wounded: f32,
        highest: f32,
        shortest: [Option<usize>; 2],
        closed: u128,
    ) -> Features {
        let (place, chance, mut features) =
            (&self.places[index], self.chances[index], [0.0; FEATURES]);
        let count =
            |cells: u128, ring: usize| (cells & place.rings[ring]).count_ones() as f32 / 4.0;
        let levelled = |value: f32| value / (1.0 + value.abs());
        let (of_hit, of_miss) = features.split_at_mut(10);
        of_hit[..6].copy_from_slice(&[
            chance / highest,
            chance,
            wounded,
            wounded * wounded,
            wounded.sqrt(),
            self.wounds.sinking[index],
        ]);
        for (length, ship) in self.ships.iter().enumerate() {
            of_hit[6 + length] = self.wounds.chances[length][index];
            let (free, unit) = (self.wounds.free[length], 1.0 / ship.most.max(1.0));
            let (share, [across, down]) =
                (ship.crossing[index] * unit, [0, 1].map(|way| ship.directions[way][index] * unit));
            of_miss[4 * length..][..4].copy_from_slice(&[
                free * share,
                free * share * share,
                self.stakes[length] * share,
                4.0 * free * across * down,
            ]);
        }
        for (nth, length) in shortest.into_iter().enumerate() {
            let Some(length) = length else { continue };
            let (detour, stake) = (self.ships[length].detour(index), self.stakes[length]);
            of_miss[16 + 7 * nth..][..3].copy_from_slice(&[
                levelled(detour),
                levelled(4.0 * detour),
                stake * levelled(detour),
            ]);
            for round in 0..ROUNDS.len() {
                of_miss[19 + 7 * nth + round] = self.shares[round][nth][index];
            }
        }
        let mut own_colour = 0.0;
        for (ring, (near, far)) in RINGS.into_iter().enumerate() {
            of_miss[30 + ring] = count(closed, ring);
            own_colour += of_miss[30 + ring] * if (near + far) % 2 == 0 { 1.0 } else { -1.0 };
        }
        of_miss[40..44].copy_from_slice(&place.position);
        of_miss[44] = levelled(2.0 * own_colour);
        if let Some(ship) = shortest[0].map(|length| &self.ships[length]) {
            let (levels, top) = (&ship.levels, ship.levels[ship.most as usize - 1]);
            let around = [
                (levels[0], 0),
                (levels[1], 0),
                (levels[2], 0),
                (top, 0),
                (levels[0], 1),
                (top, 1),
                (levels[0], 2),
                (top, 2),
                (top, 3),
            ];
            for (feature, (cells, ring)) in of_miss[45..].iter_mut().zip(around) {
                *feature = count(cells, ring);
            }
        }
        of_miss.iter_mut().for_each(|feature| *feature *= 1.0 - wounded);
        features
    }

    /// Numbers from which the misses still to come can be guessed.
    pub fn outlook(&self) -> [f32; 12] {
        let [a, b, c, d] =
            std::array::from_fn(|length| self.wounds.free[length].sqrt() * self.ships[length].wait);
        let (squares, highest) = (a * a + b * b + c * c + d * d, plane::highest(&self.chances));
        let (longest, free) = (a.max(b).max(c).max(d), self.wounds.free.iter().sum());
        [
            1.0,
            a,
            b,
            c,
            d,
            squares.sqrt(),
            longest,
            free,
            self.wounds.cells_left,
            highest,
            highest * highest,
            self.wounds.free[0],
        ]
    }

    /// How much better a shot went than expected, in ways that each average about zero. `struck`
    /// has the length of the ship, and whether it had been hit before.
    pub fn luck(&self, cell: Cell, struck: Option<(usize, bool)>, sank: bool) -> [f32; 12] {
        let (index, mut luck) = (plane::index(cell), [0.0; 12]);
        let wounded: f32 = self.wounds.chances.iter().map(|chances| chances[index]).sum();
        for (length, ship) in self.ships.iter().enumerate() {
            let chance = (1.0 - wounded) * self.wounds.free[length] * ship.crossing[index]
                / ship.berths.max(1.0);
            luck[length] = f32::from(struck == Some((SHORTEST + length, false))) - chance;
            luck[4 + length] = luck[length] * self.stakes[length] * ship.wait / 10.0;
            luck[8] += luck[length] * self.stakes[length] * self.stakes[length] * ship.wait / 10.0;
            luck[9] += luck[length] * self.stakes[length];
        }
        luck[10] = f32::from(struck.is_some_and(|(_, again)| again)) - wounded;
        luck[11] = f32::from(sank) - self.wounds.sinking[index];
        luck
    }
}
