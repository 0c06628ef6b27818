//! One kind of a habit under some rules: a weight for every berth of the fleet.

use super::kind::HabitKind;
use crate::base::error::{Result, refuse};
use crate::layouts::berth_table::{BerthId, ShipKind};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Fleet, Rules, Shape, Spacing, Touch};

#[derive(Clone, Debug)]
pub struct Weighting {
    pub share: f64,
    pub touching: f64,
    /// For each kind of ship, in the order of [`Shape::berths`]. The heaviest of each is 1, and one on
    /// land has 0.
    pub weights: Vec<Vec<f64>>,
    board: Board,
    fleet: Fleet,
}

/// Whether two ships that do not overlap touch, even at a corner.
#[inline(always)]
pub fn touch(a: Berth, b: Berth) -> bool {
    Spacing::new(Touch::None).clash(a, b)
}

pub fn touching_pairs(layout: &[Berth]) -> usize {
    let earlier =
        |(index, &berth)| layout[..index].iter().filter(move |&&other| touch(berth, other));
    layout.iter().enumerate().flat_map(earlier).count()
}

impl Weighting {
    pub fn new(rules: &Rules, kind: &HabitKind, share: f64) -> Result<Weighting> {
        let (board, fleet, water) = (rules.board(), rules.fleet().clone(), rules.water());
        if let Some(berth) = kind.berths.keys().find(|berth| fleet.kind_of(berth.shape()).is_none())
        {
            refuse!(
                "the habit lists {berth}, and the fleet has no ship of {}",
                berth.shape().in_words()
            );
        }
        let weight = |berth: Berth| if berth.is_within(&water) { kind.weight(berth) } else { 0.0 };
        let scaled = |&(shape, _): &(Shape, usize)| {
            let weights: Vec<f64> = shape.berths(board).map(weight).collect();
            let heaviest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            weights.into_iter().map(|weight| weight / heaviest).collect()
        };
        let touching = if rules.touch() == Touch::None { 1.0 } else { kind.touching };
        Ok(Weighting {
            share,
            touching,
            weights: fleet.kinds().iter().map(scaled).collect(),
            board,
            fleet,
        })
    }

    pub fn uniform(rules: &Rules, share: f64) -> Weighting {
        Weighting::new(rules, &HabitKind::default(), share).expect("it lists no berth")
    }

    pub fn with_share(self, share: f64) -> Weighting {
        Weighting { share, ..self }
    }

    #[inline(always)]
    pub fn of(&self, id: BerthId) -> f64 {
        self.weights[id.kind][id.number]
    }

    /// The place among the weights of a berth that some ship of the fleet may have.
    #[inline]
    pub fn id(&self, berth: Berth) -> BerthId {
        let kind = self.fleet.kind_of(berth.shape()).expect("the fleet has such a ship");
        BerthId { kind, number: berth.number_on(self.board) }
    }

    /// What a ship at `berth` multiplies the weight of a layout of the `others` by.
    #[inline]
    pub fn beside(&self, berth: Berth, others: impl IntoIterator<Item = Berth>) -> f64 {
        let touched = others.into_iter().filter(|&other| touch(berth, other));
        touched.fold(self.of(self.id(berth)), |weight, _| weight * self.touching)
    }

    /// As [`Weighting::beside`], for berths that are numbered as in `kinds`.
    #[inline(always)]
    pub(crate) fn factor(&self, kinds: &[ShipKind], id: BerthId, others: &[BerthId]) -> f64 {
        if self.touching == 1.0 {
            return self.of(id);
        }
        let berth = |id: &BerthId| kinds[id.kind].berths[id.number];
        let touched = others.iter().filter(|other| touch(berth(&id), berth(other)));
        touched.fold(self.of(id), |weight, _| weight * self.touching)
    }

    /// As [`Weighting::of_layout`], for berths that are numbered as in `kinds`.
    pub(crate) fn of_placed(&self, kinds: &[ShipKind], placed: &[BerthId]) -> f64 {
        (0..placed.len()).map(|ship| self.factor(kinds, placed[ship], &placed[..ship])).product()
    }

    /// In proportion to its chance within the kind.
    pub fn of_layout(&self, layout: &[Berth]) -> f64 {
        let each = |(index, &berth)| self.beside(berth, layout[..index].iter().copied());
        layout.iter().enumerate().map(each).product()
    }

    /// Rules with just the layouts of `rules` that the factor for touching allows.
    pub fn narrowed(&self, rules: &Rules) -> Rules {
        if self.touching == 0.0 { rules.clone().with_touch(Touch::None) } else { rules.clone() }
    }

    /// Every berth with its weight.
    pub fn berths(&self) -> impl Iterator<Item = (Berth, f64)> {
        let berths = self.fleet.kinds().iter().flat_map(|(shape, _)| shape.berths(self.board));
        berths.zip(self.weights.iter().flatten().copied())
    }

    /// Some cells, if the kind is uniform over the layouts of the [narrowed](Weighting::narrowed)
    /// rules within them.
    pub fn uniform_within(&self) -> Option<Grid> {
        let used = self.berths().filter(|&(_, weight)| weight > 0.0);
        let cells: Grid = used.flat_map(|(berth, _)| berth.iter()).collect();
        let is_flat =
            self.berths().all(|(berth, weight)| weight == f64::from(berth.is_within(&cells)));
        (is_flat && [0.0, 1.0].contains(&self.touching)).then_some(cells)
    }
}
