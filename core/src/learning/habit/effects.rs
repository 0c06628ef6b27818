//! The weight of a berth as a product of effects, each shared by some berths.
//!
//! Broad effects, such as that of lying along an edge, show in a dozen layouts. Narrow ones, down
//! to that of one berth, are held near 1 until there are enough layouts to show them.

use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Symmetry};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    /// It only keeps the weights of a length in scale.
    Length(usize),
    /// The distance of its line from the nearest edge that runs the same way.
    Depth(usize),
    /// The distance of its nearer end from the edge that it points at.
    EndGap(usize),
    IsDown(bool),
    /// The quarter of the board in which its middle lies.
    Quarter(bool, bool),
    Crosses(Cell),
    /// It crosses this cell, or an image of it. Each such cell counts.
    CrossesLike(Cell),
    /// It is this berth, or an image of it.
    LiesLike(Berth),
    Is(Berth),
}

impl Trait {
    /// Whether a berth may lose it when the board is turned.
    fn is_one_sided(self) -> bool {
        matches!(self, Trait::IsDown(_) | Trait::Quarter(..) | Trait::Crosses(_) | Trait::Is(_))
    }

    /// How far the logarithm of its effect is thought to stray from 0.
    fn deviation(self) -> f64 {
        match self {
            Trait::Length(_) => 100.0,
            Trait::Depth(0) => 1.0,
            Trait::Depth(_) | Trait::EndGap(0) | Trait::IsDown(_) => 0.3,
            Trait::CrossesLike(_) => 0.15,
            Trait::EndGap(_) | Trait::Quarter(..) => 0.1,
            Trait::LiesLike(_) | Trait::Is(_) => 0.04,
            Trait::Crosses(_) => 0.025,
        }
    }
}

pub(crate) struct BerthEffect {
    /// Indices into [`Effects::berths`], each with the times that the effect applies to it.
    pub berths: Vec<(usize, f64)>,
    pub deviation: f64,
    pub is_one_sided: bool,
}

pub(crate) struct Effects {
    /// Those of each length, longest first.
    pub berths: Vec<Berth>,
    pub all: Vec<BerthEffect>,
}

impl Effects {
    pub fn new(rules: &Rules) -> Effects {
        let board = rules.board();
        let symmetries = Symmetry::all(rules);
        let shapes = rules.fleet().kinds().iter().map(|&(shape, _)| shape);
        let berths: Vec<Berth> = shapes.flat_map(|shape| rules.berths(shape)).collect();
        let mut sharing: BTreeMap<Trait, Vec<usize>> = BTreeMap::new();
        for (index, &berth) in berths.iter().enumerate() {
            let (first, last) = (berth.first(), berth.last());
            let sideways = first.column().min(board.width() - 1 - last.column());
            let upright = first.row().min(board.height() - 1 - last.row());
            let (depth, gap) = match (berth.length(), berth.is_down()) {
                (1, _) => (sideways.min(upright), sideways.max(upright)),
                (_, true) => (sideways, upright),
                (_, false) => (upright, sideways),
            };
            let is_right = first.column() + last.column() >= board.width();
            let traits = [
                Trait::Length(berth.length()),
                Trait::Depth(depth),
                Trait::EndGap(gap),
                Trait::IsDown(berth.is_down()),
                Trait::Quarter(is_right, first.row() + last.row() >= board.height()),
                Trait::LiesLike(Symmetry::least_image(&symmetries, berth)),
                Trait::Is(berth),
            ];
            let crossings = berth.iter().flat_map(|cell| {
                let image = Symmetry::least_image(&symmetries, Berth::single(cell));
                [Trait::Crosses(cell), Trait::CrossesLike(image.first())]
            });
            for shared in traits.into_iter().chain(crossings) {
                sharing.entry(shared).or_default().push(index);
            }
        }
        let effect = |(shared, berths): (Trait, Vec<usize>)| BerthEffect {
            berths: berths
                .chunk_by(|a, b| a == b)
                .map(|same| (same[0], same.len() as f64))
                .collect(),
            deviation: shared.deviation(),
            is_one_sided: shared.is_one_sided(),
        };
        Effects { berths, all: sharing.into_iter().map(effect).collect() }
    }
}
