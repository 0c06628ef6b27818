//! The berths of one kind, for ships that cannot be summed along rows and columns.

use super::feature_map::{FeatureMap, Frame};
use crate::rules::Berth;

#[derive(Default)]
pub(super) struct BerthList {
    size: usize,
    /// The places of each berth's cells, end to end.
    places: Vec<u16>,
    pub weights: Vec<f32>,
}

impl BerthList {
    /// For ships of `size` cells.
    pub fn new(size: usize) -> BerthList {
        BerthList { size, ..Default::default() }
    }

    pub fn clear(&mut self) {
        self.places.clear();
        self.weights.clear();
    }

    pub fn push(&mut self, frame: Frame, berth: Berth, weight: f32) {
        self.places.extend(berth.iter().map(|cell| frame.place(cell) as u16));
        self.weights.push(weight);
    }

    /// For each berth, the sum of `map` over its cells.
    pub fn sums(&self, map: &FeatureMap) -> Vec<f32> {
        let sum = |places: &[u16]| places.iter().map(|&place| map[usize::from(place)]).sum();
        self.places.chunks_exact(self.size).map(sum).collect()
    }

    /// Sets each cell of `map` to the sum of the `amounts` of the berths that cross it.
    pub fn spread(&self, frame: Frame, amounts: &[f32], map: &mut FeatureMap) {
        frame.clear(map);
        for (places, amount) in self.places.chunks_exact(self.size).zip(amounts) {
            for &place in places {
                map[usize::from(place)] += amount;
            }
        }
    }
}
