//! The scores of `density` for a fleet that is not all straight, by a walk through the berths.
//!
//! One open hit is followed at a time. Of the berths on it, only those that cover the most open hits,
//! or one fewer, are counted. With no hit to follow, all berths are counted. That finds ships as soon
//! as a weight for every berth does, and needs far fewer of them.

use crate::game::answer::Answer;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, Shape};
use crate::strategies::geometry::Adjacency;

/// How many times over a berth counts for a cell that must be hit to sink the ship. Its other cells
/// count once, for a hit there helps to find a head.
pub(super) fn vital_weight(rules: &Rules) -> u32 {
    const WITH_HEADS: u32 = 8;
    if rules.fleet().has_heads() { WITH_HEADS } else { 1 }
}

/// What a berth on an open hit counts if it covers the most open hits, and if it covers one fewer.
/// Under `labels` it must cover all of its ship's.
pub(super) fn level_weights(rules: &Rules, hit: u32) -> [u32; 2] {
    [hit, u32::from(rules.reveal() != Reveal::Labels)]
}

/// The candidates that may be shot to follow a hit. A head may be anywhere, but else they adjoin an open
/// hit or a called cell.
pub(super) fn targets(view: &View, adjacency: &Adjacency) -> Grid {
    if view.rules().fleet().has_heads() {
        return view.candidates();
    }
    let mut struck = view.open_hits();
    struck.extend(view.pending().iter().copied());
    adjacency.around(&struck, view) & view.candidates()
}

/// The open hits in the order that they are tried in: reading order, but the cells of a volley take
/// them in turn.
pub(super) fn hits_to_follow(view: &View) -> Vec<Cell> {
    let mut hits: Vec<Cell> = view.open_hits().iter().collect();
    let first = view.pending().len() % hits.len().max(1);
    hits.rotate_left(first);
    hits
}

/// What is known of the ship that an open hit struck.
pub(super) struct Wound {
    pub shape: Option<Shape>,
    /// The cells that this ship cannot use.
    pub blocked: Grid,
}

impl Wound {
    pub fn at(cell: Cell, view: &View) -> Wound {
        let hits = || view.history().iter().filter(|(_, answer)| answer.is_hit());
        let (_, told) = hits().find(|&&(hit, _)| hit == cell).expect("it is a hit");
        let mut wound = Wound { shape: None, blocked: *view.blocked() };
        if view.rules().reveal().names_every_hit() {
            let name = |answer: &Answer| (answer.shape(), answer.ship());
            wound.shape = told.shape();
            wound
                .blocked
                .extend(hits().filter(|(_, answer)| name(answer) != name(told)).map(|hit| hit.0));
        }
        wound
    }
}

/// The score of each cell, in reading order. `weights` gives those of a berth off the open hits and on
/// them, and `hit` is the factor for one more open hit.
pub(super) fn scores(view: &View, hit: u32, weights: impl Fn(Shape) -> [u32; 2]) -> Vec<u32> {
    let rules = view.rules();
    let kinds = rules.fleet().kinds().iter().zip(view.afloat_by_kind());
    let mut afloat: Vec<(Berth, [u32; 2])> = Vec::new();
    for (&(shape, _), &ships) in kinds.filter(|&(_, &ships)| ships > 0) {
        let weights = weights(shape).map(|weight| weight * u32::from(ships));
        afloat.extend(shape.berths(rules.board()).map(|berth| (berth, weights)));
    }
    let targets = targets(view, &Adjacency::new(rules));
    let followed = hits_to_follow(view)
        .into_iter()
        .find_map(|cell| on_wound(view, cell, &targets, &afloat, hit));
    let (counted, scored) = match followed {
        Some(counted) => (counted, targets),
        None => (in_open_water(view, &afloat), view.candidates()),
    };
    let mut scores = vec![0; rules.board().area()];
    for (berth, weight) in counted {
        for cell in berth.iter().filter(|&cell| scored.contains(cell)) {
            let factor = if berth.is_vital(cell) { vital_weight(rules) } else { 1 };
            scores[rules.board().index(cell)] += factor * weight;
        }
    }
    scores
}

/// The berths that count when the hit at `cell` is followed, with their weights. `None` if none of the
/// `targets` would help to sink a ship there.
fn on_wound(
    view: &View,
    cell: Cell,
    targets: &Grid,
    afloat: &[(Berth, [u32; 2])],
    hit: u32,
) -> Option<Vec<(Berth, u32)>> {
    let (wound, open_hits) = (Wound::at(cell, view), view.open_hits());
    let may_lie_at = |berth: Berth| {
        berth.contains(cell)
            && wound.shape.is_none_or(|shape| shape == berth.shape())
            && !berth.iter().any(|cell| wound.blocked.contains(cell))
            && berth.vital().any(|cell| targets.contains(cell))
    };
    let hits_in = |berth: Berth| berth.iter().filter(|&cell| open_hits.contains(cell)).count();
    let berths: Vec<_> = afloat.iter().filter(|&&(berth, _)| may_lie_at(berth)).collect();
    let most = berths.iter().map(|&&(berth, _)| hits_in(berth)).max()?;
    let levels = level_weights(view.rules(), hit);
    let weighted = |&(berth, [_, on_hits]): &(Berth, [u32; 2])| {
        Some((berth, on_hits * levels.get(most - hits_in(berth))?))
    };
    Some(berths.into_iter().filter_map(weighted).collect())
}

/// The berths that count in a search, with their weights. A called cell will find a ship that lies on it.
fn in_open_water(view: &View, afloat: &[(Berth, [u32; 2])]) -> Vec<(Berth, u32)> {
    let usable = (view.unshot() | view.hits()) - *view.blocked();
    let berths = afloat.iter().filter(|(berth, _)| berth.is_within(&usable));
    berths.map(|&(berth, [off_hits, _])| (berth, off_hits)).collect()
}
