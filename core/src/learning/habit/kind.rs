//! Fits one kind to layouts, by how well it predicts each ship from the others of its layout.
//!
//! This is maximum pseudo-likelihood, with a normal prior on the logarithm of each effect, solved
//! by coordinate ascent. It needs no sum over all layouts, and comes to the true weights as the
//! layouts grow.

use super::effects::Effects;
use crate::layouts::habit::{HabitKind, touch};
use crate::rules::MAX_SHIPS;
use crate::rules::{Berth, Rules, Spacing};

/// Of the logarithm of the factor for touching.
const TOUCHING_DEVIATION: f64 = 1.5;
/// Each pair that touches is seen from both its ships.
const TIMES_SEEN: f64 = 2.0;
/// Passes over the effects in one step.
const SWEEPS: usize = 4;
/// Stands for the ships touched by a berth that the others rule out.
const RULED_OUT: u8 = u8::MAX;

/// One ship of a layout, and where else it might have lain.
pub(crate) struct ShipChoice {
    /// The first index of the berths of its shape, and the index of the one that it lies on.
    first: usize,
    chosen: usize,
    /// For each berth of its shape, how many of the other ships it touches.
    touched: Vec<u8>,
}

impl ShipChoice {
    pub fn all(rules: &Rules, effects: &Effects, layout: &[Berth]) -> Vec<ShipChoice> {
        let spacing = Spacing::new(rules.touch());
        let choice = |&ship: &Berth| {
            let others = || layout.iter().copied().filter(move |&other| other != ship);
            let first = effects.berths.partition_point(|berth| berth.shape() > ship.shape());
            let alike =
                effects.berths[first..].iter().take_while(|berth| berth.shape() == ship.shape());
            let touched = |&berth: &Berth| {
                if others().any(|other| spacing.clash(berth, other)) {
                    return RULED_OUT;
                }
                others().filter(|&other| touch(berth, other)).count() as u8
            };
            let chosen =
                first + alike.clone().position(|&berth| berth == ship).expect("it is legal");
            ShipChoice { first, chosen, touched: alike.map(touched).collect() }
        };
        layout.iter().map(choice).collect()
    }
}

/// How far a fit may stray from uniform.
#[derive(Clone, Copy)]
pub struct Prior {
    /// It scales the deviation of every effect.
    pub scale: f64,
    /// Whether it may tell one side of the board from another.
    pub tells_sides: bool,
}

#[derive(Clone)]
pub(crate) struct KindFit {
    /// The logarithm of each effect, and the weights of the berths that follow from those.
    effects: Vec<f64>,
    weights: Vec<f64>,
    log_touching: f64,
}

/// What the layouts show, beside what a fit expects of them.
struct Occurrences {
    /// For each berth, how often a ship lay there, and how often it would for each unit of weight.
    seen: Vec<f64>,
    exposure: Vec<f64>,
    /// The ships touched less those expected, and the variance of that.
    surplus: f64,
    variance: f64,
}

impl KindFit {
    pub fn uniform(effects: &Effects) -> KindFit {
        let weights = vec![1.0; effects.berths.len()];
        KindFit { effects: vec![0.0; effects.all.len()], weights, log_touching: 0.0 }
    }

    /// One step towards the best fit to `layouts`, each of which counts by its part.
    pub fn improve<'a>(
        &mut self,
        effects: &Effects,
        layouts: impl Iterator<Item = (&'a [ShipChoice], f64)>,
        Prior { scale, tells_sides }: Prior,
    ) {
        let tally = self.tally(layouts);
        let (surplus, variance) = (tally.surplus / TIMES_SEEN, tally.variance / TIMES_SEEN);
        self.log_touching += step(surplus, variance, self.log_touching, TOUCHING_DEVIATION * scale);
        for _ in 0..SWEEPS {
            for (effect, logarithm) in effects.all.iter().zip(&mut self.effects) {
                if effect.is_one_sided && !tells_sides {
                    continue;
                }
                let (mut surplus, mut variance) = (0.0, 0.0);
                for &(berth, times) in &effect.berths {
                    let expected = tally.exposure[berth] * self.weights[berth];
                    surplus += times * (tally.seen[berth] - expected);
                    variance += times * times * expected;
                }
                let change = step(surplus, variance, *logarithm, effect.deviation * scale);
                *logarithm += change;
                for &(berth, times) in &effect.berths {
                    self.weights[berth] *= libm::exp(times * change);
                }
            }
        }
    }

    fn tally<'a>(&self, layouts: impl Iterator<Item = (&'a [ShipChoice], f64)>) -> Occurrences {
        // The factor for touching so many ships. It stays 0 for `RULED_OUT`.
        let mut powers = [0.0; RULED_OUT as usize + 1];
        for (touched, power) in (0..).zip(&mut powers[..MAX_SHIPS]) {
            *power = libm::exp(self.log_touching * f64::from(touched));
        }
        let zeros = vec![0.0; self.weights.len()];
        let mut tally =
            Occurrences { seen: zeros.clone(), exposure: zeros, surplus: 0.0, variance: 0.0 };
        for (choices, part) in layouts {
            for ShipChoice { first, chosen, touched } in choices {
                let (mut total, mut sum, mut squares) = (0.0, 0.0, 0.0);
                for (weight, &touched) in self.weights[*first..].iter().zip(touched) {
                    let (weight, touched) =
                        (weight * powers[usize::from(touched)], f64::from(touched));
                    total += weight;
                    sum += weight * touched;
                    squares += weight * touched * touched;
                }
                let (mean, per_weight) = (sum / total, part / total);
                for (exposure, &touched) in tally.exposure[*first..].iter_mut().zip(touched) {
                    *exposure += per_weight * powers[usize::from(touched)];
                }
                tally.seen[*chosen] += part;
                tally.surplus += part * (f64::from(touched[chosen - first]) - mean);
                tally.variance += part * (squares / total - mean * mean);
            }
        }
        tally
    }

    pub fn to_kind(&self, effects: &Effects, share: f64) -> HabitKind {
        let mut weights: Vec<(Berth, f64)> =
            effects.berths.iter().copied().zip(self.weights.iter().copied()).collect();
        for alike in weights.chunk_by_mut(|(a, _), (b, _)| a.shape() == b.shape()) {
            let mean = alike.iter().map(|(_, weight)| weight).sum::<f64>() / alike.len() as f64;
            alike.iter_mut().for_each(|(_, weight)| *weight /= mean);
        }
        let touching = libm::exp(self.log_touching);
        HabitKind { share, touching, ..HabitKind::of_berths(weights) }.rounded()
    }
}

/// Newton's step for a `logarithm` that is thought to be within about `deviation` of 0, given the
/// `surplus` of what was seen over what was expected, and its `variance`.
pub(crate) fn step(surplus: f64, variance: f64, logarithm: f64, deviation: f64) -> f64 {
    let precision = 1.0 / (deviation * deviation);
    ((surplus - precision * logarithm) / (variance + precision)).clamp(-1.0, 1.0)
}
