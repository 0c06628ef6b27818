//! `robust`: it expects the hider's best habit, and shoots with enough randomness that no layout is
//! much worse for it than another.
//!
//! Most of the randomness is a bonus for whole blocks of the board, which changes the order of the
//! search and keeps its lattice. All bonuses are roughly in shots.

use super::belief::{BeliefTables, has_room};
use super::cache::cached;
use super::engine::plain::one_by_one;
use super::lookahead::scorer::Scorer;
use super::lookahead::weights::Weights;
use super::strategy::{Context, Expectation, Nature, Strategy};
use super::targeter::Targeter;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::{Board, Rules};

/// A bonus may choose a cell that has only this share of the best chance.
const PROMISING: f32 = 0.2;
const BLOCK_SIDE: usize = 4;
/// The greatest bonuses that last for a game.
const FOR_A_BLOCK: f32 = 0.31;
const FOR_A_CELL: f32 = 0.06;
/// Ships that touch mislead a shooter that always finishes them alike, so there those count more.
const IN_A_FINISH: f32 = 2.0;
/// In a hunt, bonuses count this many times the share of the fleet that is afloat, up to once.
const FADING: f32 = 1.5;
/// The greatest bonuses for one shot.
const NOISE_IN_HUNT: f32 = 0.06;
const NOISE_IN_FINISH: f32 = 0.22;

/// The shares of other hiders, beside 1 for the habit.
const UNIFORM_SHARE: f64 = 0.2;
const EDGE_SHARE: f64 = 0.002;

/// It expects `habit`, or else [`Habit::safest`].
pub(crate) fn strategy(name: &str, habit: Option<Habit>) -> Strategy {
    let expectation = Expectation::Guarded(habit.clone());
    let tables = cached(1, move |Context { rules, .. }: Context| {
        let habit = habit.clone().unwrap_or_else(|| Habit::safest(rules));
        Ok(BeliefTables::new(rules, guarded(rules, &habit)?))
    });
    let make = move |context: Context| {
        let weights = Weights::shipped(context.rules, false);
        let mut scorer = Scorer::new(context, &*tables(context)?, weights);
        scorer.sight.promising = PROMISING;
        Ok(Robust { scorer, board: context.rules.board(), lasting: Vec::new() })
    };
    Strategy::from_parts(name, Nature::General, make, one_by_one)
        .with_fit(|rules| Weights::shipped(rules, false).fit(rules, false))
        .with_expectation(expectation)
}

/// The kinds of `habit`, and of hiders who would profit from a shooter that is sure of it.
fn guarded(rules: &Rules, habit: &Habit) -> Result<Vec<Weighting>> {
    let mut kinds = habit.weightings(rules)?;
    kinds.push(Weighting::uniform(rules, UNIFORM_SHARE));
    let edges = Habit::EDGE.weightings(rules)?.into_iter().filter(has_room);
    kinds.extend(edges.map(|edge| edge.with_share(EDGE_SHARE)));
    Ok(kinds)
}

struct Robust {
    scorer: Scorer,
    board: Board,
    /// For each cell, the bonus that lasts for the game.
    lasting: Vec<f32>,
}

impl Targeter for Robust {
    fn start(&mut self, rng: &mut Rng) {
        let (right, down) = (rng.index(BLOCK_SIDE), rng.index(BLOCK_SIDE));
        let [columns, rows] =
            [self.board.width(), self.board.height()].map(|side| side / BLOCK_SIDE + 2);
        let blocks: Vec<f32> = (0..columns * rows).map(|_| up_to(FOR_A_BLOCK, rng)).collect();
        let bonus = |cell: Cell| {
            let (column, row) =
                ((cell.column() + right) / BLOCK_SIDE, (cell.row() + down) / BLOCK_SIDE);
            blocks[row * columns + column] + up_to(FOR_A_CELL, rng)
        };
        self.lasting = self.board.cells().iter().map(bonus).collect();
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        let (weight, noise) = if view.open_hits().is_empty() {
            // Late in a game, every wasted shot counts in full.
            let afloat = view.afloat().count() as f32 / view.rules().fleet().len() as f32;
            let weight = (FADING * afloat).min(1.0);
            (weight, weight * NOISE_IN_HUNT)
        } else {
            (IN_A_FINISH, NOISE_IN_FINISH)
        };
        let bonus = |cell| weight * self.lasting[self.board.index(cell)] + up_to(noise, rng);
        self.scorer.best_cell(view, bonus)
    }
}

fn up_to(most: f32, rng: &mut Rng) -> f32 {
    most * rng.fraction() as f32
}
