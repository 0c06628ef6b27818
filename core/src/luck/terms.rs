//! Sums over the shots of a game whose means are exactly zero, whatever the strategy: martingale
//! differences, which serve as control variates.
//!
//! Given the answers so far and the true places of the other ships, a ship is equally likely to lie
//! on each berth that is open to it. So "the shot struck it", less the share of those berths that
//! the shot crosses, has a mean of zero. So has that surprise times any weight that does not depend
//! on where this ship lies. Nor may a weight tell two ships of one shape apart by their order, for
//! some placers list them by position.
//!
//! Under a habit the same holds given the layout's kind, with each berth as likely as its weight
//! beside the other ships.
//!
//! Where ships have heads, each hit is taken to have told whether it struck a head. That is no less than
//! the strategy heard, so the argument holds. "The shot struck its head" then has terms of its own.

use super::berths::OpenBerths;
use super::outlook::{FIRST_HIT, LATER_HIT, NEAR_MISS, Outlook, SameShape, Standing};
use super::zone::Zone;
use crate::game::referee::ship_at;
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules, Spacing, Touch};

/// Each of the smallest shapes has terms of its own, and the larger ones share the last.
pub(super) const GROUPS: usize = 4;
/// Where ships have heads, the groups from this one on are for shots at those.
const FIRST_GROUP_FOR_HEADS: usize = GROUPS / 2;
pub const TERMS: usize = GROUPS * (FIRST_HIT + LATER_HIT + NEAR_MISS);

/// The terms of one group of ships.
#[derive(Clone, Copy, Default)]
struct Sums {
    first_hit: [f32; FIRST_HIT],
    later_hit: [f32; LATER_HIT],
    /// A shot beside a ship cannot hit any other, which these take out of the others' terms.
    near_miss: [f32; NEAR_MISS],
}

struct Ship {
    /// An index into the kinds.
    kind: usize,
    is_unhit: bool,
    /// The vital cells that have not been hit.
    cells_left: usize,
    /// Given the answers and the true places of the others.
    open: OpenBerths,
}

/// Follows one game after another, and sums the terms of each.
pub struct Ledger {
    /// Unless all layouts are equally likely: the kind, and each ship's weights beside the others.
    weighted: Option<(Weighting, Vec<Vec<f64>>)>,
    board: Board,
    touch: Touch,
    area: usize,
    per_cell: f32,
    has_heads: bool,
    /// Before the first shot, the smallest first.
    fresh: Vec<SameShape>,
    kinds: Vec<SameShape>,
    outlook: Outlook,
    layout: Vec<Berth>,
    ships: Vec<Ship>,
    shots: usize,
    wounded: usize,
    sums: [Sums; GROUPS],
}

impl Ledger {
    /// For the layouts of one kind of a habit.
    pub fn of_kind(rules: &Rules, weighting: &Weighting) -> Ledger {
        let rules = weighting.narrowed(rules);
        if let Some(usable) = weighting.uniform_within() {
            return Ledger::new(&rules, &usable);
        }
        let weights = vec![Vec::new(); rules.fleet().len()];
        let weighted = Some((weighting.clone(), weights));
        Ledger { weighted, ..Ledger::new(&rules, &rules.water()) }
    }

    /// For layouts that are uniform among those within `usable`.
    pub fn new(rules: &Rules, usable: &Grid) -> Ledger {
        let kind = |&(shape, ships): &_| {
            SameShape::new(shape, ships, OpenBerths::within(rules, usable, shape))
        };
        Ledger {
            weighted: None,
            board: rules.board(),
            touch: rules.touch(),
            area: rules.water_area(),
            per_cell: 1.0 / rules.board().area() as f32,
            has_heads: rules.fleet().has_heads(),
            fresh: rules.fleet().kinds().iter().rev().map(kind).collect(),
            kinds: Vec::new(),
            outlook: Outlook::default(),
            layout: Vec::new(),
            ships: Vec::new(),
            shots: 0,
            wounded: 0,
            sums: Default::default(),
        }
    }

    #[inline(always)]
    pub fn start(&mut self, layout: &[Berth]) {
        self.kinds.clone_from(&self.fresh);
        layout.clone_into(&mut self.layout);
        self.ships.clear();
        for berth in layout {
            let kind = self.kinds.partition_point(|kind| kind.shape < berth.shape());
            let mut open = self.kinds[kind].open.clone();
            for &other in layout.iter().filter(|&other| other != berth) {
                open.avoid(Zone::around(other, self.touch));
            }
            self.ships.push(Ship {
                kind,
                is_unhit: true,
                cells_left: berth.shape().vital_size(),
                open,
            });
        }
        (self.shots, self.wounded, self.sums) = (0, 0, Default::default());
        self.weigh_berths();
    }

    #[inline(never)]
    fn weigh_berths(&mut self) {
        let Some((weighting, all)) = &mut self.weighted else { return };
        for ((&place, ship), weights) in self.layout.iter().zip(&self.ships).zip(all) {
            let others = self.layout.iter().copied().filter(|&other| other != place);
            let weighted = |berth| (berth, weighting.beside(berth, others.clone()));
            ship.open.arrange(place.shape().berths(self.board).map(weighted), weights);
        }
    }

    /// How many of a ship's berths have a cell in `zone`, with each counted by how likely it is.
    #[inline(always)]
    fn meeting(&self, index: usize, zone: Zone) -> f32 {
        let open = &self.ships[index].open;
        let count = open.meeting(zone);
        let Some((_, weights)) = self.weighted.as_ref().filter(|_| count > 0) else {
            return count as f32;
        };
        open.meeting_by_weight(zone, &weights[index])
    }

    /// For each unhit ship, its length, and whether the next shot strikes it less the chance of that.
    #[inline(always)]
    pub fn first_hit_surprises(&self, cell: Cell) -> impl Iterator<Item = (usize, f32)> {
        let ships = self.ships.iter().zip(&self.layout).enumerate();
        let unhit = ships.filter(|(_, (ship, _))| ship.is_unhit);
        unhit.map(move |(index, (ship, berth))| {
            let chance = self.meeting(index, Zone::cell(cell)) / ship.open.count() as f32;
            (berth.length(), f32::from(berth.contains(cell)) - chance)
        })
    }

    /// Takes in a legal shot.
    #[inline(always)]
    pub fn fire(&mut self, cell: Cell) {
        let struck = ship_at(&self.layout, cell);
        self.outlook = Outlook::new(&mut self.kinds, cell, self.touch, self.per_cell);
        for index in 0..self.ships.len() {
            if self.ships[index].cells_left > 0 {
                self.add_terms(index, cell, struck == Some(index));
            }
        }
        self.record(cell, struck);
    }

    #[inline(always)]
    fn add_terms(&mut self, index: usize, cell: Cell, is_struck: bool) {
        let ship = &self.ships[index];
        let groups = if self.has_heads { FIRST_GROUP_FOR_HEADS } else { GROUPS };
        let group = ship.kind.min(groups - 1);
        if ship.is_unhit && self.touch != Touch::Any {
            let is_near = Spacing::new(self.touch).clash(self.layout[index], Berth::single(cell));
            let near = self.meeting(index, Zone::around(Berth::single(cell), self.touch));
            let surprise = f32::from(is_near) - near / ship.open.count() as f32;
            let weights = self.outlook.near_miss_weights(&self.kinds[ship.kind].prospect);
            add(&mut self.sums[group].near_miss, weights, surprise);
        }
        self.add_hit_terms(index, group, Zone::cell(cell), is_struck);
        if self.has_heads {
            self.add_head_terms(index, FIRST_GROUP_FOR_HEADS + group, cell, is_struck);
        }
    }

    #[inline(never)]
    fn add_head_terms(&mut self, index: usize, group: usize, cell: Cell, is_struck: bool) {
        let is_struck = is_struck && self.layout[index].is_vital(cell);
        self.add_hit_terms(index, group, Zone::head_at(cell), is_struck);
    }

    /// Adds to a `group` the surprise that the ship of this `index` meets the `shot`, or does not.
    #[inline(always)]
    fn add_hit_terms(&mut self, index: usize, group: usize, shot: Zone, is_struck: bool) {
        let ship = &self.ships[index];
        let standing = Standing {
            open: ship.open.count() as f32,
            crossing: self.meeting(index, shot),
            unshot: (self.area - self.shots) as f32 / self.area as f32,
            is_another_wounded: self.wounded > 0,
        };
        if standing.crossing == 0.0 {
            return;
        }
        let surprise = f32::from(is_struck) - standing.crossing / standing.open;
        let (sums, kind) = (&mut self.sums[group], &self.kinds[ship.kind].prospect);
        if ship.is_unhit {
            add(&mut sums.first_hit, self.outlook.first_hit_weights(kind, standing), surprise);
        } else {
            add(&mut sums.later_hit, self.outlook.later_hit_weights(standing), surprise);
        }
    }

    #[inline(always)]
    fn record(&mut self, cell: Cell, struck: Option<usize>) {
        self.shots += 1;
        let is_vital = struck.is_some_and(|ship| self.layout[ship].is_vital(cell));
        for (index, ship) in self.ships.iter_mut().enumerate() {
            if struck == Some(index) {
                ship.open.keep_crossing(cell, is_vital);
            } else if ship.cells_left > 0 {
                ship.open.avoid(Zone::cell(cell));
            }
        }
        let kept_clear = if struck.is_some() { self.touch } else { Touch::Any };
        for kind in self.kinds.iter_mut().filter(|kind| kind.unhit > 0) {
            kind.open.avoid(Zone::around(Berth::single(cell), kept_clear));
        }
        let Some(struck) = struck else { return };
        let ship = &mut self.ships[struck];
        if std::mem::take(&mut ship.is_unhit) {
            self.kinds[ship.kind].unhit -= 1;
            self.wounded += 1;
        }
        ship.cells_left -= usize::from(is_vital);
        self.wounded -= usize::from(is_vital && ship.cells_left == 0);
    }

    /// The outlook as the last shot was aimed, with the kinds, the smallest first.
    #[inline(always)]
    pub(super) fn last_outlook(&self) -> (Outlook, &[SameShape]) {
        (self.outlook, &self.kinds)
    }

    /// The sums over the shots so far.
    #[inline(always)]
    pub fn terms(&self) -> [f32; TERMS] {
        let mut terms = [0.0; TERMS];
        for (terms, sums) in terms.chunks_exact_mut(TERMS / GROUPS).zip(&self.sums) {
            terms[..FIRST_HIT].copy_from_slice(&sums.first_hit);
            terms[FIRST_HIT..][..LATER_HIT].copy_from_slice(&sums.later_hit);
            terms[FIRST_HIT + LATER_HIT..].copy_from_slice(&sums.near_miss);
        }
        terms
    }
}

/// Adds each weight times the `surprise` to the first of `sums`.
#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32], weights: [f32; N], surprise: f32) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += weight * surprise;
    }
}
