//! Exact draws from one kind of a habit, by rejection sampling.
//!
//! Each ship is drawn by its weights. An attempt ends at a clash, and otherwise goes on with a
//! chance in proportion to the factors for the ships that the new one touches.

use super::contact::{alongside, touch};
use super::weighting::Weighting;
use crate::base::rng::Rng;
use crate::rules::{Berth, Rules, Spacing};

/// A categorical distribution: it draws an index in proportion to its weight.
#[derive(Clone)]
pub struct WeightedIndex {
    /// The sum of the weights up to each.
    sums: Vec<f64>,
}

impl WeightedIndex {
    pub fn new(weights: impl IntoIterator<Item = f64>) -> WeightedIndex {
        let mut sum = 0.0;
        let mut sums = Vec::new();
        for weight in weights {
            sum += weight;
            sums.push(sum);
        }
        WeightedIndex { sums }
    }

    fn total(&self) -> f64 {
        self.sums.last().copied().unwrap_or(0.0)
    }

    /// Some weight must be above 0. With only one, it takes nothing from `rng`.
    pub fn draw(&self, rng: &mut Rng) -> usize {
        if self.sums.len() == 1 {
            return 0;
        }
        self.index_at(rng.fraction())
    }

    /// The index that is drawn by this `fraction` of the total weight.
    pub(super) fn index_at(&self, fraction: f64) -> usize {
        let drawn = fraction * self.total();
        self.sums.partition_point(|&sum| sum <= drawn)
    }
}

/// How one ship is drawn.
pub(super) struct ShipDraw {
    pub berths: Vec<Berth>,
    pub distribution: WeightedIndex,
    /// The chance of going on, by the number of earlier ships that this one touches.
    pub going_on: Vec<f64>,
    /// A further chance, by the number that it lies alongside. It is empty if that does not matter.
    going_on_alongside: Vec<f64>,
}

pub struct WeightedRedraw {
    pub(super) ships: Vec<ShipDraw>,
    pub(super) spacing: Spacing,
}

impl WeightedRedraw {
    /// `None` if some ship has no berth with any weight.
    pub fn new(rules: &Rules, weighting: &Weighting) -> Option<WeightedRedraw> {
        let mut ships = Vec::new();
        for (kind, &(shape, twins)) in rules.fleet().kinds().iter().enumerate() {
            // A straight ship has two long sides, and the earlier ships are no shorter.
            let sides =
                if rules.fleet().is_straight() && shape.size() > 1 { 2 } else { usize::MAX };
            for _ in 0..twins {
                ships.push(ShipDraw {
                    berths: shape.berths(rules.board()).collect(),
                    distribution: WeightedIndex::new(weighting.weights[kind].iter().copied()),
                    going_on: going_on(weighting.touching, ships.len()),
                    going_on_alongside: match weighting.alongside(kind) {
                        1.0 => Vec::new(),
                        factor => going_on(factor, ships.len().min(sides)),
                    },
                });
            }
        }
        let all_fit = ships.iter().all(|ship| ship.distribution.total() > 0.0);
        all_fit.then_some(WeightedRedraw { ships, spacing: Spacing::new(rules.touch()) })
    }

    /// Whether a layout takes no more than about so many `attempts`. It goes by a fixed stream.
    pub fn succeeds_within(&self, attempts: usize) -> bool {
        const WANTED: usize = 8;
        let mut rng = Rng::new(0);
        let mut layout = vec![Berth::default(); self.ships.len()];
        (0..WANTED * attempts)
            .filter(|_| self.attempt(&mut rng, &mut layout))
            .nth(WANTED - 1)
            .is_some()
    }

    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) {
        while !self.attempt(rng, layout) {}
    }

    fn attempt(&self, rng: &mut Rng, layout: &mut [Berth]) -> bool {
        for (index, ship) in self.ships.iter().enumerate() {
            let berth = ship.berths[ship.distribution.draw(rng)];
            let earlier = &layout[..index];
            if earlier.iter().any(|&other| self.spacing.clash(other, berth)) {
                return false;
            }
            let count = |lie_so: fn(Berth, Berth) -> bool| {
                earlier.iter().filter(|&&other| lie_so(other, berth)).count()
            };
            let mut chance = ship.going_on[count(touch)];
            if !ship.going_on_alongside.is_empty() {
                chance *= ship.going_on_alongside[count(alongside)];
            }
            if chance < 1.0 && rng.fraction() >= chance {
                return false;
            }
            layout[index] = berth;
        }
        true
    }
}

/// The powers of `factor` up to the `most`, scaled so that the highest is 1.
fn going_on(factor: f64, most: usize) -> Vec<f64> {
    let ratio = if factor > 1.0 { 1.0 / factor } else { factor };
    let powers = std::iter::successors(Some(1.0), |power| Some(power * ratio));
    let mut chances: Vec<f64> = powers.take(most + 1).collect();
    if factor > 1.0 {
        chances.reverse();
    }
    chances
}
