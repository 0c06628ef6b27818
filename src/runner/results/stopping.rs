//! When a run may stop early.

use super::Results;
use super::basis::Basis;
use super::goal::Until;
use super::summary::Summary;
use super::tally::pairs;
use crate::base::game_numbers::GameNumbers;

const FIRST_LOOK: u64 = 128;

/// The first look at or after `game`. Looks are 3% to 6% apart, whatever the threads.
pub(crate) fn next_look(game: u64) -> u64 {
    let game = game.max(FIRST_LOOK);
    game.next_multiple_of(1 << (game.ilog2() - 4))
}

/// The parts of `games` that each end at a look, or with the last game.
pub(crate) fn between_looks(games: GameNumbers) -> Vec<GameNumbers> {
    let (mut first, end) = (games.first, games.first + games.count as u64);
    let mut parts = Vec::new();
    while first < end {
        let next = end.min(next_look(first) + 1);
        parts.push(GameNumbers::consecutive(first, (next - first) as usize));
        first = next;
    }
    parts
}

impl Until {
    pub fn is_set(self) -> bool {
        self != Until::default()
    }

    pub fn is_met(self, results: &Results) -> bool {
        let precise = |precision| widest_half_width(results) <= precision;
        let mut pairs = pairs(results.strategies.len());
        let decided = |margin| pairs.all(|(a, b)| verdict(results, a, b, margin) != Verdict::Open);
        self.is_set() && self.precision.is_none_or(precise) && self.margin.is_none_or(decided)
    }

    /// A guess at the games needed, for a progress bar.
    pub fn expected_games(self, results: &Results) -> u64 {
        if !self.is_set() {
            return results.games_due();
        }
        let games = results.tally.games as f64;
        let for_precision =
            self.precision.map(|goal| games * (widest_half_width(results) / goal).powi(2));
        let for_pair = |a, b, margin: f64| {
            let (low, high) = pair_interval(results, a, b)?;
            let gap = ((low + high) / 2.0).abs();
            Some(games * ((high - low) / 2.0 / gap.max(margin - gap)).powi(2))
        };
        let pairs = pairs(results.strategies.len());
        let for_pairs = pairs.filter_map(|(a, b)| for_pair(a, b, self.margin?));
        (for_pairs.chain(for_precision).fold(games, f64::max) as u64).min(results.games_due())
    }
}

fn widest_half_width(results: &Results) -> f64 {
    // Where all games are alike, the rule of three bounds the share of others that were missed.
    let unseen = 3.0 * results.spread() / results.tally.games.max(1) as f64;
    let half_width = |summary: &Summary| match summary.basis {
        Basis::Part => f64::INFINITY,
        _ => summary.best_estimate().and_then(|mean| mean.half_width()).unwrap_or(unseen),
    };
    results.summaries().iter().map(half_width).fold(0.0, f64::max)
}

/// The interval that the results show for a pair. It is sequential unless a list was played once.
fn pair_interval(results: &Results, a: usize, b: usize) -> Option<(f64, f64)> {
    if results.was_stopped() {
        results.sequential_estimate(a, b)?.interval()
    } else {
        results.difference_of(&results.summaries(), a, b)?.interval()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Apart,
    WithinMargin,
    Open,
}

impl Verdict {
    /// Given the `interval` of a difference.
    pub fn of(interval: Option<(f64, f64)>, margin: f64) -> Verdict {
        match interval {
            Some((low, high)) if low > 0.0 || high < 0.0 => Verdict::Apart,
            Some((low, high)) if low > -margin && high < margin => Verdict::WithinMargin,
            _ => Verdict::Open,
        }
    }
}

pub(crate) fn verdict(results: &Results, a: usize, b: usize, margin: f64) -> Verdict {
    Verdict::of(pair_interval(results, a, b), margin)
}
