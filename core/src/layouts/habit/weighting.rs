//! One kind of a habit under some rules: a weight for every berth of the fleet.

use super::contact::{alongside, touch};
use super::kind::HabitKind;
use crate::base::error::{Result, refuse};
use crate::layouts::berth_table::{BerthId, ShipKind};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Fleet, Rules, Shape, Touch};

#[derive(Clone, Debug)]
pub struct Weighting {
    pub share: f64,
    pub touching: f64,
    /// For each kind of ship. It is empty if all are 1.
    alongside: Vec<f64>,
    /// For each kind of ship, in the order of [`Shape::berths`]. The heaviest of each is 1, and one on
    /// land has 0.
    pub weights: Vec<Vec<f64>>,
    board: Board,
    fleet: Fleet,
}

impl Weighting {
    pub fn new(rules: &Rules, kind: &HabitKind, share: f64) -> Result<Weighting> {
        let (board, fleet, water) = (rules.board(), rules.fleet().clone(), rules.water());
        if let Some(berth) = kind.berths.keys().find(|berth| fleet.kind_of(berth.shape()).is_none())
        {
            refuse!(
                "the habit is for another fleet: it lists {berth}, and the fleet has no ship of {}",
                berth.shape().in_words()
            );
        }
        if let Some(shape) = kind.alongside.keys().find(|&&shape| fleet.kind_of(shape).is_none()) {
            refuse!(
                "the habit is for another fleet: it has a factor for {shape}, and the fleet \
                 has no ship of {}",
                shape.in_words()
            );
        }
        let weight = |berth: Berth| if berth.is_within(&water) { kind.weight(berth) } else { 0.0 };
        let scaled = |&(shape, _): &(Shape, usize)| {
            let weights: Vec<f64> = shape.berths(board).map(weight).collect();
            let heaviest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            weights.into_iter().map(|weight| weight / heaviest).collect()
        };
        let touching = if rules.touch() == Touch::None { 1.0 } else { kind.touching };
        let shares_sides = rules.touch() == Touch::Any && touching > 0.0;
        let alongside =
            |(shape, _): &(Shape, usize)| kind.alongside.get(shape).copied().unwrap_or(1.0);
        let mut alongside: Vec<f64> = fleet.kinds().iter().map(alongside).collect();
        if !shares_sides || alongside.iter().all(|&factor| factor == 1.0) {
            alongside.clear();
        }
        Ok(Weighting {
            share,
            touching,
            alongside,
            weights: fleet.kinds().iter().map(scaled).collect(),
            board,
            fleet,
        })
    }

    pub fn uniform(rules: &Rules, share: f64) -> Weighting {
        Weighting::new(rules, &HabitKind::default(), share).expect("it lists no berth")
    }

    pub(crate) fn with_share(self, share: f64) -> Weighting {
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
        let alone = self.of(self.id(berth));
        others.into_iter().fold(alone, |weight, other| weight * self.of_pair(berth, other))
    }

    /// As [`Weighting::beside`], for berths that are numbered as in `kinds`.
    #[inline(always)]
    pub(crate) fn factor(&self, kinds: &[ShipKind], id: BerthId, others: &[BerthId]) -> f64 {
        if !self.weighs_pairs() {
            return self.of(id);
        }
        let berth = |id: &BerthId| kinds[id.kind].berths[id.number];
        let with = |other| self.of_pair(berth(&id), berth(other));
        others.iter().fold(self.of(id), |weight, other| weight * with(other))
    }

    /// Whether it matters how the ships lie to each other.
    #[inline(always)]
    pub(crate) fn weighs_pairs(&self) -> bool {
        self.touching != 1.0 || self.weighs_alongside()
    }

    #[inline(always)]
    pub(crate) fn weighs_alongside(&self) -> bool {
        !self.alongside.is_empty()
    }

    /// The factor for a ship of this `kind` that lies alongside one that is no smaller.
    #[inline]
    pub fn alongside(&self, kind: usize) -> f64 {
        self.alongside.get(kind).copied().unwrap_or(1.0)
    }

    /// The factor for two ships at these berths.
    #[inline(always)]
    pub(crate) fn of_pair(&self, a: Berth, b: Berth) -> f64 {
        if !touch(a, b) {
            return 1.0;
        }
        if !(self.weighs_alongside() && alongside(a, b)) {
            return self.touching;
        }
        self.touching * self.alongside(self.id(a).kind.max(self.id(b).kind))
    }

    /// The greatest that [`Weighting::of_pair`] can be.
    pub(crate) fn heaviest_pair(&self) -> f64 {
        (self.touching * self.alongside.iter().copied().fold(1.0, f64::max)).max(1.0)
    }

    /// As [`Weighting::of_layout`], for berths that are numbered as in `kinds`.
    pub(crate) fn of_placed(&self, kinds: &[ShipKind], placed: &[BerthId]) -> f64 {
        (0..placed.len()).map(|ship| self.factor(kinds, placed[ship], &placed[..ship])).product()
    }

    /// In proportion to its chance within the kind.
    pub(crate) fn of_layout(&self, layout: &[Berth]) -> f64 {
        let each = |(index, &berth)| self.beside(berth, layout[..index].iter().copied());
        layout.iter().enumerate().map(each).product()
    }

    /// Rules with just the layouts of `rules` that the factor for touching allows.
    pub(crate) fn narrowed(&self, rules: &Rules) -> Rules {
        if self.touching == 0.0 { rules.clone().with_touch(Touch::None) } else { rules.clone() }
    }

    /// Every berth with its weight.
    pub fn berths(&self) -> impl Iterator<Item = (Berth, f64)> {
        let berths = self.fleet.kinds().iter().flat_map(|(shape, _)| shape.berths(self.board));
        berths.zip(self.weights.iter().flatten().copied())
    }

    /// Some cells, if the kind is uniform over the layouts of the [narrowed](Weighting::narrowed)
    /// rules within them.
    pub(crate) fn uniform_within(&self) -> Option<Grid> {
        let used = self.berths().filter(|&(_, weight)| weight > 0.0);
        let cells: Grid = used.flat_map(|(berth, _)| berth.iter()).collect();
        let is_flat =
            self.berths().all(|(berth, weight)| weight == f64::from(berth.is_within(&cells)));
        (is_flat && (self.touching == 0.0 || !self.weighs_pairs())).then_some(cells)
    }
}
