//! The numbers that describe a shot.

use super::free_ship::FreeShip;
use super::names::{OF_A_MISS, Writer};
use super::{SOUGHT, ShotFeatures, Sight, levelled};
use crate::strategies::plane::{Chunk, Frame, Plane};

/// The rounds of sharing whose outcomes are features.
const ROUNDS: [usize; 5] = [1, 2, 3, 5, 8];
/// Distances in columns and rows, either way round.
const RINGS: [(isize, isize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];
const FARTHEST: usize = 4;
/// How many of the `RINGS` are summed for each plane that has its surroundings among the features.
const NEARBY: [usize; 6] = [10, 4, 4, 2, 3, 3];
const SUMS: usize = 26;

/// The planes that only the features need.
pub(super) struct Sketches {
    board: Box<Plane>,
    /// In how many directions a cell is 0, 1 and 2 cells from an edge, then how deep it lies in all.
    edges: Vec<[f32; 4]>,
    claims: Box<Plane>,
    /// The shares of the two shortest ships' berths: for each of `ROUNDS`, then for any other.
    shares: Vec<[Plane; 2]>,
    /// Each cell's chance of holding a whole ship, times that ship's stake and saving.
    at_stake: Box<Plane>,
    saved: Box<Plane>,
    /// The ships around each cell.
    around: Box<Plane>,
    /// One plane, and for each distance the sum of the two cells that far along its row.
    sideways: Vec<Plane>,
    shifted: Vec<Plane>,
    nearby: Vec<Plane>,
}

impl Sketches {
    pub fn new(frame: Frame) -> Sketches {
        let planes = |count| vec![Plane::default(); count];
        let mut board = Box::<Plane>::default();
        frame.mark(&mut board, frame.board.cells());
        let mut edges = Vec::new();
        for cell in frame.board.cells() {
            let depth = |at: usize, side: usize| at.min(side - at - 1);
            let across = depth(cell.column(), frame.board.width());
            let down = depth(cell.row(), frame.board.height());
            let at_depth = |depth| f32::from(across == depth) + f32::from(down == depth);
            let in_all = (across.min(5) + down.min(5)) as f32 / 8.0;
            edges.resize(frame.place(cell), [0.0; 4]);
            edges.push([at_depth(0), at_depth(1), at_depth(2), in_all]);
        }
        Sketches {
            board,
            edges,
            claims: Box::default(),
            shares: vec![Default::default(); ROUNDS.len() + 1],
            at_stake: Box::default(),
            saved: Box::default(),
            around: Box::default(),
            sideways: planes(FARTHEST + 1),
            shifted: planes(2 * FARTHEST),
            nearby: planes(SUMS),
        }
    }

    /// Sums the first plane of `sideways` over so many `rings` around each cell, into `nearby` from
    /// its plane `first` on.
    #[inline(always)]
    fn sum_rings(&mut self, frame: Frame, first: usize, rings: usize) {
        let farthest = RINGS[..rings].iter().map(|&(_, far)| far as usize).max().unwrap_or(0);
        // One step at a time, so that nothing gets past the spare place into another row.
        for distance in 1..=farthest {
            for at in frame.starts() {
                let [left, right] = match distance {
                    1 => [&self.sideways[0]; 2],
                    _ => [&self.shifted[2 * distance - 4], &self.shifted[2 * distance - 3]],
                };
                let left = left.at(at - 1) * self.board.at(at);
                let right = right.at(at + 1) * self.board.at(at);
                self.shifted[2 * distance - 2].set(at, left);
                self.shifted[2 * distance - 1].set(at, right);
                self.sideways[distance].set(at, left + right);
            }
        }
        let [_, down] = frame.steps();
        for (sums, &(near, far)) in self.nearby[first..].iter_mut().zip(&RINGS[..rings]) {
            let (nearer, farther) = (&self.sideways[near as usize], &self.sideways[far as usize]);
            for at in frame.starts() {
                let mut sum = nearer.beside(at, far * down);
                if near == 0 {
                    sum = sum + farther.at(at);
                } else if near != far {
                    sum = sum + farther.beside(at, near * down);
                }
                sums.set(at, sum * 0.25);
            }
        }
    }
}

/// What makes the chances of whole ships comparable from one position to another.
struct Units {
    free: f32,
    at_stake: f32,
    /// For each length that is searched for.
    sought: [f32; SOUGHT],
}

impl Sight {
    #[inline(always)]
    pub(super) fn describe_shots(&mut self) {
        let (frame, least) = (self.frame, self.promising * self.chances.highest);
        let chances = &self.chances.all;
        self.open_places.retain(|&place| chances[place] >= least);
        if let [place] = self.open_places[..] {
            return self.shots.push((frame.cell(place), [0.0; _]));
        }
        self.share_berths();
        self.sum_surroundings();
        self.sum_free_ships();
        let unit = |plane: &Plane| 1.0 / frame.highest(plane).max(1e-9);
        let mut units = Units {
            free: unit(&self.chances.free),
            at_stake: unit(&self.sketches.at_stake),
            sought: [0.0; _],
        };
        for nth in 0..self.sought.len() {
            units.sought[nth] = unit(&self.free[self.sought[nth]].chances);
        }
        for &place in &self.open_places {
            let features = self.features(place, &units);
            self.shots.push((frame.cell(place), features));
        }
    }

    /// Cells that get more of the berths claim more in the next round, until a plan stands out.
    #[inline(always)]
    fn share_berths(&mut self) {
        /// How much each of the two shortest ships counts.
        const WEIGHTS: [f32; 2] = [1.0, 0.4];
        /// Keeps every claim above zero.
        const FLOOR: f32 = 0.01;
        let (frame, Sketches { shares, claims, .. }) = (self.frame, &mut self.sketches);
        let sought = &self.sought[..self.sought.len().min(2)];
        for planes in shares.iter_mut() {
            planes[sought.len()..].iter_mut().for_each(|plane| frame.clear(plane));
        }
        let mut last = ROUNDS.len();
        for (plane, &index) in shares[last].iter_mut().zip(sought) {
            let ship = &self.free[index];
            for at in frame.starts() {
                plane.set(at, ship.crossing.at(at) * (1.0 / ship.most_crossing));
            }
        }
        for round in 1..=ROUNDS[ROUNDS.len() - 1] {
            for at in frame.starts() {
                let [first, second] = &shares[last];
                let claim = first.at(at) * WEIGHTS[0] + second.at(at) * WEIGHTS[1] + FLOOR;
                claims.set(at, claim.squared());
            }
            last = ROUNDS.iter().position(|&own| own == round).unwrap_or(ROUNDS.len());
            for (plane, &index) in shares[last].iter_mut().zip(sought) {
                self.free[index].share(frame, claims, plane);
            }
        }
    }

    #[inline(always)]
    fn sum_surroundings(&mut self) {
        let shortest = self.sought.first().map(|&index| &self.free[index]);
        let per_berth = shortest.map_or(0.0, |ship| 1.0 / ship.most_crossing);
        let sketches = &mut self.sketches;
        let mut first = 0;
        for (nth, rings) in NEARBY.into_iter().enumerate() {
            for at in self.frame.starts() {
                let crossing = shortest.map_or(Chunk::ZERO, |ship| ship.crossing.at(at));
                let chunk = match nth {
                    0 => sketches.board.at(at) - self.open.at(at),
                    1 => crossing * per_berth,
                    2 => (crossing * per_berth).squared().squared(),
                    3 => crossing.at_most(1.0),
                    4 => sketches.shares[ROUNDS.len() - 1][0].at(at),
                    _ => self.wounds.chances.at(at) * 2.0,
                };
                sketches.sideways[0].set(at, chunk);
            }
            sketches.sum_rings(self.frame, first, rings);
            first += rings;
        }
    }

    #[inline(always)]
    fn sum_free_ships(&mut self) {
        let Sketches { at_stake, saved, around, .. } = &mut self.sketches;
        for at in self.frame.starts() {
            let (mut stakes, mut savings) = (Chunk::ZERO, Chunk::ZERO);
            for ship in self.free.iter().filter(|ship| ship.ships > 0.0) {
                stakes = stakes + ship.chances.at(at) * ship.stake;
                savings = savings + ship.chances.at(at) * (ship.ships * ship.saving);
            }
            at_stake.set(at, stakes);
            saved.set(at, savings);
            around.set(at, self.crowd.around(self.frame, at));
        }
    }

    /// In the order of [`super::names::SHOT`].
    #[inline(always)]
    fn features(&self, place: usize, units: &Units) -> ShotFeatures {
        let Sight { wounds, chances, sketches, crowd, .. } = self;
        let wounded = wounds.chances[place].min(1.0);
        let per_highest = 1.0 / chances.highest;
        let free = chances.free[place] * units.free;
        let mut features = Writer::new();
        features.put([
            chances.all[place] * per_highest,
            chances.all[place],
            wounded,
            wounded * wounded,
            wounded.sqrt(),
            wounds.sinking[place],
            wounds.short[place],
            wounded - wounds.uncalled[place],
            wounds.per_cell_left[place],
            2.0 * wounds.per_length[place],
            chances.spoken_for[place] * per_highest,
        ]);
        features.put([
            free,
            free * free,
            sketches.at_stake[place] * units.at_stake,
            levelled(sketches.saved[place]),
            crowd.news[place] * units.free,
            0.1 * crowd.margins[place] * units.free,
            sketches.around[place],
        ]);
        for nth in 0..SOUGHT {
            match self.sought(nth) {
                Some(ship) => features.put(of_a_length(ship, place, units.sought[nth])),
                None => features.put([0.0; 8]),
            }
        }
        for shares in &sketches.shares[..ROUNDS.len()] {
            features.put([shares[0][place], shares[1][place]]);
        }
        features.put(sketches.edges[place]);
        for nearby in &sketches.nearby[..SUMS] {
            features.put([nearby[place]]);
        }
        let mut features = features.finish();
        for feature in &mut features[OF_A_MISS..] {
            *feature *= 1.0 - 0.9 * wounded;
        }
        features
    }
}

#[inline(always)]
fn of_a_length(ship: &FreeShip, place: usize, unit: f32) -> [f32; 8] {
    let (chance, detour) = (ship.chances[place] * unit, ship.detour(place));
    let per_berth = 1.0 / ship.most_crossing;
    let present = ship.ships.min(1.0);
    [
        present * chance,
        present * chance * chance,
        present * ship.crossing[place] * per_berth,
        ship.stake * chance,
        present * 4.0 * (ship.ways[0][place] * per_berth) * (ship.ways[1][place] * per_berth),
        present * levelled(detour),
        present * levelled(4.0 * detour),
        ship.stake * levelled(detour),
    ]
}
