//! The weight of a berth as a product of effects, each shared by some berths.
//!
//! Broad effects, such as that of lying along an edge, show in a dozen layouts. Narrow ones, down
//! to that of one berth, are held near 1 until there are enough layouts to show them.

use crate::rules::cell::Cell;
use crate::rules::{Berth, Board, Rules, Shape, Symmetry};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    /// It only keeps the weights of a kind of ship in scale.
    Shape(Shape),
    /// The distance of its line from the nearest edge that runs the same way. A ship that is
    /// not a line has that of the box around it from the nearest edge.
    Depth(usize),
    /// The distance of its nearer end from the edge that it points at, or else that of the box
    /// from the nearest edge that runs the other way.
    EndGap(usize),
    IsDown(bool),
    /// A shaped ship is turned as this one is, which lies in the top left corner.
    TurnedLike(Berth),
    /// The distance of a head from the nearest edge. Each head counts.
    HeadDepth(usize),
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
        matches!(
            self,
            Trait::IsDown(_)
                | Trait::TurnedLike(_)
                | Trait::Quarter(..)
                | Trait::Crosses(_)
                | Trait::Is(_)
        )
    }

    /// How far the logarithm of its effect is thought to stray from 0.
    fn deviation(self) -> f64 {
        match self {
            Trait::Shape(_) => 100.0,
            Trait::Depth(0) => 1.0,
            Trait::Depth(_) | Trait::EndGap(0) | Trait::IsDown(_) => 0.3,
            Trait::TurnedLike(_) | Trait::HeadDepth(_) => 0.3,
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
    /// Those of each kind of ship, largest first.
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
            let mut traits = broad_traits(board, berth);
            traits.push(Trait::LiesLike(Symmetry::least_image(&symmetries, berth)));
            traits.push(Trait::Is(berth));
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

/// The traits that a berth shares with many others.
fn broad_traits(board: Board, berth: Berth) -> Vec<Trait> {
    let left = berth.iter().map(Cell::column).min().unwrap_or(0);
    let top = berth.first().row();
    let (right, bottom) = (berth.far_corner().column(), berth.far_corner().row());
    let sideways = left.min(board.width() - 1 - right);
    let upright = top.min(board.height() - 1 - bottom);
    let (depth, gap) = if berth.length() == 1 || !berth.is_straight() {
        (sideways.min(upright), sideways.max(upright))
    } else if berth.is_down() {
        (sideways, upright)
    } else {
        (upright, sideways)
    };
    let orientation = if berth.is_straight() {
        Trait::IsDown(berth.is_down())
    } else {
        let to_corner = |cell: Cell| Cell::at(cell.column() - left, cell.row() - top);
        let (cells, vital) = (berth.iter().map(to_corner), berth.vital().map(to_corner));
        let in_corner = Berth::from_cells(cells.collect(), vital.collect());
        Trait::TurnedLike(in_corner.expect("it has the same shape"))
    };
    let mut traits = vec![
        Trait::Shape(berth.shape()),
        Trait::Depth(depth),
        Trait::EndGap(gap),
        orientation,
        Trait::Quarter(left + right >= board.width(), top + bottom >= board.height()),
    ];
    for head in berth.heads() {
        let sideways = head.column().min(board.width() - 1 - head.column());
        let upright = head.row().min(board.height() - 1 - head.row());
        traits.push(Trait::HeadDepth(sideways.min(upright)));
    }
    traits
}
