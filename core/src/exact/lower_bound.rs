//! A mean that no strategy can beat against uniform layouts.
//!
//! It is a bound for an easier game, in which the seeker is shown every ship but one. The seeker must
//! still sink the ships that were shown. The hidden one is equally likely on each berth that they
//! leave, and the seeker fires a fixed sequence of cells until it is hit. The berths that cross one
//! of those cells cannot all end soon after it, since each needs answers of its own. The bound gives
//! every berth the earliest end that is left, as if no berth crossed two of the cells.

use super::optimum::check_single_shots;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::layouts::{Dealer, Placer};
use crate::rules::{Berth, Rules, Shape};
use std::cmp::Reverse;

/// The chance that a bound from [`lower_bound`] holds.
pub const CONFIDENCE: f64 = 0.999;
/// The layouts that it averages over, and the others that choose the kind of ship to hide.
pub const LAYOUTS: u64 = 50_000;
const PILOT_LAYOUTS: u64 = 100;

/// Averages the bound over layouts that are drawn with `seed`, and takes off what the sample may err by.
pub fn lower_bound(rules: &Rules, seed: u64, control: &Control) -> Result<f64> {
    check_single_shots(rules)?;
    let dealer = Dealer::unless_stopped(rules, &Placer::Uniform, Simd::chosen()?, &control.stop)?;
    let mut rng = Rng::new(seed);
    let mut game = OneHiddenShip::new(rules);
    let mut pilot = vec![0.0; rules.fleet().kinds().len()];
    for number in 1..=PILOT_LAYOUTS {
        let layout = dealer.layout(seed, LAYOUTS + number);
        for (kind, sum) in pilot.iter_mut().enumerate() {
            *sum += game.bound(&layout, any_of_kind(rules, &layout, kind, &mut rng));
        }
    }
    let hardest = (0..pilot.len()).max_by(|&a, &b| pilot[a].total_cmp(&pilot[b])).unwrap_or(0);
    let mut bounds = Vec::new();
    dealer.deal_each(seed, LAYOUTS, |layout| {
        bounds.push(game.bound(layout, any_of_kind(rules, layout, hardest, &mut rng)));
        control.stop.check()
    })?;
    let fewest_shots = rules.fleet().vital_area() as f64;
    let range = rules.water_area() as f64 - fewest_shots;
    Ok(mean_at_least(&bounds, range).max(fewest_shots))
}

/// Ships of one kind may be listed by their places, so a fixed one of them would be no fair draw.
fn any_of_kind(rules: &Rules, layout: &[Berth], kind: usize, rng: &mut Rng) -> usize {
    let (shape, ships) = rules.fleet().kinds()[kind];
    let mut alike = (0..layout.len()).filter(|&ship| layout[ship].shape() == shape);
    alike.nth(rng.index(ships)).expect("the layout has every ship")
}

/// The empirical Bernstein bound of Maurer and Pontil, for independent values within some `range`.
/// It assumes nothing else of their distribution.
fn mean_at_least(values: &[f64], range: f64) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    let variance = squares / (count - 1.0);
    let log = libm::log(2.0 / (1.0 - CONFIDENCE));
    mean - (2.0 * variance * log / count).sqrt() - 7.0 * range * log / (3.0 * (count - 1.0))
}

/// Of the berths that one shot hits first, the most that can end after just so many `wasted` shots,
/// which are those that hit nothing vital.
fn most_endings(shape: Shape, wasted: usize, most_per_head: usize) -> usize {
    if shape.has_heads() {
        // Each shot between the first and the last hits or misses, and the last is at a head.
        let between = (shape.vital_size() + wasted).saturating_sub(2);
        return most_per_head.saturating_mul(2_usize.saturating_pow(between as u32));
    }
    // The orders of the misses and the hits between the first hit and the last.
    let hits_between = shape.size().saturating_sub(2);
    (1..=wasted).fold(1, |orders, miss| orders * (hits_between + miss) / miss)
}

/// The easier game, with its working space.
pub(super) struct OneHiddenShip<'a> {
    rules: &'a Rules,
    /// For each kind of ship.
    berths: Vec<Vec<Berth>>,
    /// For each cell, the open berths that cross it, and those to which it is vital.
    crossing: Vec<usize>,
    vital_to: Vec<usize>,
    /// By a number of shots, the most berths that can end with that one.
    ends: Vec<usize>,
}

impl<'a> OneHiddenShip<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let kinds = rules.fleet().kinds().iter();
        let berths = kinds.map(|&(shape, _)| rules.berths(shape).collect()).collect();
        OneHiddenShip { rules, berths, crossing: vec![], vital_to: vec![], ends: vec![] }
    }

    /// No seeker who is shown all of `layout` but the ship at index `hidden` has a lower mean.
    pub fn bound(&mut self, layout: &[Berth], hidden: usize) -> f64 {
        let shape = layout[hidden].shape();
        let open = self.count_open_berths(layout, hidden);
        let most_per_head = self.vital_to.iter().copied().max().unwrap_or(0);
        self.crossing.sort_unstable_by_key(|&berths| Reverse(berths));
        self.ends.clear();
        for (misses, &crossing) in self.crossing.iter().enumerate() {
            let (mut left, mut wasted) = (crossing, 0);
            while left > 0 {
                let end = misses + shape.vital_size() + wasted;
                let ending = most_endings(shape, wasted, most_per_head).min(left);
                self.ends.resize(self.ends.len().max(end + 1), 0);
                self.ends[end] += ending;
                left -= ending;
                wasted += 1;
            }
        }
        let (mut left, mut total) = (open, 0);
        for (end, &room) in self.ends.iter().enumerate() {
            total += end * room.min(left);
            left -= room.min(left);
        }
        let shown = self.rules.fleet().vital_area() - shape.vital_size();
        shown as f64 + total as f64 / open as f64
    }

    /// Counts the berths that the other ships leave, in all and for each cell.
    fn count_open_berths(&mut self, layout: &[Berth], hidden: usize) -> usize {
        let (rules, board) = (self.rules, self.rules.board());
        let mut free = rules.water();
        for ship in (0..layout.len()).filter(|&ship| ship != hidden) {
            free -= layout[ship].claim(rules.touch());
        }
        for counts in [&mut self.crossing, &mut self.vital_to] {
            counts.clear();
            counts.resize(board.area(), 0);
        }
        let kind = rules.fleet().kind_of(layout[hidden].shape()).expect("the fleet has that ship");
        let mut open = 0;
        for berth in self.berths[kind].iter().filter(|berth| berth.is_within(&free)) {
            open += 1;
            berth.iter().for_each(|cell| self.crossing[board.index(cell)] += 1);
            berth.vital().for_each(|cell| self.vital_to[board.index(cell)] += 1);
        }
        open
    }
}
