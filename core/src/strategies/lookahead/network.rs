//! Scores a shot from its features, roughly in shots saved.
//!
//! Each unit is a weighted sum of the features times a gate, which another such sum opens or shuts.
//! So the units are linear scores, each for its own kind of position.

use super::sight::block::Block;
use super::sight::names::{OF_A_POSITION, OF_A_SHOT};
use super::sight::{Sight, softsign};
use crate::base::simd::hidden;
use crate::strategies::chunk::{CHUNK, Chunk};

pub const INPUTS: usize = OF_A_SHOT + OF_A_POSITION;
pub const UNITS: usize = 2 * CHUNK;
pub const SUMS: usize = 2 * UNITS;
/// In shots. With it, the weights of values and of gates are about as large.
pub const SCALE: f32 = 0.03;

/// A number for the value of each unit, then for the gate of each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sums(pub [Chunk; SUMS / CHUNK]);

impl Sums {
    pub fn from_fn(mut number: impl FnMut(usize) -> f32) -> Sums {
        let mut sums = Sums::default();
        for index in 0..SUMS {
            sums.0[index / CHUNK].0[index % CHUNK] = number(index);
        }
        sums
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> f32 {
        self.0[index / CHUNK].0[index % CHUNK]
    }

    #[inline(always)]
    pub fn plus(self, more: &Sums, times: f32) -> Sums {
        let (Sums([a, b, c, d]), Sums([e, f, g, h])) = (self, *more);
        Sums([a + e * times, b + f * times, c + g * times, d + h * times])
    }

    #[inline(always)]
    pub fn dot(&self, other: &Sums) -> f32 {
        let (Sums([a, b, c, d]), Sums([e, f, g, h])) = (*self, *other);
        ((a * e + b * f) + (c * g + d * h)).sum()
    }

    #[inline(always)]
    pub fn score(&self) -> f32 {
        let [value, more_values, gate, more_gates] = self.0;
        SCALE * (value * activation(gate) + more_values * activation(more_gates)).sum()
    }

    /// How the score grows with each of the sums.
    #[inline(always)]
    pub fn slopes(&self) -> Sums {
        let [value, more_values, gate, more_gates] = self.0;
        let derivative =
            |gate: Chunk| gate.map(|sum| 0.5 * SCALE / ((1.0 + sum.abs()) * (1.0 + sum.abs())));
        Sums([
            activation(gate) * SCALE,
            activation(more_gates) * SCALE,
            value * derivative(gate),
            more_values * derivative(more_gates),
        ])
    }
}

/// How far each gate is open, from 0 to 1.
#[inline(always)]
fn activation(gate: Chunk) -> Chunk {
    gate.map(|sum| 0.5 + 0.5 * softsign(sum))
}

/// The weights of each feature of a shot, then of each feature of the position.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub Vec<Sums>);

impl Network {
    pub fn zero() -> Network {
        // Hidden, or the compiler would write out every store.
        Network(vec![Sums::default(); hidden(INPUTS)])
    }

    /// Sets `sums` to those of each shot in `sight`, which has described several.
    #[inline(always)]
    pub fn sum_shots(&self, sight: &mut Sight, sums: &mut Vec<Sums>) {
        let mut position = Sums::default();
        for (weights, &feature) in self.0[OF_A_SHOT..].iter().zip(&sight.position) {
            position = position.plus(weights, feature);
        }
        sums.clear();
        while sums.len() < sight.shots.len() {
            let (block, places) = sight.block(sums.len());
            // With two shots at once, no addition waits for the one before it.
            let (pairs, rest) = places.as_chunks::<2>();
            for &pair in pairs {
                let [one, other] = self.of_places(&position, block, pair);
                sums.push(one);
                sums.push(other);
            }
            if let &[place] = rest {
                sums.push(self.of_places(&position, block, [place])[0]);
            }
        }
    }

    #[inline(always)]
    fn of_places<const N: usize>(
        &self,
        position: &Sums,
        block: &Block,
        places: [usize; N],
    ) -> [Sums; N] {
        let mut sums = [*position; N];
        let (weights, (indices, values)) = (&self.0[..OF_A_SHOT], block.features());
        for row in 0..indices.len() {
            // With no panic in the loop, the sums stay in registers.
            let weights = &weights[indices[row].min(OF_A_SHOT - 1)];
            for nth in 0..N {
                sums[nth] = sums[nth].plus(weights, values[row].0[places[nth] % CHUNK]);
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn the_slopes_are_those_of_the_score() {
        let mut rng = Rng::new(1);
        let sums = Sums::from_fn(|_| 4.0 * rng.fraction() as f32 - 2.0);
        for index in 0..SUMS {
            let unit = Sums::from_fn(|other| f32::from(other == index));
            let rise = sums.plus(&unit, 0.01).score() - sums.plus(&unit, -0.01).score();
            assert!((rise / 0.02 - sums.slopes().get(index)).abs() < 3e-4, "{index}");
        }
    }
}
